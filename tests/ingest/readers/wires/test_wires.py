import pytest

FIRST, SECOND = "The bridge will open next year.", "Work resumes soon."
TEXT = f"{FIRST}\n\n{SECOND}"
PARAGRAPHS = f"<p>{FIRST}</p><p>{SECOND}</p>"
WRAPPED = f"{FIRST}\n    Work resumes\nsoon.\n"
EVE = "1999-12-31T21:30:00-05:00"


def nitf(head='<pubdata date.publication="19991231T000000"/>', content=PARAGRAPHS):
    return (
        f'<nitf change.date="June 10, 2005"><head>{head}</head><body><body.head><hedline><hl1>Bridge</hl1></hedline>'
        "<byline>By Ada Quill<byttl>Staff</byttl></byline><abstract><p>A bridge.</p></abstract></body.head>"
        f"<body.content>{content}</body.content></body></nitf>"
    )


@pytest.mark.parametrize(
    "head",
    [
        '<pubdata date.publication="19991231T000000"/><docdata><date.issue norm="20000102"/></docdata>',
        '<docdata><date.issue norm="19991231T213000-0500"/></docdata>',
        '<meta name="publication_year" content="1999"/><meta name="publication_month" content="12"/>'
        '<meta name="publication_day_of_month" content="31"/>',
    ],
)
def test_nitf_keeps_the_day_as_written(read_files, head):
    (article,) = read_files({"story": nitf(head)})
    assert (str(article.published), article.title, article.text) == ("1999-12-31", "Bridge", TEXT)
    assert article.author == "Ada Quill"


def test_the_date_of_the_nitf_standard_dates_no_story(read):
    assert read(nitf(head="")) == [(1, "no_publication_date")]


@pytest.mark.parametrize(
    "content",
    [
        f'<block class="lead_paragraph"><p>{FIRST}</p></block><block class="full_text">{PARAGRAPHS}</block>',
        f'<block class="full_text"><p>LEAD: {FIRST}</p>{PARAGRAPHS}</block>',
        f"<media><media-caption>A bridge</media-caption></media>{PARAGRAPHS}",
    ],
)
def test_nitf_text_holds_the_story_once(read, content):
    assert read(nitf(content=content))[0][2] == TEXT


@pytest.mark.parametrize(
    ("content", "text"), [("", "A bridge."), (f'<block class="lead_paragraph"><p>{FIRST}</p></block>', FIRST)]
)
def test_nitf_without_its_story_is_a_summary(read_files, content, text):
    (article,) = read_files({"story": nitf(content=content)})
    assert (article.form, article.text) == ("summary", text)


def test_several_nitf_stories_in_one_file(read):
    assert read(f"<stories>\n{nitf(head='')}\n{nitf()}</stories>") == [
        (2, "no_publication_date"),
        ("1999-12-31", "Bridge", TEXT),
    ]


def newsml(created="<FirstCreated>19991231T213000-0500</FirstCreated>", content=PARAGRAPHS, media="Text"):
    def component(role, inner):
        item = f'<ContentItem><MediaType FormalName="{media}"/><DataContent>{inner}</DataContent></ContentItem>'
        return f'<NewsComponent><Role FormalName="{role}"/>{item}</NewsComponent>'

    return (
        "<NewsML><NewsEnvelope><DateAndTime>20110109T000000Z</DateAndTime></NewsEnvelope><NewsItem><NewsManagement>"
        f"{created}<ThisRevisionCreated>20000104T010000Z</ThisRevisionCreated></NewsManagement><NewsComponent>"
        f"<NewsLines><HeadLine>Bridge</HeadLine></NewsLines>{component('Main', content)}"
        f"{component('Caption', 'A bridge')}</NewsComponent></NewsItem></NewsML>"
    )


def g2_item(created=f"<contentCreated>{EVE}</contentCreated>", content=PARAGRAPHS, media="text"):
    return (
        f'<newsItem guid="urn:1"><itemMeta><itemClass qcode="ninat:{media}"/>'
        f"<versionCreated>2000-01-04T01:00:00Z</versionCreated></itemMeta><contentMeta>{created}"
        f"<headline>Bridge</headline></contentMeta><contentSet><inlineXML>{content}</inlineXML></contentSet></newsItem>"
    )


@pytest.mark.parametrize("item", [newsml, g2_item])
@pytest.mark.parametrize(
    "content",
    [
        PARAGRAPHS,
        nitf(head=""),
        f'<html xmlns="urn:x"><head><title>Slug</title></head><body><pre>{WRAPPED}</pre></body></html>',
        f"<![CDATA[{PARAGRAPHS}]]>",
    ],
)
def test_newsml_text_in_any_wrapping(read, item, content):
    ((published, title, text),) = read(item(content=content))
    assert (published, title, text.replace("resumes\n", "resumes ")) == ("1999-12-31", "Bridge", TEXT)


@pytest.mark.parametrize("item", [newsml, g2_item])
def test_a_version_stamp_counts_only_when_there_is_no_other_date(read, item):
    assert read(item(created=""))[0][0] == "2000-01-04"
    assert read(item(created="", content=nitf()))[0][0] == "1999-12-31"


