"""The parameters of an address, read from one and written back to one. They have the names of the flags."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any, Self
from urllib.parse import urlencode

from werkzeug.datastructures import MultiDict

from ..archive import Scope
from ..core.errors import UsageError
from ..core.records import Period
from ..retrieval.query.filters import KINDS, NOT_CHECKED, require_choices
from ..retrieval.query.periods import typed, typed_ends
from .labels import METHODS, SORTS, VERDICTS, VIEWS
from .proxies import root

LONGEST_VALUE = 500
"""Characters. Every link on a page repeats the query."""
MOST_VALUES = 100
CHECKED_BY_DEFAULT = 20
"""Predictions, where the rows depend on verdicts and the address does not say how many to check."""
FILTERS = ("published", "due", "deadline", "dated", "source", "speaker", "about", "kind", "verdict", "id")
_OF_PREDICTIONS = ("method", "deadline", "dated", "speaker", "about", "kind", "verdict", "id", "check")
_MEANINGLESS = {
    "events": _OF_PREDICTIONS,
    "articles": (*_OF_PREDICTIONS, "due"),
    "claims": ("method", "verdict", "check"),
    "deadlines": ("method", "verdict", "check", "sort"),
    "figures": ("method", "verdict", "sort"),
    "forecasters": ("method", "verdict", "sort"),
}
_CHECKED_APART = {"figures", "forecasters"}
"""Views in which `check` counts other predictions than those of the list."""
_OTHER_NAMES = ("since", "until", "due_from", "due_to", "undated")
_ROW_OF_A_PAGE = re.compile(r"/[a-z]*#r-[\w:-]+", re.ASCII)


@dataclass(frozen=True)
class Params:
    """A field is the parameter of that name, but `published` is `since` and `until`, and `dated` may be `undated`."""

    q: str | None = None
    """Empty for a list of all predictions, and None for no list."""
    view: str = "predictions"
    as_of: str = ""
    method: str = "detector"
    related: bool = False
    published: Period | None = None
    due: Period | None = None
    deadline: Period | None = None
    dated: bool | None = None
    source: tuple[str, ...] = ()
    speaker: tuple[str, ...] = ()
    kind: tuple[str, ...] = ()
    verdict: tuple[str, ...] = ()
    id: tuple[str, ...] = ()
    sort: str = "best"
    check: int | None = None
    """How many predictions, from the start of the list, are checked against later articles. 0 is all."""
    page: int = 1
    about: tuple[str, ...] = ()
    topic: tuple[str, ...] = ()
    period: tuple[str, ...] = ()
    """With `topic`, the sides of a comparison."""
    back: str = ""
    """On a page opened from a row, that row's path and fragment, such as `/compare#r-KEY:0`."""

    @classmethod
    def read(cls, given: MultiDict[str, str]) -> Self:
        """Raises UsageError for what makes no sense, and drops what the view has no use for."""
        if any(len(values) > MOST_VALUES or max(map(len, values)) > LONGEST_VALUE for _, values in given.lists()):
            raise UsageError(f"A query or filter may have {LONGEST_VALUE} characters and {MOST_VALUES} values.")
        one = {name: value.strip() for name, value in given.items() if value.strip()}
        Scope.of(one.get("as_of"))
        if one.get("due", "").lower() == "undated":
            one["undated"] = "1"
            del one["due"]
        dated, undated, related = (
            one.get(name, "0").lower() not in ("0", "false", "no") for name in ("dated", "undated", "related")
        )
        if dated and undated:
            raise UsageError("Give dated or undated, or neither for both.")
        read = cls(
            one.get("q", ""),
            _choice("view", one.get("view", cls.view), VIEWS),
            one.get("as_of", ""),
            _choice("method", one.get("method", cls.method), METHODS),
            related,
            _period(one.get("published"), one.get("since"), one.get("until")),
            _period(one.get("due"), one.get("due_from"), one.get("due_to")),
            _period(one.get("deadline")),
            dated if dated or undated else None,
            _values(given, "source"),
            _values(given, "speaker"),
            tuple(_choice("kind", kind, KINDS) for kind in _values(given, "kind")),
            tuple(_choice("verdict", verdict, VERDICTS) for verdict in _values(given, "verdict")),
            _values(given, "id"),
            _choice("order", one.get("sort", cls.sort), SORTS),
            whole_number(given, "check", 0, least=0) if "check" in one else None,
            about=_values(given, "about"),
            topic=_values(given, "topic"),
            period=_values(given, "period"),
        )
        if read.check is None and (read.view == "outcomes" or set(read.verdict) - {NOT_CHECKED}):
            read = replace(read, check=CHECKED_BY_DEFAULT)
        is_list = "q" in given or read != cls("", as_of=read.as_of)
        page = whole_number(given, "page", 1, least=1)
        back = one["back"] if _ROW_OF_A_PAGE.fullmatch(one.get("back", "")) else ""
        return replace(read.in_view(read.view), q=read.q if is_list else None, page=page, back=back)

    @classmethod
    def salvaged(cls, given: MultiDict[str, str]) -> Self:
        """All that makes sense of an address that cannot be read whole."""
        kept: MultiDict[str, str] = MultiDict()
        for name in (*(field.name for field in fields(cls)), *_OTHER_NAMES):
            more = MultiDict([*kept.items(multi=True), *((name, value) for value in given.getlist(name))])
            with suppress(UsageError):
                cls.read(more)
                kept = more
        return cls.read(kept)

    @property
    def scope(self) -> Scope:
        since, until, _ = self.published or (None, None, None)
        scope = Scope.of(self.as_of or None, source=self.source)
        return replace(scope, since=since or scope.since, until=until or scope.until)

    @property
    def home(self) -> Self:
        """The parameters of the front page, which keep only `as_of`."""
        return type(self)(as_of=self.as_of)

    def but(self, **changes: Any) -> Self:
        """A change starts again from the first page. One that lists other predictions leaves them unchecked."""
        if not self.verdict and changes.keys() - {"page", "view", "verdict"}:
            changes.setdefault("check", None)
        changes.setdefault("page", 1)
        changes.setdefault("back", "")
        return replace(self, **changes)

    def without(self, *names: str) -> Self:
        return self.but(**{name: getattr(Params, name) for name in names})

    def unfiltered(self) -> Self:
        return self.without(*FILTERS, "method", "check")

    def in_view(self, view: str) -> Self:
        unused = [*_MEANINGLESS.get(view, ()), *["sort"] * (view == "articles" and self.sort == "due")]
        unused += ["check"] * (view != self.view and not _CHECKED_APART.isdisjoint({view, self.view}))
        return self.without(*(name for name in unused if getattr(self, name) != getattr(Params, name))).but(view=view)

    def pairs(self) -> list[tuple[str, str]]:
        """The parameters that differ from their defaults."""
        pairs: list[tuple[str, str]] = []
        for field in fields(self):
            if (value := getattr(self, field.name)) == field.default:
                continue
            if field.name == "published":
                pairs += [pair for pair in zip(("since", "until"), typed_ends(value), strict=True) if pair[1]]
            elif isinstance(value, bool):
                pairs.append((field.name if value else "undated", "1"))
            else:
                values = (
                    [typed(value)]
                    if isinstance(value, Period)
                    else value
                    if isinstance(value, tuple | list)
                    else [value]
                )
                pairs += [(field.name, str(each)) for each in values]
        return pairs

    def url(self, path: str = "/", **more: object) -> str:
        query = urlencode([*self.pairs(), *more.items()])
        return root() + (f"{path}?{query}" if query else path)


def whole_number(given: MultiDict[str, str], name: str, default: int, *, least: int) -> int:
    text = given.get(name, "").strip() or str(default)
    if not text.isdecimal() or len(text) > 9 or int(text) < least:
        raise UsageError(f'The parameter {name} is a whole number from {least}, not "{text}".')
    return int(text)


def _choice(name: str, value: str, choices: Collection[str]) -> str:
    require_choices(name, [value.lower()], choices)
    return value.lower()


def _values(given: MultiDict[str, str], name: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, given.getlist(name)))))


def _period(whole: str | None, first: str | None = None, last: str | None = None) -> Period | None:
    """A period from one parameter that names it whole, or from a form's two boxes."""
    if first and last and Scope.of(since=first).since > Scope.of(until=last).until:
        raise UsageError(f"The period from {first} to {last} ends before it starts.")
    scope = Scope.of(since=first or whole, until=last or whole)
    return Period(scope.since, scope.until) if whole or first or last else None
