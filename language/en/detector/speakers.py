"""Who made a prediction, where its sentence names them. "He" and "analysts" are not names."""

import re
from itertools import pairwise

SPEECH = """said says say told tells announced announces predicted predicts forecast forecasts warned warns added
    expects expect estimated estimates wrote tweeted promised promises vowed vows pledged pledges threatened
    threatens insisted insists believes argued argues stated confirmed suggested declared noted reported"""
AFTER_VERB = frozenset("said says added predicted predicts warned warns wrote insisted argued noted".split())
"""The verbs that can stand before their speaker, as in `"...," said Ada Penrose`."""
TITLES = frozenset(
    """mr mrs ms miss dr prof professor sir rev sen senator rep gov governor president chairman chairwoman chair
    secretary minister leader speaker director mayor councillor chancellor commissioner ceo officer executive
    judge justice gen general adviser advisor ambassador spokesman spokeswoman
    administrator whip president-elect""".split()
)
ROLES = frozenset(
    "officials official spokesman spokeswoman spokesperson analysts sources executives economists".split()
)
NOT_NAMES = frozenset(
    """he she it they we i you the a an but and some many most others one both this that these those his her
    its their there if when while as in on at after also however meanwhile earlier still yet so no another
    other several critics experts traders dealers bankers scientists researchers supporters opponents authorities
    police people prosecutors observers forecasters diplomats reports polls nobody everyone who what which
    monday tuesday wednesday thursday friday saturday sunday yesterday today last asked now then later
    separately industry market company government banking trade brokers lawmakers aides advocates""".split()
)
JOINERS = frozenset("of for de van von der bin al la & and".split())
PREPOSITIONS = frozenset("in at on from with to by about against".split())
BETWEEN = frozenset("has have had also later earlier then now recently today yesterday already previously".split())
NOUNS = frozenset("forecast forecasts estimates promises pledges vows".split())
"""Verbs of saying that are as often nouns."""
WORDS_BEFORE = 24
LONGEST_NAME = 8

EXAMPLES = [
    ('"The bridge will open in May," said Ada Penrose, the harbour engineer.', "Ada Penrose"),
    ("Acme Corp. said it will close the plant.", "Acme Corp."),
    ("Prices will rise, the Bank of Kessland predicted.", "Bank of Kessland"),
    ("Senate Majority Leader Ada Penrose (D-Ohio) has said she will run.", "Ada Penrose"),
    ("Ada Penrose, the harbour engineer, expects it to open soon.", "Ada Penrose"),
    ("Rates could fall, according to the Kessland Institute.", "Kessland Institute"),
    ("Treasury officials said the deficit would shrink.", "Treasury officials"),
    ("On Monday Mrs Penrose told reporters that she would stand.", "Penrose"),
    ("Acme Corp <ACME> said it will buy the yard.", "Acme Corp"),
    ("ACME SAYS IT WILL CLOSE YARD", "ACME"),
    ("It will open, the council leader, Ada Penrose, told members.", "Ada Penrose"),
    ("Traders in New York said prices would rise.", None),
    ("He said Ada Penrose will resign.", None),
    ("Analysts said prices would rise.", None),
    ("The Kessland forecast will be published soon.", None),
    ("The bridge will open next year.", None),
]

_VERBS = frozenset(SPEECH.split()) | {"according"}
_ASIDE = re.compile(r"\s*(?:\([^()]{1,40}\)|<[A-Z.]{1,12}>|, [RDI]-[\w.]{2,12},)$")
_APPOSITION = re.compile(r"(?<=[\w)]), ([^,\"“”]{1,90}),$")
_ABBREVIATION = re.compile(r"(?:\w\.)+|(?:Corp|Inc|Co|Ltd|Jr|Sr|St|Mr|Mrs|Ms|Dr|Sen|Rep|Gov|Gen|Prof|Rev)\.")
_QUOTES = "\"'“”‘’<>("


def speaker(sentence: str) -> str | None:
    """The first name that stands with a verb of saying, without its titles."""
    words = sentence.split()
    lower = sentence.lower().replace(",", " ").replace(".", " ").split()
    if _VERBS.isdisjoint(lower):
        return None
    in_capitals = sum(word[0].islower() for word in words) * 4 < len(words)
    for at, word in enumerate(words):
        verb = word.rstrip(".,:;").lower()
        if verb not in _VERBS or (word[0].isupper() and not in_capitals and verb != "according"):
            continue
        if name := _of_verb(words, at, verb, in_capitals):
            return name
    return None


