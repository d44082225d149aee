"""How speakers' names are compared across articles. It loads no model, as queries use it."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..core.records import SpeakerType
from .en.speakers.words import BODIES, LEGAL_FORMS, NICKNAMES, USUAL_SHORT_NAMES, initials, lexicon

_ACRONYM = re.compile(r" \(([A-Z][A-Z.&]{1,7})\)$")
_STRAY = re.compile(
    r"^(?:\S+-(?:owned|based|run|born)|But|Even|Like|Unlike|Maybe|Perhaps|Only|Other|Candidate) (?=[A-Z])"
)
_ROLE = re.compile(r"^(?:Camp|Team|Mentor|Principal|Sergeant) (?=\S+$)")
_OTHER_NAMES = USUAL_SHORT_NAMES | {
    "FED": "Federal Reserve",
    "Pentagon": "Defense Department",
    "Fannie Mae": "Federal National Mortgage Association",
    "Freddie Mac": "Federal Home Loan Mortgage Corp",
    "Sallie Mae": "Student Loan Marketing Association",
}
_NO_NAMES = (BODIES | LEGAL_FORMS | {"more", "democratic", "republican", "french", "constitution"}) - {
    "senate",
    "house",
}
_WORD = re.compile(r"\w+")
_JAPANESE = re.compile("[ぁ-ヺ一-鿿]")
_JAPANESE_LEGAL_FORMS = re.compile("株式会社|有限会社|(?:一般|公益)?[社財]団法人")
_SUFFIXES = ("jr", "ii", "iii", "iv")
_TITLES = ("President ", "Mrs ")


class NameParts(NamedTuple):
    key: str
    """What all spellings of the name share. Capitals, punctuation, "Inc" and middle names are left out."""
    middle: str = ""
    """The initials of middle names, which tell namesakes apart."""
    short_keys: tuple[str, ...] = ()
    """Those of the surname or acronyms that could stand for it."""


@lru_cache(maxsize=2**16)
def plain_key(name: str) -> str:
    """A name's letters and digits, in lower case and without accents. Its words are joined by hyphens."""
    name = name.replace(".", "").replace("'", "").replace("’", "").replace("&", " and ")
    if not name.isascii():
        name = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)))
    return "-".join(_WORD.findall(name.casefold()))


def without_acronym(name: str) -> tuple[str, str | None]:
    """The two parts of "Kessland Port Authority (KPA)"."""
    found = _ACRONYM.search(name) if name.endswith(")") else None
    return (name[: found.start()], found[1]) if found else (name, None)


def without_title(short_name: str) -> str:
    return short_name.partition(" ")[2] if short_name.startswith(_TITLES) else short_name


def usual_form(name: str) -> str:
    """ "Fed" is "Federal Reserve", and "State-owned Acme" is "Acme". Most names stay as they are."""
    if name.isupper() and " " in name and name.partition(" ")[0].title() in lexicon().given:
        return name.title()
    name = name.upper() if re.fullmatch("[A-Z]o[A-Z]+", name) else _STRAY.sub("", name)  # "DoJ"
    return _OTHER_NAMES.get(name, name)


def without_role(name: str, kind: SpeakerType | None, short_name: str | None) -> str:
    """Without an ordinary word that was taken for the start of it, as in "Sergeant Vane" and "Watch KBC"."""
    first, _, rest = name.partition(" ")
    if rest == short_name and rest.isupper() and len(rest) > 2 and first.lower() in lexicon().common:
        return rest
    return _ROLE.sub("", name) if kind == "person" else name


def checked_type(name: str, kind: SpeakerType | None) -> SpeakerType | None:
    """A place is no person, and nor is a long name with a word such as "Foundation" at either end or before "of"."""
    words = name.lower().split()
    heads = [*words[:1], *words[-1:], *(word for word, after in pairwise(words) if after in ("of", "for"))]
    is_place = name.startswith(("New ", "North ", "South ", "West ")) and name in lexicon().places
    is_body = is_place or (len(words) > 2 and (not BODIES.isdisjoint(heads) or words[-1] in ("corp", "inc", "ltd")))
    return "organization" if is_body else kind


def is_short(name: str, kind: SpeakerType | None, has_surname: bool) -> bool:
    """Whether it is no more than a surname or an acronym. Only ingest can tell that a Japanese name `has_surname`."""
    if _JAPANESE.search(name):
        return kind == "person" and not has_surname and "・" not in name
    return " " not in name and (kind != "organization" or name.isupper())


