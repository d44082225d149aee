"""Pairs made from labelled ones by changing one thing: the party, the direction, whether or when."""

import random
import re
from collections.abc import Iterator, Mapping, Sequence

from labelled import Pair
from spacy.tokens import Doc, Token

from chronoseek.language.en.inflection import past_tense
from chronoseek.language.en.reading.parsing import child, is_name

OPPOSITES = "win lose; approve reject; pass reject; raise cut; rise fall; increase reduce; sign veto; uphold overturn"
_OPPOSITE = {a: b for pair in map(str.split, OPPOSITES.split(";")) for a, b in (pair[::-1], pair)}
_RIVALRY = frozenset("win become elect defeat beat lose nominate name succeed replace pick choose appoint lead".split())
"""That someone else did one of these refutes a claim, or leaves it open, by more than the words show."""
DENIED = {"H": 0.2, "C": 0.5}
"""The share of denied cores that is kept, so that "not" alone tells the model nothing."""
_UNDONE = {
    "N": (
        "is expected to {base}",
        "threatened to {base}",
        "was urged to {base}",
        "denied having {past}",
        "could {base}",
    ),
    "C": ("abandoned plans to {base}", "decided not to {base}", "failed in a bid to {base}"),
    "D": ("postponed plans to {base}", "missed a deadline to {base}"),
}
_WHEN = (" yesterday", " today", " on Tuesday", " on Friday", " last night", " last week", " this morning", "")
_ASIDES = ("", "", "", ", officials said", ", two years late", ", after months of delay", ", well ahead of schedule")


def counterfactuals(pairs: Sequence[Pair], cores: Mapping[str, Doc]) -> Iterator[Pair]:
    chance = random.Random(0)
    subjects = [name for doc in cores.values() if (name := _named_subject(doc)) is not None]
    for pair in pairs:
        verb = next(word for word in cores[pair.fact] if word.dep_ == "ROOT")
        if pair.label in ("H", "C") and verb.tag_ in ("VBD", "VBN") and not child(verb, "neg"):
            made = [
                *_other_cores(pair, verb),
                *_other_party(pair, verb, subjects, chance),
                *_other_reports(pair, verb, chance),
                _told_plainly(pair, chance),
            ]
            for one in chance.sample(made, min(len(made), 1)):
                if " not " not in one.fact or chance.random() < DENIED[pair.label]:
                    yield one._replace(origin="counterfactual")


def _told_plainly(pair: Pair, chance: random.Random) -> Pair:
    """Real reports so seldom repeat a core's words that the model would learn to doubt those that do."""
    return pair._replace(sentence=f"{pair.fact[:-1]}{chance.choice(_WHEN)}{chance.choice(_ASIDES)}.", label="H")


def _named_subject(doc: Doc) -> Token | None:
    subject = next((word for word in doc if word.dep_.startswith("nsubj") and word.head.dep_ == "ROOT"), None)
    return subject if subject is not None and is_name(subject) and subject.ent_type_ else None


def _with(doc: Doc, start: int, end: int, words: str) -> str:
    return f"{doc[:start].text_with_ws}{words}{doc[end - 1].whitespace_}{doc[end:].text}"


def _other_cores(pair: Pair, verb: Token) -> Iterator[Pair]:
    flipped, doc = "C" if pair.label == "H" else "H", verb.doc
    if (helper := child(verb, "auxpass")) is not None:
        yield pair._replace(fact=_with(doc, helper.i, helper.i + 1, f"{helper.text} not"), label=flipped)
    elif verb.lemma_ != "be":
        yield pair._replace(fact=_with(doc, verb.i, verb.i + 1, f"did not {verb.lemma_}"), label=flipped)
        if pair.label == "H" and verb.lemma_ in _OPPOSITE:
            yield pair._replace(fact=_with(doc, verb.i, verb.i + 1, past_tense(_OPPOSITE[verb.lemma_])), label="C")


def _other_party(pair: Pair, verb: Token, subjects: Sequence[Token], chance: random.Random) -> Iterator[Pair]:
    own = _named_subject(verb.doc)
    if own is None or own.text not in pair.sentence or (pair.label == "H" and verb.lemma_ in _RIVALRY):
        return
    other = next(s for s in iter(lambda: chance.choice(subjects), None) if s.ent_type_ == own.ent_type_)
    if other.text not in pair.sentence:
        words = other.doc[other.left_edge.i : other.i + 1].text
        yield pair._replace(fact=_with(verb.doc, own.left_edge.i, own.i + 1, words), label="N")


def _other_reports(pair: Pair, verb: Token, chance: random.Random) -> Iterator[Pair]:
    """Where a report opens with someone who did the core's own act."""
    done = re.match(rf"((?:[A-Z][\w.]* ){{1,7}}(?:said it )?){re.escape(verb.text)} (?!by)([^,;]*)", pair.sentence)
    if done and pair.label == "H" and verb.tag_ == "VBD" and verb.lemma_ not in ("be", "have"):
        for label, ways in _UNDONE.items():
            instead = chance.choice(ways).format(base=verb.lemma_, past=verb.text)
            yield pair._replace(sentence=f"{done[1]}{instead} {done[2]}", label=label)
