import gzip
import io
import json
import quopri
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from chronoseek.ingest.inputs.stream import ArticleStream
from chronoseek.ingest.options import ReadOptions
from chronoseek.ingest.readers.base import Problem

QUICK = settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
TITLE = "Bridge nearly ready"
STORY = [
    "The board said the new swing bridge will open to traffic next year, once the café is moved out of the way.",
    "Engineers have tested the turntable and found it sound, though the toll house still lacks a roof and a door.",
    "Ferrymen fear for their trade, and have asked the board to hear them before it settles the scale of tolls.",
]
TEXT = "\n\n".join(STORY)
TEASER = '<h2><a href="/news/other">Another story that is told elsewhere</a></h2><p>Posted on May 9, 2019</p>'
PUBLISHED = '<meta property="article:published_time" content="1987-03-02T21:30:00-05:00">'


def page(head="", over="", under="", after="", story=STORY):
    """Every date in the site's furniture is wrong."""
    return f"""<!DOCTYPE html>
<html><head><title>{TITLE} | Harbour Gazette</title>{head}
<meta property="article:modified_time" content="2019-06-01T08:00:00Z"></head><body>
<div><h1><a href="/">Harbour Gazette</a></h1><p>Thursday, March 14, 2024</p></div>
<article>{over}<h1>{TITLE}</h1>{under}{"".join(f"<p>{paragraph}</p>" for paragraph in story)}{after}</article>
<div id="comments"><p>Posted by Al on <time pubdate datetime="2020-01-05">5 January 2020</time></p></div>
<aside>{TEASER}<meta itemprop="datePublished" content="2019-05-09"></aside>
<footer>© 2021 Harbour Gazette. Published 1 January 2021</footer></body></html>"""


def linked(*nodes):
    return f'<script type="application/ld+json">{json.dumps({"@graph": nodes})}</script>'


def news(date, headline=TITLE, **more):
    return {"@type": "NewsArticle", "headline": headline, "datePublished": date, **more}


def canonical(url):
    return f'<link rel="canonical" href="{url}">'


@pytest.mark.parametrize(
    "parts",
    [
        {"head": PUBLISHED},
        {"head": linked(news("2019-05-09", "Another story"), news("1987-03-02", dateModified="2019-06-01"))},
        {"head": linked(news("0001-01-01T00:00:00Z")) + PUBLISHED},
        {"head": linked(news("1987-03-03T02:30:00Z")), "under": "<p>March 2, 1987</p>"},
        {"head": '<meta name="DC.date" content="1987-03-02">'},
        {"head": '<meta name="date" content="2011-01-01">', "under": "<p>Published: March 2, 1987</p>"},
        {"under": '<meta itemprop="datePublished" content="1987-03-02">'},
        {"under": '<time pubdate datetime="1987-03-02T23:00-08:00">Monday</time>'},
        {"under": '<p><time datetime="1987-03-02">Mar 2</time> Updated <time datetime="2019-06-01">Jun 1</time></p>'},
        {"under": '<div><span>By Ann Reed</span><span class="date">2 March 1987</span></div>'},
        {"under": "<p>Last updated: June 1, 2019</p><p>First published on Mon 2 Mar 1987 10.15 GMT</p>"},
        {"under": "<p>1987年3月2日 10:15</p>"},
        {"over": "<h3>Monday, March 2, 1987</h3>"},
        {"after": "<footer>This entry was posted on March 2, 1987 by Ann.</footer>"},
        {"head": canonical("https://gazette.example/1987/mar/02/bridge")},
        {"head": canonical("https://web.archive.org/web/20150607080910/http://gazette.example/1987/03/02/bridge")},
        {"head": canonical("https://gazette.example/1987/03/02/bridge"), "under": "<p>02/03/1987</p>"},
    ],
)
def test_the_day_of_publication_is_found(read, parts):
    ((published, title, text),) = read(page(**parts))
    assert (published, title) == ("1987-03-02", TITLE)
    assert TEXT in text
    assert "20" not in text.replace("2019", "")


@pytest.mark.parametrize(
    "parts",
    [
        {},
        {"under": "<p>Updated June 1, 2019</p>"},
        {"under": '<time class="updated" datetime="2019-06-01">June 1, 2019</time>'},
        {"under": '<time datetime="2019-06-01">Updated 3 hours ago</time>'},
        {"under": "<figure><figcaption>The old ferry, May 9, 1951</figcaption></figure>"},
        {"under": '<p>It will open on <time datetime="1990-05-09">9 May 1990</time>.</p>'},
        {"under": "<p>By March 2, 1990, the bridge will be open.</p>"},
        {"under": "<p>The report was published on March 2, 1980, and has lain unread ever since.</p>"},
        {"after": TEASER},
        {"under": "<p>June 1, 2019 (updated)</p>"},
        {"under": f"<p>{STORY[1]}</p><ul><li>May 9, 1990 - Opening day</li></ul>"},
        {"under": f"<p>{STORY[1]}</p><h2>May 9, 1990</h2>"},
        {"head": linked({"@type": "VideoObject", "datePublished": "2019-05-09"})},
        {"head": canonical("https://web.archive.org/web/20150607/http://gazette.example/bridge")},
    ],
)
def test_no_other_date_is_taken_for_it(read, parts):
    assert read(page(**parts)) == [(1, "no_publication_date")]


