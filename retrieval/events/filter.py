"""The SVM filter (sections 2.3 and 2.4): does this year belong to this query in this sentence?"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ...core.errors import InputError, UsageError
from ...language.events import grammar
from ...language.marked import Features, Flags, among, numbered
from ...language.registry import DEFAULT, model_file
from .candidates import Batch, Candidate, batches
from .expansion import KINDS, shipped_terms
from .patterns import PatternFinder, normalized

FEATURE_SETS = ("UG", "TM", "CT", "SW", "DY", "PP", "CL")
"""The paper's six, and clause structure."""
SHIPPED_FEATURES = "UG+SW+DY+CL"
SAME_WINDOW = 10
"""ω, in tokens. The paper does not give it."""
FILE_VERSION = 1
FILTER_FILE = "event-filter.json"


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
    languages: Sequence[str] = ()
    """Those that it was trained on. With none, it serves any."""

    def margins(self, batch: Batch) -> NDArray[np.float64]:
        """Above 0 for an event."""
        total, weight = np.full(len(batch.candidates), float(self.bias)), self.weights.get
        for rows, codes, names in self.features(batch):
            total += np.bincount(rows, np.array([weight(name, 0) for name in names], float)[codes], len(total))
        total[batch.marked.any(among(batch.marked.pos_tags, "X")) & (batch.marked.pairs[0] < 0)] = -np.inf
        # The order of a sum must not decide a tie.
        return total.round(8)

    def features(self, batch: Batch) -> Iterator[Features]:
        found, marked, wanted = batch.candidates, batch.marked, self.feature_sets
        q, y = marked.pairs
        if "UG" in wanted:
            yield from _unigrams(batch)
        if "TM" in wanted or "CT" in wanted:
            yield Features.listed(_expansion_terms(batch, wanted))
        if "SW" in wanted:
            yield _where("SW", (q >= 0) & (abs(q - y) < SAME_WINDOW))
        if "DY" in wanted:
            others, starts = np.flatnonzero(among(marked.pos_tags, "O")), marked.offsets[:-1]
            yield _where("DY", (q >= 0) & (np.searchsorted(others, starts + q) != np.searchsorted(others, starts + y)))
        if "PP" in wanted:
            yield Features.listed((f"PP {p}" for p in self._finder.found_in(words)) for words in normalized(marked))
        if "CL" in wanted:
            ahead = np.array([c.mention.is_ahead for c in found])
            written = np.array([c.mention.is_written_in(c.sentence, c.language) for c in found])
            yield from grammar(batch.language).clause_features(marked, ahead, written)

    def feature_names(self, batch: Batch) -> list[list[str]]:
        each: list[list[str]] = [[] for _ in batch.candidates]
        for rows, codes, names in self.features(batch):
            for row, code in zip(rows.tolist(), codes.tolist(), strict=True):
                each[row].append(names[code])
        return each

    @cached_property
    def _finder(self) -> PatternFinder:
        return PatternFinder(self.patterns)

    def save(self, path: Path) -> None:
        fields = {name: getattr(self, name) for name in ("feature_sets", "languages", "patterns", "bias", "weights")}
        text = json.dumps({"event_filter": FILE_VERSION} | fields, indent=0, ensure_ascii=False)
        path.write_text(text + "\n", encoding="utf-8", errors="backslashreplace")

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            saved = json.loads(path.read_bytes())
            if saved["event_filter"] != FILE_VERSION:
                raise InputError(f"{path} was trained by another version of Chronoseek. Run `train` again.")
            weights = {name: float(weight) for name, weight in saved["weights"].items()}
            languages = tuple(saved.get("languages", [DEFAULT]))
            return cls(tuple(saved["feature_sets"]), saved["patterns"], weights, float(saved["bias"]), languages)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}.") from error
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(f"{path} is not a filter that `chronoseek train` wrote.") from None


@cache
def shipped_filter(language: str) -> EventFilter:
    return EventFilter.load(model_file(language, FILTER_FILE))


def filter_for(language: str, own: EventFilter | None) -> EventFilter:
    """A filter knows nothing of a language that it has not seen, so the shipped one judges that."""
    return own if own and language in (own.languages or [language]) else shipped_filter(language)


def margins(found: Sequence[Candidate], own: EventFilter | None = None) -> NDArray[np.float64]:
    """For candidates in any languages; above 0 for an event."""
    total = np.zeros(len(found))
    for batch in batches(found):
        total[batch.positions] = filter_for(batch.language, own).margins(batch)
    return total


def _where(name: str, flags: Flags) -> Features:
    return Features(np.flatnonzero(flags), np.zeros(flags.sum(), np.int64), [name])


def _unigrams(batch: Batch) -> Iterator[Features]:
    """The paper's vector (q, y, ug1 ... ugN), from the sentence and the title."""
    found, own, every = batch.candidates, batch.marked, np.arange(len(batch.candidates))
    yield Features(every, *numbered(f"query {candidate.topic.lower()}" for candidate in found))
    yield Features(every, *numbered(f"year {candidate.year}" for candidate in found))
    title_of, distinct = numbered(candidate.title or " " for candidate in found)
    titles = grammar(batch.language).read(distinct, [()] * len(distinct)).take(title_of)
    codes, words = numbered(word.unigram for word in (*own.vocabulary, *titles.vocabulary))
    yield Features.distinct(
        np.append(own.sentence_of, titles.sentence_of),
        codes[np.append(own.ids, titles.ids + len(own.vocabulary))],
        [f"UG {word}" for word in words],
    )


def _expansion_terms(batch: Batch, wanted: Sequence[str]) -> Iterator[list[str]]:
    held, shipped = grammar(batch.language).expander.held, shipped_terms(batch.language)
    modifiers, contexts = ([t.term for t in shipped if t.kind == kind and kind in wanted] for kind in KINDS)
    for candidate in batch.candidates:
        found = held(candidate.sentence, candidate.year, modifiers, contexts)
        yield [f"{kind} {term}" for kind, terms in zip(KINDS, found, strict=True) for term in terms]
