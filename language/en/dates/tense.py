"""Whether the clause around a phrase looks back or ahead, judged by its nearest verb."""

from typing import NamedTuple

from ....core.records import Direction, Span
from . import verbs

REACH = 160
"""Characters searched on each side for a verb."""
_AFTERWARDS = 5
"""Words added to the distance of a verb that follows the phrase, which binds it less."""


class EnTense(NamedTuple):
    direction: Direction
    distance: int = REACH
    """Words from the deciding verb to the phrase: 1 if they touch."""
    tentative: bool = False
    """Whether that verb is "would", "could", "may" or the like."""
    verb: str = ""

    @property
    def firm(self) -> bool:
        """Whether the verb stands so close that the phrase can hardly belong to anything else."""
        return self.distance <= (4 if self.direction == "future" else 2)


NO_TENSE = EnTense("present")
_JUST_BEFORE = EnTense("past", 1)
_REPORTING = " said "

_AHEAD = verbs.FUTURE_AUXILIARIES | verbs.MODALS
_PAST = verbs.IRREGULAR_PAST | verbs.SPEECH
_CUES = _AHEAD | _PAST | verbs.BE_PRESENT | verbs.HAVE | verbs.LOOKING_AHEAD | verbs.TIMETABLE
_CUES |= {"to", "for", "until", "till"}
_FINITE = _AHEAD | verbs.BE_PRESENT | {"was", "were", "has", "had"}
_GOVERNING = (
    verbs.FUTURE_AUXILIARIES | verbs.BE_PRESENT | verbs.MODALS - {"may"} | {"be", "being", "get", "remain", "stay"}
)
"""After these a past form is no past tense: "will shut", "will stay closed"."""
_DONE = verbs.NOT_PAST | {"set", "put", "cut", "run", "read", "known", "drawn", "chosen", "ready", "available"}
_NEW_CLAUSE = verbs.SUBJECTS | {","}
_NOUN_AHEAD = verbs.DETERMINERS | verbs.PREPOSITIONS
_FRONTING = verbs.CLAUSE_OPENERS - {"and", "as", "which", "who"} | {";", ":"}
_LEAD_INS = verbs.PREPOSITIONS | {"the", "early", "late", "then"}


def words_of(lower: str) -> list[str]:
    """The words of lower-case text with straight quotes. Commas and semicolons count as words."""
    return lower.replace(",", " , ").replace(";", " ; ").replace('"', " ").replace(".", " ").split()


def is_past_form(word: str) -> bool:
    """Whether a lower-case word looks like a past tense or a past participle."""
    return word in _PAST or (word[-2:] == "ed" and word not in verbs.NOT_PAST and "-" not in word[3:])


def clause_tense(lower: str, sentence: Span, phrase: Span, *, headline: bool = False) -> EnTense:
    """The tense that governs `phrase`. `lower` is the whole text as `folding.fold` gives it first."""
    start = phrase[0]
    if lower.endswith(_REPORTING, sentence[0], start) and lower[phrase[1] : phrase[1] + 1] != "'":
        return _JUST_BEFORE  # the commonest case in news, found without cutting the clause into words
    before = words_of(lower[start - REACH if start - REACH > sentence[0] else sentence[0] : start])
    if before and before[-1] == "since":
        return _JUST_BEFORE
    at, direction = _look_back(before, headline)
    distance = len(before) - at
    if direction == "past" and distance == 1 and lower[phrase[1] : phrase[1] + 1] != "'":
        return _JUST_BEFORE
    detached = direction != "past" and distance > 4 and before[-1] == "on"
    if detached and _precedes_past_verb(lower, phrase[1], sentence[1]):
        return _JUST_BEFORE
    fronted = _is_fronted(before) or ("and" in before[-2:] and _precedes_subject(lower, phrase[1]))
    if direction is None or before[at] in verbs.SPEECH or fronted:
        after = words_of(lower[phrase[1] : min(sentence[1], phrase[1] + REACH)])
        ahead_at, ahead = look_ahead(after, headline)
        if ahead and (direction is None or fronted or _ends_subject(before, after, ahead_at)):
            return EnTense(ahead, ahead_at + _AFTERWARDS, after[ahead_at] in verbs.MODALS, after[ahead_at])
    return EnTense(direction, distance, before[at] in verbs.MODALS, before[at]) if direction else NO_TENSE


def _look_back(words: list[str], headline: bool) -> tuple[int, Direction | None]:
    for at in range(len(words) - 1, -1, -1):
        word = words[at]
        if word in _CUES or word[-2:] == "ed":
            if direction := verb_direction(words, at, headline=headline):
                return at, direction
        elif word == "since" and at + 1 < len(words) and words[at + 1].endswith("ing"):
            return at, "past"
        elif word == ";":
            break
    return 0, None


def look_ahead(words: list[str], headline: bool) -> tuple[int, Direction | None]:
    """The position of the first word that shows a tense, and its direction."""
    for at, word in enumerate(words):
        if (word in _CUES or word[-2:] == "ed") and (way := verb_direction(words, at, headline=headline)):
            return at, way
    return 0, None


