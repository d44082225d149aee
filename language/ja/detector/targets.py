"""Which of a sentence's dates its prediction is for."""

import re
import unicodedata
from collections.abc import Sequence

from ....core.records import Target, TimeExpression
from ...targets import last_ahead

NEARBY = 24
"""How many characters after a date are read to learn its part."""

_RANGE_LINK = re.compile(r"(?:\([^()]{1,12}\))?\s*(?:(から|より)、?翌?|[-~〜‐–—−ー])\s*")
_NEW_DATE = re.compile(r"(?:\([^()]{1,12}\))?(?:に(?!かけ|掛け|わた|渡|亘)|へ)")
_ASIDE = re.compile(r"(?:に|へ)(?:向け|むけ)|を(?:前に|控え|見据え|にらみ)|の?(?:東京)?(?:五輪|オリンピック|W杯|大会)")
_GIVEN_UP = re.compile(r"[^、。]{0,12}?予定(?:だった|であった|していた|されていた)")


def target(text: str, times: Sequence[TimeExpression]) -> Target | None:
    return last_ahead(text, times, _is_range, _is_aside)


def _following(text: str, candidate: Target) -> str:
    return unicodedata.normalize("NFKC", text[candidate.end : candidate.end + NEARBY])


def _is_range(text: str, one: Target, other: Target) -> bool:
    """4月から6月まで is one period, but 4月から6月に延期する names an old date and a new one."""
    link = _RANGE_LINK.fullmatch(unicodedata.normalize("NFKC", text[one.end : other.start]))
    return link is not None and not (link[1] and _NEW_DATE.match(_following(text, other)))


def _is_aside(text: str, candidate: Target) -> bool:
    """An occasion that is only prepared for (2020年に向けて), or a date given up (6月に予定していた)."""
    after = _following(text, candidate)
    return bool(_ASIDE.match(after) or _GIVEN_UP.match(after))
