"""The detector's training sentences, each with a target from 0 to 1 and a weight."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dated import dated_article
from sources import CLASSES, LABELS, Place, articles, is_held_out, placed_rows

from chronoseek.language.detection import DEFINITENESS
from chronoseek.language.registry import DEFAULT, annotator
from chronoseek.language.tokens import mask_dates, without_marks

TARGETS = {"none": 0, "clutter": 0, "weak": 0.4, **DEFINITENESS}
"""The more definite a prediction, the higher it should rank. Calibration then restores probabilities."""
TEACHER_WEIGHT = 0.5
PUBLIC_WEIGHT = 0.15
"""The public sets draw the line elsewhere than we do."""


class DetectorExample(NamedTuple):
    masked: str
    is_headline: bool
    target: float
    weight: float
    kind: str | None = None
    drawn: str = ""


def _example(
    data: Path, place: Place, target: float, weight: float, code: str = DEFAULT, **more: str | None
) -> DetectorExample:
    article = dated_article(articles(data, place.corpus)[place.article])
    text = without_marks(getattr(article, place.field)[place.start : place.end])
    times = annotator(code).find_times(text, [(0, len(text))], article.published, headline=place.field == "title")
    return DetectorExample(mask_dates(text, 0, len(text), times), place.field == "title", target, weight, **more)


def labelled(data: Path, *, held_out: bool) -> Iterator[DetectorExample]:
    for place, row in placed_rows(LABELS / "predictions.csv.gz"):
        if is_held_out(place) == held_out:
            yield from_label(data, place, row)


def from_label(data: Path, place: Place, row: dict[str, str], code: str = DEFAULT) -> DetectorExample:
    kind = row["label"] if row["label"] in CLASSES[2:] else None
    return _example(data, place, TARGETS[row["label"]], 1, code, kind=kind, drawn=row["drawn"])


def distilled(data: Path) -> Iterator[DetectorExample]:
    for place, row in placed_rows(LABELS / "teacher.csv.gz"):
        shares = {name: int(row[name]) / 100 for name in CLASSES}
        ahead = sum(shares[kind] for kind in CLASSES[2:])
        kind = max(CLASSES[2:], key=shares.__getitem__) if ahead > 0.7 else None
        yield _example(
            data, place, min(sum(TARGETS[name] * shares[name] for name in CLASSES), 1), TEACHER_WEIGHT, kind=kind
        )


def public(data: Path) -> Iterator[DetectorExample]:
    """Chronicle 2050, and the positives of NewsDiscourse, a fifth of whose negatives are predictions too."""
    for corpus in ("chronicle2050", "newsdiscourse"):
        for row in articles(data, corpus).values():
            place = Place(corpus, row["id"], "text", 0, len(row["text"]))
            if (row["label"] or corpus == "chronicle2050") and not is_held_out(place):
                yield _example(data, place, row["label"], PUBLIC_WEIGHT)
