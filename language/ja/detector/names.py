"""The names of people and bodies, told from common nouns and cut from their titles."""

import re
import unicodedata
from collections.abc import Sequence

from ..words import JaWord

TITLES = frozenset(
    """氏 さん 首相 総理 大統領 大臣 長官 次官 知事 市長 町長 社長 会長 理事 専務 常務 監督 選手 投手 騎手 教授
    代表 総裁 幹事 議長 議員 委員 所長 局長 部長 総長 報道官 相 外相 オーナー 主将 アナウンサー
    党首 次長 校長 参事 検事 ceo""".split()
)
_OUTLET = re.compile(
    r"""新聞|通信社?$|ニュース|スポーツ(?:$|ニッポン)|スポニチ|サンスポ|報知|日報|新報|タイム[スズ]|報道|[紙誌]$|記事
    |新華社|日経BP|ロイター|デイリー|放送局?$
    |(?:^|・)(?:朝日|毎日|読売|産経|日経|時事|共同|中日|東京|日刊|河北|NHK|CNN|BBC|AP|AFP|TBS|CNET|ITmedia)$""",
    re.VERBOSE | re.IGNORECASE,
)
_BODY = re.compile(
    r"""^JR|..(?:[庁省党社署局]|[^大総]会|[県府]警|政府|連盟|機構|大学|銀行|電鉄|鉄道|電力|球団|気象台|センター|地検
    |研究所|裁判所|グループ)$""",
    re.VERBOSE,
)
_NO_NAME = re.compile(r"[同両各当本他](?![田間庄]|志社)|関係者|専門家|[新前現親子]会社|.*(?:各社|[大総]会)$")


def is_outlet(name: str) -> bool:
    return bool(_OUTLET.search(unicodedata.normalize("NFKC", name)))


def is_body(name: str) -> bool:
    """Whether it ends as the name of an office, company or society does."""
    return bool(_BODY.search(unicodedata.normalize("NFKC", name)))


def has_title(words: Sequence[JaWord]) -> bool:
    """Whether the words end in a title. 理事長 and 委員長 are two words each."""
    return any(word.lemma.lower() in TITLES for word in words[-2:]) and not is_body("".join(w.text for w in words[-3:]))


def name_ending(sentence: str, words: Sequence[JaWord]) -> str | None:
    """The person or body that the nouns at the end of `words` name, as `sentence` spells it."""
    start = len(words)
    while start and _is_in_name(words[start - 1]):
        start -= 1
    while start < len(words) and (words[start].tag[1] == "数詞" or words[start].pos in ("接尾辞", "補助記号")):
        start += 1
    nouns = words[start:]
    spelling = "".join(word.text for word in nouns)
    if not nouns or _NO_NAME.match(spelling):
        return None
    person = _person(nouns) if has_title(nouns) else ()
    if name := person or (nouns if is_body(spelling) or any(map(_is_proper, nouns)) else ()):
        return sentence[name[0].start : name[-1].end]
    return None


def _is_in_name(word: JaWord) -> bool:
    is_time = word.tag[2] == "副詞可能" and word.text not in ("毎日", "前")
    return (word.pos in ("名詞", "接尾辞", "接頭辞", "記号") and not is_time) or word.text in ("・", "=", "＝", "&")


def _is_proper(word: JaWord) -> bool:
    return word.tag[1] == "固有名詞" or word.lemma[0].isupper()


def _person(nouns: Sequence[JaWord]) -> Sequence[JaWord]:
    """From the first word of a personal name to its last. The dictionary takes many surnames for places."""
    if len(nouns) == 2 and _is_proper(nouns[0]):
        return nouns[:1]
    named = [at for at, word in enumerate(nouns) if word.tag[2] == "人名" or _is_foreign_name(word)]
    return nouns[named[0] : named[-1] + 1] if named else ()


def _is_foreign_name(word: JaWord) -> bool:
    is_katakana = word.text != "・" and all("ァ" <= character <= "ー" for character in word.text)
    return is_katakana and word.tag[2] != "地名" and word.lemma not in TITLES
