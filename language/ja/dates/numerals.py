"""Numbers in digits or kanji, and a plain copy of a text in which to find them."""

import re

KANJI = "一-鿿々"
"""The kanji numerals, to go inside a character class."""
NUMERALS = "0123456789〇一二三四五六七八九十百千"
"""What a number can begin with."""

_NOT_WITHIN = r"(?<![0-9〇一二三四五六七八九十百千万億数何])(?<![0-9][.,])"
SMALL = rf"{_NOT_WITHIN}(?:[0-9]{{1,2}}|[二三四五六七八九]?十[一二三四五六七八九]?|[〇一二三四五六七八九]{{1,2}})"
"""A number of one or two digits, and not the end of a longer one."""
NUMBER = rf"{_NOT_WITHIN}(?:[0-9]{{1,4}}(?:,[0-9]{{3}}|\.[0-9]{{1,3}})?|[〇一二三四五六七八九十百千]{{1,7}})"
COUNT = rf"(?:{NUMBER}(?:[万億][0-9千]{{0,4}})?|十?[数何][十百千万]?)"
"""A number of any size, or a vague one."""

RANGE_MARK = r"(?<![A-Za-z][0-9])(?<![A-Za-z][0-9]{2})[~\-・、]"
"""What joins the numbers of 4〜5日, unless the first belongs to a name such as iPhone5."""

_DIGITS = str.maketrans("〇一二三四五六七八九", "0123456789", ",")
_POWERS = {"億": 10**8, "万": 10**4, "千": 1000, "百": 100, "十": 10}
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("　〜−–‐’‘", " ~---''")
_WIDE = re.compile(r"[！-～　〜−–‐’‘][！-～]*")


def fold(text: str) -> str:
    """The text with full-width digits, letters and marks as ASCII. Offsets are kept."""
    return _WIDE.sub(lambda run: run[0].translate(_PLAIN), text)


def amount(words: str) -> float | None:
    """The value of a `COUNT`: 25, 二十五 or 二五. None for a vague one, such as 数十."""
    if "数" in words or "何" in words:
        return None
    for sign, power in _POWERS.items():
        times, found, rest = words.partition(sign)
        if found:
            return (amount(times or "1") or 0) * power + (amount(rest or "0") or 0)
    return float(words.translate(_DIGITS))


def whole(words: str) -> int:
    """The value of a whole number. The first year of an era is written 元."""
    if words.isascii():
        return int(words)
    return 1 if words == "元" else int(amount(words) or 0)
