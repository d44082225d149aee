"""From what was typed to what is searched, with a remark for every change and advice where little is found."""

import re
from collections.abc import Callable, Sequence
from dataclasses import is_dataclass, replace
from datetime import date
from itertools import combinations
from typing import Any, TypeVar

from ...core.records import Period
from ...index.cjk import has_run
from ...index.snapshot import Snapshot
from ...language.questions import Question, narrowed
from ...language.registry import DEFAULT, is_analysed, submodule
from ..cache import NO_CACHE, ResultCache
from ..query.filters import Filter
from ..query.periods import typed_ends
from ..query.scope import Scope
from ..query.syntax import NOTHING, And, Query, has_operators, parse, phrases, written
from ..results import Interpretation, Results
from . import advice
from .counting import Counted, Counts
from .related import quoted, related_words, with_others

Answer = TypeVar("Answer", bound=Results[Any])

MOST_PHRASES = 16
"""A longer query was made with care, or by a program, and gets no advice."""
TOO_FEW, FEWEST_WORDS = 3, 2
"""A question that finds fewer results loses common words, as long as this many are left."""
MOST_SPARE = 6


def answered(
    snapshot: Snapshot,
    typed: str,
    where: Filter,
    counted: Counted,
    ask: Callable[[str, Filter], Answer],
    *,
    related: bool = False,
    cache: ResultCache = NO_CACHE,
) -> Answer:
    """The answer of `ask` to what was meant. Its rows keep the topic as it was typed."""
    meant = interpret(snapshot, typed, where, counted, related=related, cache=cache)
    found = ask(meant.query, narrowed := narrowed_filter(where, meant))
    is_filtered = not found.total and {"due", "deadline", "dated", "kind", "speaker"}.intersection(narrowed.in_force)
    if meant.query and (is_filtered or (meant.due and found.total < advice.FEW)):
        reason = "For any time, or none," if meant.due else "Before the filters,"
        counts = Counts(snapshot, counted, replace(narrowed, due=None) if meant.due else Filter(narrowed.scope))
        wider = [own for own in advice.suggested(reason, parse(meant.query), counts) if own.results > found.total]
        meant = (
            replace(meant, suggestions=(*wider, *meant.suggestions))
            if meant.due
            else replace(meant, remarks=(*meant.remarks, *(own.text for own in wider)))
        )
    return replace(with_topic(found, typed), remarks=[*found.remarks, *meant.messages], interpretation=meant)


def with_topic(results: Answer, topic: str) -> Answer:
    """The same rows under another topic, such as the one typed or the one searched."""
    if not results.rows or _with_topic(results[0], topic) == results[0]:
        return results
    return replace(results, rows=tuple(_with_topic(row, topic) for row in results.rows))


def _with_topic(row: Any, topic: str) -> Any:
    if hasattr(row, "topic"):
        return replace(row, topic=topic)
    return replace(row, **{name: _with_topic(part, topic) for name, part in vars(row).items() if is_dataclass(part)})


def narrowed_filter(where: Filter, meant: Interpretation | Question) -> Filter:
    """With a question's periods."""
    since, until, _ = narrowed(meant.published, Period(where.scope.since, where.scope.until))
    return replace(where, scope=replace(where.scope, since=since, until=until), due=meant.due or where.due)


def interpret(
    snapshot: Snapshot, typed: str, where: Filter, counted: Counted, *, related: bool, cache: ResultCache = NO_CACHE
) -> Interpretation:
    """`counted` is what the list is drawn from. A query with operators is never taken for a question."""
    key = "interpretation", typed, replace(where, verdict=(), id=()), counted, related
    cache = NO_CACHE if where.speaker else cache  # a librarian's merge changes what a speaker's suggestions count
    return cache.get(snapshot, key, lambda: _interpret(snapshot, typed, where, counted, related))


