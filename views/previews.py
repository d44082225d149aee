"""What an ingest would do."""

from rich.console import Group, RenderableType
from rich.text import Text

from ..core.records import Article
from ..ingest.preview import Preview
from .articles import heading
from .holdings import counted
from .rows import Row, as_row
from .terminal import lines, plain

OPENING = 300
"""Characters of a sample's text."""


def preview(report: Preview) -> RenderableType:
    formats = [tuple(as_row(found).values()) for found in report.formats]
    parts = [counted(("Format", "Files", "Articles", "First", "Last"), formats, len(formats))]
    if report.first_published:
        parts.append(plain(f"Published {report.first_published} to {report.last_published}", "bold"))
    by_choice: dict[str, list[str]] = {}
    for file, columns in report.columns.items():
        by_choice.setdefault(", ".join(f'{field}="{name}"' for field, name in columns.items()), []).append(file)
    if chosen := [(files[0] + f" and {len(files) - 1:,} more" * (len(files) > 1), c) for c, files in by_choice.items()]:
        parts.append(counted(("File", "Columns"), chosen))
    parts += [lines(heading(article), plain(_opening(article))) for article in report.samples]
    return Group(*(each for part in parts for each in (part, Text())))


def preview_row(report: Preview) -> Row:
    samples = [as_row(a) | {"published": str(a.published), "text": _opening(a)} for a in report.samples]
    row = as_row(report) | {"samples": samples}
    return {name: value for name, value in row.items() if name not in ("problems", "remarks", "ingest")}


def _opening(article: Article) -> str:
    return " ".join(article.text[:OPENING].split()) + "…" * (len(article.text) > OPENING)
