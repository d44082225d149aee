"""The SVM's features that take spaCy: nouns and verbs, and the path through the parse from the query to the year."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...events import FilterInput
from ...marked import OTHER_YEAR, QUERY, YEAR, Features, Mark
from ..reading.parsing import Parsed, parsed
from ..stems import stem

MOST_PLACES = 6
"""Of the query's places and of the year's, the first so many are compared."""
CLAUSAL = frozenset("ccomp xcomp pcomp advcl relcl acl csubj parataxis conj conj-verb appos".split())
"""Relations across which a date often stops applying."""


class Route(NamedTuple):
    """From each of two tokens up to, but without, the lowest token above both."""

    query: list[int]
    year: list[int]
    top: int


class Tree:
    def __init__(self, tokens: Parsed) -> None:
        self.starts, texts, self.tags, relations, self.heads = zip(*tokens, strict=True)
        self.ends = [start + len(text) for start, text in zip(self.starts, texts, strict=True)]
        self.words = [text.lower() for text in texts]
        self.relations = [
            "conj-verb" if relation == "conj" and tag.startswith(("VB", "MD")) else relation
            for relation, tag in zip(relations, self.tags, strict=True)
        ]
        self.children: list[list[int]] = [[] for _ in tokens]
        for at, head in enumerate(self.heads):
            self.children[head] += [at] * (at != head)

    def marked(self, marks: Sequence[Mark], wanted: str) -> list[int]:
        """The head of each span with that mark."""
        spans = [(start, end) for start, end, mark in marks if mark == wanted][:MOST_PLACES]
        covered = (
            [i for i, own in enumerate(self.starts) if own < end and self.ends[i] > start] for start, end in spans
        )
        return [max(i for i in own if self.heads[i] == i or self.heads[i] not in own) for own in covered if own]

    def lineage(self, at: int) -> list[int]:
        line = [at]
        while self.heads[line[-1]] != line[-1]:
            line.append(self.heads[line[-1]])
        return line

    def route(self, query: int, year: int) -> Route:
        one, other = self.lineage(query), self.lineage(year)
        top = one[-1]
        while one and other and one[-1] == other[-1]:
            top, _ = one.pop(), other.pop()
        return Route(one, other, top)

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else "$"


def unigrams(judged: FilterInput) -> Features:
    """The stems of the nouns and verbs of the title, and of the sentence outside its marks."""

    def stems(tokens: Parsed, marks: Sequence[Mark]) -> Iterator[str]:
        for at, text, tag, *_ in tokens:
            if tag.startswith(("NN", "VB")) and text.isalpha() and not any(s <= at < e for s, e, _ in marks):
                yield f"UG {stem(text)}"

    each = zip(judged.kept(judged.sentences, parsed), judged.marks, judged.kept(judged.titles, parsed), strict=True)
    return Features.listed([*stems(sentence, marks), *stems(title, ())] for sentence, marks, title in each)


def clause_features(judged: FilterInput) -> Features:
    each = zip(judged.kept(judged.sentences, parsed), judged.marks, strict=True)
    return Features.listed(path_features(Tree(tokens), marks) if tokens else () for tokens, marks in each)


def path_features(tree: Tree, marks: Sequence[Mark]) -> Iterator[str]:
    """Of the query and the year that stand closest in the tree. None if either is missing from it."""
    queries, years, others = (tree.marked(marks, mark) for mark in (QUERY, YEAR, OTHER_YEAR))
    if not queries or not years:
        return
    routes = {(q, y): tree.route(q, y) for q in queries for y in years}
    q, y = min(routes, key=lambda pair: (len(routes[pair].query + routes[pair].year), abs(pair[0] - pair[1])))
    route = routes[q, y]
    yield from _shape(tree, route, q, y)
    yield from _steps(tree, "query", q, route.query)
    yield from _steps(tree, "year", y, route.year)
    yield f"queries {min(len(queries), 3)}"
    if not others:
        yield "no rival"
        return
    up, down = min((len(rival.query), len(rival.year)) for rival in (tree.route(q, other) for other in others))
    higher, longer = up - len(route.query), up + down - len(route.query + route.year)
    is_between = any(min(q, y) < other < max(q, y) for other in others)
    yield f"rival {max(min(higher, 1), -1)} {max(min(longer, 1), -1)} {is_between}"


def _shape(tree: Tree, route: Route, q: int, y: int) -> Iterator[str]:
    up, down = ([tree.relations[at] for at in side] for side in route[:2])
    left, entered = ("/".join(relation for relation in side if relation in CLAUSAL) for side in (up, down))
    query_role, year_role = (side[-1] if side else "top" for side in (up, down))
    order, top = "qy" if q < y else "yq", tree.words[route.top]
    yield f"distance {order} {min(abs(q - y) // 3, 9)}"
    yield f"steps {min(len(up), 6)} {min(len(down), 6)}"
    yield f"all steps {min(len(up + down), 12)}"
    yield f"clauses {left} | {entered}"
    yield f"query's clauses {left}"
    yield f"year's clauses {entered}"
    yield f"roles {query_role} {tree.tags[route.top][:2]} {year_role} {order}"
    yield f"upper path {'/'.join(up[-2:])} | {'/'.join(down[-2:])}"
    yield f"top {top}"
    yield f"top and query {top} {query_role}"
    yield f"top and year {top} {year_role}"
    yield f"query's role {query_role} {entered} {order}"
    yield f"year's role {year_role} {left} {order}"
    yield f"query's own role {tree.relations[q]} {tree.tags[q][:3]} {entered}"
    yield f"query's depth {tree.tags[q]} {min(len(up), 4)} {entered}"
    yield f"above year {tree.words[tree.heads[y]]} {tree.words[tree.heads[tree.heads[y]]]}"


def _steps(tree: Tree, side: str, start: int, path: Sequence[int]) -> Iterator[str]:
    relations = [tree.relations[at] for at in path]
    yield f"{side} path {'/'.join(relations[:4])}"
    yield f"{side} head {tree.relations[start]} {tree.words[tree.heads[start]]}"
    yield from (f"{side} {step:+} {tree.word(start + step)}" for step in (-2, -1, 1, 2))
    yield from (f"{side} word {tree.words[at]}" for at in path[1:])
    for step, at in enumerate(path):
        yield f"{side} step {relations[step]}"
        yield f"{side} steps {'/'.join(relations[step : step + 2])}"
        for child in tree.children[at]:
            if tree.relations[child] in ("mark", "cc"):
                yield f"{side} link {tree.words[child]}"
            elif tree.relations[child].startswith("nsubj"):
                yield f"{side} subject {relations[step]}"