@pytest.mark.parametrize(
    ("top", "published"),
    [
        (f"<h1>Harbour Gazette</h1><p>Thursday, March 14, 2024</p><h2>{TITLE}</h2>", 1),
        (f"<p>Thursday, March 14, 2024</p><h1>{TITLE}</h1>", 1),
        (f"<h1>Harbour Gazette</h1><p>March 14, 2024</p><h2>{TITLE}</h2><p>March 2, 1987</p>", "1987-03-02"),
        (f"<h5>March 2, 1987</h5><h2>{TITLE}</h2><h5>By ANN REED</h5>", "1987-03-02"),
        (f'<div class="date-outer"><h2>March 2, 1987</h2><div class="post"><h3>{TITLE}</h3>', "1987-03-02"),
        (f"<b>{TITLE}</b><br><span>02.03.1987, 10:15 Uhr\x0b&#1;</span>", "1987-03-02"),
    ],
)
def test_pages_from_before_semantic_markup(read, top, published):
    old = f'<HTML lang="de"><TITLE>Harbour Gazette - {TITLE}</TITLE><BODY>{top}<P>{"<P>".join(STORY)}'
    assert read(old)[0][:2] == (published, "no_publication_date" if published == 1 else TITLE)


def test_the_path_dates_a_page_that_does_not_date_itself(read):
    assert read(page(), name="1987-03-02 bridge.html") == [("1987-03-02", TITLE, TEXT)]


def test_source_author_and_address(read_files):
    head = linked(news("1987-03-02", author=[{"name": "Ann Reed"}], publisher={"name": "Harbour Gazette"}))
    (found,) = read_files({"a.html": page(head + canonical("https://gazette.example/bridge"))})
    assert (found.source, found.author, found.url) == ("Harbour Gazette", "Ann Reed", "https://gazette.example/bridge")


@pytest.mark.parametrize(
    ("encoding", "declared"), [("utf-8", "iso-8859-1"), ("cp1252", "iso-8859-1"), ("cp1252", "utf-8"), ("utf-16", "")]
)
def test_any_encoding(read, encoding, declared):
    assert read(page(f'<meta charset="{declared}">{PUBLISHED}').encode(encoding)) == [("1987-03-02", TITLE, TEXT)]


def test_mhtml(read):
    headers = (
        'From: <Saved>\nDate: Thu, 14 Mar 2024 10:00:00 -0000\nContent-Type: multipart/related; boundary="b"\n\n--b\n'
        "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n"
        "Content-Location: https://gazette.example/1987/03/02/bridge\n\n"
    )
    assert read(headers.encode() + quopri.encodestring(page().encode()) + b"\n--b--") == [("1987-03-02", TITLE, TEXT)]


def test_an_index_is_no_story(read):
    index = f"<html><title>News</title><h1>News</h1>{(TEASER + f'<p>{STORY[0]}</p>') * 3}</html>"
    assert read(index) == [(0, "no_text")]


def entry(path, body, kind="response", status="200 OK", headers="Content-Type: text/html"):
    http = f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n".encode() + (body.encode() if isinstance(body, str) else body)
    return (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Date: 2024-03-14T10:00:00Z\r\n"
        f"WARC-Target-URI: http://gazette.example{path}\r\nContent-Length: {len(http)}\r\n\r\n"
    ).encode() + http + b"\r\n\r\n"  # fmt: skip


CRAWL = [
    entry("/", page(PUBLISHED)),
    entry("/tag/bridges", page()),
    entry(
        "/bridge", gzip.compress(page(PUBLISHED).encode()), headers="Content-Type: text/html\r\nContent-Encoding: gzip"
    ),
    entry("/bridge", "", kind="revisit"),
    entry("/gone", page(PUBLISHED), status="404 Not Found"),
    entry("/logo.png", "x", headers="Content-Type: image/png"),
    entry("/undated", page()),
]
CRAWLED = [("1987-03-02", TITLE, TEXT), (7, "no_publication_date")]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_crawl_gives_its_stories_and_one_remark(read, tmp_path, pack):
    assert read(b"".join(map(pack, CRAWL))) == CRAWLED
    reading = ArticleStream([tmp_path], ReadOptions())
    list(reading)
    (remark,) = reading.remarks
    assert "2 pages without a story" in remark
    assert "3 revisits" in remark


