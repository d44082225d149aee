"""Which articles a query may see, and the periods that users type to say so."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches
from typing import Self

from ...core.errors import UsageError
from ...core.records import Period
from ...index.snapshot import Snapshot
from ...language.written_dates import FIRST_YEAR, is_ambiguous, readings
from .names import fold_names, folded_sql, typed_names

When = str | date | int
"""A day, or a period as `parse_period` reads it."""

PUBLISHED_WITHIN = "last_day >= $since AND first_day <= $until"
_IS_CHOSEN = f"list_contains($sources::VARCHAR[], {folded_sql('source')})"
PRINTED_BY = f"{_IS_CHOSEN} OR key IN (SELECT key FROM copies WHERE {_IS_CHOSEN})"
IN_SCOPE = f"""(
    SELECT * FROM articles WHERE last_day <= $as_of AND {PUBLISHED_WITHIN}
      AND (len($sources::VARCHAR[]) = 0 OR (len($sources::VARCHAR[]) > 0 AND ({PRINTED_BY})))
)"""
"""The articles in scope, given `Scope.parameters`. One dated to a month is hidden until that month ends."""

_RANGE = re.compile(r"(.*?)\s*(?:\.\.|\sto\s|–|(?<=\d{4})[-/](?=\d{4})|(?<=-\d\d)/(?=\d{4}-))\s*(.*)")


@dataclass(frozen=True)
class Scope:
    """All ends are included. `as_of` is where the reader stands: later articles do not exist yet."""

    as_of: date = date.max
    since: date = date.min
    until: date = date.max
    sources: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        as_of: When | None = None,
        since: When | None = None,
        until: When | None = None,
        source: str | Iterable[str] | None = None,
    ) -> Self:
        """From dates as people type them: `until="1987"` runs to the end of that year."""
        scope = cls(
            parse_period(as_of).last_day if as_of is not None else date.max,
            parse_period(since).first_day if since is not None else date.min,
            parse_period(until).last_day if until is not None else date.max,
            typed_names(source),
        )
        if scope.since > scope.until:
            raise UsageError(f"Nothing is published both since {since} and until {until}. Swap them.")
        return scope

    @property
    def parameters(self) -> dict[str, object]:
        sources = list(fold_names(self.sources))
        return {"as_of": self.as_of, "since": self.since, "until": self.until, "sources": sources}

    def remarks(self, snapshot: Snapshot) -> list[str]:
        """Reasons why a query might find less than the user expects."""
        remarks = []
        if snapshot.not_indexed:
            remarks.append(
                f"{snapshot.not_indexed:,} stored articles are not searchable yet. "
                "An ingest is running, or was interrupted and needs running again."
            )
        return remarks + unknown_sources(snapshot, self.sources, self.as_of)


def source_spellings(snapshot: Snapshot, sources: Sequence[str]) -> set[str]:
    """Every stored spelling of these sources."""
    sql = f"FROM (SELECT source FROM articles UNION SELECT source FROM copies) WHERE {_IS_CHOSEN}"
    return {row["source"] for row in snapshot.rows(sql, {"sources": list(fold_names(typed_names(sources)))})}


def unknown_sources(snapshot: Snapshot, sources: Sequence[str], as_of: date = date.max) -> list[str]:
    """A message, with a likely spelling, for each source that has no article by `as_of`."""
    sql = f"""WITH held AS (SELECT key, source FROM articles WHERE last_day <= $as_of)
        SELECT {folded_sql("source")}, max(source)
        FROM (SELECT source FROM held UNION SELECT source FROM copies SEMI JOIN held USING (key))
        WHERE source IS NOT NULL GROUP BY 1 ORDER BY 2"""
    known = dict(snapshot.db.execute(sql, {"as_of": as_of}).fetchall()) if sources else {}
    messages = []
    for source, wanted in zip(typed := typed_names(sources), fold_names(typed), strict=True):
        if wanted not in known:
            alike = [name for name in known if wanted in name] or get_close_matches(wanted, known)
            hint = " or ".join(f'"{known[name]}"' for name in alike[:5]) or "one that `info` lists"
            messages.append(f'No article has the source "{source}". Try {hint}.')
    return messages


EVERYTHING = Scope()


def parse_period(when: When) -> Period:
    """`2030`, `2030-05`, `May 2030`, `2030s`, or a range such as `2020..2030`, `2030..` or `..2030`."""
    text = " ".join(str(when).split())
    ends = _RANGE.fullmatch(text)
    if not ends or not any(ends.groups()):
        return _single_period(text)
    first = _single_period(ends[1]).first_day if ends[1] else date.min
    last = _single_period(ends[2]).last_day if ends[2] else date.max
    if first > last:
        raise UsageError(f'The period "{text}" ends before it starts.')
    return Period(first, last)


def _single_period(text: str) -> Period:
    if decade := re.fullmatch(r"(?:the )?([1-9]\d\d0)['’]?s", text.lower()):
        return Period(date(int(decade[1]), 1, 1), date(int(decade[1]) + 9, 12, 31))
    possible = readings(text)
    if not possible or possible[0].year < FIRST_YEAR:
        raise UsageError(f'Cannot read "{text}" as a date. Write it as YYYY, YYYY-MM or YYYY-MM-DD.')
    if is_ambiguous(possible):
        raise UsageError(f'"{text}" could be day or month first. Write it as YYYY-MM-DD.')
    written = possible[0].published()
    return Period(written.first_day, written.last_day)
