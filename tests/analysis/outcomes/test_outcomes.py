import json
from datetime import date
from math import exp

import pytest
from scipy.stats import binomtest

from chronoseek import ChronoseekError, Scope
from chronoseek.analysis.outcomes.claims import Claim
from chronoseek.analysis.outcomes.kanazawa import link_scores
from chronoseek.analysis.outcomes.scorecards import scorecards, wilson_interval
from chronoseek.analysis.outcomes.verdicts import Outcome
from chronoseek.core.records import Published

CLAIM = {"title": "Wexley to get a library", "text": "The Wexley library will open in 1988."}
OPENED = "The Wexley library opened yesterday."


def later(day, text, title=""):
    return {"published": day, "text": text, "title": title}


def outcome(archive, **scope):
    return next(row for row in archive.outcomes("library", Scope.of(**scope)) if row.sentence == CLAIM["text"])


@pytest.mark.parametrize(
    ("day", "timing"), [("1987-11-03", "early"), ("1988-06-02", "on_time"), ("1990-06-02", "late")]
)
def test_a_report_of_the_act_is_evidence_and_dates_it(archive_of, day, timing):
    found = outcome(archive_of(CLAIM, later(day, OPENED, "Wexley library opens")))
    assert (found.verdict, found.timing, found.status) == ("happened", timing, "obsolete")
    assert (found.evidence[0].article, found.evidence[0].published, found.leads) == ("a1", day, ())
    assert 0 < found.confidence < 1


def test_a_cancellation_contradicts(archive_of):
    found = outcome(
        archive_of(CLAIM, later("1987-09-02", "The Wexley library was scrapped yesterday.", "Library scrapped"))
    )
    assert (found.verdict, found.timing) == ("contradicted", None)


@pytest.mark.parametrize(
    "text",
    [
        "The Wexley library is expected to open soon.",
        "The Wexley library has not opened.",
        "If the Wexley library opened, many would use it.",
        "The Wexley bakery closed yesterday.",
        CLAIM["text"],
    ],
)
def test_forecasts_reprints_and_silence_decide_nothing(archive_of, text):
    found = outcome(archive_of(CLAIM, later("1988-12-31", text)))
    assert (found.verdict, found.evidence, found.confidence) == ("unresolved", (), None)


@pytest.mark.parametrize(
    ("claim", "report"),
    [
        ("Pinex Corp will buy Quarrel Ltd.", "Quarrel Ltd bought Pinex Corp yesterday."),
        ("Edgar Flint will resign.", "Reports that Edgar Flint resigned are false."),
        ("Greta Gneiss will resign.", "Has Greta Gneiss resigned?"),
        ("The Marble Street clinic will open.", "The Onyx Street clinic opened yesterday."),
        ("Karl Kemp will win the regatta.", "Lena Lott won the regatta yesterday, beating Karl Kemp."),
        ("Tansy Mills will lay off 450 workers.", "Tansy Mills laid off 870 workers yesterday."),
        ("Zircon will report a profit.", "Zircon reported a loss yesterday."),
        ("Sorrel Motors will raise prices in June.", "Sorrel Motors raised prices in 1985."),
        ("The theatre will open in 1992.", "The theatre, which opened its box office yesterday, will open in 1992."),
        ("The Quartz tower will open in 1988.", "The Hazel stadium opened yesterday."),
    ],
)
def test_a_look_alike_is_not_the_event(archive_of, claim, report):
    rows = archive_of(claim, later("1988-06-02", report, "Town notes")).outcomes("will", Scope.of(until=1987))
    assert [row.verdict == "happened" for row in rows] == [False]


@pytest.mark.parametrize(("due", "timing"), [("before 1988", "late"), ("after 1988", "early"), ("by 1988", "on_time")])
def test_timing_follows_the_targets_modifier(archive_of, due, timing):
    archive = archive_of(f"The Wexley library will open {due}.", later("1988-06-02", OPENED, "Wexley library opens"))
    assert archive.outcomes("library")[0].timing == timing


@pytest.mark.parametrize(
    ("report", "timing"),
    [
        ("The Wexley library opened last winter.", None),
        ("The new Wexley library has opened, and was packed yesterday.", None),
        ("The Wexley library, which opened in June 1988, lent its millionth book yesterday.", "on_time"),
        ("The Wexley library, which had been due in 1988, opened yesterday.", "late"),
    ],
)
def test_timing_comes_from_the_events_date_and_never_the_reports(archive_of, report, timing):
    found = outcome(archive_of(CLAIM, later("1989-06-02", report)))
    assert (found.verdict, found.timing) == ("happened", timing)