def test_a_wacz_gives_only_its_crawl(read):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as packed:
        packed.writestr("datapackage.json", "{}")
        packed.writestr("pages/pages.jsonl", json.dumps({"date": "2024-03-14", "title": TITLE, "text": TEXT}))
        packed.writestr("archive/data.warc.gz", b"".join(map(gzip.compress, CRAWL)))
    assert read(content.getvalue()) == CRAWLED


def test_one_site_does_not_settle_the_order_of_anothers_dates(read):
    crawl = entry("/a", page(under="<p>25/03/1987</p>")) + entry("/b", page(under="<p>03/02/1987</p>"))
    assert [found[:2] for found in read(crawl)] == [("1987-03-25", TITLE), (2, "ambiguous_date")]


def test_a_damaged_record_costs_only_itself(read):
    damaged = CRAWL[-1].replace(b"Content-Length", b"Content")
    found = read(damaged + CRAWL[2] + CRAWL[-1][:-99])
    assert found == [(1, "malformed"), CRAWLED[0], (2, "unreadable_file")]


@QUICK
@given(st.dates().filter(lambda day: 1971 < day.year < 2025), st.sampled_from(["%B %d, %Y", "%a %d %b %Y", "%Y-%m-%d"]))
def test_any_day_in_a_byline_comes_back(read, day, spelling):
    assert read(page(under=f"<p>By Ann Reed | {day.strftime(spelling)}</p>")) == [(str(day), TITLE, TEXT)]


@QUICK
@given(st.booleans(), st.integers(15, 1500), st.integers(0, 300), st.binary(max_size=4))
def test_a_garbled_page_or_crawl_never_raises(read_files, is_crawl, at, lost, junk):
    whole = page(linked(news("1987-03-02")))
    whole = entry("/a", whole) + CRAWL[2] * 2 if is_crawl else whole.encode()
    found = read_files({"a": whole[:at] + junk + whole[at + lost :]})
    assert found
    assert all(isinstance(item, Problem) or item.title or item.text for item in found)


@pytest.mark.parametrize(
    ("top", "foot", "published"),
    [
        (f"<p>March 2, 1997</p><h1>{TITLE}</h1>", "", "1997-03-02"),
        (f"<table><tr><td><font>2 March 1997</font><br><font size=5><b>{TITLE}</b></font>", "", "1997-03-02"),
        (f"<p>Sunday, March 2, 1997</p><h1>{TITLE}</h1>", "<p>© 1996-2021 Gazette</p>", "1997-03-02"),
        (f"<p>Monday, March 2, 1987</p><h1>{TITLE}</h1>", "", "1987-03-02"),
        (f"<p>Thursday, March 14, 2024</p><h1>{TITLE}</h1>", "<p>© 2024 Gazette</p>", 1),
        (f"<p>March 14, 2024</p><nav><a href='/news'>News</a></nav><h1>{TITLE}</h1>", "", 1),
        (f"<div id='header'>March 14, 2024</div><h1>{TITLE}</h1>", "", 1),
    ],
)
def test_a_plain_date_over_the_headline_counts_unless_it_may_be_the_visits(read, top, foot, published):
    story = "".join(f"<p>{paragraph}</p>" for paragraph in STORY)
    assert read(f"<html><head><title>{TITLE}</title></head><body>{top}{story}{foot}")[0][0] == published


def test_a_page_may_open_with_any_tag(read):
    assert read(f"<TABLE><TR><TD><H1>{TITLE}</H1><P>{STORY[0]}</TABLE>", name="1997-03-02.HTM")[0][0] == "1997-03-02"


def test_a_plain_date_later_than_the_files_name_is_the_visits(read):
    markup = f"<html><body><p>March 14, 2024</p><h1>{TITLE}</h1><p>{STORY[0]}</p>"
    assert read(markup, name="1997-03-02.html")[0][0] == "1997-03-02"


@pytest.mark.parametrize("between", ["<p>", "<br><br>"])
@pytest.mark.parametrize("around", ["{}", "<p>{}", "<font size=2>{}</font>"])
def test_a_story_laid_out_in_a_table_keeps_its_paragraphs(read, between, around):
    story = around.format(between.join(STORY))
    markup = f"<html><body><table><tr><td><a href=/>Home</a></td><td><h1>{TITLE}</h1>{story}</td></tr></table>"
    assert read(markup, name="1997-03-02.html") == [("1997-03-02", TITLE, TEXT)]
