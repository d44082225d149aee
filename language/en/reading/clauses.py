"""The clause of a sentence that says what is foreseen."""

from collections.abc import Iterator, Set
from typing import TYPE_CHECKING, Literal, NamedTuple

from .parsing import child, children, is_name, is_verb, lineage

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

Form = Literal["verb", "occasion", "thing"]

MODALS = {"will": 3.0, "shall": 3.0, "would": 2.0, "could": 1.8, "may": 1.8, "might": 1.6, "should": 0.6}
"""How surely each marks the sentence's prediction."""
LEADING = {
    **dict.fromkeys("expect schedule set due slate poise plan forecast project predict go be".split(), 3.0),
    **dict.fromkeys("likely unlikely favor favour tip certain sure bound about track course destine".split(), 2.8),
    **dict.fromkeys("intend aim vow promise pledge agree threaten decide prepare ready commit offer".split(), 2.4),
    **dict.fromkeys("hope propose agreement deal intention decision proposal threat intent suppose".split(), 2.0),
    **dict.fromkeys("seek look move vote pact letter contract appear seem".split(), 1.2),
}
"""Words that put the infinitive after them in the future: "is due to open", "a plan to sell"."""
_PLAIN_LEADERS = frozenset("expect schedule due slate poise plan likely unlikely intend vow promise agree hope".split())
ARRANGING = frozenset("schedule set due slate plan expect".split())
FORESEEING = frozenset("expect predict forecast project anticipate foresee see plan".split())
SPEAKING = frozenset(
    """say tell announce add predict forecast warn insist promise vow pledge believe think expect hope suggest report
    indicate confirm argue claim estimate project state note write tweet declare signal assure fear show find explain
    doubt deny""".split()
)
DOUBTING = frozenset("unlikely doubt deny doubtful".split())
CONDITIONS = frozenset("if unless provided providing assuming".split())
_UNASSERTED = CONDITIONS | {"whether", "so"}
_ASKING = frozenset("what how whether why where when".split())
_DEMANDING = frozenset("ask wonder unclear question demand urge want".split())
_TIMETABLED = frozenset("begin start open close end expire take come go meet vote resume leave visit".split())
"""Their present tense often foresees: "the law expires in May"."""
_POSTPONING = frozenset("slip delay postpone defer".split())
"""Their future date is not when they happen."""
_ASIDES = {"relcl": 0.9, "advcl": 0.9, "acl": 0.6, "parataxis": 0.6, "pcomp": 0.6, "appos": 0.6, "conj": 0.4}
_OWNING = frozenset(
    """announce have sign reach unveil make enter outline confirm reveal declare state repeat reiterate renew issue
    disclose lay set roll signal express approve strike conclude execute propose release tout keep back move""".split()
)
"""Their subject carries out the plan that follows. Whoever criticises a plan does not."""
_SAYS_LITTLE = frozenset("have need mean see say do want continue try work look help allow require know think".split())


class Clause(NamedTuple):
    head: "Token"
    """The verb that is foreseen. In the other forms, the word that foresees."""
    subject: "Token | None"
    form: Form
    """An occasion is "the vote is set for May", and a thing "expects a deficit"."""
    leader: "Token | None"
    """The word, other than a modal, that puts it in the future."""
    strength: float

    @property
    def top(self) -> "Token":
        return self.head if self.leader is None else self.leader

    @property
    def is_negative(self) -> bool:
        governor = self.top.head if self.top.dep_ == "ccomp" else None
        words = [self.head, self.top, *[self.top.head] * (self.top.dep_ == "acomp")]
        if governor is not None and governor.lemma_ in {"think", "believe", "expect", "likely", "be", *DOUBTING}:
            words += [governor, *children(governor, "acomp")]
        denials = {d.i for word in words for d in word.children if d.dep_ == "neg" and not _is_not_only(d)}
        denials |= {word.i for word in words if word.lemma_ in DOUBTING}
        chances = [noun for noun in self.top.ancestors if noun.lemma_ in ("chance", "way", "prospect", "sign")]
        denials |= {d.i for word in (self.top, *chances) for d in word.lefts if d.lower_ in ("no", "little")}
        return len(denials) % 2 == 1


def _is_not_only(denial: "Token") -> bool:
    return denial.doc[denial.i + 1 : denial.i + 2].text in ("only", "just")


def modal(verb: "Token") -> str | None:
    """A verb joined to another by "and" shares its modal."""
    own = next((aux.norm_ for aux in children(verb, "aux") if aux.tag_ == "MD"), None)
    if own is None and verb.dep_ == "conj" and verb.lower_ == verb.lemma_ and not child(verb, "aux", "nsubj"):
        return modal(verb.head)
    return own


def foreseen_clause(doc: "Doc", ahead: Set[int], *, is_headline: bool) -> Clause | None:
    """`ahead` holds the positions of the words of future dates."""
    found = [
        _with_nearest_subject(clause)
        for token in doc
        for clause in clauses_at(token, ahead, is_headline)
        if _is_asserted(clause)
    ]
    found.sort(key=lambda clause: -_standing(clause, ahead))
    if found and asides_above(found[0]):
        return next((clause for clause in found if not asides_above(clause) and clause.strength > 1.5), found[0])
    return next(iter(found), None)


