"""Finding the few places where a rule may apply, and the rules that match there."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import groupby

from .rules import DIGIT_GROUPS, FOUR_DIGITS, GLUED_HOUR, NTH, SET_OFF_PAIR, TENS, EnRule, expanded

LONGEST_LEAD = 56
"""Characters of an expression that can come before its trigger."""
FARTHEST_NEED = 64
"""Characters after a trigger that are searched for the words which a rule needs."""

# What follows a first digit. With that digit taken out, the engine passes over other words at a glance.
_SHAPES = {
    FOUR_DIGITS: r"\d\d\ds?",
    TENS: r"0s",
    NTH: r"\d?(?:st|nd|rd|th|d)",
    GLUED_HOUR: r"\d?[ap]m?",
    DIGIT_GROUPS: r"\d?(?= \d\d?(?:[ap]m?)? )",
    SET_OFF_PAIR: r"(?<=\w  \d)\d",
}
_SHAPE_NAMES = [*_SHAPES, FOUR_DIGITS]  # the last for "FY2013"
_SHAPE = "|".join(f"({shape})" for shape in _SHAPES.values())


@cache
def _compiled(rule: EnRule) -> re.Pattern[str]:
    return re.compile(expanded(f"(?:{rule.pattern})"))


def _branches(words: Iterable[str]) -> list[str]:
    """The alternatives of a trie-shaped pattern, which never reads a letter twice."""
    branches = []
    for first, group in groupby(sorted(words), key=lambda word: word[:1]):
        rests = _branches(word[1:] for word in group) if first else [""]
        branches.append(first + (rests[0] if len(rests) == 1 else f"(?:{'|'.join(rests)})"))
    return branches


class RuleGroup:
    """The rules of one trigger, in order of preference."""

    def __init__(self, rules: Sequence[EnRule]) -> None:
        self.rules = rules
        self._needed = frozenset(word for rule in rules for word in rule.needs)

    def at(self, bare: str, trigger: int) -> "RuleGroup":
        """The rules that have what they need near this trigger."""
        if not self._needed:
            return self
        words = bare[trigger - LONGEST_LEAD if trigger > LONGEST_LEAD else 0 : trigger + FARTHEST_NEED].split()
        return _with_words(self, self._needed.intersection(words))

    @cached_property
    def patterns(self) -> list[tuple[EnRule, re.Pattern[str]]]:
        return [(rule, _compiled(rule)) for rule in self.rules]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(re.findall(r"(?<!\\)[a-z]+", " ".join(rule.pattern for rule in self.rules)))

    def starts(self, bare: str, earliest: int, trigger: int) -> list[int]:
        """Where an expression may begin, leftmost first: the trigger and the rules' words before it."""
        starts = [trigger]
        vocabulary = self.vocabulary
        cut = trigger - LONGEST_LEAD > earliest
        words = bare[trigger - LONGEST_LEAD if cut else earliest : trigger].split(" ")
        at = trigger + 1
        for word in words[:0:-1] if cut else words[::-1]:
            at -= len(word) + 1
            if word:
                if word not in vocabulary and not word[0].isdigit():
                    break
                starts.insert(0, at)
        return starts


@cache
def _group_of(rules: tuple[EnRule, ...]) -> RuleGroup:
    return RuleGroup(rules)


@lru_cache(maxsize=4096)
def _with_words(group: RuleGroup, words: frozenset[str]) -> RuleGroup:
    return _group_of(tuple(rule for rule in group.rules if not rule.needs or not words.isdisjoint(rule.needs)))


class Scanner:
    """One pass over a text for the triggers of all rules."""

    def __init__(self, rules: Sequence[EnRule]) -> None:
        triggers = {trigger for rule in rules for trigger in rule.triggers}
        owners = {trigger: tuple(rule for rule in rules if trigger in rule.triggers) for trigger in triggers}
        self.groups = {trigger: _group_of(own) for trigger, own in owners.items()}
        words = "|".join(_branches(trigger for trigger in triggers if trigger.isalnum()))
        # The leading space lets the engine skip from word to word.
        self._pattern = re.compile(rf" (?:{words}|\d(?:{_SHAPE})|fy\d{{4}}())(?= )", re.ASCII)

    def triggers(self, bare: str) -> Iterator[tuple[int, RuleGroup]]:
        """The offset of each trigger in a folded text, with its rules."""
        groups = self.groups
        for match in self._pattern.finditer(f" {bare} "):
            shape = match.lastindex
            yield match.start(), groups[_SHAPE_NAMES[shape - 1] if shape else match[0][1:]]
