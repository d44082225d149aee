"""A user's own SQL, which can read the archive's tables and nothing else."""

import glob

import duckdb
import pyarrow as pa

from ..core.errors import UsageError
from .manifest import DATA
from .snapshot import Snapshot

PREDICTIONS = """
    SELECT coalesce(a.alias, a.key) AS article, a.published, a.source, s.text AS sentence, s.score, s.kind,
        s.speaker, s.earliest, s.latest, s.modifier, s.id AS sentence_id, s.article_id
    FROM sentences s JOIN articles a ON a.id = s.article_id
    WHERE s.prediction"""


def run_sql(snapshot: Snapshot, sql: str) -> pa.Table:
    """Uses up `snapshot`, which must be private: its connection is locked down for good."""
    db = snapshot.db
    db.execute(f"CREATE TEMP VIEW predictions AS {PREDICTIONS}")
    try:
        statements = db.extract_statements(sql)
        # EXPLAIN ANALYZE would run whatever it explains, so only SELECT and its kin pass.
        if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
            raise UsageError("The archive is read-only: give one SELECT, DESCRIBE, SHOW or SUMMARIZE statement.")
        folder = str(snapshot.root.resolve() / DATA)
        db.execute("SET allowed_directories = $folders", {"folders": [folder, glob.escape(folder)]})
        db.execute("SET enable_external_access = false; SET lock_configuration = true")
        # Selecting from it gives columns of one name distinct names.
        return db.sql(statements[0]).select("*").to_arrow_table()
    except duckdb.IOException:
        raise
    except duckdb.Error as error:
        raise UsageError(
            f"{error}\nThe tables are articles, sentences, times, predictions, copies and notes; try DESCRIBE articles."
        ) from None
