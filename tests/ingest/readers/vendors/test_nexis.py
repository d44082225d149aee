import io
import zipfile
from html import escape

import pytest

FIRST = "The harbour board said that the swing bridge will open next year."
SECOND = "Engineers have tested the turntable."
TEXT = f"{FIRST}\n\n{SECOND}"
COVER = ["Date and Time: Friday, 5. July 2019 09:31:00 CEST", "Job Number: 7", "1. Bridge", "Client/Matter: -None-"]


def uni(title="Bridge", date="June 5, 2000 Monday 11:50 PM EST", body=(FIRST, SECOND), end="End of Document"):
    head = [title, "The Harbour Gazette", date, "", "\nCopyright 2011 Harbour Press All Rights Reserved"]
    fields = ["Section:\xa0NEWS; Pg. 6", "Length:\xa017 words", "Byline:\xa0By Ada Quill", "Highlight:\xa0Soon", "Body"]
    foot = ["Graphic", "The bridge.", "Classification", "Language:\xa0ENGLISH", "\nLoad-Date:\xa0January 9, 2011"]
    return [*head, *fields, "", *body, *foot, end]


def classic(title="Bridge", date="June 5, 2000 Monday", body=(FIRST, SECOND), number="1 of 2 DOCUMENTS"):
    centred = [" " * 20 + line for line in (number, "The Harbour Gazette", date)]
    fields = ["BYLINE: Ada Quill", "SECTION: NEWS; Pg. 6", "LENGTH: 17 words", "DATELINE: Carrowmouth"]
    foot = ["LOAD-DATE: January 9, 2011", "LANGUAGE: ENGLISH", " " * 20 + "Copyright 2011 Harbour Press"]
    return [*centred, title, *fields, *body, *foot]


def as_docx(paragraphs):
    def runs(text):
        return "<w:br/>".join(f"<w:t>{escape(line)}</w:t>" for line in text.split("\n"))

    body = "".join(f"<w:p><w:hyperlink><w:r>{runs(text)}</w:r></w:hyperlink></w:p>" for text in paragraphs)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as docx:
        docx.writestr("word/document.xml", f'<w:document xmlns:w="urn:w"><w:body>{body}</w:body></w:document>')
    return packed.getvalue()


def as_text(paragraphs):
    return "\ufeff" + "\n\n".join(paragraphs).replace("\n", "\r\n")


def as_html(paragraphs):
    blocks = (escape(text).replace("\n", "<BR>") for text in paragraphs)
    body = "".join(f'<BR><DIV CLASS="c0"><P><SPAN>{block}</SPAN></P></DIV>\n' for block in blocks)
    return f"<HTML><HEAD><STYLE>{'.c0 {margin: 0}' * 6000}</STYLE></HEAD><BODY>\n{body}</BODY></HTML>"


def as_rtf(paragraphs):
    text = "\\par\n".join(paragraph.replace("\n", "\\line ") for paragraph in paragraphs)
    spelled = "".join(letter if letter.isascii() else f"\\u{ord(letter)}?" for letter in text)
    return "{\\rtf1\\ansi{\\pict\\pngblip " + "0f" * 50_000 + "}" + spelled + "}"


SAVED = pytest.mark.parametrize("saved", [as_docx, as_text, as_html, as_rtf])


@SAVED
@pytest.mark.parametrize("layout", [uni, classic])
def test_every_way_of_saving_gives_the_same_articles(read_files, saved, layout):
    one, two = read_files({"export": saved(layout() + layout("Café to shut", "June 6, 2000"))})
    assert (str(one.published), one.title, one.text) == ("2000-06-05", "Bridge", TEXT)
    assert (one.source, one.author, one.page) == ("The Harbour Gazette", "Ada Quill", "6")
    assert (str(two.published), two.title, two.text) == ("2000-06-06", "Café to shut", TEXT)


@SAVED
def test_the_cover_page_is_no_part_of_the_first_article(read, saved):
    assert read(saved(COVER + uni("Bridge;\nWork ends"))) == [("2000-06-05", "Bridge; Work ends", TEXT)]


def test_a_list_of_documents_alone_holds_no_article(read):
    assert read(as_docx(COVER)) == []


@pytest.mark.parametrize("layout", [uni, classic])
@pytest.mark.parametrize(
    ("line", "published"),
    [
        ("mardi 6 août 2013 23:51 GMT", "2013-08-06"),
        ("1er mai 2013 mercredi", "2013-05-01"),
        ("Dienstag 10.Dezember 2019", "2019-12-10"),
        ("5 maart 2016 zaterdag", "2016-03-05"),
        ("martes, 3 de enero de 2012", "2012-01-03"),
        ("January 17, 1997, Friday, Home Edition", "1997-01-17"),
        ("June 5, 2000 Monday\n                    Edition 2;\n                    Scotland", "2000-06-05"),
        ("Dec 28-Jan 3, 2010", "2009-12-28"),
        ("March 2004", "2004-03"),
        ("Spring 2004", "2004"),
    ],
)
def test_date_lines_in_five_languages(read, layout, line, published):
    assert read(as_text(layout(date=line))) == [(published, "Bridge", TEXT)]


