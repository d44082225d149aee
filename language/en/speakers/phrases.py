"""What a noun phrase says of a speaker, read without its article: a name, a pronoun, or a description."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from ....core.records import SpeakerType
from ..dates.verbs import CLAUSE_OPENERS, DETERMINERS, PREPOSITIONS
from .words import BETWEEN, BODIES, JOINERS, LEGAL_FORMS, PAPERS, ROLES, SPOKESPEOPLE, TITLES, lexicon

LONGEST_DESCRIPTION = 5
"""Words of an unnamed speaker that are kept."""
PRONOUNS: dict[str, SpeakerType] = {"he": "person", "she": "person", "it": "organization", "they": "unnamed"}
_OPENERS = (
    CLAUSE_OPENERS | BETWEEN | {"yet", "however", "meanwhile", "now", "watch", "after", "before", "what", "though"}
)
_OPENERS |= {
    "under",
    "according",
    "contrary",
    "recent",
    "instead",
    "indeed",
    "separately",
    "despite",
    "former",
    "how",
    "was",
}
_OPENERS |= set("january february march july september october november december".split())
_NEVER_NAMES = _OPENERS | DETERMINERS | PREPOSITIONS | PRONOUNS.keys() | {"i", "we", "you", "there", "one", "to"}
_HEAD_ENDS = PREPOSITIONS | {"who", "which", "that", "to", "close", "familiar", "briefed", "surveyed", "polled"}
_HEAD_ENDS |= {"released", "published", "issued", "conducted", "like", "involved", "attending", "including"}
_ABBREVIATED = re.compile(r"(?:\w\.)+|(?:Corp|Inc|Co|Ltd|Jr|Sr|St|Bros|Mrs?|Ms|Dr|Sen|Rep|Gov|Gen|Prof|Rev|Lt|Col)\.")
_PARTICLES = frozenset("de van von al el bin".split())
_PARTIES = frozenset("democrat republican democratic gop labour conservative".split())


class Mention(NamedTuple):
    form: Literal["name", "reference", "description"]
    """A reference, such as "he" or "the bank", points back to someone."""
    words: str
    type: SpeakerType | None
    noun: str = ""
    """In lower case: a name's last title, or the head of any other phrase."""
    speaks_for: str | None = None


@lru_cache(maxsize=50_000)
def mention_in(phrase: str) -> Mention | None:
    """Who a subject stands for. None if it is nobody who could speak."""
    words = [word if _ABBREVIATED.fullmatch(word) else word.rstrip(".") for word in phrase.split()]
    words = [word.strip("'•*") if word[-2:] != "s'" else word + "s" for word in words]
    words = [word for word in words if word]
    while words and (words[0].lower() in _OPENERS or words[0].lower() == "in") and not _opens_name(words):
        del words[0]
    if not words:
        return None
    if kind := PRONOUNS.get(last := words[-1].lower()):
        return Mention("reference", last, kind) if len(words) == 1 or last != "it" else None
    end = next((at for at in range(1, len(words)) if words[at] in _HEAD_ENDS and not _joins(words, at)), len(words))
    head, rest = words[:end], words[end:]
    if words[0].lower() in PREPOSITIONS:  # "In April the bank", "On Monday Mrs Penrose"
        start = max((at for at, word in enumerate(words) if word in ("the", "a", "an")), default=0)
        return mention_in(" ".join(words[start:])) if start else person_ending(words)
    if rest and _noun(head[-1]) in ROLES and (person := person_ending(words)):
        return person
    return _named(head, rest) or _described(head, rest)


def _opens_name(words: list[str]) -> bool:
    """As in "First Kessland Corp", where the first word is no adverb."""
    return words[0] in ("First", "Long", "All") and len(words) > 1 and words[1][0].isupper()


def is_capitalised(word: str) -> bool:
    if not word[0].isupper():
        return word[:3] in ("al-", "el-") or word in ("corp", "inc")
    if word[-1] in ":),":
        return False
    return word.lower().partition("'")[0] not in _NEVER_NAMES or word in ("US", "First")


def _joins(words: list[str], at: int) -> bool:
    """Whether a small word stands inside a name: "Bank of Kessland", but not "Ada Penrose of Acme"."""
    if words[at] not in JOINERS or not 0 < at < len(words) - 1 or not is_capitalised(words[at - 1]):
        return False
    if not is_capitalised(words[at + 1 + (words[at + 1] == "the" and at + 2 < len(words))]):
        return False
    before = words[at - 1].lower()
    if words[at] in ("of", "for", "on"):
        is_surname = at > 1 and words[at - 2] in lexicon().given
        return (
            before in BODIES
            or before in TITLES
            or (before in lexicon().common and _noun(before) not in ROLES and not is_surname)
        )
    return words[at] != "and" or at < 2 or words[at - 2] not in lexicon().given


