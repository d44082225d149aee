"""Japanese acts: the words that report one done, and the words that report it undone."""

from functools import cache

from ..acts import Acts
from .chunks import joined_words, root

TABLE = [
    ("当選 再選", "選出", "落選"),
    ("勝つ 勝利", "破る 下す", "敗れる 負ける 敗退"),
    ("敗れる 負ける 敗退", "", "勝つ 勝利"),
    ("優勝 連覇", "制す 制覇", "敗退"),
    ("可決 成立 採択 承認 通過 批准", "", "否決 不成立"),
    ("認可 許可", "", "却下"),
    ("署名 調印 締結", "", "決裂"),
    ("合意 妥結", "", "決裂"),
    ("合併 統合", "", "解消 破談"),
    ("買収 取得", "", "破談"),
    ("就任", "任命", "辞退"),
    ("辞任 退任 辞職 退陣", "", "続投 留任"),
    ("続投 留任", "", "辞任 退任 辞職"),
    ("出馬", "", "辞退"),
    ("出場 参加 出席", "", "欠場 欠席 辞退"),
    ("発売 販売 リリース 売り出す", "", ""),
    ("公開 公表 封切る", "", ""),
    ("提出 上程", "", ""),
    ("開催 開く 開幕 開会", "", ""),
    ("訪問 訪れる", "", ""),
    ("開業 開通 開店 オープン 開港 開館 開園", "", ""),
    ("開始 始める 始まる スタート", "", ""),
    ("再開 復旧", "", ""),
    ("着工 起工", "", ""),
    ("完成 竣工 完工 落成", "", ""),
    ("設立 発足 創設 新設", "", ""),
    ("導入 採用", "", ""),
    ("施行 発効", "", ""),
    ("打ち上げる 発射", "", "失敗"),
    ("帰還 着陸", "", "失敗"),
    ("投票 投開票 開票", "", ""),
    ("終了 終える 終わる 廃止 閉店 閉鎖 閉館 休刊 廃刊", "", "存続 継続 延長"),
    ("存続 継続 続ける", "", "廃止 終了 閉鎖"),
    ("値上げ 引き上げる", "", "値下げ 引き下げる 据え置く"),
    ("値下げ 引き下げる", "", "値上げ 引き上げる 据え置く"),
    ("増える 増加 上昇", "", "減る 減少 下落"),
    ("減る 減少 下落", "", "増える 増加 上昇"),
    ("達成 達する 突破", "", ""),
    ("起訴", "", "不起訴"),
]
UNDOING = "中止 延期 順延 断念 撤回 凍結 見送る 先送り 取りやめる 取り止める 取り消す 頓挫"

PERFORMING = frozenset(
    """行う 行なう 執り行う 実施 挙行 開催 開く 始まる 始める 開始 スタート 成功 果たす 完了 迎える 踏み切る
    言い渡す する""".split()
)
"""What is said of these is said of the noun that they govern: 投票が行われた reports a vote."""
HOLDING = frozenset("行う 行なう 執り行う 実施 挙行".split())
"""Other words for 開催, which they are read as."""
DECIDING = frozenset("決める 決まる 決定 発表 表明 なる 明らか".split())
"""A plan is off once that is decided or announced, while an act is not done by deciding on it."""
PLANNING = frozenset(
    "予定 計画 方針 見込み 見通し 意向 構想 目指す めざす 見込む 検討 控える 向ける 目標 予想 予測".split()
)
FILLERS = (
    PLANNING
    | DECIDING
    | frozenset(
        """ある いる できる いう 言う よる つく おく みる 見る 対する 関する 伴う 受ける 述べる 話す 語る 示す
        伝える 報じる 報道 分かる わかる 固める 思う 考える 考え 期待 可能 ため ところ ほか うち なか 中 後 前
        際 時 とき 今回 今後 現在 同 的 化 氏 さん 等 ら 他 方 上 共 正式 日本時間 現地 時間 午前 午後 よう そう
        する 果たす 迎える 踏み切る 来る かける 近く 以内 ぶり 以降 ごろ 頃 めど""".split()
    )
)


@cache
def lemma(word: str) -> str:
    return root(joined_words(word)[-1])


def _spellings(term: str) -> frozenset[str]:
    return frozenset([term, "行われ"] if term == "開催" else [term])


ACTS = Acts(
    lemma,
    _spellings,
    TABLE,
    UNDOING,
    light="",
)
