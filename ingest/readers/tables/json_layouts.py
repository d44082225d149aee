"""Where a JSON value keeps its articles: in a list, inside a reply, or laid out as a data frame."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any

from ...options import ReadOptions
from ..prose import has_words
from .cells import flat
from .column_names import recognize
from .column_values import has_full_text, is_date
from .headers import rows_of_grid
from .json_stream import Collection, HandedOver

LISTS = frozenset("articles items results docs documents data records rows hits posts stories news entries".split())
"""A list of articles under one of these names outweighs a title and a description beside it."""
FIRST_ASKED = 5
"""Members of a list that decide whether it is one of articles."""
DEEPEST_WRAPPING = 8

Fields = Mapping[str, Any]


class Layouts:
    """Finds the articles in JSON values. `is_known` recognizes one in some publisher's own shape."""

    def __init__(self, options: ReadOptions, is_known: Callable[[Fields], bool] = lambda fields: False) -> None:
        self._options = options
        self._is_known = is_known

    def articles_in(self, value: Any, depth: int = 0) -> Iterator[Any]:
        """The article objects in a value, in order. A value that wraps none comes itself, to be reported."""
        if depth > DEEPEST_WRAPPING or not isinstance(value, dict | list):
            yield value
        elif (table := self._as_table(value)) is not None:
            yield from table
        elif (inside := value if isinstance(value, list) else self._wrapped(value, depth)) is None:
            yield value
        else:
            for member in inside:
                yield from self.articles_in(member, depth + 1)

    def is_divisible(self, value: Collection) -> bool:
        """Whether its members can be read without the rest."""
        members = list(islice(value.values() if isinstance(value, dict) else value, FIRST_ASKED))
        asked = all if isinstance(value, dict) else any
        return asked(isinstance(member, dict) and self._holds_articles(member, 0) for member in members)

    def _wrapped(self, fields: Fields, depth: int) -> list[Any] | None:
        """The parts of an object that hold articles, or None if it is to be read as one."""
        nested = {name: value for name, value in fields.items() if isinstance(value, dict | list)}
        if not nested or self._is_known(fields):
            return None
        if known := [value for value in nested.values() if isinstance(value, dict) and self._is_known(value)]:
            return known
        names = list(flat(fields))
        columns = recognize(names, self._options)
        if has_full_text(names, columns) and not any(names[i] in nested for i in columns["text"][:1]):
            return None
        if self._is_article(fields) and HandedOver not in map(type, nested.values()):
            nested = {name: value for name, value in nested.items() if name.lower() in LISTS}
        elif _has_empty_list(fields):
            return [value for value in nested.values() if self._holds_articles(value, depth + 1)]
        holders = [value for value in nested.values() if self._holds_articles(value, depth + 1)]
        # In an object keyed by id, one that lacks a field must be reported with the rest.
        is_keyed = len(nested) == len(fields) < 2 * len(holders) and all(isinstance(v, dict) for v in nested.values())
        return list(nested.values()) if is_keyed else holders or None

    def _holds_articles(self, value: Any, depth: int) -> bool:
        if depth > DEEPEST_WRAPPING or not isinstance(value, dict | list):
            return False
        if isinstance(value, list):
            return any(self._holds_articles(member, depth + 1) for member in value[:FIRST_ASKED])
        if self._is_article(value) or _has_empty_list(value):
            return True
        return any(self._holds_articles(member, depth + 1) for member in value.values())

    def _is_article(self, fields: Fields) -> bool:
        names = list(flat(fields))
        columns = recognize(names, self._options)
        if self._is_known(fields) or len(columns.keys() & {"published", "title", "text"}) > 1:
            return True
        strings = [value for value in fields.values() if isinstance(value, str)]
        wordy = max(filter(has_words, strings), key=len, default=None)
        return wordy is not None and any(is_date(value) for value in strings if value is not wordy)

    def _as_table(self, value: Collection) -> list[Fields] | None:
        """A data frame saved by columns, or as rows of bare values."""
        if isinstance(value, list):
            is_grid = bool(value) and all(isinstance(row, list) and dict not in map(type, row) for row in value)
            rows = rows_of_grid(value, self._options) if is_grid else ()
            return [dict(zip(row.header, row.cells, strict=False)) for row in rows] or None
        names, data = value.get("columns"), value.get("data")
        if isinstance(names, list) and isinstance(data, list) and all(isinstance(row, list) for row in data):
            return [dict(zip(map(str, names), row, strict=False)) for row in data]
        columns = _by_row_label(value)
        if columns is None or any(map(self._is_article, islice(columns.values(), FIRST_ASKED))):
            return None
        labels = next(iter(columns.values()))
        table: list[Fields] = [{name: column[label] for name, column in columns.items()} for label in labels]
        return table if any(map(self._is_article, table[:FIRST_ASKED])) else None


def _has_empty_list(fields: Fields) -> bool:
    """Whether it is a reply with no articles, or none left."""
    return any(isinstance(own, HandedOver) or (own == [] and name.lower() in LISTS) for name, own in fields.items())


def _by_row_label(fields: Fields) -> dict[str, Mapping[str, Any]] | None:
    """The members as columns, if all are objects with the same keys or lists of the same length."""
    if len(fields) < 2 or {type(value) for value in fields.values()} not in ({dict}, {list}):
        return None
    columns = {
        name: value if isinstance(value, dict) else {str(i): cell for i, cell in enumerate(value)}
        for name, value in fields.items()
    }
    first = next(iter(columns.values()))
    is_even = all(column.keys() == first.keys() for column in columns.values())
    return dict(columns) if is_even and dict not in map(type, first.values()) else None
