import random
from datetime import date

import pytest

from chronoseek.core.records import Article, Published
from chronoseek.language.annotation import annotate
from chronoseek.language.registry import annotator

PUBLISHED = Published(date(1987, 3, 9))


def figures(text, code="en"):
    language = annotator(code)
    return language.figures(text, 0, language.find_times(text, [(0, len(text))], PUBLISHED))


@pytest.mark.parametrize(
    ("words", "low", "high", "unit"),
    [
        ("3.5 to four pct", 3.5, 4, "percent"),
        ("1.2 billion dlrs", 1.2e9, 1.2e9, "dollars"),
        ("6-1/2 pct", 6.5, 6.5, "percent"),
        ("50 cts a share", 0.5, 0.5, "dollars per share"),
        ("$1.5tn", 1.5e12, 1.5e12, "dollars"),
        ("between £800,000 and £1.1m", 8e5, 1.1e6, "pounds"),
        ("15-20 mln tonnes", 15e6, 20e6, "tonnes"),
        ("more than 18 dlrs a barrel", 18, None, "dollars per barrel"),
        ("no more than twenty-five percent", None, 25, "percent"),
        ("up to 4,000 workers", None, 4000, "workers"),
        ("minus 0.4%", -0.4, -0.4, "percent"),
    ],
)
def test_amounts_are_read_as_news_writes_them(words, low, high, unit):
    [figure] = figures(f"The total will be {words}.")
    assert (figure.low, figure.high, figure.unit) == (low, high, unit)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Output will rise to 125,000 tonnes in 1988 from 123,000.", [(125000, False)]),
        ("Output will rise from 90 tonnes to 95 tonnes.", [(95, False)]),
        ("Exports will fall by a third.", [(-33.3, True)]),
        ("Exports will rise 2 mln to 40 mln tonnes.", [(2e6, True), (4e7, False)]),
        ("Fares are expected to double.", [(2, False)]),
        ("It expects a loss of 3 mln dlrs, against a profit of 2 mln dlrs, or 4 cts a share.", [(-3e6, False)]),
        ("Inflation, which was 9 pct last year, will ease to 6 pct.", [(6, False)]),
        ("If oil stays at $15, growth will be 3%.", [(3, False)]),
        ("The mayor said 400 workers will lose their posts.", [(400, False)]),
        ("The $40 million bridge will open in three years.", []),
        ("The airline will fly the Boeing 747 and print a 30-page guide.", []),
        ("We do not expect growth of 5 pct.", []),
        ("Output will not reach 90 tonnes.", [(None, False)]),
        ("Some 30 percent said they would move.", []),
    ],
)
def test_only_what_is_forecast_is_kept(text, expected):
    assert [(figure.low, figure.is_change) for figure in figures(text)] == expected


def test_each_figure_has_its_own_quantity_and_period():
    found = figures("The trade deficit will be $5 billion in 1988 and $4 billion in 1989, and inflation 3% next year.")
    assert [(figure.quantity, figure.latest.year) for figure in found] == [
        ("trade deficit", 1988),
        ("trade deficit", 1989),
        ("inflation", 1988),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("来年の売上高は１兆２０００億円になる見通しだ。", [("売上高", 1.2e12, 1.2e12, "yen")]),
        ("生産台数は現在の20万台から3〜4万台増える見込みだ。", [("生産台数", 3e4, 4e4, "台")]),
        ("利益は2割減となる見通しだ。", [("利益", -20, -20, "percent")]),
        ("利用者は六十万人を超える見込みだ。", [("利用者", 6e5, None, "人")]),
        ("3人目の候補が来月立候補する。", []),
    ],
)
def test_japanese_figures(text, expected):
    assert [(f.quantity.removeprefix("来年の"), f.low, f.high, f.unit) for f in figures(text, "ja")] == expected


def test_only_predictions_have_figures_and_offsets_count_in_the_text():
    text = "Sales rose 4 pct last year. Sales will rise 7 pct next year."
    [(past, ahead)] = annotate([Article(PUBLISHED, "", text)]).sentences
    assert (past.figures, [text[figure.start : figure.end] for figure in ahead.figures]) == ((), ["7 pct"])


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (
            "en",
            "will to from of by and or , ( ) 5 0 1/2 6-1/2 .5 $ $3m pct mln half a third 1988 's İ \x01 deficit up -",
        ),
        ("ja", "は の 1 ０ 兆 億 万 千 十 〇 円 % 〜 割 減 増 以上 来年 、 . , 人"),
    ],
)
def test_any_jumble_gives_ordered_ends_inside_the_text(code, words):
    chance = random.Random(1)
    for _ in range(1500):
        text = (" " * (code == "en")).join(chance.choices(words.split(), k=chance.randint(1, 12)))
        for figure in figures(text, code):
            assert 0 <= figure.start < figure.end <= len(text)
            assert None in (figure.low, figure.high) or figure.low <= figure.high
