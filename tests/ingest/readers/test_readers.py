import bz2
import csv
import gzip
import io
import json
import lzma
from datetime import date, datetime, timedelta, timezone

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from chronoseek.files import input_file

TEXT = 'The café’s owner said "prices will rise", by £2;\nnobody in the old town believed a word of it.'
SGML = """<!DOCTYPE lewis SYSTEM "lewis.dtd">
<REUTERS TOPICS="NO" NEWID="7">
<DATE> 2-MAR-1987 605:12:19.12&#5;&#5;F</DATE>
<TEXT>&#2;
<TITLE>ACME &lt;ACM> TO BUY YARD</TITLE>
<AUTHOR>    by Ada Penrose, Reuters</AUTHOR>
<DATELINE>    LEEDS, March 2 - </DATELINE><BODY>Acme said it will
buy the Z\xfcrich yard.
&#3;</BODY></TEXT>
</REUTERS>
<REUTERS NEWID="8">
<DATE>3-MAR-1987 10:00:00.00</DATE>
<TEXT TYPE="BRIEF">&#2;
******<TITLE>YARD SOLD
</TITLE>Blah blah blah.
</TEXT>
</REUTERS>
<REUTERS NEWID="9">
<DATE>4-MAR-1987 10:00:00.00</DATE>
<TEXT TYPE="UNPROC">&#2;
YARD PRICES
&#3;
</TEXT>
</REUTERS>
"""


