"""Taking articles out of an archive."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path
from typing import Any

from ...core.errors import NotFoundError, UsageError
from ...core.records import Copy
from ...core.workers import batches
from ...index.lookup import article_named, source_spellings, unknown_sources
from ...index.manifest import DATA, SET_ASIDE
from ...index.notes import erase_notes, noted_keys
from ...index.parquet import read_rows
from ...index.segments import stored_articles, without
from ...index.snapshot import Snapshot, open_snapshot
from ...index.tables import Numbered
from ...index.writer import Writer, open_writer
from ..annotating import characters
from ..pipeline import SEGMENT_CHARACTERS, segment_of

REBUILT_BELOW = 2000
REBUILT_FROM = 0.1
"""Deleted documents sway BM25 until they are merged away. So a small archive, or one that loses this share of its
articles, gets a new index."""
DATED_IN = ", in a copy since removed: "


@dataclass(frozen=True)
class Unwanted:
    """The articles and copies to remove: those with any of these keys, sources or ingests."""

    keys: Collection[str] = ()
    sources: Collection[str] = ()
    """Spelt as they are stored."""
    ingests: Collection[int] = ()

    def includes(self, key: str, source: str | None, ingest: int) -> bool:
        return key in self.keys or ingest in self.ingests or source in self.sources


@dataclass(frozen=True)
class RemovalReport:
    removed: int
    kept_for_a_copy: int
    """Articles that stay, because another source or ingest brought them too."""
    articles: int
    """How many articles are left."""
    purged: bool
    remarks: list[str] = field(default_factory=list)


def remove(
    root: Path, articles: Sequence[str], sources: Sequence[str], ingests: Sequence[int], purge: bool
) -> RemovalReport:
    """Take out articles by name, source or ingest. If any of those is unknown, nothing is removed."""
    if not (articles or sources or ingests or purge):
        raise UsageError("Name an ARTICLE, a --source or an --ingest to remove.")
    if sum(map(bool, (articles, sources, ingests))) > 1:
        raise UsageError("Remove articles, sources or ingests, one kind at a time.")
    with open_writer(root) as writer:
        with open_snapshot(root, searchable=False) as snapshot:
            keys = {article_named(snapshot, name)["key"] for name in articles}
            if unknown := unknown_sources(snapshot, sources) + _unknown_ingests(snapshot, ingests):
                raise NotFoundError(" ".join([*unknown, "Nothing was removed."]))
            unwanted = Unwanted(keys, source_spellings(snapshot, sources), ingests)
        return _remove(writer, unwanted, purge)


def _unknown_ingests(snapshot: Snapshot, ingests: Sequence[int]) -> list[str]:
    known = {row["ingest"] for row in snapshot.rows("SELECT ingest FROM articles UNION SELECT ingest FROM copies")}
    return [f"Nothing here came from ingest {number}; `info` lists them." for number in ingests if number not in known]


def _remove(writer: Writer, unwanted: Unwanted, purge: bool) -> RemovalReport:
    going = dict(_matching(writer, lambda row: unwanted.includes(row["key"], row["source"], row["ingest"])))
    copies = [copy for copy in writer.copies() if not unwanted.includes(copy.key, copy.source, copy.ingest)]
    losing_a_copy = {copy.key for copy in writer.copies() if unwanted.includes(copy.key, copy.source, copy.ingest)}
    # A copy that names no source cannot vouch for an article whose source is being removed.
    heirs = {copy.key: copy for copy in reversed(copies) if copy.key in going and (copy.source or not unwanted.sources)}
    copies = [copy for copy in copies if copy.key not in going or (copy.key in heirs and copy is not heirs[copy.key])]
    staying = [_as_copy(old, heirs[old.key]) for old in stored_with_ids(writer, {going[key] for key in heirs})]
    exchange(writer, list(going.values()), staying, copies=copies, rebuild=purge)
    remarks = _erase_traces(writer, going.keys() - heirs.keys() if any(astuple(unwanted)) else None) if purge else []
    left = sum(segment.articles for segment in writer.manifest.segments)
    return RemovalReport(len(going) - len(heirs), len(heirs) + len(losing_a_copy - going.keys()), left, purge, remarks)


def exchange(
    writer: Writer,
    ids: Sequence[int],
    new: Sequence[Numbered],
    *,
    copies: Sequence[Copy] | None = None,
    rebuild: bool = False,
) -> None:
    """In one commit, take out some articles and add others under new ids."""
    old = writer.manifest
    renumbered = [numbered._replace(id=identifier) for identifier, numbered in enumerate(new, old.last_id + 1)]
    added = [segment_of(writer.root, some) for some in batches(renumbered, characters, SEGMENT_CHARACTERS)]
    segments = (*without(writer.root, old.segments, ids), *added)
    manifest = replace(old, segments=segments, copies=old.copies if copies is None else writer.write_copies(copies))
    articles = sum(segment.articles for segment in old.segments)
    if rebuild or articles < REBUILT_BELOW or len(ids) >= REBUILT_FROM * articles:
        writer.rebuild(manifest)
    else:
        writer.commit(manifest)
    writer.compact()


def stored_with_ids(writer: Writer, ids: Collection[int]) -> list[Numbered]:
    holding = (s for s in writer.manifest.segments if any(s.first_id <= i <= s.last_id for i in ids))
    return [numbered for segment in holding for numbered in stored_articles(writer.root, segment) if numbered.id in ids]


def _matching(writer: Writer, test: Callable[[Mapping[str, Any]], bool]) -> list[tuple[str, int]]:
    paths = (segment.path(writer.root, "articles") for segment in writer.manifest.segments)
    rows = (
        row for path in paths for rows in read_rows(path, ["key", "id", "source", "ingest"]) for row in rows.to_pylist()
    )
    return [(row["key"], row["id"]) for row in rows if test(row)]


def _as_copy(numbered: Numbered, copy: Copy) -> Numbered:
    cited = {name: getattr(copy, name) for name in ("alias", "source", "url", "page", "file", "line")}
    article = numbered.article
    if DATED_IN not in article.published_from:  # the copy's file may have no such field
        cited["published_from"] = f"{article.published_from}{DATED_IN}{article.file}"
    return numbered._replace(ingest=copy.ingest, article=replace(article, **cited))


def _erase_traces(writer: Writer, keys: Collection[str] | None) -> list[str]:
    """Erase the notes on some articles, or with None on all that are gone. Gives remarks on what may remain."""
    if keys is None:
        noted = noted_keys(writer.root)
        keys = noted - dict(_matching(writer, lambda row: row["key"] in noted)).keys()
    erase_notes(writer.root, keys)
    return [
        f"{path} was set aside as damaged and may still hold the text. Delete it when you no longer need it."
        for path in sorted((writer.root / DATA).glob(f"*{SET_ASIDE}"))
    ]
