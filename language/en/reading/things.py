"""The thing that a deadline belongs to: in "the start of the employer mandate" it is the mandate."""

from collections.abc import Sequence, Set
from typing import TYPE_CHECKING

from ...schedules import COMPLETE, END, HAPPEN, START, Foreseen
from ..acts import lemma
from .parsing import child, children, is_name, parse, spelt
from .referents import Context, referent

if TYPE_CHECKING:
    from spacy.tokens import Token

_WRAPPERS = {
    **dict.fromkeys("deadline date phase timetable schedule target part portion provision period time".split(), HAPPEN),
    **dict.fromkeys("start opening launch implementation enforcement introduction rollout debut".split(), START),
    **dict.fromkeys("operation release beginning startup start-up publication unveiling commencement".split(), START),
    **dict.fromkeys("end expiration expiry closure termination".split(), END),
    **dict.fromkeys("completion closing delivery construction".split(), COMPLETE),
}
"""Nouns that name a stage of another thing, with that stage."""
_PARTS = ("part", "portion", "provision")
DEADLINES = frozenset(("deadline", "date"))
_MARKS = frozenset(
    """second third fourth fifth sixth another additional further next other remaining extra half partial
    initial preliminary interim""".split()
)
_EMPTY = frozenset(
    """call so new latest current own key major controversial planned scheduled proposed upcoming original official
    formal crucial long await anticipate highly much previous previously announce mr. ms. mrs. inc corp co ltd plc
    inc. corp. co. all nearly virtually almost""".split()
)
_RECURRING = frozenset(
    """festival fair game games olympics olympic season session term conference convention summit meeting election
    vote hearing debate talk round enrollment year quarter auction sale campaign race contest primary caucus
    championship tournament cup exhibition show exercise drill trip visit tour recess holiday budget report dividend
    rally review survey census voting harvest payment parade regatta carnival test flight increase cut issue shutdown
    order ruling argument tariff sanction""".split()
)
"""Things that have a next edition."""
_COMMON = frozenset(
    """offer trial merger acquisition deal transaction agreement accord contract plan program programme project scheme
    funding fund trading bill law rule policy process work production service plant factory loan warrant
    sentencing case appeal measure ban change purchase offering briefing speech event announcement decision
    investigation study standstill exchange action system""".split()
)
_NO_NAMES = frozenset(
    """democratic republican gop class series phase state national federal president senate house congress
    committee department board group company general international united u.s. us american""".split()
)
"""They have a capital, but tell nothing apart."""
_FACTS = {HAPPEN: "took place", START: "began", END: "ended", COMPLETE: "was completed"}
_TELLING = ("compound", "amod", "nmod", "nummod", "poss")
_BELONGING = frozenset("of for in at".split())


def unwrapped(noun: "Token", dates: Set[int]) -> tuple["Token | None", str]:
    """The thing itself, if the phrase names one, and which of its stages is meant."""
    phase = HAPPEN
    while (stage := _WRAPPERS.get(noun.lemma_.lower())) is not None:
        phase = stage if phase == HAPPEN else phase
        after = (child(part, "pobj") for part in children(noun, "prep") if part.lower_ in ("of", "for", "on"))
        before = (word for word in reversed(list(noun.lefts)) if word.dep_ in ("compound", "nmod", "poss"))
        # A part of the law is not the law, nor is the enrolment deadline for cover the cover's.
        inside = (
            before if noun.lemma_ in _PARTS else (*before, *after) if noun.lemma_ == "deadline" else (*after, *before)
        )
        inner = next((w for w in inside if w is not None and w.i not in dates and _is_noun(w)), None)
        if inner is None or inner.dep_ == "poss":
            return None, phase
        noun = inner
    return (noun if _is_noun(noun) and noun.i not in dates else None), phase


def _is_noun(word: "Token") -> bool:
    return word.tag_.startswith("NN") and word.ent_type_ != "TIME"


def _words(noun: "Token", dates: Set[int]) -> list["Token"]:
    """The noun, what stands before it to tell which one it is, and whose or where it is."""
    before = [word for left in noun.lefts if left.dep_ in (*_TELLING, "det") for word in left.subtree]
    before = [word for word in before if word.i < noun.i]
    places = (part for part in children(noun, "prep") if part.lower_ in _BELONGING)
    after = [
        word
        for part in places
        if (inner := child(part, "pobj")) is not None and inner.i not in dates and _is_noun(inner)
        for word in (part, *_words(inner, dates))
    ]
    return [word for word in (*before, noun, *after) if word.i not in dates and not _follows_date(word, dates)]


def _follows_date(word: "Token", dates: Set[int]) -> bool:
    return word.tag_ == "POS" and word.head.i in dates


def content(words: Sequence["Token"]) -> list["Token"]:
    kept = (word for word in words if word.tag_[:2] in ("NN", "JJ", "VB", "CD") and not word.dep_.startswith("aux"))
    kept = (word for word in kept if base(word))
    return [word for word in kept if not {word.lower_, word.lemma_} & _EMPTY and word.lemma_ not in DEADLINES]


def base(word: "Token") -> str:
    return lemma(word.text.replace(".", ""))


def names(words: Sequence["Token"]) -> tuple[str, ...]:
    return tuple(base(word) for word in words if is_name(word) and len(word) > 1 and word.lower_ not in _NO_NAMES)


def marks(words: Sequence["Token"]) -> tuple[str, ...]:
    counts = {word.i for word in words if word.like_num and word.doc[word.i + 1 : word.i + 2].text != "-"}
    return tuple(
        word.lower_ for word in words if word.lower_ in _MARKS or (word.i in counts and word.lower_ != "first")
    )


def recurs(words: Sequence["Token"]) -> bool:
    return any({word.lower_, word.lemma_.lower()} & _RECURRING or word.lower_ == "annual" for word in words)


def is_common(noun: "Token") -> bool:
    return bool({noun.lower_, noun.lemma_.lower()} & (_COMMON | _RECURRING))


def thing_words(noun: "Token", dates: Set[int], context: Context) -> tuple["Token", list["Token"]] | None:
    """The chief word and all the words of a thing. "It" and "the bill" give way to their fuller name."""
    fuller = referent(noun, context)
    if fuller is not None:
        noun, dates = parse(fuller)[-1], set()
        return (noun, list(noun.doc)) if noun.is_alpha else None
    return (noun, _words(noun, dates)) if _is_noun(noun) else None


def stage_of(
    noun: "Token", phase: str, dates: Set[int], context: Context, details: Sequence["Token"] = ()
) -> Foreseen | None:
    """One stage in the life of the thing that a noun phrase names."""
    inner, stage = (noun, HAPPEN) if noun.tag_ == "PRP" else unwrapped(noun, dates)
    if inner is None or (found := thing_words(inner, dates, context)) is None:
        return None
    (chief, words), phase = found, phase if stage == HAPPEN else stage
    is_person = chief.ent_type_ == "PERSON" and len(words) > 1 and not child(chief, "det")
    if is_person or chief.lemma_.lower() in _WRAPPERS:
        return None
    said = spelt(words)
    thing = [word for word in content(words) if word != chief]
    extra = [word for word in content(details) if is_name(word)]
    return Foreseen(
        f"{said[:1].upper()}{said[1:]} {_FACTS[phase]}.",
        (*map(base, thing), base(chief)),
        phase,
        tuple(map(base, extra)),
        names([*thing, chief, *extra]),
        marks(words),
        not recurs(words),
        is_common(chief),
        tuple(base(word) for word in thing if word.doc is not noun.doc and base(chief) == base(inner)),
    )
