"""Telling what people wrote for readers from what programs write or run."""

import re

PROSE_WORDS = 4
UNSPACED_LETTERS = 8
"""How many letters of a script without spaces count as much as PROSE_WORDS."""
LEAST_LETTERS = 0.15
"""Share of the characters that are not white space. A wire's table of figures has more."""
LONGEST_MEAN_WORD = 25
MOST_MACHINE_LINES = 0.3
LINES_JUDGED = 200

_WORD = re.compile(r"(?<!\S)[^\w\s]{0,2}[^\W\d_]{2}")
_UNSPACED = re.compile(rf"[\u0e00-\u0e7f\u3001-\u9fff]{{{UNSPACED_LETTERS}}}")
_LOG = re.compile(
    r"^\W?[\w :/.,+-]{0,30}?\d\d:\d\d:\d\d.{0,60}?"
    r"(?:\b(?:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE|FATAL|GET|POST)\b|\[\d+\]:)"
    r"|^\W?(?:INFO|DEBUG|WARN(?:ING)?|ERROR|TRACE)[]: ]"
)
_STAMPED = re.compile(r"^\[?(?:\d{4}[-/]\d\d[-/]\d\d|[A-Z][a-z]{2} [ \d]\d)[T ]\d\d:\d\d:\d\d")
_CODE = re.compile(
    r"[{}]$|\);$|^(?:import [\w.]+[;,]?$|from [\w.]+ import |def \w+\(|class \w+[(:]|#include|#!|//|/\*|</?\w+[^<>]*>$)"
    r"|^[\w.\[\]-]+ ?[-+:]?= ?\S|^[\w.]+\(.*\)$|^[a-z-]+: ?\S+;$|^(?:SELECT .* FROM|INSERT INTO|CREATE TABLE) "
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


def has_words(text: str, least: int = PROSE_WORDS) -> bool:
    return len(_WORD.findall(text[:500])) >= least or bool(_UNSPACED.search(text[:500]))


def is_log(text: str) -> bool:
    return _is_common(_LOG, text)


def is_writing(text: str) -> bool:
    """Whether a text was written for readers, unlike code, logs, figures and binary data."""
    marks = "".join(text.split())
    if not has_words(text.lstrip(), least=2) and not has_words(text[len(text) // 2 :]):
        return False
    if sum(map(str.isalpha, marks)) < LEAST_LETTERS * len(marks) or len(_CONTROL.findall(marks)) > len(marks) / 50:
        return False
    if len(marks) > LONGEST_MEAN_WORD * len(text.split()) and not _UNSPACED.search(text):
        return False
    return not (is_log(text) or _is_common(_CODE, text) or _is_common(_STAMPED, text))


def _is_common(pattern: re.Pattern[str], text: str) -> bool:
    lines = [line.strip()[:300] for line in text.splitlines()[:LINES_JUDGED] if line.strip()]
    return sum(bool(pattern.search(line)) for line in lines) > MOST_MACHINE_LINES * len(lines)
