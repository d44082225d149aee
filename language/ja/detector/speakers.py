"""Who made a prediction, where its sentence names them. 同社 and 関係者 are not names."""

import re
import unicodedata
from collections.abc import Sequence

from ..words import Word, split_words

_SAYING = """発表 表明 述べ 語っ 語り 語る 話し 話す コメント 説明 予想 予測 予報 試算 警告 指摘 強調 明言 約束 公表
    宣言 示唆 明らかに 明かし 示し 固め 呼びかけ 見込 見てい みてい お知らせ としてい としており とした"""
_SPEECH = re.compile("|".join(_SAYING.split()))
_SOURCE = re.compile(r"によ(?:ると|れば|りますと)|の(?:話|発表|予[想報測]|説明)で(?:は|、)")
_OUTLET = re.compile(
    r"""新聞|通信社?$|ニュース|スポーツ|スポニチ|サンスポ|報知|日報|新報|タイムス|タイムズ|報道|紙$|誌$|記事|新華社|ロイター|デイリー
    |(?:^|・)(?:朝日|毎日|読売|産経|日経|時事|共同|中日|東京|中国|日刊|河北|NHK|CNN|BBC|AP|AFP|TBS|CNET|47NEWS|ITmedia)$""",
    re.VERBOSE | re.IGNORECASE,
)
_BODY = re.compile(
    r"..(?:[庁省党社署局会]|政府|協会|連盟|機構|大学|銀行|気象台|センター|県警|府警|地検|研究所|グループ)$"
)
_POINTS_BACK = re.compile(r"[同両各当本他](?!田|間|庄|志社)|関係者|専門家|[新前現親子]会社")
TITLES = frozenset(
    """氏 さん 首相 総理 大統領 大臣 長官 知事 市長 町長 社長 会長 理事 専務 常務 監督 選手 投手 教授 代表 総裁
    幹事 議長 議員 委員 所長 局長 部長 報道官 外相 ceo""".split()
)
LONGEST_NAME = 10
"""In words."""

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
    ("北浜新聞によると、橋は5月に開通する。", None),
    ("同社は「東京は暑くなる」と説明した。", None),
    ("関係者によると、山田氏は辞任する見通し。", None),
    ("大阪では雨が続くと予想されている。", None),
    ("新駅は来年4月に開業する予定だ。", None),
]


def speaker(sentence: str) -> str | None:
    """The named subject of a verb of saying, without titles, or else the source before によると.

    A newspaper or agency that only carries the story is not its speaker.
    """
    said = [match.start() for match in _SPEECH.finditer(sentence) if not _is_impersonal(sentence, match.end())]
    sources = [match.start() for match in _SOURCE.finditer(sentence)]
    if not said and not sources:
        return None
    words = _outside_brackets(split_words(sentence))
    said = [at for at in said if at not in sources and any(word.start <= at < word.end for word in words)]
    places = _subjects(words, said[-1]) if said else []
    places += [at for at, word in enumerate(words) if word.start in sources]
    for at in places:
        name = _name(words[max(at - LONGEST_NAME, 0) : at])
        spelling = sentence[name[0].start : name[-1].end] if name else ""
        if spelling and not _OUTLET.search(unicodedata.normalize("NFKC", spelling)):
            return spelling
    return None


def _is_impersonal(sentence: str, end: int) -> bool:
    """予想されている and 見込みだ have nobody for a subject: what stands before は is what is foreseen."""
    return sentence.startswith(("され", "み", "まれ", "られ", "する予定", "予定"), end)


def _outside_brackets(words: Sequence[Word]) -> list[Word]:
    """Asides go. Of a quotation only the marks stay, as its subjects are not the sentence's."""
    kept: list[Word] = []
    depth = 0
    for word in words:
        depth -= depth > 0 and word.tag[1] == "括弧閉"
        if not depth and word.text not in "()（）":
            kept.append(word)
        depth += word.tag[1] == "括弧開"
    return kept


def _subjects(words: Sequence[Word], said: int) -> list[int]:
    """Where the subject may end, as the position of its particle: the first topic, or failing that a が."""
    before = [(at, word) for at, word in enumerate(words) if word.end <= said and word.part == "助詞" and at]
    topics = [at for at, word in before if word.text == "は" and words[at - 1].part != "助詞"]
    # An office takes では where a person takes は.
    offices = [
        at - 1
        for at, word in before
        if word.text == "は"
        and words[at - 1].text == "で"
        and _BODY.search("".join(w.text for w in words[max(at - 4, 0) : at - 1]))
    ]
    others = [at for at, word in before if word.text in ("が", "も") and words[at - 1].part in ("名詞", "接尾辞")]
    titled = [at for at in others if _has_title(words[max(at - 2, 0) : at])]
    beside_verb = [at for at in topics + others if words[at].end >= said - 1]
    first = sorted(topics + offices)[:1]
    return beside_verb + first + titled[:1] if first else beside_verb + titled[:1]


def _has_title(words: Sequence[Word]) -> bool:
    return any(word.lemma.lower() in TITLES for word in words)


def _name(words: Sequence[Word]) -> Sequence[Word]:
    """The person or body that the nouns at the end of `words` name; empty if they name none."""
    start = len(words)
    while start and _is_in_name(words[start - 1]):
        start -= 1
    while start < len(words) and (words[start].tag[1] == "数詞" or words[start].part in ("接尾辞", "補助記号")):
        start += 1
    nouns = words[start:]
    spelling = "".join(word.text for word in nouns)
    if not nouns or _POINTS_BACK.match(spelling):
        return ()
    if _has_title(nouns[-2:]) and not _BODY.search(spelling):
        return _person(nouns) or (nouns if nouns[0].tag[1] == "固有名詞" else ())
    is_proper = any(word.tag[1] == "固有名詞" or word.lemma[0].isupper() for word in nouns)
    return nouns if is_proper or _BODY.search(spelling) or _is_katakana(spelling) else ()


def _is_in_name(word: Word) -> bool:
    is_time = word.tag[2] == "副詞可能" and word.text not in ("毎日", "前")
    return (word.part in ("名詞", "接尾辞", "接頭辞", "記号") and not is_time) or word.text in ("・", "=", "＝", "&")


def _is_katakana(text: str) -> bool:
    return all("ァ" <= character <= "ー" for character in text)


def _person(nouns: Sequence[Word]) -> Sequence[Word]:
    """From the first word of a personal name to its last."""
    named = [
        at
        for at, word in enumerate(nouns)
        if word.tag[2] == "人名" or (_is_katakana(word.text) and word.text != "・" and word.tag[2] != "地名")
    ]
    return nouns[named[0] : named[-1] + 1] if named else ()
