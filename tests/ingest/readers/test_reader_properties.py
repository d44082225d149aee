"""What holds for the readers that have no property tests beside their own."""

import io
import json
import zipfile
from datetime import date
from html import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from chronoseek.ingest.readers.scans.images import SIGNATURES

QUICK = settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
DAYS = st.dates(date(1995, 1, 1), date(2020, 1, 1))
TEXTS = st.lists(st.sampled_from("harbour May 2031 café <b> & 'so' 7".split()), max_size=9).map(
    lambda words: " ".join(["The board said that the new swing bridge will open to traffic" + " soon" * 40, *words])
)


def reuters(day, text):
    story = f"<TEXT><TITLE>Bridge</TITLE><BODY>{escape(text, quote=False)}</BODY></TEXT>"
    month = "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC".split()[day.month - 1]
    sgml = f'<REUTERS NEWID="1">\n<DATE>{day.day}-{month}-{day.year} 10:00:00.00</DATE>\n{story}\n</REUTERS>\n'
    return {"a": sgml.encode()}


def export(day, text):
    row = {"chronoseek": 1, "id": "a", "key": "b", "published": str(day), "title": "Bridge", "text": text, "line": 3}
    copy = {"alias": "c", "source": "Herald", "url": None, "page": "2", "file": "old.csv", "line": 7}
    note = {"kind": "verdict", "value": "happened", "field": "text", "start": 0, "end": 9, "about": "2020-01-01"}
    return {"a": json.dumps(row | {"first_published": "1987-03", "copies": [copy], "notes": [note]}).encode()}


def alto(day, text):
    line = "<SP/>".join(f'<String CONTENT="{escape(word)}"/>' for word in text.split())
    page = f'<Page><PrintSpace><TextBlock ID="a"><TextLine>{line}</TextLine></TextBlock></PrintSpace></Page>'
    return {f"{day}_alto.xml": f"<alto><Layout>{page}</Layout></alto>".encode()}


def didl(day, text):
    [(name, page)] = alto("1", text).items()
    zoning = f'<zoning><blocks alto="{name}"><TextBlock ID="a"/></blocks></zoning>'
    story = f'<Item article_id="a1"><Component><title>Bridge</title>{zoning}</Component></Item>'
    sheet = f'<Item><Component><Resource filename="{name}"/></Component>{story}</Item>'
    issue = f"<Item><Component><date>{day}</date></Component>{sheet}</Item>"
    return {"d/didl.xml": f'<DIDL xmlns="urn:mpeg:mpeg21:2002:02-DIDL-NS">{issue}</DIDL>'.encode(), f"d/{name}": page}


def wacz(day, text):
    head = f'<head><meta charset="utf-8"><meta property="article:published_time" content="{day}"></head>'
    page = f"<html>{head}<body><article><h1>Bridge</h1><p>{escape(text)}</p></article></body></html>"
    response = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n{page}".encode()
    headers = f"WARC-Type: response\r\nWARC-Target-URI: http://gazette.example/a\r\nContent-Length: {len(response)}"
    with zipfile.ZipFile(content := io.BytesIO(), "w") as packed:
        packed.writestr(zipfile.ZipInfo("datapackage.json"), "{}")
        packed.writestr(zipfile.ZipInfo("archive/a.warc"), f"WARC/1.0\r\n{headers}\r\n\r\n".encode() + response)
    return {"a": content.getvalue()}


@pytest.fixture
def read_alone(read_files, tmp_path):
    """A folder keeps the files of earlier examples, so each gets its own."""
    return lambda files: read_files({f"n{len(list(tmp_path.iterdir()))}/{name}": own for name, own in files.items()})


@pytest.mark.parametrize("write", [reuters, export, alto, didl, wacz])
@QUICK
@given(DAYS, TEXTS)
def test_an_article_comes_back_as_written(read_alone, write, day, text):
    assert [(str(found.published), found.text) for found in read_alone(write(day, text))] == [(str(day), text)]


@pytest.mark.parametrize("write", [reuters, export, alto, didl, wacz])
@QUICK
@given(st.floats(0, 1), st.binary(max_size=4), st.sampled_from([0, 1, 4, 30, 10**6]))
def test_a_garbled_file_is_never_passed_over_in_silence(read_alone, write, place, junk, lost):
    files = write(date(1999, 12, 31), "The bridge will open next year, the board said. " * 6)
    name, content = next(iter(files.items()))
    at = 1 + int(place * len(content))
    assert read_alone(files | {name: content[:at] + junk + content[at + lost :]})


@QUICK
@given(st.sampled_from(SIGNATURES), st.binary())
def test_any_image_asks_for_ocr(read, signature, rest):
    assert read(signature + rest) == [(0, "needs_ocr")]
