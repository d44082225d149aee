from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

pytest.importorskip("sudachipy")

from chronoseek.core.records import Article, Published
from chronoseek.language.annotation import annotate, explain
from chronoseek.language.ja.detector.speakers import EXAMPLES, speaker
from chronoseek.language.shipped import shipped_weights

PUBLISHED = Published(date(2011, 3, 9))


def sentences(text, title=""):
    return annotate([Article(PUBLISHED, title, text)], ["ja"]).sentences[0]


@pytest.mark.parametrize(
    "text",
    [
        "美術館は東館を再開する予定だ。",
        "市は老朽化した橋を架け替える方針。",
        "同社は国内首位を目指す。",
        "氷河はいずれ消えるだろう。",
        "北浜電鉄は8日、支線を廃止すると発表した。",
        "授賞式は4月10日に行われる。",
        "先週始まったストで三つの港が止まっており、混乱は長引く見通しだ。",
        "社長は「来年は工場を増やしたい」と語った。",
        "このままでは堤防が決壊する恐れがある。",
        "北浜電鉄、運賃を引き上げへ",
        "新型機は６月に発売予定です。",
    ],
)
def test_predictions(text):
    assert sentences(text)[0].prediction


@pytest.mark.parametrize(
    "text",
    [
        "トンネルは2009年に開通する予定だった。",
        "式典は予定通り行われた。",
        "運転士が信号を見落とした可能性がある。",
        "北浜電鉄は8日、支線を廃止したと発表した。",
        "画家を目指して上京した。",
        "1935年、北浜市に生まれる。",
        "この寺は紅葉の名所として知られる。",
        "見通しの悪い交差点で車が衝突した。",
        "悩んでいる人も多いのではないでしょうか。",
        "2015年6月2日：市役所の新庁舎が完成2014年1月9日：商店街の火事で三棟焼く2013年5月1日：駅前に時計台",
        "花火大会は毎年7月に開かれる。",
        "設定画面で保存ボタンをクリックする。",
    ],
)
def test_look_alikes_are_not_predictions(text):
    assert not sentences(text)[0].prediction


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("北浜電鉄、支線を廃止へ", True),
        ("北浜銀行と南浜銀行が経営統合へ　県内最大に", True),
        ("新駅、来春開業", True),
        ("北浜市で住宅火災、2人けが", False),
        ("被災地への支援広がる", False),
    ],
)
def test_headlines(title, expected):
    assert sentences("", title)[0].prediction == expected


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("初公判は4月12日に開かれる予定。", "scheduled"),
        ("同社は第二工場を建設する方針だ。", "planned"),
        ("価格はさらに上昇すると予想されている。", "forecast"),
        ("低い道路が冠水する可能性がある。", "possible"),
    ],
)
def test_kinds(text, kind):
    assert sentences(text)[0].kind == kind


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("市は8日、桟橋を6月に開業すると発表した。", "2011-06-01", "2011-06-30"),
        ("工事は2012年から2015年まで行われる。", "2012-01-01", "2015-12-31"),
        ("工事は2012年から2015年にかけて行われる。", "2012-01-01", "2015-12-31"),
        ("展示会は4月2日（土）～4月10日（日）に開かれる。", "2011-04-02", "2011-04-10"),
        ("開業を2012年から2014年に延期する。", "2014-01-01", "2014-12-31"),
        ("2014年に予定していた開業を2013年に早める。", "2013-01-01", "2013-12-31"),
        ("2020年に向けて、来年4月に準備室を設ける。", "2012-04-01", "2012-04-30"),
    ],
)
def test_the_target_is_the_date_or_range_that_the_sentence_looks_ahead_to(text, first, last):
    period = sentences(text)[0].refers_to.period
    assert (period.first_day.isoformat(), period.last_day.isoformat()) == (first, last)


@pytest.mark.parametrize(("text", "expected"), EXAMPLES)
def test_speakers(text, expected):
    assert speaker(text) == expected


def test_an_explanation_names_the_cue_and_not_the_words_of_a_date():
    text = "新駅は2030年に開業する予定だ。"
    weights = {found.term: found.weight for found in explain([(sentences(text)[0], text)])[0]}
    assert weights["予定"] > 0
    assert weights["[future date]"] > 0
    assert "年" not in weights


def test_the_shipped_terms_tell_the_future_from_the_past():
    weights = shipped_weights("ja")
    assert weights["予定"] > 0 > weights["た"]


def test_a_sentence_scores_the_same_in_any_company():
    text = "新駅は来春に開業する。"
    assert sentences("橋が落ちた。" + text + "「まさか」")[1].score == sentences(text)[0].score


PIECES = "「 」 ( ) 。 、 へ は では 予定 だ する た と 発表 によると 来年 から 6月 山田 社長 ・ ｱ \ue002 😀".split()


@given(st.lists(st.sampled_from([*PIECES, " ", "\n"]), max_size=25).map("".join))
def test_any_text_is_scored_and_a_speaker_is_quoted_from_it(text):
    for sentence in sentences(text):
        assert 0 <= sentence.score <= 1
    assert (speaker(text) or "") in text
