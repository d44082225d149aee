"""Following a prediction to its speaker through its article: quotations, "he said", and one body's statement."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property

from ....core.records import Article, Speaker
from ...interface import Located
from .article_names import ArticleNames
from .cues import has_cue, narration, source_of
from .headlines import headline_speaker
from .phrases import NounPhrase
from .subjects import opening_subject
from .transcripts import Turn, turns
from .words import PAPERS, ROLES, SPOKESPEOPLE, initials, lexicon

LOOKED_BACK = 14
"""Sentences searched for what "he" or "the company" stands for."""
LONGEST_QUOTATION = 900
"""Characters between an opening quotation mark and a sentence that it still covers."""
LONGEST_STATEMENT = 30
"""Sentences. In a longer article, what nobody is credited with is the writer's."""
LONGEST_LABEL = 40

_INTRODUCED = re.compile(': ["“]')
_ANY_BODY = PAPERS | SPOKESPEOPLE | {"company", "firm", "group", "unit"}
_FIRMS = frozenset("company firm bank giant retailer airline carrier maker automaker".split())
_NAMED_NOWHERE = frozenset(
    "government administration president official source aide trader dealer banker broker diplomat delegate".split()
)
"""Unless the article has them in a name or title, these do not point back to an earlier speaker."""
_KNOWN_BODIES = frozenset("Fed Treasury Pentagon Senate House Congress".split())