def test_a_day_past_the_deadline_is_not_called_late(archive_of):
    opened = later("1987-06-10", "The Wexley library opened today.", "Wexley library opens")
    archive = archive_of("The Wexley library will open on June 9.", opened)
    assert [(row.verdict, row.timing) for row in archive.outcomes("library")] == [("happened", None)]


def test_a_missed_deadline_contradicts_until_the_thing_is_done(archive_of):
    delay = later("1988-11-02", "The opening of the Wexley library was postponed until 1990 yesterday.")
    archive = archive_of(CLAIM, delay, later("1990-06-02", OPENED, "Wexley library opens"))
    missed, done = outcome(archive, as_of=1989), outcome(archive)
    assert (missed.verdict, missed.evidence[0].sentence) == ("contradicted", delay["text"])
    assert (done.verdict, done.timing) == ("happened", "late")


def test_the_delay_that_set_a_deadline_does_not_miss_it(archive_of):
    retold = later("1987-04-02", "The opening of the Wexley library has been postponed until 1988.")
    assert outcome(archive_of(CLAIM, retold)).verdict == "not_due"


def test_a_rivals_win_contradicts(archive_of):
    report = later("1987-05-09", "Lena Lott defeated Karl Kemp in the Wexley mayoral election on Thursday.")
    [found] = archive_of("Karl Kemp will win the Wexley mayoral election in May.", report).outcomes("Kemp")
    assert (found.verdict, found.checked_as) == ("contradicted", "Karl Kemp won the Wexley mayoral election.")


def test_what_was_only_possible_is_not_refuted(archive_of):
    scrapped = later("1987-09-02", "The Wexley library was scrapped yesterday.", "Library scrapped")
    archive = archive_of(*(f"The Wexley library {modal} open in 1988." for modal in ("will", "could")), scrapped)
    refuted = {row.sentence.split()[3] for row in archive.outcomes("open") if row.verdict == "contradicted"}
    assert refuted == {"will"}


def test_a_caption_is_no_evidence(archive_of):
    caption = later("1988-06-02", f"Hide Caption {OPENED}")
    assert outcome(archive_of(CLAIM, caption)).verdict != "happened"


def test_a_condition_is_shown_and_keeps_the_opposite_from_refuting(archive_of):
    archive = archive_of(
        "The Wexley mill will close if the strike goes on.",
        later("1987-05-09", "The closure of the Wexley mill was called off yesterday."),
    )
    found = archive.outcomes("strike")[0]
    assert (found.verdict, found.checked_as) == ("unresolved", "The Wexley mill closed, if the strike goes on.")


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("It is not clear that the Wexley library will open.", "only wonders"),
        ("Readers are gloomy about the chances that the Wexley library will open.", "only wonders"),
        ("Only a quarter of readers think the Wexley library will open.", "only wonders"),
        ("Ann Reed has enough votes to win the ballot expected on Saturday.", "in passing"),
        ("The council agreed to open the Wexley library in 1979.", "recalls"),
        ("Pinex may be trying to buy Quarrel Ltd.", "guesses at the present"),
        ("Pinex is confident that it will get it.", "stands for"),
    ],
)
def test_what_a_sentence_does_not_predict_is_not_checked(sample, jsonl, sentence, reason):
    [found] = sample.outcomes(claims=jsonl(sentence))
    assert reason in found.not_checked


def test_the_main_forecast_is_checked_and_not_an_aside(sample, jsonl):
    [found] = sample.outcomes(claims=jsonl("Ann Reed, who will chair the inquiry in May, could close the pier."))
    assert found.checked_as == "Ann Reed closed the pier."


def test_a_later_report_of_what_recurs_is_of_another_edition(archive_of):
    opened = later("1987-06-10", "The Wexley exhibition opened yesterday.", "Wexley exhibition opens")
    archive = archive_of(*(f"The Wexley exhibition will open in {month}." for month in ("April", "June")), opened)
    verdicts = {row.latest.month: row.verdict == "happened" for row in archive.outcomes("will")}
    assert verdicts == {4: False, 6: True}


def test_a_prediction_without_a_core_says_why(archive_of):
    [found] = archive_of("It will open next month.", later("1987-04-30", OPENED)).outcomes("month")
    assert (found.verdict, found.checked_as) == ("unresolved", None)
    assert "stands for" in found.not_checked


def test_the_samples_stories_end_as_they_were_written(sample):
    def verdicts(topic, words):
        return {(row.verdict, row.timing) for row in sample.outcomes(topic) if words in row.sentence}

    assert verdicts("barrage", "The barrage will be built") == {("contradicted", None)}
    assert verdicts("bridge", "due to open in 1993") == {("happened", "late")}


