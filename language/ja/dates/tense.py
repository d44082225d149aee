"""Which way the predicate that governs a date points. In Japanese it comes after the date."""

import re
from typing import NamedTuple

from ....core.records import Direction
from .numerals import KANJI

FARTHEST_PREDICATE = 240
"""Characters searched after a date."""
NEAR_PREDICATE = 24
"""Characters within which the first predicate is surely the date's own."""


class JaTense(NamedTuple):
    direction: Direction
    firm: bool = False
    """Whether the predicate surely governs this date."""
    planned: bool = False
    """Whether a word such as 予定 says so. The plain form of a verb also tells of habits."""

    @property
    def is_over(self) -> bool:
        return self.direction == "past" and self.firm


_PLANS = "予定|見込[みむんま]|見通し|方針|計画(?=だ|で[あす]|[。、]|し|$)|目指[すし]|めざ[すし]|目標|[めメ][どド]|目途"
_PLAIN = (
    r"(?:[すれなせめけげえきじわまがてみ]る|ます|ていく|ない(?=こと[にをが])"
    rf"|(?<=[{KANJI}])[うくぐすつぶむる](?<![多近早長高広全強深遅若少]く)(?![ぁ-ゖ](?<![とがのこよかたほまべ]))"
    r"(?!か[っりるれな]|(?<=つ)から))"
)
_FORMS = {
    # These look like predicates, but either do a particle's work or borrow the main clause's tense.
    "aside": r"(?:[こそ]うし|といっ|に向け|を使っ|に応じ|に合わせ|を対象とし)た|た(?:ら|り|場合|上で|うえで|後|あと)"
    r"|によ[るれ]|に(?:関|対)する|における|に(?:わた|渡|あた|当た)る|いわゆる|あらゆる|という(?![。」]|$)"
    rf"|{_PLAIN}(?=と(?:ともに|共に|同時|は|、)|など|の[をは]|よう[に、]|形で|べく|際|前に|まで|ほど|たび|にあた|と[{KANJI}]+が)",
    "dropped": "予定(?:だった|で(?:あっ|し)た|(?:して|されて)いた)",
    "plan": _PLANS,
    "guess": "だろう|でしょう|(?<=[しりきれめけ])(?:たい|そう[だで])",
    "past": "(?<=[しっれいきえめけげせてちりびみべじねで見出得来])た(?![いくちめるだ]|がっ)|(?<=[んい])だ(?![ろけっ])",
    "state": "[てで](?:い(?:る|ます|ない|ません)|おり)|で(?:ある|す)"
    "|(?<![るの])だ(?=[。」がと])|(?<!こと)があ(?:る|ります)",
    "plain": _PLAIN,
}
_PREDICATE = re.compile("|".join(f"(?P<{name}>{form})" for name, form in _FORMS.items()))
# A predicate ends its clause before these. Before anything else it describes a noun.
_CLOSES = re.compile(
    r"[。」』)!?、 ]|$|が|と(?!き)|ため|ので|もの|こと|ほか|そう|よう|ばかり|[のん](?:だ|です)|だ|で[あす]|けど|し、"
)
_LOOSE = re.compile(r"(?:までに|には?)?[、,]|[のはも]|で(?![終閉])|付|現在|時点")
_QUOTATION = re.compile(r"「[^「」]*+」|『[^『』]*+』|\([^()]*+\)")
_NOUN_AHEAD = re.compile(r"(?:へ|予定|見通し|見込み|方針)\W*(?: |$)|^(?:にも|から|より|までに)")
_SLOT = re.compile(
    r"[^、。ぁ-ゖ]{0,8}(?:から|より|に)?[^、。ぁ-ゖ]{0,12}(?:予定(?!だった|していた|されていた|通り|どおり)|(?:発売|公開|開催|放送)決定)"
    r"|(?:に|まで)(?:(?:延期|順延|先送り|延長)(?![をがはの])|繰り[上下]げ|ずれ込|迫|控え)"
)
_BRACKET_CLOSES = re.compile(r"[^ぁ-ゖ]{0,16}\)(?:[をのがはと、]|$)")
_ENTERED = re.compile(r"(?:に(?:入|なって)|から(?:これ|今|現在)まで)")
_ANNOUNCED = re.compile(
    rf"{_PLANS}|計画|考え|意向|と(?:発表|表明|いう。|して|[み見]られ|予[想測])|こと(?:を[決発明]|が決|にな|で合意)"
)
_DROPPED = re.compile(_FORMS["dropped"])
_AS_EARLY_AS = re.compile("にも(?!かかわ|関わ)")
_DIRECTIONS: dict[str, Direction] = {"plan": "future", "guess": "future", "plain": "future", "past": "past"}


def clause_tense(rest: str, *, headline: bool) -> JaTense:
    """The tense for a date, given the folded words that follow it in its sentence."""
    rest = _QUOTATION.sub("", rest).partition("」")[0].lstrip()
    if _BRACKET_CLOSES.match(rest):  # 決勝(17日)を前に
        return JaTense("present")
    if _SLOT.match(rest):  # 4月発売予定の, 5日に延期した
        return JaTense("future", firm=True, planned=True)
    if _ENTERED.match(rest) and not re.search(_PLANS, rest):  # 今年に入ると
        return JaTense("past")
    predicates = [found for found in _PREDICATE.finditer(rest) if found.lastgroup != "aside"]
    if not predicates or headline:
        if _NOUN_AHEAD.search(rest):
            return JaTense("future", firm=headline, planned=headline)
        if not predicates:
            return JaTense("present")
    if _LOOSE.match(rest):
        return _of_main_clause(rest, predicates)
    first = predicates[0]
    near = first.start() <= NEAR_PREDICATE
    in_later_clause = "、" in rest[: first.start()]
    if (in_later_clause or not near) and not _CLOSES.match(rest, first.end()):
        return _of_main_clause(rest, predicates)
    if first.lastgroup == "plain" and in_later_clause:  # 5日に会見し、増産すると発表した
        return _of_main_clause(rest, predicates)
    return _tense_of(first, rest, firm=near and not headline)


def _tense_of(predicate: re.Match[str], rest: str, *, firm: bool) -> JaTense:
    if predicate.lastgroup == "plain" and _DROPPED.match(rest, predicate.end()):  # 開業する予定だった
        return JaTense("present")
    direction = _DIRECTIONS.get(predicate.lastgroup or "", "present")
    announced = direction == "future" and (_ANNOUNCED.match(rest, predicate.end()) or _AS_EARLY_AS.match(rest))
    return JaTense(direction, firm, planned=predicate.lastgroup == "plan" or bool(announced))


def _of_main_clause(rest: str, predicates: list[re.Match[str]]) -> JaTense:
    """A date that is set off, or that describes a noun, goes with the last predicate before a "but" or the stop."""
    last = next((found for found in predicates if rest.startswith("が、", found.end())), predicates[-1])
    if last.lastgroup == "state" and len(predicates) > 1:  # 開く予定である, 逮捕したとしている
        last = predicates[max(predicates.index(last) - 1, 0)]
        return JaTense("present") if last.lastgroup == "plain" else _tense_of(last, rest, firm=False)
    set_off = rest.startswith(("、", "までに"))
    return _tense_of(last, rest, firm=set_off and last.lastgroup == "past")
