"""Word classes: just enough grammar to tell "hopes to open" from "went to Leeds", without a tagger."""

from ..dates.verbs import IRREGULAR_PAST, NOT_PAST

# Each is a word class of its own. These point ahead, or say that something once did.
CUES = {
    "will": "will shall won't 'll gonna",
    "would": "would wouldn't 'd",
    "could": "could may might",
    "can": "can can't cannot couldn't",
    "should": "should must ought shouldn't",
    "to": "to",
    "intends": """plans plan hopes hope intends intend aims aim vows vow promises promise pledges pledge threatens
        threaten agrees agree proposes propose prepares prepare decides offers readies eyes mulls weighs considers""",
    "intending": """planning hoping intending aiming vowing promising pledging threatening proposing preparing
        considering weighing mulling gearing bracing""",
    "intended": """planned hoped intended vowed promised pledged threatened agreed proposed decided offered
        committed contracted""",
    "expects": """expects expect predicts predict forecasts forecast anticipates anticipate projects foresees foresee
        sees fears fear warns warn expecting predicting forecasting anticipating projecting""",
    "expected": "expected predicted anticipated projected forecasted feared tipped",
    "due": "due scheduled slated set poised likely unlikely going bound payable ready supposed",
    "wants": """wants want wanted seeks seek seeking tries try trying needs need urges urge urged urging asks
        asked calls calling demands demanding pushing looking working""",
    "ahead": """next upcoming coming forthcoming future soon ahead pending imminent looming impending eventually
        someday awaiting awaits prospect prospects outlook deadline potential possible possibility expectations""",
    "timetable": """begins starts opens expires ends matures resumes faces face facing convenes arrives heads
        takes effective""",
    "if": "if unless whether once until",
}
# These carry a clause's tense, and so govern the cues after them.
VERBS = {
    "is": "is are am 're 'm isn't aren't",
    "was": "was were wasn't weren't",
    "has": "has have 've hasn't haven't having",
    "had": "had hadn't",
    "be": "be being",
    "been": "been",
    "does": "do does don't doesn't",
    "did": "did didn't",
    "says": "says say saying tells believes believe thinks think argues argue adding hints suggests insists",
    "said": "said told announced added stated confirmed warned wrote indicated suggested noted argued insisted",
    "thought": "thought knew believed felt realized assumed imagined worried wondered recalled",
    "past": "",
}
OTHERS = {
    "this": "this",
    "the": "the these those his her its their our my your",
    "a": "a an any no some every",
    "i": "i we",
    "you": "you",
    "he": "he she they",
    "it": "it there",
    "that": "that",
    "which": "which who what where how why",
    "when": "when after before while as because since although though",
    "and": "and or but",
    "in": "in on at during",
    "by": "by within through",
    "for": "for",
    "of": "of from with about into over against than under",
    "not": "not never",
    "then": "originally initially previously later earlier ago ultimately",
    "publisher": """newsletter newsletters subscribe unsubscribe inbox redistributed republished rewritten
        reproduced click advertisement cookies moderated""",
    "piece": "story article post page transcript copy material column blog video",
    "'s": "'s",
    ",": ",",
    ".": ". !",
    "?": "?",
    ":": ": ; — – (",
    '"': '" “ ”',
    **dict.fromkeys(("name", "number", "verb", "verbs", "ing", "word", "mark", "edge"), ""),
}
SKIPPED = frozenset(
    """also now still already just only currently widely really actually probably certainly definitely formally
    officially tentatively reportedly even all both further very quite simply""".split()
)
"""Adverbs that would come between a cue and its verb."""

SMALL_IN_TITLES = frozenset("a an and as at but by for from in of on or the to with vs is".split())
"""Words that title case leaves in lower case."""

# A cue word after one of these is a noun or a name: "a strong will", "against her will", "Mrs May".
NOUN_MARKERS = frozenset("a the his her their its my our your of at free good ill political strong own last".split())

_CLASS_OF = {word: name for group in (OTHERS, VERBS, CUES) for name, words in group.items() for word in words.split()}


def word_class(word: str, verbs: frozenset[str]) -> str:
    """The class of a lower-case word. `verbs` holds the base forms that were seen after modals."""
    if word in _CLASS_OF:
        return _CLASS_OF[word]
    if word[0].isdigit():
        return "number"
    if not word[0].isalpha():
        return "mark"
    if word in verbs:
        return "verb"
    if word in IRREGULAR_PAST or (word.endswith("ed") and word not in NOT_PAST):
        return "past"
    if word.endswith("ing") and len(word) > 4:
        return "ing"
    return "verbs" if word.endswith("s") and word[:-1] in verbs else "word"
