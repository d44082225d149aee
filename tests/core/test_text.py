from hypothesis import given
from hypothesis import strategies as st

from chronoseek.core.text import single_spaced


@given(st.text("ab  \n\xa0") | st.text("ab \t\r\u2003\u200b"))
def test_any_white_space_becomes_one_space_between_words(text):
    assert single_spaced(text) == " ".join(text.split())
