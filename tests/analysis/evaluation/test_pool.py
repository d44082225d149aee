import csv
import json
from collections import Counter

import pytest

from chronoseek.analysis.evaluation.estimates import estimate
from chronoseek.analysis.evaluation.judgments import Judgments, read_judgments
from chronoseek.analysis.evaluation.pooling import Design, KeyItem
from chronoseek.core.errors import InputError
from chronoseek.views.evaluation_files import save_pool

METHODS = ["keywords", "dated"]


@pytest.fixture
def archive(archive_of):
    return archive_of(
        *(f"Bridge number {n} will open." for n in range(6)),
        {"title": "New bridge opens next year", "text": "Work began."},
        *(f"Bridge number {n} was painted." for n in range(10)),
    )


def test_a_pool_holds_every_top_and_samples_of_the_rest(archive):
    pool = archive.pool("bridge", methods=METHODS, design=Design(depth=2, sample=3))
    assert Counter((i.stratum, i.population) for i in pool.key) == {("top", 3): 3, ("lower", 4): 3, ("rejected", 10): 3}
    tops = {row.id for method in METHODS for row in archive.predictions("bridge", method=method, limit=2)}
    assert {item.id for item in pool.key if item.stratum == "top"} == tops
    assert ["painted" in row.sentence for row in pool.sheet] == [item.stratum == "rejected" for item in pool.key]
    assert {item.stratum for item in pool.key[:3]} != {"top"}
    assert pool == archive.pool("bridge", methods=METHODS, design=Design(2, 3))
    assert pool != archive.pool("bridge", methods=METHODS, design=Design(2, 3, seed=1))


def judged(*rows):
    key = [KeyItem(n, "t", str(n), stratum, size, 2, {"m": rank}) for n, (stratum, size, rank, _) in enumerate(rows)]
    return Judgments(tuple(key), {n: bool(row[3]) for n, row in enumerate(rows) if row[3] is not None})


TOP = [("top", 2, 1, 1), ("top", 2, 2, 0)]


def test_a_sampled_sentence_stands_for_its_share_of_the_stratum():
    lower = [("lower", 10, 5, 1), ("lower", 10, 9, 0)]
    rejected = [("rejected", 40, None, label) for label in (1, 0, 0, 0, None)]
    estimates = estimate(judged(*TOP, *lower, *rejected))
    [row] = estimates  # it finds 1 + 10/2 of 1 + 10/2 + 40/4
    assert (row.top_precision, row.top_recall, row.precision, row.recall) == (0.5, 1 / 16, 6 / 12, 6 / 16)
    assert row.recall_low < row.recall < row.recall_high
    assert estimates.remarks == ["1 of 9 rows are unjudged (0 top, 0 lower, 1 rejected) and left out: items 8."]


def test_judging_everything_leaves_no_interval():
    [row] = estimate(judged(*TOP, ("rejected", 2, None, 1), ("rejected", 2, None, 0)))
    assert (row.recall_low, row.recall, row.recall_high) == (0.5, 0.5, 0.5)


def test_an_unjudged_stratum_gives_no_recall():
    estimates = estimate(judged(*TOP, ("rejected", 40, None, None)))
    assert (estimates[0].top_precision, estimates[0].recall) == (0.5, None)
    assert 'nothing is judged in "t" (rejected)' in estimates.remarks[1]


def test_a_sheet_is_refused_with_another_key(archive, tmp_path):
    sheet, _ = save_pool(archive.pool("bridge", methods=METHODS), tmp_path / "one")
    _, key = save_pool(archive.pool("bridge", methods=METHODS, design=Design(seed=1)), tmp_path / "other")
    with pytest.raises(InputError, match=r"sheet.csv, line \d+: this row is not in"):
        read_judgments(sheet, key)


def test_from_drawing_to_trec_scores(archive, run, tmp_path):
    asked = ["bridge", "--archive", archive.folder, "--method", "keywords", "--method", "dated"]
    assert run("eval", "pool", *asked, "--out", "pool").returncode == 0
    sheet = tmp_path / "pool/sheet.csv"
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
    assert list(rows[0]) == ["item", "topic", "published", "title", "sentence", "label", "id"]
    rows.sort(key=lambda row: row["sentence"])
    with sheet.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows(row | {"label": int("open" in row["sentence"])} for row in rows[1:])  # drops a painted one
    filled = sheet.read_bytes()
    assert (run("eval", "pool", *asked, "--out", "pool").returncode, sheet.read_bytes()) == (1, filled)

    done = run("eval", "pool", "--judged", sheet, "--out", "pool", "--format", "jsonl")
    estimates = [(row["precision"], row["recall"]) for row in map(json.loads, done.stdout.splitlines())]
    assert estimates == [(1, round(6 / 7, 4)), (1, round(1 / 7, 4))]
    assert "1 of 17 rows are unjudged" in done.stderr
    assert rows[0]["id"] in (tmp_path / "pool/unjudged.csv").read_text("utf-8-sig")

    assert run("eval", "run", *asked, "--out", "runs").returncode == 0
    done = run("eval", "trec", "pool/pool.qrels", "runs/keywords.run", "--measure", "P@10", "--format", "jsonl")
    assert json.loads(done.stdout)["value"] == 0.6
