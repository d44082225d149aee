"""The quantities that news reports period by period, under their several names, and the places they belong to."""

import re
from typing import Literal, NamedTuple


class Measure(NamedTuple):
    name: str
    words: str
    """Any one of them names it."""
    of: Literal["place", "company", "either"]


MEASURES = (
    Measure("deficit", "deficit deficits shortfall gap", "place"),
    Measure("surplus", "surplus surpluses", "place"),
    Measure("growth", "gdp gnp economy growth product", "place"),
    Measure("inflation", "inflation cpi", "place"),
    Measure("unemployment", "unemployment jobless", "place"),
    Measure("jobs", "jobs job payrolls payroll employment", "place"),
    Measure("debt", "debt", "either"),
    Measure("earnings", "earnings profit profits income net loss losses earn earned", "company"),
    Measure("sales", "sales turnover", "either"),
    Measure("revenue", "revenue revenues revs", "either"),
    Measure("personal income", "personal", "place"),
    Measure("dividend", "dividend dividends", "company"),
    Measure("output", "output production crop harvest produce produced", "either"),
    Measure("exports", "exports export exported", "place"),
    Measure("imports", "imports import imported", "place"),
    Measure("price", "price prices", "place"),
    Measure("spending", "spending expenditure expenditures outlays", "either"),
    Measure("enrollment", "enrollment enrollments enrolment enroll enrolled enrollees signups sign-ups", "place"),
    *(
        Measure(word, word, "either")
        for word in """orders starts reserves stocks inventories demand consumption supply investment premiums turnout
        population emissions traffic attendance wages""".split()
    ),
)
MEASURE_OF = {word: measure for measure in MEASURES for word in measure.words.split()}
LOSSES = frozenset(("loss", "losses"))

NEUTRAL = frozenset(
    """annual annualized yearly monthly quarterly total overall real gross national domestic economic federal government
    budget fiscal rate rates level average record new net nation country company group consolidated after-tax share per
    nonfarm non-farm gain gains increase rise official seasonally adjusted full-year world crude merchandise year
    quarter half first second third fourth current-year projected expected estimated forecast revised preliminary the of
    in s its higher lower strong large huge small smaller larger full civilian steady pace index""".split()
)
"""Words beside a measure that do not make it another quantity, as "trade" or "pretax" do."""

_COUNTRIES = """
    United States: american u.s. u.s america united_states federal congress congressional cbo white_house fed obamacare
    Britain: british britain u.k. uk england|Japan: japanese japan|Germany: german germany bundesbank
    France: french france|Italy: italian italy|Canada: canadian canada|China: chinese china|India: indian india
    Australia: australian australia|New Zealand: zealand n.z.|Brazil: brazilian brazil|Mexico: mexican mexico
    Russia: russian russia soviet ussr|Spain: spanish spain|Greece: greek greece|Netherlands: dutch netherlands
    Belgium: belgian belgium|Switzerland: swiss switzerland|Sweden: swedish sweden|Norway: norwegian norway
    Denmark: danish denmark|Finland: finnish finland|Austria: austrian austria|Ireland: irish ireland
    Portugal: portuguese portugal|Turkey: turkish turkey|Poland: polish poland|Israel: israeli israel
    Korea: korean korea|Taiwan: taiwanese taiwan|Hong Kong: hong_kong h.k.|Singapore: singapore
    Indonesia: indonesian indonesia|Malaysia: malaysian malaysia|Thailand: thai thailand|Pakistan: pakistani pakistan
    Philippines: philippine philippines|Argentina: argentine argentina|Venezuela: venezuelan venezuela
    Colombia: colombian colombia|Chile: chilean chile|Peru: peruvian peru|Ecuador: ecuadorean ecuador
    South Africa: south_africa south_african|Nigeria: nigerian nigeria|Egypt: egyptian egypt|Iran: iranian iran
    Saudi Arabia: saudi
    Europe: european europe eurozone euro ecb ec eu|OPEC: opec|the world: global worldwide world_economy oecd
"""
COUNTRIES = {
    name.strip(): [word.replace("_", " ") for word in words.split()]
    for name, _, words in (entry.partition(":") for entry in re.split(r"[|\n]", _COUNTRIES.strip()))
}
"""Each with the words that point to it, its adjective first."""
UNITED_STATES = "United States"
_STATES = """Alabama Alaska Arizona Arkansas California Colorado Connecticut Delaware Florida Georgia Hawaii Idaho
    Illinois Indiana Iowa Kansas Kentucky Louisiana Maine Maryland Massachusetts Michigan Minnesota Mississippi Missouri
    Montana Nebraska Nevada Hampshire Jersey Carolina Dakota Ohio Oklahoma Oregon Pennsylvania Tennessee Texas Utah
    Vermont Virginia Wisconsin Wyoming""".split()
PLACE_OF = {word: name for name, words in COUNTRIES.items() for word in words} | {"us": UNITED_STATES}
PLACE_OF |= {state.lower(): state for state in _STATES}
PLACE_WORDS = frozenset(" ".join(PLACE_OF).split()) | {"west"}
_INSTITUTIONS = frozenset(("federal", "congress", "fed"))
_PLACE = re.compile(rf"(?<!\w)(?:US|(?i:{'|'.join(re.escape(w) for w in PLACE_OF if w != 'us')}))(?!\w)")


def places_in(text: str) -> set[str]:
    """Many countries have a congress or a federal budget, so those words count only where no country is named."""
    words = {word.lower() for word in _PLACE.findall(" ".join(text.split()))}
    return {PLACE_OF[word] for word in words - _INSTITUTIONS or words if word in PLACE_OF}
