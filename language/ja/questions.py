"""Japanese questions: their nouns are the topic, and a year tells when it was said or for when."""

import re
import unicodedata
from itertools import groupby

from ...core.records import Period
from ..questions import Question, Relation, narrowed, relative_to
from .words import JaWord, split_words

ASKING_NOUNS = frozenset(
    """予測 予想 予言 見通し 見込み 展望 将来 未来 今後 人々 たち 専門家 新聞 記事 当時 何 誰 いつ 人 こと もの ため
    よう 頃 ころ 来年 今年 去年 昨年 本当 可能性 実際 何年 そう どれ くらい 時期""".split()
)
_ASKS = re.compile(
    r"(?:\?|(?:です|ます|でしょう|だろう|の|[たるい])か|教えて(?:ください|下さい)?|知りたい)[。\s]*$|について"
)
_SAID = re.compile("予測|予想|予言|言わ|言っ|語ら|報じ|考え")
_RELATIONS: dict[str, Relation] = {
    "より前": "before",
    "以前": "until",
    "以降": "since",
    "以後": "since",
    "から": "since",
}
_PERIOD = re.compile(
    rf"((?:1[5-9]|2\d)\d\d)年(?:(代)|(1[0-2]|[1-9])月)?(?:頃|ごろ)?({'|'.join(_RELATIONS)}|までに?|当時|時点で?|には?|の|は)?"
)
_FRAMES = re.compile("について|に関して|に関する|に対して")


def read_question(text: str) -> Question | None:
    """None if the text is no question."""
    text = unicodedata.normalize("NFKC", text)
    if not _ASKS.search(text):
        return None
    periods: dict[bool, Period] = {}

    def take_period(found: re.Match[str]) -> str:
        year, marker, after = int(found[1]), found[4] or "", text[found.end() :]
        period = Period.of_month(year, int(found[3])) if found[3] else Period.of_year(year)
        period = period._replace(last_day=Period.of_year(year + 9).last_day) if found[2] else period
        # In 2020年に完成すると予測, the year belongs to what is quoted by と.
        said = _SAID.search(after)
        is_said = marker.startswith(("当時", "時点")) or bool(
            said
            and marker not in ("の", "までに", "")
            and (marker in _RELATIONS or not re.search("(?<!何)と", after[: said.start()]))
        )
        relation = _RELATIONS.get(marker, "until" if is_said and marker == "まで" else "in")
        periods[not is_said] = narrowed(periods.get(not is_said), relative_to(period, relation))
        return "、"

    rest = _FRAMES.sub("、", _PERIOD.sub(take_period, text))
    quoted = [f'"{phrase}"' for phrase in re.findall('[「『"]([^」』"]+)[」』"]', rest)]
    rest = re.sub('[「『"][^」』"]+[」』"]', "、", rest)
    runs = [list(run) for is_topic, run in groupby(split_words(rest), _is_topical) if is_topic]
    words = [rest[run[0].start : run[-1].end] for run in runs if any(word.pos in ("名詞", "形状詞") for word in run)]
    words = [word for word in words if word not in ASKING_NOUNS]
    return Question(tuple(dict.fromkeys(quoted + words)), periods.get(False), periods.get(True))


def _is_topical(word: JaWord) -> bool:
    return word.pos in ("名詞", "形状詞", "接頭辞", "接尾辞") and (
        (word.pos == "接尾辞" and word.text != "たち") or word.text not in ASKING_NOUNS
    )