def as_csv(*rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def as_parquet(**columns):
    out = io.BytesIO()
    pq.write_table(pa.table(columns), out)
    return out.getvalue()


FORMATS = {
    "jsonl": json.dumps({"published": "1987-03-02", "title": "Café", "text": TEXT}).encode(),
    "csv": as_csv(("date", "title", "text"), ("1987-03-02", "Café", TEXT)).encode(),
    "parquet": as_parquet(date=[date(1987, 3, 2)], title=["Café"], text=[TEXT]),
}


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("name", FORMATS)
def test_format_and_compression_are_known_by_content(read, name, compress):
    assert read(compress(FORMATS[name]), name="wrong.xz") == [("1987-03-02", "Café", TEXT)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_csv_as_spreadsheets_save_it(read, delimiter, encoding):
    rows = [("Gazette cuttings", "", ""), (), ("Publication Date", "HEADLINE", " Full_Text"), ("", "", "")]
    content = as_csv(*rows, ("2 March 1987", "Café", TEXT), delimiter=delimiter)
    assert read(content.encode(encoding)) == [("1987-03-02", "Café", TEXT)]


@pytest.mark.parametrize("text", ["The café in Zürich is ½ a mile away.", "café"])
def test_a_few_western_accents_are_kept(read, text):
    assert read(f"date,text\n1987-03-02,{text}\n".encode("cp1252")) == [("1987-03-02", "", text)]


def test_another_code_page_can_be_named(read):
    assert read("date,text\n1987-03-02,Новый мост\n".encode("cp1251"), encoding="cp1251")[0][2] == "Новый мост"


def test_one_late_accent_decides_the_encoding(read):
    content = "date,text\n" + "1987-03-02,Nothing but plain letters here.\n" * 8000 + "1987-03-03,The café opens.\n"
    assert read(content.encode("cp1252"))[-1][2] == "The café opens."


def test_a_broken_quote_costs_only_its_own_row(read):
    content = 'date,text\n1987-03-01,"Never closed\n1987-03-02,Second\n1987-03-03,"Third, quoted"\n'
    assert read(content) == [(2, "malformed"), ("1987-03-02", "", "Second"), ("1987-03-03", "", "Third, quoted")]


def test_an_unquoted_comma_is_reported_rather_than_cutting_the_text(read):
    assert read("date,text\n1987-03-01,First, and more\n1987-03-02,Second\n")[0] == (2, "malformed")


def test_unquoted_tabs_keep_an_opening_quotation(read):
    assert read('date\ttext\n1987-03-02\t"Soon," he said.\n') == [("1987-03-02", "", '"Soon," he said.')]


def test_a_bad_line_is_listed_and_the_rest_are_read(read):
    good = '{"date": "1987-03-02", "text": "Café’s fine."}\n'
    deep = '{"text": ' + "[" * 100_000 + "\n"
    found = read(('{"date": "cut sho\n' + good + "\n[1]\n" + deep).encode() + b'{"text": "caf\xe9"}\n' + good.encode())
    article = ("1987-03-02", "", "Café’s fine.")
    assert found == [(1, "malformed"), article, (4, "malformed"), (5, "malformed"), (6, "wrong_encoding"), article]


def test_half_an_emoji_does_not_cost_the_article(read):
    assert read('{"date": "1987-03-02", "text": "Fine \\ud83d"}') == [("1987-03-02", "", "Fine \ufffd")]


def test_a_record_past_the_limit_fails_alone(read):
    huge = json.dumps({"date": "1987-03-02", "text": "x" * 2 * input_file.LONGEST_RECORD})
    assert read(huge + '\n{"date": "1987-03-03", "text": "Fine."}') == [(1, "too_long"), ("1987-03-03", "", "Fine.")]


def test_a_truncated_file_gives_what_it_has_and_says_so(read):
    content = "".join(json.dumps({"date": "1987-03-02", "text": f"Report {i**7}"}) + "\n" for i in range(20_000))
    *articles, last = read(gzip.compress(content.encode())[:-2000])
    assert len(articles) > 15_000
    assert last == (len(articles), "unreadable_file")


def test_a_parquet_timestamp_keeps_its_own_zones_day(read):
    evening = datetime(1999, 12, 31, 21, 30, tzinfo=timezone(timedelta(hours=-5)))
    assert read(as_parquet(published=[evening], text=["Soon."])) == [("1999-12-31", "", "Soon.")]


def test_reuters_stories_briefs_and_tables(read):
    assert read(SGML.encode("latin-1")) == [
        ("1987-03-02", "ACME <ACM> TO BUY YARD", "Acme said it will\nbuy the Zürich yard."),
        ("1987-03-03", "YARD SOLD", ""),
        ("1987-03-04", "", "YARD PRICES"),
    ]


def test_a_reuters_record_cut_short_is_reported(read):
    assert read(SGML.replace("</REUTERS>", "", 1))[:2] == [(2, "malformed"), ("1987-03-03", "YARD SOLD", "")]


def test_crawl_and_update_times_are_never_the_publication_date(read):
    assert read('{"crawl_date": "2021-01-01", "updated": "2021-01-01", "text": "Old."}') == [(1, "no_publication_date")]


def test_a_date_may_be_split_over_columns(read):
    assert read("year,month,day,text\n1987,3,2,A\n1987,March,,B\n") == [("1987-03-02", "", "A"), ("1987-03", "", "B")]


def test_prose_under_an_unknown_name_is_not_lost(read):
    assert read(as_csv(("date", "title", "Inhalt"), ("1987-03-02", "Café", TEXT))) == [("1987-03-02", "Café", TEXT)]


def test_named_columns_win(read):
    content = "date,Issue,Words\n2021-01-01,1987-03-02,Soon.\n"
    assert read(content, fields={"published": "issue", "text": "Words"}) == [("1987-03-02", "", "Soon.")]


@pytest.mark.parametrize("content", [b"\x7fELF\2\1\1\0\0\0\0\0" * 9, b"1.5 2.5\n3.5 4.5\n"])
def test_an_unknown_file_is_reported(read, content):
    assert read(content) == [(0, "unknown_format")]


def dates(*written, text="Soon."):
    return as_csv(("date", "text"), *((value, text) for value in written))


def test_one_value_settles_the_order_for_its_whole_file(read):
    assert [row[0] for row in read(dates("01/02/2005", "28/02/2005"))] == ["2005-02-01", "2005-02-28"]
    assert [row[0] for row in read(dates("01/02/2005", "02/28/2005"))] == ["2005-01-02", "2005-02-28"]


@pytest.mark.parametrize("others", [(), ("28/02/2005", "02/28/2005")])
def test_an_order_that_nothing_settles_is_never_guessed(read, others):
    assert read(dates("01/02/2005", *others))[0] == (2, "ambiguous_date")
    assert read(dates("01/02/2005", *others), date_order="mdy")[0][0] == "2005-01-02"


def test_an_unsettled_order_stops_the_whole_file(read):
    assert read(dates("03/03/2005", "01/02/2005")) == [(2, "ambiguous_date"), (3, "ambiguous_date")]


def test_a_century_comes_from_the_option_the_text_or_the_latest_past(read):
    assert read(dates("8/14/12"), century=1800)[0][0] == "1812-08-14"
    assert read(dates("8/14/12", text="It will open in 1914."))[0][0] == "1912-08-14"
    assert read(dates("8/14/12", text="It carried 1914 tonnes."))[0][0] == "2012-08-14"
    assert read(dates("8/14/98"))[0][0] == "1998-08-14"


def test_a_future_or_unreadable_date_is_never_stored(read):
    assert read(dates("3013-01-01", "soon", "")) == [
        (2, "future_date"),
        (3, "unreadable_date"),
        (4, "no_publication_date"),
    ]


def test_named_date_columns_fix_their_own_order(read):
    assert read("year,month,day,text\n19,03,05,A\n") == [("2019-03-05", "", "A")]


def test_a_year_that_may_come_first_is_not_guessed_away(read):
    assert read(dates("21-03-15", "21-03-16", "22-01-30"))[0] == (2, "ambiguous_date")
    assert read(dates("01/02/05", "28/02/05"))[0][0] == "2005-02-01"


def test_history_in_the_text_does_not_move_a_file_back_a_century(read):
    assert read(dates("13/02/15", text="It began in 1914 and ended in 1918. She speaks in 2016."))[0][0] == "2015-02-13"


def test_a_summary_does_not_displace_the_story(read):
    assert read(as_csv(("date", "summary", "Inhalt"), ("1987-03-02", "Prices", TEXT)))[0][2] == TEXT


def test_a_mistyped_column_stores_nothing(read):
    assert read("date,title,text\n1987-03-02,Pier,Soon.\n", fields={"text": "nope"}) == [(2, "no_text")]


def test_exports_joined_end_to_end_keep_every_row(read):
    content = "date,text\n1987-03-01,First\ndate,title,text\n1987-03-02,B,Second\n"
    assert read(content) == [("1987-03-01", "", "First"), ("1987-03-02", "B", "Second")]


@pytest.mark.parametrize("written", ["２０１０年１２月２０日(月)", "2010年12月20日 10時30分", "2010年12月20日朝刊"])
def test_a_japanese_catalogue_row(read_files, written):
    [article] = read_files(
        {"export": as_csv(("記事ID", "媒体", "掲載日", "本文"), ("k1", "汐凪新報", written, "橋が開通した。"))}
    )
    assert (article.alias, article.source, str(article.published)) == ("k1", "汐凪新報", "2010-12-20")
