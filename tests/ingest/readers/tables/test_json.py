import json

import pytest

from chronoseek.files.input_file import InputFile
from chronoseek.ingest.inputs.contents import reader_for
from chronoseek.ingest.options import AS_FOUND
from chronoseek.ingest.readers.tables import json_stream

ONE = ("1987-03-02", "Bridge to open", "The harbour board said that the bridge will open next year.")
TWO = ("1987-03-14", "Reservoir filling", "The water company expects the reservoir to be full by summer.")
NAMES = ("date", "title", "text")
A, B = (dict(zip(NAMES, row, strict=True)) for row in (ONE, TWO))
LAYOUTS = {
    "array": [A, B],
    "wrapped": {"status": "ok", "reply": {"count": 2, "cuttings": [A, B]}},
    "feed": {"title": "Gazette", "description": "All the news of the town", "date": "2024-01-05", "items": [A, B]},
    "replies": [{"results": [A]}, {"results": []}, {"results": [B]}],
    "search hits": {"hits": {"total": 2, "hits": [{"_id": "1", "_source": A}, {"_id": "2", "_source": B}]}},
    "by id": {"a": A, "b": B},
    "columns": {name: {"0": A[name], "1": B[name]} for name in NAMES},
    "lists": {name: [A[name], B[name]] for name in NAMES},
    "split": {"columns": NAMES, "index": [0, 1], "data": [ONE, TWO]},
    "values": [ONE, TWO],
    "table": {"schema": {"fields": [{"name": name, "type": "string"} for name in NAMES]}, "data": [A, B]},
    "unknown names": {"x": [dict(zip("pqr", row, strict=True)) for row in (ONE, TWO)]},
    "related": [{"related": [B, B], **A}, {"items": [A], **B}],
}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_articles_are_found_in_any_layout(read, layout, indent):
    assert read(json.dumps(LAYOUTS[layout], indent=indent)) == [ONE, TWO]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("between", ["", "\n"])
def test_objects_back_to_back(read, between, indent):
    assert read(between.join(json.dumps(own, indent=indent) for own in (A, B)).encode("utf-16")) == [ONE, TWO]


@pytest.mark.parametrize("wrap", [list, lambda rows: {"reply": {"cuttings": rows}}, lambda rows: dict(enumerate(rows))])
def test_a_long_list_is_read_in_parts_and_in_order(read, monkeypatch, wrap):
    monkeypatch.setattr(json_stream, "PART", 1000)
    monkeypatch.setattr(json_stream, "CHUNK", 100)
    monkeypatch.setattr(json_stream, "LARGEST_DOCUMENT", 3000)
    found = read(json.dumps(wrap([A | {"title": f"Part {n}"} for n in range(200)]), indent=1))
    assert found == [(ONE[0], f"Part {n}", ONE[2]) for n in range(200)]


def test_a_cut_file_gives_what_it_has_and_says_so(read):
    assert read(json.dumps({"docs": [A, B, A]}, indent=1)[:-30]) == [ONE, TWO, (2, "unreadable_file")]


def test_what_python_writes_is_read(read):
    content = '[{"date": "1987-03-02", "title": NaN, "text": "A NaN,]\nb \\ud83d", "id": 123456789012345678901234},]'
    assert read(content) == [("1987-03-02", "", "A NaN,]\nb \ufffd")]


def test_nesting_past_the_limit_is_refused(read):
    assert read('[{"a":' * 5000) == [(0, "too_long")]


def test_nested_fields_have_dotted_names(read):
    row = {"meta": {"date": ONE[0], "seen": {"on": TWO[0]}}, "title": {"main": ONE[1]}, "content": {"rendered": "<p>A"}}
    assert read(json.dumps(row)) == [(*ONE[:2], "A")]
    assert read(json.dumps(row), fields={"published": "meta.seen.on"})[0][0] == TWO[0]


def only(read_files, value):
    [article] = read_files({"export": json.dumps(value, indent=1)})
    assert read_files({"export": json.dumps(value)})[0].text == article.text
    return str(article.published), article.title, article.text, article.form


@pytest.mark.parametrize(
    ("stamp", "day"),
    [
        ("1976-05-05T00:00:00Z", "1976-05-05"),
        ("1976-05-05 00:00:00+00:00", "1976-05-05"),
        ("2020-01-01T02:30:00+0000", "2019-12-31"),
    ],
)
def test_a_times_lead_is_a_summary_of_new_yorks_day(read_files, stamp, day):
    doc = {"web_url": "https://a.example/1", "pub_date": stamp, "headline": {"main": "A"}, "lead_paragraph": "Soon."}
    assert only(read_files, {"response": {"docs": [doc | {"snippet": "So..."}]}}) == (day, "A", "Soon.", "summary")


def test_a_guardian_body_becomes_paragraphs_of_londons_day(read_files):
    item = {"webPublicationDate": "2023-06-30T23:30:00Z", "webTitle": "A"}
    full = item | {"fields": {"body": "<p>One &amp; all.</p><p>Two.</p>", "lastModified": "2024-01-01T00:00:00Z"}}
    assert only(read_files, {"response": {"content": full}}) == ("2023-07-01", "A", "One & all.\n\nTwo.", "article")
    assert only(read_files, {"response": {"results": [item]}}) == ("2023-07-01", "A", "", "summary")


def test_a_post_article_is_its_paragraphs_on_new_yorks_day(read_files):
    blocks = [{"type": "kicker", "content": "Local"}, None, {"type": "sanitized_html", "content": "<b>Soon</b>."}]
    item = {"article_url": None, "title": "A", "published_date": 1469149200000, "contents": blocks}
    assert only(read_files, item) == ("2016-07-21", "A", "Soon.", "article")


@pytest.mark.parametrize(
    "item",
    [
        {"versioncreated": "2013-07-09T10:00:00Z", "headline": "A", "body_text": "B. C.", "body_xhtml": "<p>B.<p>C."},
        {
            "versioncreated": "2015-01-01T10:00:00Z",
            "firstcreated": "2013-07-09T23:00:00-05:00",
            "headlines": [{"role": "sub", "value": "Z"}, {"role": "main", "value": "A"}],
            "bodies": [{"contenttype": "text/html", "value": "<p>B.</p><p>C.</p>"}],
        },
        {"contentCreated": "2013-07-09", "headlines": [{"value": "A"}], "bodies": [{"value": "B.\n\nC."}]},
        {
            "associations": {"main": {"firstcreated": "2013-07-09", "headline": "A", "body_text": "B.\n\nC."}},
            "versioncreated": "2015",
        },
    ],
)
def test_every_version_of_ninjs(read_files, item):
    assert only(read_files, {"uri": "urn:a:1", **item}) == ("2013-07-09", "A", "B.\n\nC.", "article")


@pytest.mark.parametrize("length", [1, 10_000])
def test_an_export_is_left_to_its_own_reader(tmp_path, length):
    path = tmp_path / "export"
    path.write_text(json.dumps({"chronoseek": 1, "published": ONE[0], "text": ONE[2] * length}) + "\n")
    assert reader_for(InputFile(path), AS_FOUND).name == "Chronoseek export"
