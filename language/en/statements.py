"""English sentences as statements: word order says who acts, and modals what is still ahead."""

import re
from functools import cached_property
from itertools import pairwise

from ..statements import Manner, Sides, Standing, Statement
from ..tokens import split_words
from .acts import ACTS, LIGHT, PHRASES_UNDOING, lemma
from .pos import CONTENT_POS, pos_of

MODALS = frozenset("will would could may might should must shall can won't 'll 'd to".split())
CONDITIONS = frozenset("if unless whether once before until".split())
DENIALS = frozenset(
    "not never no without didn't hasn't haven't hadn't wasn't weren't yet failed refused declined denies denied".split()
)
HELPERS = frozenset(
    "be been being have also not soon likely then probably formally officially finally still get".split()
)
FILLERS = frozenset(
    """mr mrs ms also new more other now just many much very about all not be been being due set going expected
    scheduled planned likely still back up out according later next soon one time people year week day even""".split()
)
HEDGES = frozenset("could may might would if should can whether considering possible possibly".split())
DOUBTING = frozenset("false untrue rumour rumours rumor rumors".split())
_PRESENT_BE = frozenset("is are am be being".split())
_ASIDE = re.compile(r"(?<=[Nns]),[^,]{1,16},(?=[VDSs])|\([^()]*\)")
_DUE = re.compile(r"\b(?:due|expected|planned|scheduled|promised|meant|supposed)\b[^,]*$")
_SUBJECT_END = re.compile(r"[RWS:\"]")


class EnglishStatement(Statement):
    acts = ACTS
    is_modelled = True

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

    @property
    def denies(self) -> bool:
        """Whether it foresees that its act will not happen. "Will not open until May" foresees an opening."""
        return self.act is not None and self.is_denied(self.act) and "until" not in self.words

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

    @cached_property
    def manner(self) -> Manner:
        line = " ".join(self.words)
        return Manner(
            is_asserted="?" not in self.words[-2:] and DOUBTING.isdisjoint(self.words),
            is_quoted='"' in self.parts,
            hedges=sum(word in HEDGES for word in self.words),
            past_verbs=self.parts.count("D"),
            calls_off=any(phrase in line for phrase in PHRASES_UNDOING),
        )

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

    def actor(self) -> frozenset[str]:
        """The subject's last name, or else its last word: "Penrose" in "Harbour engineer Ada Penrose"."""
        subject = self._subject()
        return frozenset(self.lemmas[at] for at in ([at for at in subject if self.parts[at] == "N"] or subject)[-1:])

    def object(self) -> frozenset[str]:
        start = len(self.parts) if self.act is None else self.act + 1
        end = re.compile(r"[,RWS:]|$").search(self.parts, start)
        return frozenset([term for term in self.lemmas[start : end.start() if end else None] if term][:6])

    def sides(self, at: int) -> Sides:
        before, after = self.lemmas[max(at - 12, 0) : at], self.lemmas[at : at + 10]
        return Sides(before, before[-6:], after, after)

    def named_things(self) -> list[tuple[str, str]]:
        pairs = pairwise(zip(self.lemmas, self.parts, strict=True))
        return [
            (name, thing) for (name, part), (thing, then) in pairs if part == "N" and then in "Nnb" and name and thing
        ]

    def still_foresees(self, act: str) -> bool:
        return any(self.lemmas[at] == act and self.words[at - 1] in ("will", "would") for at in self.foreseen)

    def is_done_to(self, act: str, parties: frozenset[str]) -> bool:
        at = self.lemmas.index(act)
        is_active = self.standing(at) == "fact" and not self.is_suffered(at)
        follows = parties.isdisjoint(self.lemmas[:at]) and not parties.isdisjoint(self.lemmas[at:])
        return is_active and follows and self.parts[at - 1] == "N"

    @staticmethod
    def is_deadline(before: str, after: str) -> bool:
        return bool(_DUE.search(before[-40:]))

    def is_denied(self, at: int) -> bool:
        return any(word in DENIALS or word.endswith("n't") for word in self.words[max(at - 3, 0) : at])

    def is_suffered(self, at: int) -> bool:
        """Whether the act at `at` befalls the one named before it: "was beaten", "her defeat"."""
        return (
            self.words[at + 1 : at + 2] == ["by"]
            or self.parts[at - 1 : at] in ("p", "'")
            or self.words[at - 1] in ("was", "been")
        )

    def standing(self, at: int) -> Standing:
        before = self.words[max(at - 4, 0) : at]
        lead = next((word for word in reversed(before) if word not in HELPERS and not word.endswith("ly")), "")
        is_past = self.parts[at] == "D" or self.words[at] in ("cut", "shut", "quit", "beat", "put")
        if self.is_denied(at):
            return "denied"
        if lead in MODALS or not CONDITIONS.isdisjoint(before):
            return "unreal"
        if is_past and (not _PRESENT_BE.isdisjoint(before[-1:]) or self.parts[at - 1 : at] == "d"):
            return "present"
        if is_past or (self.is_headline and self.words[at].endswith("s")):
            return "fact"
        return "present" if self.parts[at] in "Gs" and self.parts[at - 1 : at] not in ("d", "p", "'") else "noun"


READING = EnglishStatement
