"""The event that a Japanese sentence foresees, read from its particles."""

import re

from ..cores import Wording
from ..schedules import Foreseen, Part, Scheduling
from ..tokens import DATE_MARKS
from .statements import JapaneseStatement

_ONCE = frozenset("開通 開業 完成 稼働 発売 施行 着工 開館 開校 開港 就航 竣工 撤退 廃止 閉鎖 実用化".split())
"""The acts for which a later date is a slip and not a repetition."""
_MOVING = r"(?:に|へ|まで)[^。、]{0,12}?(?:延期|先送り|ずれ込)"
_TENTATIVE = re.compile("可能性|かもしれ|検討|場合|なら|れば|たら|恐れ|おそれ")
_MARKS = re.compile(r"第?[0-9０-９一二三四五六七八九]+(?:号|期|弾|次|番目)")


def schedulings(wording: Wording) -> list[Scheduling]:
    masked = wording.text
    for words in wording.dates:
        masked = masked.replace(words, DATE_MARKS["future" if words in wording.dates_ahead else "past"], 1)
    said = JapaneseStatement(masked, is_headline=wording.is_headline)
    if said.act is None or not (actor := said.actor() or said.object()):
        return []
    act, thing = said.lemmas[said.act], (*sorted(said.subject() - actor), *sorted(actor))
    names = tuple(sorted(said.names & (said.subject() | said.object())))
    details = tuple(sorted(said.object() - actor))
    event = Foreseen("", thing, act, details, names, tuple(_MARKS.findall(masked)), act in _ONCE)
    parts = {at: part for at, words in enumerate(wording.dates) if (part := _part(wording, words))}
    is_firm = not _TENTATIVE.search(masked) and ("new" in parts.values() or not said.denies)
    dated = [Scheduling(event, at, part, is_firm, part != "former") for at, part in parts.items()]
    return dated or [Scheduling(event, None, "due", is_firm, is_core=True)]


def _part(wording: Wording, words: str) -> Part | None:
    after = wording.text.partition(words)[2]
    if re.match(rf"から[^。、]{{1,14}}{_MOVING}", after):
        return "former"
    if re.match(_MOVING, after):
        return "new"
    return "due" if words == wording.target else None
