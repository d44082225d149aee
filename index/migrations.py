"""Bringing the manifest of an older archive format up to the current one.

A migration is a pure function of the manifest's JSON. A reader applies it in memory and writes nothing. A writer stores
the result with its next commit, so a migration is atomic as every commit is. New tables and columns need none.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..core.errors import ArchiveError

FORMAT_VERSION = 3

Json = dict[str, Any]

_COLUMNS_OF_2 = {
    "articles": """id key published first_day last_day precision alias title text source author url page
        published_from file line form first_published fingerprint ingest language analysed""",
    "sentences": """id article_id field start end text collection score prediction kind speaker target_start target_end
        earliest latest modifier terms template particulars""",
    "times": "sentence_id article_id field start end text type value earliest latest modifier direction role rule",
    "copies": "key alias source url page file line ingest",
}
_ANNOTATORS_OF_2 = ("language", "sentences", "dates", "terms", "detector", "speakers", "reprints")


def _from_2(manifest: Json) -> Json:
    """Format 2 had fixed columns, and one version for all annotators. Its last, "2", is version 1 of each."""

    def with_columns(file: Json, table: str) -> Json:
        return file | {"columns": _COLUMNS_OF_2[table].split()}

    def segment(old: Json) -> Json:
        files = {table: with_columns(file, table) for table, file in old["files"].items()}
        return old | {"files": files, "annotators": dict.fromkeys(_ANNOTATORS_OF_2, int(old["annotators"] == "2"))}

    copies = [with_columns(file, "copies") for file in manifest["copies"]]
    return manifest | {"segments": list(map(segment, manifest["segments"])), "copies": copies, "index_version": 1}


MIGRATIONS: dict[int, Callable[[Json], Json]] = {2: _from_2}
"""For each older format, what turns its manifest into one of the next."""


def migrated(manifest: Json, root: Path) -> Json:
    """The manifest with the current format's fields. Its `format_version` stays the one on disk."""
    stored = manifest["format_version"]
    if not min(MIGRATIONS) <= stored <= FORMAT_VERSION:
        advice = "Upgrade Chronoseek." if stored > FORMAT_VERSION else "Ingest its files into a new archive."
        raise ArchiveError(
            f"{root} has archive format {stored}, and this Chronoseek reads formats {min(MIGRATIONS)} to "
            f"{FORMAT_VERSION}. {advice}"
        )
    for version in range(stored, FORMAT_VERSION):
        manifest = MIGRATIONS[version](manifest)
    return manifest
