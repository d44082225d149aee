"""A topic and its filters in words, for a reader who has never seen a query."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date

from ...analysis.reports.building import TopicReport
from ...core.records import Period
from ...retrieval.query.filters import Filter
from ...retrieval.query.syntax import And, Not, Or, Query, QueryPhrase, parse
from ..listings import NO_TOPIC
from ..terminal import day_label
from ..wording import period

MOST_ALTERNATIVES = 3
SPELLINGS_READ = 200
"""The predictions in which a heading's words are looked up, to be spelt as the archive spells them."""
VERDICT_WORDS = {
    "happened": "came true",
    "contradicted": "failed",
    "not_due": "had not yet fallen due",
    "not_covered": "fell due at a time that the archive does not cover",
    "unresolved": "remained unsettled",
}
_KINDS = {"scheduled": "scheduled events", "planned": "plans", "forecast": "forecasts", "possible": "possibilities"}


def heading(topic: TopicReport) -> str:
    """Its title, or its question, or else its words without operators and without what it excludes."""
    typed, searched = topic.asked.query, topic.interpretation.query
    if topic.asked.title:
        return topic.asked.title
    if topic.error:
        return typed
    is_question = any(remark.startswith("Read as a question") for remark in topic.interpretation.remarks)
    text = " ".join(row.sentence for row in topic.predictions[:SPELLINGS_READ])
    words = typed if is_question else _named(parse(typed), text)
    if not words:
        return "Selected predictions" if searched or topic.where.id else NO_TOPIC
    return words[0].upper() + words[1:] if words.split()[0].islower() else words


def _named(query: Query, text: str) -> str:
    if isinstance(query, QueryPhrase):
        return _as_printed(query, text)
    if isinstance(query, Not):
        return ""
    named = {part: words for part in query.parts if (words := _named(part, text))}
    names = list({words.casefold(): words for words in named.values()}.values())
    if isinstance(query, Or):
        return listed([*names[: MOST_ALTERNATIVES - 1], "the like"] if len(names) > MOST_ALTERNATIVES else names, "or")
    if any(isinstance(part, Or) for part in named):
        return ": ".join(names[:1] + [", ".join(names[1:])] * (len(names) > 1))
    together = _as_printed(QueryPhrase((), typed=" ".join(names)), text)
    is_phrase = all(" " not in words for words in names) and (not text or together.casefold() in text.casefold())
    return together if is_phrase else listed(names, "and")


def _as_printed(phrase: QueryPhrase, text: str) -> str:
    """With the capitals that it usually has, and a beginning made a whole word."""
    typed = phrase.typed.rstrip("*")
    spellings = Counter(re.findall(rf"(?i)(?<!\w){re.escape(typed)}" + (r"\w*" if phrase.prefix else r"\b"), text))
    if spellings and (phrase.prefix or typed.islower()):
        return str(spellings.most_common(1)[0][0])
    return typed + "…" * phrase.prefix


def search_in_words(query: Query) -> str:
    """All of it, such as `“oil” and (“price” or words beginning “cost”), but not “olive”`."""

    def inner(part: Query) -> str:
        return f"({search_in_words(part)})" if isinstance(part, And | Or) else search_in_words(part)

    if isinstance(query, QueryPhrase):
        return f"words beginning “{query.typed.rstrip('*')}”" if query.prefix else f"“{query.typed}”"
    if isinstance(query, Not):
        return f"not {inner(query.part)}"
    if isinstance(query, Or):
        return listed(list(map(inner, query.parts)), "or")
    wanted = listed([inner(part) for part in query.parts if not isinstance(part, Not)], "and")
    unwanted = listed([inner(part.part) for part in query.parts if isinstance(part, Not)], "or")
    return f"{wanted}, but not {unwanted}" if wanted and unwanted else wanted or f"not {unwanted}"


def filters_in_words(where: Filter) -> list[str]:
    """A phrase for each filter in force."""
    scope = where.scope
    published = Period(scope.since, scope.until)
    phrases = (
        where.kind and f"{listed([_KINDS[kind] for kind in where.kind], 'and')} only",
        where.speaker and f"predicted by {listed(where.speaker, 'or')}",
        where.about and f"naming {listed(where.about, 'or')}",
        where.due and f"predicted for {period(where.due)}",
        where.deadline and f"falling due in {period(where.deadline)}",
        where.dated is not None and ("with a date" if where.dated else "without a date"),
        "published" in where.in_force and f"published {period(published)}",
        scope.sources and f"printed by {listed(scope.sources, 'or')}",
        where.verdict and f"only those that {listed([VERDICT_WORDS[name] for name in where.verdict], 'or')}",
        scope.as_of < date.max and f"as known on {day_label(scope.as_of)}",
    )
    return [phrase for phrase in phrases if phrase and isinstance(phrase, str)]


def listed(items: Sequence[str], joint: str) -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)
