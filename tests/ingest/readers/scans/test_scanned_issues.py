from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from chronoseek.ingest.readers.base import Problem

QUICK = settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
IMAGE = b"II*\0" + bytes(20)
ISSUED = "<originInfo><dateIssued>1924-02-07</dateIssued></originInfo>"
PAPER = "<titleInfo><title>Harbour Gazette.</title></titleInfo>"


def alto(**blocks):
    """`/` ends a line. A word that opens with `<` is markup, with `+` for its spaces."""

    def word(text, name):
        return (
            text.replace("+", " ")
            if text[0] == "<"
            else f"<String ID={quoteattr(name)} CONTENT={quoteattr(text)}/><SP/>"
        )

    def block(name, text):
        lines = ("".join(word(w, f"{name}.{w}") for w in line.split()) for line in text.split(" / "))
        return f'<TextBlock ID="{name}">{"".join(f"<TextLine>{line}</TextLine>" for line in lines)}</TextBlock>'

    content = "".join(block(*pair) for pair in blocks.items())
    return f'<alto xmlns="urn:alto"><Layout><Page ID="P"><PrintSpace>{content}</PrintSpace></Page></Layout></alto>'


def half(content, part, whole):
    return f'<String+CONTENT="{content}"+SUBS_TYPE="HypPart{part}"+SUBS_CONTENT="{whole}"/>'


def mets(maps, hrefs=("1.xml", "2.xml"), issue=PAPER + ISSUED, **records):
    sections = "".join(
        f'<dmdSec ID="{name}"><mdWrap><xmlData><mods xmlns="urn:mods">{content}</mods></xmlData></mdWrap></dmdSec>'
        for name, content in {"issue": issue, **records}.items()
    )
    files = "".join(f'<file ID="f{i}"><FLocat x:href="{href}"/></file>' for i, href in enumerate(hrefs, 1))
    return (
        '<mets xmlns="http://www.loc.gov/METS/" xmlns:x="http://www.w3.org/1999/xlink">'
        f'<metsHdr CREATEDATE="2019-08-09T07:25:35"/>{sections}<fileSec><fileGrp USE="Text">{files}</fileGrp></fileSec>'
        f"{maps}</mets>"
    )


def physical(inside=""):
    return (
        '<structMap TYPE="PHYSICAL"><div DMDID="issue"><div TYPE="page" ORDER="2" ORDERLABEL="iv"><fptr FILEID="f2"/>'
        f'</div><div TYPE="page" ORDER="1"><fptr FILEID="f1"/>{inside}</div></div></structMap>'
    )


def logical(items):
    return f'<structMap TYPE="LOGICAL"><div TYPE="ISSUE" DMDID="issue">{items}</div></structMap>'


def area(page, first, last=""):
    return f'<fptr><area FILEID="f{page}" BEGIN="{first}" END="{last}"/></fptr>'


PAGES = {"d/1.xml": alto(a="The bridge will open."), "d/2.xml": alto(a="Tolls will fall.")}
ITEMS = (
    f'<div ID="A1" TYPE="ARTICLE" DMDID="story"><div TYPE="HEADING">{area(1, "head")}</div>'
    f'<div TYPE="BODY">{area(1, "body")}{area(2, "rest")}</div></div>'
    f'<div ID="A2" TYPE="ADVERTISEMENT">{area(2, "ad")}</div>'
)
DIVIDED = {
    "d/19240207-mets.xml": mets(
        physical() + logical(ITEMS),
        ("file://./text/1.xml", "text\\2.xml", "images/1.tif"),
        story="<titleInfo><nonSort>THE</nonSort><title>BRIDGE.</title></titleInfo><name><namePart>Reed</namePart></name>",
    ),
    "d/text/1.xml": alto(mast="GAZETTE", head="THE / BRIDGE.", body=f"It will be {half('fin', 1, 'finished')} <HYP/>"),
    "d/text/2.xml": alto(rest=f"{half('ished.', 2, 'finished')}", ad="Buy soap."),
    "d/images/1.tif": IMAGE,
}


def test_articles_are_put_together_across_pages(read_files):
    story, advertisement = read_files(DIVIDED)
    assert (story.title, story.text) == ("THE BRIDGE.", "It will be finished.\n\nGAZETTE")
    assert (str(story.published), story.source, story.author) == ("1924-02-07", "Harbour Gazette", "Reed")
    assert (story.page, story.alias, story.form) == ("1, iv", "19240207#A1", "article")
    assert (advertisement.text, advertisement.page, advertisement.form) == ("Buy soap.", "iv", "advertisement")


