import csv
import io
import json
import zipfile

import pytest

from chronoseek.views.evaluation_files import save_pool


@pytest.fixture
def librarian(visit, own):
    return visit(own)


@pytest.fixture
def first(own):
    return own.predictions("tram")[0]


def test_a_verdict_and_note_show_at_once_and_win_in_commands(librarian, own, first):
    librarian.submit(f"/prediction/{first.id}?q=tram", verdict="contradicted", note="See the minutes.\r\nPage 4.")
    assert librarian.listed("/?q=tram&verdict=contradicted") == [first.id]
    assert "Contradicted set by a person" in librarian.text("/?q=tram")  # though nothing is checked
    assert "See the minutes." in librarian.text("/?q=tram")
    outcome = own.outcomes("tram")[0]
    assert (outcome.verdict, outcome.decided_by, outcome.note) == (
        "contradicted",
        "person",
        "See the minutes.\nPage 4.",
    )
    shown = librarian.rows("/api/outcomes?q=tram")[0]
    assert (shown["verdict"], shown["machine_verdict"]) == ("contradicted", outcome.machine_verdict)


def test_a_rejection_can_be_seen_exported_and_withdrawn(librarian, own, first):
    librarian.submit(f"/prediction/{first.id}", rejected="yes")
    assert first.id not in librarian.listed("/?q=tram") + [row.id for row in own.predictions("tram")]
    assert "has rejected this sentence" in librarian.text(f"/prediction/{first.id}")
    assert first.sentence in librarian.text("/corrections")
    [row] = csv.DictReader(io.StringIO(librarian.get("/corrections.csv").data.decode("utf-8-sig")))
    assert (row["id"], row["sentence"], row["rejected"]) == (first.id, first.sentence, "true")
    librarian.submit("/corrections", part="rejection")
    assert librarian.listed("/?q=tram")[0] == first.id
    assert own.notes() == []


def test_a_correction_holds_for_a_reprint_and_is_listed_once(librarian, own):
    row = next(row for row in own.predictions("coastguard") if len(row.printings) > 1)
    own.review(row.printings[1].id, note="A wire story.")
    assert "A wire story." in librarian.text(f"/prediction/{row.id}")
    assert [json.loads(line)["id"] for line in librarian.get("/corrections.jsonl").text.splitlines()] == [row.id]


def test_corrections_outlast_ingest_and_reannotation(librarian, own, first, root):
    librarian.submit(f"/prediction/{first.id}", verdict="happened")
    own.ingest(root / "sample_corpus", workers=1)
    own.reannotate(everything=True, workers=1)
    assert first.id in librarian.listed("/?q=tram&verdict=happened")


def test_a_later_verdict_is_neither_shown_nor_lost_as_of_an_earlier_day(librarian, own, first):
    librarian.submit(f"/prediction/{first.id}", verdict="contradicted", known_on="2009-12")
    then = f"as_of={first.published}"
    assert "set by a person" not in librarian.text(f"/?q=tram&{then}") + librarian.text(f"/corrections?{then}")
    librarian.submit(f"/prediction/{first.id}?{then}", note="Ask the depot.")
    assert {note.kind: note.value for note in own.notes()} == {"verdict": "contradicted", "note": "Ask the depot."}


def test_a_verdict_given_as_of_a_day_shows_as_of_that_day(librarian, first):
    page = librarian.submit(f"/prediction/{first.id}?as_of={first.published}", verdict="happened")
    assert "set by a person" in page.text


@pytest.mark.parametrize("known_on", ["soon", "1900"])
def test_a_bad_date_saves_nothing_and_keeps_what_was_typed(librarian, own, first, known_on):
    page = librarian.submit(f"/prediction/{first.id}", 400, verdict="happened", known_on=known_on, note="Long work.")
    assert "Nothing was saved" in page.text and "Long work." in page.text
    assert own.notes() == []


def judge_all(visitor, url):
    while visitor.page(url).xpath("//form[@method='post']"):
        sentence = visitor.page(url).xpath("//blockquote")[0].text_content()
        visitor.submit(url, label=str(int("will" in sentence)))


