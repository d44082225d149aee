"""The one filter, which the library, the commands, the web pages and the reports all use.

A list of articles, predictions or events first makes the relation `candidates`, with a row for each printing of each
result that the reader can see. Filtering, `paging` and `facets` are SQL over it. Its columns are:

- `id`, `key`, `first_day`, `last_day`, `source` and `score`;
- `item`, which the printings of one result share, and `nth`, which orders them from the oldest;
- those that the filter in hand tests: `earliest`, `latest`, `kind` and `verdict`.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from typing import Self, TypedDict, Unpack, get_args

from ...core.errors import UsageError
from ...core.records import VERDICTS, Kind, Period
from ...index.names import typed_names
from ...language.periods import When, parse_period
from .scope import EVERYTHING, PRINTED_BY, PUBLISHED_WITHIN, Scope

KINDS: tuple[str, ...] = get_args(Kind)
NOT_CHECKED = "not_checked"
"""The verdict column of a prediction that has none yet."""

_TESTS = {
    "published": PUBLISHED_WITHIN,
    "source": PRINTED_BY,
    "due": "earliest <= $due_last AND latest >= $due_first",
    "deadline": "latest BETWEEN $deadline_first AND $deadline_last",
    "dated": "(latest IS NOT NULL) = $dated",
    "kind": "list_contains($kind, kind)",
    "speaker": "id IN (FROM by_speakers)",
    "about": "id IN (FROM naming_any)",
    "verdict": "list_contains($verdict, verdict)",
    "id": "item IN (SELECT item FROM candidates WHERE id IN (FROM with_ids))",
}


class Conditions(TypedDict, total=False):
    """The fields of `Filter` as people type them, under the names of the command line's flags."""

    due: When | Period | None
    deadline: When | Period | None
    dated: bool | None
    kind: str | Iterable[str] | None
    speaker: str | Iterable[str] | None
    about: str | Iterable[str] | None
    id: str | Iterable[str] | None


@dataclass(frozen=True)
class Filter:
    """Which results to keep. Every field must hold, and a field with several values takes any of them."""

    scope: Scope = EVERYTHING
    due: Period | None = None
    """A period that any future date in the sentence overlaps. That date is then the one shown."""
    deadline: Period | None = None
    """A period in which the date shown ends."""
    dated: bool | None = None
    kind: tuple[str, ...] = ()
    speaker: tuple[str, ...] = ()
    id: tuple[str, ...] = ()
    verdict: tuple[str, ...] = ()
    about: tuple[str, ...] = ()
    """People, bodies or places that the sentence itself names."""

    def __post_init__(self) -> None:
        require_choices("kind", self.kind, KINDS)
        require_choices("verdict", self.verdict, (*VERDICTS, NOT_CHECKED))
        if (self.due or self.deadline) and self.dated is False:
            raise UsageError("An undated prediction is never due. Leave out --undated, or --due and --deadline.")

    @classmethod
    def of(
        cls, scope: Scope = EVERYTHING, verdict: str | Iterable[str] | None = None, **given: Unpack[Conditions]
    ) -> Self:
        if unknown := sorted(given.keys() - Conditions.__annotations__):
            raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
        due, deadline = (
            when if when is None or isinstance(when, Period) else parse_period(when)
            for when in (given.get("due"), given.get("deadline"))
        )
        kind, speaker, ids = map(typed_names, (given.get("kind"), given.get("speaker"), given.get("id")))
        about = typed_names(given.get("about"))
        return cls(scope, due, deadline, given.get("dated"), kind, speaker, ids, typed_names(verdict), about)

    @property
    def in_force(self) -> list[str]:
        """The names of the tests that it makes, apart from `as_of`, which decides what the candidates are."""
        scope = self.scope
        own = {"published": (scope.since, scope.until) != (date.min, date.max) or None, "source": scope.sources}
        return [name for name in _TESTS if (own | vars(self))[name] not in (None, ())]

    @property
    def needs_details(self) -> bool:
        """Whether it tests a sentence's `kind`, `earliest` or `latest`."""
        return not {"due", "deadline", "dated", "kind"}.isdisjoint(self.in_force)

    def kept(self, *ignored: str) -> tuple[str, dict[str, object]]:
        """SQL for the candidates that pass every test but the `ignored`, and its parameters."""
        tests = " AND ".join(f"({_TESTS[name]})" for name in self.in_force if name not in ignored)
        values = self.scope.parameters | {"dated": self.dated}
        values |= {name: list(getattr(self, name)) for name in ("kind", "verdict")}
        for name, period in (("due", self.due), ("deadline", self.deadline)):
            values |= {f"{name}_first": period.first_day, f"{name}_last": period.last_day} if period else {}
        used = re.findall(r"\$(\w+)", tests)
        return f"(FROM candidates WHERE {tests or 'true'})", {name: values[name] for name in used}


def require_choices(name: str, values: Iterable[str], choices: Collection[str]) -> None:
    for value in values:
        if value not in choices:
            raise UsageError(f'There is no {name} "{value}". Choose from {", ".join(choices)}.')


NO_FILTER = Filter()
