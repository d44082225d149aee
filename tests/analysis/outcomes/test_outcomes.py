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


def test_a_thread_shows_a_deadline_slip(archive_of):
    archive = archive_of(
        CLAIM,
        later("1988-05-01", "The Wexley library will not open until 1990."),
        later("1988-06-01", "The library will lend records."),
        later("1992-06-02", OPENED, "Wexley library opens"),
    )
    slipping, other = archive.outcomes('"library" NOT get').threads()
    assert [deadline.latest.year for deadline in slipping.deadlines] == [1988, 1990]
    assert (slipping.slipped_days, slipping.verdict, slipping.evidence[0].published) == (730, "happened", "1992-06-02")
    assert len(other.predictions) == 1


@pytest.mark.parametrize(("successes", "trials"), [(0, 3), (7, 10), (40, 40)])
def test_the_interval_is_wilsons(successes, trials):
    expected = binomtest(successes, trials).proportion_ci(method="wilson")
    assert wilson_interval(successes, trials) == pytest.approx((expected.low, expected.high), abs=1e-4)


def test_nobody_is_ranked_on_a_handful_or_by_repeating_themselves():
    def said(speaker, text, verdict):
        return Outcome.of(Claim(speaker + text, Published(date(1990, 1, 1)), text, speaker=speaker), verdict)

    outcomes = [said("Ada Penrose", f"Pier{n} will open.", "contradicted") for n in range(9)]
    outcomes += [said("Penrose", "The mill will shut.", "contradicted"), said("Penrose", "It may rain.", "unresolved")]
    outcomes += [said("Ivo Marsh", "The dam will burst.", "contradicted")] * 12
    assert [(c.name, c.rank, c.predictions, c.contradicted, c.share) for c in scorecards(outcomes, "speaker")] == [
        ("Ada Penrose", 1, 11, 10, 0),
        ("Ivo Marsh", None, 1, 1, 0),
    ]
