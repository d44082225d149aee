import gzip
import io
import zipfile
from email.message import EmailMessage
from operator import methodcaller

import pytest

TEXT = "The café’s bridge will open next year.\n\nFrom then on the ferry will rest."
POSTMARK = b"From desk@gazette.example Fri Jan  5 09:00:00 2024\n"


def message(date="Mon, 2 Mar 1987 23:30:00 -0500", content=TEXT, **how):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Harbour Gazette <desk@gazette.example>", "Café bridge"
    if date:
        mail["Date"] = date
    mail.set_content(content, **how)
    mail.add_attachment(bytes(99), "image", "png")
    return bytes(mail)


@pytest.mark.parametrize(
    "saved", [bytes, gzip.compress, *(methodcaller("replace", b"\n", end) for end in (b"\r\n", b"\r"))]
)
def test_a_mailbox_without_a_suffix_gives_each_message(read, saved):
    marked_up = message("3 Mar 1987 01:00 GMT", "<p>" + TEXT.replace("\n\n", "<p>"), subtype="html", cte="base64")
    messages = (message(charset="cp1252", cte="8bit").replace(b"\nFrom then", b"\n>From then"), marked_up, message(""))
    one, two, undated = read(saved(b"".join(POSTMARK + own + b"\n" for own in messages)), "Inbox")
    assert (one, two) == (("1987-03-02", "Café bridge", TEXT), ("1987-03-03", "Café bridge", TEXT))
    assert undated[1] == "no_publication_date"


def test_one_saved_message(read):
    assert read(message(), "a.eml") == [("1987-03-02", "Café bridge", TEXT)]


def test_a_story_that_opens_with_from_is_no_mailbox(read):
    text = "From Monday at 9:30 in 1988 the ferry will rest.\nIt has run for sixty years."
    assert read(text, "1987-03-02.txt")[0][2] == text


def test_a_word_document_is_one_article(read):
    paragraphs = ["Bridge plan", *TEXT.split("\n\n")]
    docx = io.BytesIO()
    with zipfile.ZipFile(docx, "w") as parts:
        body = "".join(f"<p><r><t>{text}</t></r></p>" for text in paragraphs)
        parts.writestr("word/document.xml", f"<document><body>{body}</body></document>")
    rtf = "{\\rtf1\\ansi " + "\\par ".join(paragraphs).replace("é", "\\'e9").replace("’", "\\'92") + "}"
    assert (
        read(docx.getvalue(), "1987-03-02.docx") == read(rtf, "1987-03-02.rtf") == [("1987-03-02", "Bridge plan", TEXT)]
    )
