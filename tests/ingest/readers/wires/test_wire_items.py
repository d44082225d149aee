import gzip
import json
from base64 import b64encode
from html import escape

import pytest

FIRST, SECOND = "The café’s bridge will open in 1995.", "Tolls will not rise."
TEXT = f"{FIRST}\n\n{SECOND}"
PARAGRAPHS = f"<p>{FIRST}</p><p>{SECOND}</p>"


def nitf(status="usable", content=PARAGRAPHS):
    head = f'<head><docdata management-status="{status}"/><pubdata date.publication="19870302"/></head>'
    return f"<nitf>{head}<body><body.content>{content}</body.content></body></nitf>"


def newsml(status="Usable", content=f"<DataContent>{TEXT}</DataContent>", more=""):
    management = (
        f'<NewsManagement><FirstCreated>19870302</FirstCreated><Status FormalName="{status}"/></NewsManagement>'
    )
    component = f"<NewsComponent><ContentItem>{content}</ContentItem>{more}</NewsComponent>"
    return f"<NewsML><NewsItem>{management}{component}</NewsItem></NewsML>"


def g2(status="usable", content=f"<inlineData>{TEXT}</inlineData>"):
    meta = f'<itemMeta><versionCreated>1987-03-02</versionCreated><pubStatus qcode="stat:{status}"/></itemMeta>'
    return f"<newsItem>{meta}<contentSet>{content}</contentSet></newsItem>"


def ninjs(status):
    return json.dumps({"uri": "urn:a", "versioncreated": "1987-03-02", "pubstatus": status, "body_text": TEXT})


def packed(content):
    return f'<Encoding Notation="base64"><DataContent>{b64encode(content).decode()}</DataContent></Encoding>'


@pytest.mark.parametrize("item", [nitf, newsml, g2, ninjs])
def test_a_withdrawn_item_is_counted_and_left_out(read, item):
    assert read(item("usable")) == read(item("embargoed")) == [("1987-03-02", "", TEXT)]
    assert read(item("canceled")) == read(item("Withheld")) == [(1, "withdrawn")]


@pytest.mark.parametrize(
    "content",
    [
        f'<MediaType FormalName="ComplexData"/><DataContent>{nitf()}</DataContent>',
        f"<DataContent>{escape(nitf())}</DataContent>",
        f"<DataContent>{escape(TEXT.replace('Tolls', '<b>Tolls</b>'))}</DataContent>",
        f"<DataContent><![CDATA[<html><head><title>Wire</title></head><body>{PARAGRAPHS}</body></html>]]></DataContent>",
        packed(TEXT.encode()),
        packed(TEXT.encode("cp1252")),
        packed(gzip.compress(nitf().encode())),
    ],
    ids=range(7),
)
def test_newsml_content_however_it_is_wrapped(read, content):
    assert read(newsml(content=content)) == [("1987-03-02", "", TEXT)]


def test_g2_content_in_base64(read):
    content = f'<inlineData encoding="encd:base64">{b64encode(TEXT.encode()).decode()}</inlineData>'
    assert read(g2(content=content)) == [("1987-03-02", "", TEXT)]


def test_content_that_cannot_be_unpacked_is_reported(read):
    assert read(newsml(content=packed(bytes(range(256))))) == [(1, "malformed")]


def test_a_large_inline_picture_does_not_cost_the_story(read):
    picture = f'<ContentItem><MimeType FormalName="image/jpeg"/>{packed(bytes(8_000_000))}</ContentItem>'
    assert read(newsml(more=picture)) == [("1987-03-02", "", TEXT)]


def test_a_lead_that_the_full_text_lacks_is_kept(read):
    content = f'<block class="lead_paragraph"><p>{FIRST}</p></block><block class="full_text"><p>{SECOND}</p></block>'
    assert read(nitf(content=content))[0][2] == TEXT


def test_a_wires_control_characters_do_not_cost_the_file(read):
    assert read(nitf(content=f"\x02{PARAGRAPHS}\x03"))[0][2] == TEXT


def test_an_entity_gives_its_own_words_but_no_other_entitys_or_files(read, tmp_path):
    (tmp_path / "other").write_text("private")
    entities = f'<!ENTITY a "Acme"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "{(tmp_path / "other").as_uri()}">'
    assert read(f"<!DOCTYPE nitf [{entities}]>" + nitf(content="<p>&a; &b; &c;</p>"))[0][2] == "Acme &a;&a; &c;"
