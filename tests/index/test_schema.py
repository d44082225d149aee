"""An archive grows by a column and a table that these tests register."""

import re
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

import pyarrow as pa
import pytest

from chronoseek.index.manifest import read_manifest
from chronoseek.index.schema import TABLES, ColumnSpec, TableSpec
from chronoseek.index.snapshot import open_snapshot
from chronoseek.language.version import ANNOTATORS


class Amount(NamedTuple):
    article_id: int
    millions: list[int]


def amounts(batch):
    found = (Amount(row.article_id, list(map(int, re.findall(r"£(\d+)", row.text)))) for row in batch.sentences)
    return [amount for amount in found if amount.millions]


LENGTH = ColumnSpec("characters", pa.int32(), lambda batch: [len(row.text) for row in batch.sentences])
AMOUNTS = TableSpec(
    (ColumnSpec("article_id", pa.int64()), ColumnSpec("millions", pa.list_(pa.int16()))), amounts, "amounts"
)
NEW_ARTICLE = "The tunnel will cost £90 million."


@contextmanager
def later_release():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(TABLES, "sentences", replace(TABLES["sentences"], columns=(LENGTH, *TABLES["sentences"].columns)))
        patch.setitem(TABLES, "amounts", AMOUNTS)
        patch.setitem(ANNOTATORS, "amounts", 1)
        yield


@pytest.fixture
def grown():
    with later_release():
        yield


def lacking(archive, *needed):
    with open_snapshot(archive.folder) as snapshot:
        return snapshot.lacking(*needed)


def value(archive, sql):
    return archive.sql(sql)[0][0].as_py()


def test_every_annotator_fills_something_and_has_a_version():
    specs = [spec for table in TABLES.values() for spec in (table, *table.columns)]
    assert {spec.annotator for spec in specs} - {None} == ANNOTATORS.keys()


def test_a_removal_can_find_the_rows_of_every_table():
    assert [name for name, table in TABLES.items() if table.rows and "article_id" not in table.names] == ["articles"]


def test_what_a_segment_lacks_is_null_or_empty(old, grown):
    lengths = old.sql("SELECT characters FROM sentences")[0]
    assert (lengths.type, lengths.null_count) == (pa.int32(), old.info().sentences)
    assert (old.sql("FROM amounts").num_rows, old.sql("FROM amounts").column_names) == (0, ["article_id", "millions"])
    assert old.predictions("bridge").rows


def test_only_a_query_that_needs_it_says_so(old, grown):
    [remark] = lacking(old, "times", "amounts", "sentences.characters")
    assert remark.startswith("9 articles were stored without `amounts` and `sentences.characters`")
    assert remark.endswith("Run `chronoseek reannotate`.")
    assert lacking(old, "times", "sentences.speaker") == []
    assert not any("reannotate" in remark for remark in old.search("bridge").remarks)
    assert b"sentences.characters" in old.sql("SELECT max(characters) FROM sentences").schema.metadata[b"remark"]
    assert not old.sql("SELECT max(score) FROM sentences").schema.metadata
    with pytest.raises(KeyError):
        lacking(old, "sentences.misspelt")


def test_reannotate_fills_it_in(old, grown):
    assert old.info().outdated_articles == old.reannotate().reannotated == 9
    assert value(old, "SELECT bool_and(characters IS NOT DISTINCT FROM len(text)) FROM sentences")
    assert value(old, "SELECT count(*) FROM amounts WHERE millions = [24]")
    assert lacking(old, "amounts", "sentences.characters") == []
    assert old.info().outdated_articles == old.reannotate().reannotated == 0


def test_old_and_new_segments_live_together(old, grown, jsonl):
    for number in range(4):  # enough to be joined
        old.ingest(jsonl({"id": f"new{number}", "text": f"{NEW_ARTICLE} Part {number}."}))
    old.remove(["ledger-1986-09-12", "new0"])
    assert [segment.is_outdated for segment in read_manifest(old.folder).segments] == [True, True, False]
    assert (value(old, "SELECT count(characters) FROM sentences"), value(old, "SELECT count(*) FROM amounts")) == (6, 3)
    assert (len(old.search("bridge")), len(old.predictions("tunnel", fold=False))) == (7, 3)
    assert lacking(old, "amounts")[0].startswith("8 articles")
    assert old.reannotate().reannotated == 8


def test_a_raised_version_outdates_a_segment_that_lacks_nothing(archive_of, monkeypatch):
    archive = archive_of(NEW_ARTICLE)
    monkeypatch.setitem(ANNOTATORS, "speakers", ANNOTATORS["speakers"] + 1)
    assert (archive.info().outdated_articles, lacking(archive, "sentences.speaker")) == (1, [])
    assert (archive.reannotate().reannotated, archive.info().outdated_articles) == (1, 0)


def test_an_earlier_release_keeps_what_it_does_not_know_but_for_removed_rows(archive_of):
    with later_release():
        archive = archive_of(NEW_ARTICLE, "The bridge will cost £24 million.")
    assert "characters" not in archive.sql("FROM sentences").column_names
    archive.remove("a0", purge=True)
    with later_release():
        assert archive.sql("SELECT millions FROM amounts")[0].to_pylist() == [[24]]
        assert archive.info().outdated_articles == 0


def test_the_cache_folder_is_left_alone(archive_of, jsonl):
    archive = archive_of("One.", "Two.")
    (archive.folder / "cache").mkdir()
    cached = [archive.folder / "cache" / name for name in ("0123456789abcdef.readings.parquet", "2001-02-03.txt")]
    for path in cached:
        path.write_text("The ferry will sail next year, the harbour master said.")
    assert archive.ingest(archive.folder).found == 0
    archive.remove("a0", purge=True)
    archive.reannotate(everything=True)
    assert archive.verify().is_whole
    assert all(path.exists() for path in cached)