def _precedes_past_verb(lower: str, start: int, end: int) -> bool:
    """As in "the senator on Friday raised the matter", and not "on Friday followed by a vote"."""
    verb, following, *_ = (*words_of(lower[start : min(end, start + 30)]), "", "")
    return is_past_form(verb) and following != "by"


def _is_fronted(before: list[str]) -> bool:
    """Whether the phrase opens a clause, as in "but on Monday they will"."""
    for word in before[:-4:-1]:
        if word not in _LEAD_INS:
            return word in _FRONTING
    return False


def _precedes_subject(lower: str, end: int) -> bool:
    """As in "she graduated, and in the fall she will"."""
    return lower[end : end + 8].lstrip(", ").replace("'", " ").partition(" ")[0] in verbs.PRONOUNS


def _ends_subject(before: list[str], after: list[str], verb_at: int) -> bool:
    """Whether the phrase is in the subject of reported speech, as in "said the vote on Monday will"."""
    if after[0] == "'s" or before[-1] in verbs.DETERMINERS:
        return verb_at <= 6
    own_subject = after[verb_at].partition("'")[0] in verbs.SUBJECTS or not _NEW_CLAUSE.isdisjoint(after[:verb_at])
    return verb_at <= 2 and after[verb_at] in _FINITE and not own_subject


def _neighbour(words: list[str], at: int, step: int) -> str:
    """The next word that way, adverbs aside."""
    at += step
    while 0 <= at < len(words):
        if words[at] not in verbs.ADVERBS:
            return words[at]
        at += step
    return ""


def verb_direction(words: list[str], at: int, *, headline: bool = False) -> Direction | None:
    """Which way the word at `at` points, or None if it is no verb or another verb decides for it."""
    word, previous = words[at], _neighbour(words, at, -1)
    if word in ("to", "for", "until", "till"):
        return "future" if _leads_ahead(words, at, headline) else None
    if word in verbs.LOOKING_AHEAD:
        if word in verbs.FORETOLD and words[at + 1 : at + 2] == ["in"]:  # "the fall forecast in May"
            return "past"
        return None if previous in ("than", "as") or words[at + 1 : at + 2] == ["to"] else "future"
    if previous in verbs.DETERMINERS and previous != "this":
        return None
    if word in _AHEAD:
        if word == "may" and previous in _NOUN_AHEAD:
            return None
        return "past" if word in verbs.MODALS and _neighbour(words, at, 1) == "have" else "future"
    if word in verbs.TIMETABLE:
        return _timetable(words, at, previous, headline)
    if word in verbs.BE_PRESENT or word in verbs.HAVE or word in ("was", "were"):
        return _auxiliary(words, at, previous)
    if word in ("says", "say", "tells"):
        return None if previous == "to" or previous in _AHEAD else "present"
    if headline and at + 1 < len(words) and words[at + 1] not in _NOUN_AHEAD and word.endswith("ed"):
        return None  # headlines report in the present, so this is an adjective
    governed = previous in _GOVERNING or (
        previous == "have" and not verbs.FUTURE_AUXILIARIES.isdisjoint(words[max(at - 3, 0) : at])
    )
    return "past" if is_past_form(word) and not governed and previous not in verbs.PREPOSITIONS else None


def _timetable(words: list[str], at: int, previous: str, headline: bool) -> Direction | None:
    word = words[at]
    if word in verbs.NOUNS_TOO:
        is_verb = previous not in ("to", "new", "year", "month", "week") and previous not in _AHEAD
        return "future" if at == len(words) - 1 and is_verb else None
    if previous == "to" or previous in verbs.PREPOSITIONS or (headline and at < len(words) - 2):
        return None
    return "future" if word != "votes" or at == len(words) - 1 else None


def _auxiliary(words: list[str], at: int, previous: str) -> Direction | None:
    word, following = words[at], _neighbour(words, at, 1)
    if word == "had" and following == "to":
        return "past"
    if following in verbs.LOOKING_AHEAD or following in ("set", "to", "going", "unlikely"):
        return "future"
    if word in ("was", "were", "had"):
        return "past"
    if word in verbs.HAVE:
        return "past" if is_past_form(following) and previous not in verbs.FUTURE_AUXILIARIES else None
    return "present"


def _leads_ahead(words: list[str], at: int, headline: bool) -> bool:
    word, previous = words[at], words[at - 1] if at else ""
    if word == "for":
        return previous in verbs.BEFORE_FOR and at >= len(words) - 2
    if word != "to":
        return at == len(words) - 1 and not verbs.BEFORE_UNTIL.isdisjoint(words[-6:])
    following = words[at + 1] if at + 1 < len(words) else ""
    if not following:
        return previous in verbs.LOOKING_AHEAD or previous in ("delayed", "extended", "moved", "back")
    if following in verbs.DETERMINERS or not following.isalpha() or following == "have":
        return False
    if previous in verbs.LOOKING_AHEAD or previous in verbs.BEFORE_INFINITIVE:
        return "had" not in words[max(at - 3, 0) : at]
    # "A vote to be held" is arranged, but in "picked her to be the envoy" the picking has the date.
    is_passive = following == "be" and (is_past_form(done := _neighbour(words, at + 1, 1)) or done in _DONE)
    return headline or (is_passive and not is_past_form(previous))
