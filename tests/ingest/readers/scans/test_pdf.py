import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from chronoseek.core.records import Article
from chronoseek.ingest.dates.bylines import masthead_date
from chronoseek.ingest.readers.base import Problem

QUICK = settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
LETTER, BROADSHEET = (612, 792), (1080, 1700)
STORY = ["The harbour board said that the new swing bridge", "will open to traffic once the roads are finished."]
SCAN = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"


def line(text, y, size=10, x=72):
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"BT /F {size} Tf {x} {y} Td ({escaped}) Tj ET\n"


def column(lines, top=680, x=72):
    return "".join(line(text, top - 12 * i, x=x) for i, text in enumerate(lines))


def pdf(*pages, size=LETTER, trailer=""):
    kids = " ".join(f"{5 + 2 * i} 0 R" for i in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        "<</CreationDate(D:20170920143206)>>",
    ]
    for content in pages:
        box = f"/MediaBox[0 0 {size[0]} {size[1]}]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{box}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R/Info 4 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + table + end).encode("cp1252")


def test_a_printed_article_is_one_record_without_its_running_heads(read_files):
    def margins(number):
        return line("3/14/24, 10:32 AM Harbour Gazette", 770) + line(f"gazette.example/bridge {number}/2", 20)

    top = line("Bridge nearly ready", 730, 20) + line("By Ann Reed | March 2, 1987", 705)
    first = top + column([*STORY, "The toll house will be fin-"]) + margins(1)
    (article,) = read_files({"a.pdf": pdf(first, column(["ished next year, the board said."]) + margins(2))})
    assert (str(article.published), article.title) == ("1987-03-02", "Bridge nearly ready")
    assert (article.author, article.page, article.form) == ("Ann Reed", "1-2", "article")
    assert article.text.endswith("The toll house will be finished next year, the board said.")


def test_columns_are_read_in_turn_and_hyphens_joined(read):
    page = column(["The board met in con-", "ference and agreed that"]) + column(["the bridge will", "open."], x=320)
    text = "The board met in conference and agreed that\nthe bridge will\nopen."
    assert read(pdf(page), name="1987-03-02.pdf") == [("1987-03-02", "", text)]


def test_a_newspaper_gives_a_record_for_each_page_and_a_volume_each_issue_its_day(read_files):
    pages = [line("VOL. 56 Friday, August 2, 1935", 1650), "", line("VOL. 56 Friday, August 9, 1935", 1650), ""]
    found = read_files({"a.pdf": pdf(*(top + column(STORY) for top in pages), size=BROADSHEET)})
    assert [(str(a.published)[5:], a.page) for a in found] == [
        ("08-02", "1"),
        ("08-02", "2"),
        ("08-09", "3"),
        ("08-09", "4"),
    ]
    assert {article.form for article in found} == {"page"}


def test_the_date_of_the_file_or_printout_is_never_used(read):
    assert read(pdf(line("3/14/2024", 770) + column(STORY))) == [(1, "no_publication_date")]
    printout = line("Wednesday, September 20, 2017", 770) + column(STORY) + line("https://gazette.example/bridge", 20)
    assert read(pdf(printout)) == [(1, "no_publication_date")]


def test_a_byline_outweighs_the_day_of_a_download(read):
    assert read(pdf(column(["Published March 2, 1987", *STORY])), name="2024-03-14.pdf")[0][0] == "1987-03-02"


@pytest.mark.parametrize(
    ("name", "published"),
    [("1935-08-09.pdf", "1935-08-09"), ("1935/a.pdf", "1935-08-02"), ("2024-03-14/a.pdf", "1935-08-02")],
)
def test_path_and_masthead_together(read, name, published):
    assert read(pdf(line("Friday, August 2, 1935", 750) + column(STORY)), name=name)[0][0] == published


@pytest.mark.parametrize(
    "top",
    [
        "THE HARBOUR GAZETTE, MONDAY, MARCH 2, 1987",
        "VOL. XII. No. 40 March 2, 1987 Price 5c",
        "LONDON, March 2, 1987 (Wire) - The board said that the bridge will open",
        "Published 2 March 1987; updated 9 May 2019",
        "Harbour Gazette (1923-Current file); Mar 2, 1987; pg. 4",
        "Montag, 2. März 1987",
        "Thursday, March 14, 2024\nPublished: March 2, 1987",
        "Downloaded on March 14, 2024\nMarch 2, 1987",
    ],
)
def test_clear_mastheads(top):
    assert "1987" in masthead_date(top.split("\n")).date


@pytest.mark.parametrize(
    "top",
    [
        "Bridge To Open March 2, 1987",
        "September 11, 2001: A Day Remembered",
        "The bridge will open on\nMarch 2, 1987.",
        "VOL. 3 Entered under the Act of March 3, 1879",
        "Tuesday, March 2, 1987",
        "Last updated\nMarch 2, 1987",
        "March 2, 1987\nMay 9, 2019",
        "Printed: Monday, March 2, 1987",
    ],
)
def test_dates_that_may_be_something_else(top):
    assert masthead_date(top.split("\n")) is None


@pytest.mark.parametrize("stamp", ["", line("Reproduced with permission of the owner of the copyright.", 20)])
def test_a_scan_needs_ocr(read, stamp):
    assert read(pdf(stamp + SCAN, SCAN), name="1987-03-02.pdf") == [(0, "needs_ocr")]


def test_a_scanned_page_among_others_is_reported_and_a_blank_one_is_not(read):
    found = read(pdf(column(STORY), SCAN, ""), name="1987-03-02.pdf")
    assert found == [("1987-03-02", "", "\n".join(STORY)), (2, "needs_ocr")]


