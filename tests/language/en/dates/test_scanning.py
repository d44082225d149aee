from hypothesis import given
from hypothesis import strategies as st

from chronoseek.language.en.dates.folding import fold
from chronoseek.language.en.dates.scanning import SHORTEST_SIFTED, Scanner
from chronoseek.language.en.dates.tagger import RULES

SCANNER = Scanner(RULES)
WORDS = sorted(trigger for trigger in SCANNER.groups if trigger[0] != "#")
SHAPES = "1987 80s 1980s 1st 2nd 3rd 4th 2d 21st 9a 9pm 10am 9:30 9:5 '82 fy2013".split()


def triggers_in_short_and_long(text):
    return [SCANNER.triggers(fold(text + padding)[1]) for padding in (" x", " x" * SHORTEST_SIFTED)]


def test_no_trigger_is_dismissed_by_its_first_letters():
    for word in WORDS + SHAPES:
        short, long = triggers_in_short_and_long(f"7 {word}")
        assert short == long != [], word


@given(st.lists(st.sampled_from(WORDS) | st.sampled_from(SHAPES) | st.text("019 amps:é²", max_size=5), max_size=6))
def test_a_long_text_has_the_triggers_of_a_short_one(words):
    short, long = triggers_in_short_and_long(" ".join(words))
    assert short == long
