"""Whether a clause is what its sentence predicts. A verdict on anything else would not be borne out by its quote."""

from collections.abc import Set
from typing import TYPE_CHECKING

from .clauses import FORESEEING, SPEAKING, Clause, asides_above, marks, modal, owner
from .parsing import child, children, lineage

if TYPE_CHECKING:
    from spacy.tokens import Token

_ENDORSING = (SPEAKING | FORESEEING) | frozenset(
    """confident sure certain hopeful optimistic convince clear likely unlikely doubtful advise testify learn know mean
    agree guarantee reveal disclose reiterate repeat stress concede admit acknowledge bet assume contend maintain feel
    threaten decide rule propose conclude caution respond reply proclaim boast assert hear understand""".split()
)
"""Words that stand behind the clause under them, or plainly deny it."""
_STATEMENTS = frozenset(
    """confidence announcement prediction forecast promise pledge vow statement report warning news assurance guarantee
    projection declaration""".split()
)
_SUPPOSITIONS = frozenset(
    """chance possibility prospect risk fear hope odd likelihood concern worry doubt skepticism scepticism expectation
    speculation idea notion sign guarantee""".split()
)
_NEGATED_IN_THE_CORE = frozenset("think believe expect likely".split())


def why_not_predicted(clause: Clause, past_dates: Set[int], *, is_headline: bool) -> str | None:
    """The reason to show the reader, if there is one."""
    head, top = clause.head, clause.top
    if any(owner(head.doc[at]) in (head, top) and head.doc[at].head.lower_ in ("in", "on") for at in past_dates):
        return "It recalls what was foreseen at an earlier time."
    if any(aux.lower_ == "had" for aux in children(top, "aux")) and top.tag_ == "VBN" and top.dep_ == "relcl":
        return "It recalls what was foreseen at an earlier time."
    if top.dep_ == "pobj" and top.head.lower_ in ("after", "following", "since"):
        return "It recalls what was foreseen at an earlier time."
    if modal(head) in ("may", "might", "could") and head.tag_ == "VBG":
        return "It guesses at the present."
    is_doubted = not clause.is_negative and any(word.lower_ == "doubtful" for word in head.doc[: head.i])
    if is_doubted or not all(map(_is_endorsed, lineage(top))):
        return "It only wonders whether this will happen."
    if not is_headline and any(map(_is_in_passing, asides_above(clause))):
        return "It mentions what is ahead only in passing."
    return None


def _is_endorsed(word: "Token") -> bool:
    """Not under "it is not clear that", "few think that" or "the chances that"."""
    above = word.head
    if word.dep_ in ("acl", "relcl") and above.lemma_ in _SUPPOSITIONS - _STATEMENTS:
        return any(left.lower_ in ("no", "little") for left in above.lefts)
    if word.dep_ != "ccomp":
        return True
    words = [above, *children(above, "acomp", "oprd")]
    is_denied = any(child(own, "neg") for own in words) and not any(o.lemma_ in _NEGATED_IN_THE_CORE for o in words)
    subject = child(above, "nsubj")
    is_minority = subject is not None and any(own.lower_ in ("only", "few") for own in subject.subtree)
    if "that" not in marks(word) and not any(own.lemma_ in _ENDORSING for own in words):
        return True  # one of two clauses side by side, which the parser has hung on the other
    return any(own.lemma_ in _ENDORSING for own in words) and not is_denied and not is_minority


def _is_in_passing(aside: "Token") -> bool:
    """ "Reed, who will resign" predicts. "The vote, set for May" and "when he meets her" only date something else."""
    if aside.dep_ == "relcl":
        return aside.tag_ in ("VBZ", "VBP") and aside.lemma_ != "be"
    if aside.dep_ == "acl":
        return aside.head.lemma_ not in _STATEMENTS and aside.head.dep_ != "ROOT"
    return aside.dep_ == "advcl" and aside.lemma_ not in SPEAKING
