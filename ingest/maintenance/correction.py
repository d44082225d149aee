"""Mending a wrong publication date."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ...core.errors import ChronoseekError, UsageError
from ...core.records import Published
from ...index.lookup import article_named
from ...index.notes import Note, add_notes
from ...index.snapshot import open_snapshot
from ...index.tables import Numbered, stored_article
from ...index.writer import Writer, open_writer
from ...language.written_dates import clear_date
from ..dates.dating import DATE_LINE
from ..dedup import corrected
from .removal import exchange


@dataclass(frozen=True)
class Correction:
    article: str
    key: str
    was: str
    published: str


def correct(root: Path, article: str, written: str) -> Correction:
    """Give an article, named by its id or key, the publication date that the user wrote."""
    published = _typed_date(written)
    with open_writer(root) as writer:
        with open_snapshot(root, searchable=False) as snapshot:
            stored = stored_article(article_named(snapshot, article))
        return _redate(writer, stored, published)


def _typed_date(written: str) -> Published:
    if (published := clear_date(written)) is None:
        raise UsageError(f'"{written}" is not a clear date. Write it as YYYY-MM-DD, YYYY-MM or YYYY.')
    if published.first_day > date.today() + DATE_LINE:
        raise UsageError(f'"{written}" is in the future, so nothing was published then.')
    return published


def _redate(writer: Writer, stored: Numbered, published: Published) -> Correction:
    """Annotate an article again under a new date, which a note keeps should it be ingested afresh."""
    article = corrected(stored.article, published)
    if published != stored.article.published:
        twin = writer.indexes["articles"].stored_with(article.as_if_first_read().fingerprint())
        if twin and twin[0] != stored.key:
            raise ChronoseekError(
                f"The same article is already stored with that date, as {twin[1] or twin[0]}. "
                f"Take this one out instead: chronoseek remove {stored.key}"
            )
        exchange(writer, [stored.id], [stored._replace(article=article)])
    add_notes(writer.root, [Note("date", stored.key, str(published) if article.first_published else "")])
    return Correction(article.alias or stored.key, stored.key, str(stored.article.published), str(published))
