"""Following a prediction to its speaker through its article: quotations, "he said", and a transcript's turns."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property

from ....core.records import Article, Speaker, SpeakerType
from ...interface import Located
from .cues import has_cue, headline_source, narration, opening_subject, source_of
from .full_names import full_name, names_with
from .phrases import Mention, mention_in
from .words import BODIES, LEGAL_FORMS, PAPERS, ROLES, SPOKESPEOPLE, lexicon

LOOKED_BACK = 14
"""Sentences searched for what "he" or "the company" stands for."""
LONGEST_QUOTATION = 900
"""Characters between an opening quotation mark and a sentence that it still covers."""
LONGEST_STATEMENT = 30
"""Sentences. In a longer article, what nobody is credited with is the writer's."""
_LABEL_END = re.compile(r":(?<=[A-Z]{3}:)\s")
_LABEL = re.compile(r"(?:^|\n|(?<=[.?!)] ))\s*([A-Z][A-Z.' -]{2,40})\Z")
_INTRODUCED = re.compile(': ["“]')
_QUESTION = re.compile(r"Q(?<!\SQ)[:.]?\s")


class Attribution:
    """Call it with the position of a sentence. It reads no more of the article than that takes."""

    def __init__(self, article: Article, sentences: Sequence[Located]) -> None:
        self._title, self._text, self._sentences = article.title, article.text, sentences
        self._is_short = len(sentences) <= LONGEST_STATEMENT
        self._stated: dict[int, Speaker | None] = {}
        self._names: dict[Mention, Speaker | None] = {}

    def __call__(self, at: int) -> Speaker | None:
        sentence = self._sentences[at]
        if sentence.field == "title":
            title = self._title[sentence.start : sentence.end]
            return self._of_headline(title) or self._announcer(title)
        if self._turns and (turn := bisect_right(self._turns, sentence.start + 40, key=lambda turn: turn[0])):
            return self._turns[turn - 1][1]
        return self._credited(at) or self._quoted(at) or self._continued(at)

    def _words(self, at: int) -> str:
        return self._text[self._sentences[at].start : self._sentences[at].end]

    def _of_headline(self, title: str) -> Speaker | None:
        words = title.split()
        in_capitals = sum(word[0].islower() for word in words) * 4 < len(words)
        mention = headline_source(title) if in_capitals else source_of(narration(title))
        if mention is None or mention.form != "name":
            return mention and Speaker(mention.words, "unnamed")
        if in_capitals:  # the text must show that these words are a name
            start = self._text[:2000].replace("\n", " ")
            spelt = re.search(rf"(?=[A-Z])(?i:{re.escape(mention.words)})\b", start) if mention.words not in start else None
            if spelt:
                mention = mention._replace(words=spelt[0])
            elif mention.words not in start and " " in mention.words:
                return None
        return self._named(mention)

    def _announcer(self, title: str) -> Speaker | None:
        """The body that a headline opens with, if the story is its statement."""
        if (source := self._source) is None or source.name in lexicon().places:
            return None
        return source if source.name.split()[0].lower() in title.lower().split()[:3] else None

    def _credited(self, at: int) -> Speaker | None:
        """The speaker that a sentence itself credits."""
        if at not in self._stated:
            self._stated[at] = None
            if self._sentences[at].field == "title":
                return None
            if has_cue(words := self._words(at)) and not self._is_all_quoted(at, words):
                text = narration(words)
                self._stated[at] = (mention := source_of(text)) and self._resolved(mention, at, text)
        return self._stated[at]

    def _is_all_quoted(self, at: int, words: str) -> bool:
        return '"' not in words and "”" not in words and self._opening(self._sentences[at].start) is not None

    def _opening(self, position: int) -> int | None:
        """Where the quotation opens that a position lies in."""
        text, floor = self._text, max(position - LONGEST_QUOTATION, 0)
        mark = max(text.rfind('"', floor, position), text.rfind("“", floor, position))
        if mark < 0 or text.find("”", mark, position) >= 0 or text.find("\n\n", mark, position) >= 0:
            return None
        return mark if text[mark] == "“" or (mark == 0 or text[mark - 1] in " \n\t(") and text[mark + 1] != " " else None

    def _quoted(self, at: int) -> Speaker | None:
        """The speaker of a quotation that a sentence is part of, from its tag or else from what leads into it."""
        sentences, text = self._sentences, self._text
        start = sentences[at].start
        opening = start if text[start] in '"“' else self._opening(start)
        if opening is None and (colon := _INTRODUCED.search(text, start, sentences[at].end)):
            return self._introduced(at, colon.end() - 1)
        if opening is None or narration(self._words(at)).count(" ") > 3 and text[start] in '"“':
            return None
        first = last = at
        while sentences[first].start > opening:
            first -= 1
        if first != at and (speaker := self._credited(first) or self._introduced(first, opening)):
            return speaker
        while last + 1 < min(len(sentences), at + 6) and self._opening(sentences[last + 1].start) == opening:
            last += 1
        if last != at and (speaker := self._credited(last)):
            return speaker
        if not first or sentences[first - 1].field == "title" or sentences[first].start < opening:
            return None
        lead = sentences[first - 1]
        if speaker := self._credited(first - 1):
            return None if speaker.type == "unnamed" and speaker.name.endswith("s") and "\n" in text[lead.end : opening] else speaker
        if text[lead.end - 1] in '"”' or self._opening(lead.end) is not None:
            return self._quoted(first - 1) if self._depth_allows(first) else None
        subject = opening_subject(narration(self._words(first - 1)))
        is_person = subject and subject.form != "description" and subject.type != "organization"
        speaker = self._resolved(subject, first - 1, "") if subject and is_person else None
        return speaker if speaker and speaker.type == "person" else None

    def _introduced(self, at: int, opening: int) -> Speaker | None:
        """The subject of a sentence that ends in a colon and a quotation, whatever its verb."""
        start = self._sentences[at].start
        if start < opening and self._text[start:opening].rstrip().endswith(":"):
            text = narration(self._text[start:opening])
            mention = opening_subject(text)
            return self._resolved(mention, at, "") if mention and mention.type == "person" else None
        return None

    def _continued(self, at: int) -> Speaker | None:
        """In a story that reports one body's statement, what follows "the bank said" is the bank's too."""
        if not (source := self._source) or (words := self._words(at)).startswith(("But ", "However")):
            return None
        before, after = (
            next(filter(None, map(self._credited, near)), None)
            for near in (range(at - 1, -1, -1), range(at + 1, min(at + 4, len(self._sentences))))
        )
        is_own = has_cue(words) and source_of(narration(words))
        return source if before and before.name == (after or source).name == source.name and not is_own else None

    @cached_property
    def _source(self) -> Speaker | None:
        """The body that a short story credits at its start."""
        first = filter(None, map(self._credited, range(min(len(self._sentences), 4)))) if self._is_short else iter(())
        speaker = next(first, None)
        return speaker if speaker and speaker.type == "organization" else None

    def _depth_allows(self, at: int) -> bool:
        """Whether a sentence that credits someone is near, so that a long run of quotations is not followed."""
        return any(has_cue(self._words(before)) for before in range(max(at - 5, 0), at))

    def _resolved(self, mention: Mention, at: int, text: str) -> Speaker | None:
        if mention.form == "name":
            return self._named(mention)
        if mention.form == "reference" and (speaker := self._antecedent(mention, at, text)):
            is_spokesperson = mention.noun in SPOKESPEOPLE and speaker.type == "organization"
            return speaker._replace(speaks_for=speaker.name) if is_spokesperson else speaker
        return Speaker(mention.words, "unnamed") if mention.noun else None

    def _named(self, mention: Mention) -> Speaker | None:
        first, joined, _ = mention.words.partition(" and ")
        if joined and mention.words.count(" ") == 2 and self._text.count(first) > self._text.count(mention.words) + 1:
            is_firm = mention.words.split()[-1].lower().rstrip(".") in LEGAL_FORMS or len(first) < 3 or mention.words.endswith("'s")
            mention = mention if is_firm else Mention("name", first, None)  # two speakers, of whom the first is taken
        if mention not in self._names:
            full, word = full_name(self._text, mention), mention.words.lower()
            short = mention.words if full.words != mention.words else None
            if not short and full.type != "person" and _is_people(word):
                found = Speaker(mention.words, "unnamed")
            elif not short and not mention.noun and word in lexicon().common and not mention.words.isupper():
                is_name = word not in BODIES and re.search(rf"{re.escape(mention.words)}(?<=[a-z] .{{{len(word)}}})\b", self._text)
                found = Speaker(mention.words, full.type) if is_name or word in _OWN_NAMES else None
            else:
                body = full.words if mention.speaks_for == mention.words else full.speaks_for and self._body(full.speaks_for)
                title = _TELLING_TITLES.get(mention.noun or full.noun) if full.type == "person" else None
                found = Speaker(full.words, full.type, f"{title} {full.words.split()[-1]}" if title else short, body)
            self._names[mention] = found
        return self._names[mention]

    def _body(self, name: str) -> str | None:
        mention = mention_in(name)
        return full_name(self._text, mention).words if mention and mention.form == "name" else None

    def _antecedent(self, mention: Mention, at: int, text: str) -> Speaker | None:
        noun = mention.noun
        if mention.words[4:] in ("Fed", "Treasury", "Pentagon", "Senate", "House", "Congress"):
            return Speaker(mention.words[4:], "organization")
        if noun and noun not in _ANY_BODY and (speaker := self._by_noun(mention, at)):
            return speaker
        if noun in ("government", "administration", "president", "official", "source") or noun in _PLAIN_ROLES:
            return None
        is_subject = (not noun and mention.type == "person") or noun in SPOKESPEOPLE
        if is_subject and (speaker := self._subject(text, mention.type)) and speaker.name not in lexicon().places:
            return speaker
        reach = LOOKED_BACK if noun in _ANY_BODY or not noun or self._is_short else 2
        for before in range(at - 1, max(at - reach, -1), -1):
            if self._sentences[before].field == "title":
                break
            speaker = self._credited(before)
            if speaker and _agrees(mention, speaker):
                return speaker
            if mention.type == "person" and not noun:
                if speaker := self._subject(narration(self._words(before)), "person"):
                    return speaker
            elif noun in _FIRMS and before == at - 1 and not speaker:
                speaker = self._subject(narration(self._words(before)), "organization")
                if speaker and speaker.name not in lexicon().places and not self._source:
                    return speaker
            elif speaker and mention.type == "unnamed":
                break
        return self._first_firm() if noun in ("company", "firm") or noun in SPOKESPEOPLE else None

    def _subject(self, text: str, kind: SpeakerType | None) -> Speaker | None:
        mention = opening_subject(text)
        speaker = self._named(mention) if mention and mention.form == "name" else None
        return speaker if speaker and (speaker.type or "person") == kind and (speaker.type or " " in speaker.name) else None

    def _by_noun(self, mention: Mention, at: int) -> Speaker | None:
        """For "the department", the last name before with "Department" in it; for "the mayor", the one mayor."""
        found = names_with(self._text[: self._sentences[at].end], mention.noun.title())
        if mention.type == "organization":
            bodies = [name for name in found if name.type == "organization" and " " in name.words]
            return Speaker(bodies[-1].words, "organization") if bodies else None
        titled = re.findall(rf"{mention.noun.title()}(?<!(?:Vice|rmer|sian|nese|nian|ench|kish|ican|rian) .{{{len(mention.noun)}}})((?:\s[A-Z][\w.'-]*\w){{1,3}})", self._text)
        people = {name.split()[-1].removesuffix("'s"): name for name in reversed(titled)}
        uses = sorted(((self._text.count(surname), name) for surname, name in people.items()), reverse=True)
        if uses and (len(uses) == 1 or uses[0][0] >= 4 * uses[1][0]) and "vice" not in mention.words.lower() and "former" not in mention.words:
            named = mention_in(f"{mention.noun.title()} {uses[0][1].removesuffix(chr(39) + 's')}")
            return self._named(named) if named and named.form == "name" else None
        return None

    def _first_firm(self) -> Speaker | None:
        opening = narration(self._text[:300]).split()
        end = next((at for at, word in enumerate(opening[:8]) if at and word.lower().strip(".,") in LEGAL_FORMS), None)
        mention = mention_in(" ".join(opening[: end + 1]).rstrip(",")) if end else None
        return self._named(mention) if mention and mention.form == "name" else None

    @cached_property
    def _turns(self) -> list[tuple[int, Speaker | None]]:
        """In a transcript, where each turn starts and whose it is."""
        text, turns = self._text, []
        for colon in _LABEL_END.finditer(text):
            if label := _LABEL.search(text, max(colon.start() - 50, 0), colon.start()):
                turns.append((label.start(1), label[1]))
        labels = [label for _, label in turns]
        speakers = {label: self._of_label(label, labels.count(label)) for label in set(labels)}
        if not any(speaker and (speaker.type == "person" or "PRESIDENT" in label) for label, speaker in speakers.items()):
            return []
        found = [(start, speakers[label]) for start, label in turns]
        return sorted(found + [(match.start(), None) for match in _QUESTION.finditer(text)], key=lambda turn: turn[0])

    def _of_label(self, label: str, uses: int) -> Speaker | None:
        mention = mention_in(label.title())
        if mention is None or f"{label}, BYLINE" in self._text:
            return None
        if mention.form != "name":
            return Speaker(label.lower(), "unnamed")
        return self._named(mention) if mention.noun or uses > 2 else None


