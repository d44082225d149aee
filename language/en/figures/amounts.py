"""Numbers with their units, as news writes them: "3.5 to four pct", "1.2 billion dlrs", "6-1/2", "$1.5tn"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..dates.numerals import BELOW_HUNDRED, amount

SCALES = {
    word: 10**power
    for power, words in {
        2: "hundred",
        3: "thousand k",
        6: "million mln mn m",
        9: "billion bln bn b",
        12: "trillion trln tn t",
    }.items()
    for word in words.split()
}
UNITS = {
    word.replace("_", " "): unit
    for unit, words in {
        "percent": "pct percent per_cent %",
        "percentage points": "percentage_points percentage_point pct_points pct_point",
        "basis points": "basis_points basis_point",
        "dollars": "$ us$ dlrs dlr dollars dollar u.s._dlrs u.s._dollars cts ct cents cent",
        "Canadian dollars": "c$ canadian_dlrs canadian_dollars",
        "Australian dollars": "a$ australian_dlrs australian_dollars",
        "Hong Kong dollars": "hk$ h.k._dlrs hong_kong_dollars",
        "New Zealand dollars": "n.z._dlrs new_zealand_dollars",
        "pounds": "£ stg pounds pence",
        "euros": "€ euros euro",
        "yen": "¥ yen",
        "marks": "marks mark",
        "francs": "francs franc french_francs",
        "Swiss francs": "swiss_francs swiss_franc",
        "tonnes": "tonnes tonne metric_tons",
        "barrels per day": "bpd barrels_per_day barrels_a_day",
        **{word: word for word in "crowns guilders lire rand yuan rupees pesos ecus tons barrels degrees".split()},
    }.items()
    for word in words.split()
}
HUNDREDTHS = frozenset(("cts", "ct", "cents", "cent", "pence"))
MULTIPLES = {"doubl": 2, "tripl": 3, "trebl": 3, "quadrupl": 4, "halv": 0.5}
FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_PER = {"shr": "share", "bbl": "barrel", "lb": "pound"}


def _either(words: list[str]) -> str:
    return "|".join(re.escape(word).replace(r"\ ", r"\s+") for word in sorted(words, key=len, reverse=True))


_AMOUNT = re.compile(
    rf"""(?P<minus>minus\s+|(?<![^\s(])-(?=[\d$]))?
    (?P<sign>(?:us|hk|c|a)?\$|[£€¥])?
    (?:(?P<digits>\d{{1,3}}(?:,\d{{3}}){{1,5}}(?:\.\d+)?|\d{{0,15}}\.\d{{1,9}}|\d{{1,15}}(?![\d/]))
        (?:[-\s](?P<over>\d\d?)/(?P<under>[1-9]\d?)(?!\d))?
      |(?P<alone>[1357])/(?P<of>[248]|16)(?!\d)
      |(?P<words>(?:half\s+a|a)(?=\s+(?:hundred|thousand|[mb]illion|trillion|percentage))|one-half(?=\s+(?:p|cent))
        |zero|(?-x:{BELOW_HUNDRED})(?:\s+and\s+a\s+half)?))
    (?:(?:[-\s]+|(?<=\d))(?P<scale>{_either([word for word in SCALES if len(word) > 1])})\b|(?P<letter>[kmbt])\b)?
    (?:[-\s]*(?P<unit>{_either([word for word in UNITS if word[-1] not in "$£€¥"])}))?(?![a-z\d])
    (?:(?:\s+(?:a|an|per)\s+|-(?:a|per)-|/)(?:common\s+|diluted\s+)?
      (?P<per>share|shr|barrel|bbl|tonne|ton|ounce|pound|lb|gallon|bushel|kilo|litre|liter|hour)\b)?""",
    re.VERBOSE,
)
_FRACTION = re.compile(r"(?:(a|one|two|three|four)[-\s]+)?(half|third|quarter|fifth|tenth)s?\b(?!-)")
_TAKES_FRACTION = re.compile(r"\b(?:by|in|about|nearly|almost|roughly|than|least|to)\s+$")
_SMALL = frozenset("zero one two three four five six seven eight nine ten a".split())
_LARGE = frozenset(
    """eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty
    seventy eighty ninety minus half""".split()
)
_MULTIPLE_OF = {stem + ending: times for stem, times in MULTIPLES.items() for ending in ("e", "es", "ed", "ing")}
_AFTER_SMALL = frozenset((*SCALES, *" ".join(UNITS).split(), *FRACTIONS, "thirds", "quarters", "fifths")) - {"a"}
"""A number below eleven in words is a figure only with one of these, or at the start of a range."""
_SIGNS = _LARGE | _MULTIPLE_OF.keys() | _AFTER_SMALL - {"per", "day", "new", "u.s.", "point", "points"}
_STARTS = _SMALL | _LARGE | _MULTIPLE_OF.keys()
_LEADS_ON = _AFTER_SMALL | {"to", "or", "and"}
_SPACED = bytes.maketrans(b'-,;:()".?\n\r\t', b" " * 12)
_DIGIT = re.compile("[0-9]")
_NUMERAL = re.compile(
    r"[-.$£€¥0-9](?:(?<![\w$£€¥./].)(?<![a-z]-.)(?<!\d[,:].)(?:(?<![-.])|(?=[\d$]))"
    r"|(?<=\b(?P<two>us|hk)\$)|(?<=\b(?P<one>[ac])\$))"
)
_IDIOM = re.compile(r"[-\s]+(?:d[io]|the\b)")
"""After "double": down, digit, dip, or "the size of"."""
_RANGE = re.compile(r"\s*(?:to|or|and|[-–]|-to-)\s*")
_OPENS_RANGE = re.compile(r"(?:between|rang\w+\s+from|anywhere\s+from)\s+(?:about\s+)?$")
_OPENS_MOVE = re.compile(r"\b(?:from|by|up|down|r[io]se|f[ae]ll|increase|drop)\s+(?:about\s+)?$")


@dataclass(slots=True)
class Amount:
    start: int
    end: int
    first: float
    last: float
    """The two ends of a range as printed, or one value twice."""
    scale: float
    unit: str
    is_spelled: bool = False

    @property
    def ends(self) -> tuple[float, float]:
        """With the scale applied, and without the noise of binary fractions."""
        low, high = sorted(float(f"{value * self.scale:.12g}") for value in (self.first, self.last))
        return low, high


def find_amounts(text: str) -> list[Amount]:
    """In lower-case text whose dates are blanked. A range is one amount."""
    found: list[Amount] = []
    for at, word in sorted(_starts(text)):
        if found and at < found[-1].end:
            continue
        if times := _MULTIPLE_OF.get(word):
            found += (
                [] if _IDIOM.match(text, at + len(word)) else [Amount(at, at + len(word), times, times, 1, "times")]
            )
            continue
        one = (word and _fraction(text, at)) or _number(text, at)
        if one and not (found and _extend(found[-1], one, text)):
            found.append(one)
    return found


def _starts(text: str) -> Iterator[tuple[int, str]]:
    """Where an amount may begin, with its word if it is spelled. Most sentences are dismissed without a scan."""
    if _DIGIT.search(text):
        for match in _NUMERAL.finditer(text):
            yield match.start() - len(match["two"] or match["one"] or ""), ""
    spaced = f" {text} ".encode("ascii", "replace").translate(_SPACED).decode()
    words = spaced.split()
    if _SIGNS.isdisjoint(words):
        return
    pairs = zip(words, [*words[1:], ""], strict=True)
    for word in {word for word, after in pairs if word in _STARTS and (word not in _SMALL or after in _LEADS_ON)}:
        at = -1
        while (at := spaced.find(f" {word} ", at + 1)) >= 0:
            if at < 2 or text[at - 1] != "-" or not text[at - 2].isalpha():
                yield at, word


def _fraction(text: str, at: int) -> Amount | None:
    match = _FRACTION.match(text, at)
    if not match or not (match[1] or match[2] == "half") or (_AMOUNT.match(text, at) and match[1] in (None, "one")):
        return None
    if not (_TAKES_FRACTION.search(text, max(at - 10, 0), at) or text.startswith(" of ", match.end())):
        return None
    share = round(100 * amount(match[1] or "a") / FRACTIONS[match[2]], 1)
    return Amount(at, match.end(), share, share, 1, "percent")


def _number(text: str, at: int) -> Amount | None:
    if not (match := _AMOUNT.match(text, at)):
        return None
    if words := match["words"]:
        value = 0.5 if words == "one-half" else amount(words)
    elif match["alone"]:
        value = int(match["alone"]) / int(match["of"])
    else:
        value = float(match["digits"].replace(",", "")) + int(match["over"] or 0) / int(match["under"] or 1)
    written = " ".join((match["sign"] or match["unit"] or "").split())
    if match["letter"] and not written:
        return None  # 5m may be metres, and 401k is a pension
    scale = SCALES.get(match["scale"] or match["letter"], 1) / (100 if written in HUNDREDTHS else 1)
    unit = UNITS.get(written, "")
    if unit and match["per"]:
        unit += f" per {_PER.get(match['per'], match['per'])}"
    value = -value if match["minus"] else value
    return Amount(at, match.end(), value, value, scale, unit, bool(words))


def _extend(left: Amount, right: Amount, text: str) -> bool:
    """Make one range of two numbers, if they are one. "From 5 to 6" and "rise 2 mln to 40 mln" are not."""
    joint = _RANGE.fullmatch(text, left.end, right.start)
    if not joint or left.first != left.last or (left.unit and right.unit and not right.unit.startswith(left.unit)):
        return False
    scale = right.scale if left.scale == 1 and left.first <= right.first else left.scale
    first = left.first * scale / right.scale
    if not _OPENS_RANGE.search(text, max(left.start - 24, 0), left.start):
        move = _OPENS_MOVE.search(text, max(left.start - 16, 0), left.start)
        is_whole = bool(left.unit) or left.scale != 1
        if "and" in joint[0] or first >= right.first or (left.unit and not right.unit and right.scale != left.scale):
            return False
        if move and "to" in joint[0] and (move[0].startswith("from") or (is_whole and right.first > 2 * first)):
            return False
    left.end, left.first, left.last, left.scale = right.end, first, right.first, right.scale
    left.unit, left.is_spelled = right.unit or left.unit, left.is_spelled and right.is_spelled
    return True
