"""Finding the few places where a rule may apply, and the rules that match there."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, product, repeat

import numpy as np
from numpy.typing import NDArray

from .rules import (
    ANY_NUMBER,
    DIGIT_GROUPS,
    FOUR_DIGITS,
    GLUED_HOUR,
    GLUED_YEAR,
    NTH,
    SET_OFF_PAIR,
    TENS,
    EnRule,
    expanded,
)

LONGEST_LEAD = 56
"""Characters of an expression that can come before its trigger."""
SHORTEST_SIFTED = 1500
"""Characters. In a shorter text, the pattern alone finds the triggers sooner than arrays can be set up."""

Patterns = list[tuple[EnRule, re.Pattern[str]]]
_INNER_WORDS = frozenset("of in on and or through until".split())
"""No expression begins with one."""

# What follows a first digit. `_SHAPE_OPENINGS` must allow each.
_SHAPES = {
    TENS: r"(?:\d\d)?0(?:s|(?= s ))",
    FOUR_DIGITS: r"\d\d\d",
    NTH: r"\d?(?:st|nd|rd|th|d)",
    GLUED_HOUR: r"\d?[ap]m?",
    DIGIT_GROUPS: r"\d?(?= \d\d?(?:[ap]m?)? )",
    SET_OFF_PAIR: r"(?<=\w  \d)\d",
}
_SHAPE_NAMES = [*_SHAPES, GLUED_YEAR]
_SHAPE = "|".join(f"({shape})" for shape in _SHAPES.values())
_IDLE = "(?<![a-z] second)(?<! i am)"
"""Triggers that are common, and no time where they stand."""

_SHAPE_OPENINGS = {b"fy00", b"0 0", b"00", b"0a", b"0d", b"0n", b"0p", b"0r", b"0s", b"0t"}
"""How the shapes can begin, with 0 for each digit."""
_ZEROED = bytes(ord("0") if chr(code).isdigit() or code > 127 else code for code in range(256))
_OPENING_BITS = 18
_MIX, _SHIFT = np.uint32(0x9E3779B1), np.uint32(32 - _OPENING_BITS)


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


@cache
def _vocabulary(rule: EnRule) -> frozenset[str]:
    words = re.findall(r"(?<!\\)[a-z]+", re.sub(r"\(\?P<\w+>", "(", rule.pattern))
    return frozenset([*words, ANY_NUMBER] if re.search(r"\d|\\d", rule.pattern) else words)


def _bits(words_by_rule: Iterable[Iterable[str]]) -> dict[str, int]:
    """For each word, the rules that have it, as a bit for each."""
    bits: dict[str, int] = {}
    for at, words in enumerate(words_by_rule):
        for word in words:
            bits[word] = bits.get(word, 0) | 1 << at
    return bits


class RuleGroup:
    """The rules of one trigger, in order of preference. A choice of them is a number with a bit for each."""

    def __init__(self, rules: Sequence[EnRule]) -> None:
        self._rules = rules
        self.all = (1 << len(rules)) - 1
        self._spelling = _bits(map(_vocabulary, rules))
        self._needing = _bits(rule.needs for rule in rules)
        self._needless = sum(1 << at for at, rule in enumerate(rules) if not rule.needs)
        self.patterns = cache(self._patterns)

    def _patterns(self, chosen: int) -> Patterns:
        return [(rule, _compiled(rule)) for at, rule in enumerate(self._rules) if chosen >> at & 1]

    def starts(self, bare: str, earliest: int, trigger: int) -> tuple[list[tuple[int, int]], int]:
        """Where an expression may begin, leftmost last, each with the rules that spell out every word from there to
        the trigger; and the rules that have what they need."""
        spelled, supplied, end = self.all, self._needless, trigger - 1
        starts = [(trigger, spelled)]
        if trigger - LONGEST_LEAD > earliest:
            earliest = trigger - LONGEST_LEAD
        while end > earliest:
            at = bare.rfind(" ", 0, end) + 1
            if at < end:
                word = bare[at:end] if bare[at] > "9" else ANY_NUMBER
                spelled &= self._spelling.get(word, 0)
                if not spelled or at < earliest:
                    break
                if word not in _INNER_WORDS:
                    starts.append((at, spelled))
                supplied |= self._needing.get(word, 0)
            end = at - 1
        at = trigger
        while self._needing and (end := bare.find(" ", at, trigger + LONGEST_LEAD)) >= 0:
            if at < end:
                word = bare[at:end] if bare[at] > "9" else ANY_NUMBER
                if word in self._needing:
                    supplied |= self._needing[word]
                if word not in self._spelling and at > trigger:
                    break
            at = end + 1
        return starts, supplied


class Scanner:
    """One pass over a text for the triggers of all rules."""

    def __init__(self, rules: Sequence[EnRule]) -> None:
        triggers = {trigger for rule in rules for trigger in rule.triggers}
        owners = {trigger: tuple(rule for rule in rules if trigger in rule.triggers) for trigger in triggers}
        shared = {own: RuleGroup(own) for own in set(owners.values())}
        self.groups = {trigger: shared[own] for trigger, own in owners.items()}
        self._by_word = {f" {trigger}": group for trigger, group in self.groups.items()}
        self._by_shape = {number: self.groups[name] for number, name in enumerate(_SHAPE_NAMES, 1)}
        spelt = [trigger for trigger in triggers if trigger[0] != "#"]
        words = "|".join(_branches(spelt))
        # The leading space lets the engine skip from word to word.
        self._pattern = re.compile(rf" (?:{words}|\d(?:{_SHAPE})|fy\d{{4}}())(?= ){_IDLE}", re.ASCII)
        self._may_open = np.zeros(2**_OPENING_BITS, bool)
        self._may_open[_slots(np.frombuffer(b"".join(_openings(spelt)), np.uint32))] = True

    def triggers(self, bare: str) -> list[tuple[int, RuleGroup]]:
        """The offset of each trigger in a folded text, with its rules."""
        by_word, by_shape, found, read_to = self._by_word.get, self._by_shape, [], 0
        for match in self._matches(bare):
            start, end = match.span()
            if start >= read_to:
                found.append((start, by_word(match[0]) or by_shape[match.lastindex or 0]))
                read_to = end
        return found

    def _matches(self, bare: str) -> Iterator[re.Match[str]]:
        """The pattern's matches, which may overlap. In a long text, arrays first dismiss words by how they begin."""
        if len(bare) < SHORTEST_SIFTED:
            return self._pattern.finditer(f" {bare}")
        plain = f" {bare}    ".encode("latin-1").translate(_ZEROED)
        starts = (np.frombuffer(plain, np.uint8, len(bare)) == ord(" ")).nonzero()[0]
        openings = np.ndarray(len(bare), np.uint32, plain, 1, (1,))[starts]
        likely = starts[self._may_open.take(_slots(openings))].tolist()
        return filter(None, map(self._pattern.match, repeat(f" {bare}"), likely))


def _openings(words: Iterable[str]) -> Iterator[bytes]:
    """Every four bytes with which a trigger can begin, with 0 for each digit and for each letter beyond ASCII."""
    for known in {f"{word} "[:4].encode().translate(_ZEROED) for word in words} | _SHAPE_OPENINGS:
        for rest in product(b" 0abcdefghijklmnopqrstuvwxyz", repeat=4 - len(known)):
            yield known + bytes(rest)


def _slots(openings: NDArray[np.uint32]) -> NDArray[np.uint32]:
    slots: NDArray[np.uint32] = openings * _MIX >> _SHIFT
    return slots
