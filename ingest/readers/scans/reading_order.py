"""The order in which an ALTO or PAGE file says that its blocks are read."""

from collections.abc import Iterator, Mapping, Sequence

from ..markup import Element


def listed(group: Element) -> Iterator[str]:
    """The IDs under a `ReadingOrder`. ALTO gives them in order, and PAGE numbers them."""
    waiting = [group]
    while waiting:
        element = waiting.pop()
        yield from (element.get("REF") or element.get("regionRef") or "").split()
        waiting += sorted(element.iterchildren("{*}*"), key=index_of)[::-1]


def index_of(element: Element) -> int:
    index = element.get("index", "")
    return int(index) if index.isdecimal() and len(index) < 10 else 0


def chained(page: Element) -> Iterator[str]:
    """The IDs of an ALTO page's blocks, each followed by the one that its `IDNEXT` names."""
    blocks = {block.get("ID", ""): block.get("IDNEXT") for block in page.iter("{*}TextBlock", "{*}ComposedBlock")}
    following = set(blocks.values())
    if following <= {None}:
        return
    for first in [name for name in blocks if name not in following]:
        name: str | None = first
        while name is not None and name in blocks:
            yield name
            name = blocks.pop(name)


def word_order(names: Sequence[str], spans: Mapping[str, range], words: int) -> Sequence[int]:
    """Each word's position once: first those of the named elements, then the rest as the file has them."""
    named = [at for name in dict.fromkeys(names) for at in spans.get(name, ())]
    return list(dict.fromkeys([*named, *range(words)])) if named else range(words)
