import pytest

from chronoseek import ApiSettings, ChronoseekError, Scope
from chronoseek.retrieval.events.expansion import BEST, expanded, year_expressions
from chronoseek.retrieval.query.syntax import parse, word_count

WIRE = (
    "The ferry will be replaced in 1995. Islanders have asked for a larger boat for years. "
    "The county has set money aside. Tenders go out shortly."
)


def years(timeline):
    return [(event.year, event.direction) for event in timeline]


def test_only_the_querys_own_year_is_its_event(archive_of):
    text = "Brazil signed an agreement for the 2014 World Cup and 2016 Olympic Games."
    archive = archive_of({"published": "2009-12-03", "text": text})
    assert years(archive.events("Olympic")) == [(2016, "future")]
    assert years(archive.events('"World Cup"')) == [(2014, "future")]


def test_a_year_stays_with_its_own_half_of_a_pair(archive_of):
    archive = archive_of("Rio will stage the Olympic Games in 2016 and the World Cup in 2014.")
    assert years(archive.events("Olympic")) == [(2016, "future")]


def test_copies_that_differ_by_a_dateline_are_one_report(archive_of):
    story = "The dam on the upper river will be finished in 1995, the ministry said."
    [event] = archive_of(story, f"OSLO (AP) - {story}").events("dam")
    assert (event.attention, len(event.mentions)) == (1, 2)


def test_relative_dates_count_but_datelines_and_decades_do_not(archive_of):
    archive = archive_of(
        "The ferry will be sold next year.",
        "The ferry sank in 1887.",
        "The ferry was popular in the 1920s.",
        "Copyright 2019 Ferry News.",
    )
    assert years(archive.events("ferry")) == [(1887, "past"), (1988, "future")]
    assert years(archive.events("ferry", strategy="plain")) == [(1887, "past")]


def test_as_of_decides_the_direction_and_hides_later_reports(archive_of):
    archive = archive_of(
        "The pier will open in 1990.", {"published": "1990-06-02", "text": "The pier opened yesterday."}
    )
    [before], [after] = archive.events("pier", Scope.of(as_of=1988)), archive.events("pier")
    assert (before.direction, before.foreseen, len(before.mentions)) == ("future", True, 1)
    assert (after.direction, after.foreseen, after.attention) == ("past", False, 2)
    assert after.sentence == "The pier opened yesterday."


def test_the_year_of_as_of_is_past_but_for_predictions(archive_of):
    archive = archive_of("The pier burned in January 1987.", "The pier will reopen in October 1987.")
    assert years(archive.events("pier")) == [(1987, "past"), (1987, "future")]
    assert len(archive.events("pier", direction="future")) == 1


def test_a_reprint_is_a_mention_but_adds_no_attention(archive_of):
    [event] = archive_of(
        WIRE,
        {"published": "1987-03-03", "text": WIRE.replace("will be replaced", "is to be replaced")},
        {"published": "1987-03-04", "text": "Councillors agreed to replace the ferry in 1995."},
    ).events("ferry")
    assert (event.attention, [mention.reprint for mention in event.mentions]) == (2, [False, True, False])


@pytest.mark.parametrize(
    ("topic", "one", "other"),
    [
        ("Acme", "Acme will build a plant in Poland in 1990.", "Acme will build a plant in Mexico in 1990."),
        ("nuclear", "Japan will phase out nuclear power by 2040.", "Germany will phase out nuclear power by 2040."),
        ("moon", "Apollo 11 landed on the moon in 1969.", "Apollo 12 landed on the moon in 1969."),
        ("school", "The school will open in 1990.", "The school will not open in 1990."),
        ("Acme", "Acme will open a plant in 1990.", "Acme will close a plant in 1990."),
        ("Olympic", "The Olympic stadium will open in 1990.", "The Olympic village will open in 1990."),
        ("pier", "The pier will be painted in May 1990.", "The pier will be painted in October 1990."),
        ("pier", "The pier will be painted in 1990.", "A concert will be held on the pier in 1990."),
    ],
)
def test_different_events_stay_apart(archive_of, topic, one, other):
    assert [event.attention for event in archive_of(one, other).events(topic)] == [1, 1]


