import csv
import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronoseek import ChronoseekError, train
from chronoseek.retrieval.events.candidates import Quoted, batches
from chronoseek.retrieval.events.filter import EventFilter, margins
from chronoseek.retrieval.events.patterns import PatternFinder, mine_patterns, normalized, pairwise_pattern
from chronoseek.retrieval.events.triples import labelled_candidate


def batch(text, query, year, title=""):
    return next(batches([labelled_candidate(Quoted(text, title, "en"), query, year, None)]))


def test_the_papers_worked_example():
    [first] = normalized(
        batch("With more than 333 million adults expected to have diabetes by 2025.", "diabetes", 2025).marked
    )
    [second] = normalized(batch("Air passenger numbers expected to more than double by 2030.", "zeppelin", 2030).marked)
    assert pairwise_pattern(first, second) == "more than * expected to * by [YEAR]"
    assert pairwise_pattern(second, first) == "expected to more than * by [YEAR]"


@given(st.lists(st.tuples(st.lists(st.sampled_from("abcde"), max_size=6), st.booleans()), min_size=1, max_size=8))
def test_mining_agrees_with_the_definitions_applied_to_every_pair(rows):
    made = [
        (pattern, label, tuple(one))
        for i, (one, label) in enumerate(rows)
        for j, (other, _) in enumerate(rows)
        if i != j and (pattern := pairwise_pattern(one, other))
    ]
    frequency, unique = Counter(row[:2] for row in made), {row[0] for row in made}
    expected = {
        (pattern, label)
        for pattern in unique
        for label in (True, False)
        if len({row[2] for row in made if row[0] == pattern}) >= 2
        and frequency[pattern, label] / (frequency[pattern, True] + frequency[pattern, False])
        > sum(own == label for _, own in frequency) / len(unique)
    }
    assert {pattern[:2] for pattern in mine_patterns(*zip(*rows, strict=True), theta=2)} == expected


def test_a_patterns_runs_must_come_in_order():
    finder = PatternFinder(["a b * c d", "c d * a b", "b x"])
    assert list(finder.found_in("a b x c d".split())) == ["a b * c d", "b x"]


def test_the_papers_features():
    features = EventFilter(("UG", "TM", "CT", "SW", "DY")).feature_names
    text = "The pier, founded in 1890, has had the worst luck of any that we know of since 1950."
    assert set(features(batch(text, "pier", 1890, "Storm news"))[0]) >= {"SW", "TM founded in", "CT worst", "UG storm"}
    assert {"UG luck", "UG know", "UG worst", "UG pier"} & set(features(batch(text, "pier", 1890))[0]) == {
        "UG luck",
        "UG know",
    }
    assert {"SW", "DY", "TM since", "UG the"} & set(features(batch(text, "pier", 1950))[0]) == {"DY", "TM since"}


def test_clause_features_follow_the_parse():
    text = "The mayor, who was elected in 1980, closed the pier in 1985."
    own, other = (EventFilter(("CL",)).feature_names(batch(text, "pier", year))[0] for year in (1985, 1980))
    assert "year's clauses " in own and "year's clauses relcl" in other


def test_a_candidate_scores_the_same_in_any_company(sample):
    mentions = [(mention, event.year) for event in sample.events("bridge") for mention in event.mentions]
    found = [labelled_candidate(Quoted(m.sentence, "", "en"), "bridge", year, None) for m, year in mentions]
    found = list(filter(None, found))
    assert len(found) > 10
    assert margins(found * 60).tolist() == [margins([candidate])[0] for candidate in found] * 60


@pytest.mark.parametrize(
    ("topic", "text", "years"),
    [
        ("smoke", "The mill is to lower its smoke by a third below 1975 levels by 1995.", [1995]),
        ("ferry", "The mayor, who was born in 1931, sold the ferry in 1985.", [1985]),
        ("ferry", "Fares on the ferry doubled (Lund, 1983).", []),
        ("ferry", "The ferry sailed at 1915 GMT.", []),
        ("ferry", "March 1, 1987 at 5:20 pm | The ferry is too slow.", []),
    ],
)
def test_a_year_that_dates_something_else_is_no_event(archive_of, topic, text, years):
    assert [event.year for event in archive_of(text).events(topic)] == years


def test_a_filter_that_parses_answers_the_same_from_the_cache(archive_of, tmp_path, monkeypatch):
    EventFilter(("CL",), weights={"year's clauses relcl": -2}, bias=1).save(own := tmp_path / "own.json")
    archive = archive_of("The mayor, who was elected in 1980, closed the pier in 1985.")
    cold = archive.events("pier", filter=own)
    monkeypatch.setattr("chronoseek.language.en.events.syntax.parsed", None)
    assert [event.year for event in cold] == [1985] and archive.events("pier", filter=own) == cold


def test_an_older_filter_is_refused_only_if_its_features_have_changed(tmp_path):
    path, saved = tmp_path / "old.json", {"event_filter": 1, "patterns": [], "weights": {}, "bias": 1}
    path.write_text(json.dumps(saved | {"feature_sets": ["SW", "PP"]}))
    assert EventFilter.load(path).bias == 1
    path.write_text(json.dumps(saved | {"feature_sets": ["UG", "PP"]}))
    with pytest.raises(ChronoseekError, match="Run `train` again"):
        EventFilter.load(path)


@pytest.fixture
def labels(tmp_path):
    """A user for whom only sinkings are events."""
    with (tmp_path / "labels.csv").open("w", newline="") as file:
        writer = csv.writer(file, delimiter=";")
        writer.writerow(["Sentence", "Topic", "Year", "Label"])
        for year in range(1900, 1915):
            writer.writerow([f"The ferry sank in {year}.", "ferry", year, "yes"])
            writer.writerow([f"The ferry was painted in {year}.", "ferry", year, "no"])
    return tmp_path / "labels.csv"


def test_a_users_own_filter_is_trained_and_used(run, labels, archive_of):
    done = run("train", labels, "--features", "sw", "--features", "UG+PP", "--out", "own.json", "--format", "csv")
    assert [(row["features"], row["f1"]) for row in csv.DictReader(done.stdout.splitlines())][::2] == [
        ("accept everything", "0.667"),
        ("UG+PP", "1.0"),
    ]
    archive = archive_of("The barge sank in 1950.", "The barge was painted in 1960.")
    assert [event.year for event in archive.events("barge")] == [1950, 1960]
    assert [event.year for event in archive.events("barge", filter=labels.with_name("own.json"))] == [1950]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("It sank in 1900.;it;1900;maybe", "neither 1 nor 0"),
        ("It sank in 1900.;it;1901;1", "falls in 1901"),
        ("It sank in 1900.;ferry;1900;1", "does not hold"),
        ("It sank in 1900.;;1900;1", 'no "query"'),
    ],
)
def test_a_bad_label_is_named_by_its_line(labels, row, message):
    labels.write_text(labels.read_text() + row)
    with pytest.raises(ChronoseekError, match=f"line 32: .*{message}"):
        train(labels)


@pytest.mark.parametrize(("name", "signature"), [("plot.svg", b"<?xml"), ("plot.PNG", b"\x89PNG")])
def test_a_plot_is_written_whatever_the_text(run, archive_of, tmp_path, name, signature):
    archive = archive_of(r"The ferry will cost $5 or $\x{ <b> in 1990.")
    assert run("events", "ferry", "--plot", name, "--archive", archive.folder).returncode == 0
    assert (tmp_path / name).read_bytes().startswith(signature)
