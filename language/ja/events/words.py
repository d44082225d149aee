"""The words of marked sentences, and which of them tell two events apart.

A word's part of speech is one letter:

    n noun   z noun of an act (開業)   N name   0 number   s affix   y the rest of a date, after its mark
    J adjective or adverb   j the な or に that makes one of a noun
    V verb or auxiliary that can end a clause   v one that continues (連用形)   u one in any other form
    w は   l も   g が   o を   i に, へ   d で   t と   f から, より   m まで   ' の   & や, 及び
    c conjunctive particle   p other particle   , comma   . stop   - dash, dot or colon   ( ) brackets   < > quotes
    { } the quotes of a title
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import numpy as np

from ...events import FilterInput
from ...marked import MARK_WORDS, QUERY, STRAY, Details, Features, Mark, Marked, Marks, Token, among, numbered, opposed
from .. import words as sudachi
from ..dates.numerals import KANJI, fold

PARTICLES = {"は": "w", "も": "l", "が": "g", "を": "o", "に": "i", "へ": "i", "で": "d", "と": "t", "の": "'"}
PARTICLES |= {"から": "f", "より": "f", "まで": "m", "や": "&"}
SIGNS = {"読点": ",", "句点": ".", "括弧開": "<", "括弧閉": ">"}
BRACKETS = dict(zip("([【)]】『』", "((())){}", strict=True))
CONJUNCTIONS = frozenset("及び および 並びに ならびに または".split())
EMPTY_WORDS = frozenset(
    """する ある いる なる れる できる おる くる いく いう よる つく おく 行う 行なう 分かる わかる 判る 伝える 報じる
    こと もの ため ほか 他 うち 中 際 後 前 年 月 日 同 今回 現在 予定 見込み 見通し 方針 発表 報道 明らか 以下
    新聞 通信 朝日 毎日 読売 産経 共同 時事 utc jst""".split()
)
OPPOSITES = [
    ("開業 開店 開館 開通 オープン 再開", "閉店 閉館 閉鎖 廃止 休止"),
    ("開始 開幕 開会 着工 始まる 始める デビュー", "終了 閉幕 閉会 完成 終わる 引退"),
    ("増加 上昇 増える 上がる 上回る 値上げ", "減少 下落 低下 減る 下がる 下回る 値下げ"),
    ("優勝 勝利 勝つ 当選 昇格", "敗退 敗れる 負ける 落選 降格"),
    ("買収 購入", "売却"),
    ("建設", "解体"),
    ("誕生 生まれる", "死去 死亡 亡くなる"),
    ("就任 入団 加盟", "辞任 退任 退団 脱退"),
    ("結婚", "離婚"),
]
DENIALS = ("ない", "なかっ", "ず", "ませ")
SHORT_KATAKANA = 2
"""Inside a longer word, a query this short is only a sound: タイ in タイトル. So is a place: インド in インドネシア."""

_KATAKANA = re.compile("[ァ-ーｦ-ﾟ]+")
_WESTERN = re.compile("[0-9]{4}|[一二][〇一二三四五六七八九]{3}|[一二]?千[一-九十百二三四五六七八]*(?=年)")
_ABSOLUTE = re.compile("(?:明治|大正|昭和|平成|令和|[㍾㍽㍼㍻㋿]|[一二][〇一二三四五六七八九]{3}年)")
_CHUNK = re.compile(rf"[{KANJI}]{{1,2}}[ぁ-ゖ]*|[ァ-ーｦ-ﾟ]+[ぁ-ゖ]*|[ぁ-ゖ]{{1,4}}|[^\W{KANJI}ぁ-ーｦ-ﾟ]+")


def chunks(text: str) -> list[str]:
    """Cut where the script changes, which needs no dictionary."""
    return _CHUNK.findall(unicodedata.normalize("NFKC", text))


def is_written(date: str, year: int) -> bool:
    """In digits of either width, in kanji, or as the year of an era."""
    return str(year) in fold(date) or bool(_ABSOLUTE.search(date))


def read(sentences: Sequence[str], marks: Marks) -> Marked:
    split = lru_cache(maxsize=8)(sudachi.split_words)
    each = zip(sentences, marks.lists(), strict=True)
    return Marked.of([list(_marked(text, split(text), own)) for text, own in each])


def unigrams(judged: FilterInput) -> Features:
    title_of, distinct = numbered(title or " " for title in judged.titles)
    own, titles = judged.marked, read(distinct, Marks.of([()] * len(distinct))).take(title_of)
    codes, words = numbered(word.unigram for word in (*own.vocabulary, *titles.vocabulary))
    return Features.distinct(
        np.append(own.sentence_of, titles.sentence_of),
        codes[np.append(own.ids, titles.ids + len(own.vocabulary))],
        [f"UG {word}" for word in words],
    )


def _marked(text: str, words: Sequence[sudachi.JaWord], marks: Sequence[Mark]) -> Iterator[Token]:
    """The sentence is cut whole, as a mark in it would change how its neighbours are read."""
    at = 0
    for start, end, mark in marks:
        while at < len(words) and words[at].end <= start:
            yield _word(*words[at][2:])
            at += 1
        first = at
        while at < len(words) and words[at].start < end:
            at += 1
        covered = words[first:at]
        if mark != QUERY:
            yield MARK_WORDS[mark]
            yield from _rest_of_date(covered)
        elif _is_stray(text[start:end], start, covered):
            yield MARK_WORDS[STRAY]
        else:
            yield MARK_WORDS[QUERY]
    yield from (_word(*word[2:]) for word in words[at:])


def _rest_of_date(words: Sequence[sudachi.JaWord]) -> list[Token]:
    """The mark stands for the year's number alone, so that patterns can be the paper's: [YEAR]年[NUM]月."""
    has_number = bool(words) and bool(_WESTERN.fullmatch(fold(words[0].text)))
    return [Token(fold(word.text), "y") for word in words[has_number:]]


def _is_stray(match: str, start: int, words: Sequence[sudachi.JaWord]) -> bool:
    """Whether the query's letters only happen to stand here, as 京都 does in 東京都."""
    if not words or (words[0].start == start and words[-1].end == start + len(match)):
        return False
    if _KATAKANA.fullmatch(match):
        return len(unicodedata.normalize("NFKC", match)) <= SHORT_KATAKANA or _is_place(match)
    return len(words) == 2 and len(match) == 2 and words[0].start < start


