"""What a noun phrase says of a speaker, read without its article: a name, a pronoun, or a description."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from ....core.records import SpeakerType
from ..dates.verbs import DETERMINERS, PREPOSITIONS
from .name_shapes import (
    OPENERS,
    PARTICLES,
    PRONOUNS,
    body_in,
    first_of_two,
    is_nationality,
    joins,
    name_start,
    noun_of,
    said_once,
    type_of,
    without_labels,
    without_titles,
)
from .words import BODIES, JOINERS, LEGAL_FORMS, PAPERS, ROLES, SPOKESPEOPLE, TITLES, lexicon

LONGEST_DESCRIPTION = 5
"""Words of an unnamed speaker that are kept."""
_HEAD_ENDS = PREPOSITIONS | {"who", "which", "that", "to", "close", "familiar", "briefed", "surveyed", "polled"}
_HEAD_ENDS |= {"released", "published", "issued", "conducted", "like", "involved", "attending", "including"}
_ABBREVIATED = re.compile(r"(?:\w\.)+|(?:Corp|Inc|Co|Ltd|Jr|Sr|St|Bros|Mrs?|Ms|Dr|Sen|Rep|Gov|Gen|Prof|Rev|Lt|Col)\.")


class NounPhrase(NamedTuple):
    form: Literal["name", "reference", "description"]
    """A reference, such as "he" or "the bank", points back to someone."""
    words: str
    type: SpeakerType | None
    noun: str = ""
    """In lower case: a name's last title, or the head of any other phrase."""
    speaks_for: str | None = None


@lru_cache(maxsize=50_000)
def mention_in(phrase: str) -> NounPhrase | None:
    """Who a subject stands for. None if it is nobody who could speak."""
    words = [word if _ABBREVIATED.fullmatch(word) else word.rstrip(".") for word in phrase.split()]
    words = [word.strip("'•*") if word[-2:] != "s'" else word + "s" for word in words]
    words = [word for word in words if word]
    while words and (words[0].lower() in OPENERS or words[0].lower() == "in") and not _opens_name(words):
        del words[0]
    if not words:
        return None
    if kind := PRONOUNS.get(last := words[-1].lower()):
        return NounPhrase("reference", last, kind) if len(words) == 1 or last != "it" else None
    end = next((at for at in range(1, len(words)) if words[at] in _HEAD_ENDS and not joins(words, at)), len(words))
    head, rest = words[:end], words[end:]
    if words[0].lower() in PREPOSITIONS:  # "In April the bank", "On Monday Mrs Penrose"
        start = max((at for at, word in enumerate(words) if word in ("the", "a", "an")), default=0)
        return mention_in(" ".join(words[start:])) if start else person_ending(words)
    if rest and noun_of(head[-1]) in ROLES and (person := person_ending(words)):
        return person
    return _named(head, rest) or _described(head, rest)


def _opens_name(words: list[str]) -> bool:
    """As in "First Kessland Corp", where the first word is no adverb."""
    return words[0] in ("First", "Long", "All") and len(words) > 1 and words[1][0].isupper()


def person_ending(words: list[str]) -> NounPhrase | None:
    """The person whose name follows a long description, as in "head of the union Ada Penrose"."""
    found = _named(words, [])
    start = name_start(words)
    is_object = start > 0 and words[start - 1] in PREPOSITIONS and found and words[start] == found.words.split()[0]
    return found if found and found.type == "person" and not is_object else None


