import csv
import io

import pytest
import typer
from typer.testing import CliRunner

from chronoseek.analysis.evaluation.experiments.catalog import EXPERIMENTS
from chronoseek.commands.experiments import Name, experiment
from chronoseek.core.errors import UsageError


@pytest.fixture
def invoke(sample):
    app = typer.Typer()
    app.command()(experiment)
    return lambda *arguments: CliRunner().invoke(app, [*map(str, arguments), "--archive", str(sample.folder)])


def test_every_experiment_is_offered_and_documented(root):
    page = (root / "docs/guides/evaluation.md").read_text(encoding="utf-8")
    assert list(Name) == list(EXPERIMENTS)
    assert [name for name in Name if f"`{name}" not in page or f"{name} " not in experiment.__doc__] == []


def test_a_table_names_the_row_of_all_topics(invoke):
    done = invoke("undated", "bridge")
    assert (done.exit_code, "Table I" in done.stdout, "(all)" in done.stdout) == (0, True, True)


def test_a_judged_sample_gives_a_recall_curve(invoke, sheet, tmp_path):
    header, *rows = csv.reader(io.StringIO(invoke("sample", "bridge", "--top", 5, "--format", "csv").stdout))
    labels = sheet(" ".join(header), *([*row[:-1], 1] for row in rows))
    done = invoke("recall", "bridge", "--labels", labels, "--plot", tmp_path / "recall.svg", "--format", "csv")
    assert done.stdout.splitlines()[-1] == "dated,1.0,5,5,1.0"
    assert "Recall of 5 sampled predictions" in (tmp_path / "recall.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("arguments", [["years"], ["strategies", "bridge"]])
def test_figures_are_drawn(invoke, tmp_path, arguments):
    assert invoke(*arguments, "--plot", tmp_path / "figure.png").exit_code == 0
    assert (tmp_path / "figure.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("name", "file", "message"), [("links", "a.svg", "is a table"), ("years", "a.txt", ".svg or")])
def test_an_impossible_plot_is_refused_before_measuring(invoke, tmp_path, name, file, message):
    done = invoke(name, "--plot", tmp_path / file)
    assert (type(done.exception), message in str(done.exception), done.stdout) == (UsageError, True, "")
