from pathlib import Path

import pytest

from chronoseek import Archive, ChronoseekError, tag
from chronoseek.ingest import annotating, pipeline
from chronoseek.ingest.maintenance import reannotation

REUTERS = Path(__file__).parents[3] / "shared/data/corpora/reuters21578-sgml"


def contents(archive):
    return [archive.sql(f"FROM {table} ORDER BY ALL").to_pylist() for table in ("articles", "sentences", "times")]


def test_totals_add_up_and_a_second_run_adds_nothing(tmp_path, jsonl):
    path = jsonl("One.", "Two.", " One.", {"text": "Three.", "published": None}, {"text": ""})
    archive = Archive(tmp_path / "archive")
    first, second = archive.ingest(path), archive.ingest(path)
    assert (first.found, first.added, first.already_there, first.undated, first.failed) == (5, 2, 1, 1, 1)
    assert [(p.file, p.line, p.reason) for p in first.problems] == [
        (str(path), 4, "no_publication_date"),
        (str(path), 5, "no_text"),
    ]
    assert (second.found, second.added, second.already_there) == (5, 0, 3)
    assert archive.info().articles == 2


def test_a_headline_alone_is_an_article(archive_of):
    [row] = archive_of({"title": "Council to sell town hall"}).predictions("council")
    assert (row.field, row.title[row.start : row.end]) == ("title", "Council to sell town hall")


def test_what_is_stored_is_what_tag_shows(sample, root):
    for annotated in list(tag(root / "sample_corpus"))[::10]:
        assert sample.show(annotated.article.key()) == annotated


def test_workers_and_segments_change_nothing(sample, root, tmp_path, monkeypatch):
    monkeypatch.setattr("chronoseek.ingest.annotating.BATCH_CHARACTERS", 9000)
    monkeypatch.setattr(pipeline, "SEGMENT_BYTES", 100_000)
    archive = Archive(tmp_path)
    archive.ingest(root / "sample_corpus", workers=2)
    assert archive.info().generation > 3
    assert contents(archive) == contents(sample)
    assert archive.predictions("bridge").rows == sample.predictions("bridge").rows


def test_file_order_changes_no_result(sample, root, tmp_path):
    archive = Archive(tmp_path)
    for path in sorted((root / "sample_corpus").glob("*.jsonl"), reverse=True):
        archive.ingest(path)
    assert archive.search("council").rows == sample.search("council").rows
    assert archive.predictions("the", method="combined").rows == sample.predictions("the", method="combined").rows


def test_an_archive_inside_the_input_folder_is_not_input(tmp_path, jsonl):
    jsonl("One.")
    (tmp_path / "loop").symlink_to(tmp_path)
    Archive(tmp_path).ingest(tmp_path)
    assert Archive(tmp_path).ingest(tmp_path).found == 1


def test_a_missing_path_stops_before_anything_is_made(tmp_path):
    with pytest.raises(ChronoseekError, match="no such file"):
        Archive(tmp_path / "archive").ingest(tmp_path / "typo")
    assert not (tmp_path / "archive").exists()


def test_reannotate_needs_only_the_stored_text(sample, root, tmp_path, monkeypatch):
    archive, current = Archive(tmp_path), annotating.annotate
    with monkeypatch.context() as older:
        older.setattr(pipeline, "ANNOTATORS", pipeline.ANNOTATORS | {"detector": 0})
        older.setattr(annotating, "annotate", lambda articles: blind_to_predictions(current(articles)))
        archive.ingest(root / "sample_corpus")
    assert (archive.info().outdated_articles, len(archive.predictions("bridge"))) == (138, 0)

    assert archive.reannotate() == reannotation.ReannotationReport(articles=138, reannotated=138)
    assert contents(archive) == contents(sample)
    assert archive.predictions("bridge").rows == sample.predictions("bridge").rows
    assert archive.reannotate().reannotated == archive.info().outdated_articles == 0
    assert len(list(tmp_path.rglob("*.parquet"))) == 4


def blind_to_predictions(annotations):
    sentences = [tuple(s._replace(prediction=False, score=0.0) for s in found) for found in annotations.sentences]
    return annotations._replace(sentences=sentences)


@pytest.mark.skipif(not REUTERS.exists(), reason="the Reuters-21578 collection is not here")
def test_every_reuters_record_is_accounted_for():
    found = list(pipeline.ArticleStream([REUTERS], pipeline.ReadOptions()))
    assert len(found) == 21_578
    assert [item.reason for item in found if isinstance(item, pipeline.Problem)] == ["no_text"]