def _is_place(name: str) -> bool:
    return [word.tag[2] for word in sudachi.split_words(name)] == ["地名"]


@lru_cache(maxsize=200_000)
def _word(text: str, lemma: str, tag: tuple[str, ...]) -> Token:
    text, lemma = unicodedata.normalize("NFKC", text), unicodedata.normalize("NFKC", lemma).lower()
    pos = _pos(text, tag)
    is_unigram = tag[0] in ("名詞", "動詞") and pos != "0"
    is_telling = (is_unigram or tag[0] in ("形容詞", "形状詞") or pos == "0") and lemma not in EMPTY_WORDS
    return Token(text, pos, lemma if is_unigram else "", lemma if is_telling else "")


def _pos(text: str, tag: tuple[str, ...]) -> str:
    kind, subkind, form = tag[0], tag[1], tag[5]
    if text in CONJUNCTIONS:
        return "&"
    if kind == "助詞":
        return "c" if subkind == "接続助詞" else "n" if subkind == "準体助詞" else PARTICLES.get(text, "p")
    if kind in ("動詞", "助動詞", "形容詞"):
        return _inflected(text, kind, form[:2])
    if kind == "補助記号":
        return BRACKETS.get(text) or SIGNS.get(subkind, "-")
    if kind in ("接頭辞", "接尾辞"):
        return "s"
    if kind in ("副詞", "連体詞", "接続詞", "感動詞"):
        return "J"
    return {"固有名詞": "N", "数詞": "0"}.get(subkind, "z" if tag[2].startswith("サ変") else "n")


def _inflected(text: str, kind: str, form: str) -> str:
    if kind == "助動詞" and text in ("に", "な"):
        return "j"
    if kind == "形容詞" and form == "連体" and text not in DENIALS:
        return "J"
    return "V" if form in ("終止", "連体", "意志", "命令") else "v" if form == "連用" else "u"


@cache
def _acts() -> dict[str, int]:
    return opposed(OPPOSITES)


def details(marked: Marked) -> Details:
    """The names that are a topic or subject, those that qualify the query, other names,
    numbers in names (第3回), and the thing meant."""
    pos_tags, near, acts = marked.pos_tags, marked.near, _acts()
    # The predicate ends the sentence, however far that is from the query.
    last = np.zeros(len(pos_tags), bool)
    last[marked.offsets[1:] - 1] = True
    closing = marked.within(last, 0, 6)
    names = among(pos_tags, "N") & ~marked.within(marked.spelt(["よる", "よれ"]), 0, 8)
    # アテネ in アテネオリンピック is common to everything that happened there, and would hide who did it.
    qualifiers = names & marked.within(among(pos_tags, "Q"), 0, 2)
    subjects = names & ~qualifiers & marked.within(among(pos_tags, "wg") & ~marked.follows("id"), 0, 3)
    numbers = among(pos_tags, "0") & (marked.follows("NQ") | marked.within(marked.spelt(["第"]), 1, 0))
    heads = marked.follows("Q") & among(pos_tags, "nz")
    return Details(
        (subjects, qualifiers, names & near & ~qualifiers, numbers, heads),
        np.array([acts.get(word.stem, 0) for word in marked.vocabulary])[marked.ids] * (near | closing),
        marked.any(closing & marked.spelt(DENIALS)),
    )
