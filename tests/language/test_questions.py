import pytest

from chronoseek.language.registry import submodule
from chronoseek.retrieval.query.periods import typed

QUESTIONS = [
    ("What did people predict about the tunnel before 2014?", "tunnel", "..2013", None),
    ("will kessland leave the union", "kessland leave union", None, None),
    ("What did experts say in 2012 would happen to the ferry by 2020?", "ferry", "2012", "2020"),
    ("In 2015, what did economists expect for interest rates?", "interest rates", "2015", None),
    ("Are there any forecasts for the U.S. harvest in 2021?", "U.S. harvest", None, "2021"),
    ("How high will oil prices go in March 1988?", "oil prices", None, "1988-03"),
    ("What was predicted about trams between 2001 and 2003?", "trams", "2001..2003", None),
    ('What was said about "the big dig" in the 1980s?', '"the big dig"', "1980..1989", None),
    ("What will the world look like in 2050?", "", None, "2050"),
    ("Who will win the 2016 election?", "win 2016 election", None, None),
    ("Will Penrose or Calder resign next year?", "(Penrose OR Calder) resign", None, None),
    ("When was the bridge built?", "bridge (built OR build)", None, None),
    ("Will Ada May lead the WHO?", "Ada May lead WHO", None, None),
    ("will the us default", "US default", None, None),
    ("I want to know what people thought about fake news", "fake news", None, None),
    ("WILL THE DAM BE FINISHED?", "DAM FINISHED", None, None),
    ("2010年より前に地球温暖化について何が予測されていましたか", "地球温暖化", "..2009", None),
    ("2011年に専門家は大橋について何と言っていましたか", "大橋", "2011", None),
    ("2020年までに電気自動車は普及するでしょうか", "電気自動車 普及", None, "2020"),
    ("はやぶさはいつ帰還するの？", "はやぶさ 帰還", None, None),
]


def read(text):
    return submodule("en" if text.isascii() else "ja", "questions").read_question(text)


@pytest.mark.parametrize(("text", "topic", "published", "due"), QUESTIONS)
def test_a_question_is_a_topic_and_periods(text, topic, published, due):
    words, *periods = read(text)
    assert (" ".join(words), *(period and typed(period) for period in periods)) == (topic, published, due)


@pytest.mark.parametrize(
    "text", ["Will Penrose", "May election", "WHO said budget", "IS militants abroad", "do not call list", "太陽電池"]
)
def test_a_topic_is_no_question(text):
    assert read(text) is None
