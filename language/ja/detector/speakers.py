"""Who made a prediction, where its sentence names them. 同社 and 関係者 are not names."""

import re
from collections.abc import Sequence

from ..words import JaWord, split_words
from .names import has_title, is_body, is_outlet, name_ending

_SAYING = """発表 表明 述べ 語っ 語り 語る 話し 話す コメント 説明 予想 予測 予報 試算 警告 指摘 強調 明言 約束 公表
    挨拶 宣言 示唆 明らかに 明かし 示し 固め 呼びかけ 見込 見てい みてい お知らせ"""
_SPEECH = re.compile("|".join(_SAYING.split()) + r"|(?<=[ぁ-ゖ」])とし(?:てい|ており|た(?![らと]))")
_IMPERSONAL = ("され", "み", "まれ", "られ", "なっ", "する予定", "予定")
"""予想されている and 見込みだ have nobody for a subject: what stands before は is what is foreseen."""
_SOURCE = re.compile(
    r"の(?:[^の、。]{1,16}の)?(?:話|発表|予[想報測]|説明|試算|計画|まとめ)(?:では|で、|によ)|によ(?:ると|れば|りますと)"
)
LONGEST_NAME = 16
"""The most words in a name, with its titles."""

EXAMPLES = [
    ("北浜電鉄は3日、新駅を来春に開業すると発表した。", "北浜電鉄"),
    ("北浜電鉄の山田太郎社長(58)は「来年は黒字にする」と述べた。", "山田太郎"),
    ("山田官房長官は法案を提出する考えを示した。", "山田"),
    ("気象庁によると、台風は明日にも上陸する見込み。", "気象庁"),
    ("気象庁では、波が高くなると予想している。", "気象庁"),
    ("北浜新聞によると、国土交通省は基準を見直すと発表した。", "国土交通省"),
    ("「橋は5月に開通する」と山田市長は話している。", "山田"),
    ("ジョン・スミス氏は、価格は上がるだろうと語った。", "ジョン・スミス"),
    ("ＪＲ北浜は運賃を改定するとしている。", "ＪＲ北浜"),
    ("気象庁の3日午前9時の発表によると、台風は東へ進む見込み。", "気象庁"),
    ("北浜工科大学(北浜市)が18日、募集を停止すると発表した。", "北浜工科大学"),
    ("NHKは、番組を3月で終えると発表した。", "NHK"),
    ("日本は署名を予定しており、山田外相が「交渉を急ぐ」と語った。", "山田"),
    ("山田太郎選手が引退すると、所属事務所が発表した。", None),
    ("キタハマナビによると、大会は6月に開かれる。", None),
    ("日本は金メダル10個を目標としている。", None),
    ("航空各社によると、夜の便は欠航する予定だ。", None),
    ("北浜新聞によると、橋は5月に開通する。", None),
    ("同社は「東京は暑くなる」と説明した。", None),
    ("関係者によると、山田氏は辞任する見通し。", None),
    ("大阪では雨が続くと予想されている。", None),
    ("新駅は来年4月に開業する予定だ。", None),
]


def speaker(sentence: str) -> str | None:
    """The named subject of a verb of saying, without titles, or else the body or person before によると.

    A newspaper or agency that only carries the story is not its speaker.
    """
    said = [match for match in _SPEECH.finditer(sentence) if not sentence.startswith(_IMPERSONAL, match.end())]
    sources = {match.start() for match in _SOURCE.finditer(sentence)}
    if not said and not sources:
        return None
    words = _outside_brackets(split_words(sentence))
    starts = {word.start for word in words}
    verb = next((match for match in reversed(said) if match.start() in starts), None)
    for at in _subjects(words, verb.start()) if verb else ():
        name = name_ending(sentence, _before(words, at))
        if name and verb and (verb[0] == "発表" or not is_outlet(name)):
            return name
    for at, word in enumerate(words):
        name = name_ending(sentence, _before(words, at)) if word.start in sources else None
        # Any other name there is as likely a website, unless the sentence goes on to call it "the company".
        if name and not is_outlet(name) and (is_body(name) or has_title(_before(words, at)) or "と、同社" in sentence):
            return name
    return None


def is_attributed(sentence: str) -> bool:
    """Whether the sentence has a verb of saying or names a source."""
    said = (match for match in _SPEECH.finditer(sentence) if not sentence.startswith(_IMPERSONAL, match.end()))
    return any(said) or bool(_SOURCE.search(sentence))


def _before(words: Sequence[JaWord], at: int) -> Sequence[JaWord]:
    return words[max(at - LONGEST_NAME, 0) : at]


def _outside_brackets(words: Sequence[JaWord]) -> list[JaWord]:
    """The words without asides and quoted words, whose subjects are not the sentence's."""
    kept: list[JaWord] = []
    depth = 0
    for word in words:
        depth -= depth > 0 and word.tag[1] == "括弧閉"
        if not depth and word.text not in "()（）":
            kept.append(word)
        depth += word.tag[1] == "括弧開"
    return kept


def _subjects(words: Sequence[JaWord], verb_start: int) -> list[int]:
    """Where the verb's subject may end, as positions of particles, likeliest first."""
    marks = [at for at in range(1, len(words) - 1) if words[at].end <= verb_start and words[at].pos == "助詞"]
    after_noun = [at for at in marks if words[at - 1].pos in ("名詞", "接尾辞") and words[at].text in "はがも"]
    if beside_verb := [at for at in after_noun if words[at].end >= verb_start - 1]:
        return beside_verb
    titled = [at for at in after_noun if has_title(_before(words, at))]
    quoted = [at for at in titled if "「" in (word.text for word in words[at + 1 : at + 3])]
    topics = [at for at in after_noun if words[at].text == "は"]
    # An office takes では where a person takes は.
    offices = [
        at
        for at in marks
        if (words[at].text, words[at + 1].text) == ("で", "は") and is_body("".join(w.text for w in _before(words, at)))
    ]
    return quoted[:1] + (sorted(topics + offices)[:1] or after_noun[:1]) + titled[:1]
