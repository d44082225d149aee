"""A user's labelled triples ⟨sentence, query, year⟩, as the filter's candidates."""

import re
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ...core.errors import InputError
from ...core.records import Period, Published
from ...files.sheets import SheetRow, label_in, published_in, read_sheet
from ...language.identification import identify_text
from ...language.registry import annotator, how_to_analyse, is_analysed, language_name
from ..query.matching import highlights
from ..query.syntax import parse
from .candidates import Candidate, Quoted, YearMention, candidates, year_mentions

COLUMNS = {
    "text": "text sentence",
    "query": "query topic",
    "year": "year",
    "label": "label relevant event",
    "title": "title headline",
    "published": "published date publicationdate",
}


class Triple(NamedTuple):
    candidate: Candidate
    label: bool


def read_triples(paths: Iterable[Path]) -> list[Triple]:
    return [_triple(row) for path in paths for row in read_sheet(path, COLUMNS, ("text", "query", "year", "label"))]


def _triple(row: SheetRow) -> Triple:
    cells = row.cells
    label, year = label_in(row), cells["year"].strip().removesuffix(".0")
    if not re.fullmatch("[1-9][0-9]{3}", year):
        raise InputError(f'{row.where}: "{year}" is not a year. Write its four digits.')
    quoted = quoted_in(row)
    if not highlights(parse(cells["query"]), cells["text"]):
        raise InputError(f'{row.where}: the sentence does not hold the query "{cells["query"]}".')
    published = published_in(row) if "published" in cells else None
    candidate = labelled_candidate(quoted, cells["query"], int(year), published)
    if candidate is None:
        raise InputError(f'{row.where}: no date in the sentence falls in {year}. "Next year" needs a published date.')
    return Triple(candidate, label)


def quoted_in(row: SheetRow) -> Quoted:
    text, title = row.cells["text"], row.cells.get("title", "")
    language = identify_text(f"{title}\n{text}")
    if not is_analysed(language):
        advice = f"Install the {language} extra." if how_to_analyse(language) else "Leave the row out."
        raise InputError(f"{row.where}: the sentence is in {language_name(language)}, which is not analysed. {advice}")
    return Quoted(text, title, language)


def labelled_candidate(quoted: Quoted, query: str, year: int, published: Published | None) -> Candidate | None:
    """The year's digits count even where the tagger sees no date: those are the negatives."""
    text, _, language = quoted
    times = annotator(language).find_times(text, [(0, len(text))], published or Published(date(year, 1, 1), "year"))
    mentions = [mention for mention in year_mentions(times) if published or mention.is_written_in(text, language)]
    if all(mention.year != year for mention in mentions) and (at := text.find(str(year))) >= 0:
        mentions.append(YearMention(at, at + 4, year, Period.of_year(year), is_ahead=False))
    return next(
        (c for c in candidates(quoted, query, highlights(parse(query), text), mentions) if c.year == year), None
    )