def test_a_drawn_sheet_is_filled_blind_resumed_and_scored(visit, own, run, tmp_path):
    sheet, key = save_pool(own.pool("herring"), tmp_path / "pool")
    original, hidden = sheet.read_bytes(), key.rename(tmp_path / "elsewhere")
    visitor = visit(own, sheet=sheet)
    assert not {"tirt", "tdrt", "tdpt", "detector", "stratum", "rank"} & set(visitor.text("/judge").lower().split())
    visitor.submit("/judge", label="1")
    visitor = visit(own, sheet=sheet)
    assert "Sentence 2" in visitor.text("/judge")
    judge_all(visitor, "/judge")
    hidden.rename(key)
    (judged := sheet.with_name("chronoseek-judged.csv")).write_bytes(visitor.get("/judge/sheet.csv").data)
    scored = run("eval", "pool", "--judged", judged, "--format", "jsonl")
    assert scored.returncode == 0 and "detector" in scored.stdout and "unjudged" not in scored.stderr
    assert sheet.read_bytes() == original


def test_a_pool_drawn_in_the_browser_is_that_of_the_command(librarian, own, run, tmp_path):
    assert "TIRT" not in librarian.text("/judge?topics=herring")
    judge_all(librarian, "/judge?topics=herring")
    assert "too small for TIRT" in librarian.text("/judge?topics=herring")
    zipfile.ZipFile(io.BytesIO(librarian.get("/judge/pool.zip?topics=herring").data)).extractall(tmp_path)
    assert (tmp_path / "pool/key.jsonl").read_bytes() == save_pool(own.pool("herring"), tmp_path / "own-pool")[
        1
    ].read_bytes()
    assert run("eval", "pool", "--judged", "pool/sheet.csv").returncode == 0
    assert f"herring {len(own.notes())} judged" in librarian.text("/judge")


def test_a_label_can_be_taken_back(librarian, own):
    librarian.submit("/judge?topics=herring", label="0")
    assert "judged no" in librarian.text("/judge?topics=herring&item=1")
    librarian.submit("/judge?topics=herring&item=1", label="")
    assert own.notes() == []


def test_a_form_left_open_does_not_wipe_a_newer_note(librarian, own, first):
    form = librarian.page(f"/prediction/{first.id}").xpath("//form[@method='post']")[0]
    own.review(first.id, note="See the minutes.")
    librarian.client.post(form.action, data=dict(form.form_values()) | {"verdict": "happened", "note": ""})
    assert {note.value for note in own.notes()} == {"happened", "See the minutes."}
    librarian.submit(f"/prediction/{first.id}", note="")
    assert [note.value for note in own.notes()] == ["happened"]


def test_a_verdict_without_an_outcome_does_not_give_away_a_later_day(librarian, own, first):
    own.review(first.id, verdict="unresolved", known_on="2009-11-30")
    for path in (f"/prediction/{first.id}", "/corrections.jsonl"):
        assert "2009-11-30" in librarian.get(path).text
        assert "2009-11-30" not in librarian.get(f"{path}?as_of={first.published}").text
    librarian.submit(f"/prediction/{first.id}?as_of={first.published}", verdict="happened")
    assert "Happened set by a person" in librarian.text(f"/prediction/{first.id}?as_of={first.published}")


def test_a_sheet_downloaded_as_of_a_day_holds_nothing_later_and_can_be_scored(visit, own, run, tmp_path):
    sheet, _ = save_pool(own.pool("bridge"), tmp_path / "pool")
    visitor = visit(own, sheet=sheet)
    visitor.submit("/judge?as_of=1990", label="1")
    (judged := sheet.with_name("judged.csv")).write_bytes(visitor.get("/judge/sheet.csv?as_of=1990").data)
    assert max(row["published"] for row in csv.DictReader(io.StringIO(judged.read_text("utf-8-sig")))) < "1991"
    assert run("eval", "pool", "--judged", judged).returncode == 0
