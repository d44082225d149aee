"""Commands that look after a collection."""

from __future__ import annotations

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from ..core.errors import NotFoundError, UsageError
from ..views.rows import as_row
from ..views.terminal import harmless
from . import options
from .options import DEFAULT_ARCHIVE, Format, open_archive
from .output import progress_shown, remark, write_rows

if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..archive import Archive
    from ..index.notes import Note


class FileFormat(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    PARQUET = "parquet"
    DUCKDB = "duckdb"


def _tell(report: Any, line: str, form: Format) -> None:
    row = as_row(report)
    remarks = row.pop("remarks", ())
    if form == Format.TABLE:
        print(harmless(line))
    else:
        write_rows([row], list(row), form)
    remark(*remarks)


def correct(
    name: Annotated[str, Argument(metavar="ID", help="An article's id or key, or a prediction's id.")],
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    published: Annotated[str | None, Option(metavar="DATE", help="The article's true publication date.")] = None,
    verdict: Annotated[
        str | None,
        Option("--verdict", metavar="VERDICT", help="happened, contradicted, not_due, not_covered or unresolved."),
    ] = None,
    known_on: Annotated[
        str | None, Option(metavar="DATE", help="From when that verdict or note could be known.")
    ] = None,
    reject: Annotated[bool, Option("--reject", help="The sentence is no prediction.")] = False,
    note: Annotated[str | None, Option(metavar="TEXT", help="A note to show with the prediction.")] = None,
    undo: Annotated[bool, Option("--undo", help="Withdraw the prediction's verdict, rejection and note.")] = False,
    restore: Annotated[
        bool,
        Option("--restore", help="Bring back what was withdrawn or replaced. ID is its code, or the prediction's."),
    ] = False,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Mend an article's publication date, or overrule the machine on a prediction.

    An article is read again against its new date. Corrections hold in every command, and outlast
    another ingest or reannotation.

    Example: chronoseek correct gazette-2001-03-20 --published 2001-03-21
    """
    if [published is not None, bool(verdict or reject or note is not None), undo, restore].count(True) != 1:
        raise UsageError(
            "Give --published for an article; or --verdict, --reject, --note, --undo or --restore for a prediction."
        )
    if known_on and not (verdict or note):
        raise UsageError("--known-on dates a --verdict or a --note.")
    opened = open_archive(archive)
    if published is not None:
        done = opened.correct(name, published)
        _tell(done, f"{done.article} is dated {done.published}; it was {done.was}.", form)
    elif undo:
        gone = opened.review(name, verdict="", rejected=False, note="")
        tell_gone("Withdrawn." if gone else "There was nothing to withdraw.", gone)
    elif restore:
        tell_gone("Restored.", opened.restore(_codes(opened, name)))
    else:
        said = verdict and "_".join(verdict.lower().replace("-", " ").split())
        gone = opened.review(name, verdict=said or None, known_on=known_on, rejected=reject or None, note=note)
        tell_gone("Saved.", gone)


def tell_gone(done: str, gone: Sequence[Note]) -> None:
    """Nobody's work goes unnoticed, or for good."""
    way_back = 'The {0.kind} was "{0.value}". To bring it back: chronoseek correct {0.code} --restore'
    remark(done, *map(way_back.format, gone))


def _codes(archive: Archive, name: str) -> list[str]:
    """A code, or those of a prediction's earlier notes if there is no choice to make."""
    if ":" not in name:
        return [name.strip()]
    ids = {printing.id for printing in archive.prediction(name).printings}
    own = [note for note in archive.history() if note.id in ids]
    if not own:
        raise NotFoundError(f"Nothing on {name} was withdrawn or replaced.")
    if len({note.kind for note in own}) < len(own):
        choices = "".join(f"\n  {note.code}  {note.kind}: {note.value} {note.about}" for note in own)
        raise UsageError(f"There are several to bring back, the last to go first. Give one's code as ID:{choices}")
    return [note.code for note in own]


def remove(
    articles: Annotated[list[str] | None, Argument(metavar="ARTICLE...", help="Ids or keys.")] = None,
    archive: options.OneArchive = DEFAULT_ARCHIVE,
    source: Annotated[list[str] | None, Option(metavar="NAME", help="All of this source. Repeatable.")] = None,
    ingest: Annotated[
        list[int] | None, Option(metavar="N", help="What this ingest added; `info` numbers them.")
    ] = None,
    purge: Annotated[bool, Option("--purge", help="Also erase all removed text from the disk.")] = False,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Take articles, a source or one ingest out of an archive.

    An id takes out that copy of an article, and a key every copy. Your own files are never touched, and
    the articles stay out until `ingest --restore`. Without --purge, their words may linger in the
    index's files, and people's notes on them are kept.

    Example: chronoseek remove gazette-2001-03-20 --purge
    """
    done = open_archive(archive).remove(articles or (), sources=source or (), ingests=ingest or (), purge=purge)
    kept = f", {done.kept_for_a_copy:,} kept because they also came from elsewhere" * bool(done.kept_for_a_copy)
    erased = " Removed text is erased." * (purge and bool(done.removed or not done.kept_for_a_copy))
    _tell(done, f"{done.removed:,} removed{kept}; {done.articles:,} articles remain.{erased}", form)


def export(
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    out: Annotated[Path | None, Option(metavar="FILE", help="Where to write. Unless given, standard output.")] = None,
    form: Annotated[
        FileFormat | None, Option("--format", case_sensitive=False, help="Unless given, by FILE's suffix, or jsonl.")
    ] = None,
    table: Annotated[
        str, Option(metavar="NAME", help="articles, sentences, times, predictions, copies or notes.")
    ] = "articles",
    force: Annotated[bool, Option("--force", help="Replace FILE if it exists.")] = False,
    since: options.Since = None,
    until: options.Until = None,
    source: options.Source = None,
) -> None:
    """Write an archive as JSON Lines, CSV, Parquet or a standalone DuckDB file.

    Articles as JSON Lines ingest again to the same archive, with its corrections and notes. A DuckDB file
    holds every table.

    Example: chronoseek export --out articles.jsonl
    """
    from ..archive import Scope

    scope = Scope.of(None, since, until, source)
    rows = open_archive(archive).export(out or sys.stdout, scope, format=form, table=table.lower(), force=force)
    if out:
        print(harmless(f"{rows:,} rows of {table} written to {out}."))


def verify(
    archive: options.OneArchive = DEFAULT_ARCHIVE,
    check_only: Annotated[bool, Option("--check-only", help="Change nothing, as on a read-only disk.")] = False,
    workers: options.Workers = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Check every stored file against its checksum, and rebuild the index.

    Damaged sentences and dates are made again from the text. If text or people's notes are damaged, it
    says what to do and the exit status is 1.

    Example: chronoseek verify
    """
    with progress_shown("Verifying", "files") as progress:
        done = open_archive(archive).verify(mend=not check_only, workers=workers, progress=progress)
    lost = f" and {done.lost_articles:,} are not" * bool(done.lost_articles)
    line = f"{len(done.damaged):,} of {done.files:,} files were damaged. {done.articles:,} articles are sound{lost}."
    _tell(done, line + " The index was rebuilt." * done.index_rebuilt, form)
    raise Exit(0 if done.is_whole else 1)


def reannotate(
    archive: options.OneArchive = DEFAULT_ARCHIVE,
    everything: Annotated[bool, Option("--all", help="Also read articles that are up to date.")] = False,
    workers: options.Workers = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Bring an archive up to date with this version's annotators and the languages now installed.

    Works from the stored text, so the original files are not needed.

    Example: chronoseek reannotate
    """
    with progress_shown("Reannotating") as progress:
        done = open_archive(archive).reannotate(everything=everything, workers=workers, progress=progress)
    _tell(done, f"{done.reannotated:,} of {done.articles:,} articles were read again. The archive is up to date.", form)
