"""Japanese sentences as statements: particles say who acts, and the verb, which comes last, whether it is ahead."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from ..statements import Statement
from ..tokens import DATE_MARKS
from .acts import ACTS, FILLERS, HOLDING, PERFORMING, PLANNING, UNDOING
from .chunks import Chunk, chunks, joined_words, root
from .predicates import predicates
from .words import JaWord

_ATTRIBUTION = re.compile(r"^[^。はが]{0,80}?(?:によ(?:ると|れば|りますと)|が(?:報じた|伝えた)ところでは)、?")
_ASIDE = re.compile(r"[(（][^()（）]{0,60}[)）]")
_SUBJECT, _OBJECT = ("は", "が", "も"), ("を",)


class JapaneseStatement(Statement):
    acts = ACTS

    def __init__(self, masked: str, *, is_headline: bool = False) -> None:
        super().__init__(masked, is_headline=is_headline)
        # Who reported it, and a reading or an age in brackets, are no part of what is said.
        self._text = _ATTRIBUTION.sub("", _ASIDE.sub("", masked))
        self._words = joined_words(self._text)
        self._chunks = list(chunks(self._words))
        self._number = [i for i, chunk in enumerate(self._chunks) for _ in range(chunk.start, chunk.end)]
        self._predicates = predicates(self._words, self._chunks)
        self.words = [word.text for word in self._words]
        self.lemmas = [""] * len(self.words)
        for chunk in self._chunks:
            for at in range(chunk.start, chunk.head + 1):
                self.lemmas[at] = _term(self._words[at])
        self.terms = frozenset(filter(None, self.lemmas))

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(term for term, word in zip(self.lemmas, self._words, strict=True) if term and _is_name(word))

    @cached_property
    def foreseen(self) -> list[int]:
        return [at for at, term in enumerate(self.lemmas) if term and self._is_ahead(at)]

    @cached_property
    def act(self) -> int | None:
        """The first act after the last date that is still ahead; without one, the last, which is the main clause's."""
        dates = [at for at, word in enumerate(self.words) if word == DATE_MARKS["future"]]
        # Of 投票を行う the act is the noun, and of 式典を行う the verb.
        nouns = [at for at in self.foreseen if not self._chunk(at).is_verb and _is_verbal(self._words[at])]
        carriers = {
            verb.head for at in nouns if (verb := self._verb_of(at)) and self._words[verb.head].lemma in HOLDING
        }
        verbs = [at for at in self.foreseen if self._chunk(at).is_verb and at == self._chunk(at).head]
        acts = sorted({*nouns, *verbs} - carriers)
        dated = [at for at in acts if dates and at > dates[-1]]
        return dated[0] if dated else max(acts, default=None)

    @property
    def denies(self) -> bool:
        """Whether it foresees that its act will not happen."""
        if self.act is None:
            return False
        verb = self._verb_of(self.act)
        return self._is_undone(self.act) or bool(verb and self._predicates[verb].is_negative)

    def subject(self) -> frozenset[str]:
        return frozenset(self._party(self._end(), _SUBJECT)[-6:])

    def actor(self) -> frozenset[str]:
        """The one word of the subject that best stands for it."""
        subject = self._party(self._end(), _SUBJECT)
        return frozenset(([term for term in subject if term in self.names] or subject)[-1:])

    def object(self) -> frozenset[str]:
        """Failing a noun with を, whatever else the act is said of: 新線の開業, 東京で, 発売する新型機."""
        end = self._end()
        own = self._party(end, _OBJECT) or self._described(end) or self._party(end, ("に", "へ", "で", "と"))
        return frozenset([*own, *self._compound(end)][-6:]) - self.subject()

    def _chunk(self, at: int) -> Chunk:
        return self._chunks[self._number[at]]

    def _end(self) -> int:
        return len(self.words) - 1 if self.act is None else self.act

    def _tail(self, chunk: Chunk) -> str:
        return "".join(self.words[chunk.head + 1 : chunk.end]).lstrip("」』")

    def _following(self, chunk: Chunk) -> list[Chunk]:
        return self._chunks[self._number[chunk.start] + 1 :]

    def _terms(self, chunk: Chunk) -> list[str]:
        return [term for term in self.lemmas[chunk.start : chunk.head + 1] if term]

    def _party(self, at: int, particles: tuple[str, ...]) -> list[str]:
        """The terms of the nearest noun before `at` that has one of the particles, with the nouns that qualify it."""
        for number in reversed(range(self._number[at] if self.words else 0)):
            chunk = self._chunks[number]
            if not chunk.is_verb and self._terms(chunk) and self._tail(chunk).startswith(particles):
                return [*self._qualifiers(number), *self._terms(chunk)]
            if particles != _SUBJECT and chunk.is_verb and not self._predicates[chunk].modifies:
                break  # only a subject carries over from the clause before
        return []

    def _qualifiers(self, number: int) -> list[str]:
        before = reversed(self._chunks[:number])
        joined = takewhile(lambda chunk: not chunk.is_verb and self._tail(chunk).strip("「『") in ("の", ""), before)
        return [term for chunk in reversed(list(joined)) for term in self._terms(chunk)]

    def _compound(self, at: int) -> list[str]:
        """For an act that is a noun, what stands before it: 新線の開業, 新線開業."""
        if not self.words:
            return []
        return [*self._qualifiers(self._number[at]), *filter(None, self.lemmas[self._chunk(at).start : at])]

    def _described(self, at: int) -> list[str]:
        verb = self._verb_of(at) if self.words else None
        return self._terms(self._following(verb)[0]) if verb and self._predicates[verb].modifies else []

    def _governor(self, noun: Chunk) -> Chunk | None:
        """The verb whose subject or object a noun is. A topic, with は, passes over verbs that only describe."""
        tail = self._tail(noun)
        if not tail.startswith((*_SUBJECT, *_OBJECT, "に", "と")):
            return None
        verbs = (chunk for chunk in self._following(noun) if chunk.is_verb)
        return next((verb for verb in verbs if not (tail[0] == "は" and self._only_describes(verb))), None)

    def _only_describes(self, verb: Chunk) -> bool:
        return self._predicates[verb].modifies and self._words[verb.end].lemma not in PLANNING

    def _verb_of(self, at: int) -> Chunk | None:
        """The verb whose tense is this word's: its own, or one such as 行う that governs it."""
        chunk = self._chunk(at)
        if chunk.is_verb:
            is_own = at == chunk.head or (at == chunk.head - 1 and self._words[chunk.head].lemma in PERFORMING)
            return chunk if is_own else None
        governor = self._governor(chunk) if at == chunk.head else None
        if not governor or (verb := self._words[governor.head].lemma) not in PERFORMING:
            return None
        if verb == "する" and not _is_verbal(self._words[at]):
            return None
        # に and と mark a place or a partner, except in 打ち上げに成功 and 導入に踏み切る.
        return governor if self._tail(chunk)[0] not in "にと" or verb in ("成功", "踏み切る") else None

    def _said_of(self, at: int) -> Iterator[int]:
        """The positions of the words that say what becomes of a noun: 開業延期, 開業の延期, 開業を延期する."""
        chunk = self._chunk(at)
        if at < chunk.head:
            yield at + 1
        elif not chunk.is_verb and self._tail(chunk) in ("の", "を", "が", "は", "、") and chunk.end < len(self.words):
            yield chunk.end
        if at == chunk.head and not chunk.is_verb and (governor := self._governor(chunk)):
            yield governor.head

    def _is_undone(self, at: int) -> bool:
        undoing = ACTS.lemmas(UNDOING)
        return self.lemmas[at] not in undoing and any(self.lemmas[other] in undoing for other in self._said_of(at))

    def _is_ahead(self, at: int) -> bool:
        if verb := self._verb_of(at):
            return self._predicates[verb].tense == "ahead"
        chunk = self._chunk(at)
        if not _is_verbal(self._words[at]):
            return False
        if at == chunk.head and chunk.end == len(self.words):
            # 新線開業 heads an announcement as often as the opening, so a closing noun is never taken for a fact.
            return self._tail(chunk) == "へ" or DATE_MARKS["future"] in self.words
        return any(self._words[other].lemma in PLANNING for other in self._said_of(at))


def _term(word: JaWord) -> str:
    is_full = word.pos in ("名詞", "動詞", "形状詞") or word.tag[1] == "名詞的"
    if not is_full or not word.lemma[:1].isalnum() or word.lemma in FILLERS:
        return ""
    return "開催" if word.lemma in HOLDING else root(word)


def _is_verbal(word: JaWord) -> bool:
    """Whether a noun names an act, as 開業 does."""
    return word.tag[2] == "サ変可能"


def _is_name(word: JaWord) -> bool:
    """A number counts: 14号 is not 15号."""
    return word.tag[1] in ("固有名詞", "数詞") or word.lemma.isascii()


READING = JapaneseStatement
