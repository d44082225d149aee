import pyarrow.parquet as pq
import pytest

from chronoseek import Archive, ChronoseekError
from chronoseek.index import writer

FERRY = {"id": "ferry", "source": "Gazette", "text": "The zugzwang ferry will sail next year."}
PIER = {"id": "pier", "source": "Courier", "text": "The pier will open next year."}


@pytest.fixture(params=["new index", "deletion"])
def archive(request, archive_of, monkeypatch):
    if request.param == "deletion":
        monkeypatch.setattr(writer, "REBUILT_BELOW", 0)
        monkeypatch.setattr(writer, "REBUILT_FROM", 2)
    return archive_of(FERRY, PIER)


def found(archive):
    predicted = sorted(row.article for row in archive.predictions("year"))
    assert predicted == sorted(hit.article for hit in archive.search("year"))
    assert len(predicted) == archive.info().articles
    return predicted


@pytest.mark.parametrize("what", [{"articles": "ferry"}, {"sources": "gazette"}])
def test_what_is_removed_is_gone_and_its_file_can_restore_it(archive, jsonl, what):
    assert archive.remove(**what).removed == 1
    assert found(archive) == ["pier"]
    assert archive.ingest(jsonl(FERRY, PIER), restore=True).added == 1
    assert found(archive) == ["ferry", "pier"]


def test_one_ingest_is_undone(archive, jsonl):
    number = archive.ingest(jsonl(FERRY, {"id": "new", "text": "A dock will be dug next year."})).ingest
    assert archive.remove(ingests=number).removed == 1
    assert found(archive) == ["ferry", "pier"]
    archive.remove(ingests=1)
    assert found(archive) == []


@pytest.mark.parametrize(
    "what", [{"articles": ["ferry", "nope"]}, {"sources": ["Gazette", "Gazete"]}, {"ingests": [1, 7]}, {}]
)
def test_a_wrong_name_removes_nothing(archive, what):
    with pytest.raises(ChronoseekError):
        archive.remove(**what)
    assert found(archive) == ["ferry", "pier"]


def test_an_article_that_another_source_printed_too_stays_under_that_name(archive, jsonl):
    assert archive.ingest(jsonl(FERRY | {"id": "twin", "source": "Herald"})).already_there == 1
    assert archive.show("twin") == archive.show("ferry")
    report = archive.remove(sources="Gazette")
    assert (report.removed, report.kept_for_a_copy) == (0, 1)
    assert found(archive) == ["pier", "twin"]
    assert [source.source for source in archive.info().sources] == ["Courier", "Herald"]


def on_disk(archive):
    paths = [path for path in archive.folder.rglob("*") if path.is_file()]
    tables = [str(pq.read_table(path).to_pylist()).encode() for path in paths if path.suffix == ".parquet"]
    return b"".join(tables + [path.read_bytes() for path in paths])


@pytest.mark.parametrize("at_once", [True, False])
def test_a_purge_leaves_no_word_on_the_disk(archive, at_once):
    archive.review(archive.predictions("ferry")[0].id, note="About the zugzwang.")
    archive.review(archive.predictions("pier")[0].id, note="Keep this.")
    archive.remove("ferry", purge=at_once)
    assert (b"zugzwang" in on_disk(archive)) != at_once
    archive.remove(purge=True)
    assert not [word for word in (b"zugzwang", b"ferry", b"azette") if word in on_disk(archive)]
    assert archive.predictions("pier")[0].note == "Keep this."


def test_a_corrected_article_is_read_against_its_new_date(archive, jsonl):
    key = archive.search("ferry")[0].key
    archive.correct("ferry", "5 May 1962")
    [row] = archive.predictions("ferry")
    assert (row.key, row.published, row.latest.year) == (key, "1962-05-05", 1963)
    assert archive.ingest(jsonl(FERRY, FERRY | {"published": "1962-05-05"})).added == 0
    assert found(archive) == ["ferry", "pier"]


def test_a_correction_outlasts_removal_and_can_be_taken_back(archive, jsonl):
    first = archive.show("ferry")
    archive.correct("ferry", 1962)
    archive.remove("ferry")
    archive.ingest(jsonl(FERRY, PIER), restore=True)
    archive.reannotate(everything=True)
    assert archive.search("ferry")[0].published == "1962"
    archive.correct("ferry", "1987-03-02")
    assert (archive.show("ferry"), archive.notes()) == (first, [])


@pytest.mark.parametrize("written", ["03/04/1987", "3013-01-01", "soon", "1990-01-01"])
def test_a_doubtful_future_or_doubling_date_is_refused(archive, jsonl, written):
    archive.ingest(jsonl(FERRY | {"id": "later", "published": "1990-01-01"}))
    with pytest.raises(ChronoseekError):
        archive.correct("ferry", written)
    assert str(archive.show("ferry").article.published) == "1987-03-02"


def test_small_segments_are_joined(tmp_path, jsonl):
    archive = Archive(tmp_path / "archive")
    for i in range(9):
        archive.ingest(jsonl({"id": f"n{i}", "text": f"Dock {i} will open next year."}))
    assert len(list(archive.folder.rglob("*.articles.parquet"))) < 4
    assert found(archive) == [f"n{i}" for i in range(9)]
    assert archive.remove(ingests=3).removed == 1


def test_a_source_that_only_brought_a_copy_is_told_as_kept(archive, jsonl):
    archive.ingest(jsonl(FERRY | {"source": "Herald"}))
    report = archive.remove(sources="Herald")
    assert (report.removed, report.kept_for_a_copy) == (0, 1)


def test_an_article_kept_for_a_copy_still_says_which_file_dated_it(archive, jsonl):
    archive.ingest(jsonl(FERRY | {"source": "Herald"}, name="herald.jsonl"))
    archive.remove(sources="Gazette")
    kept = archive.show("ferry").article
    assert (kept.file[-12:], kept.published_from[-10:]) == ("herald.jsonl", "news.jsonl")


def test_a_corrected_article_and_its_mended_file_are_stored_once(archive, jsonl):
    archive.correct("ferry", "1988-03-02")
    archive.remove("ferry")
    mended, original = jsonl(FERRY | {"published": "1988-03-02"}, name="z.jsonl"), jsonl(FERRY)
    assert archive.ingest([original, mended], restore=True).added == 1
    archive.remove("ferry")
    assert (archive.ingest(mended, restore=True).added, archive.ingest(original).added) == (1, 0)
