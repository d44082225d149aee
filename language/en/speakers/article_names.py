"""The people and bodies that one article names, and the speaker that a name in it stands for."""

import re
from itertools import pairwise

from ....core.records import Speaker, SpeakerType
from .full_names import full_name, names_with
from .name_shapes import is_capitalised
from .phrases import NounPhrase, mention_in
from .subjects import opening_subject
from .words import BODIES, LEGAL_FORMS, TITLES, lexicon

CLEAR_LEAD = 4
"""Of several presidents, "the president" is the one who is named this many times as often as any other."""
_TELLING_TITLES = {"president": "President", "mrs": "Mrs"}
"""They tell the members of a family apart across articles."""
_ORDINARY_NAMES = frozenset("treasury congress fed".split())
_NAME = re.compile(r"(?:\s[A-Z][\w.-]*\w){1,3}")
_ANOTHER_OFFICE = ("Vice ", "ormer ", "ian ", "ese ", "ench ", "ish ", "ican ")


class ArticleNames:
    def __init__(self, text: str) -> None:
        self._text = text
        self._known: dict[NounPhrase, Speaker | None] = {}

    def speaker(self, name: NounPhrase) -> Speaker | None:
        """None for an ordinary word that only has a capital because it opens a sentence."""
        if name not in self._known:
            self._known[name] = self._speaker(self._first_of_pair(name))
        return self._known[name]

    def _speaker(self, name: NounPhrase) -> Speaker | None:
        full, word = full_name(self._text, name), name.words.lower()
        short = name.words if full.words != name.words else None
        if not short and full.type != "person" and _is_people(word):
            return Speaker(name.words, "unnamed")
        if not short and not name.noun and word in lexicon().common and not name.words.isupper():
            is_inner = any(before[-1:].islower() for before in self._text.split(" " + name.words)[:-1])
            return (
                Speaker(name.words, full.type) if word in _ORDINARY_NAMES or (is_inner and word not in BODIES) else None
            )
        if full.type == "person" and (title := _TELLING_TITLES.get(name.noun or full.noun)):
            short = f"{title} {full.words.split()[-1]}"
        body = full.words if name.speaks_for == name.words else full.speaks_for and self._body(full.speaks_for)
        return Speaker(full.words, full.type, short, body)

    def _first_of_pair(self, name: NounPhrase) -> NounPhrase:
        """ "Penrose and Vane" are two speakers if the article also has Penrose alone."""
        first, joined, second = name.words.partition(" and ")
        is_firm = not joined or len(first) < 3 or second.lower().rstrip(".") in LEGAL_FORMS or second.endswith("'s")
        if is_firm or " " in first + second or self._text.count(first) <= self._text.count(name.words) + 1:
            return name
        return NounPhrase("name", first, None)

    def _body(self, words: str) -> str | None:
        mention = mention_in(words)
        return full_name(self._text, mention).words if mention and mention.form == "name" else None

    def subject(self, narration: str, kind: SpeakerType | None) -> Speaker | None:
        """The person, or the body other than a country, that opens a sentence."""
        mention = opening_subject(narration)
        speaker = self.speaker(mention) if mention and mention.form == "name" else None
        if speaker is None or speaker.name in lexicon().places:
            return None
        return speaker if (speaker.type or ("person" if " " in speaker.name else None)) == kind else None

    def body_called(self, noun: str, end: int) -> Speaker | None:
        """For "the department", the last name before `end` with "Department" in it."""
        found = names_with(self._text[:end], noun.title())
        bodies = [name for name in found if name.type == "organization" and " " in name.words]
        return self.speaker(bodies[-1]) if bodies else None

    def holder_of(self, office: str) -> Speaker | None:
        """For "the mayor", the one person who has that title."""
        holders: dict[str, str] = {}
        for before, after in pairwise(self._text.split(office.title())):
            if (name := _NAME.match(after)) and not before.endswith(_ANOTHER_OFFICE):
                holders.setdefault(name[0].split()[-1], name[0])
        uses = sorted(((self._text.count(surname), name) for surname, name in holders.items()), reverse=True)
        is_clear = len(uses) == 1 or (uses and uses[0][0] >= CLEAR_LEAD * uses[1][0])
        mention = mention_in(office.title() + uses[0][1]) if is_clear else None
        return self.speaker(mention) if mention and mention.form == "name" else None

    def only_person(self, end: int) -> Speaker | None:
        """The one person who is named with a title before `end`."""
        words, people = self._text[:end].split(), {}
        for at, word in enumerate(words[:-1]):
            if word.lower() in TITLES and is_capitalised(words[at + 1]):
                name = _NAME.match(" " + " ".join(words[at + 1 : at + 4]))
                if (
                    name
                    and (mention := mention_in(word + name[0]))
                    and (mention.form, mention.type) == ("name", "person")
                ):
                    people[mention.words.split()[-1]] = mention
        return self.speaker(people.popitem()[1]) if len(people) == 1 else None

    def opening_firm(self) -> Speaker | None:
        """The firm whose name the article opens with."""
        words = [word.strip("<>,").removesuffix("'s") for word in self._text[:200].split()[:8]]
        end = next((at for at, word in enumerate(words) if at and word.lower().rstrip(".") in LEGAL_FORMS), None)
        mention = mention_in(" ".join(words[: end + 1])) if end else None
        return self.speaker(mention) if mention and mention.form == "name" else None


def _is_people(name: str) -> bool:
    """As "Most Kesslanders" and "Engineers" are, whatever their capitals."""
    if " " in name:
        return name.startswith(("most ", "many ", "some "))
    is_plural = name.endswith(("ans", "ers", "ists", "is", "ites")) and name in lexicon().common
    return is_plural or name.endswith(("ians", "cans", "anese", "inese", "adian"))
