"""A comparison on a terminal."""

from collections.abc import Callable

from rich.console import Group, RenderableType
from rich.text import Text

from ..analysis.forecasters.comparison import ComparedSide, Stretch
from ..core.records import VERDICTS
from ..retrieval.results import Results
from .forecasters import SHARE_NOTE, came_true
from .listings import FAINT, marked
from .terminal import lines, plain, table

BAR_WIDTH = 10


def rate(side: ComparedSide) -> str:
    """Predictions for each thousand articles, with the 95% interval."""
    if side.per_thousand is None:
        return "no articles"
    return f"{side.per_thousand:,.1f} ({side.per_thousand_low:,.1f}–{side.per_thousand_high:,.1f})"


def figures(sides: Results[ComparedSide]) -> list[tuple[str, list[str]]]:
    """Each figure's label, and its value for every side."""

    def count(name: str) -> Callable[[ComparedSide], str]:
        return lambda side: f"{getattr(side, name):,}"

    shown = {"Predictions": count("predictions"), "Articles held": count("articles"), "Per 1,000 articles": rate}
    if any(side.checked for side in sides):
        shown |= {name.replace("_", " ").capitalize(): count(name) for name in ("checked", *VERDICTS)}
        shown["Came true"] = lambda side: came_true(side) or "too few decided"
    return [(label, [value(side) for side in sides]) for label, value in shown.items()]


def _bar(stretch: Stretch, most: float) -> Text:
    if stretch.per_thousand is None:
        return Text("–")
    bar = "█" * round(BAR_WIDTH * stretch.per_thousand / most)
    return plain(f"{bar} {stretch.per_thousand:,.0f} ({stretch.predictions:,})")


def comparison(sides: Results[ComparedSide]) -> RenderableType:
    names = [side.side for side in sides]
    title = sides[0].topic if sides[0].by != "topic" else ""
    parts: list[RenderableType] = [
        table(("", *names), ([*map(plain, (label, *values))] for label, values in figures(sides)), title=title)
    ]
    parts += [plain(SHARE_NOTE, FAINT)] * any(side.checked for side in sides)
    if most := max((own.per_thousand or 0 for side in sides for own in side.over_time), default=0):
        cells = (
            [plain(stretch[0].period), *(_bar(own, most) for own in stretch)]
            for stretch in zip(*(side.over_time for side in sides), strict=True)
        )
        parts += [Text(), table(("Published", *names), cells, title="Per 1,000 articles (and predictions)")]
    for side in sides:
        said = (
            lines(
                marked(row.topic, row.sentence),
                plain(" · ".join(filter(None, (row.published, row.speaker, row.source, row.id))), FAINT),
            )
            for row in side.leading
        )
        parts += [Text(), lines(plain(f"Leading forecasts: {side.side}", "bold"), *said)] * bool(side.leading)
    return Group(*parts)
