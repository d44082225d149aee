"""Acts: a verb's forms, the words that report it done, and the words that report it undone."""

from functools import cache

from ..acts import Acts
from .inflection import BASES
from .stems import stem

TABLE = [
    ("win elect reelect defeat beat clinch carry prevail", "victory capture secure", "lose concede loss oust unseat"),
    ("lose", "defeat concede oust unseat loss beat", "win victory reelect survive"),
    (
        "pass approve adopt ratify confirm endorse clear vote accept enact",
        "passage approval confirmation sign law",
        "reject block defeat fail pull kill veto",
    ),
    ("reject block oppose defeat filibuster", "fail kill", "pass approve confirm adopt"),
    ("veto", "override", "sign"),
    ("sustain uphold", "", "override overturn strike"),
    ("sign", "enact law", "veto refuse"),
    (
        "acquire buy purchase merge sell divest tender",
        "complete acquisition sale merger takeover consummate close",
        "terminate rescind withdraw end",
    ),
    ("nominate name pick appoint choose select tap replace succeed", "nomination confirm swear announce", "withdraw"),
    ("resign leave step retire quit depart", "resignation departure former outgoing exit", "stay remain"),
    ("stay remain continue keep", "", "resign quit drop suspend leave end withdraw exit fire"),
    ("run seek enter challenge", "announce launch declare candidacy bid", "decline rule"),
    ("announce unveil release publish issue launch introduce propose present outline reveal submit file offer", "", ""),
    (
        "meet visit travel attend host hold go head return convene debate discuss",
        "arrive meeting trip talks gather land summit",
        "skip boycott",
    ),
    ("speak address testify appear deliver", "speech testimony hearing remarks", "decline refuse"),
    ("open begin start resume reopen commence", "launch underway inaugurate", "halt"),
    ("close end expire shut stop halt cease lapse", "shutdown closure", "extend avert renew reopen"),
    ("complete finish build", "open completion", "halt"),
    ("raise rise increase boost grow climb hike", "jump gain", "cut lower fall drop decline"),
    ("cut lower fall reduce drop decline", "reduction", "raise rise increase"),
    ("impose apply", "slap effect", "lift spare waive"),
    ("reach agree settle", "agreement deal accord strike", "collapse fail deadlock break"),
    ("withdraw pull repeal rescind lift cancel", "end terminate revoke", "fail keep"),
    ("sentence convict charge indict plead", "guilty", "acquit dismiss"),
    ("rule decide", "ruling decision strike uphold", ""),
    ("strike walk", "stoppage", "avert"),
]
UNDOING = "cancel postpone scrap abandon delay terminate withdraw shelve collapse fail reject suspend reverse rescind"
LIGHT = "be have do make take get go give hold come put see use try continue begin"
"""Verbs whose object says more than they do."""


def lemma(word: str) -> str:
    """The stem of a word's base form: "won" and "winning" are both "win"."""
    word = word.lower()
    return stem(BASES.get(word, word))


@cache
def _spellings(act: str) -> frozenset[str]:
    """A lemma and the stems of its irregular forms, which an index keeps apart."""
    return frozenset({act} | {stem(form) for form, base in BASES.items() if stem(base) == act})


ACTS = Acts(
    lemma,
    _spellings,
    TABLE,
    UNDOING,
    LIGHT,
)
