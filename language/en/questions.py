"""English questions: what asks, what names the topic, and whether a date tells when it was said or for when."""

import re
from contextlib import suppress

from ...core.errors import UsageError
from ...core.records import Period
from ..periods import parse_period
from ..questions import Question, Relation, narrowed, relative_to
from .inflection import BASES


def _any(words: str) -> str:
    return f"(?:{'|'.join(word.replace('_', ' ') for word in words.split())})"


_ASKING = "what when where which who whom whose why how"
_HELPING = "will would shall should can could may might is are was were do does did has have had"
_SAYING = _any(
    """predict(?:s|ed|ing)? forecast(?:s|ed|ing)? expect(?:s|ed|ing)? say(?:s|ing)? said think(?:s|ing)? thought
    believed? foresee foreseen foresaw foretell foretold anticipated? write wrote written warn(?:ed)? imagined?"""
)
_FORECASTS = _any("predictions? forecasts? expectations projections outlook prospects")
_ANYONE = _any(
    """people experts? anyone anybody everyone someone analysts economists scientists forecasters pundits commentators
    observers journalists reporters newspapers papers press media news archive articles"""
)
FUNCTION_WORDS = frozenset(
    f"""{_ASKING} {_HELPING.replace("may ", "")} a an the this that these those there here any some it its they them
    their he him his she her we our us you your i me my be been being am to of in on at by for from with about into
    over under as than then if whether and but so not no nor before after since until during between regarding
    concerning around out up ever still really actually again finally eventually soon likely going go goes gonna get
    gets got happen happens happened happening become becomes became made make please future back much many more most
    other won't didn't don't doesn't isn't wasn't aren't can't what's who's when's where's how's what'll who'll
    supposed able""".split()
)

# Without a question mark, "Will Smith", "May election" and "WHO budget" are topics.
_OPENS_QUESTION = re.compile(
    rf"""(?ix) {_any(_ASKING)}(?:'s|'ll|(?:\ \w+){{0,2}}\ {_any(f"{_HELPING} won happened happens")}|\ {_SAYING})\ \S
    | (?:is|are|was|were|does|did|has|have|would|should|could)(?:\ \S+){{2}} | (?:will|do|can)(?!\ not)(?:\ \S+){{3}}
    | (?:please\ )?(?:tell|show|give|find)\ me\  | i\ (?:want|need|wonder|would\ like|am\ looking)\s
    | (?:find\ |list\ |any\ |the\ )?{_FORECASTS}\ (?:about|for|on|of|regarding|made|from|that)\ """
)
_FRAMES = re.compile(
    "|".join(
        (
            r"^(?:please )?(?:(?:tell|show|give|find) me|find|list)\b",
            r"^i (?:want|need|wonder|would like|am looking)(?: to \w+)?\b",
            rf"\b{_ANYONE}(?= (?:\w+ )?{_SAYING}\b| (?:right|wrong)\b)|\b(?:{_SAYING}|{_FORECASTS})\b",
            r"^how (?:many|much|long|soon|high|low|far|fast|big|bad|often|likely|accurate|well|quickly)\b",
            r"\b(?:what|which) (?:year|date|day|time|kinds?|sorts?)\b|\b(?:right|wrong|correct)(?= about\b|$)",
            r"\b(?:c[oa]me true|take place|took place|turn(?:ed)? out|at the time)\b",
            r"\b(?:(?:the world|life) )?(?:looks?|be) like\b",
            r"\b(?:in |over |within )?(?:the )?(?:next|last|this|coming) (?:\w+ )?(?:year|month|week|decade)s?\b",
            r"\b(?:in|within) \w+ (?:year|month|decade)s\b|\b(?:tomorrow|today|one day|some ?day)\b",
        )
    ),
    re.IGNORECASE,
)

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_YEAR = r"(?:1[5-9]|2\d)\d\d"
_WHEN = rf"(?:the )?{_YEAR}(?<=0)'?s|(?:(?:\d\d? )?{_MONTH} (?:\d\d?,? )?)?{_YEAR}(?:-\d\d){{0,2}}"
_RELATIONS: dict[str, Relation] = {
    **dict.fromkeys(("in", "during", "on", "around", "for", "about", "by", "between", "from"), "in"),
    **dict.fromkeys(("until", "till", "up to", "through", "as of"), "until"),
    "before": "before",
    "prior to": "before",
    "since": "since",
    "after": "after",
}
_PERIOD = re.compile(
    rf"(?i)\b({'|'.join(_RELATIONS)}) (?:the (?:year|end of|start of) |early |late |mid[- ])?({_WHEN})"
    rf"(?:(?: and | to | until |[-–])({_WHEN}))?(?![\w%]|[.,]\d)"
)
_AHEAD = re.compile(
    r"(?i)\b(?:will|would|shall|could|might|going to|(?:expected|predicted|forecast|likely) to)\b|'ll\b"
)
_BEHIND = re.compile(r"(?i)\b(?:did|was|were|had|made|said|thought|wrote|written|foresaw|\w{3,}ed)\b")
_SAID = re.compile(rf"(?i)\b(?:{_SAYING}|{_FORECASTS})\b")
_WORD = re.compile(r'"[^"]*"|[^\s,;:?!"]+')