def name_start(words: list[str]) -> int:
    """Where the capitalised words at the end begin."""
    at = len(words)
    while at:
        word = words[at - 1]
        is_inner = at < len(words) and (_joins(words, at - 1) or (word == "the" and _joins(words, at - 2)))
        is_owner = at < len(words) and word.endswith("'s") and words[at].lower() not in LEGAL_FORMS | {"investors"}
        if is_owner or not (is_inner or is_capitalised(word)):
            break
        at -= 1
    return at


def _noun(word: str) -> str:
    """In lower case, and singular if it is a role."""
    word = word.lower().rstrip(".")
    return word[:-1] if word[-1:] == "s" and word[:-1] in ROLES else word


def person_ending(words: list[str]) -> Mention | None:
    """The person whose name follows a long description, as in "head of the union Ada Penrose"."""
    found = _named(words, [])
    start = name_start(words)
    is_object = start > 0 and words[start - 1] in PREPOSITIONS and found and words[start] == found.words.split()[0]
    return found if found and found.type == "person" and not is_object else None


def _named(head: list[str], rest: list[str]) -> Mention | None:
    start = name_start(head)
    run, before = head[start:], [word.lower() for word in head[:start]]
    if not run or _noun(run[-1]) in ROLES or run[-1].lower() in PAPERS or run[-1].endswith("'s"):
        is_surname = len(run) > 1 and run[-2] in lexicon().given and run[-1].lower() in TITLES
        is_firm = bool(run) and run[-1].endswith("'s") and not start and (len(run) == 1 or run[-2] == "and")
        if not is_surname and not is_firm:
            return None
    name, title = _without_titles(_once(_without_labels(run)))
    if name[0] in JOINERS - _PARTICLES:
        return None
    if people := _first_of_two(name):
        name = people
    title = title or (before[-1] if before and before[-1] in ROLES else "")
    kind = "person" if title and name[-1].lower().rstrip(".") not in LEGAL_FORMS else _type_of(name)
    if len(name) == 1 and not title and name[0].lower() in BODIES and before[-1:] == ["the"] and kind:
        return Mention("reference", f"the {name[0]}", "organization", name[0].lower())
    if len(name) == 1 and kind is None and before[-1:] == ["the"]:
        kind = "organization"
    if "Ministry" in name and start and head[start - 1].removesuffix("'s") in lexicon().places:
        name = [head[start - 1], *name]  # every country has a Finance Ministry
    body = None
    if title in SPOKESPEOPLE or "press secretary" in " ".join(head).lower():
        body = body_in(head[: len(head) - len(name) - 1 - (title == "secretary")]) or body_in(rest)
    return Mention("name", " ".join(name), kind, title, body)


def _without_labels(run: list[str]) -> list[str]:
    """Without a site's "JUST WATCHED" before the name, or a ticker symbol after it."""
    if run[-1].isupper() and run[0].isupper():
        return run
    end = next(
        (
            at + 1
            for at in range(1, len(run) - 1)
            if run[at].lower() in LEGAL_FORMS
            and run[-1].isupper()
            and len(run[-1]) > 1
            and run[-1].lower() not in LEGAL_FORMS
        ),
        len(run),
    )
    common = lexicon().common
    return [word for word in run[:end] if not (word.isupper() and len(word) > 3 and word.lower() in common)] or run


def _once(run: list[str]) -> list[str]:
    """Some sites paste a person's full name after the name."""
    at = run.index(run[-1])
    if at == len(run) - 1:
        return run
    return run[: at + 1] if at else run[at + 1 :]


def _first_of_two(name: list[str]) -> list[str]:
    """Of "Acme Inc and Vane Inc" or "China and Japan" the first. Empty for one name, such as "Vane and Co"."""
    if "and" not in name[1:-1]:
        return []
    first = name[: name.index("and")]
    if name[len(first) + 1 :][:2] == ["Co", "and"]:
        return name[: len(first) + 2]
    is_whole = first[-1].lower() in LEGAL_FORMS or " ".join(first) in lexicon().places or first[0] in lexicon().given
    return (
        first
        if (is_whole or (first[0].isupper() and len(first[0]) > 2)) and name[-1].lower() not in ("co", "sons")
        else []
    )


def _without_titles(run: list[str]) -> tuple[list[str], str]:
    """ "Bank Governor Penrose" is Penrose, but "General Motors" and "Justice Department" are whole."""
    last = run[-1].lower().rstrip(".")
    if (last in BODIES or last in LEGAL_FORMS) and not (len(run) > 1 and run[-2].lower().rstrip(".") in ("mr", "ms")):
        return run, ""
    common, given = lexicon().common, lexicon().given
    titled = [
        at
        for at, word in enumerate(run[:-1])
        if _noun(word) in TITLES or (word.lower() in _PARTIES and "of" not in run)
    ]
    if titled == [0] and run[0] == "General" and run[1] not in given:
        return run, ""
    name, title = (run[titled[-1] + 1 :], _noun(run[titled[-1]])) if titled else (run, "")
    first = next((at for at, word in enumerate(name[:-1]) if word in given), None)
    if name[0] in JOINERS - _PARTICLES:  # "Secretary of State Ada Penrose"
        return (name[first or 2 :], title) if len(name) > 2 else (name, "")
    if first and len(name) - first <= 3 and (title or last not in common) and "of" not in name[first:]:
        leading = name[first - 1]
        if (
            leading.lower() in common
            or leading.endswith(("man", "born"))
            or leading.isupper()
            or leading in lexicon().places
            or first > 1
        ):
            return name[first - (len(leading) == 2 and leading[1] == ".") :], title
    return name, title


