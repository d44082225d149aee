from math import sqrt

import pytest

from chronoseek import Archive, Scope
from chronoseek.analysis.evaluation.experiments.strategies import paired_t_test


def test_years_count_articles_that_write_them_out(archive_of):
    archive = archive_of(
        "It was built in 1950. It opened in 1950. It will close next year.",
        "It will open in 1990.",
        {"published": "1990-06-01", "text": "It opened in May 1990."},
    )
    assert [tuple(vars(row).values()) for row in archive.experiment("years")] == [(1950, 1, 0), (1990, 2, 1)]
    assert [row.articles for row in archive.experiment("years", scope=Scope.of(1989))] == [1, 1]


@pytest.fixture
def triples(sheet):
    years = range(1990, 2005)
    events = [(f"The bridge opens in {year}.", "bridge", year, 1, "1987-03-02") for year in years]
    others = [(f"Taxes fall by {year} said bridge staff.", "bridge", year, 0, "1987-03-02") for year in years[:10]]
    return sheet("text query year label published", *events, *others)


def test_features_are_cross_validated_without_an_archive(triples, tmp_path):
    rows = Archive(tmp_path / "none").experiment("features", labels=triples, methods="UG")
    assert [tuple(vars(row).values()) for row in rows] == [("accept everything", 25, 0.6, 1, 0.75), ("UG", 25, 1, 1, 1)]


def test_patterns_are_listed_by_side_and_sign(sheet, tmp_path):
    words = "red old new long wide iron stone rail toll foot swing rope".split()
    events = [(f"{word} bridge opens in 1990", "bridge", 1990, 1, "1987-03-02") for word in words]
    others = [(f"{word} taxes fall by 1990 near bridge", "bridge", 1990, 0, "1987-03-02") for word in words[:11]]
    labels = sheet("text query year label published", *events, *others)
    rows = Archive(tmp_path).experiment("patterns", labels=labels, top=1)
    assert [(row.side, row.positive, row.sentences) for row in rows] == [("future", True, 12), ("future", False, 11)]
    assert rows[0].pattern.startswith("[QUERY] opens")
    assert rows[1].pattern.startswith("taxes fall")


def test_two_calls_miss_events_whose_year_is_not_written(archive_of):
    archive = archive_of(
        "The bridge will open in 1990.", "The bridge will close next year.", "The bridge was built in 1950."
    )
    rows = {(row.side, row.search): row for row in archive.experiment("strategies", "bridge")}
    found = {place: (row.mentions, row.events, row.recall) for place, row in rows.items()}
    assert found["future", "exhaustive"] == (2, 2, 1)
    assert found["future", "plain"] == found["future", "YE"] == (1, 1, 0.5)
    assert found["past", "plain"] == (1, 1, 1)
    assert [rows["future", name].strategy for name in ("YE*CT", "[YE]*CT")] == ["static", "dynamic"]


def test_an_article_counts_once_for_an_event(archive_of):
    archive = archive_of("The bridge will open in 1990. Officials say the bridge will open in 1990.")
    [row] = (row for row in archive.experiment("strategies", "bridge") if row.against == "[YE]*CT")
    assert (row.mentions, row.events) == (1, 1)


def test_the_t_test_is_paired():
    # The differences 1, 2, 3 have mean 2 and deviation 1. With two degrees of freedom, p = 1 - t / sqrt(t² + 2).
    t = 2 * sqrt(3)
    assert paired_t_test([11, 102, 1003], [10, 100, 1000]) == (round(t, 2), round(1 - t / sqrt(t * t + 2), 3))


@pytest.mark.parametrize(("these", "those"), [([3], [1]), ([2, 5], [2, 5])])
def test_there_is_no_t_without_variation(these, those):
    assert paired_t_test(these, those) == (None, None)
