import csv
import json
from datetime import date

import openpyxl
import pytest

from chronoseek.analysis.evaluation.dates import evaluate_dates
from chronoseek.analysis.evaluation.filter import evaluate_filter
from chronoseek.analysis.evaluation.predictions import evaluate_predictions
from chronoseek.core.errors import InputError
from chronoseek.core.records import Published

SENTENCES = [
    ("published", "text", "label"),
    (date(1987, 3, 2), "The bridge will open next year.", 1),
    (date(1987, 3, 2), "The mayor is expected to resign.", 1),
    (date(1987, 3, 2), "=He left the house to her in his will.", 0),
    (date(1987, 3, 2), "The ferry sank last year.", 0),
    (date(1987, 3, 2), "Prices fell sharply.", 0),
]


@pytest.fixture
def sheet(tmp_path):
    def write(rows, form="csv"):
        path = tmp_path / f"labels.{form}"
        if form == "xlsx":
            book = openpyxl.Workbook()
            book.active.append(["Notes on the labels"])
            page = book.create_sheet()
            for row in rows:
                page.append(row)
            for cell in (cell for row in page for cell in row if isinstance(cell.value, str)):
                cell.data_type = "s"
            book.save(path)
        elif form == "jsonl":
            path.write_text(
                "".join(json.dumps(dict(zip(rows[0], r, strict=True)), default=str) + "\n" for r in rows[1:])
            )
        else:
            with path.open("w", newline="") as file:
                csv.writer(file).writerows(rows)
        return path

    return write


def values(evaluation, method):
    return [score.value for score in evaluation if score.method == method]


def counts(evaluation, method):
    return [(score.count, score.out_of) for score in evaluation if score.method == method][:2]


@pytest.mark.parametrize("form", ["csv", "jsonl", "xlsx"])
def test_prediction_baselines_in_every_format(sheet, form):
    scores = evaluate_predictions(sheet(SENTENCES, form))
    assert values(scores, "keywords") == [0.5, 0.5, 0.5, 0.45]  # AP: 1/2 * 1/2 + 1/2 * 2/5
    assert values(scores, "dated") == [1, 0.5, 0.6667, 0.7]
    assert values(scores, "accept everything") == [0.4, 1, 0.5714, 0.4]
    assert counts(scores, "detector")[1] == (2, 2)


def test_undated_rows_are_left_out_unless_a_date_is_given(sheet):
    path = sheet([*SENTENCES, ("", "It will rain.", 1)])
    assert "1 of 6 rows are undated" in evaluate_predictions(path).remarks[0]
    assert counts(evaluate_predictions(path, published=Published(date(2000, 1, 1))), "keywords") == [(2, 3), (2, 3)]


def test_a_date_cell_that_is_stored_as_a_bare_time_is_refused(sheet):
    with pytest.raises(InputError, match=r'labels.xlsx, line 7: "published" is a date cell that gives no day'):
        evaluate_predictions(sheet([*SENTENCES, (date(1899, 12, 31), "It will rain.", 1)], "xlsx"))


@pytest.mark.parametrize("day", [date(1865, 4, 15), "1865-04-15"])
def test_an_old_date_is_read(sheet, day):
    rows = [("published", "text", "expression", "value"), (day, "It opens next year.", "next year", 1866)]
    assert counts(evaluate_dates(sheet(rows, "xlsx")), "tagger") == [(1, 1), (1, 1)]


def test_a_damaged_workbook_is_an_error(sheet):
    path = sheet(SENTENCES, "xlsx")
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(InputError, match="cannot be read as a workbook"):
        evaluate_predictions(path)


STORY = "It opened in 1985, shut last year and reopens next month, at harvest. Some 2030 passengers waited."
LABELLED = [("in 1985", "1985"), ("last year", "1986"), ("next month", "1987-05"), ("harvest", "1987-FA")]


