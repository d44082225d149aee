"""Word classes: what a word does to the futurity of its clause, where its part of speech does not say."""

from ...tokens import DATE_MARKS, LENGTH_MARK, VAGUE_MARKS
from ..words import JaWord

MARKS = frozenset((*DATE_MARKS.values(), *VAGUE_MARKS.values(), LENGTH_MARK))

# By lemma. These nouns close a clause as auxiliaries do: 開業する予定だ, 増える見込み.
CLOSING_NOUNS = {
    "timetable": "予定 運び 日程 はこび",
    "intention": "方針 意向 計画 考え 構え つもり 方向 構想 意思 意欲 抱負 決意 姿勢 狙い ねらい 目標 用意",
    "outlook": "見込み 見込 見通し 見とおし 公算 予想 予測 予報 試算 見方 確実 必至",
    "risk": "可能 恐れ おそれ 虞 懸念 危険",
}
CUES = {
    **CLOSING_NOUNS,
    "guess": "",
    "aims": "目指す めざす 見込む 図る 狙う 努める 急ぐ 控える",
    "weighs": "検討 調整 協議 視野 示唆",
    "decides": "決める 決定 決まる 合意 固める 固まる 内定 決断",
    "ahead": """今後 将来 これから 近く 近日 いずれ まもなく 間もなく 当面 次期 次回 引き続き 引き続く 順次 後日
        いよいよ めど メド 目途 目処 次第 以降 以後 改めて 早い""",
}
OTHERS = {
    "says": """発表 述べる 話す 語る 伝える 報ずる 報じる 言う いう コメント 明らか 表明 説明 公表 報道 示す 明かす
        わかる 分かる 判る 判明 知らせ 知らせる 強調 明言 告知""",
    "seems": "見る みる 思う 考える 模様",
    "asks": "求める 呼びかける 呼び掛ける 要請 要求 要望 訴える 促す 指示 主張",
    "holds": "ある いる おる できる 出来る 知る 異なる あたる 当たる 含む 持つ",
    "becomes": "なる",
    "happens": """行う 行なう 開催 実施 発売 公開 開始 開く 始める 始まる 就任 再開 導入 販売 提供 開業 開幕 放送 終了
        廃止 設置 設立 移行 スタート オープン 上映 配信 ロードショー 対戦 施行 運行 閉鎖 統合 変更 リリース""",
    "strives": "進める 続ける 調べる 調査 継続 強化 徹底",
    "cancels": "中止 延期 断念 見送る 取りやめる 取り止める",
    "then": "当初 当時 従来 かつて 既に すでに 以来 ぶり 初 初めて",
    "always": "毎年 通常 例年 規定 場合",
    "thing": "こと 事 もの",
}
PARTICLE_VERBS = frozenset("よる つく おく 於く 関する 対する 伴う 向ける わたる 渡る かける 於ける おける".split())
"""Verbs that are only particles after に: によると, について, に向けて."""

_CLASS_OF = {word: name for group in (OTHERS, CUES) for name, words in group.items() for word in words.split()}
_LETTER_OF_POS = {"名詞": "N", "接尾辞": "N", "代名詞": "N", "形状詞": "N", "形容詞": "A", "助詞": "p"}
_LETTER_OF_SIGN = {"句点": ".", "読点": ",", "括弧開": "[", "括弧閉": "]"}


def word_class(word: JaWord) -> str:
    """A cue's class, a function word itself, or else its part of speech."""
    pos, detail, use = word.tag[:3]
    if word.text in MARKS:
        return word.text
    if word.tag[5].startswith("意志推量形") and word.lemma in ("だ", "です", "ある"):
        return "guess"
    if pos in ("助詞", "助動詞"):
        return word.lemma
    if detail in ("固有名詞", "数詞") or pos == "補助記号":
        return detail
    return _CLASS_OF.get(word.lemma) or ("する" if word.lemma == "する" else pos + use)


def letter(word: JaWord) -> str:
    """The letter that stands for a word in the pattern `predicates.PREDICATE`."""
    pos, detail, use = word.tag[:3]
    if word.text in MARKS:
        return "D"
    if pos == "動詞":
        return "H" if detail == "非自立可能" else "V"
    if pos == "助動詞":
        if word.lemma in ("だ", "です") and word.tag[4] != "助動詞-タ":
            return "p" if word.text in ("な", "に") else "c"
        return "x"
    if pos == "助詞":
        return "t" if detail == "接続助詞" and word.text in ("て", "で") else "e" if word.text == "へ" else "p"
    if pos == "補助記号":
        return _LETTER_OF_SIGN.get(detail, "-")
    if _CLASS_OF.get(word.lemma) in CLOSING_NOUNS:
        return "Q"
    return "S" if use.startswith("サ変") else _LETTER_OF_POS.get(pos, "o")
