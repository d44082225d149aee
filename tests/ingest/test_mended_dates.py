import unicodedata

import pytest

from chronoseek import Archive, ReadOptions
from chronoseek.core.records import Article

PIER, DOCK, FERRY, QUAY = (f"The {what} will open next year." for what in ("pier", "dock", "ferry", "quay"))


@pytest.fixture
def archive(tmp_path):
    return Archive(tmp_path / "archive")


@pytest.fixture
def ingest(archive, tmp_path):
    """Saves rows of a day in March 1987, a text and perhaps an id. Gives the day and subject of each stored article."""

    def ingest(*rows, name="news.csv"):
        lines = (f"1987-03-{day:02},{text},{''.join(alias)}\n" for day, text, *alias in rows)
        (tmp_path / name).write_text("date,text,id\n" + "".join(lines))
        promised, done = archive.preview(tmp_path / name), archive.ingest(tmp_path / name)
        assert (promised.added, promised.redated, promised.remarks) == (done.added, done.redated, done.remarks)
        return held(archive)

    return ingest


def held(archive):
    rows = archive.sql("FROM articles ORDER BY first_day, text").to_pylist()
    assert len(archive.search("open")) == len(rows)
    return ", ".join(f"{row['first_day'].day} {row['text'].split()[1]}" for row in rows)


def test_a_mended_date_replaces_the_old_and_keeps_peoples_notes(archive, ingest):
    ingest((2, PIER), (3, DOCK))
    archive.review(archive.predictions("pier")[0].id, note="Ask the clerk.")
    assert ingest((9, PIER), (3, DOCK)) == "3 dock, 9 pier"
    assert archive.predictions("pier")[0].note == "Ask the clerk."
    assert ingest((2, PIER), (3, DOCK)) == "2 pier, 3 dock"
    assert (archive.predictions("pier")[0].note, archive.verify().is_whole) == ("Ask the clerk.", True)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([(3, DOCK), (4, FERRY), (9, PIER)], "3 dock, 4 ferry, 9 pier"),
        ([(9, PIER), (3, DOCK), (4, FERRY), (5, QUAY)], "3 dock, 4 ferry, 5 quay, 9 pier"),
        ([(12, PIER), (13, DOCK), (14, FERRY)], "12 pier, 13 dock, 14 ferry"),
    ],
    ids=["sorted again", "with a new row", "every date"],
)
def test_other_changes_to_the_file_do_not_hide_a_mended_date(ingest, rows, expected):
    ingest((2, PIER), (3, DOCK), (4, FERRY))
    assert ingest(*rows) == expected


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        ([(2, PIER), (3, DOCK), (4, FERRY), (9, PIER)], "news.csv"),
        ([(9, PIER), (9, QUAY)], "news.csv"),
        ([(3, DOCK), (4, FERRY), (5, QUAY), (9, PIER)], "news.csv"),
        ([(9, PIER), (3, DOCK), (4, FERRY)], "news 2.csv"),
    ],
    ids=["added below", "the next day's file", "a window that moved on", "another file"],
)
def test_a_notice_printed_again_replaces_nothing(ingest, rows, name):
    ingest((2, PIER), (3, DOCK), (4, FERRY))
    assert {"2 pier", "9 pier"} <= set(ingest(*rows, name=name).split(", "))


@pytest.mark.parametrize(
    ("old", "new", "name", "expected"),
    [
        ("p-1", "p-1", "mended.csv", "9 pier"),
        ("p-1", "p-2", "news.csv", "2 pier, 9 pier"),
        ("1", "1", "b.csv", "2 pier, 9 pier"),
    ],
)
def test_an_id_says_whether_it_is_the_same_record(ingest, old, new, name, expected):
    ingest((2, PIER, old))
    assert ingest((9, PIER, new), name=name) == expected


def test_a_copy_from_another_file_keeps_the_old_date(ingest):
    ingest((2, PIER, "p-1"))
    ingest((2, PIER, "h-7"), name="herald.csv")
    assert ingest((9, PIER, "p-1")) == "2 pier, 9 pier"


def test_a_date_mended_in_a_files_name(archive, tmp_path):
    (folder := tmp_path / "clips").mkdir()
    (folder / "1987-03-02 pier.txt").write_text(PIER)
    archive.ingest(folder)
    (folder / "1987-03-02 pier.txt").rename(folder / "9 March 1987 pier.txt")
    assert "is now dated 1987-03-09; it was 1987-03-02" in archive.ingest(folder).remarks[0]
    assert held(archive) == "9 pier"


def test_a_wrong_order_of_day_and_month_is_mended_by_ingesting_again(archive, tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_text(f"date,text\n02/03/1987,{PIER}\n")
    archive.ingest(tmp_path / "a.csv", ReadOptions(date_order="mdy"))
    monkeypatch.chdir(tmp_path)
    assert (archive.ingest("a.csv", ReadOptions(date_order="dmy")).redated, held(archive)) == (1, "2 pier")


@pytest.mark.parametrize("text", ["The café in Łódź will open.", "새 다리가 열린다", "橋が開通する。"])
@pytest.mark.parametrize("forms", [("NFC", "NFD"), ("NFD", "NFC")])
def test_composed_and_decomposed_letters_are_one_article(archive, jsonl, text, forms):
    assert [archive.ingest(jsonl(unicodedata.normalize(form, text))).added for form in forms] == [1, 0]


def test_capitals_of_any_alphabet_are_typography(archive, jsonl):
    assert archive.ingest(jsonl("Мост ouvrira à l'été.", "МОСТ OUVRIRA À L'ÉTÉ.")).added == 1


def test_fingerprints_made_by_an_earlier_rule_still_find_their_articles(archive, jsonl, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(Article, "fingerprint", lambda article: "earlier")
        older.setattr("chronoseek.ingest.pipeline.ANNOTATORS", {})
        older.setattr("chronoseek.index.writer.INDEX_VERSION", 1)
        archive.ingest(path := jsonl("The cafe\u0301 will open."))
    assert (archive.preview(path).added, archive.ingest(path).added) == (0, 0)
    archive.reannotate()
    assert archive.ingest(jsonl("The café will open.")).added == 0