@pytest.mark.parametrize("inside", [area(1, "a.The", "a.open."), ""])
@pytest.mark.parametrize(
    "link",
    [
        '<smLinkGrp><smLocatorLink x:href="#A"/><smLocatorLink x:href="#a"/></smLinkGrp>',
        '<smLink x:from="A" x:to="a"/>',
    ],
)
def test_linked_areas_make_an_article_and_an_unclaimed_page_stays_a_page(read_files, inside, link):
    maps = logical('<div ID="A" TYPE="ARTICLE"/>') + physical(f'<div ID="a" TYPE="pagearea">{inside}</div>')
    found = read_files({"d/m.xml": mets(f"{maps}<structLink>{link}</structLink>"), **PAGES})
    assert [(a.form, a.text) for a in found] == [("article", "The bridge will open."), ("page", "Tolls will fall.")]


def test_pages_come_in_order_and_their_twins_are_not_read(read_files):
    twins = {"d/1.tif": IMAGE, "d/1.txt": "The bridge will open.", "d/2.pdf": "%PDF-1.4"}
    found = read_files({"d/m.xml": mets(physical()), **PAGES, **twins})
    assert [(a.page, a.form, a.text) for a in found] == [
        ("1", "page", "The bridge will open."),
        ("iv", "page", "Tolls will fall."),
    ]


@pytest.mark.parametrize(
    "issue",
    [
        f'<originInfo eventType="digitization"><dateIssued>2019-08-09</dateIssued></originInfo>{ISSUED}',
        f'<relatedItem type="host"><originInfo><dateIssued>1901-01-01</dateIssued></originInfo></relatedItem>{ISSUED}',
        f'<originInfo><dateIssued qualifier="questionable">1923-02-07</dateIssued></originInfo>{ISSUED}',
        "<originInfo><dateIssued>07.02.1924</dateIssued></originInfo>",
        "<originInfo><dateIssued>19240207</dateIssued></originInfo>",
    ],
)
def test_the_date_is_the_issues(read_files, issue):
    assert {str(a.published) for a in read_files({"d/m.xml": mets(physical(), issue=issue), **PAGES})} == {"1924-02-07"}


def test_an_issue_without_a_date_is_undated(read_files):
    found = read_files({"d/m.xml": mets(physical(), issue=PAPER), **PAGES})
    assert [problem.reason for problem in found] == ["no_publication_date"] * 2


@pytest.mark.parametrize("href", ["2.xml", "../2.xml"])
def test_a_missing_page_costs_only_itself(read_files, tmp_path, href):
    (tmp_path / "2.xml").write_text(PAGES["d/2.xml"])
    page, missing = read_files({"d/m.xml": mets(physical(), ("1.xml", href)), "d/1.xml": PAGES["d/1.xml"]})
    assert page.text == "The bridge will open."
    assert f'"{href}" is missing' in missing.message


def test_alto_alone_is_dated_by_its_path_and_read_once(read_files):
    folder = "sn1/1924/02/07/ed-1/seq-3"
    page = alto(a="The con <HYP/> / ference on har- / bour dues in New- / York")
    (article,) = read_files({f"{folder}/ocr.xml": page, f"{folder}/ocr.txt": "The con-\nference"})
    assert (str(article.published), article.page) == ("1924-02-07", "3")
    assert article.text == "The conference on harbour dues in New-York"


def test_a_delpher_issue(read_files):
    def item(fields, resource="", inside="", key=""):
        return f'<Item article_id="{key}"><Component><Resource>{fields}</Resource></Component>{resource}{inside}</Item>'

    zoning = '<Component><zoning><blocks alto="1_alto.xml"><TextBlock ID="a"/></blocks></zoning></Component>'
    story = item("<title>Brug</title><subject>advertentie</subject>", zoning, key="a1")
    page = item(
        "<nativePageNumber>3</nativePageNumber>", '<Component><Resource filename="1_alto.xml"/></Component>', story
    )
    issue = item("<title>Courant</title><date>1924-02-07</date>", inside=page)
    didl = f'<DIDL xmlns="urn:mpeg:mpeg21:2002:02-DIDL-NS">{issue}</DIDL>'
    (found,) = read_files({"d/didl.xml": didl, "d/1_alto.xml": alto(a="De brug gaat open.")})
    assert (str(found.published), found.title, found.text) == ("1924-02-07", "Brug", "De brug gaat open.")
    assert (found.source, found.page, found.alias, found.form) == ("Courant", "3", "a1", "advertisement")


@QUICK
@given(st.lists(st.tuples(st.from_regex(r"[a-zé&]{1,9}", fullmatch=True), st.integers(0, 3)), min_size=1, max_size=9))
def test_every_block_is_read_exactly_once(read_files, blocks):
    items = "".join(
        f'<div TYPE="ARTICLE">{"".join(area(1, f"b{i}") for i, (_, owner) in enumerate(blocks) if owner == n)}</div>'
        for n in (1, 2, 3)
    )
    page = alto(**{f"b{i}": word for i, (word, _) in enumerate(blocks)})
    found = read_files({"d/m.xml": mets(physical() + logical(items), ["1.xml"]), "d/1.xml": page})
    words = [word for item in found if not isinstance(item, Problem) for word in item.text.split()]
    assert sorted(words) == sorted(word for word, _ in blocks)


