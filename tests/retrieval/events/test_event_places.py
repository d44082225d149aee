import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chronoseek.retrieval.events.places import FEWEST_SENTENCES, places
from chronoseek.retrieval.query.matching import highlights
from chronoseek.retrieval.query.syntax import parse

PIECES = ["oil", "Oils", "soil", "price", "of", "café", "-", ", ", " ", " ", "  ", "\n", "😀", "太陽", "電池", "の"]


@pytest.mark.parametrize("topic", ["oil", '"price of oil"', "cafe OR pri*", '"oil pr*" NOT soil', "太陽電池"])
@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), min_size=10, max_size=10))
def test_many_sentences_get_the_highlights_that_each_gets_alone(topic, sentences):
    query, copies = parse(topic), FEWEST_SENTENCES // len(sentences)
    found = [[mark[:2] for mark in own] for own in places(query, sentences * copies).lists()]
    assert found == [highlights(query, sentence) for sentence in sentences] * copies
