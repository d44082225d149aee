"""A user's own SQL, which can read the archive's tables and nothing else."""

import glob
import re

import duckdb
import pyarrow as pa

from ..core.errors import UsageError
from .manifest import DATA
from .schema import TABLES, segment_tables
from .snapshot import Snapshot

PREDICTIONS = """
    SELECT coalesce(a.alias, a.key) AS article, a.published, a.source, s.text AS sentence, s.score, s.kind,
        s.speaker, s.earliest, s.latest, s.modifier, s.id AS sentence_id, s.article_id, s.speaker_type, s.speaks_for
    FROM sentences s JOIN articles a ON a.id = s.article_id
    WHERE s.prediction"""


def run_sql(snapshot: Snapshot, sql: str) -> pa.Table:
    """Run one SELECT. `snapshot` must be private, as its connection is locked down for good.

    If it names a table or column that some articles lack, the result's schema has a `remark` in its metadata.
    """
    db = snapshot.db
    db.execute(f"CREATE TEMP VIEW predictions AS {PREDICTIONS}")
    try:
        statements = db.extract_statements(sql)
        # EXPLAIN ANALYZE would run whatever it explains, so only SELECT and its kin pass.
        if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
            raise UsageError("The archive is read-only: give one SELECT, DESCRIBE, SHOW or SUMMARIZE statement.")
        folders = [str(member.root.resolve() / DATA) for member in snapshot.members]
        db.execute("SET allowed_directories = $folders", {"folders": [*folders, *map(glob.escape, folders)]})
        db.execute("SET enable_external_access = false; SET lock_configuration = true")
        # Selecting from it gives columns of one name distinct names.
        result = db.sql(statements[0]).select("*").to_arrow_table()
    except duckdb.IOException:
        raise
    except duckdb.Error as error:
        tables = ", ".join(TABLES)
        raise UsageError(f"{error}\nThe tables are {tables}, predictions and notes; try DESCRIBE articles.") from None
    remarks = snapshot.lacking(*_named_in(sql))
    return result.replace_schema_metadata({"remark": remarks[0]}) if remarks else result


def _named_in(sql: str) -> list[str]:
    """The registered tables and columns whose names stand in a statement."""
    words = set(re.findall(r"\w+", sql.lower()))
    tables = [name for name in segment_tables() if name in words]
    return tables + [f"{name}.{column}" for name in tables for column in TABLES[name].names if column in words]
