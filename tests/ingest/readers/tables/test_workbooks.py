import io
import zipfile
from datetime import date, datetime, time
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from openpyxl.utils.datetime import CALENDAR_MAC_1904

TEXT = "The bridge will open next year."
DAYS = [
    date(1865, 10, 2),
    datetime(1865, 10, 2, 18),
    date(1900, 1, 1),
    date(1900, 2, 28),
    date(1903, 5, 1),
    date(1987, 3, 2),
]


def workbook(*sheets, epoch=None):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.epoch = epoch or book.epoch
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("epoch", [None, CALENDAR_MAC_1904])
def test_date_cells_are_right_before_1900_in_either_system(read, epoch):
    content = workbook([("Date", "Text"), *((day, TEXT) for day in DAYS)], epoch=epoch)
    assert [row[0] for row in read(content)] == [day.isoformat()[:10] for day in DAYS]


def test_xlsxwriter_counts_early_days_its_own_way(read):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ("Date", "Text"))
        sheet.write_row(1, 0, (DAYS[0], TEXT))
    assert read(out.getvalue()) == [("1865-10-02", "", TEXT)]


@pytest.mark.parametrize(("epoch", "serial"), [(None, 31838), (CALENDAR_MAC_1904, 30376)])
def test_a_date_that_lost_its_format_is_still_a_date(read, epoch, serial):
    assert read(workbook([("Date", "Text"), (serial, TEXT)], epoch=epoch)) == [("1987-03-02", "", TEXT)]


def test_a_bare_time_is_undated(read):
    assert read(workbook([("Date", "Text"), (time(9), TEXT)])) == [(2, "no_publication_date")]


def test_every_sheet_of_articles_is_read_and_no_other(read):
    notes = [("Cuttings from the library's own files",), ("Date:", date(2024, 1, 5))]
    named = [("Gazette",), (), (None, "Headline", "Date", "Text"), (None, 1984, date(1987, 3, 2), TEXT)]
    bare = [(date(1988, 1, 2), TEXT), (date(1988, 1, 3), TEXT)]
    assert read(workbook(notes, named, bare)) == [
        ("1987-03-02", "1984", TEXT),
        ("1988-01-02", "", TEXT),
        ("1988-01-03", "", TEXT),
    ]
    assert read(workbook(notes)) == [(0, "unknown_format")]


def test_an_open_document_sheet(read):
    def row(*cells):
        return f"<table:table-row>{''.join(f'<table:table-cell {c}/>' for c in cells)}</table:table-row>"

    text = 'office:value-type="string" office:string-value="{}"'.format
    rows = row(text("date"), text("text")) + row('office:value-type="date" office:date-value="1865-10-02"', text(TEXT))
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        packed.writestr("content.xml", f'<a><table:table table:name="A">{rows}</table:table></a>')
    assert read(out.getvalue()) == [("1865-10-02", "", TEXT)]


@pytest.mark.parametrize(
    ("day", "shown", "published"),
    [
        (date(1987, 3, 1), "mmm-yy", "1987-03"),
        (date(1987, 3, 1), '[$-409]mmmm" de "yyyy;@', "1987-03"),
        (date(1865, 3, 1), "mm/yyyy", "1865-03"),
        (date(1987, 1, 1), "yyyy", "1987"),
        (date(1987, 3, 2), "mmm-yy", "1987-03-02"),
        (date(1987, 3, 1), "d mmm yyyy", "1987-03-01"),
    ],
)
def test_a_cell_that_shows_only_a_month_gets_no_day(read, day, shown, published):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in (("Date", "Text"), (day, TEXT), (date(1990, 5, 1), TEXT)):
        book.active.append(row)
    book.active["A2"].number_format = shown
    book.save(out)
    assert [row[0] for row in read(out.getvalue())] == [published, "1990-05-01"]


def test_dates_that_a_spreadsheet_half_converted_are_not_trusted(read):
    days = [date(1987, 2, 3), date(1987, 3, 3), date(1987, 4, 3), "13/03/1987"]
    found = read(workbook([("Date", "Text"), *((day, TEXT) for day in days)]))
    assert [row[0] for row in found] == [2, "1987-03-03", 4, "1987-03-13"]


def date_cells(*values, text=TEXT, epoch=None):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.epoch = epoch or book.epoch
    book.active.append(("Date", "Text"))
    for row, value in enumerate(values, 2):
        book.active.append((value, text))
        book.active.cell(row, 1).number_format = "dd/mm/yyyy"
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("other", "text", "published"),
    [
        (date(1987, 3, 22), TEXT, "1988"),
        ("March 1990", TEXT, "1988"),
        (date(1906, 1, 5), TEXT, "1905-06-10"),
        (date(1925, 1, 5), TEXT, 2),
        (1989, TEXT, 2),
        (1989, "It will open in 1991.", "1988"),
        (1989, "It will open in 1907.", "1905-06-10"),
    ],
)
def test_a_year_typed_into_a_date_cell_is_told_from_a_day_of_1905(read, other, text, published):
    assert read(date_cells(1988, other, text=text))[0][0] == published


def test_a_typed_year_in_the_1904_system(read):
    assert read(date_cells(1988, date(1987, 3, 22), epoch=CALENDAR_MAC_1904))[0][0] == "1988"


@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_other_spreadsheet_formats_keep_months_years_and_early_days(read, suffix):
    """Saved by Calc: 1987-03-01 as mmm-yy, mm/yyyy and d mmm yy, 1987-01-01 as yyyy, 1988 and 0 as days."""
    found = read(Path(__file__).with_name(f"date-cells.{suffix}").read_bytes())
    assert [row[0] for row in found] == ["1987-03", "1987-03", "1987-03-01", "1987", "1988", 7, "1865-10-02"]