def test_a_denial_for_one_year_is_not_refuted_by_the_next(archive_of):
    archive = archive_of("The Wexley library will not open this year.", later("1988-06-02", OPENED, "Library opens"))
    assert archive.outcomes("library")[0].verdict != "contradicted"


def test_as_of_hides_evidence_and_leads(archive_of):
    found = outcome(archive_of(CLAIM, later("1988-06-02", OPENED)), as_of="1988-06-01")
    assert (found.verdict, found.evidence, found.leads) == ("not_due", (), ())


def test_an_archive_that_ends_or_has_a_gap_does_not_cover_the_date(archive_of):
    assert outcome(archive_of(CLAIM)).verdict == "not_due"
    assert outcome(archive_of(CLAIM), as_of=1995).verdict == "not_covered"
    assert outcome(archive_of(CLAIM, later("1995-01-01", "It rained."))).verdict == "not_covered"


def test_only_as_of_limits_the_evidence(archive_of):
    assert (
        outcome(archive_of(CLAIM, later("1988-06-02", OPENED, "Wexley library opens")), until=1987).verdict
        == "happened"
    )


def test_every_claim_gets_its_row_with_its_own_as_of(run, archive_of, tmp_path):
    archive = archive_of(later("1988-06-02", OPENED, "Wexley library opens"))
    claim = CLAIM | {"published": "1987-03-02"}
    rows = [claim | {"id": "x"}, claim | {"id": "y", "as_of": "1988-06-01"}, claim | {"id": 7, "text": "???"}]
    (tmp_path / "claims.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    done = run("outcomes", "--claims", "claims.jsonl", "--limit", 1, "--archive", archive.folder, "--format", "jsonl")
    assert [(row["id"], row["verdict"]) for row in map(json.loads, done.stdout.splitlines())] == [
        ("x", "happened"),
        ("y", "not_due"),
        ("7", "unresolved"),
    ]


def test_a_claim_without_a_clear_date_is_named_by_its_line(sample, tmp_path):
    (tmp_path / "claims.csv").write_text("date,claim\n03/04/1990,It will rain.\n")
    with pytest.raises(ChronoseekError, match="line 2"):
        sample.outcomes(claims=tmp_path / "claims.csv")


@pytest.mark.parametrize("method", ["evidence", "cosine", "similar", "density"])
def test_every_quote_is_real_later_and_visible(sample, method):
    rows = sample.outcomes("bridge OR reservoir", Scope.of(as_of=2001), method=method)
    assert any(row.evidence for row in rows)
    for row in rows:
        assert len(row.evidence) <= 10
        for quote in row.evidence + row.leads:
            assert getattr(sample.show(quote.key).article, quote.field)[quote.start : quote.end] == quote.sentence
            assert row.published < quote.published <= "2001-12-31"


def test_the_papers_link_scores_by_hand():
    claim, similar, unlike = {"a": 1.0}, {"a": 0.6, "b": 0.8}, {"c": 1.0}
    events = [
        ({"a": 0.8, "b": 0.6}, date(1990, 1, 1)),
        ({"a": 0.6, "c": 0.8}, date(1990, 1, 4)),
        ({"b": 1.0}, date(1990, 1, 1)),
    ]
    assert link_scores("cosine", claim, events, []) == pytest.approx([0.8, 0.6, 0])
    assert link_scores("similar", claim, events, [similar, unlike]) == pytest.approx([0.8 + 0.96, 0.6 + 0.36, 0.8])
    assert link_scores("density", claim, events, []) == pytest.approx([0.8 + 0.6 * exp(-1), 0.6 + 0.8 * exp(-1), 0])


@pytest.mark.parametrize(("successes", "trials"), [(0, 3), (7, 10), (40, 40)])
def test_the_interval_is_wilsons(successes, trials):
    expected = binomtest(successes, trials).proportion_ci(method="wilson")
    assert wilson_interval(successes, trials) == pytest.approx((expected.low, expected.high), abs=1e-4)


def test_nobody_is_ranked_on_a_handful_or_by_repeating_themselves():
    def said(speaker, text, verdict):
        return Outcome.of(Claim(speaker + text, Published(date(1990, 1, 1)), text, speaker=speaker), verdict)

    outcomes = [said("Ada Penrose", f"Pier{n} will open.", "contradicted") for n in range(9)]
    outcomes += [
        said("Ada Penrose", "The mill will shut.", "contradicted"),
        said("Ada Penrose", "It may rain.", "unresolved"),
    ]
    outcomes += [said("Ivo Marsh", "The dam will burst.", "contradicted")] * 12
    assert [(c.name, c.rank, c.predictions, c.contradicted, c.share) for c in scorecards(outcomes, "speaker")] == [
        ("Ada Penrose", 1, 11, 10, 0),
        ("Ivo Marsh", None, 1, 1, None),
    ]