class Attribution:
    """Call it with the position of a sentence. It reads no more of the article than that takes."""

    def __init__(self, article: Article, sentences: Sequence[Located]) -> None:
        self._title, self._text, self._sentences = article.title, article.text, sentences
        self._names = ArticleNames(article.text)
        self._is_short = len(sentences) <= LONGEST_STATEMENT
        self._stated: dict[int, Speaker | None] = {}

    def __call__(self, at: int) -> Speaker | None:
        sentence = self._sentences[at]
        if sentence.field == "title":
            title = self._title[sentence.start : sentence.end]
            return headline_speaker(title, self._text, self._names) or self._announcer(title)
        if self._turns:
            reach = min(sentence.start + LONGEST_LABEL, sentence.end - 1)
            if turn := bisect_right(self._turns, reach, key=lambda turn: turn.start):
                return self._turns[turn - 1].speaker
        return self._credited(at) or self._quoted(at) or (self._continued(at) if self._is_short else None)

    @cached_property
    def _turns(self) -> list[Turn]:
        return turns(self._text, self._names)

    def _words(self, at: int) -> str:
        sentence = self._sentences[at]
        return self._text[sentence.start : sentence.end] if sentence.field == "text" else ""

    def _credited(self, at: int) -> Speaker | None:
        """The speaker that a sentence itself credits. A verb of saying inside a quotation credits nobody."""
        if at not in self._stated:
            self._stated[at] = None
            if has_cue(words := self._words(at)):
                is_quoted = (
                    '"' not in words and "”" not in words and self._opening(self._sentences[at].start) is not None
                )
                if not is_quoted and (mention := source_of(text := narration(words))):
                    self._stated[at] = self._resolved(mention, at, text)
        return self._stated[at]

    def _resolved(self, mention: NounPhrase, at: int, text: str = "") -> Speaker | None:
        if mention.form == "name":
            return self._names.speaker(mention)
        if mention.form == "reference" and (
            speaker := self._by_noun(mention, at) or self._antecedent(mention, at, text)
        ):
            is_spokesperson = mention.noun in SPOKESPEOPLE and speaker.type == "organization"
            return speaker._replace(speaks_for=speaker.name) if is_spokesperson else speaker
        return Speaker(mention.words, "unnamed") if mention.noun else None

    def _by_noun(self, reference: NounPhrase, at: int) -> Speaker | None:
        if (body := reference.words.removeprefix("the ")) in _KNOWN_BODIES:
            return Speaker(body, "organization")
        if not reference.noun or reference.noun in _ANY_BODY or "vice" in body.lower() or "former" in body:
            return None
        if reference.type == "organization":
            return self._names.body_called(reference.noun, self._sentences[at].end)
        return self._names.holder_of(reference.noun)

    def _antecedent(self, reference: NounPhrase, at: int, text: str) -> Speaker | None:
        """The last speaker or subject that agrees with "he", "it" or "the company"."""
        noun, is_he = reference.noun, reference.words in ("he", "she")
        if noun in _NAMED_NOWHERE:
            return None
        if (is_he or noun in SPOKESPEOPLE) and (speaker := self._names.subject(text, reference.type)):
            return speaker
        reach = LOOKED_BACK if noun in _ANY_BODY or not noun or self._is_short else 2
        for before in range(at - 1, max(at - reach, -1), -1):
            if (speaker := self._credited(before)) and _agrees(reference, speaker):
                return speaker
            if speaker and reference.type == "unnamed":
                return None
            is_next = noun in _FIRMS and before == at - 1 and not speaker and not self._is_short
            if (is_he or is_next) and (speaker := self._names.subject(narration(self._words(before)), reference.type)):
                return speaker
        if is_he:
            return self._names.only_person(self._sentences[at].start) if self._is_short else None
        if reference.type != "organization" or not (noun in _ANY_BODY or self._is_short):
            return None
        lead = narration(self._text[:300]) if self._is_short and noun not in ("company", "firm") else ""
        return self._names.opening_firm() or self._names.subject(lead, "organization")

    def _opening(self, position: int) -> int | None:
        """Where the quotation opens that a position lies in."""
        text, floor = self._text, max(position - LONGEST_QUOTATION, 0)
        floor = max(floor, text.rfind("\n\n", floor, position))
        mark = max(text.rfind('"', floor, position), text.rfind("“", floor, position))
        if mark < 0 or text.find("”", mark, position) >= 0:
            return None
        opens = text[mark] == "“" or (text[mark - 1 : mark] in " \n\t(" and text[mark + 1 : mark + 2] != " ")
        return mark if opens else None

    def _quoted(self, at: int) -> Speaker | None:
        """The speaker of a quotation that a sentence is part of, from its tag or else from what leads into it."""
        sentences, text = self._sentences, self._text
        start = sentences[at].start
        opening = start if text[start] in '"“' else self._opening(start)
        if opening is None:
            return (colon := _INTRODUCED.search(text, start, sentences[at].end)) and self._introduced(
                at, colon.end() - 1
            )
        if opening == start and narration(self._words(at)).count(" ") > 3:  # the writer goes on after the quotation
            return None
        first = last = at
        while first and sentences[first].start > opening and sentences[first - 1].field == "text":
            first -= 1
        if first != at and (speaker := self._credited(first) or self._introduced(first, opening)):
            return speaker
        while last + 1 < min(len(sentences), at + 6) and self._opening(sentences[last + 1].start) == opening:
            last += 1
        if last != at and (speaker := self._credited(last)):
            return speaker
        return self._led_in(first) if first and self._words(first - 1) and sentences[first].start >= opening else None

    def _led_in(self, at: int) -> Speaker | None:
        """A quotation without a tag belongs to whoever the sentence before it credits, quotes or is about."""
        lead, text = self._sentences[at - 1], self._text
        if speaker := self._credited(at - 1):
            is_many = speaker.type == "unnamed" and speaker.name.endswith("s")
            return None if is_many and "\n" in text[lead.end : self._sentences[at].start] else speaker
        if text[lead.end - 1] in '"”' or self._opening(lead.end) is not None:
            is_near = any(map(self._credited, range(at - 2, max(at - 6, -1), -1)))
            return self._quoted(at - 1) if is_near else None
        subject = opening_subject(narration(self._words(at - 1)))
        speaker = self._resolved(subject, at - 1) if subject and subject.type in ("person", None) else None
        return speaker if speaker and (speaker.type == "person" or self._has_spoken(speaker, at)) else None

    def _has_spoken(self, speaker: Speaker, at: int) -> bool:
        earlier = filter(None, map(self._credited, range(max(at - LOOKED_BACK, 0), at)))
        return speaker.type is None and any(own.name.endswith(speaker.name) for own in earlier)

    def _introduced(self, at: int, opening: int) -> Speaker | None:
        """The person who opens a sentence that ends in a colon and a quotation, whatever its verb."""
        before = self._text[self._sentences[at].start : opening].rstrip()
        subject = opening_subject(narration(before)) if before.endswith(":") else None
        return self._resolved(subject, at) if subject and subject.type == "person" else None

    @cached_property
    def _source(self) -> Speaker | None:
        """The body that a short story credits at its start: the story then reports its statement."""
        opening = range(min(len(self._sentences), 4) * self._is_short)
        speaker = next(filter(None, map(self._credited, opening)), None)
        return speaker if speaker and speaker.type == "organization" else None

    def _announcer(self, title: str) -> Speaker | None:
        """The body that a headline opens with, if the story is its statement."""
        if (source := self._source) is None or source.name in lexicon().places:
            return None
        opening = {word.strip("<>") for word in title.upper().split()[:3]}
        return None if opening.isdisjoint({source.name.split()[0].upper(), *initials(source.name)}) else source

    def _continued(self, at: int) -> Speaker | None:
        """In a statement, what follows "the bank said" is the bank's too, until someone else is credited."""
        if not (source := self._source) or (words := self._words(at)).startswith(("But ", "However")):
            return None
        before, after = (
            next(filter(None, map(self._credited, near)), None)
            for near in (range(at - 1, -1, -1), range(at + 1, min(at + 4, len(self._sentences))))
        )
        if (before is None and source.name.split()[0] not in words) or (has_cue(words) and source_of(narration(words))):
            return None
        return source if all(source.name in (own.name, own.speaks_for) for own in (before, after) if own) else None


def _agrees(reference: NounPhrase, speaker: Speaker) -> bool:
    if speaker.type == "unnamed":
        if reference.noun or speaker.name.endswith("s"):
            return reference.type == "unnamed"
        return reference.type == ("person" if speaker.name.rpartition(" ")[2].lower() in ROLES else "organization")
    if speaker.speaks_for and (reference.noun in SPOKESPEOPLE or reference.words in ("he", "she")):
        return True
    return speaker.type == reference.type or (speaker.type is None and reference.type != "unnamed")