def _of_verb(words: list[str], at: int, verb: str, in_capitals: bool) -> str | None:
    before, after = words[max(at - WORDS_BEFORE, 0) : at], words[at + 1 : at + 2 + LONGEST_NAME]
    if in_capitals:  # every word looks like a name, so only a short subject is believed
        subject = " ".join(before).rpartition(",")[2].split()
        return _name_before(subject) if len(subject) <= 3 and verb.endswith("s") and verb not in NOUNS else None
    if verb == "according":
        return _name_after(after[1:])
    if verb in NOUNS and after[:1] not in (["that"], ["a"], ["to"], []):
        return None
    closing = before[-1] if before and verb in AFTER_VERB and words[at][-1].isalpha() else ""
    if closing.endswith(","):  # either `Penrose, the engineer, said` or `It will open, said Penrose`
        return _name_before(before) or _name_after(after)
    return _name_after(after) if closing.rstrip(_QUOTES).endswith((",", "?", "!")) else _name_before(before)


def _name_before(words: list[str]) -> str | None:
    """The subject, with any description that follows it between commas taken off."""
    while words and words[-1] in BETWEEN:
        words = words[:-1]
    text = _ASIDE.sub("", " ".join(words))
    if apposition := _APPOSITION.search(text):
        described = _ASIDE.sub("", text[: apposition.start()]).split()
        inner = apposition[1].split()
        is_name = all(_is_name(word) or word in JOINERS for word in inner)
        return _last_name_in(described) or (_without_titles(inner) if is_name else None)
    return _last_name_in(text.split())


def _last_name_in(words: list[str]) -> str | None:
    role = [words.pop()] if words and words[-1].lower() in ROLES else []
    name: list[str] = []
    for word in reversed(words[-LONGEST_NAME:]):
        bare = word.strip("<>")
        if not _ends_cleanly(bare) or not (_is_name(bare.lstrip(_QUOTES)) or (name and bare in JOINERS)):
            break
        name.insert(0, bare.lstrip(_QUOTES))
        if bare[0] in _QUOTES:
            break
    outside = words[: len(words) - len(name)]
    if outside and (outside[-1] in PREPOSITIONS or name[:1] in (["of"], ["for"])) and not _has_title(name):
        return None  # "traders in New York said": the name is not the subject
    found = _without_titles(name)
    return " ".join([found, *role]) if found else None


def _name_after(words: list[str]) -> str | None:
    name: list[str] = []
    for word in words[(words[:1] == ["the"]) :][:LONGEST_NAME]:
        bare = word if _ends_cleanly(word) else word.rstrip(".,;:" + _QUOTES)
        if not (_is_name(bare) or (name and (bare in JOINERS or bare in TITLES))):
            break
        name.append(bare)
        if bare != word:
            break
    return _without_titles(name)


def _has_title(name: list[str]) -> bool:
    return any(word.lower().rstrip(".") in TITLES for word in name)


def _ends_cleanly(word: str) -> bool:
    """Whether no punctuation closes a phrase after the word."""
    return word[-1:].isalnum() or word == "&" or bool(_ABBREVIATION.fullmatch(word.lstrip(_QUOTES)))


def _is_name(word: str) -> bool:
    return word[:1].isupper() and word.lower() not in NOT_NAMES and word.lower() not in ROLES


def _without_titles(name: list[str]) -> str | None:
    while name and name[-1] in JOINERS:
        name = name[:-1]
    # "Bank Governor Penrose" is Penrose, but "General Motors" and "Secretary of State" are whole.
    titled = [
        i
        for i, (word, following) in enumerate(pairwise(name))
        if word.lower().rstrip(".") in TITLES and following != "of" and (i or word != "General")
    ]
    name = name[titled[-1] + 1 :] if titled else name
    while name and name[0] in JOINERS:
        name = name[1:]
    is_only_a_title = len(name) == 1 and name[0].lower().rstrip(".") in TITLES
    return " ".join(name) if name and not is_only_a_title and not name[-1].endswith(("'s", "’s")) else None