_TELLING_TITLES = {"president": "President", "mrs": "Mrs"}
"""They tell the members of a family apart across articles."""
_OWN_NAMES = frozenset("treasury congress fed".split())
_ANY_BODY = PAPERS | SPOKESPEOPLE | {"company", "firm", "group", "unit"}
_FIRMS = frozenset("company firm bank giant retailer airline carrier maker automaker".split())
_PLAIN_ROLES = frozenset("aide trader dealer banker broker diplomat delegate".split())


def _is_people(name: str) -> bool:
    """As "Most Kesslanders" and "Engineers" are, whatever their capitals."""
    last = name.rpartition(" ")[2]
    is_plural = last.endswith(("ans", "ers", "ists", "is", "ites")) and last in lexicon().common
    return name.startswith(("most ", "many ", "some ")) or (last == name and (is_plural or last.endswith(("ians", "cans", "anese", "inese", "adian"))))


def _agrees(reference: Mention, speaker: Speaker) -> bool:
    if speaker.type == "unnamed":
        is_plural = speaker.name.endswith("s")
        is_thing = speaker.name.rpartition(" ")[2].lower() not in ROLES
        if reference.noun:
            return False
        return is_plural if reference.type == "unnamed" else not is_plural and is_thing == (reference.type != "person")
    if speaker.speaks_for and (reference.noun in SPOKESPEOPLE or reference.words in ("he", "she")):
        return True
    return speaker.type == reference.type or (speaker.type is None and reference.type != "unnamed")
