"""The SVM filter (sections 2.3 and 2.4): does this year belong to this query in this sentence?"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Self

from ...errors import InputError, UsageError
from ...language.en.parts import CONTENT_PARTS, part_of
from ...language.en.shipped import EVENT_FILTER
from ...language.tokens import split_words
from .candidates import Candidate
from .clauses import clause_features, nearest_pair
from .expansion import shipped_terms
from .patterns import PatternFinder, normalized

FEATURE_SETS = ("UG", "TM", "CT", "SW", "DY", "PP", "CL")
"""The paper's six, and clause structure."""
SHIPPED_FEATURES = "UG+SW+DY+CL"
SAME_WINDOW = 10
"""ω, in tokens. The paper does not give it."""
FILE_VERSION = 1


def parse_features(notation: str) -> tuple[str, ...]:
    """From the paper's notation, such as `UG+TM+CT`."""
    named = set(re.split(r"[+,*\s]+", notation.strip().upper()))
    if not named <= set(FEATURE_SETS):
        raise UsageError(f'"{notation}" is not a list of features. Join any of {", ".join(FEATURE_SETS)} with +.')
    return tuple(name for name in FEATURE_SETS if name in named)


@dataclass(frozen=True)
class EventFilter:
    """A linear SVM over binary features, each known by a readable name."""

    feature_sets: tuple[str, ...]
    patterns: Sequence[str] = ()
    weights: Mapping[str, float] = field(default_factory=dict)
    bias: float = 0

    def margin(self, candidate: Candidate) -> float:
        """Above 0 for an event."""
        weight = self.weights.get
        return self.bias + sum([weight(name, 0) for name in self.features(candidate)])

    def features(self, candidate: Candidate) -> list[str]:
        parts = "".join(map(part_of, candidate.tokens))
        q, y = nearest_pair(parts)
        wanted, found = self.feature_sets, list[str]()
        if "UG" in wanted:
            found += _unigrams(candidate)
        if "TM" in wanted or "CT" in wanted:
            found += _expansion_terms(candidate, wanted)
        if "SW" in wanted and q >= 0 and abs(q - y) < SAME_WINDOW:
            found.append("SW")
        if "DY" in wanted and q >= 0 and "O" in parts[min(q, y) : max(q, y)]:
            found.append("DY")
        if "PP" in wanted:
            found += (f"PP {pattern}" for pattern in self._finder.found_in(normalized(candidate)))
        if "CL" in wanted:
            found += clause_features(candidate, parts, q, y)
        return list(dict.fromkeys(found))

    @cached_property
    def _finder(self) -> PatternFinder:
        return PatternFinder(self.patterns)

    def save(self, path: Path) -> None:
        fields = {name: getattr(self, name) for name in ("feature_sets", "patterns", "bias", "weights")}
        path.write_text(json.dumps({"event_filter": FILE_VERSION} | fields, indent=0) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            saved = json.loads(path.read_bytes())
            if saved["event_filter"] != FILE_VERSION:
                raise InputError(f"{path} was trained by another version of Chronoseek. Run `train` again.")
            weights = {name: float(weight) for name, weight in saved["weights"].items()}
            return cls(tuple(saved["feature_sets"]), saved["patterns"], weights, float(saved["bias"]))
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}.") from error
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(f"{path} is not a filter that `chronoseek train` wrote.") from None


@cache
def shipped_filter() -> EventFilter:
    return EventFilter.load(EVENT_FILTER)


def _unigrams(candidate: Candidate) -> Iterator[str]:
    """The paper's vector (q, y, ug1 ... ugN). Content words stand in for its nouns and verbs."""
    yield f"query {candidate.topic.lower()}"
    yield f"year {candidate.year}"
    for word in (*candidate.tokens, *split_words(candidate.title)):
        if part_of(word) in CONTENT_PARTS and word.isalpha():
            yield f"UG {word.lower()}"


def _expansion_terms(candidate: Candidate, wanted: Sequence[str]) -> Iterator[str]:
    line = f" {' '.join(split_words(candidate.sentence.lower()))} "
    for term in shipped_terms():
        if term.kind in wanted and f" {term.term} {candidate.year if term.kind == 'TM' else ''}" in line:
            yield f"{term.kind} {term.term}"
