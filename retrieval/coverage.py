"""What an archive holds, and where it holds nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from ..index.names import define_sources
from ..index.snapshot import Snapshot
from ..language.advice import not_analysed
from ..language.registry import language_name


@dataclass(frozen=True)
class SourceCoverage:
    source: str | None
    articles: int
    first_published: str
    last_published: str
    summaries: int
    months: dict[str, int]
    """Articles by `YYYY-MM`, or by `YYYY` where no month is known."""
    gaps: tuple[str, ...]
    """Stretches of months without an article, as `1987-04` or `1987-04/1987-09`."""


@dataclass(frozen=True)
class LanguageCoverage:
    language: str
    name: str
    articles: int
    not_analysed: int
    """Searchable, but nothing is known of their dates or predictions."""


@dataclass(frozen=True)
class IngestCoverage:
    ingest: int
    articles: int
    """The articles that it added and that are still there."""
    files: int
    first_file: str


@dataclass(frozen=True)
class Info:
    articles: int
    sentences: int
    predictions: int
    dated_predictions: int
    times: int
    first_published: str | None
    last_published: str | None
    summaries: int
    """Records that hold only an abstract or the opening of their story."""
    not_analysed: int
    months: dict[str, int]
    gaps: tuple[str, ...]
    sources: tuple[SourceCoverage, ...]
    languages: tuple[LanguageCoverage, ...]
    ingests: tuple[IngestCoverage, ...]
    """Empty for several archives, each of which numbers its own."""
    generation: int
    format_version: int
    outdated_articles: int
    """The articles that other annotators read; `reannotate` brings them up to date."""

    @property
    def remarks(self) -> list[str]:
        outdated = f"{self.outdated_articles:,} articles were read by other annotators. Run `chronoseek reannotate`."
        languages = [not_analysed(own.language, own.not_analysed) for own in self.languages if own.not_analysed]
        return languages + [outdated] * bool(self.outdated_articles)


_COVERAGE = """count(*) AS articles, arg_min(published, (first_day, published)) AS first_published,
    arg_max(published, (last_day, published)) AS last_published, count(*) FILTER (form = 'summary') AS summaries"""
_PRINTED = """(SELECT id, source FROM held
    UNION ALL SELECT id, c.source FROM held JOIN copies c USING (key) WHERE c.source IS NOT NULL)"""


def info(snapshot: Snapshot, as_of: date = date.max) -> Info:
    held = """SELECT id, key, source, published, first_day, last_day, form, language, analysed, ingest, file
        FROM articles WHERE last_day <= $as_of"""
    snapshot.define("held", held, {"as_of": as_of})
    of_held = "WHERE article_id IN (SELECT id FROM held)" if as_of < date.max else ""
    counts = f"""SELECT count(*) AS sentences, count(*) FILTER (prediction) AS predictions,
        count(target_start) FILTER (prediction) AS dated_predictions FROM sentences {of_held}"""
    by_month = "SELECT left(published, 7) AS month, count(*) FROM held GROUP BY 1 ORDER BY 1"
    months = dict(snapshot.db.execute(by_month).fetchall())
    languages = """SELECT language, count(*) AS articles, count(*) FILTER (NOT analysed) AS not_analysed
        FROM held GROUP BY 1 ORDER BY 2 DESC, 1"""
    ingests = """SELECT ingest, count(*) AS articles, count(DISTINCT file) AS files, min(file) AS first_file
        FROM held GROUP BY 1 ORDER BY 1"""
    manifests = [member.manifest for member in snapshot.members]
    return Info(
        **snapshot.rows(f"SELECT {_COVERAGE} FROM held")[0],
        **snapshot.rows(counts)[0],
        times=snapshot.value(f"SELECT count(*) FROM times {of_held}"),
        not_analysed=snapshot.value("SELECT count(*) FROM held WHERE NOT analysed"),
        months=months,
        gaps=tuple(_gaps(list(months))),
        sources=tuple(_sources(snapshot)),
        languages=tuple(LanguageCoverage(name=language_name(r["language"]), **r) for r in snapshot.rows(languages)),
        ingests=tuple(IngestCoverage(**row) for row in snapshot.rows(ingests) if len(manifests) == 1),
        generation=sum(manifest.generation for manifest in manifests),
        format_version=min(manifest.format_version for manifest in manifests),
        outdated_articles=sum(segment.articles for segment in snapshot.segments if segment.is_outdated),
    )


def _sources(snapshot: Snapshot) -> Iterator[SourceCoverage]:
    """Each source under its usual spelling. An article that two sources printed word for word counts for both."""
    define_sources(snapshot, _PRINTED)
    printed = f"""(SELECT held.* REPLACE (name AS source) FROM held JOIN (
        SELECT DISTINCT id, name FROM {_PRINTED} LEFT JOIN source_names ON source = spelling) USING (id))"""
    months: dict[str | None, dict[str, int]] = defaultdict(dict)
    by_month = f"SELECT source, left(published, 7), count(*) FROM {printed} GROUP BY 1, 2 ORDER BY 2"
    for source, month, articles in snapshot.db.execute(by_month).fetchall():
        months[source][month] = articles
    for row in snapshot.rows(f"SELECT source, {_COVERAGE} FROM {printed} GROUP BY 1 ORDER BY articles DESC, source"):
        own = months[row["source"]]
        yield SourceCoverage(**row, months=own, gaps=tuple(_gaps(list(own))))


def _gaps(months: Sequence[str]) -> Iterator[str]:
    """An article dated only to a year may fall in any of its months."""
    held = {12 * int(m[:4]) + month for m in months for month in ([int(m[5:]) - 1] if m[5:] else range(12))}
    for before, after in pairwise(sorted(held)):
        if after - before > 1:
            yield "/".join(dict.fromkeys(f"{end // 12}-{end % 12 + 1:02}" for end in (before + 1, after - 1)))
