"""The one query syntax: words, "phrases", AND, OR, NOT or -word, parentheses and prefix*.

Whatever is typed gets its likeliest reading. Unmatched quotes and brackets close at the end, an
operator with nothing to join is dropped, and other punctuation only separates words. Japanese needs no
quotes: what is typed without a space is found where those characters stand together.
"""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from ...core.errors import UsageError
from ...index.analyzer import unstemmed_words
from ...index.cjk import LETTER, RUN, has_run, hidden_words
from ...index.respelling import ORDINARY

LONGEST_QUERY = 10_000
"""Characters."""
DEEPEST_NESTING = 50

_QUOTES = '"“”„«»「」『』｢｣〝〟'
# A minus before a figure is its sign, unless that is a year.
_MINUS = rf"(?<![^\s(])[-−–](?=[^\W\d_]|[({_QUOTES}]|[12]\d{{3}}(?![\d.,]))"
_TOKEN = re.compile(rf"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]?(\*?)|({_MINUS})|[()]|[^\s(){_QUOTES}]+")
_POSSESSIVE = re.compile(r"(?<=\w)['’][sS]\b")
# "e-mail" and "1.5" are phrases of their parts, but "oil,gas" and "oil--gas" are two words.
_BETWEEN_WORDS = re.compile(r"(?<!\d)[,;:]|[,;:](?!\d)|--+|[—–、。､｡【】〈〉《》〔〕]|\.\.+")
_AS_WORDS = {term: word for word, term in ORDINARY.items()}
_FULL_WIDTH = re.compile("[！-～]+")
_UNSPACED_OPERATOR = f"(?<={LETTER})(?:AND|OR|NOT)(?={LETTER})"  # slow to compile, and seldom needed


@dataclass(frozen=True)
class QueryPhrase:
    """One word, or several in a row, folded but not stemmed. US, WHO and AM keep their capitals."""

    words: tuple[str, ...]
    prefix: bool = False
    """Whether the last word is only a beginning. In unspaced script, whether it may stand inside another by chance."""
    typed: str = field(default="", compare=False)
    """Without its quotes. An older index is searched by this."""

    def __str__(self) -> str:
        if self.typed and unstemmed_words(self.typed) != unstemmed_words(self.typed, respell=False):
            return written(self)
        text = " ".join(self.words) + "*" * self.prefix
        return f'"{text}"' if len(self.words) > 1 else text


@dataclass(frozen=True)
class And:
    parts: tuple["Query", ...]

    def __str__(self) -> str:
        return f"({' AND '.join(map(str, self.parts))})"


@dataclass(frozen=True)
class Or:
    """With no parts, it matches nothing."""

    parts: tuple["Query", ...]

    def __str__(self) -> str:
        return f"({' OR '.join(map(str, self.parts))})"


@dataclass(frozen=True)
class Not:
    part: "Query"

    def __str__(self) -> str:
        return f"(NOT {self.part})"


Query = QueryPhrase | And | Or | Not
NOTHING = Or(())


def parse(text: str) -> Query:
    """NOT binds tightest and OR loosest; words side by side are joined by AND."""
    if len(text) > LONGEST_QUERY:
        raise UsageError(f"The query has {len(text):,} characters; the limit is {LONGEST_QUERY:,}.")
    return _either(deque(_tokens(_plain(text))), depth=0) or NOTHING


def _plain(text: str) -> str:
    text = _FULL_WIDTH.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), text.encode(errors="replace").decode())
    return re.sub(_UNSPACED_OPERATOR, r" \g<0> ", text) if has_run(text) else text


def phrases(query: Query, *, negated: bool = False) -> Iterator[tuple[QueryPhrase, bool]]:
    """Every phrase in order, and whether it is one that a match must lack."""
    if isinstance(query, QueryPhrase):
        yield query, negated
    elif isinstance(query, Not):
        yield from phrases(query.part, negated=not negated)
    else:
        for part in query.parts:
            yield from phrases(part, negated=negated)


def has_operators(text: str) -> bool:
    """Whether it has AND, OR, NOT, a minus or a star."""
    tokens = _tokens(_plain(text))
    return any(token.prefix if isinstance(token, QueryPhrase) else token not in "()" for token in tokens)


def written(query: Query) -> str:
    """The query as one would type it, with its words as they were typed and no more brackets than it needs."""
    if isinstance(query, QueryPhrase):
        text = query.typed or " ".join(query.words) + "*" * query.prefix
        return text if list(_tokens(text)) == [query] else f'"{text}"'
    parts = (query.part,) if isinstance(query, Not) else query.parts
    texts = [f"({written(part)})" if isinstance(part, And | Or) else written(part) for part in parts]
    return f"NOT {texts[0]}" if isinstance(query, Not) else (" OR " if isinstance(query, Or) else " ").join(texts)


def word_count(query: Query) -> int:
    """A figure and its unspaced unit, as in 2010年, are one word."""
    words = [phrase.words for phrase, _ in phrases(query)]
    return sum(map(len, words)) - sum(a.isdigit() and has_run(b) for own in words for a, b in pairwise(own))


def _tokens(text: str) -> Iterator[str | QueryPhrase]:
    for token in _TOKEN.finditer(text):
        if token[3] or token[0] in ("AND", "OR", "NOT", "(", ")"):
            yield "NOT" if token[3] else token[0]
            continue
        quoted = token[1] is not None
        for piece in [token[1] + token[2]] if quoted else _BETWEEN_WORDS.split(_POSSESSIVE.sub("", token[0])):
            if words := unstemmed_words(piece):
                is_starred = bool(re.search(r"\w\*\W*$", piece)) and piece[0] != "*"
                is_prefix = is_starred and (not RUN.match(words[-1]) or words[-1] in hidden_words())
                is_shouted = piece.isupper() and len(piece.split()) > 1 and "." not in piece
                words = [w.upper() if w in ORDINARY and not is_shouted else _AS_WORDS.get(w, w) for w in words]
                yield QueryPhrase(tuple(words), is_prefix, piece.strip())


def _either(tokens: deque[str | QueryPhrase], depth: int) -> Query | None:
    """Reads up to the bracket that closes this level."""
    if depth > DEEPEST_NESTING:
        raise UsageError(f"The query nests brackets more than {DEEPEST_NESTING} deep.")
    alternatives: list[list[Query]] = [[]]
    negate = False
    while tokens:
        token = tokens.popleft()
        if token == ")" and depth:
            break
        if token == "OR":
            alternatives.append([])
            negate = False
        elif token == "NOT":
            negate = not negate
        elif part := token if isinstance(token, QueryPhrase) else _either(tokens, depth + 1) if token == "(" else None:
            alternatives[-1].append(Not(part) if negate else part)
            negate = False
    joined = [parts[0] if len(parts) == 1 else And(tuple(parts)) for parts in alternatives if parts]
    return Or(tuple(joined)) if len(joined) > 1 else joined[0] if joined else None
