from html import escape

import pytest

TEXT = "The bridge will open next year.\n\nTitle: a word that the mayor dislikes.\n\nWork resumes soon."
RULE = "_" * 60


def record(text=TEXT, abstract="None available.", date="Jun 5, 2000", cited="05 June 2000"):
    return [
        "Bridge to open",
        "Author: Quill, Ada",
        f"Publication info: Harbour Gazette ; Carrowmouth [Carrowmouth]. {cited}: A.6.",
        f"Abstract: {abstract}",
        "Links: https://library.example/find",
        *f"Full text: {text}".split("\n\n"),
        "Subject: Bridges",
        "Lexile score: 900 L",
        "Publication title: Harbour Gazette; Carrowmouth",
        "First page: A.6",
        *([f"Publication date: {date}"] if date else []),
        "ProQuest document ID: 41",
        "Document URL: https://proquest.example/docview/41",
        "Copyright: Copyright Harbour Press Jan 9, 2011",
        "Last updated: 2011-01-09",
        "Database: Newsstream",
    ]


def as_text(*records):
    parts = ["Table of contents\n\n1. Bridge to open", *map("\n\n".join, records), "Contact us at: ProQuest"]
    return f"\n\n{RULE}\n\n".join(parts)


def as_html(*records):
    blocks = ("".join(f"<p>{escape(field)}</p>\n" for field in fields) for fields in records)
    return "<html><body>" + "".join(f"<div>{block}</div>" for block in blocks) + "</body></html>"


def as_numbered_html(*records):
    return as_html(*([f"Document {at} of {len(records)}", *fields] for at, fields in enumerate(records, 1)))


@pytest.mark.parametrize("saved", [as_text, as_html, as_numbered_html])
def test_records_with_their_fields(read_files, saved):
    one, two = read_files({"export": saved(record(), record(date="Jun 6-Jun 12, 2000"))})
    assert (str(one.published), one.title, one.text, one.form) == ("2000-06-05", "Bridge to open", TEXT, "article")
    assert (one.source, one.author, one.page, one.alias) == ("Harbour Gazette", "Quill, Ada", "A.6", "proquest-41")
    assert one.url == "https://proquest.example/docview/41"
    assert (str(two.published), two.title, two.text) == ("2000-06-06", "Bridge to open", TEXT)


@pytest.mark.parametrize(("abstract", "text"), [("A bridge is due.", "A bridge is due."), ("None available.", "")])
def test_a_record_without_its_text_is_a_summary(read_files, abstract, text):
    (article,) = read_files({"export": as_text(record("Not available.", abstract))})
    assert (article.text, article.form) == (text, "summary")


def test_the_citation_dates_a_record_but_the_last_update_never_does(read):
    cited, undated = read(as_text(record(date=""), record(date="", cited="n.d.")))
    assert (cited[0], undated[1]) == ("2000-06-05", "no_publication_date")


def test_an_export_of_text_only_has_no_details(read):
    assert read(as_text(record()[:8])) == [("2000-06-05", "Bridge to open", TEXT)]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_captions_and_credits_are_not_text(read_files, gap):
    fields = [field for field in record(f"It will open.{gap}CAPTION: A bridge\nCREDIT: Bo Ink") if "Quill" not in field]
    (article,) = read_files({"export": as_text(fields)})
    assert (article.text, article.author) == ("It will open.", "Bo Ink")


def test_the_publication_date_of_a_reviewed_book_is_only_text(read):
    review = "A fine book.\n\nPublication date: May 5, 2001"
    assert read(as_text(record(review)[:7])) == [("2000-06-05", "Bridge to open", review)]


def test_a_line_of_the_story_that_looks_like_a_field_stays(read):
    ((_, _, text),) = read(as_text(record("The fair will open.\nLocation: the north pier\nIt will close at six.")))
    assert text.endswith("It will close at six.")


@pytest.mark.parametrize(
    "ending",
    [
        "Location: the north pier",
        "People: they will come in their thousands.\n\nMayor: We shall build it by May.",
        "Title: a word that the mayor dislikes.",
    ],
)
def test_last_paragraphs_that_look_like_fields_stay(read, ending):
    assert read(as_text(record(f"The fair will open.\n\n{ending}")))[0][2] == f"The fair will open.\n\n{ending}"


def test_a_title_that_is_a_sentence_is_still_a_field(read):
    fields = record()
    fields.insert(fields.index("Subject: Bridges") + 1, "Title: Bridge to open: but who will pay for it?")
    assert read(as_text(fields))[0][2] == TEXT


def test_a_download_that_breaks_off_reports_its_last_article(read):
    whole, cut = read(as_text(record(), record()).rpartition("resumes")[0])
    assert (whole[2], cut[1]) == (TEXT, "malformed")
