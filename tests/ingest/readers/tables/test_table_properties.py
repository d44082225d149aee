import csv
import io
import json
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

QUICK = settings(max_examples=20, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
NAMES = ("date", "title", "text")
WORDS = st.text('abé語 ,;"{}[]\\', max_size=30).map(lambda text: f"The board said {' '.join(text.split())}x")
ROWS = st.lists(st.tuples(st.dates(date(1800, 1, 1), date(1890, 1, 1)).map(str), WORDS, WORDS), min_size=1, max_size=3)


def objects(rows, *names):
    return [dict(zip(names or NAMES, row, strict=True)) for row in rows]


def as_csv(rows):
    out = io.StringIO()
    csv.writer(out).writerows([NAMES, *rows])
    return out.getvalue().encode()


def as_xlsx(rows):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"default_date_format": "yyyy-mm-dd", "in_memory": True}) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate([NAMES, *((date.fromisoformat(day), *rest) for day, *rest in rows)]):
            sheet.write_row(at, 0, row)
    return out.getvalue()


def as_parquet(rows):
    out = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(objects(rows)), out)
    return out.getvalue()


def dumped(value):
    return json.dumps(value, indent=1).encode()


def post(day, title, text):
    return {"published_date": day, "title": title, "contents": [{"type": "sanitized_html", "content": text}]}


WRITERS = {
    "csv": as_csv,
    "xlsx": as_xlsx,
    "parquet": as_parquet,
    "jsonl": lambda rows: "\n".join(map(json.dumps, objects(rows))).encode(),
    "json": lambda rows: dumped({"articles": objects(rows)}),
    "nyt": lambda rows: dumped([{"web_url": ""} | own for own in objects(rows, "pub_date", "headline", "abstract")]),
    "guardian": lambda rows: dumped(objects(rows, "webPublicationDate", "webTitle", "bodyText")),
    "post": lambda rows: dumped([post(*row) for row in rows]),
    "ninjs": lambda rows: dumped(objects(rows, "firstcreated", "headline", "body_text")),
}
TEXT_FILES = ("1987-03-02.txt", "sn83030214/1987/03/02/ed-1/seq-1/ocr.txt")


@pytest.mark.parametrize("name", WRITERS)
@QUICK
@given(rows=ROWS)
def test_articles_come_back_as_written(read, name, rows):
    assert read(WRITERS[name](rows)) == rows


@pytest.mark.parametrize("name", TEXT_FILES)
@QUICK
@given(words=WORDS)
def test_a_text_comes_back_as_written(read, name, words):
    text = f"{words} and so the bridge will open to traffic in the spring."
    assert read(text, name) == [("1987-03-02", "", text)]


@pytest.mark.parametrize("name", [*WRITERS, *TEXT_FILES])
@QUICK
@given(rows=ROWS, at=st.floats(0, 1), junk=st.binary(max_size=4), is_cut=st.booleans())
def test_damage_is_reported_and_never_raised(read, name, rows, at, junk, is_cut):
    content = WRITERS[name](rows) if name in WRITERS else "\n".join(text for _, _, text in rows).encode()
    start = int(at * len(content))
    found = read(content[:start] + junk + (b"" if is_cut else content[start + len(junk) :]), name)
    assert found or is_cut or not content.strip()
