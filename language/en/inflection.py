"""The past tense of a verb, and the forms that an index keeps apart from its base."""

import re

_IRREGULAR = """arise arose arisen; bear bore borne; beat beat beaten; become became; begin began begun; bend bent; bet;
    bid; bind bound; bite bit bitten; bleed bled; blow blew blown; break broke broken; breed bred; bring brought;
    broadcast; build built; burst; buy bought; cast; catch caught; choose chose chosen; cling clung; come came; cost;
    creep crept; cut; deal dealt; dig dug; do did done; draw drew drawn; drink drank drunk; drive drove driven;
    eat ate eaten; fall fell fallen; feed fed; feel felt; fight fought; find found; fit; flee fled; fly flew flown;
    forbid forbade forbidden; forecast; forget forgot forgotten; forgive forgave forgiven; forgo forwent forgone;
    freeze froze frozen; get got; give gave given; go went gone; grow grew grown; hang hung; have had; hear heard;
    hide hid hidden; hit; hold held; hurt; keep kept; know knew known; lay laid; lead led; leave left; lend lent; let;
    lie lay; light lit; lose lost; make made; mean meant; meet met; mislead misled; offset; outgrow outgrew outgrown;
    outspend outspent; overcome overcame; override overrode overridden; oversee oversaw overseen;
    overtake overtook overtaken; overthrow overthrew overthrown; pay paid; put; quit; read; rebuild rebuilt;
    redraw redrew redrawn; repay repaid; resell resold; reset; retake retook retaken; rethink rethought;
    rewrite rewrote rewritten; rid; ride rode ridden; ring rang rung; rise rose risen; run ran; say said; see saw seen;
    seek sought; sell sold; send sent; set; shake shook shaken; shed; shine shone; shoot shot; show showed shown;
    shrink shrank shrunk; shut; sing sang sung; sink sank sunk; sit sat; sleep slept; slide slid; speak spoke spoken;
    speed sped; spend spent; spin spun; split; spread; spring sprang sprung; stand stood; steal stole stolen;
    stick stuck; strike struck; swear swore sworn; sweep swept; swim swam swum; swing swung; take took taken;
    teach taught; tear tore torn; tell told; think thought; throw threw thrown; undercut; undergo underwent undergone;
    understand understood; undertake undertook undertaken; underwrite underwrote underwritten; undo undid undone;
    unwind unwound; uphold upheld; upset; wake woke woken; wear wore worn; win won; wind wound;
    withdraw withdrew withdrawn; withhold withheld; withstand withstood; write wrote written"""
FORMS = {forms[0]: forms[1:] or forms for forms in map(str.split, _IRREGULAR.split(";"))}
"""By base form: the past tense, then the participle if it differs."""
BASES = {form: base for base, forms in FORMS.items() for form in forms}

# One syllable that ends in a single vowel and consonant, or a longer verb that is stressed on such an ending.
_DOUBLES = re.compile(
    r"(?:^|-)[^aeiou]*(?:qu)?[aeiou][^aeiouwxy]$|(?:[^i]mit|[^f]fer|cur|pel|trol|nrol|quip|quit|gret|rebut)$"
)
_UNSTRESSED = frozenset("limit vomit summit".split())


def past_tense(base: str) -> str:
    """Of any verb but "be"."""
    prefix, hyphen, verb = base.rpartition("-")
    if verb in FORMS:
        return prefix + hyphen + FORMS[verb][0]
    if base.endswith("e"):
        return base + "d"
    if re.search("[^aeiou]y$", base):
        return base[:-1] + "ied"
    return base + base[-1] * bool(_DOUBLES.search(base) and base not in _UNSTRESSED) + "ed"
