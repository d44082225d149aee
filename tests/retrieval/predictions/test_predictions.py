from datetime import date
from math import log

import pytest

from chronoseek import Scope
from chronoseek.retrieval.predictions import collections
from chronoseek.retrieval.predictions.listing import METHODS

NAMES = "alpha bravo charlie delta echo foxtrot".split()
# Six future and six past sentences. "will" and "open" are in every future one and no past one, so
# G² = 2 (6 ln 2 + 6 ln 2). "again" is in four future ones: 2 (4 ln 2 + 2 ln 1/2 + 6 ln 3/2).
ALWAYS = 24 * log(2)
AGAIN = 4 * log(2) + 12 * log(1.5)
DATED = [f"Pier {name} will open {'again ' * (i < 4)}in 1990." for i, name in enumerate(NAMES)] + [
    f"Pier {name} was shut in 1980." for name in NAMES
]


def scores(results):
    return {row.sentence: row.score for row in results}


def test_tdrt_by_hand(archive_of):
    archive = archive_of(*DATED, "The pier will reopen again.", "The pier will be shut again.", "The pier was long.")
    weights = {term.term: (term.weight, term.future, term.past) for term in archive.terms("pier")}
    assert weights.keys() == {"will", "open", "again", "was", "shut"}
    assert weights["again"] == (pytest.approx(AGAIN, abs=1e-3), 4, 0)
    assert weights["was"] == (pytest.approx(-ALWAYS, abs=1e-3), 0, 6)
    assert scores(archive.predictions("pier", method="tdrt", dated=False)) == pytest.approx(
        {"The pier will reopen again.": (ALWAYS + AGAIN) / 2, "The pier will be shut again.": AGAIN / 3}, abs=1e-4
    )


def test_tirt_counts_every_topic_but_nothing_after_as_of(archive_of, monkeypatch):
    monkeypatch.setattr(collections, "SMALLEST_COLLECTION", 6)
    archive = archive_of(*DATED, "The ferry will sail.", {"published": "1988-01-01", "text": "It will end in 1999."})
    results = archive.predictions("ferry", Scope.of(as_of="1987"), method="tirt", explain=True)
    assert [(term.term, term.weight) for term in results[0].terms] == [("will", pytest.approx(ALWAYS))]
    assert not results.remarks
    assert archive.terms()[0].future_total == 7


def test_a_small_archive_uses_the_shipped_terms_and_says_so(sample):
    results = sample.terms(limit=1)
    assert results[0].term == "will"
    assert "shipped term table" in results.remarks[0]


def test_tdpt_splits_at_each_sentences_own_day(archive_of):
    days = {"1980-01-01": "stone", "1981-01-01": "steel", "1982-01-01": "steel"}
    rows = [{"published": day, "text": f"Pier {name} {word}."} for day, word in days.items() for name in NAMES]
    results = archive_of(*rows).predictions("pier", method="tdpt", fold=False)
    # In 1981 steel is in 12 of 12 later sentences and 0 of 6 earlier ones; in 1982, in 6 of 6 and 6 of 12.
    # In 1980 there is no past to compare with.
    expected = {
        "1981-01-01": 2 * (12 * log(1.5) + 6 * log(3)),
        "1982-01-01": 2 * (6 * log(1.5) + 6 * log(0.75) + 6 * log(1.5)),
    }
    assert {row.published: row.score for row in results} == pytest.approx(expected, abs=1e-4)


def test_the_baselines(archive_of):
    texts = ["The pier plan failed.", "The pier opens in 1990.", "The pier could close.", "A pier of 1980."]
    archive = archive_of(*texts)
    assert list(scores(archive.predictions("pier", method="keywords"))) == texts[:1]
    assert list(scores(archive.predictions("pier", method="dated"))) == texts[1:2]


@pytest.mark.parametrize("method", METHODS)
def test_every_row_is_ranked_explained_and_traceable(sample, method):
    results = sample.predictions("the", method=method, explain=True, limit=8)
    assert [row.score for row in results] == sorted((row.score for row in results), reverse=True)
    assert results.total > len(results) == 8
    for row in results:
        article = sample.show(row.id).article
        assert getattr(article, row.field)[row.start : row.end] == row.sentence
        assert (row.article, row.published) == (article.alias, str(article.published))
        assert row.terms


@pytest.mark.parametrize("method", METHODS)
def test_an_unknown_topic_finds_nothing(sample, method):
    assert sample.predictions("zeppelin", method=method, explain=True).total == 0


def test_dated_and_undated_divide_the_results(sample):
    every, dated, undated = (sample.predictions("bridge", dated=choice) for choice in (None, True, False))
    assert {row.earliest is None for row in dated} == {False}
    assert {row.earliest for row in undated} == {None}
    assert sorted(row.id for row in (*dated, *undated)) == sorted(row.id for row in every)


def test_due_filters_on_the_time_referred_to_and_shows_it(archive_of):
    archive = archive_of("The pier will open in 1990 and close in 2040.", "The pier will be painted in the 2000s.")
    assert [row.latest for row in archive.predictions("pier", due="1990-06")] == [date(1990, 12, 31)]
    assert [row.date_text for row in archive.predictions("pier", due=2005)] == ["the 2000s"]
    assert not archive.predictions("pier", due=1987).rows


def test_a_topic_in_the_headline_or_the_sentence_before_ranks_lower(archive_of):
    archive = archive_of(
        {"title": "Pier news", "text": "Work went on. It will open in 1990."},
        "The pier is ready. It will open in 1991. Tickets will be sold in 1992.",
        "The pier is expected to open.",
    )
    rows = archive.predictions("pier").rows
    assert [row.in_context for row in rows] == [False, True, True]
    assert {row.sentence for row in rows[1:]} == {"It will open in 1990.", "It will open in 1991."}


@pytest.mark.parametrize("method", sorted(METHODS.keys() - {"tdrt", "tdpt"}))
def test_japanese_predictions_are_ranked_and_explained(sample, method):
    results = sample.predictions("太陽電池", method=method, explain=True)
    assert "稼働させる予定だ" in "".join(row.sentence for row in results)
    assert all(row.terms for row in results)


def test_each_language_has_its_own_collections(archive_of):
    japanese = [f"{name}のpierは{when}。" for name in NAMES for when in ("1990年に開業する", "1980年に開業した")]
    forecasts = [f"The pier at {name} {n} will open in 1990." for name in NAMES for n in range(5)]
    terms = archive_of(*japanese, *forecasts).terms("pier")
    # Pooled with English that only looks ahead, は and に would be terms of the past.
    assert [(term.language, term.term, term.side, term.past_total) for term in terms] == [("ja", "た", "past", 6)]


def test_tdpt_reads_japanese(archive_of):
    days = {"1980-01-01": "石材", "1981-01-01": "鋼鉄"}
    rows = [{"published": day, "text": f"{name}の桟橋は{word}だ。"} for day, word in days.items() for name in NAMES]
    results = archive_of(*rows).predictions("桟橋", method="tdpt", explain=True)
    assert [[term.term for term in row.terms] for row in results] == [["鋼鉄"]] * 6


@pytest.mark.parametrize("query", ['"(', "…", "NOT"])
def test_a_query_without_words_finds_no_predictions(sample, query):
    assert (sample.predictions(query).total, sample.outcomes(query).total) == (0, 0)
