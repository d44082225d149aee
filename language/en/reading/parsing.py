"""Sentences as spaCy parses them, freed of the datelines and typography that mislead it."""

import json
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from cachetools import LRUCache

from ..shipped import MODELS

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

Item = TypeVar("Item")

PIPELINE = MODELS / "parser"
ENDINGS = PIPELINE / "endings.json"
"""The strings that the lemmatizer exchanges, which it knows only by their hashes."""
LONGEST = 1000
"""Characters that are parsed. A longer sentence is a table or a list."""
AT_ONCE = 32
"""Sentences. More are parsed no faster."""

_DATELINE = re.compile(
    r"^(?:[A-Z][\w.,' -]{2,40})?\((?:[A-Z]{2,4}|Reuters)\) ?[-–—]* ?|^[A-Z][A-Z.' ]{3,}(?:, [\w. ]+?)? ?(?:[–—]|--?) "
)
_NOISE = re.compile(r" ?<[A-Z0-9.]{1,9}>| ?\([^()]*\)|[<>\[\]\"“”]|^CLOSE |(?<=[a-z]{2})[A-Z].{20,400}? MORE\b")
"""The last kind is a list of links that a site pasted after a name."""
_PREFIXED = re.compile(r"(?i)\b(?:re|co|pre|de|un)-[a-z]+\b")
_FORESEEING = re.compile(r"(?<= )(?:To|Will|May|Could|Would|Won't|Is|Set To|Plans To)(?: Not)?(?: Be)? \w+")
_TYPES = {"PERSON": "person", "ORG": "organization", "GPE": "place", "LOC": "place"}
_TYPED = str.maketrans("\n’“”", ' \'""')
_lock = threading.Lock()
_recent: LRUCache[str, "Doc"] = LRUCache(16 * AT_ONCE)
"""Room for a batch and what comes before each of its sentences."""

Parsed = Sequence[tuple[int, str, str, str, int]]
"""Each token's offset, text, tag, relation to its head, and the head's position."""


@cache
def _pipeline() -> "Language":
    import spacy

    nlp = spacy.load(PIPELINE, exclude=["vocab", "tokenizer"])
    for string in (*json.loads(ENDINGS.read_bytes()), *nlp.pipe_labels["tagger"]):
        nlp.vocab.strings.add(string)
    return nlp


def plain(sentence: str) -> str:
    """On one line, without dateline, brackets, ticker symbols or double quotation marks."""
    text = " ".join(sentence[:LONGEST].split()).replace("’", "'").replace("‘", "'")
    text = _NOISE.sub("", _DATELINE.sub("", text))
    return (text.capitalize() if text.isupper() else text).strip()


def parse(text: str, *, is_headline: bool = False) -> "Doc":
    """As one sentence. The result is shared, and must not be changed."""
    return parse_all([_decapitalized(text) if is_headline else text])[0]


def parse_all(texts: Sequence[str]) -> list["Doc"]:
    """Together they take half the time, and each gets the parse that it would get alone."""
    with _lock:
        docs = {text: _recent[text] for text in texts if text in _recent}
        if new := [text for text in dict.fromkeys(texts) if text not in docs]:
            docs.update(zip(new, _pipeline().pipe(map(_tokenized, new)), strict=True))
        _recent.update(docs)
    return [docs[text] for text in texts]


def parsed_ahead(items: Sequence[Item], sentence: Callable[[Item], tuple[str, bool]]) -> Iterator[Item]:
    """The items, each when `parse` has its `plain` sentence ready. `sentence` also says whether that is a headline."""
    for at in range(0, len(items), AT_ONCE):
        some = items[at : at + AT_ONCE]
        parse_all(
            [_decapitalized(plain(text)) if is_headline else plain(text) for text, is_headline in map(sentence, some)]
        )
        yield from some


def _decapitalized(headline: str) -> str:
    """Capitals on every word of a headline would turn its verbs into names."""
    return _FORESEEING.sub(lambda words: words[0].lower(), headline)


def _tokenized(text: str) -> "Doc":
    doc = _pipeline().make_doc(text)
    with doc.retokenize() as tokens:
        for match in _PREFIXED.finditer(text):
            if span := doc.char_span(*match.span()):
                tokens.merge(span)
    for token in doc[1:]:
        token.is_sent_start = False
    return doc


def parsed(texts: Sequence[str]) -> Iterator[Parsed]:
    """Each as one sentence and as it stands, so that offsets hold. Without names or lemmas."""
    with _lock:
        nlp = _pipeline()
        docs = [nlp.make_doc(text[:LONGEST].translate(_TYPED)) for text in texts]
        for token in (token for doc in docs for token in doc[1:]):
            token.is_sent_start = False
        docs = list(nlp.pipe(docs, batch_size=64, disable=["ner", "trainable_lemmatizer"]))
    return ([(token.idx, token.text, token.tag_, token.dep_, token.head.i) for token in doc] for doc in docs)


def entities(texts: Iterable[str]) -> list[list[tuple[str, str]]]:
    """The names in each text, each with its type: "person", "organization" or "place"."""
    with _lock:
        docs = _pipeline().pipe(texts, disable=["tok2vec", "tagger", "parser", "trainable_lemmatizer"])
        return [[(name.text, _TYPES[name.label_]) for name in doc.ents if name.label_ in _TYPES] for doc in docs]


def children(token: "Token", *relations: str) -> list["Token"]:
    return [child for child in token.children if child.dep_ in relations]


def child(token: "Token", *relations: str) -> "Token | None":
    return next(iter(children(token, *relations)), None)


def lineage(token: "Token") -> Iterator["Token"]:
    """The token and then its ancestors."""
    yield token
    yield from token.ancestors


def is_name(token: "Token") -> bool:
    return token.tag_.startswith("NNP")


def is_verb(token: "Token") -> bool:
    return token.tag_.startswith("VB")


def spelt(tokens: Iterable["Token"], instead: dict[int, str] | None = None) -> str:
    """Tokens as text, with some replaced by position. Words that touched in the sentence still touch."""
    text, last = "", None
    for token in tokens:
        touches = last is not None and last.i + 1 == token.i and not last.whitespace_
        word = (instead or {}).get(token.i, token.text)
        text += word if touches or word in (",", "'s") else " " + word
        last = token
    return re.sub(r"(?:, )+(?=,)", "", " ".join(text.split())).strip(" ,;:-–—")


def positions(doc: "Doc", phrases: Iterable[str]) -> set[int]:
    """Those of the tokens of some phrases, wherever they stand."""
    found = (
        m for p in phrases if (words := plain(p)) for m in re.finditer(rf"(?i)\b{re.escape(words)}(?!\w)", doc.text)
    )
    return {word.i for match in found for word in doc.char_span(*match.span(), alignment_mode="expand") or ()}
