"""What an archive holds, on a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ..core.errors import NotFoundError
from ..index.names import fold_names, typed_names
from ..retrieval.coverage import Info, SourceCoverage
from .terminal import MONTHS, lines, plain, table

SHOWN = 20
GAPS_SHOWN = 6


def info(summary: Info, source: str | None = None) -> RenderableType:
    """The months are those of `source`, if one is named."""
    span = f", published {summary.first_published} to {summary.last_published}" if summary.articles else ""
    partial = f"{summary.summaries:,} hold only a summary" * bool(summary.summaries)
    unread = f"{summary.not_analysed:,} are not analysed" * bool(summary.not_analysed)
    heading = lines(
        plain(f"{summary.articles:,} articles{span}", "bold"),
        plain("; ".join(filter(None, (partial, unread)))),
        plain(f"{summary.sentences:,} sentences with {summary.times:,} temporal expressions"),
        plain(f"{summary.predictions:,} predictions, {summary.dated_predictions:,} of them dated"),
        plain(f"Format {summary.format_version}, generation {summary.generation}", "dim"),
    )
    parts = _parts(summary, _named(summary, source) if source else summary) if summary.articles else ()
    return Group(heading, *(each for part in parts for each in (Text(), part)))


def _named(summary: Info, source: str) -> SourceCoverage:
    wanted, *known = fold_names(typed_names(source) + tuple(own.source or "" for own in summary.sources))
    for own, name in zip(summary.sources, known, strict=True):
        if name == wanted:
            return own
    raise NotFoundError(f'No article has the source "{source}". `info` lists them.')


def _parts(summary: Info, covered: Info | SourceCoverage) -> Iterator[RenderableType]:
    whose = covered.source if isinstance(covered, SourceCoverage) else "Articles"
    longest = sorted(sorted(covered.gaps, key=_length, reverse=True)[:GAPS_SHOWN])
    more = f" and {len(covered.gaps) - len(longest):,} shorter" * (len(covered.gaps) > len(longest))
    gaps = ", ".join(gap.replace("/", " to ") for gap in longest) + more or "none"
    yield Group(_calendar(covered.months, f"{whose} by month"), plain(f"Gaps: {gaps}"))
    sources = [
        (s.source or "(not given)", s.articles, s.summaries, s.first_published, s.last_published, len(s.gaps))
        for s in summary.sources
    ]
    yield counted(("Source", "Articles", "Summaries", "First", "Last", "Gaps"), sources)
    yield counted(
        ("Language", "Articles", "Not analysed"), [(n.name, n.articles, n.not_analysed) for n in summary.languages]
    )
    ingests = [(str(n.ingest), n.articles, n.files, n.first_file) for n in reversed(summary.ingests)]
    yield counted(("Ingest", "Articles", "Files", "First file"), ingests)


def _length(gap: str) -> int:
    first, last = (12 * int(end[:4]) + int(end[5:]) for end in (gap[:7], gap[-7:]))
    return last - first


def _calendar(months: Mapping[str, int], title: str) -> Table:
    rows = []
    for year, _ in groupby(months, lambda month: month[:4]):
        counts = [months.get(f"{year}-{month:02}", 0) for month in range(1, 13)]
        cells = (plain(_short(count)) if count else plain("·", "dim") for count in counts)
        rows.append([plain(year), *cells, plain(f"{sum(counts) + months.get(year, 0):,}")])
    grid = table(("Year", *MONTHS, "All"), rows, title=title)
    grid.padding = (0, 0)
    for column in grid.columns[1:]:
        column.justify = "right"
    return grid


def _short(count: int) -> str:
    return str(count) if count < 10_000 else f"{round(count / 1000)}k"


def counted(headers: Sequence[str], rows: Sequence[Sequence[object]], shown: int = SHOWN) -> RenderableType:
    """The first rows, with numbers to the right."""
    grid = table(headers, ([plain(f"{c:,}" if isinstance(c, int) else c) for c in row] for row in rows[:shown]))
    for column, cell in zip(grid.columns, rows[0] if rows else (), strict=False):
        column.justify = "right" if isinstance(cell, int) else "left"
    more = len(rows) - shown
    return Group(grid, plain(f"and {more:,} more; --format jsonl lists them all", "dim")) if more > 0 else grid
