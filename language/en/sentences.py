"""Sentence boundaries in news text: hard-wrapped lines, abbreviations and headlines included."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...core.records import Span
from ..spans import add_sentence

WRAPPED_WIDTH = 132
"""A line longer than a line printer's was not wrapped by a machine."""

# These lead into a name or a phrase, so no sentence ends on them.
LEADING = frozenset(
    """mr mrs ms messrs mme mlle dr drs prof rev revd fr hon rt sen sens rep reps gov govs pres
    amb atty supt insp det gen lt lieut col maj capt cpt cmdr cdr adm sgt cpl pvt pfc spc brig
    mt ft v vs viz cf e.g i.e approx wm thos geo chas jas robt""".split()
)
# These end a sentence only before a word that opens sentences.
AMBIGUOUS = frozenset(
    """inc corp co cos ltd plc bros jr sr esq st ave blvd rd dept univ assn assoc etc al
    jan feb mar apr jun jul aug sep sept oct nov dec tue tues thu thur thurs fri inst ult prox
    ala ariz calif colo conn fla ga kan kans ky md mich minn mont neb nev okla tenn va vt wis
    wyo ind oz lb lbs pp nos vol est govt ph.d""".split()
)
# Abbreviations when capitalized, ordinary words otherwise.
AMBIGUOUS_NAMES = frozenset("No Ill Mass Miss Wash Ore Ark Del La Pa Mo Tex Mon Wed Sat Sun Art Fig".split())
_EXCLAIMED = ("Yahoo", "Jeopardy")
_DOUBTFUL_ENDINGS = frozenset(word[-3:].lower() for word in (*LEADING, *AMBIGUOUS, *AMBIGUOUS_NAMES, *_EXCLAIMED))
"""A stop after any other three letters ends a sentence, if a space follows."""
OPENERS = frozenset(
    """A After All Also Although Among An And Another As At Because Before Both But By Despite
    During Each Earlier Even For From He Her Here His How However I If In Instead It Its Last
    Later Many Meanwhile More Most Mr Mrs Ms My No Not Now On One Other Others Our She Since So
    Some Still Such That The Their Then There These They This Those Though To Under We What When
    Where While Who Why With Yet You""".split()
)
# A line that ends on one of these was wrapped, however short it is.
CONNECTIVES = frozenset(
    """a an the of to in on at by for from with and or but that as its his her their is are was
    were will would be has have had said next last""".split()
)

# A search for one character is many times as fast as one for any of several, so the patterns read a plainer copy.
_STAND_INS = dict.fromkeys("!?…", ".") | dict.fromkeys("\r\f\u2028\u2029", "\n")
_SPACED = r"""\.*+["'”’)\]]*+\s++(?=["'“‘(\[<$£€—–-]*+ ?[^\W_a-z])"""
# A lost space: one stop, then a capitalized word that does not go on as an address or a call does.
_UNSPACED = r"""(?<=[a-z\d%)"”’]\.)["”’)]?(?=[“‘]?(?:[A-Z][a-z]++|[AI](?=[ '’]))(?![\w/@(]))"""
_STOP = re.compile(rf"\.(?<!\.\.)(?:{_SPACED}|{_UNSPACED})")
_ADDRESS = re.compile(r"(?:[/@]|\bwww\.)\S*$")
_DOMAINS = frozenset("Com Org Net Gov Edu Info Co Io Tv".split())
_BREAK = re.compile(r"\n\s*+")
_WORD_BEFORE = re.compile(r"[\w.&]*")
_WORD_AFTER = re.compile(r"""["'“‘(\[]*([A-Za-z]+)(\.?)([a-z]?)""")
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]")
_BULLETS = ("• ", "* ", "- ", "· ")