def asides_above(clause: Clause) -> list["Token"]:
    """The subordinate clauses that it is or stands in. What someone says or plans is none."""
    return [word for word in lineage(clause.top) if word.dep_ in ("relcl", "acl", "advcl")]


def clauses_at(word: "Token", ahead: Set[int], is_headline: bool) -> Iterator[Clause]:
    if word.dep_ in ("aux", "auxpass", "amod"):
        return
    is_dated = any(owner(word.doc[at]) == word for at in ahead)
    if (helper := modal(word)) in MODALS and not _looks_back(word):
        if helper != "should" or is_dated:
            is_reported = helper == "would" and word.dep_ in ("ccomp", "acl")
            yield Clause(word, subject_of(word), "verb", None, MODALS["will" if is_reported else helper])
    elif any(aux.tag_ == "TO" for aux in children(word, "aux")):
        if (leader := _leader(word)) is not None:
            subject = child(word, "nsubj", "nsubjpass") or _controller(leader)
            yield Clause(word, subject, "verb", leader, LEADING.get(leader.lemma_.lower(), 2.4))
        elif is_headline and word.head.dep_ == "ROOT" and word.i:
            subject = child(word, "nsubj", "nsubjpass") or word.head
            yield Clause(word, subject if subject != word else None, "verb", None, 2.5)
    elif word.tag_ == "VBG" and word.dep_ in ("xcomp", "ccomp", "advcl") and word.head.lemma_ in FORESEEING:
        subject = child(word, "nsubj") or child(word.head, "dobj") or subject_of(word.head)
        yield Clause(word, subject, "verb", word.head, 2.2)
    elif word.lemma_ in ARRANGING | FORESEEING and not child(word, "xcomp", "ccomp"):
        if word.lemma_ in ("schedule", "slate") and (occasion := child(word, "dobj")):
            yield Clause(word, occasion, "occasion", None, 2.0)
        elif word.lemma_ in FORESEEING and is_verb(word) and child(word, "dobj"):
            if word.lemma_ != "see" or is_dated:
                yield Clause(word, subject_of(word), "thing", None, 1.5)
        elif word.lemma_ in ARRANGING and word.tag_ in ("VBN", "JJ") and not child(word, "dobj", "prt", "agent"):
            yield Clause(word, subject_of(word), "occasion", None, 2.0 if is_dated else 0.8)
    elif word.lemma_ in _POSTPONING:
        return
    elif word.tag_ in ("VBZ", "VBP") or (word.tag_ == "VBG" and child(word, "aux")):
        dating = [part for part in word.rights if part.i in ahead or (part.lower_ == "on" and part.i + 1 in ahead)]
        if dating and word.lemma_ == "be" and not child(word, "acomp") and dating[0].left_edge.i == word.i + 1:
            yield Clause(word, subject_of(word), "occasion", None, 1.0)
        elif (
            is_dated
            and word.lemma_ not in SPEAKING | LEADING.keys() - {"go", "vote"}
            and (dating or word.lemma_ in _TIMETABLED)
        ):
            yield Clause(word, subject_of(word), "verb", None, 1.0)


def _with_nearest_subject(clause: Clause) -> Clause:
    """The parser often hangs a clause on the wrong word, but the noun right before a verb group is its subject."""
    top, subject = clause.top, clause.subject
    has_own = subject is not None and subject.i > top.i and (subject.i < clause.head.i or subject.dep_ == "dobj")
    if has_own or top.tag_ == "NN" or child(top, "poss", "det") or top.dep_ == "dobj":
        return clause
    before = (word for word in reversed(top.doc[: top.i]) if not _is_in_verb_group(word))
    noun = next(before, None)
    if noun is None or not noun.tag_.startswith(("NN", "PRP")):
        return clause
    if subject is not None and (subject in lineage(noun) or (subject.head == top and noun.dep_ in ("pobj", "conj"))):
        return clause
    while noun.dep_ in ("pobj", "conj", "appos") and (above := noun.head.head if noun.dep_ == "pobj" else noun.head):
        if not above.tag_.startswith("NN") or above.i >= noun.i or top.dep_ in ("relcl", "acl"):
            break
        noun = above
    return clause._replace(subject=noun)


def _is_in_verb_group(word: "Token") -> bool:
    is_helper = word.tag_ in ("MD", "TO", "RB", "WP", "WDT") or word.lemma_ in ("be", "have", "do")
    return is_helper or (word.ent_type_ in ("DATE", "TIME") and not is_name(word))


def _looks_back(verb: "Token") -> bool:
    """ "Would have won" and "may have lied" foresee nothing, nor does the last verb of "I always will, she said"."""
    helpers, subject = children(verb, "aux", "auxpass"), child(verb, "nsubj")
    if len(helpers) == 1 and subject is not None and helpers[0].i < subject.i < verb.i and helpers[0].nbor().is_punct:
        return True
    return modal(verb) != "will" and any(aux.lower_ in ("have", "'ve") for aux in children(verb, "aux"))


