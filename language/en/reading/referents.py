"""Whom "he" and "the bill" stand for, from the sentence itself, those before it and the headline."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from .clauses import SPEAKING, subject_of
from .parsing import children, is_name, spelt

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

Context = Callable[[], Sequence["Doc"]]
"""Earlier sentences, nearest first, and then the headline. They are parsed only when they are needed."""

PRONOUNS = frozenset("he she i it they we".split())
_BODIES = frozenset("company firm bank group corporation airline agency committee panel union".split())
_ALIKE = [
    frozenset(words.split())
    for words in (
        "bill legislation measure act package proposal plan amendment resolution law",
        "deal agreement transaction acquisition merger sale purchase takeover pact treaty accord",
        "project scheme plan",
        "trip visit",
        "meeting summit talk",
        "election race contest primary",
    )
]
_TELLING = ("compound", "amod", "nmod", "poss", "nummod", "quantmod", "case", "npadvmod")
_OF_NO_HELP = frozenset("official new same other latest first last final proposed such own next".split())


def referent(noun: "Token", context: Context) -> str | None:
    """A fuller name for a pronoun, or for a noun that has only "the" before it. None where it is in doubt."""
    if noun.lower_ in PRONOUNS:
        return _antecedent(noun, context)
    words = [word.lower_ for word in noun.lefts]
    if words not in (["the"], ["this"], ["that"]) or children(noun, "prep", "appos", "acl") or is_name(noun):
        return None
    if noun.lemma_ in _BODIES and (body := _first(noun, context, lambda word: _is_body(word, noun.lemma_))):
        return phrase(body)
    kinds = next((kinds for kinds in _ALIKE if noun.lemma_ in kinds), {noun.lemma_})
    fuller = _first(noun, context, lambda word: word.lemma_.lower() in kinds and _is_told_apart(word))
    return None if fuller is None else ("" if children(fuller, "poss") else "the ") + phrase(fuller)


def phrase(noun: "Token") -> str:
    """A noun with the words before it that tell which one it is, but no article."""
    words = [w for left in noun.lefts if left.dep_ in _TELLING or left.tag_ == "HYPH" for w in left.subtree]
    return spelt([*(word for word in words if word.text not in ("'", ",")), noun])


def _antecedent(pronoun: "Token", context: Context) -> str | None:
    word = pronoun.lower_
    is_personal = word in ("he", "she", "i", "we")
    verbs = [verb for verb in islice(pronoun.ancestors, 1, 4) if verb.lemma_ in SPEAKING][: 2 if is_personal else 1]
    if pronoun.i and pronoun.nbor(-1).lemma_ in SPEAKING:
        verbs.insert(0, pronoun.nbor(-1))
    speakers = (_named(s) for verb in verbs if (s := subject_of(verb)) is not None and s.tag_ != "PRP")
    if (speaker := next(speakers, None)) is not None:
        is_one = word in ("he", "she", "i") and (speaker.tag_ == "NN" or speaker.text.istitle())
        if is_one or _agrees(word, speaker):
            return referent(speaker, context) or _with_article(speaker)
    # A headline is too far off to tell what "it" is.
    earlier = context if is_personal else lambda: context()[:-1][: int(pronoun.i < 3)]
    for words in _sentences(pronoun, earlier):
        subjects = [_named(w) for w in words if w.dep_.startswith("nsubj") and w.tag_ != "PRP"]
        if word in ("i", "we"):
            subjects = [noun for noun in subjects if noun.head.lemma_ in SPEAKING]
        fitting = {noun.lower_: noun for noun in reversed(subjects) if _agrees(word, noun)}
        if fitting:
            return _with_article(next(iter(fitting.values()))) if len(fitting) == 1 else None
    return None


def _with_article(noun: "Token") -> str:
    return ("the " if children(noun, "det") else "") + phrase(noun)


def _named(noun: "Token") -> "Token":
    """ "The council leader, Desmond Pallister" goes by the name."""
    return noun if is_name(noun) else next((other for other in children(noun, "appos") if is_name(other)), noun)


def _agrees(pronoun: str, noun: "Token") -> bool:
    if not noun.tag_.startswith("NN") or noun.ent_type_ in ("DATE", "TIME"):
        return False
    if pronoun in ("he", "she", "i"):
        return noun.ent_type_ == "PERSON" or (noun.tag_ == "NNP" and noun.ent_type_ != "GPE" and not noun.n_lefts)
    if pronoun == "we":
        return noun.ent_type_ in ("ORG", "GPE") and noun.lower_.endswith(("inc", "corp", "co", "ltd"))
    is_source = noun.lemma_ in ("official", "source", "analyst", "spokesman", "spokeswoman", "expert", "report")
    return noun.ent_type_ != "PERSON" and not is_source and noun.tag_.endswith("S") == (pronoun == "they")


def _is_body(word: "Token", kind: str) -> bool:
    is_firm = kind in ("company", "firm", "corporation", "airline") and word.dep_ == "nsubj"
    return is_name(word) and ((is_firm and word.ent_type_ != "PERSON") or word.lower_ == kind)


def _is_told_apart(noun: "Token") -> bool:
    telling = [left for left in noun.lefts if left.dep_ in _TELLING]
    is_plain = len(phrase(noun).split()) <= 6 and not any(left.tag_ == "PRP$" for left in telling)
    return is_plain and any(left.lower_ not in _OF_NO_HELP for left in telling)


def _sentences(word: "Token", context: Context) -> Iterator[Sequence["Token"]]:
    yield list(word.doc[: word.i])
    yield from map(list, context())


def _first(noun: "Token", context: Context, fits: Callable[["Token"], bool]) -> "Token | None":
    """In the nearest sentence that has one. Subjects come first."""
    for words in _sentences(noun, context):
        if heads := [word for word in words if word.dep_ not in ("compound", "nmod") and fits(word)]:
            return min(heads, key=lambda word: not word.dep_.startswith("nsubj"))
    return None
