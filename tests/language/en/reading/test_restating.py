from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chronoseek.analysis.outcomes.claims import claim_in
from chronoseek.core.records import Published
from chronoseek.language.cores import Core, NoCore
from chronoseek.language.en.inflection import past_tense
from chronoseek.language.en.reading.restating import restate


def core(text, title=""):
    return restate(claim_in("1", Published(date(1987, 3, 2)), text, title).wording)


@pytest.mark.parametrize(
    ("prediction", "fact"),
    [
        ("Pinex said it will file a motion no later than March 30.", "Pinex filed a motion."),
        ("The barrage will probably be built by 1998, the minister said.", "The barrage was built."),
        ("The tunnel is expected to open in June.", "The tunnel opened."),
        ("Ada Penrose said she plans to resign next year.", "Ada Penrose resigned."),
        ("Quarrel Ltd has signed an agreement to buy Pinex Corp.", "Quarrel Ltd bought Pinex Corp."),
        ("Analysts expect prices to rise sharply.", "Prices rose sharply."),
        ("The hospital will not close, the board said.", "The hospital did not close."),
        ("The mill is unlikely to reopen.", "The mill did not reopen."),
        ("Mr Tull does not believe that the bill will pass.", "The bill did not pass."),
        ("The library will not open until 1990.", "The library opened."),
        ("The election is scheduled for May 7.", "The election took place."),
        ("The council will re-elect its chairman on Friday.", "The council re-elected its chairman."),
        ("Edgar Flint, who is 74, will leave the board in May.", "Edgar Flint left the board."),
        ("WEXLEY (AP) — The strike will end on Monday.", "The strike ended."),
        ("The stock will collapse unless catches are halved.", "The stock collapsed, unless catches are halved."),
        ("Edgar Flint spoke in Wexley. He will resign in May.", "Edgar Flint resigned."),
        ("Members debated the fisheries bill. The bill will pass in May.", "The fisheries bill passed."),
    ],
)
def test_a_prediction_becomes_a_past_fact(prediction, fact):
    assert str(core(prediction)) == fact


@pytest.mark.parametrize(
    ("prediction", "reason"),
    [
        ("Will the bridge open in 1990?", "question"),
        ("The bridge opened in 1980.", "No clause"),
        ("The council should build a bridge.", "No clause"),
        ("Nobody knows whether the bridge will open.", "No clause"),
        ("The bridge would have opened sooner.", "No clause"),
        ("It will open next year.", '"It" stands for'),
        ("", "No clause"),
    ],
)
def test_what_cannot_be_checked_says_why(prediction, reason):
    assert reason in core(prediction).reason


@pytest.mark.parametrize(
    ("prediction", "has_deadline"),
    [
        ("The bridge will open in 1990.", True),
        ("The bridge could open as soon as 1990.", False),
        ("The council will repeal the levy, which runs until 1995.", False),
        ("The bridge will open.", False),
    ],
)
def test_only_the_clauses_own_date_is_its_deadline(prediction, has_deadline):
    assert core(prediction).has_deadline == has_deadline


def test_a_proposal_is_hypothetical_and_a_reported_promise_is_not():
    assert core("The bill would cut taxes.").is_hypothetical
    assert not core("Pinex said it would cut prices.").is_hypothetical


@pytest.mark.parametrize(
    ("base", "past"),
    [("win", "won"), ("stop", "stopped"), ("visit", "visited"), ("submit", "submitted"), ("try", "tried")],
)
def test_past_tenses(base, past):
    assert past_tense(base) == past


WORDS = "will to not it he the bill said is expected if , . ( ) ' - until May 1990 for set plans Flint open and".split()


@settings(max_examples=120)
@given(st.lists(st.sampled_from(WORDS), max_size=12))
def test_any_words_give_a_core_or_a_reason(words):
    found = core(" ".join(words))
    assert (found.fact if isinstance(found, Core) else found.reason).endswith(".")
    assert isinstance(found, Core | NoCore)
