"""Which way the predicate that governs a date points. In Japanese it comes after the date."""

import re
from typing import NamedTuple

from ....records import Direction
from .numerals import KANJI

FARTHEST_PREDICATE = 240
"""Characters searched after a date."""
NEAR_PREDICATE = 24
"""Characters within which the first predicate is surely the date's own."""


class Tense(NamedTuple):
    direction: Direction
    firm: bool = False
    """Whether the predicate surely governs this date."""
    planned: bool = False
    """Whether a word such as 予定 says so. The plain form of a verb also tells of habits."""

    @property
    def is_over(self) -> bool:
        return self.direction == "past" and self.firm


_PLANS = (
    r"予定|見込み|見通し|方針|計画(?=だ|で[あす]|[。、]|し|$)|目指[すし]|めざ[すし]|見込[むんま]|目標|[めメ][どド]|目途"
)
_PREDICATE = re.compile(
    r"(?P<aside>(?:[こそ]うし|といっ|に向け|を使っ|に応じ|に合わせ|を対象とし)た|た(?:ら|り|場合|上で|うえで)"
    r"|によ[るれ]|に(?:関|対)する|における|に(?:わた|渡|あた|当た)る|いわゆる|あらゆる|[とに]なる(?=[0-9「『])|という(?![。」]|$))"
    rf"|(?P<dropped>予定(?:だった|で(?:あっ|し)た|(?:して|されて)いた))"
    rf"|(?P<plan>{_PLANS}|だろう|でしょう|(?<=[しりきれめけ])(?:たい|そう[だで]))"
    r"|(?P<past>(?<=[しっれいきえめけげせてちりびみべじねで見出得来])た(?![いくちめるだ]|がっ)|(?<=[んい])だ(?![ろけっ]))"
    r"|(?P<state>[てで](?:い(?:る|ます|ない|ません)|おり)|で(?:ある|す)|(?<![るの])だ(?=[。」がと])|(?<!こと)があ(?:る|ります))"
    rf"|(?P<plain>(?:す|れ|な|せ|め|け|げ|え|き|じ|わ|ま|が|て|み)る|ます|てい[くき]ます|ていく|(?<=[{KANJI}])[うくぐすつぶむる](?![ぁ-ゖ](?<![とがのこよかたほまべ]))(?<![多近早長高広全強深遅若少]く))"
)
# A predicate ends its clause before these. Before anything else it describes a noun.
_CLOSES = re.compile(
    r"[。」』)!?、 ]|$|が|と(?!き)|ため|ので|もの|こと|ほか|そう|よう|ばかり|[のん](?:だ|です)|だ|で[あす]|けど|し、"
)
_LOOSE = re.compile(r"(?:までに|には?)?[、,]|[のは]|付|現在|時点")
_QUOTATION = re.compile(r"「[^「」]*+」|『[^『』]*+』|\([^()]*+\)")
_NOUN_AHEAD = re.compile(r"(?:へ|予定|見通し|見込み|方針|決定)\W*(?: |$)|^(?:にも|から|より|までに)")
_SLOT = re.compile(r"[^、。ぁ-ゖ]{0,8}(?:から|より|に)?[^、。ぁ-ゖ]{0,12}(?:予定|決定)(?!だった|していた|されていた)")
_ANNOUNCED = re.compile(
    rf"{_PLANS}|計画|考え|意向|と(?:発表|表明|いう。|して|[み見]られ|予[想測])|こと(?:を[決発明]|が決|にな|で合意)"
)
_DIRECTIONS: dict[str, Direction] = {"plan": "future", "plain": "future", "past": "past"}


def clause_tense(rest: str, *, headline: bool) -> Tense:
    """The tense for a date, given the folded words that follow it in its sentence."""
    rest = _QUOTATION.sub("", rest).partition("」")[0].lstrip(") ")
    if _SLOT.match(rest):  # 4月発売予定の
        return Tense("future", firm=True, planned=True)
    predicates = [found for found in _PREDICATE.finditer(rest) if found.lastgroup != "aside"]
    if not predicates or headline:
        if _NOUN_AHEAD.search(rest):
            return Tense("future", firm=headline, planned=headline)
        if not predicates:
            return Tense("present")
    if _LOOSE.match(rest):
        return _of_main_clause(rest, predicates)
    first = predicates[0]
    near = first.start() <= NEAR_PREDICATE
    if not near and not _CLOSES.match(rest, first.end()):
        return _of_main_clause(rest, predicates)
    if first.lastgroup == "plain" and "、" in rest[: first.start()]:  # 5日に会見し、増産すると発表した
        return _of_main_clause(rest, predicates)
    return _tense_of(first, rest, firm=near and not headline)


def _tense_of(predicate: re.Match[str], rest: str, *, firm: bool) -> Tense:
    direction = _DIRECTIONS.get(predicate.lastgroup or "", "present")
    announced = direction == "future" and _ANNOUNCED.match(rest, predicate.end())
    return Tense(direction, firm, planned=predicate.lastgroup == "plan" or bool(announced))


def _of_main_clause(rest: str, predicates: list[re.Match[str]]) -> Tense:
    """A date that is set off, or that describes a noun, goes with the last predicate before a "but" or the stop."""
    last = next((found for found in predicates if rest.startswith("が、", found.end())), predicates[-1])
    if last.lastgroup == "state" and len(predicates) > 1:  # 開く予定である, 逮捕したとしている
        last = predicates[max(predicates.index(last) - 1, 0)]
        return Tense("present") if last.lastgroup == "plain" else _tense_of(last, rest, firm=False)
    set_off = rest.startswith(("、", "までに"))
    return _tense_of(last, rest, firm=set_off and last.lastgroup != "plain")
