from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronoseek.core.records import Article, Published
from chronoseek.language.annotation import annotate, explain
from chronoseek.language.en.detector.speakers import EXAMPLES, speaker

PUBLISHED = Published(date(2011, 3, 9))


def sentences(text, title=""):
    return annotate([Article(PUBLISHED, title, text)]).sentences[0]


@pytest.mark.parametrize(
    "text",
    [
        "The museum hopes to reopen its east wing.",
        "The airline is poised to order forty jets.",
        "The company said it would close the mill.",
        "The minister is to visit the flooded villages.",
        "The glacier could disappear by 2080.",
        "Council to sell town hall",
        "The shipyard announces job cuts ahead of its merger.",
        "The former mayor faces trial on fraud charges.",
        "The bank said it raised its rates by half a point, effective April 1.",
        "The strike, which began last week and shut three ports, will go on.",
    ],
)
def test_predictions(text):
    assert sentences(text)[0].prediction


@pytest.mark.parametrize(
    "text",
    [
        "She was a woman of strong will and few words.",
        "Will Hartley won the race.",
        "The prize went to May Robson.",
        "Oil futures fell sharply.",
        "The bank said it raised its rates by half a point, effective today.",
        "The refinery said it raised its price of heating oil by two cents, effective March 7.",
        "The tunnel was expected to open in 2009.",
        "He went to Leeds to buy a horse.",
        "This story will be updated.",
        "Sign up for our newsletter and we will send the top stories to your inbox.",
    ],
)
def test_look_alikes_are_not_predictions(text):
    assert not sentences(text)[0].prediction


@pytest.mark.parametrize(
    "text",
    [
        "The old pier, which will be pulled down next year (AP Photo/Ann Hale)",
        "FILE - The old pier will be pulled down next year.",
        "Related: The pier will be pulled down next year",
        "By Will Hartley and May Robson",
        "The pier will be pulled down next year Read more",
    ],
)
def test_page_clutter_is_never_a_prediction(text):
    [sentence] = sentences(text)
    assert (sentence.score, sentence.prediction) == (0, False)
    assert [term.term for term in explain([(sentence, text)])[0]] == ["[page clutter]"]


@pytest.mark.parametrize(
    "text",
    [
        "(AP Photo/Ann Hale) The council will pull down the pier next year.",
        "By Easter Monday the council will have pulled down the pier.",
        "More ferries will call next year.",
    ],
)
def test_news_that_resembles_clutter_is_kept(text):
    assert sentences(text)[0].prediction


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("The trial is scheduled to begin on Monday.", "scheduled"),
        ("The firm plans to build a second factory.", "planned"),
        ("Prices are likely to rise further.", "forecast"),
        ("The storm could flood the low road.", "possible"),
    ],
)
def test_kinds(text, kind):
    assert sentences(text)[0].kind == kind


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("The board said today that the pier will open in June.", "2011-06"),
        ("The opening will be put back from 2012 to 2014.", "2014"),
        ("The pier will be built between 2012 and 2015.", "2012/2015"),
        ("The 2012 candidates will debate on Friday.", "2011-03-11"),
        ("The pier, built in 1890, will be sold.", None),
        ("Copyright 2019 The Harbour Gazette.", None),
    ],
)
def test_the_target_is_a_date_still_ahead(text, target):
    refers_to = sentences(text)[0].refers_to
    assert (refers_to and refers_to.period.label()) == target


@pytest.mark.parametrize(("sentence", "name"), EXAMPLES)
def test_speakers(sentence, name):
    assert speaker(sentence) == name


def test_a_title_that_opens_the_text_is_one_sentence():
    assert [s.field for s in sentences("Pier to open\n\nIt is ready.", "Pier to open")] == ["text", "text"]
    assert [s.field for s in sentences("It is ready.", "Pier to open")] == ["title", "text"]


def test_the_explanation_names_the_cue_and_the_date():
    text = "The pier will open in 2014."
    [terms] = explain([(sentences(text)[0], text)])
    assert {term.term for term in terms if term.weight > 0} >= {"will", "[future date]"}


WORDS = 'will Will May to open was said 2014 next year . , ? " \n the PIER \ue002 also'.split(" ")


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join), min_size=1, max_size=4))
def test_a_sentence_scores_the_same_in_any_company(texts):
    together = annotate([Article(PUBLISHED, "", text) for text in texts]).sentences
    assert together == [sentences(text) for text in texts]
