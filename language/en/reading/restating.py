"""A prediction as a past fact: its own clause, without attribution, hedge or date."""

import re
from collections.abc import Iterator, Sequence, Set
from functools import cache
from typing import TYPE_CHECKING

from ...cores import Core, NoCore, Wording
from ..inflection import past_tense
from .assertion import why_not_predicted
from .clauses import CONDITIONS, SPEAKING, Clause, foreseen_clause, marks, modal, owner
from .parsing import child, children, is_name, is_verb, lineage, parse, parse_all, plain, positions, spelt
from .referents import PRONOUNS, Context, referent
from .things import recurs

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

MOST_WORDS = 22
"""After the verb. Later phrases are details that a report of the outcome seldom repeats."""

_HEDGES = frozenset(
    """likely probably possibly perhaps certainly surely definitely almost also still soon now then eventually
    ultimately reportedly apparently actually really just well even finally shortly quickly immediately already
    formally officially later instead however though indeed simply undoubtedly inevitably ever currently widely
    easily hopefully maybe too sometime initially tentatively yet first""".split()
)
_YEAR = re.compile(r"\b\d{4}\b|\blast\b")
_NO_IF = ("even", "as")
_FOR_NOW = frozenset("immediately yet soon quickly".split())
_LASTING = frozenset("remain stay continue keep last retain maintain persist survive".split())
_REPEATABLE = frozenset(
    """meet visit vote speak address travel head attend testify discuss debate host cast raise increase cut lower offer
    report tell take rise fall gather convene hear rule try issue""".split()
)
_TIMING = frozenset("after before until till during within once when ahead pending".split())
_ASIDES = _TIMING | {"according", "including", "despite", "because", "amid", "compared", "following", "like", "based"}
_COMPLEMENTS = frozenset("dobj attr acomp oprd dative prt agent prep xcomp ccomp advmod npadvmod".split())
_INCOMPLETE = frozenset(
    """was were not had have did do took take got get gave give made make used use felt feel said say held hold saw see
    became become faced face needed need included include allowed allow brought bring put set with went
    entered""".split()
)
"""Verbs that state nothing without a complement."""
_UNFALSIFIABLE = re.compile(
    r"(?i)\b(?:even if|(?:right|for) now|at the moment|for the time being|(?:better|worse) than)\b"
)
_UNTIL = re.compile(r"\b(?:until|till)\b")
_OPEN_ENDED = re.compile(r"\b(?:as (?:soon|early) as|at least|through|for the rest of|over)\b")
_VAGUE_SUBJECTS = frozenset(
    "this that you what which there these those one something anything everything both more most some".split()
)
_STATES_OF_MIND = frozenset("like want hope need wish think seem mean".split())
_OCCASIONS = re.compile(
    r"""(?x) .*(?:[st]ion|ment|ing|[ae]nce|ure|sal|val|wal|over|out|off|ery) | vote | ballot | poll | trial | debate
    | summit | talks? | primary | caucus(?:es)? | rally | ceremony | visit | trip | tour | referendum | launch | sale
    | release | forum | event | race | contest | protest | march | strike | funeral | speech | address | game
    | testimony | interview | review | round | dinner | hall | fundraiser | start | increase | rise | cut | hike
    | merger | test | flight | exercise | drill | inquiry | verdict | recess | shutdown | markup | tender"""
)
"""Nouns for what can take place."""
_PUBLICATIONS = frozenset("report data datum result figure book estimate score study plan budget memo film".split())


def restate(wording: Wording) -> Core | NoCore:
    text = plain(wording.text)
    if text.rstrip("' ").endswith("?"):
        return NoCore("It asks a question.")
    doc = parse(text, is_headline=wording.is_headline)
    clause = foreseen_clause(doc, positions(doc, wording.dates_ahead), is_headline=wording.is_headline)
    if clause is None:
        return NoCore("No clause of it says what will happen.")
    past = positions(
        doc, [words for words in wording.dates if words not in wording.dates_ahead and _YEAR.search(words)]
    )
    if reason := why_not_predicted(clause, past, is_headline=wording.is_headline):
        return NoCore(reason)
    if (able := child(clause.head, "acomp")) and able.lower_ == "able" and (act := child(able, "xcomp")):
        clause = clause._replace(head=act, leader=clause.top)
    context = cache(lambda: parse_all(list(map(plain, wording.context))))
    return Restatement(clause, date_positions(doc, wording), context).core(positions(doc, [wording.target]))


def date_positions(doc: "Doc", wording: Wording) -> set[int]:
    return positions(doc, wording.dates) | {word.i for word in doc if word.ent_type_ == "TIME"}


