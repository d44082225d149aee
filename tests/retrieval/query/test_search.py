from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronoseek import ApiSettings, ChronoseekError, Scope
from chronoseek.language.periods import parse_period
from chronoseek.retrieval.query.syntax import parse
from chronoseek.retrieval.snippets import Snippets

TEXTS = (
    "Halley's comet returns.",
    "Apollo 11: the landing was watched in the U.S. by millions.",
    "Solar cells make electricity.",
    "A cell under solar glare.",
    "The café sells oil and gas.",
    "Oil prices fell.",
)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("Halley's comet", [0]),
        ("halley’s COMET?", [0]),
        ("Apollo 11: landing", [1]),
        ("U.S.", [1]),
        ("solar cell", [2, 3]),
        ('"solar cell"', [2]),
        ("“solar cell", [2]),
        ('"solar cel*"', [2]),
        ("electricit*", [2]),
        ("apol*", [1]),
        ("cafe", [4]),
        ("oil AND NOT gas", [5]),
        ("oil NOT gas", [5]),
        ("oil and gas", [4]),
        ("oil,gas", [4]),
        ("NOT (oil OR solar)", [0, 1]),
        ("comet OR oil gas", [0, 4]),
        ("(comet OR oil) gas", [4]),
        ("(comet OR", [0]),
        ("comet) AND", [0]),
        ("title:comet", []),
        ("*", []),
    ],
)
def test_query_syntax(archive_of, query, expected):
    assert sorted(hit.article for hit in archive_of(*TEXTS).search(query)) == [f"a{i}" for i in expected]


@given(st.lists(st.sampled_from([*"\"()*:'-+^~\\/[]{} \0", "AND", "OR", "NOT", "bridge", "é", "\udc80"])).map("".join))
def test_no_query_raises(sample, query):
    results = sample.search(query, limit=1)
    assert len(results) == min(results.total, 1)


def test_a_query_past_the_limits_is_refused():
    for query in ("(" * 60 + "a", "a " * 6000):
        with pytest.raises(ChronoseekError):
            parse(query)


def test_bm25_ranks_the_article_about_the_topic_first(archive_of):
    archive = archive_of("A long report that mentions the ferry once among many other things.", "Ferry after ferry.")
    assert [hit.article for hit in archive.search("ferry")] == ["a1", "a0"]


def test_scope(archive_of):
    days = ["1987-03-02", "1987-04", "1988-01-01"]
    archive = archive_of(*({"published": day, "text": "Ferry.", "source": day[:4] + " Post"} for day in days))

    def published(**scope):
        return sorted(hit.published for hit in archive.search("ferry", Scope.of(**scope)))

    assert published(as_of="1987-04-15") == days[:1]
    assert published(as_of=1987) == published(until="April 1987") == published(source="1987 post") == days[:2]
    assert published(since=date(1987, 4, 15)) == days[1:]
    assert '"1987 Post"' in archive.search("ferry", Scope.of(source="1987")).remarks[0]


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("2030", "2030"),
        ("May 2030", "2030-05"),
        ("2030s", "2030/2039"),
        ("2020-2030", "2020/2030"),
        ("2030-05..2030-06", "2030-05/2030-06"),
    ],
)
def test_periods(typed, label):
    assert parse_period(typed).label() == label


@pytest.mark.parametrize("typed", ["03/04/2011", "soon", "2030..2020", "..", "87"])
def test_an_unclear_period_is_refused(typed):
    with pytest.raises(ChronoseekError):
        parse_period(typed)


def snippet(query, text, window):
    return Snippets(query, window).of(text)


def test_a_snippet_is_windows_around_the_terms_with_gaps_marked():
    text = "One two three ferry four five six seven eight\nnine toll ten eleven twelve."
    assert snippet(parse("ferry toll"), text, 2) == "… two three ferry four five … eight nine toll ten eleven …"
    assert snippet(parse("ferry toll"), text, 3) == " ".join(text.split())
    assert snippet(parse("absent"), text, 1) == "One two three …"


def test_a_snippet_prefers_the_place_where_the_terms_meet():
    text = "Ferry " + "x x x x x x ferry " * 6 + "toll rises."
    assert "ferry toll rises." in snippet(parse("ferry toll"), text, 2)


def test_the_api_pages_through_the_same_ranking_until_its_budget_is_spent(sample):
    everything, api = sample.search("the").rows, sample.search_api()
    assert len(everything) > 100
    assert api.search("the").rows == everything[:50]
    assert api.search("the", 51).rows == everything[50:100]
    with pytest.raises(ChronoseekError, match="allows 2 calls"):
        api.search("the", 101)
    assert [(call.rank, call.returned) for call in api.calls] == [(1, 50), (51, 50)]


def test_the_api_takes_32_words_and_a_refusal_is_free(sample):
    api = sample.search_api()
    with pytest.raises(ChronoseekError, match="33 words"):
        api.search(" OR ".join(['"the bridge"'] * 16) + " toll")
    assert api.search(" OR ".join(['"the bridge"'] * 16)).rows
    assert len(api.calls) == 1


def test_the_apis_settings(sample):
    results = sample.search_api(settings=ApiSettings(page_size=3, window=1, budget=3)).pages("bridge")
    assert len(results) == 9
    assert all(len(hit.snippet.split()) <= 15 for hit in results)
    assert "3 of 3 calls" in results.remarks[0]
