"""Set phrases that look ahead, or that take a future back. They span words, and are too rare to learn one by one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...tokens import DATE_MARKS, LENGTH_MARK, VAGUE_MARKS

_AHEAD = DATE_MARKS["future"]
_ANY_DATE = "[{}]".format("".join([*DATE_MARKS.values(), *VAGUE_MARKS.values()]))
_PLAIN = r"(?<=[るうくぐすつぶむぬ])(?<![てで]いる)(?<!ある)(?<!による)(?<!いう)(?<!ます)(?<!です)"
"""Matches after a verb that is neither past nor ongoing."""
_PLAN = "(?:予定|計画|方針|見込み?|見通し|意向|考え|方向|つもり|はず|ことに|検討)"
_CLOSE = r"(?=だ|で[あす、]|で[^はもの]|[。、」）)！!]|$|と[いしのみ見な発]|を(?:示|固|決|表明|明らか|発表|確認))"
_HEADLINE_BREAK = r"(?=[^ぁ-ゖ「『]|$)"

FORCES = {
    "taken back": {
        "was to": rf"{_PLAN}(?:だった|であった|でした|(?:を?して|されて|なって)(?:い|き)た|を(?:示|発表)していた)",
        "was foreseen": r"(?:予想|予測|期待|懸念)(?:され|し)ていた|(?:見込まれ|とされ|とし|と[見み]られ|目指し)ていた",
        "called off": r"予定(?:して|されて)いた[^。]{0,40}?(?:中止|取り[や止]め)",
        "custom": rf"(?:^|[はも、]){LENGTH_MARK}に?、?(?:[^。、]{{1,12}}で)?"
        r"(?:開かれ|行われ|開催され|開く|行う)る?。|例年",
        "as planned": r"予定(?:通り|どおり)",
        "may have": r"(?<=[ただ])(?:可能性|恐れ|おそれ|かもしれ|だろう|(?:もの)?と[見み](?:られ|て))",
    },
    "about the page": {
        # A site's list of its newest articles, saved with an older one.
        "dated links": rf"{_ANY_DATE}[:：][^。]{{8,80}}?{_ANY_DATE}[:：][^。]{{8,80}}?{_ANY_DATE}[:：]",
    },
    "firm": {
        "due": rf"予定{_CLOSE}|予定(?:して|されて)(?:い[るま]|おり)|予定(?:が|は|も)(?:ある|ない)",
        "means to": rf"(?:方針|意向|構え|つもり|計画){_CLOSE}|{_PLAIN}(?:考え|方向|方針|計画|意思|姿勢|運び)",
        "is planning": r"(?:計画|目標と|目標に|準備を進め)(?:して|されて|て)(?:い[るま]|おり)",
        "outlook": rf"(?:見込み?|見通し|公算){_CLOSE}|見込(?:む|まれる|まれてい|んでい|まれ、)",
        "foreseen": r"(?:予想|予測|予報|懸念|確実視|想定)(?:され[るま]|(?:されて|して)(?:い[るま]|おり))",
        "risk": rf"{_PLAIN}(?:可能性|恐れ|おそれ|虞|懸念|危険性)|の(?:恐れ|おそれ)|かねない",
        "arranged": rf"{_PLAIN}(?:こと|事)[にと](?:して(?:い[るま]|おり)|なって(?:い[るま]|おり))",
        "aims at": r"(?:目指|めざ)(?:す(?=[。、」とこ方考]|$)|してい[るまく]|したい)",
        "from now on": r"今後[、はも]|今後(?![のに])|(?:来季|来期|来シーズン|次回|次期)(?:から|より|以降|[はも、])",
        "as early as": rf"{_ANY_DATE}(?:中|まで|ごろ|頃)?にも|早ければ|を(?:めど|メド|目途|目処)",
    },
    "likely": {
        "announced": rf"{_PLAIN}」?(?:と|ことを|事を)、?{_ANY_DATE}?に?(?:正式に?)?(?:発表|表明|明らかに|お知らせ)",
        "decided": rf"{_PLAIN}(?:こと|事)[をがで]、?(?:正式に?)?(?:決|合意|内定)",
        "settled": rf"{_PLAIN}(?:こと|事)[にと](?:なった|した)",
        "says it will": rf"{_PLAIN}」?と(?:して(?:い[るま]|おり)|いう。|のこと)",
        "thought to": rf"{_PLAIN}(?:もの)?と[見み](?:られ|てい)",
        "weighing": r"(?:検討|調整)(?:中|する|に入|を(?:進|始|行)|(?:して|されて)(?:い[るま]|おり)|$)|視野に",
        "surely will": rf"{_PLAIN}(?:だろう|であろう|でしょう)(?!か)",
        "looks set": r"(?<=[しりきれめけえびぎ出])そう(?:だ|で[あす]|。)",
        "will go on": r"ていく(?=[。」とこ方予考])|ていきたい|ていきます",
        "wants to": r"(?<!もらい)(?<!いただき)たい(?=。?」|と(?:して|した|述|話|語|考))",
        "if it happens": r"(?:実現|成立|承認|実行|当選|可決)(?:すれば|されれば|した場合)",
        "heads for": rf"(?:(?<![ぁ-ゖ])|(?<=[きぎしちびみりいげけせめえれ]))へ{_HEADLINE_BREAK}",
        "dated event": rf"{_AHEAD}の?(?:公開|発売|開幕|開催|開業|施行|スタート)",
        "from a date": rf"{_AHEAD}(?:[(（].[)）])?(?:から|より|に|まで|以[降後])",
    },
}
"""Patterns by force, then by name. They read a sentence with its dates masked and without spaces."""

_NAMED = [(force, name, re.compile(pattern)) for force, group in FORCES.items() for name, pattern in group.items()]


class Construction(NamedTuple):
    start: int
    force: str
    name: str


def constructions(text: str) -> Iterator[Construction]:
    """The last use in a sentence of each construction that it has."""
    for force, name, pattern in _NAMED:
        if found := pattern.search(text):
            *_, found = pattern.finditer(text, found.start())
            yield Construction(found.start(), force, name)
