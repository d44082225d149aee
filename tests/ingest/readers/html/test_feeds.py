from xml.sax.saxutils import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

QUICK = settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
TEXT = "The bridge will open next year."
NAMESPACES = 'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:media="http://search.yahoo.com/mrss/"'
WORDPRESS = 'xmlns:wp="http://wordpress.org/export/1.2/" xmlns:excerpt="http://wordpress.org/export/1.2/excerpt/"'
DATE = "<pubDate>Fri, 31 Dec 1999 21:30:00 -0500</pubDate>"
FOUND = ("1999-12-31", "Bridge", TEXT)


def item(more=DATE, text=TEXT):
    return f"<item><title>Bridge</title>{more}<description>{text}</description></item>\n"


def rss(*items, namespaces=NAMESPACES):
    channel = "<title>Gazette</title><pubDate>Thu, 14 Mar 2024 10:00:00 GMT</pubDate>"
    return (
        f'<?xml version="1.0"?>\n<rss version="2.0" {namespaces}><channel>{channel}\n{"".join(items)}</channel></rss>'
    )


def atom(entry):
    return f'<feed xmlns="http://www.w3.org/2005/Atom"><updated>2024-03-14</updated><entry>{entry}</entry></feed>'


@pytest.mark.parametrize(
    "date",
    [
        DATE,
        "<pubDate>31 Dec 1999 21:30 EST</pubDate>",
        "<pubDate>Fri, 31 Dec 99 21:30:00 GMT+1</pubDate>",
        "<pubDate>Fri, 31 Dec 1999 21:30:00 UT</pubDate>",
        "<pubdate> Fri, 31 Dec 1999 00:30:00 +0900 </pubdate>",
        "<dc:date>1999-12-31T21:30:00-05:00</dc:date>",
        "<link>https://gazette.example/1999/12/31/bridge</link>",
    ],
)
def test_the_day_stays_as_written(read, date):
    assert read(rss(item(date))) == [FOUND]


def test_an_item_never_takes_the_feeds_date(read):
    assert read(rss(item("<updated>2019-06-01</updated>"))) == [(3, "no_publication_date")]


def test_rss_1(read):
    root = 'rdf:RDF xmlns:rdf="urn:rdf" xmlns="http://purl.org/rss/1.0/"'
    channel = "<channel><items><rdf:Seq/></items></channel>"
    assert read(f"<{root} {NAMESPACES}>{channel}{item('<dc:date>1999-12-31</dc:date>')}</rdf:RDF>") == [FOUND]


@pytest.mark.parametrize(
    "dates", ["<updated>2019-06-01</updated><published>1999-12-31</published>", "<updated>1999-12-31</updated>"]
)
@pytest.mark.parametrize(
    "content",
    [
        f'<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>{TEXT}</p></div></content>',
        f'<content type="html">&lt;p>{TEXT}&lt;/p></content>',
    ],
)
def test_atom(read, dates, content):
    assert read(atom(f"<title>Bridge</title>{dates}<summary>Soon.</summary>{content}")) == [FOUND]


def test_teasers_are_summaries(read_files):
    whole = f"<content:encoded><![CDATA[<p>{TEXT}</p><p>Write <item> here.</p>]]></content:encoded>"
    about = "<media:title>A photograph</media:title><dc:creator>Ann</dc:creator><guid>g1</guid><link>http://g/1</link>"
    items = item(DATE + whole + about), item(), item(text=f"{TEXT} " * 40), item(text=f"{TEXT} " * 40 + "[…]")
    found = read_files({"feed": rss(*items)})
    assert [article.form for article in found] == ["article", "summary", "article", "summary"]
    assert (found[0].source, found[0].author, found[0].alias, found[0].url) == ("Gazette", "Ann", "g1", "http://g/1")


def test_common_faults_are_mended_and_entities_stay_off(read):
    doctype = '<!DOCTYPE rss [<!ENTITY own "expanded">]><rss '
    feed = rss(item(text="Fish & chips&nbsp;at the caf&eacute;\x0b cost < £2 &own;")).replace("<rss ", doctype)
    assert read(feed)[0][2] == "Fish & chips at the café cost < £2 &own;"


def test_a_broken_item_costs_only_itself(read):
    assert read(rss(item(), item()[:-9], item(), item())[:-40]) == [FOUND, (4, "malformed"), FOUND, (5, "malformed")]


def test_wordpress_gives_published_posts_on_their_local_day(read):
    def post(status="publish", kind="post"):
        return (
            "<item><title>Bridge</title><pubDate>Sat, 01 Jan 2000 02:30:00 +0000</pubDate>"
            '<excerpt:encoded>Soon.</excerpt:encoded><content:encoded><![CDATA[[gallery ids="1"]One [sic].\n\nTwo.]]>'
            f"</content:encoded><wp:post_date>1999-12-31 21:30:00</wp:post_date><wp:status>{status}</wp:status>"
            f"<wp:post_type>{kind}</wp:post_type><wp:comment><wp:comment_content>No.</wp:comment_content></wp:comment></item>"
        )

    posts = post(), post("draft"), post("private"), post("inherit", "attachment"), post(kind="nav_menu_item")
    assert (
        read(rss(*posts, post(kind="page"), namespaces=WORDPRESS))
        == [("1999-12-31", "Bridge", "One [sic].\n\nTwo.")] * 2
    )


@QUICK
@given(st.lists(st.from_regex(r"[a-zé橋&<>'\"]{1,9}", fullmatch=True), min_size=1, max_size=9), st.booleans())
def test_any_words_come_back(read, words, is_export):
    text = " ".join(words)
    feed = rss(item(text=escape(f"<p>{escape(text)}</p>")), namespaces=WORDPRESS if is_export else "")
    assert read(feed) == [("1999-12-31", "Bridge", text)]


@QUICK
@given(st.integers(0, 120), st.integers(0, 20), st.binary(max_size=4), st.sampled_from([NAMESPACES, WORDPRESS]))
def test_a_garbled_item_spares_the_others(read, at, lost, junk, namespaces):
    garbled = item()[:at] + junk.decode("latin-1") + item()[at + lost :]
    found = read(rss(item(), garbled, item(), namespaces=namespaces))
    assert found[0] == found[-1] == FOUND
    assert len(found) >= 3


def test_the_start_of_unix_time_is_no_date(read):
    item = "<item><title>Bridge</title><pubDate>Thu, 01 Jan 1970 00:00:00 +0000</pubDate></item>"
    assert read(f"<rss><channel>{item}</channel></rss>") == [(1, "no_publication_date")]


@pytest.mark.parametrize(
    ("kind", "content", "text"),
    [
        ("", "Shares of &lt;IBM&gt; rise if a&lt;b and c&gt;d", "Shares of <IBM> rise if a<b and c>d"),
        (' type="text"', "Write &lt;b&gt;so&lt;/b&gt; &amp;amp; so", "Write <b>so</b> &amp; so"),
        (' type="html"', "&lt;b&gt;Shares&lt;/b&gt; of &lt;IBM&gt; rise", "Shares of <IBM> rise"),
        ("", "&lt;p&gt;Unmarked&lt;/p&gt;", "Unmarked"),
        (' type="text/plain" mode="base64"', "UGFja2Vk", "Packed"),
    ],
)
def test_atoms_plain_text_keeps_its_angle_brackets(read, kind, content, text):
    entry = f"<title{kind}>{content}</title><published>2003-12-13</published><content{kind}>{content}</content>"
    assert read(f"<feed><entry>{entry}</entry></feed>") == [("2003-12-13", text, text)]
