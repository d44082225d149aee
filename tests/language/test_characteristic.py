import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from chronoseek.language.characteristic import ALPHA, characteristic_values
from chronoseek.language.tokens import Tokens


def test_a_worked_example():
    # 8 of 10 against 1 of 10. Expected counts are 4.5 and 5.5 on each side, so
    # G² = 2 (8 ln 8/4.5 + 1 ln 1/4.5 + 2 ln 2/5.5 + 9 ln 9/5.5) = 2 (4.6029 - 1.5041 - 2.0232 + 4.4323).
    assert characteristic_values([8, 1, 5], [1, 8, 4], 10, 10) == pytest.approx([11.0158, -11.0158, 0], abs=1e-3)


def test_the_sign_follows_the_rate_not_the_count():
    assert characteristic_values(10, 20, 10, 1000) > 0


def test_an_empty_collection_makes_nothing_characteristic():
    assert characteristic_values(50, 0, 100, 0) == 0


@given(*[st.integers(1, 500)] * 4)
def test_it_agrees_with_scipys_g_test(a, b, c, d):
    g = chi2_contingency([[a, b], [c, d]], correction=False, lambda_="log-likelihood").statistic
    assert abs(characteristic_values(a, b, a + c, b + d)) == pytest.approx(g if g >= ALPHA else 0, abs=1e-6)


def test_f_averages_over_distinct_characteristic_terms_only():
    terms = Tokens.of(["It will, will open", "It was 42.", "...", "Nothing here"]).terms
    assert terms.as_lists().to_pylist() == [["it", "open", "will"], ["it", "was"], [], ["here", "nothing"]]
    assert terms.mean({"will": 30, "open": 10, "was": -8}).tolist() == [20, -8, 0, 0]
