"""Taking articles out of an archive."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path
from typing import Any

from ...core.errors import NotFoundError, UsageError
from ...core.records import Article, Copy
from ...core.workers import batches
from ...index.lookup import article_named, source_spellings, unknown_sources
from ...index.manifest import DATA, SET_ASIDE, Manifest
from ...index.notes import erase_notes, noted_keys
from ...index.parquet import read_rows
from ...index.removed import ANY_NAME, NO_SOURCE, marks_of, names_of, read_marks, write_marks
from ...index.segments import stored_with_ids
from ...index.snapshot import Snapshot, open_snapshot
from ...index.tables import Numbered
from ...index.writer import Writer, open_writer
from ..annotating import characters
from ..pipeline import SEGMENT_CHARACTERS, segment_of

DATED_IN = ", in a copy since removed: "


@dataclass(frozen=True)
class Unwanted:
    """The articles and copies to remove: those with any of these keys, ids, sources or ingests."""

    keys: Collection[str] = ()
    aliases: Collection[str] = ()
    sources: Collection[str] = ()
    """Spelt as they are stored."""
    ingests: Collection[int] = ()

    def includes(self, key: str, alias: str | None, source: str | None, ingest: int) -> bool:
        return key in self.keys or alias in self.aliases or ingest in self.ingests or source in self.sources


@dataclass(frozen=True)
class RemovalReport:
    removed: int
    kept_for_a_copy: int
    """Articles that stay, because they came under another id, source or ingest too."""
    articles: int
    """How many articles are left."""
    purged: bool
    remarks: list[str] = field(default_factory=list)


def remove(
    root: Path, articles: Sequence[str], sources: Sequence[str], ingests: Sequence[int], purge: bool
) -> RemovalReport:
    """Take out articles by name, source or ingest. If any of those is unknown, nothing is removed.

    An id names one copy of an article, and a key all of them.
    """
    if not (articles or sources or ingests or purge):
        raise UsageError("Name an ARTICLE, a --source or an --ingest to remove.")
    if sum(map(bool, (articles, sources, ingests))) > 1:
        raise UsageError("Remove articles, sources or ingests, one kind at a time.")
    with open_writer(root) as writer:
        with open_snapshot(root, searchable=False) as snapshot:
            named = {name.strip(): article_named(snapshot, name)["key"] for name in articles}
            keys = {key for name, key in named.items() if name.partition(":")[0] == key}
            if unknown := unknown_sources(snapshot, sources) + _unknown_ingests(snapshot, ingests):
                raise NotFoundError(" ".join([*unknown, "Nothing was removed."]))
            unwanted = Unwanted(
                keys,
                {name for name, key in named.items() if key not in keys},
                source_spellings(snapshot, sources),
                ingests,
            )
        return _remove(writer, unwanted, purge)


def _unknown_ingests(snapshot: Snapshot, ingests: Sequence[int]) -> list[str]:
    known = {row["ingest"] for row in snapshot.rows("SELECT ingest FROM articles UNION SELECT ingest FROM copies")}
    return [f"Nothing here came from ingest {number}; `info` lists them." for number in ingests if number not in known]


def _remove(writer: Writer, unwanted: Unwanted, purge: bool) -> RemovalReport:
    root, old = writer.root, writer.manifest
    going = dict(
        _matching(writer, lambda row: unwanted.includes(row["key"], row["alias"], row["source"], row["ingest"]))
    )
    staying, leaving = defaultdict[str, list[Copy]](list), defaultdict[str, list[Copy]](list)
    for copy in writer.copies():
        (leaving if unwanted.includes(copy.key, copy.alias, copy.source, copy.ingest) else staying)[copy.key].append(
            copy
        )
    touched = dict(_matching(writer, lambda row: row["key"] in leaving)) | going
    marks, heirs = read_marks(root, old), []
    for stored in stored_with_ids(root, old, touched.values()):
        left = staying[stored.key]
        own = Copy(stored.key, stored.article.alias, stored.article.source, None, None, "", 0)
        if stored.key not in going:
            marks |= _marks(stored.article, leaving[stored.key], [own, *left], unwanted, purge)
            continue
        # A copy that names no source cannot vouch for an article whose source is being removed.
        heir = next((copy for copy in left if copy.source or not unwanted.sources), None)
        marks |= _marks(stored.article, [own, *leaving[stored.key]], left if heir else [], unwanted, purge)
        staying[stored.key] = [copy for copy in left if heir and copy is not heir]
        heirs += [_as_copy(stored, heir)] if heir else []
    copies = writer.write_copies([copy for left in staying.values() for copy in left])
    manifest = replace(old, copies=copies, removed=write_marks(root, marks))
    exchange(writer, list(going.values()), heirs, manifest=manifest, rebuild=purge)
    gone = going.keys() - {heir.key for heir in heirs}
    kept = sorted(touched.keys() - gone)
    remarks = [
        f"The article stays under another id or source. To take out every copy: chronoseek remove {key}"
        + " --purge" * purge
        for key in kept
        if unwanted.aliases
    ]
    remarks += _erase_traces(writer, gone if any(astuple(unwanted)) else None) if purge else []
    return RemovalReport(len(gone), len(kept), sum(s.articles for s in writer.manifest.segments), purge, remarks)


def _marks(
    article: Article, leaving: Sequence[Copy], left: Sequence[Copy], unwanted: Unwanted, purge: bool
) -> set[bytes]:
    """What keeps an article's removed copies out of later ingests, and lets in those that would have stayed."""

    def names(copies: Sequence[Copy]) -> set[str]:
        return {name for copy in copies for name in names_of(None if unwanted.sources else copy.alias, copy.source)}

    if left:
        return marks_of(article.fingerprints(), names(leaving) - names(left))
    if unwanted.sources:
        return marks_of(article.fingerprints(), names(leaving) | {NO_SOURCE})
    # Words that had to be erased must not come back under another date. An ingest is undone to read it otherwise.
    return marks_of(article.fingerprints() + [article.wording()] * (purge and not unwanted.ingests), [ANY_NAME])


def exchange(
    writer: Writer,
    ids: Sequence[int],
    new: Sequence[Numbered],
    *,
    manifest: Manifest | None = None,
    rebuild: bool = False,
) -> None:
    """In one commit, take out some articles, add others under new ids, and make any other changes in `manifest`."""
    renumbered = [one._replace(id=identifier) for identifier, one in enumerate(new, writer.manifest.last_id + 1)]
    added = [segment_of(writer.root, some) for some in batches(renumbered, characters, SEGMENT_CHARACTERS)]
    writer.exchange(manifest or writer.manifest, ids, added, rebuild=rebuild)
    writer.compact()


def _matching(writer: Writer, test: Callable[[Mapping[str, Any]], bool]) -> list[tuple[str, int]]:
    paths = (segment.path(writer.root, "articles") for segment in writer.manifest.segments)
    columns = ["key", "id", "alias", "source", "ingest"]
    rows = (row for path in paths for rows in read_rows(path, columns) for row in rows.to_pylist())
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
