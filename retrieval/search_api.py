"""The web search API that ChronoSeeker assumes (Kawai et al. 2011, section 2.2), over an archive."""

from collections.abc import Callable
from dataclasses import dataclass

from ..core.errors import ChronoseekError, UsageError
from .query.syntax import parse, word_count
from .results import Results, row_limit
from .search import Hit
from .snippets import WINDOW

Engine = Callable[[str, int, int, int], Results[Hit]]
"""Takes a query, the first rank, the number of results and the window."""


class BudgetError(ChronoseekError):
    """The API was called more often than one user query may."""


@dataclass(frozen=True)
class ApiSettings:
    """The paper's values. It gives no snippet size; ours is about that of a web engine's two lines."""

    page_size: int = 50
    window: int = WINDOW
    budget: int = 2
    most_words: int = 32

    def __post_init__(self) -> None:
        if min(self.page_size, self.window, self.budget, self.most_words) < 1:
            raise UsageError("The page size, window, budget and word limit are each at least 1.")


PAPER_SETTINGS = ApiSettings()


@dataclass(frozen=True)
class Call:
    query: str
    rank: int
    returned: int


class SearchApi:
    """Serves one user query. A hit has a title, a snippet and a citation, never the article's text."""

    def __init__(self, engine: Engine, settings: ApiSettings) -> None:
        self._engine = engine
        self.settings = settings
        self._calls: list[Call] = []

    @property
    def calls(self) -> tuple[Call, ...]:
        return tuple(self._calls)

    def search(self, query: str, rank: int = 1) -> Results[Hit]:
        """S(q, r, α): one page of results, from rank `rank`. A refused call costs nothing."""
        settings = self.settings
        if len(self._calls) >= settings.budget:
            raise BudgetError(f"The search API allows {settings.budget} calls for a query, and they are spent.")
        if (words := word_count(parse(query))) > settings.most_words:
            raise UsageError(f"The query has {words} words; the search API takes at most {settings.most_words}.")
        if rank < 1:
            raise UsageError("Ranks start at 1.")
        page = self._engine(query, rank, settings.page_size, settings.window)
        self._calls.append(Call(query, rank, len(page)))
        return page

    def pages(self, query: str, rank: int = 1, limit: int = 0) -> Results[Hit]:
        """Page after page, until there are `limit` hits or the matches or the calls run out."""
        wanted = row_limit(limit)
        page = self.search(query, rank)
        hits = page.rows
        while len(hits) < min(wanted, page.total - rank + 1) and len(self._calls) < self.settings.budget:
            page = self.search(query, rank + len(hits))
            hits += page.rows
        spent = f"Search API: {len(self._calls)} of {self.settings.budget} calls used"
        reach = f"{len(hits):,} of {page.total:,} matching articles returned"
        return Results(hits[:wanted], len(hits), [*page.remarks, f"{spent}, {reach}."])
