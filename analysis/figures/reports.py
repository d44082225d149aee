"""Finding the later sentences that state, as fact, a forecast's quantity for its period."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from ...core.records import Figure, Period
from ...index.analyzer import index_terms
from ...index.schema import SENTENCE_BITS
from ...language.en.figures.measures import COUNTRIES, MEASURE_OF
from ...language.en.figures.reading import Stated, stated_figures
from ...language.en.figures.results import SOME_QUARTER, YEAR, company_names, part_of_year, result_lines
from ...language.registry import DEFAULT
from ...retrieval.query.weighted import IndexAsOf
from ..outcomes.claims import Claim
from ..outcomes.shortlist import LaterSentence
from .series import MONTHLY, Series, period_of, series_of

SENTENCES = 120
"""The best from the months after the period, and as many that name its year from all the time since."""
COMPANY_ARTICLES, COMPANY_SENTENCES = 12, 24
RELEASED_WITHIN = timedelta(days=150)
"""A period's results are out this long after its end, or after a forecast that calls it "the second quarter"."""
STILL_AWAITED = timedelta(days=45)
"""How long after its end a period's statistics may still be forecast. A company's may take RELEASED_WITHIN."""
HOME_LEAD = 1.5
"""How many times more articles must name one nationality than any other, for the archive to be that country's."""
FRONTED_REACH = 70
"""Characters."""
_SIZES = "billion trillion million mln percent pct 000"


@dataclass(frozen=True)
class Sought:
    """One figure of a claim, and what a report of it must be about."""

    claim: Claim
    figure: Figure
    series: Series
    period: Period | None
    part: str | None
    """For a company, the part of its own year."""
    home: str | None

    def repeats(self, other: "Sought") -> bool:
        return self.series.is_same(other.series) and (self.period, self.part) == (other.period, other.part)


class Reported(NamedTuple):
    later: LaterSentence
    value: float
    is_rough: bool = False


def home_country(articles: IndexAsOf) -> str | None:
    """The country whose figures go without saying in this archive."""
    counts = sorted((articles.holders(index_terms(words[0])[-1]), name) for name, words in COUNTRIES.items())
    return counts[-1][1] if counts[-1][0] > max(HOME_LEAD * counts[-2][0], articles.size / 20) else None


def sought(claim: Claim, home: str | None) -> list[Sought | None]:
    """For each figure; None if it is no known measure, or seems to repeat the series and period of one before it."""
    found: list[Sought | None] = []
    for figure in claim.figures:
        one = _sought(claim, figure, home)
        found.append(None if one and any(own and one.repeats(own) for own in found) else one)
    return found


def _sought(claim: Claim, figure: Figure, home: str | None) -> Sought | None:
    if not (series := series_of(figure, claim.text, claim.title, home)):
        return None
    period = period_of(figure, series, claim.text, claim.published.first_day, is_forecast=True)
    awaited = RELEASED_WITHIN if series.aliases else STILL_AWAITED
    if period and claim.published.first_day - period.last_day > awaited:
        period = None  # its figure is out, so the date belongs to something else in the sentence
    part = _part(figure, claim.text, claim.title) if series.aliases else None
    return Sought(claim, figure, series, period, part, home)


def _part(figure: Figure, sentence: str, title: str) -> str | None:
    """The date's own words decide, but "1987" may only be the year of a quarter that the sentence names."""
    own, around = part_of_year(figure.date_text or ""), part_of_year(sentence) or part_of_year(title)
    if own == SOME_QUARTER and around and around.endswith(SOME_QUARTER):
        return around
    is_bare_year = own == YEAR and not {"year", "fiscal"} & {*(figure.date_text or "").lower().split()}
    return around if not own or (is_bare_year and "year" not in sentence) else own


