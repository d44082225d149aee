"""Which articles a query may see, and the periods that users type to say so."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Self

from ...core.errors import UsageError
from ...index.lookup import IS_CHOSEN_SOURCE, unknown_sources
from ...index.names import fold_names, typed_names
from ...index.snapshot import Snapshot
from ...language.periods import When, parse_period

PUBLISHED_WITHIN = "last_day >= $since AND first_day <= $until"
PRINTED_BY = f"{IS_CHOSEN_SOURCE} OR key IN (SELECT key FROM copies WHERE {IS_CHOSEN_SOURCE})"
IN_SCOPE = f"""(
    SELECT * FROM articles WHERE last_day <= $as_of AND {PUBLISHED_WITHIN}
      AND (len($sources::VARCHAR[]) = 0 OR (len($sources::VARCHAR[]) > 0 AND ({PRINTED_BY})))
)"""
"""The articles in scope, given `Scope.parameters`. One dated to a month is hidden until that month ends."""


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
        """Reasons why a query might find less than its asker expects."""
        return snapshot.index_remarks() + unknown_sources(snapshot, self.sources, self.as_of)


EVERYTHING = Scope()
