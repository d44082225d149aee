"""Month names that mean one month in Croatian and the next in Polish or Czech: `listopad` is October or November."""

import re

_MONTHS = {
    "lip": {"hr": 6, "pl": 7},
    "srp": {"hr": 7, "cs": 8},
    "lis": {"hr": 10, "pl": 11, "cs": 11},
    "listopad": {"hr": 10, "pl": 11, "cs": 11},
    "listopada": {"hr": 10, "pl": 11},
    "listopadu": {"hr": 10, "cs": 11},
}
"""Of the names that dateparser knows for the languages of `names.py`, those that have two meanings."""
LANGUAGES = ("hr", "pl", "cs")
READ_AS = {code: code for code in LANGUAGES} | {"bs": "hr", "sr": "hr", "sl": "hr", "sk": "cs"}
"""By the language that a text is identified as, the one of its month names. Close relatives are often confused."""

SHARED_MONTH = re.compile(rf"(?i)(?<![^\W\d_])(?:{'|'.join(_MONTHS)})(?![^\W\d_])")
_SPELLINGS = (
    ("pl", re.compile(r"(?i)\d ?r(?:\.|oku)?$")),
    ("hr", re.compile(r"(?i)\d{4}\.(?: g\w*\.?)?$|\d\. ?(?:listopada|lip)\b")),
    ("pl", re.compile(r"(?i)\d listopada")),
    ("cs", re.compile(r"(?i)\d\.? ?listopadu")),
)
"""Croatian puts a full stop after the day and the year, Czech after the day, and Polish after neither."""


def languages_of_month(written: str, language: str = "") -> list[str]:
    """A language for each month that a date's name may mean; empty if it has only one meaning anywhere."""
    if not (name := SHARED_MONTH.search(written)):
        return []
    months = _MONTHS.get(name[0].casefold(), {})
    signs = (language, *(code for code, sign in _SPELLINGS if sign.search(written)))
    return next(([code] for code in signs if code in months), list({n: code for code, n in months.items()}.values()))