def _leader(verb: "Token") -> "Token | None":
    """The word above an infinitive, if it foresees."""
    leader = verb.head
    if verb.dep_ == "conj" and leader != verb:
        return _leader(leader)
    if verb.i > 1 and (before := verb.nbor(-2)).lemma_ in _PLAIN_LEADERS and verb.nbor(-1).tag_ == "TO":
        leader = before  # wherever the parser hung it
    elif leader.lemma_ == "be" and (complement := child(leader, "acomp")) and complement.i < verb.i:
        leader = complement
    elif verb.dep_ == "relcl" and leader.dep_ == "dobj" and leader.head.lemma_ in FORESEEING:
        return leader.head
    lemma = leader.lemma_.lower()
    if leader == verb or lemma not in LEADING or modal(leader):
        return None
    if verb.dep_ == "acl" and lemma in ("contract", "letter", "move", "look", "vote") and leader.dep_ != "dobj":
        return None
    if lemma in ("be", "go", "set", "move", "vote", "look") and not 0 < verb.i - leader.i <= 3:
        return None
    if (lemma == "go" and leader.tag_ != "VBG") or (lemma in ("appear", "seem") and verb.lemma_ in ("be", "have")):
        return None
    return leader


def _controller(leader: "Token") -> "Token | None":
    """Who does what a leader foresees: "X expects prices to rise", "X's plan to sell", "X signed a deal to buy"."""
    if leader.lemma_ in FORESEEING and is_verb(leader) and (thing := child(leader, "dobj")):
        return thing
    if leader.tag_.startswith("NN"):
        if (possessor := child(leader, "poss")) and possessor.tag_ != "PRP$":
            return possessor
        # The tagger takes the verb of "Trump plans to meet" for a noun.
        if leader.tag_ == "NNS" and leader.i and leader.nbor(-1).is_title and not child(leader, "det"):
            return leader.nbor(-1)
        governor = next((word for word in leader.ancestors if is_verb(word)), None)
        subject = subject_of(governor) if governor is not None and governor.lemma_ in _OWNING else None
        return None if subject == leader else subject
    return subject_of(leader)


def subject_of(verb: "Token") -> "Token | None":
    """Its own, or that of the clause that it hangs on. A relative pronoun gives way to its noun."""
    for word in lineage(verb):
        subject = child(word, "nsubj", "nsubjpass", "expl", "csubj")
        if subject is not None and subject.tag_ not in ("WP", "WDT"):
            return subject
        if word.dep_ == "ccomp" and word.head.lemma_ in SPEAKING and word.head.i < word.i:
            after = (w for w in word.doc[word.head.i + 1 : word.i] if w.tag_.startswith("NN") and w.dep_ != "compound")
            return next(after, None) if word.head.i + 2 < word.left_edge.i else subject_of(word.head)
        if word.dep_ in ("relcl", "acl"):
            return word.head.head if word.head.dep_ == "appos" and not is_name(word.head) else word.head
        if subject is not None:
            return next((w.head for w in word.ancestors if w.dep_ == "relcl"), None)
        if word.dep_ not in ("conj", "xcomp", "acomp", "advcl", "ccomp", "oprd", "pcomp", "prep", "pobj", "dep"):
            break
    return None


def owner(word: "Token") -> "Token":
    """The nearest verb, or word such as "due", above a word."""
    return next((w for w in word.ancestors if (is_verb(w) and w.dep_ != "amod") or w.lower_ == "due"), word.sent.root)


def marks(verb: "Token") -> set[str]:
    return {word.lower_ for word in verb.lefts if word.dep_ == "mark" or word.tag_ in ("WRB", "WP")}


def _is_asserted(clause: Clause) -> bool:
    """Not if it is itself a condition, a purpose, an open question or what someone would not say."""
    chain = list(lineage(clause.head))
    if any(marks(word) & _UNASSERTED for word in chain):
        return False
    if any(word.lemma_ in SPEAKING and word.head.lemma_ in ("refuse", "decline") for word in chain):
        return False
    top = clause.top
    is_asked = top.dep_ in ("ccomp", "pcomp", "csubj") and (marks(top) & _ASKING or top.head.lemma_ in _DEMANDING)
    return not is_asked


def _standing(clause: Clause, ahead: Set[int]) -> float:
    """The main clause, or what a speaker says, outranks an aside. So does the clause that has the date."""
    own = {clause.head.i, clause.top.i}
    is_dated = any(owner(clause.head.doc[at]).i in own for at in ahead)
    asides: float = sum(
        _ASIDES.get(word.dep_, 0) for word in lineage(clause.top) if marks(word) != {"that"} or word.dep_ != "acl"
    )
    # Of two whole clauses, the first is the news, and the second follows from it.
    asides += clause.top.dep_ == "conj" and bool(child(clause.top, "nsubj", "nsubjpass"))
    is_vague = clause.form == "verb" and clause.head.lemma_ in _SAYS_LITTLE
    has_no_subject = clause.subject is None or clause.subject.lower_ in ("this", "that", "you")
    return clause.strength + 1.2 * is_dated - asides - 0.7 * is_vague - 1.5 * has_no_subject - clause.head.i / 500