def is_nobody(name: str, kind: SpeakerType | None) -> bool:
    """Whether it is an ordinary word, a nationality, a dateline, half a name, two people, or any country's body."""
    first, *rest = name.split() or [""]
    if not rest:
        one, word = name.removesuffix("s"), name.lower()
        is_national = one.endswith(("ian", "ese")) and not lexicon().places.isdisjoint(
            (one[:-1], one[:-3], f"{one[:-3]}a")
        )
        is_ordinary = word in _NO_NAMES or (name.istitle() and word in lexicon().common)
        is_dateline = name.isupper() and len(name) > 4 and name.title() in lexicon().places
        is_owner = kind == "person" and name.endswith(("'s", "’s"))
        return is_national or is_dateline or is_owner or (is_ordinary and name != "Congress")
    if kind == "person" and "and" in rest:
        return True
    if rest == ["Ministry"]:
        return not _is_national(first)
    return rest[-1].lower() in ("de", "van", "embassy") or (first == "Ministry" and len(rest) == 2)


def _is_national(word: str) -> bool:
    return word.removesuffix("'s") in lexicon().places or word.endswith(("ese", "an", "ish", "ench"))


def are_variants(rare: str, usual: str) -> bool:
    """Whether two people's names with one surname are one: "van Vane" and "Ada van Vane", or Mitch and Mitchell."""
    one, other = (plain_key(name).split("-")[:-1] for name in (rare, usual))
    if not one or not other or _JAPANESE.search(rare):
        return False
    shorter, longer = sorted((one[0], other[0]), key=len)
    is_clipped = len(shorter) >= 3 and longer.startswith(shorter) and len(longer) - len(shorter) >= 3
    is_misprint = len(shorter) == len(longer) > 5 and sum(map(str.__ne__, shorter, longer)) == 1
    if is_misprint and not (shorter.endswith("a") or longer.endswith("a")):
        return True
    return is_clipped or (len(one[0]) > 1 and one[0] in other[1:]) or (len(other[0]) > 1 and other[0] in one[1:])


def misspellings(key: str) -> list[str]:
    """A person's key with one inner letter of a long surname left out."""
    start = key.rfind("-") + 1
    return [key[:at] + key[at + 1 :] for at in range(start + 1, len(key) - 1)] if start and len(key) - start > 6 else []


def likely_type(name: str) -> SpeakerType | None:
    """For a name that no article gives a type."""
    if name in lexicon().places or any(word.isupper() and len(word) > 2 for word in name.split()):
        return "organization"
    first, _, rest = name.partition(" ")
    is_plain = first.lower().partition("-")[0] in lexicon().common and first not in lexicon().given
    return "person" if rest and not is_plain else None


def name_parts(name: str, kind: SpeakerType) -> NameParts:
    if _JAPANESE.search(name):
        return NameParts(plain_key(_JAPANESE_LEGAL_FORMS.sub("", name)).replace("-", ""))
    return _person(name) if kind == "person" else _body(name)


def _person(name: str) -> NameParts:
    words = [key for word in name.split() if (key := plain_key(word))]
    if len(words) < 2 or "(" in name:
        return NameParts(plain_key(name))
    suffix = [words.pop()] if words[-1] in _SUFFIXES and len(words) > 2 else []
    if len(words) > 2 and len(words[0]) == 1 and len(words[1]) > 1:
        del words[0]
    middle = "".join(word if len(word) <= 2 else word[0] for word in words[1:-1])
    return NameParts("-".join([NICKNAMES.get(words[0], words[0]), words[-1], *suffix]), middle, (words[-1],))


def _body(name: str) -> NameParts:
    words = plain_key(name).replace("isation", "ization").replace("centre", "center").split("-")
    while len(words) > 1 and (words[-1] in LEGAL_FORMS or words[-1] == "and"):
        words.pop()
    if len(words) > 1 and (words[0] == "the" or (words[0] == "us" and len(words) > 2)):
        del words[0]
    if words[0] in ("department", "ministry") and words[1:2] == ["of"]:
        words = [word for word in words[2:] if word != "the"] + words[:1]
    elif "and" in words[4:]:  # "Centers for Disease Control" is as often written with "and Prevention"
        words = words[: words.index("and", 4)]
    if len(words) > 2 and words[-1] == "ministry":  # "Japan's" and "Japanese" begin alike
        words[0] = words[0][:4]
    if len(words) > 2:
        words = [word.removesuffix("s") for word in words]
    acronyms = initials(name) | ({f"DO{words[0][:1]}"} if words[1:] == ["department"] else set())
    return NameParts("-".join(words), "", tuple(sorted({own.lower() for own in acronyms if len(own) > 2})))
