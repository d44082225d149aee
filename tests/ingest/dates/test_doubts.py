from datetime import date

import pytest

from chronoseek import ChronoseekError
from chronoseek.analysis.outcomes.claims import read_claims

CROATIAN = "Gradonačelnik je rekao da će novi most biti otvoren sljedeće godine nakon dugog čekanja."
POLISH = "Burmistrz powiedział że nowy most zostanie otwarty w przyszłym roku po długim oczekiwaniu."


@pytest.fixture
def dated(read):
    """The date, or the reason for none, of each row of a table."""

    def dated(*written, text="It will open soon.", **options):
        found = read("date,text\n" + "".join(f"{one},{text}\n" for one in written), **options)
        return [row[0] if len(row) == 3 else row[1] for row in found]

    return dated


@pytest.mark.parametrize(
    "zero", ["1899-12-30", "30/12/1899", "12/31/1899", "1899-12-30 00:00:00", "1900-01-00", "1900-01-01", "1970-01-01"]
)
def test_what_programs_write_for_an_empty_date_is_none(dated, zero):
    assert dated(zero, "1987-03-02") == ["no_publication_date", "1987-03-02"]


def test_such_a_day_is_believed_among_its_neighbours_spelt_out_or_in_a_name(dated, read):
    assert dated("1899-12-30") == ["no_publication_date"]
    assert dated("1899-12-30", "1899-12-23")[0] == dated("30 December 1899")[0] == "1899-12-30"
    assert dated("1970-01-01", "1950-03-02", "1987-03-02")[0] == "1970-01-01"
    assert read("The board said that the pier will open.", name="1899-12-30.txt")[0][0] == "1899-12-30"


@pytest.mark.parametrize(
    ("written", "text", "published"),
    [
        (["31838", "1988"], "Soon.", ["1987-03-02", "1988"]),
        (["25000"], "Soon.", ["1968-06-11"]),
        (["19054", "1952-05-01"], "Soon.", ["1952-03-01", "1952-05-01"]),
        (["19054"], "It will open in 1955.", ["1952-03-01"]),
        (["19054"], "It will open in 2025.", ["ambiguous_date"]),
        (["19054"], "Soon.", ["ambiguous_date"]),
        (["4488", "4490"], "It will open in 1914.", ["1912-04-14", "1912-04-16"]),
        (["1988", "2500", "3000"], "It will open in 1910.", ["ambiguous_date", "1906-11-04", "1908-03-18"]),
        (["1987", "1988", "2988"], "Soon.", ["1987", "1988", "future_date"]),
    ],
)
def test_a_spreadsheets_counts_of_days(dated, written, text, published):
    assert dated(*written, text=text) == published


def test_the_century_settles_whose_count_it_is(dated):
    assert dated("19054", century=1900) == ["1952-03-01"]


@pytest.mark.parametrize(
    ("written", "text", "published"),
    [
        (["15 listopada 1987"], CROATIAN, "1987-10-15"),
        (["15. listopada 1987"], POLISH, "1987-11-15"),
        (["15 lis 1987"], POLISH, "1987-11-15"),
        (["15 lip 1987", "2 ožujka 1987"], "It will open.", "1987-06-15"),
        (["15 lip 1987", "2 marca 1987"], "It will open.", "1987-07-15"),
        (["15 lip 1987"], "It will open.", "ambiguous_date"),
    ],
)
def test_a_month_name_with_two_meanings(dated, written, text, published):
    assert dated(*written, text=text)[0] == published


def claims(tmp_path, *rows):
    (tmp_path / "claims.csv").write_text("published,as_of,text\n" + "".join(f"{row},It will open.\n" for row in rows))
    return read_claims(tmp_path / "claims.csv")


@pytest.mark.parametrize(("other", "published"), [("25/03/1987", "1987-03-02"), ("03/25/1987", "1987-02-03")])
def test_one_claim_settles_day_and_month_for_its_file(tmp_path, other, published):
    first, _ = claims(tmp_path, "02/03/1987,02/03/1987", f"{other},")
    assert (str(first.published), first.as_of) == (published, date.fromisoformat(published))


@pytest.mark.parametrize("others", [(), ("25/03/1987,", "03/25/1987,")])
def test_claims_whose_order_nothing_settles_name_the_cause(tmp_path, others):
    with pytest.raises(ChronoseekError, match=r"line 2.*day or month"):
        claims(tmp_path, "02/03/1987,", *others)