def split_sentences(text: str) -> list[Span]:
    """Spans in order, trimmed of white space. Together they hold every letter and digit."""
    spans: list[Span] = []
    plain = text
    for mark, stand_in in _STAND_INS.items():
        plain = plain.replace(mark, stand_in)
    for start, end in _paragraphs(text, [gap.span() for gap in _BREAK.finditer(plain)]):
        for stop in _STOP.finditer(plain, start, end):
            if _ends_sentence(text, start, stop):
                add_sentence(spans, text, start, stop.end())
                start = stop.end()
        add_sentence(spans, text, start, end)
    return spans


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    at = stop.start()
    if not stop[0][-1].isspace() and not _lost_its_space(text, start, stop):
        return False
    if (ending := text[at - 3 : at]).isalpha() and ending.lower() not in _DOUBTFUL_ENDINGS:
        return True
    if text[at] != ".":
        return not text.endswith(_EXCLAIMED, 0, at)
    backwards = _WORD_BEFORE.match(text[max(start, at - 12) : at][::-1])
    word = backwards[0][::-1] if backwards else ""
    lower = word.lower()
    closed = text[at + 1] in "\"'”’)].!?…"
    if lower in LEADING and not closed:
        return False
    if word.isdigit():
        return not (len(word) <= 2 and at - len(word) == start)  # the number of a list item
    initial = len(word) == 1 and word.isupper()
    if initial or lower in AMBIGUOUS or word in AMBIGUOUS_NAMES or ("." in word and _DOTTED.fullmatch(word)):
        after = _WORD_AFTER.match(text, stop.end())
        if after is None or (len(after[1]) == 1 and after[2]):
            return False
        return after[1] in OPENERS or (closed and text[at + 1] != ")")
    return True


def _lost_its_space(text: str, start: int, stop: re.Match[str]) -> bool:
    """Whether a stop with a word right after it stands between sentences, and not inside a name or an address."""
    before = text[max(start, stop.start() - 80) : stop.start()]
    after = _WORD_AFTER.match(text, stop.end())
    if after is None or text[stop.start()] == "…" or after[3] or after[1] in _DOMAINS or _ADDRESS.search(before):
        return False
    # "Africa.They" is two sentences, but "Stand.Earth" may be a name.
    last_word = before.rpartition(" ")[2]
    return after[1] in OPENERS or len(stop[0]) > 1 or (len(last_word) > 2 and last_word.islower())


def _paragraphs(text: str, breaks: list[Span]) -> Iterator[Span]:
    """Stretches between the line breaks that the writer meant."""
    start = line_start = 0
    for (end, after), (next_end, _) in pairwise([*breaks, (len(text), 0)]):
        if _is_meant(text[end:after], text[line_start:end], text[after:next_end], line_start == start):
            yield start, end
            start = after
        line_start = after
    yield start, len(text)


def _is_meant(gap: str, line: str, following: str, opens_paragraph: bool) -> bool:
    if gap == "\n\n" and not following[:1].islower():  # the usual break, which the rules below would also accept
        return True
    gap = gap.replace("\r\n", "\n")
    line = line.rstrip()
    if not line or not following:
        return True
    if len(gap.strip(" \t\xa0")) > 1:  # a blank line
        return not (following[0].islower() and (line[-1].islower() or line[-1] == ","))
    if following[0].islower():
        return False
    if following.startswith(_BULLETS) or len(line) > WRAPPED_WIDTH or len(following) > WRAPPED_WIDTH:
        return True
    if line[-1] in ",-&" or line.rpartition(" ")[2] in CONNECTIVES:
        return False
    if len(gap) > 2 or gap.endswith("\t"):  # an indented paragraph or table row
        return True
    if line[-1] == ".":
        return False  # left to the full stop, which may close an abbreviation
    if opens_paragraph and line.isupper() and not following.isupper():
        return True
    first_word = following.partition(" ")[0]
    if opens_paragraph and first_word in OPENERS and first_word not in ("I", "Mr", "Mrs", "Ms"):
        return True
    # A wrapped line is full: the next word would not have fitted on it.
    return len(line) + len(first_word) < 0.6 * len(following) and not opens_paragraph
