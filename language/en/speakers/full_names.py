"""The full name that an article gives for a surname, an acronym, the first word of a firm, or "the bank"."""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise

from .name_shapes import name_start
from .phrases import NounPhrase, mention_in
from .words import BODIES, JOINERS, LEGAL_FORMS, TITLES, initials, lexicon

MOST_USES = 40
"""Of one word in an article, that are looked at."""
_GOES_ON = re.compile(r"(?:,? (?:Jr|Sr)\.|(?: (?:and|&|of|for|on)(?: the)?)? [A-Z][\w&'-]*(?:\.[A-Z]\.?)*)*")
_PHRASE_START = re.compile(r"(?s).*(?:[,;:\"“”()<>—–]|[a-z]{4}[.?!] |\d\. |\n\s)")
_LONG_NAME = re.compile(r"[A-Z][a-z]+(?:\s(?:(?:and|of|for|on|the)\s){0,2}[A-Z][a-z-]+){1,6}")
_JOINED = ("and ", "of ", "for ", "on ", "& ")
_COMMAS = re.compile(r", (?=[A-Z]\w+ (?:and|&) Co)")


def names_with(text: str, word: str) -> list[NounPhrase]:
    """The names that hold a word, in the order of their use."""
    pieces, found, seen = text.split(word, MOST_USES), [], set()
    for before, after in pairwise(pieces):
        previous = before[-20:-1].rpartition(" ")[2].rpartition("\n")[2]
        is_led = before[-1:].isspace() and (previous[:1].isupper() or previous in JOINERS)
        goes_on = (after[:1].isspace() and (after[1:2].isupper() or after.startswith(_JOINED, 1))) or (
            after[:2] == ", " and "and Co" in after[:24]
        )
        if (
            (not is_led and not goes_on)
            or after[:1].isalpha()
            or (use := (previous * is_led, after[:9] * goes_on)) in seen
        ):
            continue
        seen.add(use)
        lead = before[-70:] * is_led
        start = _PHRASE_START.match(lead)
        rest = _GOES_ON.match(_COMMAS.sub(" ", after[:70].replace("\n", " ", 1))) if goes_on else None
        words = lead[start.end() if start else 0 :].split()[-7:]
        if name := _name_around(tuple(words), word, rest[0] if rest else ""):
            found.append(name)
    return found


@lru_cache(maxsize=50_000)
def _name_around(before: tuple[str, ...], word: str, after: str) -> NounPhrase | None:
    words = [word.replace("’", "'") for word in (*before, word)]
    lead = words[name_start(words) :] or [word]
    if before and before[-1] in TITLES:
        lead = [before[-1], word]
    whole = mention_in(" ".join(lead) + after.removesuffix("'s").replace(",", ""))
    if (
        not whole
        or whole.form != "name"
        or word not in whole.words
        or (whole.type != "organization" and " and " in after)
    ):
        whole = mention_in(" ".join(lead)) if after.startswith((" and", " of", " on", " for")) else None
    return whole if whole and whole.form == "name" and word in whole.words else None


def full_name(text: str, short: NounPhrase) -> NounPhrase:
    """The one longer name that fits. If there are several, the short name stays."""
    words = short.words.split()
    if len(words) == 1 and short.words.isupper() and (spelt := _spelt_out(text, short.words.replace(".", ""))):
        return short._replace(words=f"{spelt} ({short.words})", type="organization")
    if len(words) > 2 and short.type == "organization":
        used = (
            a
            for a in sorted(initials(short.words))
            if len(a) > 2 and (f"({a})" in text or f" {a}," in text or f"he {a} " in text)
        )
        return short._replace(words=f"{short.words} ({acronym})") if (acronym := next(used, None)) else short
    if len(words) > 2 or (len(words) == 2 and (short.type == "person" or words[1].lower() in LEGAL_FORMS)):
        return short
    uses = names_with(text, words[0]) or (names_with(text, words[0].title()) if words[0].isupper() else [])
    if len(words) == 1 and short.noun != "it" and (person := _person(short, uses)):
        return person
    bodies = [
        use for use in uses if use.type == "organization" and _is_short_for(short.words.lower(), use.words.lower())
    ]
    if bodies and short.type != "person":
        return bodies[0]._replace(speaks_for=short.speaks_for)
    return short


def _is_short_for(short: str, full: str) -> bool:
    """ "Acme" is short for "Acme Oil Corp", but "Japan" is not for "Japan Air Lines" unless it is a firm's."""
    if short.title() in lexicon().places or short in ("u.s.", "us", "house", "senate", "congress", "white house"):
        return False
    words = full.rstrip(".").split()
    is_firm = words[-1] in LEGAL_FORMS
    return full != short and (
        (full.startswith(short + " ") and (is_firm or " " in short or not short.isalpha() or words[-1] in BODIES))
        or (is_firm and f" {short} " in full)
    )


def _person(short: NounPhrase, uses: list[NounPhrase]) -> NounPhrase | None:
    surname = short.words.lower()
    people = [use for use in uses if use.type != "organization" and use.words.lower().rpartition(" ")[2] == surname]
    full = [use for use in people if " " in use.words]
    titled = [use for use in people if " " not in use.words and use.noun]
    if not full:
        return short._replace(type="person") if titled else None
    if short.noun in ("mrs", "ms"):  # she is seldom the one who has "President" before her surname
        titled = [use for use in titled if use.noun == "mr" and len({use.words.split()[0] for use in full}) > 1]
    elif short.noun not in ("", "mr"):
        full = [use for use in full if use.noun[:3] == short.noun[:3]] or full
    offices = {use.noun[:3] for use in titled} & {"pre"} - {use.noun[:3] for use in full}
    given = Counter(use.words.split()[0] for use in full if len(use.words.split()[0]) > 2)
    if len(given) > 1 or (offices and len(uses) > 1 and people[0] in titled):
        return short._replace(type="person")
    best = max(full, key=lambda use: len(use.words))
    kind = "person" if titled or short.type == "person" else best.type
    return best._replace(type=kind, speaks_for=short.speaks_for or best.speaks_for)


def _spelt_out(text: str, acronym: str) -> str | None:
    """The name before the acronym's first use, or soon after it, that has its initials."""
    first = text.find(acronym)
    if not 2 <= len(acronym) <= 6 or acronym in ("US", "UK"):
        return None
    for match in _LONG_NAME.finditer(text, max(first - 1500, 0), max(first, 0) + 500):
        if acronym[0] in match[0] and acronym[-2] in match[0]:
            words = match[0].split()
            for start, end in ((a, b) for a in range(len(words)) for b in range(len(words), a + 1, -1)):
                name = " ".join(words[start:end])
                if name[0] == acronym[0] and words[end - 1][0].isupper() and acronym in initials(name):
                    return name if (found := mention_in(name)) and found.type != "person" else None
    return None
