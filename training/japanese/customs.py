"""Made-up sentences for what the labels hold too few of: a plain verb that tells of a custom, beside one of a plan."""

import random
from collections.abc import Iterator
from datetime import date

from examples import DetectorExample

from chronoseek.core.records import Article, Published
from chronoseek.language.passages import passages

OCCASIONS = "例祭 総会 朝市 品評会 講習 点検 式典 選考 訓練 献血 展示会 公演".split()
REGULARLY = "毎年5月に 毎年春に 毎月10日に 毎週土曜日に 3年に一度 2年ごとに 毎朝6時に 毎年 毎年10月中旬に".split()
AHEAD = "来年5月に 来春に 来月10日に 来週土曜日に 3年後に 2005年に".split()
VERBS = "開かれる 行われる 開催される 実施される 開く 始まる".split()
THINGS = "運賃 補助金 定員 手数料 基準 奨学金".split()
CHANGES = "引き下げ 打ち切り 据え置き 値下げ 先送り 繰り上げ 見送り".split()
SOME_DAY = "いずれ 将来、 やがて いつか 近い将来、 そのうち".split()
GUESSES = "消えるだろう 変わるかもしれない 要らなくなるだろう 問題になるかもしれない 増えるに違いない".split()
IFS = "実現すれば 開通すれば 成功すれば 承認されれば 合併すれば 当選すれば".split()
THENS = "国内最大になる 初の例となる 最年少となる 県内で最長になる 業界首位に立つ".split()
FRAMES = 40
WEIGHT = 0.5


def _example(text: str, kind: str | None = None) -> DetectorExample:
    [passage] = passages(Article(Published(date(2000, 6, 1)), "", text), "ja")
    return DetectorExample(passage.masked, False, float(kind is not None), WEIGHT, kind)


def customs() -> Iterator[DetectorExample]:
    """Also a headline whose へ follows kana, a guess about some day, and a forecast on a condition."""
    pick = random.Random(0).choice
    for i in range(FRAMES):
        occasion, verb = pick(OCCASIONS), pick(VERBS)
        yield _example(f"{occasion}は{pick(REGULARLY)}{verb}。")
        if i % 2:
            yield _example(f"{occasion}は{pick(AHEAD)}{verb}。", "scheduled")
        elif i % 4:
            yield _example(f"{pick(THINGS)}{pick(('を', '、', ''))}{pick(CHANGES)}へ", "planned")
            yield _example(f"{pick(SOME_DAY)}{pick(THINGS)}は{pick(GUESSES)}。", "possible")
        else:
            yield _example(f"{pick(IFS)}{pick(THENS)}。", "forecast")
