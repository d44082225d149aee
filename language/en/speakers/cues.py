"""The verbs of saying in one sentence, and which of them owns what is foreseen."""

import re

from .name_shapes import body_in
from .phrases import NounPhrase, mention_in
from .subjects import opening_subject, subject_after, subject_before
from .words import AHEAD, BETWEEN, FORESEEING, PREDICTIONS, REPORTING, SAYING

LONGEST = 1200
"""Characters that are read. A longer sentence is a table or a list."""
_HOPEFUL = frozenset("confident optimistic hopeful convinced".split())
_CUES = SAYING | FORESEEING | REPORTING | _HOPEFUL | {"according", "According"}
_ANY_CUE = frozenset(verb + mark for verb in _CUES for mark in ("", ",", ".", "..", ":", ";")) | PREDICTIONS
_FORECASTING = ("predict", "forecast", "project", "estimat")
_NEEDS_A_QUOTATION = frozenset("continued added responded replied concluded".split())
_LOOKING_BACK = frozenset("found finds continued responded notes showed shows".split())
_NOT_A_SUBJECT = frozenset("is are was were be been being get got to the a an its his her their as".split())
_AFTER_A_NOUN = AHEAD | set("of for is are was were in to on".split())
_OWN_ACTS = frozenset("plans expects intends has had agreed signed completed filed".split())
"""After "said it", they show a body speaking of itself."""
_TAG_GOES_ON = frozenset("in on at as by today yesterday last this during after earlier of when here".split())

_QUOTED = re.compile(r'“[^”"]*(?:[”"]|$)|^[^“]*”|(?<![^\s(])"(?=\S)[^"]*(?:"|$)|^[^"]*\S"')
_ASIDE = re.compile(
    r" ?\([^()]{1,60}\)| <[A-Z0-9.]{1,12}(?: [A-Z])?>|, [RDI]-[\w. ]{2,14},|[<>\[\]]|,(?= (?:Inc|Ltd|Jr)\b)"
)
_HAS_ASIDE = re.compile(r"[(<\[]|, (?:[RDI]-|Inc|Ltd|Jr)")
_DASHED = re.compile(r" (?:—|–|--) (?![^—–]*\b(?:said|says)\b[^—–]* (?:—|–|--) ).*? (?:—|–|--) ")
_QUOTED_AS = re.compile(r"(?:was|is|were) quoted as saying")
_LINKS = re.compile(r"(?<=[a-z]{3})[A-Z][^.]{20,500}? MORE\b")
"""A list of links that a site pasted after a name."""
_TAG = re.compile(r'" (s?he|(?:[A-Z]\S+ ){0,3}[A-Z]\S+) [a-z]+(?:ed|s)\b')
"""Whatever its verb, a short clause after a quotation names who is quoted."""


def has_cue(sentence: str) -> bool:
    return not _ANY_CUE.isdisjoint(sentence.split()) or ",” " in sentence or '," ' in sentence


def narration(sentence: str) -> str:
    """The writer's own words on one line, with a quotation mark alone in place of each quotation."""
    text = sentence[:LONGEST].replace("\n", " ").replace("''", '"')
    if '"' in text or "”" in text or "“" in text:
        text = text.replace('"s ', "'s ")
        unquoted = _QUOTED.sub(lambda quote: ' " ' if quote[0].count(" ") > 2 or "," in quote[0][-2:] else " so ", text)
        is_unclosed = len(unquoted) == 3 and text[0] in '"“' and text.endswith(" said.")
        text = text[1:] if is_unclosed else unquoted
    text = " ".join(text.split()).replace("’", "'").replace(" ,", ",")
    text = _DASHED.sub(" ", text) if text.count(" — ") + text.count(" -- ") + text.count(" – ") == 2 else text
    text = _QUOTED_AS.sub("said", text) if "quoted as" in text else text
    text = _LINKS.sub("", text) if " MORE" in text else text
    return _ASIDE.sub("", text) if _HAS_ASIDE.search(text) else text


def source_of(text: str) -> NounPhrase | None:
    """Who is credited with what a `narration` foresees or quotes."""
    words = text.split()
    cues = [at for at, word in enumerate(words) if word in _ANY_CUE]
    if not cues:
        return (tag := _TAG.match(text)) and mention_in(tag[1])
    ahead = [at for at, word in enumerate(words) if word in AHEAD or word == '"'] or [len(words)]
    best, best_rank = None, 0
    for at in cues:
        mention, is_tag = _credited(words, at)
        if mention is None:
            continue
        is_name, forecasts = mention.form == "name", words[at].startswith(_FORECASTING)
        if at <= ahead[0]:  # "traders said the bank predicts" is the bank's, "Penrose said she expects" is Penrose's
            rank = 4 if is_name and forecasts else 3
        elif is_tag:
            rank = 4 if mention.form != "description" and best and best.form == "description" else 2
        else:
            rank = int(at <= ahead[-1] or forecasts or words[at].startswith("expect"))
        if not is_name and words[at].rstrip(".,:;") in FORESEEING:
            rank = min(rank, 1)
        if rank > best_rank:
            best, best_rank = mention, rank
    return best


