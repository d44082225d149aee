"""Postponements: what was moved, from when and to when."""

import re
from collections.abc import Iterator, Mapping, Set
from typing import TYPE_CHECKING

from ...schedules import END, HAPPEN, Foreseen, Part, Scheduling
from ..acts import lemma
from .clauses import CONDITIONS, SPEAKING, marks, modal, subject_of
from .parsing import child, children, is_name, is_verb, lineage
from .referents import Context
from .things import DEADLINES, is_common, stage_of

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_ALONE = frozenset(map(lemma, "postpone delay defer reschedule slip extend adjourn postponement extension".split()))
_WITH_PARTICLE = frozenset(map(lemma, "put push move set roll".split()))
_DIRECT = frozenset(map(lemma, "push move shift".split()))
_PARTICLES = ("back", "off")
_EXTENDING = frozenset(map(lemma, ("extend", "extension")))
_UNSURE = frozenset("likely possible probably chance speculation fear expect predict think believe".split())
_DECIDING = frozenset("agree decide decision vote force compel have set go move choose opt".split())
"""What may stand above a postponement that has been settled. Asking and wanting may not."""
_PROPOSALS = frozenset("bill measure proposal plan legislation amendment resolution version".split())
_GRANTING = frozenset("announce grant approve agree allow confirm".split())
_NEW = re.compile(
    r"""(?ix) \b(?:until|till|to|into|for)
    (?:\s+(?:at\s+least|the|end|start|middle|beginning|of|early|late|midnight|noon|on|sometime|in
        |\d[\d:.]*|[ap]\.?m\.?|[ecmp][sd]t|gmt|hrs)\b[.,]?)* \s*$"""
)
_FORMER = re.compile(
    r"(?i)\b(?:from|instead of|rather than)(?: (?:the|an?|its|original|planned|scheduled|end|date|of|in|on))* $"
)
_ONCE_DUE = re.compile(
    r"""(?ix) \b(?: (?:originally|initially|previously|had\s+been|was|were) \s+ (?:been\s+)?
        | , \s* (?:which\s+(?:was|were)\s+)? )
    (?:scheduled|due|set|slated|planned|expected|supposed) (?:\s+to(?:\s+\w+){1,3}?)?
    (?:\s+(?:for|on|in|by|at))? \s+$"""
)
_SHIFT = re.compile(
    r"""(?ix) \b(?:by|for) \s+ (?:(?:an?|one|(?P<count>two|three|four|five|six|nine|\d\d?))\s+)
    (?:(?:full|additional|further|extra|more)\s+)? (?P<unit>year|month)s?\b"""
)
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "nine": 9}
REACH = 25
"""The most words from a postponement to its new date."""


def is_move(word: "Token") -> bool:
    own = lemma(word.text)
    if word.dep_ in ("amod", "compound"):
        return own in _ALONE and word.i > 0 and word.doc[word.i + 1 : word.i + 2].text in ("to", "until")
    near = [other.lower_ for other in word.doc[word.i + 1 : word.i + 7]]
    has_particle = any(part.lower_ in _PARTICLES for part in word.rights) or near[:1] in (["back"], ["off"])
    is_direct = own in _DIRECT and is_verb(word) and (near[:1] in (["to"], ["from"]) or _moves_a_date(word))
    return own in _ALONE or (own in _WITH_PARTICLE and has_particle) or is_direct


def _moves_a_date(verb: "Token") -> bool:
    return any(thing.lemma_ in DEADLINES for thing in children(verb, "dobj"))


def moves(doc: "Doc", starts: Mapping[int, int], dates: Set[int], context: Context) -> Iterator[Scheduling]:
    """`starts` gives the number of each date by the position of its first word."""
    words = [word for word in doc if is_move(word)]
    for word, following in zip(words, [*(other.i for other in words[1:]), len(doc)], strict=False):
        parts = {at: part for at in sorted(starts) if (part := _part(word, doc[at], following))}
        new = next((at for at, part in parts.items() if part == "new"), None)
        if parts and (event := _moved(word, dates, context)):
            is_firm, shift = _is_settled(word), _months(doc[word.i : new].text) if new else 0
            formers = (at for at, part in parts.items() if part == "former")
            if (former := min(formers, key=lambda at: abs(at - (new or word.i)), default=None)) is not None:
                yield Scheduling(event, starts[former], "former", is_firm)
            if new is not None:
                yield Scheduling(event, starts[new], "new", is_firm, by_months=shift)


