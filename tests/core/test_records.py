from datetime import date

import pytest

from chronoseek.core.records import Article, Period, Published


@pytest.mark.parametrize(
    ("first", "last", "label"),
    [
        ("2030-01-01", "2030-12-31", "2030"),
        ("1980-01-01", "1989-12-31", "1980/1989"),
        ("1988-02-01", "1988-02-29", "1988-02"),
        ("2009-04-01", "2009-06-30", "2009-04/2009-06"),
        ("1987-03-01", "1987-03-01", "1987-03-01"),
        ("1987-03-02", "1987-03-08", "1987-03-02/1987-03-08"),
    ],
)
def test_a_period_prints_at_its_precision(first, last, label):
    assert Period(date.fromisoformat(first), date.fromisoformat(last)).label() == label


@pytest.mark.parametrize("precision", ["day", "month", "year"])
def test_a_publication_date_reads_back_at_its_precision(precision):
    published = Published(date(1865, 1, 1), precision)
    assert Published.fromisoformat(str(published)) == published


def test_the_key_ignores_white_space_and_metadata_but_not_the_day():
    day = Published(date(1987, 3, 2))
    key = Article(day, "Bridge", "It will\nopen.").key()
    assert Article(day, " Bridge", "It will open. ", alias="a", source="b").key() == key
    assert Article(Published(date(1987, 3, 3)), "Bridge", "It will open.").key() != key
