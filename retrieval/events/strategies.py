"""The search strategies of section 2.2. Each spends at most the API's two calls on one direction."""

from ...errors import UsageError
from ..search import Hit
from ..search_api import SearchApi
from .expansion import BEST, Expansion, Side, Vocabulary, expanded


def plain(api: SearchApi, topic: str) -> list[Hit]:
    """Equation 3 without expansion: the first page, and the second if there is one."""
    return list(api.pages(topic))


def expanding(
    api: SearchApi, topic: str, side: Side, vocabulary: Vocabulary, expansion: Expansion | None, *, dynamic: bool
) -> list[Hit]:
    """Static (equation 3) takes two pages of one query. Dynamic (equation 4) takes one page each of two."""
    if expansion and expansion.changed and not dynamic:
        raise UsageError("Brackets mark what a dynamic search changes. Leave them out, or give --strategy dynamic.")
    kinds, changed = expansion or BEST[side]

    def query(call: int) -> str:
        calls = [call if kind in (changed or kinds[:1]) else 1 for kind in kinds]
        groups = [vocabulary.alternatives(kind, side, n) for kind, n in zip(kinds, calls, strict=True)]
        return expanded(topic, groups, api.settings.most_words)

    if not dynamic:
        return plain(api, query(1))
    return [hit for call in (1, 2)[: api.settings.budget] for hit in api.search(query(call))]