def test_a_picture_is_no_article(read):
    assert read(newsml(media="Photo")) == [(1, "no_text")]


def test_every_item_of_a_message_is_accounted_for(read):
    items = "\n".join([g2_item(), g2_item(media="picture"), g2_item("<contentCreated>soon</contentCreated>")])
    header = "<header><sent>2011-01-09T00:00:00Z</sent></header>"
    message = f'<newsMessage xmlns="urn:nar">{header}<itemSet><packageItem/>{items}</itemSet></newsMessage>'
    assert read(message) == [("1999-12-31", "Bridge", TEXT), (2, "no_text"), (3, "unreadable_date")]


def test_the_reuters_corpus_layout(read):
    head = "<title>UK: Bridge</title><headline>Bridge</headline>"
    item = f'<newsitem itemid="7" date="1996-08-20">{head}<text>{PARAGRAPHS}</text></newsitem>'
    assert read(item) == [("1996-08-20", "Bridge", TEXT)]


def trec(number, fields="<HEAD>Bridge</HEAD>", text=f"<P>\n{FIRST}\n</P>\n<P>\n{SECOND}\n</P>"):
    return f"<DOC>\n<DOCNO> {number} </DOCNO>\n{fields}\n<TEXT>\n{text}\n</TEXT>\n</DOC>\n"


@pytest.mark.parametrize(
    ("document", "published"),
    [
        (trec("AP880203-0001"), "1988-02-03"),
        (trec("WSJ870204-0001", "<HL> Bridge\n----\nBy Ada Quill</HL><DD> 02/03/87</DD>"), "1987-02-03"),
        (trec("WSJ891102-0001", "<DD> = 891102 </DD><HL>Bridge</HL>"), "1989-11-02"),
        (trec("WSJ900402-0001", f"<HL>Bridge</HL><DATE>04/02/90</DATE><LP>{FIRST}</LP>", SECOND), "1990-04-02"),
        (trec("FT911-3", "<DATE>910504\n</DATE><HEADLINE>FT  04 MAY 91 / Bridge</HEADLINE>"), "1991-05-04"),
        (trec("LA020389-0001", "<HEADLINE><P>Bridge</P></HEADLINE>"), "1989-02-03"),
        (trec("LA1", "<DATE><P>May 4, 1990, Friday, Home Edition</P></DATE><HL>Bridge</HL>"), "1990-05-04"),
        (trec("APW19980601.0003", "<DATE_TIME>06/01/1998 00:07</DATE_TIME><HL>Bridge</HL>"), "1998-06-01"),
        (
            trec(
                "FBIS3-1",
                "<HEADER><DATE1> 2 March 1994 </DATE1><H3><TI>Bridge</TI></H3></HEADER>",
                f"Language: <F P=105> Welsh </F>\n[Text] {TEXT}",
            ),
            "1994-03-02",
        ),
        (
            trec("SJMN91-06364024", "<HEADLINE>Bridge</HEADLINE><PUBDATE> 911229 </PUBDATE>", f"{FIRST};   {SECOND}"),
            "1991-12-29",
        ),
        (
            f'<DOC id="XIN_ENG_20040102.0001" type="story" ><HEADLINE>Bridge</HEADLINE><TEXT>{TEXT}</TEXT></DOC>',
            "2004-01-02",
        ),
    ],
)
def test_each_collection_fixes_the_order_and_century_of_its_dates(read, document, published):
    assert read(document, date_order="dmy", century=1800) == [(published, "Bridge", TEXT)]


def test_the_day_a_rule_takes_effect_is_not_the_publication_date(read):
    text = "<!-- PJG 4700 -->\nA well&hyph;made rule. <DATE>February 3, 1994</DATE>"
    dated, undated = read(trec("FR940104-0-00001", "", text) + trec("FR-1", "", text))
    assert dated == ("1994-01-04", "", "A well-made rule. February 3, 1994")
    assert undated[1] == "no_publication_date"


def test_the_day_of_a_crawl_is_not_the_publication_date(read):
    header = "<DOCHDR>\nDate: Sun, 11 Jan 2009 08:00:00 GMT\n</DOCHDR>"
    assert read(trec("GX000-00-1", header)) == [(1, "no_publication_date")]


def test_a_broken_document_costs_only_itself(read):
    whole = trec("AP880203-0001", text="Fish &amp; chips < 5 & up")
    found = read(whole.replace("</DOC>", "") + whole + whole.replace("<DOC>", "") + whole.replace("\n", "") * 2)
    article = ("1988-02-03", "Bridge", "Fish & chips < 5 & up")
    assert found == [(1, "malformed"), article, (21, "malformed"), article, article]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "latin-1"])
def test_reuters_21578_saved_again(read, encoding):
    story = "<DATE>26-FEB-1987</DATE><TITLE>Bridge</TITLE><BODY>The café in Zürich will open.</BODY>"
    saved = f'<!DOCTYPE lewis SYSTEM "lewis.dtd">\r<REUTERS NEWID="1">\r{story}\r</REUTERS>\r'
    assert read(saved.encode(encoding)) == [("1987-02-26", "Bridge", "The café in Zürich will open.")]
