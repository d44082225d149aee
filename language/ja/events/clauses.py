"""Clause structure between a query and a year: what the paper's features cannot see.

A date belongs to the next predicate or noun. It seldom reaches back past a finished clause, while a topic
marked with は reaches forward over many.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...events import FilterInput
from ...marked import Features, Token
from .phrases import CLAUSE_ENDS, PREDICATES, Bunsetsu, phrases_of

MOST_PAIRS = 6
"""Of the query's places and of the year's, the first so many are compared."""

_DISTANCES = [0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 7]
_LISTED = re.compile(r"[YO]y*(?:[,&tf\-]{1,2}[YO]y*)+")
_PUBLICATIONS = frozenset("新聞 通信 スポーツ 日報 新報 ニュース 報知 放送".split())
_REPORTS = frozenset("報じる 報道 伝える 調べ 調査 記事".split())


def clause_features(judged: FilterInput) -> Features:
    marked, ahead, written = judged.marked, judged.ahead, judged.written
    return Features.listed(
        _Sentence(marked.words(i)).features(bool(ahead[i]), bool(written[i])) if "Q" in shape else ()
        for i, shape in enumerate(marked.shapes)
    )


class _Sentence:
    def __init__(self, words: list[Token]) -> None:
        self.words, self.is_listed = _with_lists_as_one(words)
        self.shape = "".join(word.pos for word in self.words)
        self.phrases = phrases_of(self.words)
        starts = [phrase.first for phrase in self.phrases]
        self.places = {
            pos: [(at, bisect_right(starts, at) - 1) for at, own in enumerate(self.shape) if own == pos]
            for pos in "QYO"
        }
        """For each mark, its positions among the words and among the phrases."""
        self.pairs = sorted(
            ((q, y) for q in self.places["Q"][:MOST_PAIRS] for y in self.places["Y"][:MOST_PAIRS]),
            key=lambda pair: (self._cost(pair[0][1], pair[1][1]), abs(pair[0][0] - pair[1][0])),
        )

    def features(self, ahead: bool, written: bool) -> Iterator[str]:
        (q, query), (y, year) = self.pairs[0]
        order = "qy" if q < y else "yq"
        for name, *values in (
            *self._on_the_path(query, year),
            *self._in_between(query, year),
            *self._nearby(q, query, y, year),
            ("date", ahead, written),
        ):
            yield " ".join(map(str, (name, order, *values)))
        yield from self._of_the_source(q, query, year)
        yield f"queries {min(len(self.places['Q']), 3)}"

    def _paths(self, one: int, other: int) -> tuple[list[Bunsetsu], list[Bunsetsu], int]:
        """The phrases from each up to the first that both depend on, and that one."""
        own, others = [], []
        while one != other:
            if one < other:
                own.append(self.phrases[one])
                one = self.phrases[one].head
            else:
                others.append(self.phrases[other])
                other = self.phrases[other].head
        return own, others, one

    def _cost(self, query: int, year: int) -> int:
        """Steps from one to the other, where leaving a clause counts for more."""
        own, others, _ = self._paths(query, year)
        return sum(9 if p.role == "S" else 3 if p.role in CLAUSE_ENDS else 1 for p in (*own, *others))

    def _on_the_path(self, query: int, year: int) -> Iterator[tuple[object, ...]]:
        own, others, top = self._paths(query, year)
        up, down = _roles(own), _roles(others)
        clauses = [_only(roles, PREDICATES) for roles in (up, down)]
        cost, case = self._cost(query, year), up.lstrip("'&nJ")[:1]
        yield "path", up[:4], "/", down[:4]
        yield "clauses", clauses[0][:2], "/", clauses[1][:2]
        yield "query's clauses", clauses[0][:3]
        yield "year's clauses", clauses[1][:3]
        yield "case and year's clauses", case, clauses[1][:2]
        yield "case and query's clauses", case, clauses[0][:1], bool(clauses[1])
        yield "meeting", up[-1:], "/", down[-1:]
        yield "meeting at", self.phrases[top].role, bool(up), bool(down)
        yield "year's path", down[:3]
        yield "query's path", up[:3]
        for step in range(min(cost, 12) // 2 + 1):
            yield "cost", step
        rivals = [self._cost(query, other) for _, other in self.places["O"][:MOST_PAIRS]]
        rival = "none" if not rivals else "nearer" if min(rivals) < cost else "level" if min(rivals) == cost else "far"
        yield "rival", rival
        yield "rival and case", rival, case
        yield "rival and cost", rival, min(cost, 9) // 2
        yield "rival's cost", rival, min(*rivals, 9, 9) // 2
        for side, phrases in (("query", own), ("year", others)):
            for phrase in phrases:
                yield "step", side, phrase.role, phrase.has_comma
                if phrase.role in "Kp":
                    yield "through", side, phrase.ending

    def _in_between(self, query: int, year: int) -> Iterator[tuple[object, ...]]:
        low, high = sorted((query, year))
        between = self.phrases[low:high]
        roles, case = _roles(between), self._case(query)
        ends = min(sum(p.role in CLAUSE_ENDS and p.has_comma for p in between), 2)
        is_parted = any(low < at < high for _, at in self.places["O"])
        yield "phrases", _DISTANCES[min(high - low, len(_DISTANCES) - 1)]
        yield "predicates", _only(roles, PREDICATES)[:3]
        yield "ends", ends
        yield "ends and case", ends, case
        yield "ends and date", ends, is_parted
        yield "date between", is_parted, case
        yield "commas", min(sum(p.has_comma for p in between), 3), bool(_only(roles, PREDICATES))
        yield "new topic", "w" in roles[1:], "g" in roles[1:], case
        for role in set(roles[1:]):
            yield "between", role

    def _case(self, at: int) -> str:
        """The role of the whole noun phrase."""
        while self.phrases[at].role in "'&":
            at = self.phrases[at].head
        return self.phrases[at].role

    def _nearby(self, q: int, query: int, y: int, year: int) -> Iterator[tuple[object, ...]]:
        shape, own, dated = f"^{self.shape}$$", self.phrases[query], self.phrases[year]
        after = y + 1 + len(self.shape[y + 1 :]) - len(self.shape[y + 1 :].lstrip("y"))
        texts = ["^", *(word.text for word in self.words), "$", "$"]
        in_brackets = [self.shape.rfind("(", 0, at) > self.shape.rfind(")", 0, at) for at in (q, y)]
        is_near = abs(query - year) < 3
        yield "after year", texts[after + 1]
        yield "after year, near", texts[after + 1], is_near
        yield "end of date", texts[after], is_near
        yield "year's ending", dated.ending, dated.has_comma
        yield "before year", shape[y], shape[after + 1]
        yield "after query", texts[q + 2]
        yield "around query", shape[q], shape[q + 2]
        yield "query's ending", own.ending, own.has_comma
        yield "brackets", *in_brackets, query == year, is_near
        yield "listed", self.is_listed, is_near
        yield (
            "opens",
            year == 0 or self.phrases[year - 1].role in "SJ",
            query == 0 or self.phrases[query - 1].role in "SJ",
        )
        yield "form", bool(_only(self.shape, "Vvu")), self.shape[-1] == ".", after >= len(self.shape) - 1

    def _of_the_source(self, q: int, query: int, year: int) -> Iterator[str]:
        """Whether the query only names who reported it."""
        source = next((at for at, phrase in enumerate(self.phrases) if phrase.role == "S"), -1)
        yield f"source {query <= source} {year <= source}"
        if query <= source < year:
            yield "only the source"
            yield f"from the source {min(source - query, 3)}"
        following = self.words[q + 1 : self.phrases[min(query + 1, len(self.phrases) - 1)].end]
        if following and following[0].text in _PUBLICATIONS:
            yield "a publication"
        if any(word.unigram in _REPORTS for word in following):
            yield "reports"


def _with_lists_as_one(words: list[Token]) -> tuple[list[Token], bool]:
    """A range or list of years has one role in its sentence, so it counts as one year."""
    shape, kept, at, is_listed = "".join(word.pos for word in words), list[Token](), 0, False
    for match in _LISTED.finditer(shape):
        own = shape.find("Y", *match.span())
        last = match.start() + len(match[0].rstrip("y"))
        kept += [*words[at : match.start()], words[max(own, match.start())]]
        at, is_listed = last, is_listed or own >= 0
    return kept + words[at:], is_listed


def _roles(phrases: Sequence[Bunsetsu]) -> str:
    return "".join(role for role, _ in groupby(phrase.role for phrase in phrases))


def _only(letters: str, wanted: str) -> str:
    return "".join(letter for letter in letters if letter in wanted)
