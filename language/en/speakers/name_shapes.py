"""The shape of a name: where it starts, which of its words are titles, and whether it is a person's or a body's."""

from ....core.records import SpeakerType
from ..dates.verbs import CLAUSE_OPENERS, DETERMINERS, PREPOSITIONS
from .words import BETWEEN, BODIES, JOINERS, LEGAL_FORMS, ROLES, TITLES, lexicon

PRONOUNS: dict[str, SpeakerType] = {"he": "person", "she": "person", "it": "organization", "they": "unnamed"}
OPENERS = (
    CLAUSE_OPENERS
    | BETWEEN
    | set(
        """yet however meanwhile now watch after before what though under according contrary recent instead indeed
    separately despite former how was january february march july september october november december""".split()
    )
)
"""Words that may stand before a subject, and have a capital without being part of its name."""
PARTICLES = frozenset("de van von al el bin".split())
_NEVER_NAMES = OPENERS | DETERMINERS | PREPOSITIONS | PRONOUNS.keys() | {"i", "we", "you", "there", "one", "to"}
_PARTIES = frozenset("democrat republican democratic gop labour conservative".split())


def is_capitalised(word: str) -> bool:
    if not word[0].isupper():
        return word[:3] in ("al-", "el-") or word in ("corp", "inc")
    if word[-1] in ":),":
        return False
    return word.lower().partition("'")[0] not in _NEVER_NAMES or word in ("US", "First")


def joins(words: list[str], at: int) -> bool:
    """Whether a small word stands inside a name: "Bank of Kessland", but not "Ada Penrose of Acme"."""
    if words[at] not in JOINERS or not 0 < at < len(words) - 1 or not is_capitalised(words[at - 1]):
        return False
    if not is_capitalised(words[at + 1 + (words[at + 1] == "the" and at + 2 < len(words))]):
        return False
    before = words[at - 1].lower()
    if words[at] in ("of", "for", "on"):
        is_surname = at > 1 and words[at - 2] in lexicon().given
        return (
            before in BODIES
            or before in TITLES
            or (before in lexicon().common and noun_of(before) not in ROLES and not is_surname)
        )
    return words[at] != "and" or at < 2 or words[at - 2] not in lexicon().given


def name_start(words: list[str]) -> int:
    """Where the capitalised words at the end begin."""
    at = len(words)
    while at:
        word = words[at - 1]
        is_inner = at < len(words) and (joins(words, at - 1) or (word == "the" and joins(words, at - 2)))
        is_owner = at < len(words) and word.endswith("'s") and words[at].lower() not in LEGAL_FORMS | {"investors"}
        if is_owner or not (is_inner or is_capitalised(word)):
            break
        at -= 1
    return at


def noun_of(word: str) -> str:
    """In lower case, and singular if it is a role."""
    word = word.lower().rstrip(".")
    return word[:-1] if word[-1:] == "s" and word[:-1] in ROLES else word


def without_labels(run: list[str]) -> list[str]:
    """Without a site's "JUST WATCHED" before the name, or a ticker symbol after it."""
    if run[-1].isupper() and run[0].isupper():
        return run
    has_ticker = run[-1].isupper() and len(run[-1]) > 1 and run[-1].lower() not in LEGAL_FORMS
    end = next((at + 1 for at in range(1, len(run) - 1) if has_ticker and run[at].lower() in LEGAL_FORMS), len(run))
    common = lexicon().common
    return [word for word in run[:end] if not (word.isupper() and len(word) > 3 and word.lower() in common)] or run


def said_once(run: list[str]) -> list[str]:
    """Some sites paste a person's full name after the name."""
    at = run.index(run[-1])
    if at == len(run) - 1:
        return run
    return run[: at + 1] if at else run[at + 1 :]


def first_of_two(name: list[str]) -> list[str]:
    """Of "Acme Inc and Vane Inc" or "China and Japan" the first. Empty for one name, such as "Vane and Co"."""
    if "and" not in name[1:-1]:
        return []
    first = name[: name.index("and")]
    if name[len(first) + 1 :][:2] == ["Co", "and"]:
        return name[: len(first) + 2]
    is_whole = first[-1].lower() in LEGAL_FORMS or " ".join(first) in lexicon().places or first[0] in lexicon().given
    return (
        first
        if (is_whole or (first[0].isupper() and len(first[0]) > 2)) and name[-1].lower() not in ("co", "sons")
        else []
    )


def without_titles(run: list[str]) -> tuple[list[str], str]:
    """ "Bank Governor Penrose" is Penrose, but "General Motors" and "Justice Department" are whole."""
    last = run[-1].lower().rstrip(".")
    if (last in BODIES or last in LEGAL_FORMS) and not (len(run) > 1 and run[-2].lower().rstrip(".") in ("mr", "ms")):
        return run, ""
    common, given = lexicon().common, lexicon().given
    titled = [
        at
        for at, word in enumerate(run[:-1])
        if noun_of(word) in TITLES or (word.lower() in _PARTIES and "of" not in run)
    ]
    if titled == [0] and run[0] == "General" and run[1] not in given:
        return run, ""
    name, title = (run[titled[-1] + 1 :], noun_of(run[titled[-1]])) if titled else (run, "")
    first = next((at for at, word in enumerate(name[:-1]) if word in given), None)
    if name[0] in JOINERS - PARTICLES:  # "Secretary of State Ada Penrose"
        return (name[first or 2 :], title) if len(name) > 2 else (name, "")
    if first and len(name) - first <= 3 and (title or last not in common) and "of" not in name[first:]:
        leading = name[first - 1]
        if (
            leading.lower() in common
            or leading.endswith(("man", "born"))
            or leading.isupper()
            or leading in lexicon().places
            or first > 1
        ):
            return name[first - (len(leading) == 2 and leading[1] == ".") :], title
    return name, title


def type_of(name: list[str]) -> SpeakerType | None:
    known, lower = lexicon(), [word.lower().rstrip(".") for word in name]
    whole = " ".join(name)
    if lower[-1] in BODIES or not LEGAL_FORMS.isdisjoint(lower[1:]) or not {"of", "for", "on", "&"}.isdisjoint(lower):
        return "organization"
    if len(name) == 1:
        return "organization" if whole.isupper() or whole in known.places or whole in known.bodies else None
    if whole in known.places or "and" in lower:
        return "organization"
    if (name[0] in known.given or len(lower[0]) == 1 or "." in name[0][:2]) and len(name) <= 4 and name[0] != "U.S.":
        return "person"
    is_plain = lower[-1] in known.common or (len(name) > 2 and any(word in known.common for word in lower))
    if is_plain or len(name) > 3 or name[0] in known.places or name[-1] in known.places or not BODIES.isdisjoint(lower):
        return "organization"
    return None


def body_in(words: list[str]) -> str | None:
    """The last name among some words, without its possessive."""
    end = max(
        (at + 1 for at, word in enumerate(words) if is_capitalised(word) and noun_of(word) not in ROLES), default=0
    )
    words = [*words[: end - 1], words[end - 1].removesuffix("'s")] if end else []
    run = words[name_start(words) :]
    if not run or (len(run) == 1 and _is_ordinary(run[0].lower())):
        return None
    name = without_titles(run)[0]
    return None if name[0] in JOINERS else " ".join(name)


def _is_ordinary(word: str) -> bool:
    return (word in lexicon().common or word in BETWEEN) and word not in BODIES


def is_nationality(name: str) -> bool:
    return name.endswith(("ese", "ian", "ish", "can", "ench", "man")) and name.split()[-1] not in lexicon().bodies