def search(one: Sought, sentences: IndexAsOf, articles: IndexAsOf) -> list[int]:
    """The ids of the sentences worth reading."""
    start, series = one.claim.published.last_day + timedelta(days=1), one.series
    if series.aliases and one.part:
        terms = [articles.query([([term], 0)], ("title", "text")) for term in index_terms(series.owner or "")]
        headlined = articles.query([(index_terms(" ".join(series.aliases)), 1), (_terms_of(series), 1)], ("title",))
        first = max(start, one.period.first_day - timedelta(days=1)) if one.period and one.part == YEAR else start
        held = articles.best(headlined.and_must_match(*terms), COMPANY_ARTICLES, first) if terms else {}
        return [(article << SENTENCE_BITS) + at for article in held for at in range(COMPANY_SENTENCES)]
    if series.aliases or not one.period or one.period.last_day > date.max - 3 * RELEASED_WITHIN:
        return []
    first, last, _ = one.period
    named = [sentences.query([(terms, 0)]) for terms in (_terms_of(series), *map(index_terms, series.kind)) if terms]
    days = (last - first).days
    unit = f"{last:%B} month" if days < 32 else "quarter" if days < 93 else f"year fiscal {last.year}"
    hints = [(index_terms(unit), 2), (index_terms(_SIZES), 2), (index_terms(one.figure.quantity), 0.5)]
    hints += [(index_terms(unit.split()[0]), 1), (index_terms("rose fell grew added was rate"), 1)]
    query, start = sentences.query(hints).and_must_match(*named), max(start, last)
    dated = query.and_must_match(sentences.query([([str(last.year)], 0)]))
    soon = last + RELEASED_WITHIN * (3 if days > 93 else 1)
    found = [*sentences.best(query, SENTENCES, start, max(start, soon)), *sentences.best(dated, SENTENCES, start)]
    # "It rose to 5 billion in 2018" names its measure in the sentence before.
    pronoun = [sentences.query([([term], 0)]) for term in (*index_terms("it"), str(last.year))]
    going_on = sentences.best(sentences.query(hints).and_must_match(*pronoun), SENTENCES // 4, start)
    return [*found, *(i + 1 for i in found), *going_on, *(i - 1 for i in going_on)]


def _terms_of(series: Series) -> list[str]:
    names = (series.measure, "revenue") if series.aliases and series.measure == "sales" else (series.measure,)
    words = [word for word, measure in MEASURE_OF.items() if measure.name in names]
    return index_terms(" ".join(words + ["prices"] * (series.measure == "inflation")))


class LaterFigures:
    """Reads each later sentence once, however many forecasts ask."""

    def __init__(self, sentences: Mapping[int, LaterSentence]) -> None:
        self._sentences = sentences
        self._facts: dict[int, list[Stated]] = {}
        self._series_of = cache(series_of)

    def reports(self, one: Sought, ids: set[int]) -> list[Reported]:
        """Oldest first."""
        held = (self._sentences[i] for i in ids if i in self._sentences)
        found = sorted((later for later in held if later.language == DEFAULT), key=lambda later: later.order)
        prose = [report for later in found for report in self._in_prose(one, later, ids)]
        tables = list(_in_tables(one, found)) if one.series.aliases else []
        return sorted([*prose, *tables], key=lambda report: report.later.order)

    def _stated(self, later: LaterSentence) -> list[Stated]:
        if later.id not in self._facts:
            self._facts[later.id] = stated_figures(later.text, later.sentence.start, later.sentence.times)
        return self._facts[later.id]

    def _in_prose(self, one: Sought, later: LaterSentence, ids: set[int]) -> Iterator[Reported]:
        is_foreseeing = False
        for figure, role, is_rough in self._stated(later):
            if role == "fact" and is_foreseeing and " but " not in later.text:
                continue  # "analysts think that jobs rose by 5,000 and the rate fell to 7%"
            is_foreseeing |= role == "forecast"
            if figure.quantity == figure.unit and later.text.startswith("It ") and later.id - 1 in ids:
                subjects = {own.figure.quantity for own in self._stated(self._sentences[later.id - 1])}
                figure = replace(figure, quantity=subjects.pop()) if len(subjects) == 1 else figure
            if role not in ("fact", "comparison") or figure.low is None or figure.low != figure.high:
                continue
            if role == "comparison" and "revis" in later.text:
                continue  # the figure that was withdrawn
            series = self._series_of(figure, later.text, later.title, one.home)
            if not series or not one.series.is_same(series):
                continue
            period = period_of(figure, series, later.text, later.first_day, is_forecast=False)
            if series.aliases:
                is_other_year = one.part == YEAR and period and one.period and period[1].year != one.period[1].year
                part = _part(figure, later.text, later.title)
                is_it = role == "fact" and not is_other_year and _is_due(one, part, later.first_day)
            else:
                is_it = period is not None and period == one.period and later.first_day > period.last_day
                # "In May, the minister was attacked when the rate rose" dates the release of April's rate.
                is_fronted = later.text.startswith(f"In {figure.date_text},") and series.measure in MONTHLY
                is_it &= not (is_fronted and figure.start - later.sentence.start > FRONTED_REACH)
            if is_it:
                yield Reported(later, figure.low, is_rough)


def _in_tables(one: Sought, found: Sequence[LaterSentence]) -> Iterator[Reported]:
    series, articles = one.series, defaultdict(list)
    for later in found:
        if later.sentence.field == "text" and series.is_company(company_names("", later.title)):
            articles[later.key].append(later)
    currency, _, per = series.unit.partition(" per ")
    if series.is_change or currency.startswith("percent") or currency == "times" or per not in ("", "share"):
        return
    for own in articles.values():
        for line in result_lines(own[0].title, [later.text for later in own]):
            is_same = (line.measure, line.is_per_share) == (series.measure, bool(per)) and series.kind in line.kinds
            if is_same and currency.endswith(line.unit) and _is_due(one, line.part, own[0].first_day):
                yield Reported(own[line.sentence], line.value)


def _is_due(one: Sought, part: str | None, day: date) -> bool:
    """Whether a company's results for this part of its year, published on this day, are those that were forecast."""
    since_forecast, said = day - one.claim.published.last_day, (one.figure.date_text or "").lower()
    since_end = day - one.period.last_day if one.period else None
    if one.part == SOME_QUARTER:
        is_quarter = bool(part and part.endswith(SOME_QUARTER))
        return is_quarter and since_end is not None and timedelta(0) < since_end < RELEASED_WITHIN / 2
    if part != one.part:
        return False
    if since_end is not None and timedelta(0) < since_end <= RELEASED_WITHIN:
        return True
    # The calendar only approximates a fiscal year or a numbered quarter.
    is_approximate = part != YEAR or "fiscal" in said or (said == "the year" and "report" in one.claim.text)
    return since_forecast <= RELEASED_WITHIN and (since_end is None or (is_approximate and since_end.days > -335))