def _interpret(snapshot: Snapshot, typed: str, where: Filter, counted: Counted, related: bool) -> Interpretation:
    query, topic, scope, remarks = parse(typed), typed, where.scope, []
    left_out: Sequence[Query] = ()
    asked = _question(typed, counted) or Question(())
    question = asked._replace(due=None) if where.due or where.dated is False else asked
    if question.published and not question.published.overlaps(Period(scope.since, scope.until)):
        question = question._replace(published=None)
    counts = Counts(snapshot, counted, narrowed_filter(where, question))
    articles, sentences = (Counts(snapshot, unit, Filter(Scope(scope.as_of))) for unit in ("articles", "sentences"))
    if any(asked):
        query, left_out = _findable(parse(" ".join(question.words)), counts, articles)
        topic = written(query)
        remarks.append(_how_read(query, question))
        remarks += ["The filters hold instead of its own period."] * (question != asked)
        if left_out:
            remarks.append(f"Left out, as next to nothing has all the words: {', '.join(map(quoted, left_out))}.")
    if query == NOTHING or len(list(phrases(query))) > MOST_PHRASES:
        remarks += [f"Related words are found for at most {MOST_PHRASES} words."] * (related and query != NOTHING)
        return Interpretation(topic, question.published, question.due, tuple(remarks))
    remarks += advice.variants_searched(query, articles)
    others = related_words(query, articles, sentences if related or counts(query) < advice.FEW else None)
    suggestions = [*advice.operator_hint(topic, counts)]
    if related:
        remarks.append(advice.related_searched(others, articles))
        query = with_others(query, others)
        topic = written(query) if others else topic
    else:
        suggestions += advice.other_words(query, others, counts)
    if counts(query) < advice.FEW:
        by = f" by {scope.as_of}" * (scope.as_of < date.max)
        remarks += [
            f"No article has {'the phrase ' * (len(absent.typed.split()) > 1)}{quoted(absent)}{by}."
            for absent in advice.absent_words(query, articles)
        ]
        remarks += advice.outside_scope(query, counts)
        suggestions[:0] = advice.respellings(query, counts, articles)
        if not left_out and not any(suggestion.results >= advice.FEW for suggestion in suggestions):
            suggestions += advice.fewer_words(query, counts)
    if question.published or question.due:
        suggestions = [own._replace(text=f"{own.text[:-1]} for the same period.") for own in suggestions]
    return Interpretation(topic, question.published, question.due, tuple(remarks), tuple(suggestions))


def _question(typed: str, counted: Counted) -> Question | None:
    """None unless reading it as a question changes what is searched."""
    language = "ja" if has_run(typed) else DEFAULT
    if has_operators(typed) or (language != DEFAULT and not (re.search("[ぁ-ゖ]", typed) and is_analysed(language))):
        return None
    question: Question | None = submodule(language, "questions").read_question(typed)
    if question is None:
        return None
    if question.due and (counted in ("articles", "sentences") or (counted == "events" and not question.words)):
        # An article or a sentence is never due, but it can name the year.
        years = {str(day.year) for day in question.due[:2] if date.min < day < date.max}
        question = question._replace(words=(*question.words, *(years if len(years) == 1 else ())), due=None)
    is_same = parse(" ".join(question.words)) == parse(typed) and not (question.published or question.due)
    return None if is_same else question


def _findable(query: Query, counts: Counts, articles: Counts) -> tuple[Query, Sequence[Query]]:
    """A question's topic without the fewest and commonest words that leave it little to find, and those. Names stay."""
    if not isinstance(query, And) or counts(query) >= TOO_FEW or advice.absent_words(query, articles):
        return query, ()
    common = (part for part in query.parts if written(part).replace(" OR ", "").islower())
    spare = sorted(common, key=articles, reverse=True)[:MOST_SPARE]
    for size in range(1, len(query.parts) - FEWEST_WORDS + 1):
        for left_out in combinations(spare, size):
            if counts(fewer := And(tuple(part for part in query.parts if part not in left_out))) >= TOO_FEW:
                return fewer, left_out
    return query, ()


def _how_read(query: Query, question: Question) -> str:
    def in_words(period: Period) -> str:
        first, last = typed_ends(period)
        ends = [f"from {first}"] * bool(first) + [f"{'to' if first else 'up to the end of'} {last}"] * bool(last)
        return f"{'on' if period.first_day == period.last_day else 'in'} {first}" if first == last else " ".join(ends)

    parts = ["any topic" if query == NOTHING else f"the topic {quoted(query)}"]
    parts += [
        f"{name} {in_words(own)}" for name, own in (("published", question.published), ("due", question.due)) if own
    ]
    return f"Read as a question: {', '.join(parts)}."