@SAVED
@pytest.mark.parametrize("layout", [uni, classic])
def test_a_date_in_the_headline_is_not_the_publication_date(read, saved, layout):
    assert read(saved(layout("March 3, 2001"))) == [("2000-06-05", "March 3, 2001", TEXT)]


@SAVED
@pytest.mark.parametrize("layout", [uni, classic])
def test_without_a_date_line_no_other_date_stands_in(read, saved, layout):
    undated, dated = read(saved(COVER + layout("Fares rise March 3, 2001", date="") + layout()))
    assert (undated[1], dated) == ("no_publication_date", ("2000-06-05", "Bridge", TEXT))


@pytest.mark.parametrize("layout", [uni, classic])
def test_paragraphs_that_look_like_fields_stay_in_the_text(read, layout):
    body = ["Source: the board", "MAYOR: We shall build it.", "SUBJECT: the bridge", "Graphic", "Body", *[SECOND] * 12]
    assert read(as_docx(layout(body=body)))[0][2] == "\n\n".join(body)


def test_a_french_interface(read):
    head = ["Document 1 sur 1", "Le Phare", "6 août 2013", "Le pont", "AUTEUR: A. Plume", "LONGUEUR: 9 mots"]
    export = [*head, "Le pont ouvrira.", "DATE-CHARGEMENT: 9 janvier 2014", "LANGUE: FRENCH"]
    assert read(as_html(export)) == [("2013-08-06", "Le pont", "Le pont ouvrira.")]


def test_the_old_layout_with_the_copyright_first(read):
    head = ["1 of 1 DOCUMENT", "Copyright 1995 Harbour Press\nThe Harbour Gazette", "June 5, 1994, Sunday"]
    export = [*head, "LENGTH: 9 words", "HEADLINE: Bridge", f"BODY:\n{FIRST}", SECOND, "LOAD-DATE: May 2, 1995"]
    assert read(as_text(export)) == [("1994-06-05", "Bridge", TEXT)]


def test_documents_stay_apart_when_their_last_line_is_in_another_language(read):
    export = uni(end="Fine del documento") + uni("Dam", "June 6, 2000", end="Fine del documento")
    assert read(as_docx(export)) == [("2000-06-05", "Bridge", TEXT), ("2000-06-06", "Dam", TEXT)]


def test_an_abstract_alone_is_a_summary(read_files):
    export = uni(body=["ABSTRACT", FIRST]) + uni(body=["ABSTRACT", FIRST, "FULL TEXT", SECOND])
    articles = read_files({"export": as_docx(export)})
    assert [(article.form, article.text) for article in articles] == [("summary", FIRST), ("article", TEXT)]


def test_a_cut_download_reports_its_last_article(read):
    assert read(as_docx(uni() + uni()[:12])) == [("2000-06-05", "Bridge", TEXT), (len(uni()) + 1, "malformed")]


def test_a_problem_in_html_names_its_line(read):
    assert read(as_html(classic() + classic(date="June 31, 2000")))[1] == (len(classic()) + 2, "unreadable_date")


def test_a_table_that_holds_an_export_in_a_cell_is_still_a_table(read):
    cell = "\n".join(uni())
    assert [row[:2] for row in read(f'date,title,text\n1999-01-02,Row,"{cell}"\n')] == [("1999-01-02", "Row")]


@SAVED
def test_an_export_without_numbers(read, saved):
    export = classic()[1:] + classic("Dam", "June 6, 2000")[1:]
    assert read(saved(export)) == [("2000-06-05", "Bridge", TEXT), ("2000-06-06", "Dam", TEXT)]


def test_dutch_labels(read):
    head = ["1 of 1 DOCUMENT", "De Havenbode", "5 juni 2000", "LENGTE: 4 woorden", "KOP: De brug", "TEKST:"]
    export = [*head, "De brug gaat open.", "PUB-TYPE: Krant", "TAAL: Nederlands", "LOAD-DATE: June 9, 2000"]
    assert read(as_text(export)) == [("2000-06-05", "De brug", "De brug gaat open.")]


@pytest.mark.parametrize("layout", [uni, classic])
@pytest.mark.parametrize(
    "paragraph",
    [
        "SOURCE: The board will publish its figures in May.",
        "UPDATE: The bridge will now open in 2004.",
        "NOTE: The ferry will not run on Sundays.",
        "Publication type: that is what the editors will argue about.",
        "Copyright 2001 will be the subject of a new law.",
    ],
)
def test_a_sentence_under_a_label_stays_at_either_end_of_the_story(read, layout, paragraph):
    body = [paragraph, FIRST, paragraph]
    assert read(as_text(layout(body=body)))[0][2] == "\n\n".join(body)


def test_a_classic_download_that_breaks_off_reports_its_last_article(read):
    whole, cut = read(as_text(classic() + classic()).rpartition("tested")[0])
    assert (whole[2], cut[1]) == (TEXT, "malformed")
