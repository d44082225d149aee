import pytest

FIRST, SECOND = "The café will open next year.", "IN THE MEANTIME, work goes on."
TEXT = f"{FIRST}\n\n{SECOND}"
NUMBER = "HARGAZ0020110109dw6500j9s"
CITATION = ["23:50", "Harbour Gazette", "HARGAZ", "Late Edition", "6", "English", "(c) 2011 Harbour Press."]


def coded(date):
    head = [("SE", "News"), ("HD", "March 3, 2001"), ("BY", "By Ada Quill"), ("WC", "12 words"), ("PD", date)]
    foot = [("NS", "gcat : General News"), ("PUB", "Harbour Press"), ("AN", f"Document {NUMBER}")]
    return [*head, ("SN", "Harbour Gazette"), ("PG", "6"), ("LP", FIRST), ("TD", SECOND), *foot]


def page(articles):
    body = "".join(f'<div class="article"><div class="article enArticle">{inner}</div></div>\n' for inner in articles)
    return f"<html><head><style>{'a {margin: 0}' * 8000}</style></head><body>\n{body}</body></html>"


def html_table(*dates):
    def rows(date):
        return "".join(f'<tr><td class="index"><b>{code}</b>&nbsp;</td><td>{v}</td></tr>' for code, v in coded(date))

    return page(f"<table>{rows(date)}</table>" for date in dates)


def html_articles(*dates):
    head = '<div>News</div><div id="hd"><span class="enHeadline">March 3, 2001</span></div>'
    head += '<div class="author">By Ada Quill</div><div>12 Wörter</div>'
    body = "".join(f'<p class="articleParagraph enarticleParagraph">{text}</p>' for text in (FIRST, SECOND))
    foot = f"<p>Harbour Press</p><p>Dokument {NUMBER}</p>"
    return page(head + "".join(f"<div>{line}</div>" for line in (date, *CITATION)) + body + foot for date in dates)


def rtf(parts):
    summary = "Search Summary\\par Timestamp\\cell 9 January 2011 16:37\\cell\\row"
    return "{\\rtf1\\ansi\\ansicpg1252 " + "".join(parts).replace("é", "\\'e9") + summary + "}"


def rtf_articles(*dates):
    head = ["News", "March 3, 2001", "", "By Ada Quill", "12 words"]
    rest = [*CITATION, "", FIRST, "", SECOND, "", "Harbour Press Ltd", "", f"Document {NUMBER}", "", ""]
    return rtf("\\par ".join([*head, date, *rest]) for date in dates)


def rtf_table(*dates):
    return rtf(f"{code}\\cell {value}\\cell\\row " for date in dates for code, value in coded(date))


def xml(*dates):
    article = (
        f"<ppsarticle><article><accessionNo>{NUMBER}</accessionNo><byline>By Ada Quill</byline>"
        "<headline><paragraph>March 3, 2001</paragraph></headline><pages><page>6</page></pages>"
        f"<leadParagraph><paragraph>{FIRST}</paragraph></leadParagraph><sourceName>Harbour Gazette</sourceName>"
        f"<tailParagraphs><paragraph>{SECOND}</paragraph></tailParagraphs>"
        "<publicationDate><date>{}</date></publicationDate></article></ppsarticle>\n"
    )
    return f'<PPSResponse xmlns="urn:pps">{"".join(map(article.format, dates))}</PPSResponse>'


LAYOUTS = pytest.mark.parametrize("saved", [html_table, html_articles, rtf_articles, rtf_table, xml])


@LAYOUTS
def test_every_layout_gives_the_same_articles(read_files, saved):
    one, two = read_files({"export": saved("5 June 2000", "29 décembre 2000")})
    assert (str(one.published), one.title, one.text) == ("2000-06-05", "March 3, 2001", TEXT)
    assert (one.source, one.author, one.page, one.alias) == ("Harbour Gazette", "Ada Quill", "6", NUMBER)
    assert (str(two.published), two.title, two.text) == ("2000-12-29", "March 3, 2001", TEXT)


@LAYOUTS
def test_the_accession_number_and_the_headline_never_date_an_article(read, saved):
    undated, dated = read(saved("", "5 June 2000"))
    assert (undated[1], dated[0]) == ("no_publication_date", "2000-06-05")


def test_a_page_saved_in_another_encoding_than_it_declares(read):
    saved = html_articles("5 Juni 2000").replace("a {margin: 0}", "").replace("<head>", '<head><meta charset="UTF-8">')
    sentence = "Die Brücke wird nächstes Jahr für größere Züge geöffnet."
    ((published, _, text),) = read(saved.replace(FIRST, sentence).encode("latin-1"))
    assert (published, text) == ("2000-06-05", f"{sentence}\n\n{SECOND}")


@pytest.mark.parametrize("saved", [html_articles, rtf_articles])
def test_a_cut_download_reports_its_last_article(read, saved):
    whole, cut = read(saved("5 June 2000", "6 June 2000").rpartition("work goes")[0])
    assert (whole[0], cut[1]) == ("2000-06-05", "malformed")


def test_a_page_of_headlines_is_reported(read):
    assert read("<html><head><title>Factiva</title></head><body>5 June 2000</body></html>") == [(0, "no_text")]


def test_an_article_without_its_last_line_does_not_swallow_the_next(read):
    broken, whole = read(rtf_articles("5 June 2000", "6 June 2000").replace(f"Document {NUMBER}", "", 1))
    assert (broken[1], whole) == ("malformed", ("2000-06-06", "March 3, 2001", TEXT))


@LAYOUTS
@pytest.mark.parametrize("notice", ["Copyright 2011 Harbour Press. All Rights Reserved.", "© Harbour Press"])
def test_a_copyright_line_under_the_story_is_not_text(read, saved, notice):
    between = {rtf_articles: "\\par\\par ", rtf_table: "\\par ", xml: "</paragraph><paragraph>"}
    gap = between.get(saved, '<p class="articleParagraph">')
    assert read(saved("5 June 2000").replace(SECOND, SECOND + gap + notice))[0][2] == TEXT


def test_a_copyright_notice_of_two_lines_is_not_text(read):
    export = rtf_articles("5 June 2000").replace("2011 Harbour Press.", "2011 Harbour Press.\\par All rights reserved.")
    assert read(export)[0][2] == TEXT


def test_a_story_about_copyright_keeps_its_first_paragraph(read):
    opening = "A new copyright law will come into force."
    export = (
        rtf_articles("5 June 2000")
        .replace("(c) 2011 Harbour Press.\\par ", "")
        .replace("The caf", f"{opening} The caf")
    )
    assert read(export)[0][2] == f"{opening} {TEXT}"