def _credited(words: list[str], at: int) -> tuple[NounPhrase | None, bool]:
    """A cue's speaker, and whether the cue is a tag that follows or interrupts what was said."""
    verb, following = words[at].rstrip(".,:;").lower(), words[at + 1] if at + 1 < len(words) else ""
    if verb == "according":
        return subject_after(words[at + 2 : at + 22], is_sure=True), True
    if verb in PREDICTIONS and (owner := _owner(words[:at], words[at + 1 : at + 4])):
        return owner, False
    if verb not in _CUES or following == "by" or (end := _subject_end(words, at, verb)) is None:
        return None, False
    previous, is_closed = words[end - 1] if end else '"', words[at][-1] in ".,;" or not following
    if previous[-1] in ',"' and end == at and not is_closed and verb not in REPORTING and verb not in ("told", "tells"):
        is_inverted = previous == '"' or (
            following != "that" and AHEAD.isdisjoint(words[at:]) and '"' not in words[at:]
        )
        mention = subject_after(words[at + 1 : at + 21], is_sure=previous == '"') if is_inverted else None
        if mention and (mention.form == "name" or previous == '"' or mention.type == "unnamed"):
            return mention, True
    is_participle = verb in REPORTING and not _is_linked(words, at)
    mention, is_clause = subject_before(" ".join(words[:end]), is_participle=is_participle)
    if mention is None or (
        (mention.form, mention.type) == ("description", None) and verb not in ("said", "told", "says")
    ):
        return None, False
    is_doubtful = verb in FORESEEING or (verb in _NEEDS_A_QUOTATION and not is_closed and '"' not in words)
    if is_doubtful and not _foresees(mention, verb, words[at + 1 :]):
        return None, False
    ends_clause = is_closed or following[0].isupper() or following in _TAG_GOES_ON or verb == "told"
    return _typed(mention, words[at + 1 : at + 3]), is_clause and (ends_clause or '"' in words[max(end - 5, 0) : end])


def _subject_end(words: list[str], at: int, verb: str) -> int | None:
    """Where the words before a cue end, without adverbs and auxiliaries. None for a passive, a noun or the like."""
    is_linked = _is_linked(words, at) and (verb in _HOPEFUL or verb in REPORTING)
    if verb in _HOPEFUL and not is_linked:
        return None
    end = at - is_linked
    while end and (words[end - 1].lower() in BETWEEN or _is_adverb(words[end - 1])):
        end -= 1
    previous = words[end - 1] if end else '"'
    if is_linked or verb not in REPORTING:
        return None if previous in _NOT_A_SUBJECT else end
    opens_clause = previous not in ("for", "of") and (words[at + 1 : at + 2] == ["that"] or verb == "saying")
    return end if previous[-1] == "," or opens_clause else None


def _is_linked(words: list[str], at: int) -> bool:
    """As in "is predicting" and "was confident"."""
    return at > 0 and words[at - 1] in ("is", "are", "was", "were", "remains", "remained")


def _is_adverb(word: str) -> bool:
    return word.endswith("ly") and word.islower() and word not in ("ally", "family", "supply", "assembly")


def _typed(mention: NounPhrase, after: list[str]) -> NounPhrase:
    """ "Vane said he" shows a person, and "Vane said it plans" a body."""
    if mention.type is None and mention.form == "name" and after:
        if after[0] in ("he", "she", "his", "her"):
            return mention._replace(type="person")
        if after[0] == "its" or (after[0] == "it" and after[-1] in _OWN_ACTS):
            return mention._replace(type="organization", noun="it")
    return mention


def _owner(before: list[str], after: list[str]) -> NounPhrase | None:
    """Whose it is, in "the bank's latest forecast of", "the KPA analysis that" and "issuing a warning that"."""
    owner = next((at for at in range(len(before) - 1, max(len(before) - 4, -1), -1) if before[at].endswith("'s")), None)
    if owner is None:
        if after[:1] != ["that"] or len(before) < 2:
            return None
        is_issued = before[-1] in ("a", "an") and before[-2].endswith("ing")
        return (
            opening_subject(" ".join(before)) if is_issued else mention_in(before[-1]) if before[-1].isupper() else None
        )
    if next((word for word in after if word not in BETWEEN), "") not in ("of", "that", "for", "is", "to"):
        return None
    phrase = [*before[max(owner - 7, 0) : owner], before[owner][:-2]]
    body = body_in(" ".join(phrase).split())
    return mention_in(body if body and " ".join(phrase).endswith(body) else " ".join(phrase[-2:]))


def _foresees(mention: NounPhrase, verb: str, after: list[str]) -> bool:
    """Whether a doubtful verb is one of saying: "the bank projects a rise", but not "the Kessland projects will"."""
    if verb in ("added", "concluded") and (after[:1] == ["that"] or mention.words == "it"):
        return True
    if mention.words in ("people", "they", "many", "some") or (mention.form, mention.type) == (
        "description",
        "organization",
    ):
        return False
    if verb.endswith("ed") and mention.form == "name" and after[:1] in (["in"], ["on"]) and "that" in after:
        return True
    if after and after[0] in _AFTER_A_NOUN:
        return after[0] == "to" and verb.startswith(("expect", "promis", "vow", "pledg", "threat"))
    return verb not in _LOOKING_BACK or not AHEAD.isdisjoint(after) or not after