def _type_of(name: list[str]) -> SpeakerType | None:
    known, lower = lexicon(), [word.lower().rstrip(".") for word in name]
    whole = " ".join(name)
    if lower[-1] in BODIES or not LEGAL_FORMS.isdisjoint(lower[1:]) or not {"of", "for", "on", "&"}.isdisjoint(lower):
        return "organization"
    if len(name) == 1:
        return "organization" if whole.isupper() or whole in known.places or whole in known.bodies else None
    if whole in known.places or "and" in lower:
        return "organization"
    if (name[0] in known.given or len(lower[0]) == 1 or "." in name[0][:2]) and len(name) <= 4 and name[0] != "U.S.":
        return "person"
    is_plain = lower[-1] in known.common or (len(name) > 2 and any(word in known.common for word in lower))
    if is_plain or len(name) > 3 or name[0] in known.places or name[-1] in known.places or not BODIES.isdisjoint(lower):
        return "organization"
    return None


def body_in(words: list[str]) -> str | None:
    """The last name among some words, without its possessive."""
    end = max((at + 1 for at, word in enumerate(words) if is_capitalised(word) and _noun(word) not in ROLES), default=0)
    words = [*words[: end - 1], words[end - 1].removesuffix("'s")] if end else []
    run = words[name_start(words) :]
    if not run or (len(run) == 1 and run[0].lower() in lexicon().common | BETWEEN and run[0].lower() not in BODIES):
        return None
    name = _without_titles(run)[0]
    return None if name[0] in JOINERS else " ".join(name)


def _described(head: list[str], rest: list[str]) -> Mention | None:
    noun, lower = _noun(head[-1]), [word.lower() for word in head]
    start = max((at for at, word in enumerate(lower) if word in DETERMINERS), default=0)
    start = max(start, len(head) - LONGEST_DESCRIPTION)
    is_definite = lower[start] in ("the", "this", "these", "its")
    is_common = head[start].istitle() and (lower[start] in lexicon().common or noun == _noun(head[start]))
    is_name = len(head) - start > 2 and head[start + 1][0].isupper() and lower[start] not in DETERMINERS
    words = " ".join([lower[start] if is_common and not is_name else head[start], *head[start + 1 :]])
    if not words[0].isalpha() or (lower[start] not in DETERMINERS and start and not head[start][0].isupper()):
        words = " ".join(head[-2:]).lower() if lower[-2:-1] != ["and"] else lower[-1]
    if noun in SPOKESPEOPLE or noun in PAPERS or noun in ("unit", "subsidiary", "office", "board"):
        maker = rest[1 : 2 + _length_of_name(rest[2:])] if rest[:1] in (["for"], ["by"], ["from"], ["at"]) else []
        if (body := body_in(head[:-1]) or body_in(maker)) and not is_nationality(body) and body.lower() not in BODIES:
            spokesperson_of = body if noun in SPOKESPEOPLE else None
            return Mention("name", body, _type_of(body.split()), speaks_for=spokesperson_of)
        is_ours = is_definite or noun in SPOKESPEOPLE or noun == "statement"
        hint = lower[-2] if len(lower) > 1 and lower[-2] in BODIES else noun
        return Mention("reference" if is_ours else "description", words, "organization", hint)
    if noun in ("administration", "campaign") and (body := body_in(head[:-1])):
        return Mention("name", f"{body} {noun}", "organization")
    body = body_in(head[:-1]) or body_in(rest[:8]) if noun in ("economist", "analyst", "researcher") else None
    if body and not is_nationality(body) and _type_of(body.split()) == "organization" and body not in lexicon().places:
        return Mention("description", f"{body} {lower[-1]}", "unnamed", noun)
    if noun in BODIES:
        return Mention("reference" if is_definite else "description", words, "organization", noun)
    if noun in ROLES or (lower[-1].endswith(("ers", "ists", "ors", "ians")) and noun in lexicon().common):
        is_one = noun == lower[-1] and noun in ROLES and is_definite
        return Mention("reference" if is_one else "description", words, "person" if is_one else "unnamed", noun)
    if lower[0] in ("a", "an", "the", "one") and len(head) <= LONGEST_DESCRIPTION and noun in lexicon().common:
        return None if noun.endswith(("ed", "ing")) else Mention("description", words, None, noun)
    return None


def _length_of_name(words: list[str]) -> int:
    return next((at for at, word in enumerate(words) if not (word[0].isupper() or _joins(words, at))), len(words))


def is_nationality(name: str) -> bool:
    return name.endswith(("ese", "ian", "ish", "can", "ench", "man")) and name.split()[-1] not in lexicon().bodies