def read_question(text: str) -> Question | None:
    """None if the text is no question."""
    text = " ".join(re.sub("[“”]", '"', text.replace("’", "'")).split())
    opens_with_name = re.match("[A-Z]{2,} ", text) and not text.isupper()
    if not (text.endswith("?") or (_OPENS_QUESTION.match(text) and not opens_with_name)):
        return None
    quoted = iter(re.findall('"[^"]*"', text))
    text = re.sub('"[^"]*"', '""', text).rstrip("?!. ")
    periods: dict[bool, Period] = {}

    def take_period(found: re.Match[str]) -> str:
        with suppress(UsageError):
            period = parse_period(f"{found[2]}..{found[3] or found[2]}")
            word = found[1].lower()
            is_due = _is_due(word, text[: found.start()], text[found.end() :])
            periods[is_due] = narrowed(periods.get(is_due), relative_to(period, _RELATIONS[word]))
            return ","
        return found[0]

    rest = _FRAMES.sub(lambda frame: frame[0] if _is_name(frame, text) else ",", _PERIOD.sub(take_period, text))
    words = [next(quoted, "") if word == '""' else word for word in _topic(rest, text)]
    return Question(tuple(dict.fromkeys(words)), periods.get(False), periods.get(True))


def _is_due(preposition: str, before: str, after: str) -> bool:
    """Whether a date tells the time foreseen, rather than when something was said."""
    if preposition in ("for", "about", "by"):
        return True
    said = [*_SAID.finditer(before)]
    if preposition == "as of" or _SAID.search(after):
        return False
    if preposition == "in" and not _BEHIND.search(before):
        return True
    return not said or bool(_AHEAD.search(before, said[-1].start()))


def _is_name(found: re.Match[str], text: str) -> bool:
    """Capitals mark a name, unless they only open a sentence or the whole question has them."""
    word, before = found[0], found.string[: found.start()].rstrip()
    if word.isupper():
        return word != "I" and not text.isupper()
    return word[0].isupper() and before[-1:] not in ",.:?!" and any(own[0].islower() for own in text.split())


def _topic(rest: str, text: str) -> list[str]:
    """The words that are no part of the asking. "Or" joins its neighbours, and a past tense brings its base form."""
    groups: list[list[str]] = []
    previous, joins = "", False
    for found in _WORD.finditer(rest):
        word = re.sub(r"(?<=\w\w)\.$", "", found[0])
        lower = word.lower()
        if lower == "us" and previous == "the":
            word = "US"
        elif lower == "or":
            joins = bool(groups)
            continue
        elif lower in FUNCTION_WORDS or (lower == "may" and not groups):
            word = word if lower != "the" and _is_name(found, text) else ""
        if re.search(r'[\w"]', word):
            word = re.sub("'s$", "", word)
            forms = [word, BASES[word]] if BASES.get(word, word) != word else [word]
            if joins and '""' not in (*forms, *groups[-1]):
                groups[-1] += forms
            else:
                groups.append(forms)
            joins = False
        previous = lower
    return [f"({' OR '.join(group)})" if len(group) > 1 else group[0] for group in groups]
