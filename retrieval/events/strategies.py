"""The search strategies of section 2.2. Each spends at most the API's two calls on one direction."""

from typing import NamedTuple

from ...core.errors import UsageError
from ..search import Hit
from ..search_api import ApiSettings, Call, Engine, SearchApi
from .expansion import BEST, Expansion, Side, Vocabulary, expanded


class Searched(NamedTuple):
    hits: list[Hit]
    calls: tuple[Call, ...]


def plain(engine: Engine, settings: ApiSettings, topic: str) -> Searched:
    """Equation 3 without expansion: the first page, and the second if there is one."""
    api = SearchApi(engine, settings)
    return Searched(list(api.pages(topic)), api.calls)


def expanding(
    engine: Engine,
    settings: ApiSettings,
    topic: str,
    side: Side,
    vocabulary: Vocabulary,
    expansion: Expansion | None,
    *,
    dynamic: bool,
) -> Searched:
    """Static (equation 3) takes two pages of one query. Dynamic (equation 4) takes one page each of two."""
    if expansion and expansion.changed and not dynamic:
        raise UsageError("Brackets mark what a dynamic search changes. Leave them out, or give --strategy dynamic.")
    kinds, changed = expansion or BEST[side]

    def query(call: int) -> str:
        calls = [call if kind in (changed or kinds[:1]) else 1 for kind in kinds]
        groups = [vocabulary.alternatives(kind, side, n) for kind, n in zip(kinds, calls, strict=True)]
        return expanded(topic, groups, settings.most_words)

    queries = [query(call) for call in (1, 2)[: settings.budget if dynamic else 1]]
    if not dynamic:
        return plain(engine, settings, queries[0])
    api = SearchApi(engine, settings)
    return Searched([hit for text in queries for hit in api.search(text)], api.calls)