@QUICK
@given(st.sampled_from(list(DIVIDED)[:3]), st.integers(9, 1200), st.integers(0, 60), st.text('<>/"1x', max_size=3))
def test_a_garbled_issue_is_never_silent_or_misdated(read_files, name, at, lost, junk):
    found = read_files(DIVIDED | {name: DIVIDED[name][:at] + junk + DIVIDED[name][at + lost :]})
    assert found
    assert all(isinstance(item, Problem) or "1924-02-07".startswith(str(item.published)) for item in found)


@pytest.mark.parametrize(("label", "holder"), [('LABEL="Tolls"', "page"), ("", "article")])
def test_an_unclaimed_story_never_goes_under_a_headline(read_files, label, holder):
    stray = "The ferry will stop running next year, its owner told the board."
    items = f'<div TYPE="ARTICLE" LABEL="Bridge">{area(1, "a")}</div><div TYPE="ARTICLE" {label}>{area(1, "c")}</div>'
    page = alto(a="The bridge will open. " * 5, b=stray, c="Tolls will fall.")
    found = read_files({"d/m.xml": mets(physical() + logical(items), ["1.xml"]), "d/1.xml": page})
    assert [(a.title, a.form) for a in found if stray in a.text] == [("", holder)]


def test_a_chronicling_america_page_is_cited_alike_as_alto_and_as_text(read_files):
    pages = "sn85058233/1924/02/07/ed-1/seq-"
    one, two = read_files({f"{pages}1/ocr.xml": PAGES["d/1.xml"], f"{pages}2/ocr.txt": "Tolls will fall."})
    assert (one.source, one.alias[:-1]) == ("sn85058233", two.alias[:-1])


def page_xml(order="", **regions):
    def region(name, text):
        lines = "".join(
            f"<TextLine><TextEquiv><Unicode>{t}</Unicode></TextEquiv></TextLine>" for t in text.split(" / ")
        )
        return f'<TextRegion id="{name}">{lines}<TextEquiv><Unicode>{text}</Unicode></TextEquiv></TextRegion>'

    return f'<PcGts xmlns="urn:page"><Page>{order}{"".join(region(*pair) for pair in regions.items())}</Page></PcGts>'


UNORDERED = {"b": "open / next year.", "a": "The bridge will", "c": "Tolls too."}
ALTO_ORDER = '<ReadingOrder><OrderedGroup><ElementRef REF="a"/><ElementRef REF="b gone"/></OrderedGroup></ReadingOrder>'
PAGE_ORDER = (
    '<ReadingOrder><OrderedGroup><RegionRefIndexed index="10" regionRef="b"/>'
    '<RegionRefIndexed index="9" regionRef="a"/></OrderedGroup></ReadingOrder>'
)


@pytest.mark.parametrize(
    "ocr",
    [
        alto(**UNORDERED).replace("<Layout>", ALTO_ORDER + "<Layout>"),
        alto(**UNORDERED).replace('ID="a"', 'ID="a" IDNEXT="b"'),
        page_xml(PAGE_ORDER, **UNORDERED),
    ],
    ids=["ReadingOrder", "IDNEXT", "PAGE"],
)
def test_blocks_come_in_the_files_reading_order(read_files, ocr):
    (alone,) = read_files({"1924-02-07.xml": ocr})
    described, _ = read_files({"i/mets.xml": mets(physical()), "i/1.xml": ocr, "i/2.xml": alto(x="Second page")})
    assert alone.text == described.text == "The bridge will\n\nopen\nnext year.\n\nTolls too."


def test_of_a_pages_versions_the_last_with_text_is_read_once(read_files):
    pointers = "".join(f'<fptr FILEID="f{n}"/>' for n in (1, 2, 3))
    maps = f'<structMap><div DMDID="issue"><div TYPE="page">{pointers}</div></div></structMap>'
    files = {f"i/{n}.xml": page_xml(a=text) for n, text in enumerate(("The brldge", "The bridge", ""), 1)}
    (page,) = read_files(files | {"i/mets.xml": mets(maps, ("1.xml", "2.xml", "3.xml"))})
    assert (str(page.published), page.text) == ("1924-02-07", "The bridge")


def test_mets_2_with_articles_in_page_files(read_files):
    areas = '<area FILEID="f1" BEGIN="a"/><area FILEID="f2" BEGIN="b"/>'
    article = f'<div TYPE="ARTICLE" LABEL="Bridge"><fptr>{areas}</fptr></div>'
    described = mets(f"<structSec>{physical()}{logical(article)}</structSec>")
    for old, new in {"dmdSec": "md", "DMDID": "MDID", "x:href": "LOCREF", "/METS/": "/METS/v2"}.items():
        described = described.replace(old, new)
    pages = {"i/1.xml": page_xml(a="It will open"), "i/2.xml": page_xml(b="next year.")}
    (found,) = read_files(pages | {"i/mets.xml": described})
    assert (str(found.published), found.source, found.title) == ("1924-02-07", "Harbour Gazette", "Bridge")
    assert found.text == "It will open\n\nnext year."
