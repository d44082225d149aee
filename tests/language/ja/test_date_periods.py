"""The periods, modifiers, directions and roles of Japanese dates."""

from datetime import date

import pytest

from chronoseek.core.records import Published, TimeExpression
from chronoseek.language.ja.dates import find_times
from chronoseek.language.ja.sentences import split_sentences


def times(text: str, *, headline: bool = False) -> list[TimeExpression]:
    return find_times(text, split_sentences(text), Published(date(2010, 12, 20)), headline=headline)


def periods(text: str, *, headline: bool = False) -> list[str]:
    return [time.period.label() for time in times(text, headline=headline) if time.period]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("総会は1月5日に開く予定だ。", "2011-01-05"),
        ("総会は3月5日に開かれた。", "2010-03-05"),
        ("1月に就任した社長が会見した。", "2010-01"),
        ("3月に被害が見つかった。", "2010-03"),
        ("11月に着工する予定だ。", "2011-11"),
        ("当初は10月に開業する予定だった。", "2010-10"),
        ("年明けにも内閣を改造する。", "2011"),
        ("衆院、あす解散へ", "2010-12-21"),
        ("２０３０年度までに半減させる。", "2030-04/2031-03"),
        ("今年度の予算", "2010-04/2011-03"),
        ("2011年度下期に稼働する。", "2011-10/2012-03"),
        ("来年2月下旬に着く。", "2011-02-21/2011-02-28"),
        ("昭和30年代の町", "1955/1964"),
        ("来春に開業する。", "2011-03/2011-05"),
        ("3月から5月まで休館する予定だ。", "2011-03 2011-05"),
        ("22〜24日に開く。", "2010-12-22 2010-12-24"),
        ("市は17日、25日に式典を開くと発表した。", "2010-12-17 2010-12-25"),
        ("市は17日、4月に開館すると発表した。同日、館長も決まった。", "2010-12-17 2011-04 2010-12-17"),
        ("11月30日(日本時間1日)に打ち上げた。", "2010-11-30 2010-12-01"),
        ("今世紀末までに倍になる見通しだ。", "2099"),
        ("工場は1年4か月後に動く予定だ。", "2012-04"),
        ("2011年12月期の計画では、来年度に黒字になる。", "2011-12"),
        ("今後10年間で倍にする。", "2010-12-20/2020-12-20"),
        ("【ロンドン18日共同】協議は明日、再開する。", "2010-12-18 2010-12-19"),
    ],
)
def test_periods_are_counted_from_publication(text: str, expected: str) -> None:
    assert periods(text) == expected.split()


@pytest.mark.parametrize(
    "text",
    """十分な説明 一時的な措置 一日中歩いた。 三日月 四日市の工場 五月雨 日本の技術 1日当たり500円
    1日の利用者は多い。 3分の1
    型番はH25-300 3-1で勝った。 10年の歴史 2000年以上の歴史 前年比5%増 同年4月に辞めた。 毎年4月に開く。 旧暦8月15日
    開催は1月に決まった。 小説「1984年」 例年春に発売する。 事故の3日後 春は眠い。 日曜日は休む。
    天保12年に建てた。 米国の2012年度予算 紀元前2700〜2500年代の墓""".split(),
)
def test_no_period_is_invented(text: str) -> None:
    assert periods(text) == []


@pytest.mark.parametrize(
    ("words", "modifier"),
    [
        ("2015年までに", "by"),
        ("2015年以降", "after"),
        ("2015年頃", "around"),
        ("2015年末", "late"),
        ("2015年末までに", "by"),
        ("2015年初め", "early"),
        ("2015年に", None),
    ],
)
def test_modifier_is_kept_apart_from_the_period(words: str, modifier: str | None) -> None:
    assert [time.period for time in times(words)] == [(date(2015, 1, 1), date(2015, 12, 31), modifier)]


@pytest.mark.parametrize(
    ("text", "direction"),
    [("今月中に決める方針だ。", "future"), ("今月、値上げした。", "past"), ("今年の冬は寒い。", "present")],
)
def test_period_holding_publication_follows_its_predicate(text: str, direction: str) -> None:
    assert [time.direction for time in times(text)] == [direction]


def test_headline_ending_in_e_points_ahead() -> None:
    assert periods("新駅、8月開業へ", headline=True) == ["2011-08"]
    assert periods("新駅、8月開業", headline=True) == ["2010-08"]


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("【2010年12月19日】市は計画を示した。", "dateline"),
        ("（2010年12月19日 10:30 更新）", "dateline"),
        ("（Ｃ）２０１１ 港町製作委員会", "copyright"),
        ("市は2010年12月19日(UTC+9)、計画を示した。", "content"),
    ],
)
def test_dates_of_the_page_are_told_from_those_of_the_story(text: str, role: str) -> None:
    assert [time.role for time in times(text)] == [role]


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("2016年8月16日(火):台風が上陸2014年7月7日(月):離島に警報", ["dateline", "dateline"]),
        ("2011年4月1日:受け付け開始2011年5月9日:締め切り", ["content", "content"]),
        ("「新駅が開業」。『港町新聞』、2010年12月22日。", ["dateline"]),
        ("題は「新駅」。発売は、2010年12月22日。", ["content"]),
    ],
)
def test_links_and_citations_date_no_event_but_a_timetable_does(text: str, roles: list[str]) -> None:
    assert [time.role for time in times(text)] == roles


def test_offsets_count_in_the_text_as_written() -> None:
    text = "𠮷田氏はｶﾞｽ料金を　２０１１年４月１日に改める。"
    assert [text[time.start : time.end] for time in times(text)] == ["２０１１年４月１日"]
