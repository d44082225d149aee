"""Every Japanese rule reads the examples written beside it, and what holds for any text."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chronoseek.core.records import Published
from chronoseek.language.ja.dates import find_times
from chronoseek.language.ja.dates.tagger import RULES
from chronoseek.language.ja.sentences import split_sentences

EXAMPLES = [text for rule in RULES for text in (*rule.examples, *rule.non_examples)]
PIECES = """0 1 ９ 12 29 31 99 9999 2999 1.5 1,000 〇 十 千 万 元 半 数 年 年度 年代 世紀 月 か月 週 日 時 分 前 後 末
    下旬 来 昨 同 翌
    今後 平成 西暦 春 冬 内 の から まで 〜 、 。 「 」 （ ） 【 】 (月) した する予定""".split()

texts = st.lists(st.sampled_from(PIECES) | st.sampled_from(EXAMPLES) | st.text(max_size=2), max_size=12).map("".join)
days = st.dates() | st.dates(date(1990, 1, 1), date(2030, 1, 1)) | st.sampled_from([date.min, date.max])
quick = settings(derandomize=True, max_examples=400, deadline=None, database=None)


def readings(text: str) -> list[tuple[str, str]]:
    times = find_times(text, split_sentences(text), Published(date(2011, 3, 9)))
    return [(time.rule, time.value) for time in times]


@pytest.mark.parametrize(
    ("rule", "text", "value"), [(rule.name, *example) for rule in RULES for example in rule.examples.items()]
)
def test_rule_reads_its_example(rule: str, text: str, value: str) -> None:
    assert (rule, value) in readings(text)


@pytest.mark.parametrize(("rule", "text"), [(rule.name, text) for rule in RULES for text in rule.non_examples])
def test_rule_passes_over_its_non_example(rule: str, text: str) -> None:
    assert rule not in dict(readings(text))


def test_every_rule_has_its_own_name_and_an_example() -> None:
    assert len({rule.name for rule in RULES if rule.examples}) == len(RULES)


@quick
@given(texts, days, st.booleans())
def test_any_text_gives_ordered_spans_and_sound_periods(text: str, day: date, headline: bool) -> None:
    sentences = split_sentences(text)
    read_to = 0
    for time in find_times(text, sentences, Published(day), headline=headline):
        assert read_to <= time.start < time.end <= len(text)
        assert any(start <= time.start and time.end <= end for start, end in sentences)
        read_to = time.end
        if period := time.period:
            assert period.first_day <= period.last_day
            assert period.first_day <= day or time.direction == "future"
            assert period.last_day >= day or time.direction == "past"


@quick
@given(
    st.lists(st.sampled_from("今日 昨夜 来週 週末 5日 3日後 翌日 金曜日 に 、 開く予定 した".split()), max_size=6), days
)
def test_article_dated_to_a_month_yields_no_day(words: list[str], day: date) -> None:
    text = "".join(words)
    times = find_times(text, split_sentences(text), Published(day.replace(day=1), "month"))
    assert [time for time in times if time.period] == []
