from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from chronoseek.language.tokens import Tokens, split_words


@given(st.lists(st.text("atUéΣ1.,'’ \n\xa0\u2003", max_size=20), min_size=1, max_size=4))
def test_sentences_in_bulk_have_the_words_that_each_has_alone(sentences):
    tokens = Tokens.of(sentences)
    found = [[tokens.spellings[i] for i in tokens.ids[start:end]] for start, end in pairwise(tokens.offsets)]
    assert found == list(map(split_words, sentences))
    assert tokens.words == [spelling.lower().replace("’", "'") for spelling in tokens.spellings]
    words = [{word.lower().replace("’", "'") for word in own if word[0].isalpha()} for own in found]
    assert tokens.terms.as_lists().to_pylist() == list(map(sorted, words))
