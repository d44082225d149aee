"""Finding and reading dates, scored as in TempEval-3 (UzZaman et al. 2013)."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ...core.errors import UsageError
from ...core.records import Article
from ...language.identification import unanalysed_remarks
from ...language.passages import passages
from .date_labels import Document, Timex, read_documents
from .measures import Answer
from .resampling import USUAL, Resampling
from .scoring import Evaluation, Mistake, evaluate

Pair = tuple[Timex | None, Timex | None]
"""A labelled date and the one found at its place. Either can be missing."""

MATCHES = ("value", "overlap", "exact")
CONTEXT = 80
"""Characters shown on either side of a mistake."""

_MONTHS = "January February March April May June July August September October November December".split()
_WRITTEN = re.compile(rf"\b(?:({'|'.join(_MONTHS)}) (?:(\d\d?), )?)?([12]\d\d\d)\b", re.ASCII)


def _tagged(article: Article) -> list[Timex]:
    return [Timex(time.start, time.end, time.value) for passage in passages(article) for time in passage.times]


def _written(article: Article) -> list[Timex]:
    """The baseline: "March 2, 1987", "March 1987" and any number from 1000 to 2999."""
    times = []
    for found in _WRITTEN.finditer(article.text):
        month, day, year = found.groups()
        parts = (year, month and f"{_MONTHS.index(month) + 1:02}", day and day.zfill(2))
        times.append(Timex(*found.span(), "-".join(filter(None, parts))))
    return times


METHODS: dict[str, Callable[[Article], list[Timex]]] = {"tagger": _tagged, "written years": _written}


def evaluate_dates(path: str | Path, *, match: str = "value", resampling: Resampling = USUAL) -> Evaluation:
    """Score the date tagger. A date must overlap a label and have its `value`, only `overlap`, or be `exact`."""
    if match not in MATCHES:
        raise UsageError(f'"{match}" is not a way to match. Choose from {", ".join(MATCHES)}.')
    documents = read_documents(Path(path))
    answers: dict[str, list[Answer]] = {method: [] for method in METHODS}
    mistakes = []
    for method, find in METHODS.items():
        for number, document in enumerate(documents):
            for pair in _pairs(document.times, find(document.article)):
                fault = _fault(pair, match)
                if pair[1]:
                    answers[method].append(Answer(number, 1, True, not fault))
                if fault:
                    mistakes.append(_mistake(method, fault, document, pair))
    bare = sum(not time.value for document in documents for time in document.times) if match == "value" else 0
    remarks = [f"{bare:,} labels have no value, so none can match it; --match overlap scores spans."] * bool(bare)
    remarks += unanalysed_remarks((document.article.text for document in documents), "texts")
    return evaluate(answers, [len(document.times) for document in documents], mistakes, resampling, remarks)


def _pairs(labels: Sequence[Timex], found: Sequence[Timex]) -> Iterator[Pair]:
    """Pair labels one to one with found dates: equal spans first, then overlapping ones. Values are not compared."""
    free = {time[:2]: time for time in found}
    equal = [free.pop(label[:2], None) for label in labels]
    for label, partner in zip(labels, equal, strict=True):
        overlapping = (free.pop(span) for span in list(free) if span[0] < label.end and label.start < span[1])
        yield label, partner or next(overlapping, None)
    yield from ((None, time) for time in free.values())


def _fault(pair: Pair, match: str) -> str | None:
    label, found = pair
    if not (label and found):
        return "missed" if label else "spurious"
    if match == "value" and _spelling(label.value) != _spelling(found.value):
        return "wrong value"
    return "wrong span" if match == "exact" and label[:2] != found[:2] else None


def _spelling(value: str) -> str:
    """A TIMEX3 value without a week's leading zero and a time's closing Z, on which annotators differ."""
    return re.sub(r"(?<=-W)(?=\d\b)", "0", value.removesuffix("Z"))


def _mistake(method: str, kind: str, document: Document, pair: Pair) -> Mistake:
    text, place = document.article.text, next(filter(None, pair))
    expected, got = (f"{text[time.start : time.end]} = {time.value}" if time else "" for time in pair)
    context = " ".join(text[max(place.start - CONTEXT, 0) : place.end + CONTEXT].split())
    return Mistake(method, kind, document.where, document.id, expected, got, None, context)
