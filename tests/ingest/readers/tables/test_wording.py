import pytest

LEAD, BODY = (
    "The swing bridge will open in 1991, the council said.",
    "Work on the piers began last year and has gone well.",
)


def row(header, *cells):
    return f"date,{header}\n1987-03-02," + ",".join(f'"{cell}"' for cell in cells) + "\n"


@pytest.mark.parametrize("code", ["1", "#REF!", "A-17", "https://gazette.example/1", "scans/bridge.pdf", ""])
@pytest.mark.parametrize("name", ["Transcription", "Story"])
def test_a_column_of_codes_is_not_the_text_whatever_its_name(read, code, name):
    assert read(row(f"Article,Headline,{name}", code, "Bridge", BODY)) == [("1987-03-02", "Bridge", BODY)]


def test_a_column_of_headlines_under_the_name_of_the_text_is_the_title(read):
    assert read(row("Article,Transcription", "Bridge plan", BODY)) == [("1987-03-02", "Bridge plan", BODY)]


def test_a_long_note_does_not_displace_a_short_story(read):
    assert read(row("text,remark", "It will open.", f"{LEAD} {BODY}"))[0][2] == "It will open."


def test_a_page_of_prose_is_the_text(read):
    assert read(row("page", BODY * 5))[0][2] == BODY * 5


def test_a_column_that_the_user_names_is_taken_as_it_is(read):
    assert read(row("article,lead,notes", "17", LEAD, BODY), fields={"text": "article"})[0][2] == "17"


@pytest.mark.parametrize("name", ["lead", "Lead paragraph", "standfirst"])
@pytest.mark.parametrize("body", [BODY, f"{LEAD}\n\n{BODY}"])
def test_a_lead_opens_the_story_once(read, name, body):
    assert read(row(f"{name},body", LEAD, body))[0][2] == f"{LEAD}\n\n{BODY}"


def test_a_cataloguers_abstract_is_no_part_of_the_story(read):
    assert read(row("abstract,body", LEAD, BODY))[0][2] == BODY


@pytest.mark.parametrize("header", ["text,text 2", "Body 1,Body 2", "text,Text continued", "para1,para2"])
def test_a_text_that_is_split_over_columns_is_joined(read, header):
    ((_, title, text),) = read(row(header, LEAD, BODY))
    assert (title, text) == ("", f"{LEAD}\n\n{BODY}")


def test_one_tag_in_plain_text_leaves_its_lines(read):
    assert read(row("text", f"<b>{LEAD}</b>\n{BODY}\n\nEnd."))[0][2] == f"{LEAD}\n{BODY}\n\nEnd."


def test_html_in_any_column_becomes_text(read):
    content = f"<p>{LEAD}</p><p>Shares of <IBM> rose&nbsp;too.</p><script>var y=2030;</script>"
    assert read(row("title,content", "Bridge &amp; ferry", content)) == [
        ("1987-03-02", "Bridge & ferry", f"{LEAD}\n\nShares of <IBM> rose too.")
    ]


@pytest.mark.parametrize("text", ["Acme <ACM> and Pike <P> said so.", "If a<b and c>d, R&amp;D wins."])
def test_angle_brackets_alone_are_not_html(read, text):
    assert read(row("text", text))[0][2] == text
