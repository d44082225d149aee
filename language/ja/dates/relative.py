"""Words that count from publication, or from the date last named: 来年, 同日."""

import re
from datetime import date

from ...calendar.units import UNKNOWN_VALUES, Reading, lean_of, leaning, unit_at
from .numerals import KANJI
from .rules import JaRule
from .scene import JaScene
from .years import FISCAL, fiscal_year

UNIT_WORDS = {"年度": FISCAL, "年": "year", "月": "month", "週": "week", "日": "day", "世紀": "century"}
_STEPS = {"一昨": -2, "先々": -2, "昨": -1, "去": -1, "先": -1, "今": 0, "本": 0}
_STEPS |= {"来": 1, "明": 1, "再来": 2, "明後": 2}
_ANCHORED_STEPS = {"前々": -2, "前": -1, "前の": -1, "同": 0, "同じ": 0, "この": 0, "その": 0}
_ANCHORED_STEPS |= {"翌々": 2, "翌": 1, "次の": 1}
_KANA = {"おととし": ("year", -2), "ことし": ("year", 0), "おととい": ("day", -2), "きのう": ("day", -1)}
_KANA |= {"きょう": ("day", 0), "あす": ("day", 1), "あした": ("day", 1), "あさって": ("day", 2)}

# Without word boundaries, the first character may end another word (従来, 共同), or the last begin one (年金).
_STARTS_WORD = (
    rf"(?<![以従将未本出外元由](?=来))(?<![共合協賛混](?=同))(?<![説発証判不表声透文解究照](?=明))(?<![{KANJI}0-9](?=本))"
    r"(?<![以事直午目駅手名](?=前))(?<![過死撤除消](?=去))(?<![優率宛](?=先))"
)
_ENDS_WORD = (
    r"(?!(?<=年)(?:[金齢収俸輩]|代(?!表))|(?<=日)(?:本(?!時間)|[的常程曜子香菜])"
    r"|(?<=週)刊|(?<=月)[曜額給刊])"
)
_COMPARED = re.compile(r"同[月期日]|比|の同|を[上下]回|より|[にと]比|並み|から[0-9]")
OF_AN_EVENT = re.compile(rf"(?:[のたる]|から|より|[{KANJI}ァ-ー])(?:約|およそ|わずか|ちょうど)?$")
OF_THE_ANCHOR = re.compile(r"(?:その|それから|そこから)(?:約|わずか)?$")
_NOWADAYS = re.compile(r"では|まで|に至|において|の(?:よう|日本|社会)|でも")
_FIGURATIVE = re.compile(r"への|がある|を(?:担|生き|信じ|拓)|の(?:日本|社会|世界|ため|会(?![一-鿿]))|は我が身")
_THE_FUTURE = re.compile(
    r"を|が(?!期限|締|最終|初日|本番)|はない|という|にでも|[」”)]|の(?:ジョー|ゆくえ|行方|自分|私|あなた|活力)"
)
_DAY_FOLLOWS = re.compile(r"[、(の]?[0-9]{1,4}[年月日]")
_ANY_DAY = re.compile(
    "ましょう|てみ(?:よう|て|ません)|ませんか|使える|役立つ|ぴったり|[おオ][すス][すス][めメ]|かねない|たい方|わけです"
    "|」(?:って|と)(?:言われ|思っ|話をし)"
)


def counted(unit: str, day: date | None, step: int) -> Reading:
    """The unit `step` on from the one that holds `day`. With no day, it has no period."""
    if day is None:
        return Reading("FYXXXX" if unit == FISCAL else UNKNOWN_VALUES[unit], unit=unit)
    return fiscal_year(day.year - (day.month < 4) + step) if unit == FISCAL else unit_at(unit, day, step)


def from_today(unit: str, step: int, scene: JaScene) -> Reading:
    known = scene.knows("month" if unit == FISCAL else unit)
    return leaning(counted(unit, scene.today if known else None, step), lean_of(step))


def _adjacent(match: re.Match[str], scene: JaScene) -> Reading | None:
    if match[0] in ("来日", "去日", "去月", "明月", "本月", "本週", "昨週", "先日", "先年"):
        return None
    if match["unit"] == "日" and (scene.in_title() or scene.precedes(_FIGURATIVE)):
        return None
    if match[0] == "今日" and scene.precedes(_NOWADAYS):
        return Reading("PRESENT_REF")
    return _unless_any_day(UNIT_WORDS[match["unit"]], _STEPS[match["which"]], scene)


