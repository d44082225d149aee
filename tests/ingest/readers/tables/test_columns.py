import json

import pytest

from chronoseek.ingest.inputs.stream import ArticleStream
from chronoseek.ingest.options import ReadOptions

ONE = ("1987-03-02", "Bridge to open", "The harbour board said that the bridge will open next year.")
TWO = ("1987-03-14", "Reservoir filling", "The water company expects the reservoir to be full by summer.")


def table(header, *rows):
    return "".join(";".join(row) + "\n" for row in ((header.split(";"),) if header else ()) + rows)


@pytest.mark.parametrize("header", ["", "Päivä;Otsikko;Sisältö", "Когда;Название;Анонс", "Cuttings;;\n\nA;B;C"])
def test_columns_are_known_by_their_values(read, header):
    assert read(table(header, ONE, TWO)) == [ONE, TWO]


def test_a_first_row_without_a_date_is_not_taken_for_the_header(read):
    assert read(table("", ("", *ONE[1:]), TWO)) == [(1, "no_publication_date"), TWO]


def test_what_was_chosen_and_guessed_is_told(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(table("Wann;title;Inhalt;Wo", (*ONE, "https://a.example/1"), (*TWO, "https://a.example/2")))
    reading = ArticleStream([path], ReadOptions())
    assert [article.url for article in reading] == ["https://a.example/1", "https://a.example/2"]
    assert reading.columns == {str(path): {"published": "Wann", "title": "title", "text": "Inhalt", "url": "Wo"}}
    assert 'the date from "Wann"' in reading.remarks[0]


@pytest.mark.parametrize("name", ["Load-Date", "Date (crawled)", "lastModified", "created_at", "Дата загрузки", "id"])
def test_a_column_named_for_another_date_is_never_taken(read, name):
    assert read(table(f"{name};title;text", ONE)) == [(2, "no_publication_date")]
    assert read(table(f"{name};title;text", ONE), fields={"published": name}) == [ONE]


def test_two_date_columns_that_disagree_date_nothing(read, read_files):
    content = table("", ("2021-01-01", *ONE), ("2021-01-01", *TWO))
    problem = read_files({"export": content})[0]
    assert '"column 1" and "column 2" hold different dates' in problem.message
    assert "--field" in problem.message
    assert read(content, fields={"published": "2"}) == [ONE, TWO]


def test_a_row_that_lacks_its_date_does_not_borrow_another(read):
    rows = [{"when": "2001-01-01", "text": ONE[2]}, {"published": ONE[0], "when": "2001-01-01", "text": ONE[2]}]
    assert read("\n".join(map(json.dumps, rows)))[0] == (1, "no_publication_date")
    content = table("published;date;text", (ONE[0], "2021-01-01", "A"), ("", "2021-01-01", "B"))
    assert read(content)[1] == (3, "no_publication_date")


def test_a_published_flag_is_no_date(read):
    assert read('{"published": true, "date": "1987-03-02", "text": "Soon."}') == [("1987-03-02", "", "Soon.")]


def test_spellings_of_nothing_are_empty(read_files):
    [article] = read_files({"a": table("date;title;text;author;url", (ONE[0], "NaN", ONE[2], "NULL", "N/A"))})
    assert (article.title, article.author, article.url) == ("", None, None)


def test_form_comes_from_its_column_or_from_holding_only_an_abstract(read_files):
    rows = (ONE[0], "A", "", "Page"), (ONE[0], "", "B", ""), (ONE[0], "C", "D", "poem")
    found = read_files({"a": table("date;text;abstract;form", *rows)})
    assert [article.form for article in found] == ["page", "summary", "article"]


def test_a_spreadsheets_count_of_days_is_read_only_where_it_is_unmistakable(read):
    assert [row[0] for row in read("date,text\n31838.5,A\n20000,B\n")] == ["1987-03-02", "1954-10-03"]
    assert read("date,text\n17000,A\n") == [(2, "ambiguous_date")]
    assert read("date,text\n30387,A\n140387,B\n")[0] == (2, "unreadable_date")


def test_counts_of_days_under_no_name_wait_for_the_user(read):
    content = table("", ("31838", *ONE[1:]), ("31850", *TWO[1:]))
    assert read(content) == [(1, "no_publication_date"), (2, "no_publication_date")]
    assert read(content, fields={"published": "1"}) == [ONE, TWO]


def test_a_headline_outranks_the_newspapers_title(read):
    assert read(table("title;date;headline;text", ("The Gazette", *ONE))) == [ONE]
