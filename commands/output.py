"""Results go to stdout; progress and remarks go to stderr."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import fields
from typing import TYPE_CHECKING, Any, TypeVar

from rich.console import Console, RenderableType

from ..views.rows import Row, as_row, write_csv, write_jsonl
from ..views.terminal import harmless
from .options import Format

if TYPE_CHECKING:
    from ..ingest.pipeline import Progress
    from ..retrieval.results import Results

Answer = TypeVar("Answer", bound="Results[Any]")
Topic = TypeVar("Topic", str, str | None)

SECONDS_BETWEEN_LOG_LINES = 10


def remark(*messages: object) -> None:
    for message in messages:
        print(harmless(str(message)), file=sys.stderr)


def display(renderable: RenderableType) -> None:
    Console(markup=False, emoji=False, highlight=False).print(renderable)


def write_rows(rows: Iterable[Row], columns: Sequence[str], form: Format) -> None:
    if form == Format.CSV:
        write_csv(rows, columns, sys.stdout)
    else:
        write_jsonl(rows, sys.stdout)


def answer(
    topics: Sequence[Topic],
    ask: Callable[[Topic], Answer],
    row_type: Any,
    view: Callable[[Answer], RenderableType],
    form: Format,
) -> None:
    """Ask each topic and print its results as they come, and each distinct remark once."""
    from ..retrieval.asking.interpreting import with_topic

    said: set[str] = set()

    def answers() -> Iterator[Answer]:
        for topic in topics:
            results = ask(topic)
            yield results
            sys.stdout.flush()
            remark(*(message for message in results.remarks if message not in said))
            said.update(results.remarks)
            about = f' for "{topic}"' if topic else ""
            if not results.total:
                remark(f"Nothing found{about}.")
            elif len(results) < results.total:
                remark(f"{len(results):,} of {results.counted} shown{about}; --limit 0 shows all.")

    if form == Format.TABLE:
        for results in answers():
            if results.rows:
                meant = results.interpretation  # a table is headed and highlighted by what was searched
                display(view(with_topic(results, meant.query) if meant else results))
    else:
        columns = [field.name for field in fields(row_type)]
        write_rows((as_row(row) for results in answers() for row in results), columns, form)


@contextmanager
def progress_shown(doing: str, unit: str = "records") -> Iterator[Progress]:
    """A bar on a terminal; in a log, a line now and then."""
    try:
        with _bar(doing, unit) if sys.stderr.isatty() else nullcontext(_log_lines(doing, unit)) as progress:
            yield progress
    except KeyboardInterrupt:
        remark("Interrupted. Nothing that was stored is lost; run the command again to finish.")
        raise


@contextmanager
def _bar(doing: str, unit: str) -> Iterator[Progress]:
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = (
        doing,
        BarColumn(),
        TaskProgressColumn(),
        "{task.fields[records]:,} " + unit,
        TimeElapsedColumn(),
    )
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(doing, total=1.0, records=0)
        # The last segment is still being stored after the last byte is read.
        yield lambda share, records: bar.update(task, completed=min(share, 0.99), records=records)


def _log_lines(doing: str, unit: str) -> Progress:
    last = time.monotonic()

    def progress(share: float, records: int) -> None:
        nonlocal last
        if time.monotonic() - last >= SECONDS_BETWEEN_LOG_LINES:
            last = time.monotonic()
            remark(f"{doing}: {share:.0%}, {records:,} {unit}")

    return progress
