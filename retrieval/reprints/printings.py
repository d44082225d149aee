"""One sentence as several papers printed it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import combinations
from typing import NamedTuple

from ...index.cjk import has_run
from ...index.schema import SENTENCE_BITS
from ...index.snapshot import Snapshot
from ..lookup import rows_with
from .sharing import sharing_articles
from .stories import Particulars, agree, is_copy, stories, words_in

REPRINTED_WITHIN = timedelta(days=60)
"""Later, the same words with another target are a yearly notice and not a reprint."""
LIKE_LENGTH = 0.7

_DENIALS = frozenset("not no never neither nor none cannot t without unlikely fail fails".split())


@dataclass(frozen=True)
class Printing:
    """Where a sentence appeared. `id` names the sentence there."""

    id: str
    article: str
    published: str
    source: str | None
    page: str | None
    url: str | None


def folded(snapshot: Snapshot, ids: Collection[int]) -> list[list[int]]:
    """The ids of the printings of each sentence that occurs more than once among `ids`, oldest first."""
    story = stories(snapshot, {identifier >> SENTENCE_BITS for identifier in ids})
    return _grouped(snapshot, [identifier for identifier in ids if identifier >> SENTENCE_BITS in story], story)


def folded_with_reprints(
    snapshot: Snapshot, ids: Collection[int], among: Callable[[Collection[int]], list[int]] | None = None
) -> list[list[int]]:
    """Like `folded`, but their other printings may be any of the archive's sentences, or only some.

    `among` then gives those of some articles.
    """
    own, sharing = {identifier >> SENTENCE_BITS for identifier in ids}, sharing_articles(snapshot, ids)
    allowed = among(sharing) if among else None
    story = stories(snapshot, sharing if allowed is None else {identifier >> SENTENCE_BITS for identifier in allowed})
    wanted = {story[article] for article in own if article in story}
    articles = {article for article, first in story.items() if first in wanted}
    if allowed is None:
        allowed = [row["id"] for row in rows_with(snapshot, "sentences", "id", "article_id", list(articles))]
    groups = _grouped(snapshot, [i for i in allowed if i >> SENTENCE_BITS in articles], story)
    return [group for group in groups if any(identifier in ids for identifier in group)]


class _Printed(NamedTuple):
    """A sentence as folding compares it. These sort in the order of publication."""

    day: date
    key: str
    id: int
    template: int
    particulars: Particulars
    latest: date | None
    size: int


def _grouped(snapshot: Snapshot, ids: Sequence[int], story: Mapping[int, int]) -> list[list[int]]:
    by_story: dict[int, dict[int, list[list[_Printed]]]] = defaultdict(lambda: defaultdict(list))
    for sentence in _printed(snapshot, ids):
        groups = by_story[story[sentence.id >> SENTENCE_BITS]][sentence.template]
        if group := next(
            (group for group in groups if sentence.key != group[-1].key and _fits(sentence, group[0])), None
        ):
            group.append(sentence)
        else:
            groups.append([sentence])
    exact = [sorted(group for groups in templates.values() for group in groups) for templates in by_story.values()]
    pairs = [pair for groups in exact for pair in combinations(groups, 2) if _may_be_reworded(*pair)]
    rows = rows_with(snapshot, "sentences", "id, text", "id", [group[0].id for pair in pairs for group in pair])
    texts = {row["id"]: row["text"] for row in rows}
    for first, later in pairs:
        if first and later and _may_be_reworded(first, later) and _is_reworded(texts[first[0].id], texts[later[0].id]):
            first.extend(later)
            later.clear()
    return [[sentence.id for sentence in sorted(group)] for groups in exact for group in groups if len(group) > 1]


def _printed(snapshot: Snapshot, ids: Sequence[int]) -> list[_Printed]:
    rows = rows_with(snapshot, "sentences", 'id, template, particulars, latest, "end" - start AS size', "id", ids)
    articles = rows_with(snapshot, "articles", "id, first_day, key", "id", [i >> SENTENCE_BITS for i in ids])
    order = {row["id"]: (row["first_day"], row["key"]) for row in articles}
    return sorted(_Printed(*order[row["id"] >> SENTENCE_BITS], **row) for row in rows)


def _fits(sentence: _Printed, first: _Printed) -> bool:
    is_soon = sentence.day - first.day <= REPRINTED_WITHIN
    return (is_soon or sentence.latest == first.latest) and agree(sentence.particulars, first.particulars)


def _may_be_reworded(first: Sequence[_Printed], later: Sequence[_Printed]) -> bool:
    """Whether two groups could be one sentence reworded, as far as can be told without reading them."""
    one, other = first[0], later[0]
    return (
        one.latest == other.latest
        and min(one.size, other.size) >= LIKE_LENGTH * max(one.size, other.size)
        and agree(one.particulars, other.particulars)
        and {sentence.key for sentence in first}.isdisjoint(sentence.key for sentence in later)
    )


def _is_reworded(text: str, other: str) -> bool:
    """A few words added, cut or respelled, as "says" for "said". Not a denial, and not "fall" for "rise"."""
    fewer, more = sorted((words_in(text), words_in(other)), key=len)
    respellings = {word[:2] for word in more - fewer}
    return (
        not has_run(text)
        and is_copy(fewer, more)
        and _DENIALS.isdisjoint(fewer ^ more)
        and all(word[:2] in respellings for word in fewer - more)
    )
