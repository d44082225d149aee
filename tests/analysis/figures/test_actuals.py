import csv
import io
import json
from dataclasses import replace

import pytest

from chronoseek import Scope
from chronoseek.analysis.figures.actuals import Measured
from chronoseek.analysis.figures.errors import came_true, error_of, with_figures
from chronoseek.analysis.outcomes.claims import claim_in
from chronoseek.analysis.outcomes.verdicts import Assessment, Quote
from chronoseek.core.records import Figure, Published

FORECAST = {"published": "1990-02-01", "text": "Norway's trade deficit will be $40 billion in 1990, the bank said."}


def later(text, published="1991-03-01", **more):
    return {"published": published, "text": text, **more}


def test_only_the_same_quantity_place_period_and_unit_is_the_actual(archive_of):
    others = [
        later("Norway's trade deficit was $31 billion in 1989."),
        later("Sweden's trade deficit was $32 billion in 1990."),
        later("Norway's budget deficit was $33 billion in 1990."),
        later("Norway's trade deficit was 34 billion crowns in 1990."),
        later("Norway's trade deficit is estimated at $35 billion in 1990."),
        later("Norway's trade deficit was nearly $36 billion in 1990."),
        later("Norway's trade deficit was $37 billion in December."),
        later("Norway's trade deficit grew by $38 billion in 1990."),
        later("Norway's trade deficit was $29 billion in 1990.", "1990-09-01"),
    ]
    archive = archive_of(FORECAST, *others, later("Norway's trade deficit was $36.5 billion in 1990.", "1991-06-01"))
    assert archive.figures("deficit", Scope.of("1991-05", until="1990-02"))[0].actual is None
    [row] = archive.figures("deficit", Scope.of(until="1990-02"))
    assert (row.actual, row.error, row.series) == (36.5e9, -3.5e9, "trade deficit, Norway")


def test_a_year_long_over_is_not_the_period_of_a_forecast(archive_of):
    said = "Peru's maize output is expected to total 9 mln tonnes, well short of the crop gathered last year."
    archive = archive_of(later(said), later("Peru's maize output was 12 mln tonnes last year.", "1991-04-01"))
    assert [row.actual for row in archive.figures("maize")] == [None]


def test_reports_that_disagree_give_no_actual(archive_of):
    said = (later(f"Norway's trade deficit was ${size} billion in 1990.") for size in (25, 52))
    assert archive_of(FORECAST, *said).figures("deficit")[0].actual is None


def test_a_company_is_checked_against_the_right_part_of_its_table(archive_of):
    text = "Orlo Mills Inc said it expects to report a loss of 3 mln dlrs for the year."
    table = "Shr loss 5 cts vs 9 cts\n    Net loss 900,000 vs 70,000\n    Year\n    Net loss 3,100,000 vs 80,000"
    archive = archive_of(
        later(text, "1987-02-02", title="ORLO MILLS <ORL> SEES LOSS"),
        later(table.replace("3,1", "2,9"), "1987-03-03", title="ORLO SHIPPING <OSH> 4TH QTR"),
        later(table, "1987-03-02", title="ORLO MILLS INC <ORL> 4TH QTR LOSS"),
    )
    assert [row.actual for row in archive.figures("expects")] == [-3.1e6]


def test_the_american_budget_year_ends_in_september(archive_of):
    archive = archive_of(
        later("The federal deficit will be $200 billion this fiscal year.", "1990-11-05"),
        later("The federal deficit was $220 billion in fiscal 1990.", "1990-12-01"),
        later("The federal deficit was $269 billion in fiscal 1991.", "1991-10-28"),
    )
    assert [(row.period, row.actual) for row in archive.figures("deficit")] == [("fiscal 1991", 269e9)]


def test_the_latest_revision_known_decides_and_the_earlier_stays_as_evidence(sample):
    def first(as_of):
        return sample.outcomes("deficit", Scope.of(as_of), sort="oldest", limit=1)[0]

    assert (first("2004").actual, first("2005").actual) == (None, 11.2e6)
    row = first(None)
    assert (row.verdict, row.actual, row.error) == ("contradicted", 11.6e6, 7.6e6)
    assert [quote.published[:4] for quote in row.evidence] == ["2006", "2005"]


def test_a_forecaster_has_a_bias_and_a_typical_error(sample):
    [own] = sample.forecaster("Brack", check=0).accuracy
    assert (own.figures, own.bias, own.typical_error) == (3, 46.12, 37.5)


@pytest.mark.parametrize(
    ("low", "high", "unit", "actual", "error", "is_true"),
    [
        (100, 100, "dollars", 110, 10, True),
        (100, 100, "dollars", 89, -11, False),
        (3, 3, "percent", 3.2, 0.2, True),
        (3, 3, "percent", 2.7, -0.3, False),
        (3, 4, "percent", 4.1, 0.1, False),
        (None, 0, "dollars", -5, 0, True),
        (100, None, "dollars", 99, -1, False),
    ],
)
def test_arithmetic(low, high, unit, actual, error, is_true):
    figure = Figure("", low, high, unit, 0, 1)
    assert (error_of(figure, actual), came_true(figure, actual)) == (error, is_true)


QUOTE = Quote("a", "k", "1991-01-01", None, "", "text", 0, 1, "", 0.9)


@pytest.mark.parametrize(
    ("report", "series", "verdict"),
    [
        ("The yard cut 500 jobs.", None, "happened"),
        ("The yard cut 90 jobs.", None, None),
        ("The yard cut 90 jobs, against 500 jobs that were feared.", None, None),
        ("The yard made its cuts.", None, "happened"),
        ("The yard made its cuts.", "jobs", None),
    ],
)
def test_a_quote_with_a_different_figure_confirms_nothing(report, series, verdict):
    claim = claim_in("1", Published.fromisoformat("1990"), "The yard will cut 500 jobs.")
    read = Assessment(verdict="happened", evidence=(replace(QUOTE, sentence=report),))
    found = with_figures(claim, read, [Measured(series)])
    assert (found.verdict, bool(found.evidence), bool(found.leads)) == (verdict, bool(verdict), not verdict)


@pytest.mark.parametrize(("verb", "verdict"), [("could", None), ("would", "contradicted")])
def test_a_possibility_is_not_refuted_by_another_actual(verb, verdict):
    claim = claim_in("1", Published.fromisoformat("1990"), f"She said inflation {verb} reach 9 pct in 1991.")
    found = with_figures(claim, Assessment(), [Measured("inflation", "1991", 4, (QUOTE,))])
    assert (found.verdict, found.error) == (verdict, -5)


def test_figures_reach_json_csv_and_sql(sample, run):
    def printed(*arguments):
        return run(*arguments, "--archive", sample.folder).stdout

    rows = list(csv.DictReader(io.StringIO(printed("figures", "deficit", "--format", "csv"))))
    assert (rows[0]["speaker"], float(rows[0]["error"])) == ("Owen Brack", 7.6e6)
    first = json.loads(printed("predictions", "deficit", "--sort", "oldest", "--limit", "1", "--format", "jsonl"))
    assert [(own["low"], own["unit"]) for own in first["figures"]] == [(4e6, "pounds")]
    assert "budget deficit" in printed("sql", "SELECT quantity FROM figures WHERE low = 7500000")
