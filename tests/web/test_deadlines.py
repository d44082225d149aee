"""Which predictions the chart joins as one deadline that moved."""

from datetime import date

import pytest

from chronoseek.analysis.outcomes.claims import Claim
from chronoseek.analysis.outcomes.threads import group_by_event
from chronoseek.analysis.outcomes.verdicts import Outcome
from chronoseek.core.records import Period, Published


def sizes(*sentences, years_apart=1):
    """Of the threads, where each sentence foresees the year after its own."""
    years = range(1990, 2100, years_apart)
    claims = (
        Claim(str(year), Published(date(year, 3, 1)), text.format(year + 1), target=Period.of_year(year + 1))
        for year, text in zip(years, sentences, strict=False)
    )
    return [len(group) for group in group_by_event(Outcome.of(claim, "unresolved") for claim in claims)]


@pytest.mark.parametrize(
    "sentence",
    [
        "In PLACE, the minimum wage will rise in {}.",
        "PLACE's minimum wage will rise in {}.",
        "The minimum wage in PLACE will rise in {}.",
        "The minimum wage will rise in PLACE in {}.",
    ],
)
def test_two_places_have_two_deadlines(sentence):
    assert sizes(*(sentence.replace("PLACE", place) for place in ("Wexley", "Wexley", "Norbury"))) == [2, 1]


def test_a_prediction_without_a_place_does_not_tie_two_places_together():
    assert sizes(*(f"The wage will rise{place} in {{}}." for place in ("", " in Wexley", " in Norbury"))) == [2, 1]


def test_two_speakers_can_tell_of_one_deadline():
    assert sizes(*(f"{name} said that the pier will open in {{}}." for name in ("Ann Reed", "Tom Vane"))) == [2]


def test_a_passing_mention_joins_nothing_but_a_headline_does():
    promise = "The pier will open in {}."
    assert sizes(promise, "Pier opening put back to {}") == [2]
    assert sizes(promise, "Anglers, traders and bathers at odds over pier opening hours and tolls for {}") == [1, 1]


def test_what_is_foreseen_long_after_a_deadline_is_another_occasion():
    twice = ["The council will raise the rates in {}."] * 2
    assert (sizes(*twice, years_apart=2), sizes(*twice, years_apart=3)) == ([2], [1, 1])
