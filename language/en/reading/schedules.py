"""The events that an English sentence foresees, each with its own date."""

import re
from collections.abc import Iterator, Set
from functools import cache
from typing import TYPE_CHECKING

from ...cores import Core, Wording
from ...schedules import COMPLETE, END, HAPPEN, START, Foreseen, Scheduling
from ..acts import lemma
from .clauses import CONDITIONS, SPEAKING, Clause, clauses_at, foreseen_clause, marks, modal, owner, subject_of
from .moves import is_move, moves
from .parsing import child, children, is_verb, lineage, parse, parse_all, plain, positions, spelt
from .referents import Context
from .restating import Restatement, date_positions
from .things import DEADLINES, base, content, is_common, names, recurs, stage_of, thing_words
from .things import marks as marks_of

if TYPE_CHECKING:
    from spacy.tokens import Token

_PHASES = {
    **dict.fromkeys("happen occur hold host".split(), HAPPEN),
    **dict.fromkeys("begin start open launch commence debut implement introduce release publish unveil".split(), START),
    **dict.fromkeys("end expire lapse close conclude cease".split(), END),
    **dict.fromkeys("complete finish deliver build".split(), COMPLETE),
}
_PHRASES = re.compile(
    r"""(?x) (?P<happen> take\ place | go\ ahead )
    | (?P<start> take\ effect | (?:go|come)\ (?:in)?to\ (?:effect|force|operation|service) | kick\ (?:in|off)
        | (?:go|come)\ on\ (?:sale|line|stream) | go\ live | enter\ service
        | be(?:come)?\ (?:open|operational|effective) )
    | (?P<complete> be\ (?:ready|complete) )"""
)
_ONCE_WORDS = "leave exit depart withdraw pull retire resign step land return reopen shut disband default run"
_ONCE = frozenset(map(lemma, _ONCE_WORDS.split()))
"""Beside the stages of a thing's life, the acts for which a later date is a slip and not a repetition."""
_TENTATIVE = frozenset("hope propose seek look threaten offer proposal threat aim likely unlikely".split())
_FORMERLY = frozenset("originally initially previously".split())
_ALL = re.compile(r"(?i)\b(?:(?:virtually|nearly|almost) )?all (?:of )?")
_AT = frozenset("on in by at for before until till of around".split())


def schedulings(wording: Wording) -> list[Scheduling]:
    """Postponements first. The prediction's own core is among them even if it has no date."""
    doc = parse(plain(wording.text), is_headline=wording.is_headline)
    if doc.text.rstrip("' ").endswith("?"):
        return []
    dates, ahead = date_positions(doc, wording), positions(doc, wording.dates_ahead)
    context = cache(lambda: parse_all(list(map(plain, wording.context))))
    places = {number: own for number, words in enumerate(wording.dates) if (own := positions(doc, [words]))}
    moved = list(moves(doc, {min(own): number for number, own in places.items()}, dates, context))
    found = [*moved]
    core = foreseen_clause(doc, ahead, is_headline=wording.is_headline)
    reader = _Reader(dates, ahead, context, core, wording.is_headline)
    for number, own in places.items():
        if own <= ahead and all(number != other.date for other in found):
            # Of "begins on 1 May and ends on 9 May", or "in May or June", only the first dates the clause.
            events = [other.event for other in found if other.date is not None and other not in moved]
            found += [one for one in reader.dated(number, doc[min(own)], own) if one.event not in events]
    if core and not is_move(core.head) and not any(one.is_core for one in found):
        found += reader.of_clause(core, None, set())
    return found


