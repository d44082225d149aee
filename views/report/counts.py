"""A topic's counts as sentences."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from ...analysis.outcomes.verdicts import Outcome
from ...analysis.reports.building import ReportOptions, TopicReport
from ...analysis.reports.coverage import ArticleCounts
from ...core.records import Period
from ...language.identification import analysed_language
from ...language.registry import DEFAULT, language_name
from ..terminal import day_label
from ..wording import counted, period
from .headings import VERDICT_WORDS, listed

THIN = 10
"""Articles. Fewer have no peak or main source worth naming."""
_FIRST = {"best": "leading", "oldest": "oldest", "newest": "newest", "due": "soonest due"}


def what_was_found(topic: TopicReport) -> str:
    if not topic.found:
        return "No prediction was found."
    dated = sum(row.latest is not None for row in topic.predictions)
    is_plain = topic.where.verdict or not 0 < dated < topic.found
    return f"{counted(topic.found, 'prediction')} {_was(topic.found)} found" + (
        "." if is_plain else f", {dated:,} of them with a date."
    )


def what_was_checked(topic: TopicReport, options: ReportOptions) -> str:
    if not topic.checked:
        return ""
    if topic.checked == topic.found:
        which = {1: "It", 2: "Both"}.get(topic.found, f"All {topic.found:,}")
    else:
        judged = topic.checked - options.check
        which = f"The {options.check:,} {_FIRST[options.sort]} ones" if options.check > 1 else "The first"
        which += f", and {judged:,} that a person had judged," * bool(judged)
    opening, verdicts = (
        f"{which} {_was(topic.checked)} checked against later articles",
        verdicts_in_words(topic.outcomes),
    )
    languages = {analysed_language(own.sentence) for own in topic.outcomes if own.decided_by == "machine"} - {DEFAULT}
    if languages:
        verdicts += f". Only a person can settle one in {listed(sorted(map(language_name, languages)), 'or')}"
    return f"{opening}: {verdicts}." if verdicts else f"{opening}, and none had the outcome asked for."


def verdicts_in_words(outcomes: Sequence[Outcome]) -> str:
    """Such as `2 came true and 1 failed`."""
    verdicts = Counter[str]("unresolved" if own.verdict == "not_covered" else own.verdict for own in outcomes)
    if len(verdicts) == 1:
        return f"{ {1: 'it', 2: 'both'}.get(len(outcomes), 'all') } {VERDICT_WORDS[next(iter(verdicts))]}"
    return listed([f"{verdicts[name]:,} {words}" for name, words in VERDICT_WORDS.items() if verdicts[name]], "and")


def holdings(articles: ArticleCounts, noun: str = "article") -> str:
    """Such as `690 articles from 41 sources, published Jun 2012 – Mar 2020`."""
    first, *_, last = [*articles.months] * 2
    span = period(Period(first, Period.of_month(last.year, last.month).last_day))
    sources = (
        listed(list(articles.sources), "and") if len(articles.sources) < 3 else f"{len(articles.sources):,} sources"
    )
    return f"{counted(articles.total, noun)}{f' from {sources}' * bool(sources)}, published {span}"


def coverage_in_words(topic: TopicReport) -> str:
    articles, total = topic.coverage, topic.coverage.total
    if not total:
        return "The archive has no article that matches."
    sentences = [
        f"The archive has {holdings(articles, 'matching article' if topic.interpretation.query else 'article')}."
    ]
    years = Counter[int]()
    for month, count in articles.months.items():
        years[month.year] += count
    if total >= THIN and len(years) > 1:
        [(year, most), (_, second)] = years.most_common(2)
        sentences += [f"The fullest year is {year}, with {most:,}."] * (most > second)
    if total >= THIN and len(articles.sources) > 2:
        (source, most), (_, second), *_ = articles.sources.items()
        sentences += [f"The largest source is {source}, with {most:,}."] * (most > second)
    end = topic.last_day or date.max
    if beyond := sum(row.latest is not None and row.latest > end for row in topic.predictions):
        which = "The archive ends" if topic.where.scope.as_of == date.max else "The articles read end"
        due = f"{counted(beyond, 'prediction')} {'falls' if beyond == 1 else 'fall'} due"
        sentences.append(f"{which} on {day_label(end)}, before {due}.")
    return " ".join(sentences)


def _was(number: int) -> str:
    return "was" if number == 1 else "were"
