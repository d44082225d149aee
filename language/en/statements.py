"""English sentences as statements: word order says who acts, and modals what is still ahead."""

import re
from functools import cached_property

from ..statements import Statement
from ..tokens import split_words
from .acts import ACTS, LIGHT, lemma
from .pos import CONTENT_POS, pos_of

MODALS = frozenset("will would could may might should must shall can won't 'll 'd to".split())
HELPERS = frozenset(
    "be been being have also not soon likely then probably formally officially finally still get".split()
)
FILLERS = frozenset(
    """mr mrs ms also new more other now just many much very about all not be been being due set going expected
    scheduled planned likely still back up out according later next soon one time people year week day even""".split()
)
_ASIDE = re.compile(r"(?<=[Nns]),[^,]{1,16},(?=[VDSs])|\([^()]*\)")
_SUBJECT_END = re.compile(r"[RWS:\"]")


class EnglishStatement(Statement):
    acts = ACTS

    def __init__(self, masked: str, *, is_headline: bool = False) -> None:
        super().__init__(masked, is_headline=is_headline)
        tokens = split_words(masked.lower() if masked.isupper() else masked)
        self.parts = "".join(map(pos_of, tokens))
        self.words = [token.lower().replace("’", "'") for token in tokens]
        self.lemmas = [
            lemma(word) if part in CONTENT_POS + "0" and word not in FILLERS else ""
            for word, part in zip(self.words, self.parts, strict=True)
        ]
        self.terms = frozenset(filter(None, self.lemmas))

    @cached_property
    def names(self) -> frozenset[str]:
        found = (lemma for lemma, part in zip(self.lemmas, self.parts, strict=True) if part == "N")
        return frozenset() if self.is_headline else frozenset(filter(None, found))

    @cached_property
    def foreseen(self) -> list[int]:
        """The positions of the verbs that a modal or "to" governs, those of "will" and "would" first."""
        found = []
        for at, word in enumerate(self.words):
            if word in MODALS:
                verb = at + 1
                while verb < len(self.words) and (self.words[verb] in HELPERS or self.words[verb].endswith("ly")):
                    verb += 1
                # After a true modal, even a word that is not known as a verb is one.
                if self.parts[verb : verb + 1] in ("b", "D", "n" if word != "to" else "b") and self.lemmas[verb]:
                    is_led = word != "to" or self.parts[at - 1] in "VDG" or self.words[at - 1] in FILLERS
                    found.append((not is_led, verb))
        return list(dict.fromkeys(verb for _, verb in sorted(found)))

    @cached_property
    def act(self) -> int | None:
        """The position of the word for what is foreseen: the verb, or the object of one such as "hold"."""
        if not self.foreseen:
            return None
        verb = self.foreseen[0]
        if self.lemmas[verb] in ACTS.lemmas(LIGHT):
            nouns = (at for at in range(verb + 1, min(verb + 5, len(self.parts))) if self.parts[at] in "bsD")
            return next((at for at in nouns if self.lemmas[at]), verb)
        return verb

    def _subject(self) -> list[int]:
        """The positions of the words before the act, back to its clause's start.

        An aside between commas is passed over. A pronoun stands for whatever opened the sentence.
        """
        end = self.act or 0
        parts = _ASIDE.sub(lambda aside: " " * len(aside[0]), self.parts[:end])
        start = max((match.end() for match in _SUBJECT_END.finditer(parts)), default=0)
        words = [at for at in range(end) if self.lemmas[at] and parts[at] not in " D"]
        return [at for at in words if at >= start][-6:] or words[:6]

    def subject(self) -> frozenset[str]:
        return frozenset(self.lemmas[at] for at in self._subject())

    def object(self) -> frozenset[str]:
        start = len(self.parts) if self.act is None else self.act + 1
        end = re.compile(r"[,RWS:]|$").search(self.parts, start)
        return frozenset([term for term in self.lemmas[start : end.start() if end else None] if term][:6])


READING = EnglishStatement