def test_every_mention_is_a_quote_from_its_article(sample):
    timeline = sample.events("bridge OR barrage")
    assert sum(len(event.mentions) for event in timeline) == timeline.accepted > 30
    for mention in (mention for event in timeline for mention in event.mentions):
        assert getattr(sample.show(mention.key).article, mention.field)[mention.start : mention.end] == mention.sentence


def test_a_limit_keeps_the_span_of_the_timeline(sample):
    every = sample.events("bridge")
    assert years(sample.events("bridge", limit=len(every.years))) == sorted(every.years)


def test_year_expressions_are_table_1_in_2009():
    assert year_expressions(2009, 1) == [*range(2010, 2021), 2025, 2030, 2035, 2040, 2050, 2100]
    assert year_expressions(2009, 2) == [year for year in range(2021, 2040) if year % 5]


def test_an_expanded_query_is_equation_2_within_the_limit():
    groups = [["2010", "2011"], ["goal", '"next year"', "peak"]]
    assert expanded('"solar cell', groups, 32) == '"solar cell" AND (2010 OR 2011) AND (goal OR "next year" OR peak)'
    assert expanded("a OR b", groups, 5) == "(a OR b) AND (2010 OR 2011) AND (goal)"
    with pytest.raises(ChronoseekError, match="no room"):
        expanded("a b c d", groups, 5)


@pytest.mark.parametrize("direction", BEST)
def test_static_pages_on_and_dynamic_asks_anew(archive_of, direction):
    archive = archive_of(*(f"Yard {n}, founded in 1900, has a goal for 1990." for n in range(3)))

    def calls(strategy):
        return archive.events("yard", direction=direction, strategy=strategy, api=ApiSettings(page_size=1)).calls

    static, dynamic = calls("static"), calls("dynamic")
    assert [(call.query, call.rank) for call in static] == [(static[0].query, 1), (static[0].query, 2)]
    assert [call.rank for call in dynamic] == [1, 1]
    assert static[0].query == dynamic[0].query != dynamic[1].query
    assert all(word_count(parse(call.query)) <= 32 for call in dynamic)


def test_a_strategy_sees_only_snippets(archive_of):
    archive = archive_of("The ferry " + "which is very old and very slow, " * 2 + "will be replaced in 1995.")
    assert archive.events("ferry").candidates == 1
    assert archive.events("ferry", strategy="plain").candidates == 0
    assert archive.events("ferry", strategy="static", expansion="YE", direction="future").candidates == 1


def test_a_sentence_that_two_calls_cut_differently_is_one_mention(archive_of):
    filler = "as the people of the outer islands have been told so often and for so long, "
    archive = archive_of(f"By 2001, {filler * 2}the ferry will be replaced in 1988, {filler}or 1990, {filler}its goal.")
    mentions = [e.mentions for e in archive.events("ferry", strategy="dynamic", direction="future") if e.year == 1988]
    assert [len(same) for same in mentions] == [1]


def test_expansion_terms_are_mined_by_their_ratio(archive_of):
    texts = ["The goal is {} ships by 1999.", "The yard was founded in 1900 with {} ships.", "It had {} ships by 1950."]
    terms = archive_of(*(text.format(n) for text in texts for n in range(4))).expansion_terms()
    best = {(term.side, term.kind): term for term in reversed(terms.rows)}
    assert (best["future", "CT"].term, best["future", "CT"].ratio) == ("goal", 1)
    assert (best["future", "TM"].term, best["future", "TM"].ratio) == ("by", 0.5)
    assert (best["past", "TM"].term, best["past", "TM"].sentences) == ("in", 4)
