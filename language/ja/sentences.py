"""Sentence boundaries in Japanese text: quotation brackets, headings, lists and hard-wrapped lines included."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...core.records import Span
from ..spans import add_sentence

LONGEST_QUOTATION = 500
"""Characters. Brackets farther apart are two stray ones, or hold a speech that is better read in sentences."""
WRAPPED_WIDTHS = range(30, 161)
"""Columns, two to a kanji, at which a machine may have wrapped lines."""
WRAPPING_SLACK = 4
"""Columns by which a full line may fall short, as no line may begin with punctuation."""

_OPENERS = {"」": "「｢", "｣": "「｢", "』": "『", "）": "（(", ")": "（(", "】": "【", "”": "“", "》": "《", "〉": "〈"}
_BRACKET = re.compile(f"[{''.join(_OPENERS)}{''.join(_OPENERS.values())}]")
_STOP = re.compile(r"[。｡！？!?．.][。｡！？!?．.]*+[」｣』）)】”]*+")
# After one of these, a cry or a quotation is only a part of its sentence.
_GOES_ON = re.compile(
    r"[、，,を」』]|っ[てと]|と(?!ころ|ても|にかく|もあれ|はいえ|りあえず|くに)|など|なんて|の(?!ち)|[がはにもでや]、"
)
_AFTER_QUOTATION = re.compile(r"[ぁ-ゖ「『（(、，,・…―—]")
_SENTENCE_OPENER = re.compile(r"[こそあ][のれうんし]|しかし|また|だが|さらに|ただ|なお|ところ|つまり")
_BLOCK = re.compile(
    r"\S[^\n\r\u2028\u2029\f]*+(?:(?:\r\n|[\n\r\u2028])[^\S\n\r\u2028\u2029\f]*+\S[^\n\r\u2028\u2029\f]*+)*+"
)
_LINE = re.compile(r"[^\n\r\u2028]+")
_ITEM = re.compile(
    r"[・･•●○◎■□◆◇▼▽▲△★☆※＊*#＃【＜<]|[-－]+ |[①-⑳]|[(（]?\d\d?[.．)）](?!\d)|[^\s、。:：]{1,10}[:：](?!\d)"
)
_UNFINISHED = re.compile(r"(?:[、，をが]|(?<![もる])の|(?<!と)は)$")
_NEVER_FIRST = frozenset("、，。．」』）をんっゃゅょッャュョァィゥェォー")


def split_sentences(text: str) -> list[Span]:
    """Spans in order, trimmed of white space. Together they hold every letter and digit."""
    spans: list[Span] = []
    for start, end in _paragraphs(text):
        brackets = _bracketed(text, start, end)
        for stop in _STOP.finditer(text, start, end):
            while brackets and brackets[-1][1] <= stop.start():
                brackets.pop()
            around = brackets[-1] if brackets and brackets[-1][0] < stop.start() else None
            if _ends_quotation(text, start, stop, around) if around else _ends_sentence(text, start, stop):
                add_sentence(spans, text, start, stop.end())
                start = stop.end()
        add_sentence(spans, text, start, end)
    return spans


def _bracketed(text: str, start: int, end: int) -> list[Span]:
    """The outermost pairs of brackets, the last first. A bracket with no partner holds nothing."""
    pairs: list[Span] = []
    waiting: list[int] = []
    for bracket in _BRACKET.finditer(text, start, end):
        openers = _OPENERS.get(bracket[0])
        if openers is None:
            waiting = [*waiting[-8:], bracket.start()]
            continue
        opened = next((at for at in reversed(waiting) if text[at] in openers), None)
        if opened is not None and bracket.end() - opened <= LONGEST_QUOTATION:
            del waiting[waiting.index(opened) :]
            while pairs and pairs[-1][0] > opened:
                pairs.pop()
            pairs.append((opened, bracket.end()))
    return pairs[::-1]


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    at, mark = stop.start(), stop[0][0]
    before = text[at - 1] if at > start else ""
    if mark in "。｡":
        return not text.endswith(("モーニング娘", "モー娘"), start, at)
    if mark in "．.":  # the full stop of technical writing, but also a decimal point or a row of dots
        return stop[0].count(mark) == 1 and ("ぁ" <= before <= "鿿" or before in ("」", "）"))
    in_name = before.isascii() and before.isalnum() and not text[stop.end() : stop.end() + 1].isspace()
    return not in_name and not _GOES_ON.match(text, stop.end())


def _ends_quotation(text: str, start: int, stop: re.Match[str], brackets: Span) -> bool:
    """Whether the brackets close here on a whole sentence, which no later words take up."""
    if (
        stop.end() < brackets[1]
        or stop[0][0] not in "。｡"
        or brackets[0] - start > 2
        or text[start : brackets[0]].strip()
    ):
        return False
    following = text[stop.end() : stop.end() + 8].lstrip()
    return not _AFTER_QUOTATION.match(following) or bool(_SENTENCE_OPENER.match(following))


def _paragraphs(text: str) -> Iterator[Span]:
    """Stretches between the line breaks that the writer meant."""
    for block in _BLOCK.finditer(text):
        start, end = block.span()
        lines = list(_LINE.finditer(text, start, end))
        full = _full_width([line[0].rstrip() for line in lines]) if len(lines) > 1 else None
        for line, following in pairwise(lines):
            if _is_meant(line[0].strip(), following[0], full is not None and _columns(line[0]) >= full):
                yield start, line.end()
                start = following.start()
        yield start, end


def _columns(line: str) -> int:
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


def _full_width(lines: list[str]) -> int | None:
    """The width from which a line of this block is full, or None if the block is not wrapped prose."""
    widths = [_columns(line) for line in lines]
    full = max(widths) - WRAPPING_SLACK
    if max(widths) not in WRAPPED_WIDTHS or not any("。" in line or "．" in line for line in lines):
        return None
    # One long line may as well be a heading, unless it has the punctuation of prose.
    filled = [line for line, width in zip(lines, widths, strict=True) if width >= full]
    return full if len(filled) > 1 or "、" in filled[0] or "。" in filled[0] else None


def _is_meant(line: str, following: str, is_full: bool) -> bool:
    if following[0] in _NEVER_FIRST:
        return False
    if _ITEM.match(following.lstrip()) or (_ITEM.match(line) and not line.endswith("、") and not is_full):
        return True
    if _UNFINISHED.search(line[-2:]):
        return False
    is_next_speech = line.endswith("」") and following.startswith("「")
    return not is_full or is_next_speech or following[0].isspace() or line[0] in "■◆●▼"