@pytest.mark.parametrize("start", [b"\x89PNG\r\n\x1a\n", b"II*\0", b"\xff\xd8\xff\xe0", b"\0\0\0\x0cjP  \r\n\x87\n"])
def test_a_bare_image_needs_ocr(read, start):
    assert read(start + bytes(99)) == [(0, "needs_ocr")]


def test_passwords_and_damage_are_named(read_files):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<00><00>]"
    locked, cut = read_files({"a.pdf": pdf(column(STORY), trailer=lock), "b.pdf": pdf(column(STORY))[:99]})
    assert "password" in locked.message
    assert "damaged" in cut.message


@QUICK
@given(st.lists(st.from_regex(r"[a-zé]{2,9}( [a-z]{2,9}){2,5}", fullmatch=True), min_size=1, max_size=9))
def test_any_lines_come_back(read, lines):
    assert read(pdf(column(lines)), name="1987-03-02.pdf") == [("1987-03-02", "", "\n".join(lines))]


@QUICK
@given(st.integers(9, 900), st.integers(0, 900), st.binary(max_size=5))
def test_a_garbled_pdf_gives_articles_or_problems(read_files, at, lost, junk):
    whole = pdf(column(STORY), SCAN)
    found = read_files({"1987-03-02.pdf": whole[:at] + junk + whole[at + lost :]})
    assert {type(item) for item in found} in ({Article}, {Problem}, {Article, Problem})


FRONT = line("THE HARBOUR GAZETTE", 1670, 30)


@pytest.mark.parametrize(
    ("front", "dated"),
    [
        (line("VOL. 56 No. 2 Fr1dav, Augnst 9, l935", 1650), None),
        (line("VOL. 56 No. 2 Friday, August 8, 1935", 1650), None),
        (line("THE HARBOVR GAZFTTE", 1670, 30), None),
        (line("VOL. 56 No. 2 August 9, 1935", 1650), "1935-08-09"),
    ],
)
@pytest.mark.parametrize("name", ["a.pdf", "2024-03-14/a.pdf"])
def test_an_issue_with_an_unreadable_masthead_does_not_take_the_last_ones_day(read, front, dated, name):
    first, third = (FRONT + line(f"VOL. 56 No. {n} Friday, August {d}, 1935", 1650) for n, d in ((1, 2), (3, 16)))
    found = read(pdf(*(top + column(STORY) for top in (first, "", front, "", third)), size=BROADSHEET), name=name)
    assert [row[0] for row in found] == ["1935-08-02", "1935-08-02", dated or 3, dated or 4, "1935-08-16"]


def test_pages_after_an_unread_one_in_a_volume_have_only_the_paths_year(read):
    first, third = (line(f"Friday, August {day}, 1935", 1650) + column(STORY) for day in (2, 16))
    scan = SCAN.replace("612 0 0 792", "1080 0 0 1700")
    found = read(pdf(first, scan, column(STORY), third, size=BROADSHEET), name="1935/a.pdf")
    assert [row[0] for row in found] == ["1935-08-02", "1935", "1935-08-16", 2]


@pytest.mark.parametrize("name", ["a.pdf", "1987/a.pdf", "1987-03-02.pdf", "2024-03-14/a.pdf"])
@pytest.mark.parametrize("head", [FRONT, line("The Harbour Gazette", 1670), ""])
@pytest.mark.parametrize("days", [("March 2, 1987", "June 5, 1993"), ("2 March 1987", "Saturday 5 June 1993")])
def test_each_issue_of_a_volume_has_its_own_day(read, name, head, days):
    pages = [top + column(STORY) for day in days for top in (head + line(day, 1640), "")]
    assert [row[0] for row in read(pdf(*pages, size=BROADSHEET), name=name)] == ["1987-03-02"] * 2 + ["1993-06-05"] * 2


def test_cuttings_bound_on_office_paper_have_their_own_days(read):
    pages = (
        line(title, 730, 20) + line(day, 705) + column(STORY)
        for title, day in (("Bridge", "March 2, 1987"), ("Library", "June 5, 1993"))
    )
    assert [row[:2] for row in read(pdf(*pages))] == [("1987-03-02", "Bridge"), ("1993-06-05", "Library")]


@pytest.mark.parametrize(
    ("second", "size"),
    [("LONDON, March 1, 1987 (Wire) - The", BROADSHEET), ("March 7, 1987", BROADSHEET), ("May 5, 1988", LETTER)],
    ids=["a dateline", "a misread running head", "a timetable"],
)
def test_a_date_inside_an_issue_starts_no_other(read, second, size):
    tops = ("March 2, 1987", second, *["March 2, 1987"] * (second == "March 7, 1987"))
    found = read(pdf(*(line(top, size[1] - 50) + column(STORY) for top in tops), size=size))
    assert {row[0] for row in found} == {"1987-03-02"}


def test_a_second_front_page_without_a_readable_date_is_undated(read):
    pages = (FRONT + line(day, 1640) + column(STORY) for day in ("March 2, 1987", "Jnne S, l993"))
    assert [row[0] for row in read(pdf(*pages, size=BROADSHEET))] == ["1987-03-02", 2]


@pytest.mark.parametrize(("size", "published"), [(LETTER, "1887-03-02"), (BROADSHEET, "1935-08-02")])
def test_published_outweighs_the_name_of_an_article_but_not_of_an_old_issue(read, size, published):
    content = pdf(column(["First published March 2, 1887", *STORY]), size=size)
    assert read(content, name="1935-08-02.pdf")[0][0] == published
