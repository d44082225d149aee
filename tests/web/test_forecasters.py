import shutil
from pathlib import Path

import pytest

from chronoseek import Archive
from chronoseek.web import results


@pytest.fixture
def reader(visit, archive_of):
    said = {
        "Mayor Ada Reed": "pier will open",
        "Senator Tom Reed": "mill will shut",
        "Mayor Ann Vane": "dock will grow",
    }
    return visit(
        archive_of(*({"source": who[-4:], "text": f"The town {act} in 1990, {who} said."} for who, act in said.items()))
    )


def test_the_list_leads_to_each_forecasters_page(reader):
    assert reader.total("/?q=town&view=forecasters") == len(reader.rows("/api/forecasters?q=town")) == 3
    [link] = reader.page("/?q=town&view=forecasters").xpath("//th/a[bdi='Ann Vane']/@href")
    assert len(reader.listed(link)) == 1
    assert sum(row["checked"] for row in reader.rows("/api/forecasters?q=town&check=2")) == 2
    assert "1 of 1 checked" in reader.text(link + "&check=5")


def test_a_forecasters_row_is_the_same_on_any_page_and_in_the_download(reader, monkeypatch):
    monkeypatch.setattr(results, "PAGE", 2)
    pages = [reader.page(f"/?q=town&view=forecasters&check=1&page={number}") for number in (1, 2)]
    shown = [int(cell.text) for page in pages for cell in page.xpath("//tbody/tr/td[3]")]
    assert shown == [row["checked"] for row in reader.rows("/api/forecasters?q=town&check=1")]


def test_a_name_that_is_not_one_forecaster_says_who_could_be_meant(reader):
    assert 'can be "Ada Reed" or "Tom Reed"' in reader.text("/forecaster?speaker=Reed")
    assert 'Try "Ann Vane"' in reader.text("/forecaster?speaker=Ann+Vain")
    reader.get("/forecaster", 400)


def test_a_librarian_merges_renames_and_withdraws(reader):
    reader.submit("/forecaster?speaker=Ann+Vane", action="merge", name="Ada Reed")
    reader.submit("/forecaster?speaker=Ann+Vane", 400, action="rename", name="Tom Reed")
    page = reader.submit("/forecaster?speaker=Ann+Vane", action="rename", name="<b>Ada</b>").text
    assert "<b>Ada" not in page
    assert reader.rows("/api/forecasters")[0]["predictions"] == 2
    reader.submit("/corrections", action="undo")
    assert len(reader.archive.notes()) < 2


def test_a_public_room_offers_no_corrections(reader, visit):
    assert not visit(reader.archive, public=True).page("/forecaster?speaker=Ann+Vane").xpath("//form[@method='post']")


def test_each_side_of_a_comparison_leads_to_its_predictions(reader):
    page = reader.page("/compare?by=source&side=Reed&side=Vane&side=&q=town")
    assert [reader.total(link) for link in page.xpath("//thead//a/@href")] == [2, 1]
    assert page.xpath("//input[@name='side']/@value") == ["Reed", "Vane", ""]
    assert [row["predictions"] for row in reader.rows("/api/compare?period=1987&period=1988")] == [3, 0]
    assert len(reader.get("/compare.csv?topic=pier&topic=mill").text.splitlines()) == 3
    assert "two or more" in reader.text("/compare?source=Reed", 400)


def test_a_side_leads_to_the_list_that_it_counted(visitor):
    url = "/compare?q=What+was+predicted+about+the+bridge+before+1990%3F&related=1&period=1980s&period=1990s"
    [side, _] = visitor.rows(f"/api{url}")
    assert visitor.total(visitor.page(url).xpath("//thead//a/@href")[0]) == side["predictions"] > 0


def test_a_public_room_shows_no_path_for_an_index_of_another_version(visit, tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "index" / "format2" / "archive.zip", tmp_path)
    [manifest] = tmp_path.rglob("manifest.json")
    visitor = visit(Archive(manifest.parent), public=True)
    for url in ("/?q=bridge&view=forecasters", "/api/compare?topic=bridge&topic=ferry"):
        text = visitor.get(url).text
        assert "chronoseek verify" in text
        assert str(tmp_path) not in text
