"""Charts as SVG or PNG files."""

from collections.abc import Mapping
from pathlib import Path
from textwrap import wrap

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from rich.cells import cell_len, chop_cells

from ..core.errors import UsageError
from ..retrieval.events.timeline import Event, Timeline
from .drawing import drawing, save
from .terminal import plain

STYLES = {
    "past": {"facecolor": "#3b6ea5", "edgecolor": "#3b6ea5", "label": "Past"},
    "future": {"facecolor": "#fbe3c8", "edgecolor": "#b85c00", "hatch": "////", "label": "Still ahead"},
}
WIDTH, ROW_HEIGHT, MARGINS = 11, 0.42, 1.3
"""Inches."""
MOST_ROWS = 1000
CAPTION_WIDTH = 105


def save_timelines(timelines: Mapping[str, Timeline], path: Path) -> None:
    """A panel for each topic, and in it a bar for each year shown, beside that year's first event."""
    leading = [{(e.year, e.direction): e for e in reversed(timeline.rows)} for timeline in timelines.values()]
    heights = [MARGINS + ROW_HEIGHT * max(len(events), 1) for events in leading]
    if sum(heights) > MOST_ROWS * ROW_HEIGHT:
        raise UsageError(f"A plot holds about {MOST_ROWS:,} years in all. Give a --limit, or fewer topics.")
    with drawing():
        figure = Figure(figsize=(WIDTH, sum(heights)), layout="constrained")
        panels = figure.subplots(len(heights), 2, squeeze=False, height_ratios=heights, width_ratios=(1, 2.6))
        for (bars, captions), (topic, timeline), events in zip(panels, timelines.items(), leading, strict=True):
            _draw(bars, captions, topic, timeline, list(reversed(events.values())))
        save(figure, path)


def _draw(bars: Axes, captions: Axes, topic: str, timeline: Timeline, events: list[Event]) -> None:
    heading = (
        f"{plain(topic).plain[:80]}, as of {timeline.as_of}" if events else f"{plain(topic).plain[:80]}: no events"
    )
    bars.set_title(heading, loc="left", fontweight="bold")
    captions.set_axis_off()
    if not events:
        bars.set_axis_off()
        return
    for row, event in enumerate(events):
        attention = timeline.years[event.year, event.direction].attention
        bars.bar_label(bars.barh(row, attention, 0.6, **STYLES[event.direction]), fmt="{:,.0f}", padding=3, fontsize=8)  # type: ignore[arg-type]
        said = f"{event.published}{', foreseen' * event.foreseen}: {plain(event.sentence).plain}"
        captions.text(0, row, _caption(said), va="center", fontsize=8.5, in_layout=False)
    for axes in (bars, captions):
        axes.set_ylim(len(events) - 0.5, -0.5)
    bars.set_yticks(range(len(events)), [str(event.year) for event in events])
    bars.set_xlabel("Attention in the whole year")
    bars.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    bars.margins(x=0.2)
    bars.spines[["top", "right"]].set_visible(False)
    legend = [Patch(**STYLES[side]) for side in dict.fromkeys(event.direction for event in events)]  # type: ignore[arg-type]
    captions.legend(handles=legend, loc="lower right", bbox_to_anchor=(1, 1), ncols=2, frameon=False, borderpad=0)


def _caption(text: str) -> str:
    """Two lines. A Japanese character is twice as wide, and a line may break anywhere."""
    width = CAPTION_WIDTH * len(text) // cell_len(text)
    if width > CAPTION_WIDTH * 0.8:
        return "\n".join(wrap(text, width, max_lines=2, placeholder=" …"))
    lines = chop_cells(text, CAPTION_WIDTH - 8)
    return "\n".join(lines[:2]) + "…" * (len(lines) > 2)