def _named(head: list[str], rest: list[str]) -> NounPhrase | None:
    start = name_start(head)
    run, before = head[start:], [word.lower() for word in head[:start]]
    if not run or noun_of(run[-1]) in ROLES or run[-1].lower() in PAPERS or run[-1].endswith("'s"):
        is_surname = len(run) > 1 and run[-2] in lexicon().given and run[-1].lower() in TITLES
        is_firm = bool(run) and run[-1].endswith("'s") and not start and (len(run) == 1 or run[-2] == "and")
        if not is_surname and not is_firm:
            return None
    name, title = without_titles(said_once(without_labels(run)))
    if name[0] in JOINERS - PARTICLES:
        return None
    if people := first_of_two(name):
        name = people
    title = title or (before[-1] if before and before[-1] in ROLES else "")
    kind = "person" if title and name[-1].lower().rstrip(".") not in LEGAL_FORMS else type_of(name)
    if len(name) == 1 and not title and name[0].lower() in BODIES and before[-1:] == ["the"] and kind:
        return NounPhrase("reference", f"the {name[0]}", "organization", name[0].lower())
    if len(name) == 1 and kind is None and before[-1:] == ["the"]:
        kind = "organization"
    if "Ministry" in name and start and head[start - 1].removesuffix("'s") in lexicon().places:
        name = [head[start - 1], *name]  # every country has a Finance Ministry
    body = None
    if title in SPOKESPEOPLE or "press secretary" in " ".join(head).lower():
        body = body_in(head[: len(head) - len(name) - 1 - (title == "secretary")]) or body_in(rest)
    return NounPhrase("name", " ".join(name), kind, title, body)


def _described(head: list[str], rest: list[str]) -> NounPhrase | None:
    noun, lower = noun_of(head[-1]), [word.lower() for word in head]
    start = max((at for at, word in enumerate(lower) if word in DETERMINERS), default=0)
    start = max(start, len(head) - LONGEST_DESCRIPTION)
    is_definite = lower[start] in ("the", "this", "these", "its")
    is_common = head[start].istitle() and (lower[start] in lexicon().common or noun == noun_of(head[start]))
    is_name = len(head) - start > 2 and head[start + 1][0].isupper() and lower[start] not in DETERMINERS
    words = " ".join([lower[start] if is_common and not is_name else head[start], *head[start + 1 :]])
    if not words[0].isalpha() or (lower[start] not in DETERMINERS and start and not head[start][0].isupper()):
        words = " ".join(head[-2:]).lower() if lower[-2:-1] != ["and"] else lower[-1]
    if noun in SPOKESPEOPLE or noun in PAPERS or noun in ("unit", "subsidiary", "office", "board"):
        maker = rest[1 : 2 + _length_of_name(rest[2:])] if rest[:1] in (["for"], ["by"], ["from"], ["at"]) else []
        if (body := body_in(head[:-1]) or body_in(maker)) and not is_nationality(body) and body.lower() not in BODIES:
            spokesperson_of = body if noun in SPOKESPEOPLE else None
            return NounPhrase("name", body, type_of(body.split()), speaks_for=spokesperson_of)
        is_ours = is_definite or noun in SPOKESPEOPLE or noun == "statement"
        hint = lower[-2] if len(lower) > 1 and lower[-2] in BODIES else noun
        return NounPhrase("reference" if is_ours else "description", words, "organization", hint)
    if noun in ("administration", "campaign") and (body := body_in(head[:-1])):
        return NounPhrase("name", f"{body} {noun}", "organization")
    body = body_in(head[:-1]) or body_in(rest[:8]) if noun in ("economist", "analyst", "researcher") else None
    if body and not is_nationality(body) and type_of(body.split()) == "organization" and body not in lexicon().places:
        return NounPhrase("description", f"{body} {lower[-1]}", "unnamed", noun)
    if noun in BODIES:
        return NounPhrase("reference" if is_definite else "description", words, "organization", noun)
    if noun in ROLES or (lower[-1].endswith(("ers", "ists", "ors", "ians")) and noun in lexicon().common):
        is_one = noun == lower[-1] and noun in ROLES and is_definite
        return NounPhrase("reference" if is_one else "description", words, "person" if is_one else "unnamed", noun)
    if lower[0] in ("a", "an", "the", "one") and len(head) <= LONGEST_DESCRIPTION and noun in lexicon().common:
        return None if noun.endswith(("ed", "ing")) else NounPhrase("description", words, None, noun)
    return None


def _length_of_name(words: list[str]) -> int:
    return next((at for at, word in enumerate(words) if not (word[0].isupper() or joins(words, at))), len(words))
