import io
import zipfile
from datetime import date, datetime, time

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
