"""Dates that belong to the page and not to the story: datelines, time stamps, links, citations and copyright years."""

import re

from ....core.records import Role
from ...calendar.units import Reading, whole_year
from .rules import JaRule
from .scene import JaScene

_COPYRIGHT = re.compile(r"(?:\([Cc]\)|[©Ⓒⓒ]|[Cc]opyright) ?(?:[0-9]{4}[-,] ?)?$")
_HEAD = re.compile(r"(?:^|\s)(?:【[^【】0-9]{0,14}|[\[(][^\[\]()0-9]{0,14})$")
_HEAD_CLOSES = re.compile(r"(?: ?\([^()]{1,12}\))?[ =]?(?:発|共同|時事|ロイター|AFP|AP|UPI)*[^】\]ぁ-ゖ]{0,8}[】\]]")
_STAMP_LABEL = re.compile(r"(?:更新|配信|掲載|投稿|作成)(?:日時?)?[ :]+$")
_STAMP_WORD = re.compile(r" ?(?:更新|配信|掲載|閲覧|(?:読売|朝日|毎日|産経|日本経済)新聞)(?:[)】\]]|$)")
_OPENS = re.compile(r"\($")
_CLOSES_LINE = re.compile(r"\)$")
_ENTRY = re.compile(r"([0-9]{4})年([0-9]{1,2})月([0-9]{1,2})日(?:\(.\))?:")
_CITATION = re.compile(r'[」』"]。\s?[^。ぁ-ゖ]{2,40}、[0-9]{4}年[0-9]{1,2}月[0-9]{1,2}日$')

LIST_REACH = 200
"""Characters searched, each way, for the other entries of a list."""


def is_dateline(scene: JaScene) -> bool:
    """Whether the candidate stands in the brackets that open a despatch: 【ロンドン5日共同】."""
    return scene.start - scene.sentence_start < 16 and scene.follows(_HEAD) and scene.precedes(_HEAD_CLOSES)


def _heads_link(scene: JaScene) -> bool:
    """Whether the candidate dates an entry of a list that runs newest first. A timetable runs the other way."""
    if not _ENTRY.match(scene.text, scene.start):
        return False
    entries = _ENTRY.findall(scene.text, max(scene.start - LIST_REACH, 0), scene.end + LIST_REACH)
    days = [tuple(map(int, entry)) for entry in entries]
    return days[0] > days[-1] and days == sorted(days, reverse=True)


def _closes_citation(scene: JaScene) -> bool:
    """「見出し」。『港町新聞』、2011年3月9日。"""
    closes = scene.text[scene.end : scene.sentence_end] in ("", "。")
    return closes and _CITATION.search(scene.text, max(scene.start - 48, 0), scene.end) is not None


def role_of(scene: JaScene, unit: str) -> Role:
    if unit == "year":
        return "copyright" if scene.follows(_COPYRIGHT) else "content"
    if unit != "day":
        return "content"
    alone = scene.start == scene.sentence_start < 100 and scene.end == scene.sentence_end
    in_listing = scene.text[scene.end - 3] in "-/" and scene.follows(_OPENS) and scene.precedes(_CLOSES_LINE)
    is_stamp = (
        alone
        or in_listing
        or (scene.end - scene.start > 5 and scene.precedes(_STAMP_WORD))
        or scene.follows(_STAMP_LABEL)
        or _heads_link(scene)
        or _closes_citation(scene)
    )
    return "dateline" if not scene.headline and (is_stamp or is_dateline(scene)) else "content"


def _copyright_year(match: re.Match[str], scene: JaScene) -> Reading | None:
    return whole_year(int(match[0])) if scene.follows(_COPYRIGHT) else None


RULES = (
    JaRule(
        "year of a copyright",
        "12",
        r"(?<=[)©Ⓒⓒt ,-])(?:19|20)[0-9]{2}(?![0-9年])",
        _copyright_year,
        {"(C) 2011 港町製作委員会": "2011"},
        ["CES 2012"],
    ),
)