class Restatement:
    def __init__(self, clause: Clause, dates: Set[int], context: Context) -> None:
        self.clause, self.dates, self.context = clause, dates, context
        self.head = clause.head
        self.excluded = {word.i for word in lineage(clause.head)}

    def core(self, target: Set[int]) -> Core | NoCore:
        clause, head = self.clause, self.head
        noun = child(head, "dobj") if clause.form == "thing" and self._is_impersonal() else clause.subject
        if noun is None or noun.i in self.dates:
            return NoCore("It does not say who or what it is about.")
        if noun.tag_ == "PRP$" or noun.dep_ in ("advcl", "acl", "prep") or (len(noun) == 1 and noun.text != "I"):
            return NoCore("It does not say who or what it is about.")
        fuller = referent(noun, self.context)
        words = self._phrase(noun, is_subject=True)
        if fuller is None and (noun.lower_ in PRONOUNS or noun.lower_ in _VAGUE_SUBJECTS - {"there"} or not words):
            return NoCore(f'It is not clear what "{noun.text}" stands for.')
        subject, rest = fuller or spelt(words), self.rest(noun)
        # "Will not open until May" foresees an opening.
        is_negative = clause.is_negative and not any(map(self._sets_a_start, head.doc[head.i :]))
        verb, act = self._verb(noun, is_negative)
        is_incomplete = not rest and not child(head, "auxpass") and verb.split()[-1] in _INCOMPLETE
        is_no_occasion = clause.form == "occasion" and verb.endswith("place") and not _is_occasion(noun, fuller)
        if (
            (thing := child(head, "dobj")) is not None
            and thing.lower_ in ("it", "them", "this", "that")
            and len(rest) == 1
        ):
            return NoCore(f'It is not clear what "{thing.text}" stands for.')
        # Without its "more quickly", a forecast of how would be checked as one of whether.
        is_manner = any(
            w.lower_ in _HEDGES and child(w, "advmod") and w.nbor(-1).lower_ in ("more", "less") for w in head.rights
        )
        if is_incomplete or is_no_occasion or is_manner or act in _STATES_OF_MIND:
            return NoCore("It does not say clearly enough what will happen.")
        instead = {
            w.i: name for w in rest if w.dep_ == "dobj" and w.tag_ != "PRP" and (name := referent(w, self.context))
        }
        rest = [word for word in rest if not (word.dep_ == "det" and word.head.i in instead)]
        instead |= {w.i: "some" for w in rest if w.lower_ == "any" and clause.is_negative and not is_negative}
        instead |= {w.i: f"the {w.text}" for w in rest if w.i not in instead and self._loses_its_article(w)}
        fact = " ".join(filter(None, (subject, verb, spelt(rest, instead))))
        condition = self._condition()
        searched = [
            _content(words) if fuller is None else fuller.split(),
            _content(rest) + " ".join(instead.values()).split(),
        ]
        names = [w.text for w in words + rest if is_name(w)] + [w for w in (fuller or "").split() if w[0].isupper()]
        return Core(
            f"{fact[0].upper()}{fact[1:].removesuffix('.')}.",
            condition,
            tuple(searched[0]),
            act,
            tuple(searched[1]),
            tuple(names),
            is_negative or any(w.lower_ == "no" and w.head.head == head for w in words + rest),
            bool(condition) or self._is_supposed(),
            act in _LASTING and not is_negative,
            self._is_due(target),
            act in _REPEATABLE or recurs([*words, *rest]),
        )

    def _is_due(self, target: Set[int]) -> bool:
        """Whether the words at these positions date the clause itself, and as more than its earliest day."""
        if not target:
            return False
        doc, first = self.head.doc, min(target)
        verb = owner(doc[first])
        is_own = verb in (self.head, self.clause.top) or (verb.head == self.head and verb.dep_ in ("xcomp", "prep"))
        is_of_thing = doc[first].head.i not in target and doc[first].dep_ in ("nummod", "compound", "nmod", "amod")
        before = doc[max(first - 4, 0) : first].text.lower()
        is_its_end = not self.clause.is_negative and _UNTIL.search(before)  # "will be raised until May"
        return is_own and not (is_of_thing or is_its_end or _OPEN_ENDED.search(before))

    def _loses_its_article(self, word: "Token") -> bool:
        """The first word after "next month's" in "next month's party convention"."""
        return word.i > 1 and word.nbor(-1).tag_ == "POS" and word.i - 2 in self.dates

    def _sets_a_start(self, word: "Token") -> bool:
        if word.lower_ not in ("until", "till", "before"):
            return False
        verb = owner(word.head if word.dep_ == "mark" else word)
        return verb.i in self.excluded and (word.lower_ != "before" or self._is_dating(word))

    def _is_impersonal(self) -> bool:
        """ "Analysts expect a deficit" foresees a deficit, but "Acme expects a loss" foresees Acme's."""
        subject = self.clause.subject
        is_own = self.head.lemma_ == "plan" or (
            subject is not None and (subject.lower_ == "it" or subject.lemma_ == "company")
        )
        return not is_own

    def _verb(self, noun: "Token", is_negative: bool) -> tuple[str, str]:
        """In the past tense, and its base form."""
        head, form = self.head, self.clause.form
        if form == "thing" and noun.dep_ != "dobj":
            base, after = ("go", " ahead with") if head.lemma_ == "plan" else ("have", "")
        elif form == "occasion" and self._arranged() is not None:
            base, after = "have", ""
        elif form == "thing" and not _is_occasion(noun):
            base, after = "come", " about"
        elif form == "occasion" and noun.lemma_.lower() in _PUBLICATIONS:
            base, after = "come", " out"
        elif form != "verb":
            base, after = "take", " place"
        elif child(head, "auxpass"):
            base, after = "be", " " + head.text
        else:
            base, after = head.lower_ if head.tag_ == "VB" else head.lemma_.lower(), ""
        act = head.lemma_.lower() if form == "verb" else base
        if base == "be":
            counted = child(head, "attr") or noun if noun.lower_ == "there" else noun
            is_plural = counted.tag_ in ("NNS", "NNPS") or counted.lower_ == "they" or _is_joined(counted)
            return ("were" if is_plural else "was") + " not" * is_negative + after, act
        return (f"did not {base}" if is_negative else past_tense(base)) + after, act

    def _arranged(self) -> "Token | None":
        """The hearing of "Mayorkas is scheduled for a hearing"."""
        things = (child(part, "pobj") for part in children(self.head, "prep") if part.lower_ == "for")
        return next((t for t in things if t is not None and t.i not in self.dates and child(t, "det")), None)

    def rest(self, noun: "Token") -> list["Token"]:
        """The words that complete the verb, given its subject."""
        head = self.head
        if self.clause.form == "thing" and noun.dep_ == "dobj":
            return []
        if self.clause.form == "occasion" and (thing := self._arranged()) is not None:
            return self._phrase(thing)
        parts = [part for part in head.rights if part != noun and self._completes(part)]
        # "In Ohio, Romney will win" is about Ohio.
        parts += [p for p in self.clause.top.lefts if p.dep_ == "prep" and p.lower_ == "in" and _names_a_place(p)]
        words: list[Token] = []
        top = self.clause.top
        is_object = top.dep_ == "relcl" and noun.head == top and top.left_edge.lower_ not in ("where", "when")
        if is_object and top.left_edge.dep_ != "prep" and not child(head, "dobj", "auxpass", "attr"):
            words += self._phrase(top.head, is_subject=True)  # "a report that the committee will release"
        for part in parts:
            phrase = [] if self._is_aside(part) else self._phrase(part)
            if words and len(words) + len(phrase) > MOST_WORDS and not self._is_aside(part):
                phrase = list(self._kept(part, is_subject=False, is_brief=True))
            if words and len(words) + len(phrase) > MOST_WORDS:
                break
            words += phrase
        while words and words[-1].tag_ in ("IN", "CC", "DT", "TO", ",", "HYPH"):
            words.pop()
        return words

    def _completes(self, part: "Token") -> bool:
        follows = part.left_edge.i == self.head.i + 1 and part.left_edge.tag_[:2] in ("DT", "JJ", "NN", "CD")
        return part.dep_ in _COMPLEMENTS or follows or self._is_purpose(part)

    def _is_purpose(self, part: "Token") -> bool:
        """ "Will vote to leave" needs its infinitive."""
        is_infinitive = part.dep_ == "advcl" and part.head == self.head and part.left_edge.tag_ == "TO"
        return is_infinitive and not child(self.head, "dobj", "attr") and not _follows_comma(part)

    def _phrase(self, top: "Token", *, is_subject: bool = False) -> list["Token"]:
        words = list(self._kept(top, is_subject, is_brief=False))
        return (
            words
            if len(words) <= MOST_WORDS * (0.6 if is_subject else 1)
            else list(self._kept(top, is_subject, is_brief=True))
        )

    def _kept(self, word: "Token", is_subject: bool, is_brief: bool) -> Iterator["Token"]:
        def below(parts: Iterator["Token"]) -> Iterator["Token"]:
            for part in parts:
                is_clause = part.dep_ in ("relcl", "acl", "advcl")
                if not (
                    self._is_aside(part)
                    or (is_clause and is_brief)
                    or (is_subject and part.dep_ == "case" and part.i > word.i and word == self.clause.subject)
                ):
                    yield from self._kept(part, is_subject, is_brief)

        yield from below(word.lefts)
        yield word
        yield from below(word.rights)

    def _is_aside(self, part: "Token") -> bool:
        """Whether a phrase is a date, a hedge, a comment or another clause."""
        if part.i in self.excluded or part.dep_ in ("parataxis", "intj", "dep"):
            return True
        if part.lower_ == "all" and part.nbor(-bool(part.i)).lower_ == "after":
            return True
        if part.lower_ in ("starting", "beginning", "effective") and any(w.i in self.dates for w in part.subtree):
            return not child(part, "nsubj")
        if part.i in self.dates:
            is_year = part.dep_ in ("nummod", "compound", "nmod") and part.is_digit and len(part) == 4
            return part.head.i in self.dates or not (is_year or part.dep_ == "det")
        if part.dep_ == "punct":
            return part.tag_ != "HYPH" and not (part.text == "," and child(part.head, "conj"))
        if part.dep_ == "advmod":
            is_hedge = part.lower_ in _HEDGES or (part.lower_ == "as" and part.head.dep_ != "acomp")
            return is_hedge or part.lower_ in _TIMING | {"long"} or any(self._is_dating(p) for p in part.rights)
        if part.dep_ == "prep":
            is_place = part.lower_ == "before" and part.head.lemma_ in ("testify", "appear", "go", "come", "speak")
            return (
                (part.lower_ in _ASIDES and not is_place)
                or self._is_dating(part)
                or (_follows_comma(part) and not _names_a_place(part))
            )
        if part.dep_ == "appos":
            return is_name(part.head) or not is_name(part) or (part.head.dep_ == "dobj" and _follows_comma(part))
        if part.dep_ == "cc":
            joined = children(part.head, "conj")
            return all(map(self._is_aside, joined)) and (bool(joined) or part.i > part.head.i)
        if part.dep_ == "conj":
            return is_verb(part) and (is_verb(part.head) or bool(child(part, "aux", "nsubj")))
        if part.dep_ == "advcl":
            return not self._is_purpose(part) and (_follows_comma(part) or bool(marks(part)))
        if part.dep_ in ("relcl", "acl", "ccomp", "npadvmod", "dobj"):
            return _follows_comma(part) or (part.dep_ == "relcl" and modal(part) in ("will", "could", "may"))
        return False

    def _is_dating(self, preposition: "Token") -> bool:
        """ "By June", and "at the end of June"."""
        thing = child(preposition, "pobj", "pcomp", "prep", "advmod", "amod")
        if thing is None:
            return preposition.i + 1 in self.dates
        is_part = (
            thing.lemma_ in ("end", "start", "beginning", "middle", "half", "time", "point") or thing.dep_ == "prep"
        )
        return thing.i in self.dates or (is_part and any(word.i in self.dates for word in thing.subtree))

    def _condition(self) -> str:
        clauses = (
            part for word in lineage(self.head) for part in children(word, "advcl") if part.i not in self.excluded
        )
        own = (
            part
            for part in clauses
            if ";" not in self.head.doc[min(part.i, self.head.i) : max(part.i, self.head.i)].text
        )
        condition = next(
            (part for part in own if marks(part) & CONDITIONS and part.left_edge.lower_ not in _NO_IF), None
        )
        return "" if condition is None else (text := spelt(condition.subtree))[0].lower() + text[1:].removesuffix(".")

    def _is_supposed(self) -> bool:
        """ "It would cut taxes", "it may close" and "it will not close yet" are; "Acme said it would close" is not."""
        if any(modal(word) in ("may", "might", "could") for word in lineage(self.head)):
            return True
        has_own_end = self.head.lemma_ in _LASTING and any("until" in marks(part) for part in self.head.rights)
        if has_own_end or _UNFALSIFIABLE.search(self.head.doc.text):
            return True
        is_reported = any(word.lemma_ in SPEAKING for word in self.head.ancestors)
        is_for_now = self.clause.is_negative and any(word.lower_ in _FOR_NOW for word in self.head.subtree)
        return is_for_now or (modal(self.head) == "would" and not is_reported)


def _is_occasion(noun: "Token", fuller: str | None = None) -> bool:
    word = (fuller.split()[-1] if fuller else noun.text).lower()
    return any(_OCCASIONS.fullmatch(form) for form in (word, word.removesuffix("s")))


def _is_joined(noun: "Token") -> bool:
    return bool(child(noun, "conj")) and not child(noun, "prep")


def _follows_comma(part: "Token") -> bool:
    return part.left_edge.text in ",–—" or (
        part.left_edge.i > 0 and part.left_edge.nbor(-1).text in (",", "–", "—", "--", "-")
    )


def _names_a_place(preposition: "Token") -> bool:
    return any(thing.ent_type_ in ("GPE", "LOC") for thing in children(preposition, "pobj"))


def _content(words: Sequence["Token"]) -> list[str]:
    return [
        word.text for word in words if word.tag_[:2] in ("NN", "VB", "JJ", "CD") and word.dep_ not in ("aux", "auxpass")
    ]
