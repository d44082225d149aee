import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, precision_recall_fscore_support

from chronoseek.analysis.evaluation.measures import Answer, Trial
from chronoseek.analysis.evaluation.resampling import Resampling
from chronoseek.analysis.evaluation.scoring import evaluate


@given(st.lists(st.tuples(st.integers(0, 4), st.booleans(), st.integers(1, 3)), max_size=12))
def test_weighted_measures_agree_with_scikit_learn(rows):
    scores, labels, weights = map(np.array, zip((3, True, 1), (1, False, 2), *rows, strict=True))
    answers = [Answer(i, scores[i], scores[i] > 2, labels[i]) for i in range(len(scores))]
    expected = precision_recall_fscore_support(labels, scores > 2, average="binary", sample_weight=weights)[:3]
    area = average_precision_score(labels, scores, sample_weight=weights)
    assert Trial.of(answers, labels).measures(weights.astype(float)) == pytest.approx([*expected, area])


def finds(documents):
    return [Answer(document, 1, True, True) for document in documents]


def recall(answers, wanted, method, resampling):
    return next(s for s in evaluate(answers, wanted, [], resampling) if (s.method, s.measure) == (method, "recall"))


def test_the_interval_of_a_share_is_the_binomial_one():
    score = recall({"a": finds(range(50))}, [1] * 100, "a", Resampling(4000))
    assert (score.value, score.low, score.high) == pytest.approx((0.5, 0.4, 0.6), abs=0.011)


def test_rows_of_one_document_are_drawn_together():
    score = recall({"a": finds([0] * 50)}, [50, 50], "a", Resampling())
    assert (score.low, score.high) == (0, 1)


def test_the_paired_test_is_the_sign_test_on_yes_or_no():
    score = recall({"a": finds(range(30)), "b": finds(range(25))}, [1] * 50, "b", Resampling(5000))
    assert (score.against, score.difference) == ("a", -0.1)
    assert score.p_value == pytest.approx(2 / 2**5, abs=0.01)


def test_the_scale_of_scores_makes_no_difference():
    one = [Answer(i, i, i > 4, i % 3 == 0) for i in range(10)]
    other = [answer._replace(score=answer.score * 100 - 7) for answer in one]
    scores = evaluate({"a": one, "b": other}, [a.right for a in one], [], Resampling(50))
    assert {(s.difference, s.p_value) for s in scores if s.method == "b"} == {(0, 1)}


def test_the_seed_decides_the_figures():
    one, same, other = (recall({"a": finds(range(50))}, [1] * 100, "a", Resampling(20, seed)) for seed in (1, 1, 2))
    assert one == same != other


def test_a_method_that_finds_nothing_scores_zero():
    assert {s.value for s in evaluate({"a": [], "b": []}, [1, 2], [], Resampling(5))} == {0}
