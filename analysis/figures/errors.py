"""The arithmetic of forecast against actual, and what it does to a verdict."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...core.records import Figure
from ...language.en.figures.reading import stated_figures
from ..outcomes.claims import Claim
from ..outcomes.verdicts import Assessment, Quote
from .actuals import Measured

TOLERANCE = 0.1
"""A single amount came true if the actual is within this share of it."""
PERCENT_TOLERANCE, POINTS = 0.05, 0.25
"""A single percentage came true if the actual is within this share of it, or within so many points."""
_SUPPOSED = re.compile(
    r"(?i)\b(?:if|unless|assuming|could|might|(?-i:may)|would|promis\w+|pledg\w+|vow\w*|aims?|goal)\b"
)
_REPORTED_WILL = re.compile(r"(?i)\b(said|predicted|forecast|projected|estimated|expected)\b(.*?)\bwould\b", re.DOTALL)


def error_of(figure: Figure, actual: float) -> float:
    """The actual less the forecast. For a range or bound, less its nearer end, and 0 inside it."""
    nearest = actual if figure.low is None else max(actual, figure.low)
    nearest = nearest if figure.high is None else min(nearest, figure.high)
    return float(f"{round(actual - nearest, 9):.10g}")


def came_true(figure: Figure, actual: float) -> bool:
    miss = abs(error_of(figure, actual))
    if figure.low is None or figure.low != figure.high:
        return miss == 0
    if figure.unit.startswith("percent"):
        return miss <= max(PERCENT_TOLERANCE * abs(figure.low), POINTS)
    return miss <= TOLERANCE * abs(figure.low) + 1e-9


def is_supposed(sentence: str) -> bool:
    """Whether it is conditional, or a goal that may be overshot, so that another actual does not refute it."""
    return bool(_SUPPOSED.search(_REPORTED_WILL.sub(r"\1\2", sentence)))


def with_figures(claim: Claim, assessment: Assessment, measured: Sequence[Measured]) -> Assessment:
    """An actual overrules what was read from words. The row's actual is that of a figure that missed, if any did."""
    known = [(figure, own.actual, own) for figure, own in zip(claim.figures, measured, strict=True)]
    results = [(came_true(figure, actual), figure, actual, own) for figure, actual, own in known if actual is not None]
    if not results:
        return _without_other_figures(claim, assessment, measured)
    is_true, figure, actual, own = min(results, key=lambda result: result[0])
    quotes = tuple(dict.fromkeys([*own.evidence, *(result[3].evidence[0] for result in results)]))
    found = Assessment(assessment.checked_as, figure=figure, actual=actual, error=error_of(figure, actual))
    if not is_true and is_supposed(claim.text):
        return replace(found, leads=quotes)
    return replace(found, verdict="happened" if is_true else "contradicted", evidence=quotes)


def _without_other_figures(claim: Claim, assessment: Assessment, measured: Sequence[Measured]) -> Assessment:
    """A quote with a different figure confirms nothing, and nor does one without any, of a measure such as profit."""
    if assessment.verdict != "happened" or not claim.figures:
        return assessment
    needs_figure = any(own.series for own in measured)
    kept = tuple(quote for quote in assessment.evidence if _can_confirm(claim.figures, quote, needs_figure))
    if kept[:1] == assessment.evidence[:1]:
        return replace(assessment, evidence=kept)
    return Assessment(assessment.checked_as, leads=assessment.evidence + assessment.leads)


def _can_confirm(figures: Sequence[Figure], quote: Quote, needs_figure: bool) -> bool:
    stated = [own.figure for own in stated_figures(quote.sentence, 0, ()) if own.role != "comparison"]
    fits = []
    for figure in figures:
        values = [end for own in stated if own.unit == figure.unit for end in (own.low, own.high) if end is not None]
        signs = (1,) if needs_figure else (1, -1)  # "cut 500 jobs" is reported as "500 jobs went"
        fits += [any(came_true(figure, sign * value) for value in values for sign in signs)] if values else []
    return all(fits) if fits else not needs_figure
