"""Is ⟨sentence, query, year⟩ an event? The filter end to end, as `events` would meet the sentence."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from math import inf
from pathlib import Path

from ...core.errors import InputError, UsageError
from ...core.records import Article, Published
from ...files.sheets import SheetRow, published_in
from ...language.passages import passages
from ...retrieval.events.candidates import Candidate, candidates, year_mentions
from ...retrieval.events.filter import EventFilter, margins
from ...retrieval.events.triples import COLUMNS, quoted_in
from ...retrieval.query.matching import highlights, matches_text
from ...retrieval.query.syntax import parse
from .labels import Labelled, read_labels
from .resampling import USUAL, Resampling
from .scoring import Decision, Evaluation, evaluate_decisions

NEARBY = EventFilter(("SW",), weights={"SW": 1})
"""Accepts a year in the same window of tokens as the query."""


def evaluate_filter(
    path: str | Path, *, filter: str | Path | None = None, resampling: Resampling = USUAL
) -> Evaluation:
    """Score the shipped filter, or one from `train`. A year that is no date of the content is rejected."""
    filters: dict[str, EventFilter | None] = {"own filter": EventFilter.load(Path(filter))} if filter else {}
    filters |= {"filter": None, "same window": NEARBY, "tagger alone": EventFilter((), bias=1)}
    rows = read_labels(Path(path), COLUMNS, ("text", "query", "year", "label"))
    found = [list(_candidates(row)) for row in rows]
    decisions = {name: _decisions(found, one) for name, one in filters.items()}
    shown = [Labelled.of(row)._replace(text="[{query}, {year}] {text}".format_map(row.cells)) for row in rows]
    unseen = sum(not own for own in found)
    remark = f"{unseen:,} of {len(rows):,} rows count as rejected: no sentence has both the query and a date that year."
    return evaluate_decisions(shown, decisions, resampling, [remark] * bool(unseen))


def _decisions(found: Sequence[Sequence[Candidate]], judge: EventFilter | None) -> list[Decision]:
    """The filter's decision on each row, by the row's best candidate."""
    each = iter(margins([candidate for own in found for candidate in own], judge).tolist())
    best = [max(islice(each, len(own)), default=-inf) for own in found]
    return [Decision(margin, margin > 0) for margin in best]


def _candidates(row: SheetRow) -> Iterator[Candidate]:
    """A row's candidates. Without a publication date, only a year that is written out counts."""
    cells, year = row.cells, _year(row)
    try:
        query = parse(cells["query"])
    except UsageError as error:
        raise InputError(f"{row.where}: {error}") from None
    published = published_in(row) if "published" in cells else None
    article = Article(published or Published(date(year, 1, 1), "year"), cells.get("title", ""), cells["text"])
    whole = quoted_in(row)
    for field, start, end, times, _ in passages(article, whole.language):
        sentence = (article.text if field == "text" else article.title)[start:end]
        if matches_text(query, sentence):
            mentions = [
                m for m in year_mentions(times, start) if published or m.is_written_in(sentence, whole.language)
            ]
            quoted, matches = whole._replace(sentence=sentence), highlights(query, sentence)
            yield from (c for c in candidates(quoted, cells["query"], matches, mentions) if c.year == year)


def _year(row: SheetRow) -> int:
    year = row.cells["year"].strip().removesuffix(".0")
    if not re.fullmatch("[1-9][0-9]{3}", year):
        raise InputError(f'{row.where}: "{year}" is not a year. Write its four digits.')
    return int(year)
