"""The words that attribution knows. The long lists are taught by the parser; see `training/name_lexicon.py`."""

import json
from functools import cache
from typing import NamedTuple

from ..dates.verbs import SPEECH
from ..shipped import MODELS

LEXICON = MODELS / "names.json"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SAYING = SPEECH | _words(
    """adds announces argue argued argues warn warns writes insist insisted insists explains suggests acknowledged
    admitted conceded concede cautioned asserted claimed contended contends stressed emphasized reiterated testified
    replied responded continued concluded concludes commented predict predicted predicts speculated signaled hinted
    promised vowed pledged threatened assured cited revealed reaffirmed maintained sworn swore retorted remarked
    observed write quipped opined"""
)
"""Verbs of saying: those that show tense to the date tagger, and more."""
FORESEEING = _words(
    """expects expect believes believe thinks think anticipates anticipated foresees foresee sees estimated estimate
    estimates forecast forecasts projected projects promises vows pledges threatens fears found finds notes claims
    calculated calculates showed shows concluded"""
)
"""These are often nouns or mean something else, so they need a clear subject and something to foresee."""
REPORTING = _words(
    """saying warning predicting arguing adding stating announcing noting vowing promising insisting estimating
    confirming telling claiming suggesting pledging threatening explaining indicating forecasting projecting
    expecting"""
)
"""Participles, whose speaker is the subject of the sentence."""
PREDICTIONS = _words(
    """forecast forecasts estimate estimates projection projections prediction predictions promise promises pledge vow
    threat warning admission announcement assertion claim analysis"""
)
"""As in "the bank's forecast of"."""
AHEAD = _words("will would could may might should won't shall going likely unlikely expected expects plans scheduled")
"""They mark the clause that looks ahead."""
BETWEEN = _words(
    """has have had also later earlier then now recently today yesterday already previously still again further once
    does did do not long first thus far repeatedly since even both all last this on week month year night morning
    afternoon here monday tuesday wednesday thursday friday saturday sunday"""
)
"""What may stand between a subject and its verb, besides adverbs in -ly."""

TITLES = _words(
    """mr mrs ms miss dr prof professor sir lord rev sen senator rep representative congressman congresswoman gov
    governor president chairman chairwoman chair secretary minister premier leader speaker director mayor sheriff
    councillor chancellor commissioner ceo officer executive chief judge justice gen general adm admiral col lt adviser
    advisor ambassador envoy spokesman spokeswoman spokesperson administrator whip president-elect pope bishop king
    queen prince sheikh ayatollah attorney counsel treasurer comptroller manager engineer economist analyst strategist
    lady coach taoiseach pm assemblyman secretary-general director-general undersecretary"""
)
SPOKESPEOPLE = _words("spokesman spokeswoman spokesperson")
ROLES = TITLES | _words(
    """official source aide trader dealer banker broker diplomat delegate expert scientist researcher lawmaker critic
    advocate observer forecaster investor insider supporter opponent prosecutor lawyer author democrat republican
    conservative liberal member producer operator participant doctor activist candidate nominee people police staff
    authorities congressmen backer many some most others few everyone"""
)
BODIES = _words(
    """company firm bank group agency department ministry committee commission council board association union
    federation institute organization organisation fund office bureau exchange corporation airline carrier utility
    government administration campaign party court panel center centre foundation service authority society university
    college school network unit subsidiary maker automaker house senate congress parliament assembly cabinet reserve
    treasury nations conference coalition league alliance club project program programme chamber force army navy
    pentagon times post journal news press gazette research systems industries products motors airlines airways
    international securities capital markets bancorp giant retailer partners associates resources holdings centers
    institutes institution"""
)
LEGAL_FORMS = _words(
    "inc incorporated corp corporation co cos company ltd limited plc llc lp ag se sa nv spa ab gmbh pty bhd"
)
PAPERS = _words(
    """report study statement survey analysis forecast forecasts estimate estimates projection projections outlook
    review document release model poll paper letter memo data figures filing prediction announcement reports studies
    prospectus article editorial"""
)
"""What speaks for the body that made it."""
JOINERS = _words("of for on and & de del da du van von der den bin al el la")
NICKNAMES = dict(
    pair.split(":")
    for pair in """al:albert andy:andrew ben:benjamin bernie:bernard bill:william bob:robert chris:christopher
    chuck:charles dan:daniel dave:david dick:richard doug:douglas ed:edward greg:gregory jeff:jeffrey
    jerry:jerrold jim:james joe:joseph ken:kenneth larry:lawrence liz:elizabeth matt:matthew mike:michael nick:nicholas
    pat:patrick pete:peter phil:philip rick:richard rob:robert ron:ronald rudy:rudolph sam:samuel steve:stephen
    steven:stephen tim:timothy tom:thomas tony:anthony""".split()
)
USUAL_SHORT_NAMES = {
    "Fed": "Federal Reserve",
    "Federal Reserve Board": "Federal Reserve",
    "Treasury": "Treasury Department",
    "U.S. Treasury": "Treasury Department",
    "USDA": "Agriculture Department",
    "U.S.": "United States",
    "US": "United States",
    "U.K.": "Britain",
    "UK": "Britain",
    "Washington": "United States",
    "Beijing": "China",
    "Tehran": "Iran",
    "Pyongyang": "North Korea",
    "U.N.": "United Nations",
    "UN": "United Nations",
    "EU": "European Union",
    "EC": "European Community",
    "GOP": "Republican Party",
    "Hill": "The Hill",
    "EC Commission": "European Commission",
    "European Community Commission": "European Commission",
    "AP": "Associated Press",
    "S and P": "Standard and Poor's",
    "S&P": "Standard and Poor's",
}
"""Those that neither initials nor first words give away."""


class Lexicon(NamedTuple):
    common: frozenset[str]
    """Words that are mostly written in lower case."""
    given: frozenset[str]
    places: frozenset[str]
    bodies: frozenset[str]
    """Those with names of one word."""


@cache
def lexicon() -> Lexicon:
    lists = json.loads(LEXICON.read_bytes())
    return Lexicon(**{name: frozenset(words.split("|")) for name, words in lists.items()})


def initials(name: str) -> set[str]:
    """The acronyms that a body's name could have."""
    words = name.replace("U.S. ", "").replace("-", " ").split()
    bare = words[:-1] if len(words) > 2 and words[-1].lower().rstrip(".") in LEGAL_FORMS else words
    forms = [words, bare, *([bare[: bare.index("and")]] if "and" in bare[3:] else [])]
    found = {"".join(word[0] for word in form if word[0].isupper()) for form in forms}
    return found | {"".join(word[0] for word in bare if word not in ("the", "and")).upper()}