def _part(move: "Token", date: "Token", end: int) -> Part | None:
    doc = move.doc
    before = doc.text[: date.idx]
    if _ONCE_DUE.search(before):
        return "former" if abs(date.i - move.i) < REACH and _describes_the_moved(move, date) else None
    if not move.i < date.i < min(end, move.i + REACH):
        return None
    between = doc[move.i + 1 : date.i]
    if any(w.tag_ in ("VBZ", "VBD", "VBP", "MD") or w.text in ";:" or (w.tag_ == "VB" and w.i > 0) for w in between):
        return None
    if _FORMER.search(before):
        return "former"
    leading = _NEW.search(before)
    if leading is None or (leading[0].lower().startswith("for") and lemma(move.text) != lemma("reschedule")):
        return None
    return "new"


def _describes_the_moved(move: "Token", date: "Token") -> bool:
    noun = _moved_noun(move)
    return noun is not None and (noun.is_ancestor(date) or 0 < date.i - noun.i < 9)


def _moved_noun(move: "Token") -> "Token | None":
    if not is_verb(move):
        after = (child(part, "pobj") for part in children(move, "prep") if part.lower_ in ("of", "in", "to"))
        inner = next((noun for noun in after if noun is not None and noun.ent_type_ != "DATE"), None)
        return inner or next((w for w in reversed(list(move.lefts)) if w.dep_ == "compound"), None)
    if (thing := child(move, "dobj", "nsubjpass")) is not None and thing.tag_ not in ("WDT", "WP"):
        return thing
    is_passive = bool(child(move, "auxpass")) or (move.tag_ == "VBN" and not child(move, "aux"))
    follows = move.doc[move.i + 1 : move.i + 4].text.split()
    is_bare = move.tag_ in ("VBD", "VBN") and follows[:1] in (["to"], ["until"], ["till"], ["back"])
    if is_passive or lemma(move.text) == lemma("slip") or (is_bare and move.doc[-1].text != "."):
        return subject_of(move) or (move.nbor(-1) if move.i else None)
    # "Delayed until 2015 the employer mandate"
    later = (word for word in move.doc[move.i + 2 : move.i + 14] if word.lower_ == "the" and word.nbor(-1).like_num)
    return next((word.head for word in later), None)


def _moved(move: "Token", dates: Set[int], context: Context) -> Foreseen | None:
    """To extend a thing moves its end, and to extend its deadline moves the thing."""
    if (noun := _moved_noun(move)) is None or (noun.tag_ == "PRP" and noun.dep_ == "dobj"):
        return None
    is_extended = lemma(move.text) in _EXTENDING and noun.lemma_ not in DEADLINES
    if noun.i < move.i and noun.left_edge.i and noun.left_edge.nbor(-1).tag_ == "VBG" and is_verb(move):
        return None  # "a penalty for not providing care delayed" delays no care
    doer = subject_of(move) if noun.dep_ == "dobj" else None
    is_own = (is_common(noun) and not is_name(noun)) or any(word.tag_ == "PRP$" for word in noun.lefts)
    owner = _owner(doer) if doer is not None and is_own else []
    return stage_of(noun, END if is_extended else HAPPEN, dates, context, owner)


def _owner(doer: "Token") -> list["Token"]:
    """Whose "its offer" is."""
    speaker = next((subject_of(verb) for verb in doer.head.ancestors if verb.lemma_ in SPEAKING), None)
    named = speaker if doer.tag_ == "PRP" and speaker is not None else doer
    return [word for word in named.subtree if word.dep_ in ("compound", "pobj") or word == named][:6]


def _is_settled(move: "Token") -> bool:
    if any(word.lemma_ in _UNSURE for word in (*move.children, *move.ancestors)):
        return False
    if not is_verb(move):
        return move.head.lemma_ in _GRANTING and is_verb(move.head) and _is_settled(move.head)
    if (doer := subject_of(move)) is not None and doer.lemma_ in _PROPOSALS and child(move, "dobj"):
        return False
    for word in lineage(move):
        helper = modal(word)
        is_reported = helper == "would" and word.dep_ == "ccomp" and word.head.lemma_ in ("say", "announce")
        if (
            child(word, "neg")
            or marks(word) & {*CONDITIONS, "whether"}
            or (helper not in (None, "will") and not is_reported)
        ):
            return False
        is_infinitive = any(aux.tag_ == "TO" for aux in children(word, "aux"))
        if is_infinitive and word.head.lemma_ not in _DECIDING:
            return False
        if word.tag_ in ("VBG", "VB") and word.dep_ in ("xcomp", "pcomp", "csubj", "ccomp") and not child(word, "aux"):
            return False
        if not is_infinitive and is_verb(word) and word.dep_ != "conj":
            break
    return True


def _months(words: str) -> int:
    if (shift := _SHIFT.search(words)) is None:
        return 0
    count = (shift["count"] or "1").lower()
    return (_COUNTS.get(count) or int(count)) * (12 if shift["unit"].lower() == "year" else 1)
