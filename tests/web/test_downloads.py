"""What a reader finds in a downloaded file."""

import csv
import io
import json
import shutil
import subprocess

import openpyxl
import pytest

from chronoseek.web.labels import VIEWS

OFFICE = shutil.which("soffice")
FORMULAS = ["=2+2", "+1+1", "-3*4", "@SUM(1)", '=HYPERLINK("#A1","x")', " =1+1"]
LOOK_ALIKES = ["007", "1e5", "3/4", "TRUE", "<r>x</r>", 'Café, "東京"; two']


@pytest.mark.parametrize("view", ["predictions", "claims", "events", "outcomes", "figures", "articles"])
def test_every_quoted_row_has_its_title_address_and_citation(visit, archive_of, view):
    text = "The pier will open in 1990. The budget deficit will be 5 million dollars in 1988, the mayor said."
    row = {"title": "Pier plan", "text": text, "source": "Courier", "page": "7", "url": "https://courier.example/p"}
    visitor = visit(archive_of(row))
    rows = list(csv.DictReader(io.StringIO(visitor.get(f"/download.csv?q=pier+OR+deficit&view={view}").text)))
    cited = "“Pier plan”, Courier, 2 Mar 1987, p. 7, https://courier.example/p"
    assert {(own["title"], own["url"], own["citation"]) for own in rows} == {("Pier plan", row["url"], cited)}


def test_an_outcome_cites_its_evidence(visitor):
    row = visitor.rows("/api/outcomes?q=bridge&verdict=happened")[0]
    assert all(row["evidence"][0][part] in row["evidence_citation"] for part in ("sentence", "title", "source"))


@pytest.mark.parametrize("sort", ["oldest", "newest"])
def test_a_timelines_download_is_in_the_order_on_screen(visitor, sort):
    page = visitor.page(f"/?q=bridge&view=events&sort={sort}")
    lines = visitor.get(page.xpath("//a[.='JSON Lines']/@href")[0]).text.splitlines()
    shown = [quote.text_content() for quote in page.xpath("//li[@class='result']/blockquote")]
    assert len(shown) > 2 and [json.loads(line)["sentence"] for line in lines][: len(shown)] == shown


@pytest.mark.skipif(not OFFICE, reason="LibreOffice is not installed")
def test_libreoffice_finds_the_same_cells_and_users_text_stays_text(visit, archive_of, tmp_path):
    said = "The pier will cost {} million dollars when it opens in 199{}, Mayor Ada Reed said."
    titles, views = FORMULAS + LOOK_ALIKES, [view for view in VIEWS if view != "deadlines"]
    visitor = visit(
        archive_of(*({"title": t, "source": t, "text": said.format(n + 2, n % 9)} for n, t in enumerate(titles)))
    )
    for form, reading in (("xlsx", []), ("csv", ["--infilter=CSV:44,34,76"])):
        files = [tmp_path / f"{view}.{form}" for view in views]
        for file in files:
            file.write_bytes(visitor.get(f"/download.{form}?q=pier&view={file.stem}").data)
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = [OFFICE, profile, "--headless", *reading, "--convert-to", "xlsx", "--outdir", tmp_path / form, *files]
        subprocess.run(command, check=True, capture_output=True)
        for view in views:
            expected = visitor.rows(f"/api/{view}?q=pier")
            header, *rows = openpyxl.load_workbook(tmp_path / form / f"{view}.xlsx").active.iter_rows()
            assert [cell.value for cell in header] == list(expected[0])
            for cells, row in zip(rows, expected, strict=True):
                for cell, value in zip(cells, row.values(), strict=True):
                    assert cell.data_type != "f" or isinstance(value, bool)  # LibreOffice writes a truth as TRUE()
                    assert is_same(cell, value, form), (form, view, cell.value, value)


def is_same(cell, value, form):
    if value in (None, ""):
        return cell.value in (None, "")
    if isinstance(value, bool):
        return str(cell.value).strip("=()").lower() == str(value).lower()
    if isinstance(value, list | dict):
        return json.loads(cell.value) == value
    if not isinstance(value, str):
        return cell.value == pytest.approx(value)
    if form == "csv" and cell.data_type != "s":  # CSV has no types, so a spreadsheet guesses at dates and numbers
        return value in LOOK_ALIKES or str(cell.value).startswith(value) or float(value) == pytest.approx(cell.value)
    return cell.value in (value, f"'{value}" if form == "csv" else value)
