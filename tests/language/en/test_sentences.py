import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronoseek.language.en.sentences import split_sentences
from chronoseek.language.spans import LONGEST_SENTENCE

# A bar marks each boundary.
CASES = [
    "The bridge opened. |It was late.",
    "Acme Corp. said Mr. J. Smith will join its U.S.\nunit as president next\nmonth.",
    "He moved to the U.S. |The firm stayed.",
    "The U.S. Senate will vote.",
    "It will open at 9 a.m. Monday.",
    "It opens Jan. 5 in St. Ives, said Sen. Penrose.",
    "The No. 2 pit is shut. |He said no. |Nobody argued.",
    '"Will it open?" she asked. |"Never." |Then she left.',
    "Prices rose 3.5 pct. |Wages did not.",
    "HARBOUR BRIDGE DELAYED\n|Work on the bridge has stopped for the\nwinter.",
    "Council to build new pier\n|The council voted for it on Monday.",
    "Council to build new pier\n\n|Work starts soon",
    "The board of the harbour company met the chairman of Acme\nShipping on Monday.\n    |Talks go on.",
    "The ferry is run by\nAcme Shipping.",
    "First line.\r\n\r\n|Second line is\r\nwrapped.",
    "1. Build the pier. |2. Paint it.",
    "It may… |Nobody knows.",
    "It may…Nobody knows.",
    "Will it open?! |Nobody knows.|Why?no reason is given.",
    "Work starts soon\r\r|Ferry sold\u2029\u2029|Pier shut",
    "The strike ended.|The port will reopen.",
    "It sailed for Norway.|They waved.|Penrose stayed until 2009.|A year passed.",
    '"It is too late."|Penrose left.|Will it open?|Nobody knows.',
    "U.S.Steel hired a Ph.D from amazon.com and Amazon.Com last year.",
    "Mr.Penrose met Gov.Hale of Acme Inc.Europe at St.Ives, as did J.R.Moss of Stand.Firm.",
    "Write to anna.Penrose@example.org or see example.org/pier.The and vote.Harbour.org today.",
]


@pytest.mark.parametrize("case", CASES)
def test_boundaries(case):
    text = case.replace("|", "")
    assert [text[start:end] for start, end in split_sentences(text)] == [part.strip() for part in case.split("|")]


def test_text_without_punctuation_is_cut_between_words():
    text = "grain prices " * 1000
    pieces = [text[start:end] for start, end in split_sentences(text)]
    assert max(map(len, pieces)) <= LONGEST_SENTENCE
    assert " ".join(pieces).split() == text.split()


@given(st.lists(st.sampled_from([*".?!\"' \n\r\t(", "Mr", "U.S", "The", "it", "9", "É", "\u2028"])).map("".join))
def test_every_letter_and_digit_is_in_exactly_one_sentence(text):
    kept = "".join(text[start:end] for start, end in split_sentences(text))
    assert [c for c in kept if c.isalnum()] == [c for c in text if c.isalnum()]
