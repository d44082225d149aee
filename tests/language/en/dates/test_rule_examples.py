"""Every rule reads the examples written beside it, and none of its non-examples."""

import pytest

from chronoseek.core.records import Published
from chronoseek.language.en.dates import find_times, offsets
from chronoseek.language.en.dates.rules import EXAMPLES_PUBLISHED
from chronoseek.language.en.dates.tagger import RULES
from chronoseek.language.en.sentences import split_sentences


def readings(text: str) -> list[tuple[str, str]]:
    times = find_times(text, split_sentences(text), Published(EXAMPLES_PUBLISHED))
    return [(time.rule, time.value) for time in times]


@pytest.mark.parametrize(
    ("rule", "text", "value"), [(rule.name, *example) for rule in RULES for example in rule.examples.items()]
)
def test_rule_reads_its_example(rule: str, text: str, value: str) -> None:
    assert (rule, value) in readings(text)


@pytest.mark.parametrize(("rule", "text"), [(rule.name, text) for rule in RULES for text in rule.non_examples])
def test_rule_passes_over_its_non_example(rule: str, text: str) -> None:
    assert rule not in dict(readings(text))


@pytest.mark.parametrize(("text", "value"), offsets.EXAMPLES.items())
def test_offset_and_its_named_day_are_one_date(text: str, value: str) -> None:
    assert [found for _, found in readings(text)] == [value]


@pytest.mark.parametrize("text", offsets.NON_EXAMPLES)
def test_length_before_a_day_is_no_offset(text: str) -> None:
    assert readings(text)[-1][1] in ("2011-03-07", "2011-03-08", "2011-03-14")


def test_every_rule_has_its_own_name_and_an_example() -> None:
    assert len({rule.name for rule in RULES if rule.examples}) == len(RULES)
