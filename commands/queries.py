"""Commands that answer a query."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..core.errors import UsageError
from . import options
from .options import DEFAULT_ARCHIVE, Format, Sort, limit_for, open_archive, topics_asked
from .output import answer

if TYPE_CHECKING:
    from ..retrieval.results import Results


class RankingMethod(StrEnum):
    DETECTOR = "detector"
    TIRT = "tirt"
    TDRT = "tdrt"
    TDPT = "tdpt"
    COMBINED = "combined"
    KEYWORDS = "keywords"
    DATED = "dated"


def search(
    query: options.Query = None,
    topics: options.Topics = None,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    related: options.Related = False,
    limit: options.Limit = None,
    as_of: options.AsOf = None,
    since: options.Since = None,
    until: options.Until = None,
    source: options.Source = None,
    sort: options.SortOption = Sort.BEST,
    api: Annotated[bool, Option("--api", help="Show what the simulated web search API returns.")] = False,
    rank: Annotated[int | None, Option(min=1, metavar="N", help="API: the first rank wanted (1).")] = None,
    page_size: Annotated[int | None, Option(min=1, metavar="N", help="API: results for each call (50).")] = None,
    window: Annotated[int | None, Option(min=1, metavar="N", help="API: words on each side of a term (12).")] = None,
    budget: Annotated[int | None, Option(min=1, metavar="N", help="API: calls allowed for each topic (2).")] = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Find articles, ranked by BM25.

    Example: chronoseek search '(bridge OR ferry) AND toll*'
    """
    from ..archive import ApiSettings, Scope
    from ..retrieval.search import Hit
    from ..views import listings

    settings = {name: n for name, n in (("page_size", page_size), ("window", window), ("budget", budget)) if n}
    if not api and (settings or rank):
        raise UsageError("--rank, --page-size, --window and --budget are settings of --api.")
    if api and related:
        raise UsageError("The search API takes a query as it is. Leave out --related or --api.")
    if api and sort != Sort.BEST:
        raise UsageError("The search API always gives the best first. Leave out --sort or --api.")
    opened, scope, most = open_archive(archive), Scope.of(as_of, since, until, source), limit_for(limit, form)

    def ask(topic: str) -> "Results[Hit]":
        if api:
            return opened.search_api(scope, ApiSettings(**settings)).pages(topic, rank or 1, most)
        return opened.search(topic, scope, related=related, sort=sort, limit=most)

    answer(topics_asked(query, topics), ask, Hit, listings.hits, form)


def predictions(
    query: options.Query = None,
    topics: options.Topics = None,
    archive: options.ArchiveOption = DEFAULT_ARCHIVE,
    related: options.Related = False,
    method: Annotated[
        RankingMethod, Option(case_sensitive=False, help="How to find and rank them.")
    ] = RankingMethod.DETECTOR,
    due: options.Due = None,
    deadline: options.Deadline = None,
    dated: options.Dated = False,
    undated: options.Undated = False,
    kind: options.Kinds = None,
    speaker: options.Speaker = None,
    about: options.About = None,
    sort: options.SortOption = Sort.BEST,
    explain: Annotated[bool, Option("--explain", help="Show what made each score.")] = False,
    unfolded: Annotated[bool, Option("--unfolded", help="List each reprint on its own.")] = False,
    grouped: Annotated[bool, Option("--grouped", help="Show each claim once, with how often it was made.")] = False,
    limit: options.Limit = None,
    as_of: options.AsOf = None,
    since: options.Since = None,
    until: options.Until = None,
    source: options.Source = None,
    form: options.FormatOption = Format.TABLE,
) -> None:
    """Rank what was predicted about a topic: for when, by whom, and where it was said.

    Without a QUERY it lists the whole archive's predictions, as in `chronoseek predictions --due 2050`.

    Example: chronoseek predictions bridge --due 1990..1994 --explain
    """
    from ..archive import Scope
    from ..retrieval.predictions.listing import Prediction
    from ..views import listings

    opened, scope, most = open_archive(archive), Scope.of(as_of, since, until, source), limit_for(limit, form)
    wanted = options.conditions(due, deadline, dated, undated, kind, speaker, about)

    def ask(topic: str) -> "Results[Prediction]":
        return opened.predictions(
            topic,
            scope,
            related=related,
            method=method,
            explain=explain,
            fold=not unfolded,
            grouped=grouped,
            sort=sort,
            limit=most,
            **wanted,
        )

    row: type[Prediction] = Prediction
    if grouped:
        from ..analysis.outcomes.repetitions import RepeatedPrediction

        row = RepeatedPrediction
    answer(topics_asked(query, topics, optional=True), ask, row, listings.predictions, form)
