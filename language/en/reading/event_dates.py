"""Which of a report's dates is that of the event, and not of its telling, its deadline or something else."""

from typing import TYPE_CHECKING

from ...cores import Dating, EventDate
from ..acts import ACTS, lemma
from .clauses import SPEAKING, owner
from .parsing import child, is_verb, lineage, parse, plain, positions

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_AT = frozenset("on in at during of".split())
"""Any other preposition, such as "until" or "since", makes a date a bound."""
_OF_A_DEADLINE = frozenset("due expect plan schedule promise mean suppose deadline target slate".split())


def event_date(asked: Dating) -> EventDate | None:
    doc = parse(plain(asked.sentence), is_headline=asked.is_headline)
    named = _named_events(doc, asked.act)
    events = named or [_main_verb(doc)]
    found = [
        at
        for at, words in enumerate(asked.dates)
        if (places := positions(doc, [words])) and any(_dates(doc, places, event) for event in events)
    ]
    return EventDate(found[0], is_named=bool(named)) if len(found) == 1 else None


def _named_events(doc: "Doc", act: str) -> list["Token"]:
    """The words for the act itself or, failing those, for its completion."""
    own = lemma(act)
    for wanted in ({own}, ACTS.related(own)[0]):
        if words := [word for word in doc if lemma(word.text) in wanted and word.dep_ not in ("aux", "auxpass")]:
            return words
    return []


def _main_verb(doc: "Doc") -> "Token":
    root = doc[:].root
    said = child(root, "ccomp") if root.lemma_ in SPEAKING else None
    return root if said is None else said


def _dates(doc: "Doc", places: set[int], event: "Token") -> bool:
    word = next(doc[at] for at in sorted(places) if doc[at].head.i not in places or doc[at].head.i == at)
    verb = owner(word)
    between = [above for above in word.ancestors if above == verb or verb.is_ancestor(above)]
    if any(w.lemma_.lower() in _OF_A_DEADLINE or (w.dep_ == "prep" and w.lower_ not in _AT) for w in between[:2]):
        return False
    if not is_verb(event):
        is_its_verb = event.head == verb and verb.lemma_ not in SPEAKING and word.dep_ != "poss"
        return event in between or is_its_verb
    # "Voted on Monday to approve" dates the approval, but "said on Monday that it opened" does not date the opening.
    path = [w for w in lineage(event) if verb.is_ancestor(w)]
    is_own = verb == event or (bool(path) and all(w.dep_ == "xcomp" for w in path))
    return is_own and word.dep_ not in ("poss", "nummod", "compound", "nmod")
