"""What holds for any text and any publication date."""

from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from chronoseek.core.records import Published
from chronoseek.language.en.dates import find_times
from chronoseek.language.en.dates.tagger import RULES
from chronoseek.language.en.sentences import split_sentences

EXAMPLES = [text for rule in RULES for text in (*rule.examples, *rule.non_examples)]
WORDS = sorted({word for text in EXAMPLES for word in text.split()} | {"9999", "0", "31", "centuries", "İ"})
RELATIVE = """today yesterday tomorrow tonight Monday Friday night this last next week weekend ago in within
    three days weeks will rose on the past later morning noon""".split()

pieces = st.sampled_from(WORDS) | st.sampled_from(EXAMPLES) | st.text(max_size=3)
gaps = st.sampled_from([" ", " ", " ", "-", "\n", ", ", "/", ""])
texts = st.lists(st.tuples(pieces, gaps).map("".join), max_size=12).map("".join)
days = st.dates(date(1000, 1, 1), date(2100, 12, 31))
quick = settings(derandomize=True, max_examples=300, deadline=None, database=None)


@quick
@given(texts, days, st.booleans())
def test_expressions_are_ordered_and_inside_sentences(text: str, day: date, headline: bool) -> None:
    sentences = split_sentences(text)
    read_to = 0
    for time in find_times(text, sentences, Published(day), headline=headline):
        assert read_to <= time.start < time.end
        assert any(start <= time.start and time.end <= end for start, end in sentences)
        read_to = time.end


@quick
@given(texts, days)
def test_direction_agrees_with_the_period(text: str, day: date) -> None:
    for time in find_times(text, split_sentences(text), Published(day)):
        if period := time.period:
            assert period.first_day <= period.last_day
            assert period.first_day <= day or time.direction == "future"
            assert period.last_day >= day or time.direction == "past"


@quick
@given(st.lists(st.sampled_from(RELATIVE), max_size=8).map(" ".join), days)
def test_article_dated_to_a_month_yields_no_day(text: str, day: date) -> None:
    times = find_times(text, split_sentences(text), Published(day.replace(day=1), "month"))
    assert [time for time in times if time.period] == []
