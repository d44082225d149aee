import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronoseek import Scope, train
from chronoseek.analysis.evaluation.filter import evaluate_filter
from chronoseek.language.ja.events.phrases import phrases_of
from chronoseek.language.ja.events.words import read
from chronoseek.language.marked import Marks
from chronoseek.retrieval.events.candidates import Quoted, batches
from chronoseek.retrieval.events.expansion import Vocabulary, shipped_terms
from chronoseek.retrieval.events.filter import FEATURE_SETS, EventFilter
from chronoseek.retrieval.events.patterns import normalized, pairwise_pattern
from chronoseek.retrieval.events.triples import labelled_candidate

pytest.importorskip("sudachipy")


def batch(text, query, year, title=""):
    return next(batches([labelled_candidate(Quoted(text, title, "ja"), query, year, None)]))


def years(timeline):
    return [event.year for event in timeline]


@pytest.mark.parametrize(
    ("topic", "text", "expected"),
    [
        ("オリンピック", "ブラジルは1994年のワールドカップと1996年のオリンピックの協定に署名した。", [1996]),
        ("灯台", "1950年に灯台を建て、1962年に市長になった。", [1950]),
        ("フェリー", "フェリーは1950年に就航し、1972年に引退した。", [1950, 1972]),
        ("映画", "1961年に連載が始まった人気漫画が、1990年に映画になる。", [1990]),
        ("港新聞", "港新聞によると、造船所は1990年に閉鎖される。", []),
        ("灯台", "灯台は昭和25年に完成した。", [1950]),
        ("ロボット", "ﾛﾎﾞｯﾄは１９９０年に完成する。", [1990]),
        ("灯台", "灯台は来年4月に完成する。", [1988]),
        ("タイ", "1985年にタイトルを獲得した。", []),
        ("京都", "東京都は1985年に条例を定めた。", []),
    ],
)
def test_a_topic_gets_only_its_own_years(archive_of, topic, text, expected):
    assert years(archive_of(text).events(topic)) == expected


@pytest.mark.parametrize(
    ("text", "heads"),
    [
        ("市は昨年に建てた橋を壊した。", {"市は": "壊した。", "昨年に": "建てた", "建てた": "橋を"}),
        ("橋を建設、道を広げた。", {"橋を": "建設、", "建設、": "広げた。"}),
        ("県によると、橋が落ちたため、道を閉じた。", {"県によると、": "閉じた。", "橋が": "落ちたため、"}),
    ],
)
def test_a_phrase_is_tied_to_what_it_modifies(text, heads):
    words = read([text], Marks.of([()])).words(0)
    phrases = phrases_of(words)
    texts = ["".join(word.text for word in words[p.first : p.end]) for p in phrases]
    assert heads.items() <= {own: texts[p.head] for own, p in zip(texts, phrases, strict=True)}.items()


@given(
    st.lists(
        st.sampled_from([*"、。「」『』()はがをとのに・ \n", "橋", "1990年", "1985年", "した", "によると", "ため"])
    )
)
def test_any_sentence_has_features(pieces):
    for text in ("橋" + "".join(pieces) + "、1990年", "1990年、" + "".join(pieces) + "橋"):
        assert "year 1990" in EventFilter(FEATURE_SETS).feature_names(batch(text, "橋", 1990))[0]


def test_the_papers_features_are_nouns_verbs_and_table_1():
    [names] = EventFilter(("UG", "TM", "CT")).feature_names(
        batch("新しいロボットを2020年までに増やすのが目標だ。", "ロボット", 2020, "工場の話")
    )
    assert {name for name in names if name[:2] in ("UG", "TM", "CT")} == {
        *("UG 増やす", "UG 目標", "UG 工場", "UG 話", "TM 年までに", "TM 年まで", "CT 目標")
    }


def test_patterns_keep_the_words_for_year_and_month_as_in_table_3():
    [one] = normalized(batch("2020年4月、工場でロボットが働く。", "ロボット", 2020).marked)
    [other] = normalized(batch("灯台が2031年7月に建つ。", "灯台", 2031).marked)
    assert pairwise_pattern(one, other) == "[YEAR] 年 [NUM] 月 * [QUERY] が"


def test_expansion_terms_are_table_1_in_2009():
    terms = Vocabulary("ja", 2009, shipped_terms("ja")).alternatives
    assert terms("YE", "future", 2) == [f'"{year}年"' for year in range(2021, 2040) if year % 5]
    assert terms("TM", "past", 1) == ['"年に"', '"年の"', '"年まで"', '"年から"', '"年には"']
    assert [len(terms("CT", side, call)) for side in ("future", "past") for call in (1, 2)] == [10] * 4


