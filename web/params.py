"""What a visitor asks for, read from an address and written back to one."""

from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from typing import Any, Self, get_args
from urllib.parse import urlencode

from werkzeug.datastructures import MultiDict

from ..archive import Scope
from ..core.errors import UsageError
from ..core.records import Kind, Period
from .labels import METHODS, VERDICTS
from .periods import typed

LONGEST_VALUE = 500
"""Characters. Every link on a page repeats the query."""
MOST_VALUES = 100
UNDATED = "undated"
VIEWS = {"predictions": "Predictions", "events": "Timeline", "outcomes": "Outcomes", "articles": "Articles"}
SORTS = {"best": "Best first", "oldest": "Oldest", "newest": "Newest", "due": "Soonest due"}
FILTERS = ("published", "due", "deadline", "source", "speaker", "kind", "verdict", "id")
_OF_PREDICTIONS = ("method", "deadline", "speaker", "kind", "verdict", "id")
_MEANINGLESS = {"events": _OF_PREDICTIONS, "articles": (*_OF_PREDICTIONS, "due", "sort")}


@dataclass(frozen=True)
class Ask:
    """Each field is the parameter of that name. A filter with several values takes any of them."""

    q: str = ""
    view: str = "predictions"
    as_of: str = ""
    method: str = "detector"
    published: Period | None = None
    due: Period | str | None = None
    """What a target overlaps, or UNDATED."""
    deadline: Period | None = None
    """Where a target ends, which is where the chart draws it."""
    source: tuple[str, ...] = ()
    speaker: tuple[str, ...] = ()
    kind: tuple[str, ...] = ()
    verdict: tuple[str, ...] = ()
    id: tuple[str, ...] = ()
    sort: str = "best"
    page: int = 1

    @classmethod
    def read(cls, given: MultiDict[str, str]) -> Self:
        """Raises UsageError for what makes no sense, and drops what the view has no use for."""
        if any(len(values) > MOST_VALUES or max(map(len, values)) > LONGEST_VALUE for _, values in given.lists()):
            raise UsageError(f"A query or filter may have {LONGEST_VALUE} characters and {MOST_VALUES} values.")
        one = {name: value.strip() for name, value in given.items() if value.strip()}
        Scope.of(one.get("as_of"))
        is_undated = one.get("due", "").lower() == UNDATED
        asked = cls(
            one.get("q", ""),
            _choice("view", one.get("view", cls.view), VIEWS),
            one.get("as_of", ""),
            _choice("method", one.get("method", cls.method), METHODS),
            _period(one.get("published"), one.get("since"), one.get("until")),
            UNDATED if is_undated else _period(one.get("due"), one.get("due_from"), one.get("due_to")),
            _period(one.get("deadline")),
            _values(given, "source"),
            _values(given, "speaker"),
            tuple(_choice("kind", kind, get_args(Kind)) for kind in _values(given, "kind")),
            tuple(_choice("verdict", verdict, VERDICTS) for verdict in _values(given, "verdict")),
            _values(given, "id"),
            _choice("order", one.get("sort", cls.sort), SORTS),
        )
        return replace(asked.in_view(asked.view), page=whole_number(given, "page", 1, least=1))

    @property
    def scope(self) -> Scope:
        return Scope.of(self.as_of or None)

    @property
    def home(self) -> Self:
        """Nothing but where the reader stands."""
        return type(self)(as_of=self.as_of)

    def but(self, **changes: Any) -> Self:
        """Any change starts again from the first page."""
        changes.setdefault("page", 1)
        return replace(self, **changes)

    def without(self, *names: str) -> Self:
        return self.but(**{name: getattr(Ask, name) for name in names})

    def unfiltered(self) -> Self:
        return self.without(*FILTERS)

    def in_view(self, view: str) -> Self:
        has_no_use = [*_MEANINGLESS.get(view, ())]
        if view == "events":
            has_no_use += ["due"] * (self.due == UNDATED) + ["sort"] * (self.sort == "due")
        return self.without(*has_no_use).but(view=view)

    def toggled(self, name: str, value: str) -> Self:
        values = getattr(self, name)
        others = tuple(other for other in values if other.lower() != value.lower())
        return self.but(**{name: others if others != values else (*values, value)})

    def pairs(self) -> list[tuple[str, str]]:
        """The parameters that differ from their defaults."""
        pairs = []
        for field in fields(self):
            if (value := getattr(self, field.name)) != field.default:
                values = [typed(value)] if isinstance(value, Period) else value if isinstance(value, tuple) else [value]
                pairs += [(field.name, str(each)) for each in values]
        return pairs

    def url(self, path: str = "/", **more: object) -> str:
        query = urlencode([*self.pairs(), *more.items()])
        return f"{path}?{query}" if query else path


def whole_number(given: MultiDict[str, str], name: str, default: int, *, least: int) -> int:
    text = given.get(name, "").strip() or str(default)
    if not text.isdecimal() or len(text) > 9 or int(text) < least:
        raise UsageError(f'The {name} is a whole number from {least}, not "{text}".')
    return int(text)


def _choice(name: str, value: str, choices: Collection[str]) -> str:
    if value.lower() not in choices:
        raise UsageError(f'There is no {name} "{value}". Choose from {", ".join(choices)}.')
    return value.lower()


def _values(given: MultiDict[str, str], name: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, given.getlist(name)))))


def _period(whole: str | None, first: str | None = None, last: str | None = None) -> Period | None:
    """From an address, which names it whole, or from a form's two boxes."""
    if first and last and Scope.of(since=first).since > Scope.of(until=last).until:
        raise UsageError(f"The period from {first} to {last} ends before it starts.")
    scope = Scope.of(since=first or whole, until=last or whole)
    return Period(scope.since, scope.until) if whole or first or last else None
