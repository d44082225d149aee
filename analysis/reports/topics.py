"""The topics of a report: each a query, perhaps with a title and with filters of its own."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any, Self

from ...core.errors import InputError, UsageError
from ...core.records import VERDICTS, Period
from ...files.topics import read_topic_file
from ...retrieval.query.filters import Conditions, Filter, require_choices
from ...retrieval.query.periods import typed
from ...retrieval.query.scope import Scope
from ...retrieval.results import Results

AskedTopic = str | Mapping[str, Any] | os.PathLike[str]
"""A query; a mapping of `query`, `title` and any of `FILTERS`; or a file of topics."""

_OF_SCOPE = ("as_of", "since", "until", "source")
FILTERS = (*_OF_SCOPE, *Conditions.__annotations__, "verdict")


@dataclass(frozen=True)
class ReportTopic:
    query: str
    """As typed. An empty one stands for all predictions."""
    title: str | None
    where: Filter
    """Its own filters, and the report's where it has none."""
    label: str = ""
    """Its name in the tables: the query, numbered if an earlier topic has the same."""

    @classmethod
    def of(cls, given: Mapping[str, Any], general: Filter) -> Self:
        """A filter of its own replaces the report's, but no topic sees past the report's `as_of`."""
        if unknown := sorted(given.keys() - {"query", "title", *FILTERS}):
            raise UsageError(f'A topic has no "{unknown[0]}". It can have query, title, {", ".join(FILTERS)}.')
        values = filter_values(general) | {name: given[name] for name in FILTERS if given.get(name) is not None}
        scope = Scope.of(**{name: values.pop(name, None) for name in _OF_SCOPE})
        where = Filter.of(replace(scope, as_of=min(scope.as_of, general.scope.as_of)), **values)
        require_choices("verdict", where.verdict, VERDICTS)
        return cls(given.get("query") or "", given.get("title") or None, where)

    def as_asked(self, general: Filter) -> str | dict[str, Any]:
        """What `of` would make it from, or the query if that is all."""
        own = ({"title": self.title} if self.title else {}) | self.own_filters(general)
        return {"query": self.query} | own if own else self.query

    def own_filters(self, general: Filter) -> dict[str, Any]:
        shared = filter_values(general)
        return {name: value for name, value in filter_values(self.where).items() if value != shared.get(name)}


def filter_values(where: Filter) -> dict[str, Any]:
    """The filters in force, as JSON can hold them and a user would type them."""
    given = vars(where) | vars(where.scope) | {"source": where.scope.sources}
    return {name: _plain(given[name]) for name in FILTERS if given[name] not in (None, (), date.min, date.max)}


def _plain(value: object) -> object:
    if isinstance(value, Period):
        return typed(value)
    return list(value) if isinstance(value, tuple) else value.isoformat() if isinstance(value, date) else value


def report_topics(asked: AskedTopic | Iterable[AskedTopic], general: Filter) -> Results[ReportTopic]:
    """Each distinct topic in order, with remarks on how a file of them was read."""
    topics, remarks = [], []
    for given in [asked] if isinstance(asked, str | Mapping | os.PathLike) else asked:
        if not isinstance(given, os.PathLike):
            topics.append(ReportTopic.of({"query": given} if isinstance(given, str) else given, general))
            continue
        listed = read_topic_file(path := Path(given))
        for line, options in listed.topics.items():
            try:
                topics.append(ReportTopic.of(options, general))
            except UsageError as error:
                raise InputError(f"{path}, line {line}: {error}") from None
        remarks += [f"{path} gives these filters: {', '.join(listed.filters)}."] * bool(listed.filters)
        remarks += [f"These columns of {path} were not used: {', '.join(listed.unused)}."] * bool(listed.unused)
    distinct = tuple(_labelled(list(dict.fromkeys(topics))))
    return Results(distinct, len(distinct), remarks)


def _labelled(topics: list[ReportTopic]) -> list[ReportTopic]:
    taken, seen, labelled = {topic.query for topic in topics}, Counter[str](), []
    for topic in topics:
        seen[label := topic.query] += 1
        while seen[topic.query] > 1 and (label := f"{topic.query} ({seen[topic.query]})".strip()) in taken:
            seen[topic.query] += 1
        labelled.append(replace(topic, label=label))
    return labelled