class _Reader:
    def __init__(self, dates: Set[int], ahead: Set[int], context: Context, core: Clause | None, is_headline: bool):
        self.dates, self.ahead, self.context, self.core, self.is_headline = dates, ahead, context, core, is_headline

    def dated(self, number: int, first: "Token", own: Set[int]) -> Iterator[Scheduling]:
        top = next(word for word in lineage(first) if word.head.i not in own or word.head == word)
        if (noun := _deadline_noun(top)) is not None:
            if event := stage_of(noun, HAPPEN, self.dates, self.context):
                is_former = any(word.lower_ in ("original", "initial", "previous", "earlier") for word in noun.lefts)
                is_firm = not any(word.lower_ in ("a", "an", "any", "suggested", "proposed") for word in noun.lefts)
                yield Scheduling(event, number, "former" if is_former else "due", is_firm)
        elif _dates_a_clause(top) and not is_move(verb := owner(top)):
            is_core = self.core is not None and verb in (self.core.head, self.core.top)
            clause = self.core if is_core else next(clauses_at(verb, self.ahead, self.is_headline), None)
            if clause is None and verb.tag_ in ("VBZ", "VBP") and verb.lemma_ not in (*SPEAKING, "be", "have"):
                clause = Clause(verb, subject_of(verb), "verb", None, 1)
            if clause is not None and not is_move(clause.head):
                yield from self.of_clause(clause, number, own)

    def of_clause(self, clause: Clause, number: int | None, own: Set[int]) -> Iterator[Scheduling]:
        restatement = Restatement(clause, self.dates, self.context)
        core = restatement.core(own)
        if not isinstance(core, Core) or (event := self._event(clause, restatement, core)) is None:
            return
        is_core = self.core is not None and clause.head == self.core.head
        is_dated = number is not None and (core.has_deadline or not is_core) and not core.is_lasting
        if is_dated or is_core:
            is_former = any(word.lower_ in _FORMERLY for word in clause.top.lefts) or _had_been(clause.top)
            is_firm = not (core.is_hypothetical or core.is_negative or _is_tentative(clause))
            yield Scheduling(event, number if is_dated else None, "former" if is_former else "due", is_firm, is_core)

    def _event(self, clause: Clause, restatement: Restatement, core: Core) -> Foreseen | None:
        head, subject = clause.head, clause.subject
        if subject is None:
            return None
        fact, rest = _plainly(core.fact, restatement.rest(subject), head)
        phrase = _PHRASES.match(" ".join((head.lemma_, head.doc[head.i + 1 : head.i + 4].text)))
        phase = HAPPEN if clause.form == "occasion" else phrase.lastgroup if phrase else _PHASES.get(head.lemma_)
        if phase and not core.is_negative and not child(head, "xcomp"):
            thing = None if phrase else child(head, "dobj")
            if (
                thing is not None
                and thing.lemma_ in ("operation", "service")
                and not (thing.n_lefts or child(thing, "prep"))
            ):
                thing = None  # "the plant will begin operations"
            is_own = thing is not None and any(word.tag_ == "PRP$" for word in thing.lefts)
            doer = (thing_words(subject, self.dates, self.context) or (subject, []))[1] if is_own else []
            if event := stage_of(thing or subject, phase, self.dates, self.context, [*doer, *rest]):
                return event._replace(fact=fact, details=tuple(w for w in event.details if w not in event.thing))
        if (found := thing_words(subject, self.dates, self.context)) is None:
            return None
        chief, words = found
        thing_, details = [word for word in content(words) if word != chief], content(rest)
        act = lemma(core.act)
        is_out = core.act == "be" and any(word.lower_ == "out" for word in head.rights)
        return Foreseen(
            fact,
            (*map(base, thing_), base(chief)),
            "not " * core.is_negative + act,
            tuple(map(base, details)),
            names([*thing_, chief, *details]),
            marks_of([*words, *rest]),
            (act in _ONCE or is_out) and not recurs([*words, *rest]),
            is_common(chief),
        )


def _plainly(fact: str, rest: list["Token"], verb: "Token") -> tuple[str, list["Token"]]:
    """Without "virtually all" and a purpose, which differ between two tellings of one event."""
    purpose = next((at for at, word in enumerate(rest) if word.tag_ == "TO" and word.head.dep_ == "advcl"), 0)
    if purpose and rest[purpose].head.head == verb:
        fact, rest = fact.removesuffix(f" {spelt(rest[purpose:])}.").removesuffix(".") + ".", rest[:purpose]
    fact = _ALL.sub("", fact)
    return fact[:1].upper() + fact[1:], rest


def _deadline_noun(date: "Token") -> "Token | None":
    """The noun of "the May 1 deadline", "the deadline of May 1" and "the deadline is May 1"."""
    above = date.head
    if date.dep_ == "pobj" and above.lower_ in ("of", "for"):
        above = above.head
    if is_verb(above) and above.lemma_ in ("be", "set"):
        above = subject_of(above) or above
    return above if above.lemma_ in DEADLINES else None


def _dates_a_clause(date: "Token") -> bool:
    """Not if it only describes a noun, or is a bound such as "after 2014" or "through May"."""
    verb = owner(date)
    between = [word for word in date.ancestors if verb.is_ancestor(word)]
    prepositions = [word.lower_ for word in between if word.dep_ == "prep"]
    if date.dep_ in ("nummod", "compound", "nmod", "amod", "poss", "nsubj") or not set(prepositions) <= _AT:
        return False
    if prepositions[-1:] in (["until"], ["till"]):
        return any(child(word, "neg") for word in (verb, verb.head))
    return len(prepositions) <= 2


def _had_been(verb: "Token") -> bool:
    """ "Had been due to open" and "was supposed to open" tell of a date that no longer holds."""
    top = verb.head if verb.dep_ == "acomp" else verb
    helpers = [word.lower_ for word in children(top, "aux", "auxpass")]
    return "had" in helpers or (verb.lower_ == "supposed" and bool({"was", "were"} & set(helpers)))


def _is_tentative(clause: Clause) -> bool:
    leader = clause.leader.lemma_ if clause.leader is not None else ""
    is_asked = any(marks(word) & {*CONDITIONS, "whether"} for word in lineage(clause.head))
    # In "permits issued under the act that expire in May", the parser cannot tell what expires.
    is_unattached = clause.top.dep_ == "relcl" and clause.top.head.dep_ == "pobj" and not child(clause.top.head, "det")
    return is_asked or is_unattached or leader in _TENTATIVE or modal(clause.head) in ("could", "may", "might")
