"""Changes to a collection, asked for by the names that users know. A wrong name changes nothing."""

from collections.abc import Sequence
from pathlib import Path

from ..core.errors import NotFoundError, UsageError
from ..index.snapshot import Snapshot, open_snapshot
from ..index.tables import stored_article
from ..index.writer import open_writer
from ..ingest.maintenance import removal
from ..ingest.maintenance.correction import Correction, correct_date, typed_date
from ..retrieval.inspection import article_named
from ..retrieval.query.scope import source_spellings, unknown_sources


def remove(
    root: Path, articles: Sequence[str], sources: Sequence[str], ingests: Sequence[int], purge: bool
) -> removal.RemovalReport:
    if not (articles or sources or ingests or purge):
        raise UsageError("Name an ARTICLE, a --source or an --ingest to remove.")
    if sum(map(bool, (articles, sources, ingests))) > 1:
        raise UsageError("Remove articles, sources or ingests, one kind at a time.")
    with open_writer(root) as writer:
        with open_snapshot(root, searchable=False) as snapshot:
            keys = {article_named(snapshot, name)["key"] for name in articles}
            if unknown := unknown_sources(snapshot, sources) + _unknown_ingests(snapshot, ingests):
                raise NotFoundError(" ".join([*unknown, "Nothing was removed."]))
            spellings = {name.lower() for name in source_spellings(snapshot, sources)}
        return removal.remove(writer, removal.Unwanted(keys, spellings, ingests), purge)


def _unknown_ingests(snapshot: Snapshot, ingests: Sequence[int]) -> list[str]:
    known = {row["ingest"] for row in snapshot.rows("SELECT ingest FROM articles UNION SELECT ingest FROM copies")}
    return [f"Nothing here came from ingest {number}; `info` lists them." for number in ingests if number not in known]


def correct(root: Path, article: str, written: str) -> Correction:
    published = typed_date(written)
    with open_writer(root) as writer:
        with open_snapshot(root, searchable=False) as snapshot:
            stored = stored_article(article_named(snapshot, article))
        return correct_date(writer, stored, published)
