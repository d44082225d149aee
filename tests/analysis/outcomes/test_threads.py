"""Which predictions are one event, and which of their dates are steps."""

import json

import pytest

from chronoseek import Scope


def printed(day, text, title=""):
    return {"published": day, "text": text, "title": title}


def moved(archive, query=None, **scope):
    found = archive.threads(query, Scope.of(**scope), moved=True)
    return [[str(deadline.latest) for deadline in thread.deadlines] for thread in found]


def yearly(*sentences):
    """Each foresees the year after its own, from 1990 on."""
    return [printed(f"{1990 + at}-03-01", text.format(1991 + at)) for at, text in enumerate(sentences)]


@pytest.mark.parametrize(
    "later",
    [
        "The Wexley pier will open in {}.",
        "The Wexley pier will not open until {}.",
        "The council will open the Wexley pier in {}.",
        "The opening of the Wexley pier has been postponed until {}, and will cost more.",
        "Ann Reed said that the Wexley pier is now due to open in {}.",
    ],
)
def test_a_later_date_for_one_event_is_a_step(archive_of, later):
    assert moved(archive_of(*yearly("The Wexley pier will open in {}.", later))) == [["1991-12-31", "1992-12-31"]]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The Wexley tram line will open in {}.", "A second Wexley tram line will open in {}."),
        ("The Wexley pier will open in {}.", "The Norbury pier will open in {}."),
        ("The Wexley festival will open in {}.", "The Wexley festival will open in {}."),
        ("The Wexley pier will open in May {}.", "The Wexley pier will open in May {}."),
        ("Wexley council will raise the rates in {}.", "Wexley council will raise the rates in {}."),
        ("The Wexley pier will open in {}.", "The Wexley pier will close in {}."),
        ("The Wexley pier will open in {}.", "The Wexley pier could open in {}."),
        ("The Wexley pier will open in {}.", "Traders will ask the council to delay the Wexley pier until {}."),
        ("The Wexley pier will open in {}.", "If the loan fails, the Wexley pier will open in {}."),
        ("The offer by Pinex will expire in {}.", "Quarrel Ltd will extend its offer until {}."),
    ],
)
def test_another_event_or_an_unsettled_date_is_no_step(archive_of, first, second):
    assert moved(archive_of(*yearly(first, second))) == []


def test_the_two_ends_of_a_range_are_no_steps(archive_of):
    assert moved(archive_of("The club had planned to open the Wexley pier on June 10-12, and will try again.")) == []


def test_a_finer_date_is_the_same_deadline(archive_of):
    archive = archive_of(
        "The Wexley pier will open in 1988.", printed("1987-09-01", "The Wexley pier will open in June 1988.")
    )
    [thread] = archive.threads("pier")
    assert (len(thread.deadlines), thread.slipped_days, thread.said) == (1, 0, 2)


def test_two_dates_that_are_both_still_given_are_no_slip(archive_of):
    days = (("1987-03-02", 1989), ("1987-04-02", 1990), ("1987-08-02", 1989))
    archive = archive_of(
        *(printed(day, f"On {day}, Ann Reed said the Wexley pier will open in {year}.") for day, year in days)
    )
    assert moved(archive) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "The Wexley pier has been put back from 1998 to 2002, and will cost more.",
        "The council will postpone the Wexley pier to 2002 from 1998.",
        "The Wexley pier, originally due in 1998, will be delayed until 2002.",
        "The Wexley pier will be delayed by four years to 2002.",
        "汐凪大橋の開通は1998年から2002年に延期される予定だ。",
    ],
)
def test_one_sentence_can_give_two_steps(archive_of, sentence):
    [thread] = archive_of(sentence).threads(moved=True)
    assert [(step.latest.year, step.sentence) for step in thread.deadlines] == [(1998, sentence), (2002, sentence)]


def test_an_event_foreseen_after_the_last_one_took_place_is_another(archive_of):
    opened = printed("1988-06-02", "The Wexley library opened yesterday.", "Wexley library opens")
    again = printed("1988-11-01", "The Wexley library will open in 1990.")
    assert moved(archive_of("The Wexley library will open in 1988.", opened, again)) == []


@pytest.fixture
def slipped(archive_of):
    return archive_of(
        "The Wexley library will open in 1988.",
        printed("1988-05-01", "The Wexley library will not open until 1990."),
        printed("1988-06-01", "The library will lend records."),
        printed("1990-06-02", "The Wexley library opened yesterday.", "Wexley library opens"),
    )


def test_a_thread_quotes_each_step_and_its_ending(slipped):
    thread, other = slipped.threads("library")
    assert [(step.published, step.article, step.latest.year) for step in thread.deadlines] == [
        ("1987-03-02", "a0", 1988),
        ("1988-05-01", "a1", 1990),
    ]
    assert (thread.slipped_days, thread.verdict, thread.evidence[0].article) == (730, "happened", "a3")
    assert other.said == 1
    assert slipped.outcomes("library").threads().rows == (thread, other)


def test_a_step_is_unknown_before_it_is_printed(slipped):
    assert moved(slipped, as_of="1988-04") == []
    assert slipped.threads("library", Scope.of(as_of=1989))[0].verdict == "not_due"


def test_a_persons_verdict_on_a_missed_date_does_not_relabel_the_thread(slipped):
    first, last = slipped.threads("library")[0].deadlines
    slipped.review(first.id, verdict="contradicted")
    assert slipped.threads("library")[0].verdict == "happened"
    slipped.review(last.id, verdict="contradicted")
    assert [(t.verdict, t.decided_by) for t in slipped.threads("library", moved=True)] == [("contradicted", "person")]


def test_the_samples_bridge_is_one_thread(sample):
    [thread] = sample.threads("bridge", moved=True)
    assert [step.latest.year for step in thread.deadlines] == [1990, 1992, 1993, 1994]


def test_a_list_can_show_each_claim_once(archive_of, run):
    archive = archive_of(
        "Ann Reed said that the Wexley pier will open in 1990.",
        printed("1987-05-01", "The council is due to open the Wexley pier in 1990, after years of argument."),
        printed("1987-06-01", "The Wexley pier will open in 1992."),
        printed("1987-07-01", "The Wexley pier will attract anglers."),
    )
    rows = archive.predictions("pier", grouped=True, sort="oldest")
    assert [(row.rank, row.said, row.first_by) for row in rows] == [(1, 2, "Ann Reed"), (2, 1, None), (3, 1, None)]
    assert archive.predictions("pier", grouped=True, sort="oldest", limit=1, first_rank=2).rows == rows.rows[1:2]
    shown = run("predictions", "pier", "--grouped", "--archive", archive.folder)
    assert "Said 2 times, first by Ann Reed" in " ".join(shown.stdout.split())


def test_claims_that_share_an_id_are_all_kept(sample, run, jsonl):
    claims = jsonl(*({"id": "x", "text": text} for text in ("The pier will open in 1990.", "The mill will shut.")))
    done = run("outcomes", "--claims", claims, "--threads", "--archive", sample.folder, "--format", "jsonl")
    assert len({json.loads(line)["sentence"] for line in done.stdout.splitlines()}) == 2
