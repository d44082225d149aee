import ast
import shutil

import pytest

from chronoseek.analysis.evaluation.ranking import evaluate_runs
from chronoseek.analysis.evaluation.trec import run_lines
from chronoseek.core.errors import InputError, UsageError

QRELS = "a 0 x 1\na 0 y 0\na 0 z 1\nb 0 x 1\n"
RUN = "a Q0 x 1 3 r\na Q0 y 2 2 r\na Q0 z 3 1 r\n"


@pytest.fixture
def score(tmp_path):
    def score(qrels, *runs, measures=("AP", "P@2")):
        paths = [tmp_path / name for name in ("qrels", "one.run", "two.run")[: len(runs) + 1]]
        for path, text in zip(paths, (qrels, *runs), strict=True):
            path.write_text(text)
        return evaluate_runs(paths[0], paths[1:], measures=measures)

    return score


def test_tied_results_are_exported_with_falling_scores(archive_of):
    archive = archive_of(*(f"The {name} harbour bridge will open." for name in ("red", "new", "old")))
    found = archive.predictions("harbour bridge", method="keywords")
    assert len({row.score for row in found}) == 1
    run = archive.runs(["harbour bridge", "zinc"], methods=["keywords"]).by_method["keywords"]
    assert list(run_lines(run, "k")) == [f"harbour+bridge Q0 {row.id} {row.rank} {4 - row.rank} k\n" for row in found]


def test_a_topic_without_results_counts_as_zero(score):
    scores = score(QRELS, RUN + "c Q0 x 1 1 r\n", "")
    average_precision = round((1 + 2 / 3) / 2 / 2, 4)
    assert [(s.method, s.measure, s.value, s.difference) for s in scores] == [
        ("one", "AP", average_precision, None),
        ("one", "P@2", 0.25, None),
        ("two", "AP", 0, -average_precision),
        ("two", "P@2", 0, -0.25),
    ]
    assert scores[2].p_value == 1  # one topic differs, and either side of it is as likely
    assert "one has no results for 1 of 2 topics" in scores.remarks[0]


@pytest.mark.parametrize(
    ("qrels", "run", "message"),
    [
        (RUN, QRELS, "qrels, line 1: not of the form"),
        (QRELS + "a 0 x 0\n", RUN, "qrels, line 5: x has another relevance"),
        (QRELS, RUN + "a Q0 x 4 0 r\n", "one.run, line 4: x is ranked twice"),
        (QRELS, "a Q0 x 1 nan r\n", 'one.run, line 1: "nan" is not a number'),
        ("", RUN, "holds no judgments"),
    ],
)
def test_bad_files_name_their_line(score, qrels, run, message):
    with pytest.raises(InputError, match=message):
        score(qrels, run)


@pytest.mark.parametrize("measure", ["Best", "P@", "P", "P@0", "", "P@2@3", "P(2)", "P@x", "P@1.5", "AP(by=1)", "ERR"])
def test_an_unknown_measure_is_a_usage_error(score, measure):
    with pytest.raises(UsageError, match="is not a measure"):
        score(QRELS, RUN, measures=[measure])


def test_measures_are_read_without_what_python_3_14_removed(score, monkeypatch):
    for name in ("Num", "Str", "NameConstant", "__getattr__"):
        monkeypatch.delitem(vars(ast), name, raising=False)
    measures = ["P(rel=2)@2", "nDCG(gains={0:0,1:1,2:9})@1", "IPrec@0.5", "MAP(judged_only=True)"]
    assert [s.value for s in score("a 0 x 1\na 0 y 2\n", RUN, measures=measures)] == [0.5, 0.1111, 1, 1]


@pytest.mark.skipif(not shutil.which("perl"), reason="ERR needs Perl")
def test_expected_reciprocal_rank_takes_any_topic_and_grades_up_to_four(score):
    run = "harbour+bridge Q0 x 1 2 r\nharbour+bridge Q0 y 2 1 r\nline-2 Q0 x 1 -1e-9 r\n"
    (scored,) = score("harbour+bridge 0 y 4\nline-2 0 x 1\n", run, measures=["ERR@20"])
    assert scored.value == pytest.approx((15 / 16 / 2 + 1 / 16) / 2, abs=1e-4)
    with pytest.raises(UsageError, match=r"ERR@20 takes a relevance of up to 4, and .*qrels has 5"):
        score("a 0 x 5\n", RUN, measures=["ERR@20"])
