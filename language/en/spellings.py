"""British and American spellings of one word."""

import re
from functools import cache, lru_cache

from .stems import stem

# British, then American. Forms with the same stem follow by themselves. A pair is left out where one spelling is
# mostly another word, as with cheque and check, or storey and story.
PAIRS = """centre center; epicentre epicenter; theatre theater; metre meter; kilometre kilometer; litre liter;
    centimetre centimeter; millimetre millimeter; fibre fiber; fibreglass fiberglass; calibre caliber; sombre somber;
    spectre specter; sabre saber; meagre meager; lustre luster; lacklustre lackluster; manoeuvre maneuver;
    centrepiece centerpiece; defence defense; offence offense; licence license; pretence pretense; practise practice;
    catalogue catalog; dialogue dialog; analogue analog; programme program; kilogramme kilogram; tyre tire; grey gray;
    aluminium aluminum; aeroplane airplane; plough plow; mould mold; smoulder smolder; moustache mustache;
    pyjamas pajamas; jewellery jewelry; sceptic skeptic; sulphur sulfur; sulphuric sulfuric; sulphate sulfate;
    sulphide sulfide; judgement judgment; acknowledgement acknowledgment; artefact artifact; cosy cozy;
    doughnut donut; adviser advisor; counsellor counselor; councillor councilor; marvellous marvelous;
    woollen woolen; skilful skillful; wilful willful; instalment installment; yoghurt yogurt;
    enquiry inquiry; enquire inquire; despatch dispatch; encyclopaedia encyclopedia; mediaeval medieval;
    anaemia anemia; anaemic anemic; leukaemia leukemia; anaesthetic anesthetic; anaesthesia anesthesia;
    paediatric pediatric; paediatrician pediatrician; paedophile pedophile; paedophilia pedophilia; faeces feces;
    orthopaedic orthopedic; gynaecology gynecology; gynaecologist gynecologist; haemorrhage hemorrhage;
    haemophilia hemophilia; archaeology archeology; archaeologist archeologist; caesium cesium; caesarean cesarean;
    foetus fetus; foetal fetal; oestrogen estrogen; diarrhoea diarrhea; oesophagus esophagus; omelette omelet;
    soyabean soybean; liquorice licorice; carburettor carburetor; maths math"""

_OUR = """arb ard arm behavi cand clam col demean endeav fav ferv flav glam harb hon hum lab neighb od parl ranc rig rum
    savi sav splend tum val vap vig""".split()
_OUR_OR = re.compile(
    rf"((?:un|dis|mis|multi|water)?(?:{'|'.join(_OUR)}))(ou?r)(s|ed|ing|ers?|ful|less|abl[ey]|ites?|al|hoods?|ly|y)?"
)
_ISE_IZE = re.compile(r"(\w{2,}[^aeiouvw]i|\w{2,}ly)([sz])(e[ds]?|ers?|ing|able|ation(?:s|al)?)")
_ONLY_ISE = re.compile(r"(?:expert|advert|parad|merchand|treat|prem|prom|franch|pract|chast|surpr|enterpr|exerc)i")


@lru_cache(maxsize=4096)
def other_spelling(word: str) -> str | None:
    """Of a word in lower case. It may be another form of the word: "centred" gives "center"."""
    if found := _OUR_OR.fullmatch(word):
        return found[1] + ("or" if found[2] == "our" else "our") + (found[3] or "")
    if (found := _ISE_IZE.fullmatch(word)) and not _ONLY_ISE.fullmatch(found[1]):
        return found[1] + ("s" if found[2] == "z" else "z") + found[3]
    return _by_stem().get(stem(word))


@cache
def _by_stem() -> dict[str, str]:
    pairs = [pair.split() for pair in PAIRS.split(";")]
    return {stem(one): other for a, b in pairs for one, other in ((a, b), (b, a))}
