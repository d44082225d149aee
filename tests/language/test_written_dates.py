import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronoseek.language.written_dates import readings


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("1987-03-02", "1987-03-02"),
        ("1987/3/2", "1987-03-02"),
        ("19870302", "1987-03-02"),
        ("1999-12-31T21:30:00-05:00", "1999-12-31"),
        ("Fri, 31 Dec 1999 21:30:00 -0500", "1999-12-31"),
        ("2000-01-01 00:30:00+0900", "2000-01-01"),
        ("March 2nd, 1987 3:04 PM", "1987-03-02"),
        ("2. März 1987", "1987-03-02"),
        ("1987年3月2日", "1987-03-02"),
        ("昭和６２年３月２日（月）", "1987-03-02"),
        ("昭和六十二年三月二日 朝刊", "1987-03-02"),
        ("1987年(昭和62年)3月2日 午後3時04分", "1987-03-02"),
        ("S62.3.2", "1987-03-02"),
        ("令和元年5月", "2019-05"),
        ("㍻22年", "2010"),
        ("Sept. 8, 1666", "1666-09-08"),
        ("541641600000", "1987-03-02"),
        ("March 1987", "1987-03"),
        ("3/1987", "1987-03"),
        ("1987-03-00", "1987-03"),
        ("1987", "1987"),
        ("1987.0", "1987"),
        ("15. listopada 1987.", "1987-10-15"),
        ("15 listopada 1987 r.", "1987-11-15"),
        ("15. listopadu 1987", "1987-11-15"),
        ("水, 13 3月 2019 10:15:00 +0900", "2019-03-13"),
        ("周三, 13 十一月 2019 10:15:00 +0800", "2019-11-13"),
        ("수, 13 3월 2019 10:15:00 +0900", "2019-03-13"),
        ("2019년 3월 13일 수요일 오후 3:04", "2019-03-13"),
        ("Th 4, 13 Thg 3 2019 10:15:00 +0700", "2019-03-13"),
        ("ma, 11 maalis 2019 10.15.00 +0200", "2019-03-11"),
        ("Sal, 12 Şub 2019 10:15:00 GMT+3", "2019-02-12"),
        ("Mi., 13.03.2019 - 10:15", "2019-03-13"),
        ("mar 19/02/2019 - 10:15", "2019-02-19"),
        ("Wed, 03/04/2019 - 10:15", "2019-04-03"),
        ("mercredi 13 mars 2019 à 10h15", "2019-03-13"),
        ("2019-03-13 10:15:00 Europe/Paris", "2019-03-13"),
    ],
)
def test_a_date_keeps_its_local_day_and_its_precision(written, meant):
    assert [str(reading.published()) for reading in readings(written)] == [meant]


@pytest.mark.parametrize(
    "written",
    ["yesterday", "2 days ago", "March 2", "Feb 30", "31 February 1987", "1987-02-30", "0001-01-01", "n.d.", "31838"],
)
def test_nothing_is_filled_in_or_mended(written):
    assert readings(written) == ()


@pytest.mark.parametrize("written", ["大正20年3月2日", "平成22年2月30日", "平成22年度", "平成0年1月1日"])
def test_an_era_date_that_never_was_is_refused(written):
    assert readings(written) == ()


def test_digits_that_can_be_read_two_ways_give_both():
    assert {str(reading.published()) for reading in readings("01.02.2005")} == {"2005-02-01", "2005-01-02"}


@given(st.text("0123456789-/.:T ", max_size=24))
def test_any_digits_give_only_real_days(written):
    for reading in readings(written):
        assert reading.published(2000 if reading.year < 100 else 0).first_day.year >= 1000