def test_both_calls_of_a_dynamic_search_find_their_own(archive_of):
    texts = ("ロボットの普及は2015年が目標だ。", "ロボットは2022年に増加する。", "ロボットは1973年に発明された。")
    archive = archive_of(*({"published": "2009-10-19", "text": text} for text in texts))
    assert years(archive.events("ロボット", strategy="dynamic")) == [1973, 2015, 2022]
    assert years(archive.events("ロボット", strategy="static")) == [2015]


def test_terms_are_mined_after_the_year_and_for_each_language(archive_of):
    texts = [
        "１９９９年までに{}隻にする目標だ。",
        "1900年に{}隻で創業した。",
        "The yard was founded in 1900 with {} ships.",
    ]
    terms = archive_of(*(text.format(n) for text in texts for n in range(4))).expansion_terms(Scope.of())
    best = {(term.language, term.side, term.kind): term.term for term in reversed(terms.rows)}
    assert [best["ja", side, kind] for side in ("future", "past") for kind in ("TM", "CT")] == [
        *("年まで", "目標", "年に", "創業")
    ]
    assert best["en", "past", "TM"] == "in"


@pytest.mark.parametrize("strategy", ["exhaustive", "plain", "dynamic"])
def test_a_latin_query_finds_both_languages(archive_of, strategy):
    archive = archive_of("NASA was founded in 1958.", "NASAは1969年に初の月面着陸を果たした。")
    assert years(archive.events("NASA", strategy=strategy)) == [1958, 1969]


def test_reports_of_one_event_are_joined_and_a_copy_adds_no_attention(archive_of):
    story = "北浜市の新しい斜張橋は、総工費200億円をかけて1992年に開通する予定だ。"
    [event] = archive_of(story, f"【北浜】{story}", "斜張橋は1992年に北浜市で開通する。").events("斜張橋")
    assert (event.attention, len(event.mentions)) == (2, 3)


@pytest.mark.parametrize(
    ("topic", "one", "other"),
    [
        ("工場", "1990年に中国で工場を建設する。", "1990年にブラジルで工場を建設する。"),
        ("支店", "駅前の支店は1990年に開業する。", "駅前の支店は1990年に閉鎖する。"),
        ("支店", "駅前の支店は1990年に開業する。", "駅前の支店は1990年に開業しない。"),
    ],
)
def test_different_events_stay_apart(archive_of, topic, one, other):
    assert [event.attention for event in archive_of(one, other).events(topic)] == [1, 1]


def test_an_own_filter_judges_only_the_language_that_it_learnt(archive_of, tmp_path):
    labels, saved = tmp_path / "labels.jsonl", tmp_path / "own.json"
    rows = (
        {"text": f"船は{year}年に{act}した。", "query": "船", "year": year, "label": int(act == "沈没")}
        for year in range(1900, 1915)
        for act in ("沈没", "就航")
    )
    labels.write_text("".join(json.dumps(row) + "\n" for row in rows))
    train(labels, "UG+PP").filter.save(saved)
    archive = archive_of("K2号は1950年に沈没した。", "K2号は1960年に就航した。", "The K2 was launched in 1970.")
    timeline = archive.events("K2", filter=saved)
    assert years(timeline) == [1950, 1970]
    assert "not trained on English" in timeline.remarks[-1]
    assert "own filter" in str(evaluate_filter(labels, filter=saved))


def test_a_lead_tells_of_the_topic_that_its_headline_names(archive_of, run):
    lead = "協会によると、1986年の出荷量は前年の2倍だった。1970年に始まった調査で最も多い。"
    archive = archive_of(
        {"title": "太陽電池の出荷が伸びる", "text": f"太陽電池への関心が高い。{lead}"},
        {"title": "太陽電池と暮らす", "text": f"時計が好きだ。{lead}"},
        {"title": "時計の出荷が伸びる", "text": f"太陽電池も売れている。{lead}"},
        {"title": "太陽電池の話", "text": "太陽電池は光を電気に変える。屋根に置く。筆者は1950年に生まれた。"},
    )
    assert [(event.year, event.article) for event in archive.events("太陽電池")] == [(1986, "a0")]
    assert "太陽電池の出荷が伸びる" in run("events", "太陽電池", "--archive", archive.folder).stdout