def _unless_any_day(unit: str, step: int, scene: JaScene) -> Reading:
    """明日 has no period in advice, in a figure of speech, or in words recalled from another day."""
    if unit != "day" or step <= 0 or scene.precedes(_DAY_FOLLOWS):
        return from_today(unit, step, scene)
    is_loose = scene.precedes(_THE_FUTURE) or (scene.sentence_has(_ANY_DAY) and not scene.tense().planned)
    return counted(unit, None, step) if is_loose else from_today(unit, step, scene)


def _in_kana(match: re.Match[str], scene: JaScene) -> Reading | None:
    unit, step = _KANA[match[0]]
    return (
        None
        if scene.in_title() or (unit == "day" and scene.precedes(_FIGURATIVE))
        else _unless_any_day(unit, step, scene)
    )


def _anchored(match: re.Match[str], scene: JaScene) -> Reading:
    unit, step = UNIT_WORDS[match["unit"]], _ANCHORED_STEPS[match["which"]]
    compares = (scene.precedes(_COMPARED) and step < 0) or scene.text.endswith(("前年", "昨年"), 0, scene.start)
    if compares or (step and scene.follows(OF_AN_EVENT) and not scene.follows(OF_THE_ANCHOR) and not scene.link()):
        return counted(unit, None, step)
    if unit != FISCAL:
        reading = counted(unit, scene.recall(unit), step)
        # 翌日 and その日 are as often any day's, in advice or in a story, so they need a plan to lie ahead.
        is_loose = match["which"] not in ("同", "同じ", "この") and not scene.tense().planned
        is_ahead = reading.period and reading.period.first_day > scene.published.last_day
        return counted(unit, None, step) if is_loose and is_ahead else reading
    named = scene.anchor.period if scene.anchor and scene.anchor.unit == FISCAL else None
    return counted(unit, named.first_day if named else scene.recall("month"), step)


RULES = (
    JaRule(
        "this, next or last unit",
        "".join(word[0] for word in _STEPS),
        rf"{_STARTS_WORD}(?P<which>{'|'.join(_STEPS)})(?P<unit>{'|'.join(UNIT_WORDS)}){_ENDS_WORD}",
        _adjacent,
        {
            "再来年に": "2013",
            "来年度から": "FY2011",
            "先月": "2011-02",
            "明後日": "2011-03-11",
            "今日では": "PRESENT_REF",
            "明日から使える小技を試しましょう。": "XXXX-XX-XX",
            "町の明日を考える。": "XXXX-XX-XX",
        },
        [
            "日本年金機構",
            "大統領が来日した。",
            "将来年金が減る。",
            "今日的な課題",
            "説明日時",
            "映画『明日の記憶』",
            "明日への一歩",
        ],
    ),
    JaRule(
        "unit in kana",
        "".join(word[0] for word in _KANA),
        r"おととし|おととい|あさって|(?:(?<![ぁ-ゖ])|(?<=[はがもをにで]))"
        r"(?:ことし(?!か(?!ら)|[てたゃゅょ])|きのう(?!ち)|きょう(?![だみりとかしそゆふ](?<!か(?=ら)))|あす(?=[のにはも、0-9一-鿿]|から|まで)|あした)",
        _in_kana,
        {"ことしの目標": "2011", "きのう届いた。": "2011-03-08"},
        ["そんなことしない。", "きょうだい", "あすなろ", "働きのうち", "あすの会が訴えた。", "あすへの希望"],
    ),
    JaRule(
        "same, following or previous unit",
        "前同翌こそ次",
        rf"{_STARTS_WORD}(?P<which>{'|'.join(_ANCHORED_STEPS)})(?P<unit>年度|[年月週日]){_ENDS_WORD}"
        rf"(?!選|(?<=[のじ].)(?:[ごく]|(?![午夜朝])[{KANJI}]))",
        _anchored,
        {
            "3月1日に着いた。同日、会見した。": "2011-03-01",
            "1998年に入社し、翌年に辞めた。": "1999",
            "同日、会見した。": "XXXX-XX-XX",
            "3月1日に聞くと、式の前日は眠れないという。": "XXXX-XX-XX",
        },
        ["同年代の人", "以前日本にいた。"],
    ),
)