@pytest.mark.parametrize(("match", "right"), [("value", 2), ("overlap", 3), ("exact", 2)])
def test_dates_match_by_value_or_span(sheet, match, right):
    rows = [("published", "text", "expression", "value"), *(("1987-03-02", STORY, *label) for label in LABELLED)]
    times = [{"start": (at := STORY.index(words)), "end": at + len(words), "value": v} for words, v in LABELLED]
    for path in (sheet(rows), sheet([("published", "text", "times"), ("1987-03-02", STORY, times)], "jsonl")):
        scores = evaluate_dates(path, match=match)
        assert counts(scores, "tagger") == [(right, 3), (right, 4)]
        assert counts(scores, "written years")[0] == (match != "exact", 2)
    if match == "value":
        assert [(m.kind, m.expected, m.got) for m in scores.mistakes if m.method == "tagger"] == [
            ("wrong value", "next month = 1987-05", "next month = 1987-04"),
            ("missed", "harvest = 1987-FA", ""),
        ]


def test_a_year_that_is_no_date_counts_as_rejected(sheet):
    rows = [
        ("published", "text", "query", "year", "label"),
        ("1987-03-02", "The bridge will open in 1990.", "bridge", 1990, 1),
        ("1987-03-02", "The bridge carried 2030 passengers.", "bridge", 2030, 0),
        ("1987-03-02", "The bridge opens soon.", "bridge", 1988, 1),
    ]
    scores = evaluate_filter(sheet(rows, "xlsx"))
    assert counts(scores, "filter") == counts(scores, "tagger alone") == [(1, 1), (1, 2)]
    assert counts(scores, "accept everything") == [(2, 3), (2, 2)]


def test_a_verdict_needs_evidence_from_after_the_event(sheet, archive_of):
    report = {"published": "1987-06-02", "text": "The Carrow harbour bridge opened to traffic on Monday."}
    archive, claim = archive_of(report, "Wheat prices fell."), "The Carrow harbour bridge will open to traffic in June."
    rows = [
        ("published", "text", "outcome", "decided_on", "corpus"),
        ("1987-03-02", claim, "happened", "1987-06-01", "a"),
        ("1987-03-02", claim, "happened", "1987-06-20", "a"),
        ("1987-03-02", claim, "contradicted", "", "a"),
        ("1987-03-02", claim, "unreported", "", "a"),
        ("1987-03-02", "Zinc miners will strike.", "happened", "", "a"),
        ("1987-03-02", claim, "happened", "", "b"),
    ]
    scores = archive.evaluate_outcomes(sheet(rows), methods=["cosine"], corpus="a")
    assert counts(scores, "cosine") == [(1, 4), (1, 4)]
    assert counts(scores, "assume happened") == [(3, 5), (3, 4)]
    assert [mistake.kind for mistake in scores.mistakes] == ["early evidence", "wrong verdict", "spurious", "missed"]


@pytest.mark.parametrize(
    ("command", "header", "row", "message"),
    [
        ("predictions", "label", ["maybe"], "neither 1 nor 0"),
        ("dates", "expression", ["Friday"], "is not in the text"),
        ("dates", "times", ['[{"start": 3, "end": 99}]'], "not a stretch of the text"),
        ("filter", "query year label", ["rain", "87", 1], "is not a year"),
        ("outcomes", "outcome", ["perhaps"], "is not an outcome"),
    ],
)
def test_bad_labels_name_their_file_and_line(sheet, run, sample, command, header, row, message):
    path = sheet([["published", "text", *header.split()], ["1987-03-02", "It will rain.", *row]])
    done = run("eval", command, path, *["--archive", sample.folder] * (command == "outcomes"))
    assert (done.returncode, done.stdout) == (1, "")
    assert "labels.csv, line 2: " in done.stderr and message in done.stderr


def test_out_holds_scores_errors_and_curves_and_replaces_nothing(sheet, run, tmp_path):
    path = sheet(SENTENCES)
    done = run("eval", "predictions", path, "--out", "out", "--format", "csv")
    assert done.stdout == (tmp_path / "out/scores.csv").read_text("utf-8-sig")
    errors = (tmp_path / "out/errors.csv").read_text("utf-8-sig")
    assert f'keywords,spurious,"{path}, line 4",,0,1,1.0,\'=He left' in errors
    assert (tmp_path / "out/curves.png").read_bytes().startswith(b"\x89PNG")
    assert "accept everything" in (tmp_path / "out/curves.svg").read_text("utf-8")

    labels = path.rename(tmp_path / "errors.csv")
    before, done = labels.read_bytes(), run("eval", "predictions", labels, "--out", ".")
    assert (done.returncode, labels.read_bytes()) == (1, before)
    assert "never overwritten" in done.stderr
