import json
from datetime import date

import pyarrow.parquet as pq
import pytest

from chronoseek import Archive, ChronoseekError, Scope

STORY = "Acme Ltd will open a second factory in Leeds in 1989, the chairman told the annual meeting yesterday."


@pytest.mark.parametrize("typed", ["İstanbul Post", "istanbul  post", "İSTANBUL POST", "I\u0307stanbul Post "])
def test_a_source_is_folded_alike_by_filters_suggestions_and_removal(archive_of, typed):
    archive = archive_of({"source": "İstanbul Post", "text": STORY}, "The factory will shut in 1990.")
    found = archive.predictions("factory", Scope.of(source=typed))
    assert ([row.source for row in found], found.remarks) == (["İstanbul Post"], [])
    assert archive.search("factory", Scope.of(source=typed)).total == 1
    assert archive.remove(sources=typed).removed == 1


def test_spellings_of_a_source_are_one_in_coverage_facets_scorecards_and_reports(archive_of, tmp_path):
    names = {"Kessland Courier": "pier", "KESSLAND COURIER": "mill", "Kessland  Courier": "dock"}
    archive = archive_of(*({"source": s, "text": f"The town {thing} will open in 1990."} for s, thing in names.items()))
    assert [(own.source, own.articles) for own in archive.info().sources] == [("Kessland Courier", 3)]
    for ask in (archive.findings, archive.search):
        facet = ask("town", Scope.of(source="kessland courier"), facets=True).facets["source"]
        assert facet.values == [("Kessland Courier", 3, ("kessland courier",))]
    assert [card.name for card in archive.outcomes("town").scorecards("source")] == ["Kessland Courier"]
    assert archive.report("town", tmp_path / "report").sources == 1


def test_a_source_that_first_appears_later_is_not_suggested(archive_of):
    archive = archive_of(STORY, {"published": "1999-01-01", "source": "Evening Star", "text": "It will rain."})
    assert "Evening Star" in archive.predictions("factory", Scope.of(source="star")).remarks[0]
    assert "Evening Star" not in archive.predictions("factory", Scope.of("1990", source="star")).remarks[0]


def test_a_row_shows_and_cites_the_printing_of_the_source_asked_for(archive_of, tmp_path):
    papers = {"Gazette": "1", "Herald": "7"}
    archive = archive_of(
        *({"source": s, "page": p, "url": f"https://{s}.example", "text": STORY} for s, p in papers.items())
    )
    herald = Scope.of(source="HERALD")
    [row], [hit], [event] = (ask("factory", herald) for ask in (archive.predictions, archive.search, archive.events))
    for cited in (
        row,
        hit,
        row.printings[0],
        archive.prediction(row.id, herald),
        archive.show(row.key, herald).article,
    ):
        assert (cited.source, cited.page, cited.url) == ("Herald", "7", "https://Herald.example")
    assert {(one.source, one.article) for one in (event, *event.mentions, *archive.outcomes("factory", herald))} == {
        ("Herald", "a1")
    }
    archive.report("factory", tmp_path / "report", herald)
    [citation] = pq.read_table(tmp_path / "report/predictions.parquet")["citation"].to_pylist()
    assert citation == "Herald, 2 Mar 1987, p. 7, https://Herald.example"
    assert archive.predictions("factory")[0].source == "Gazette"


def test_a_speaker_is_one_person_in_the_filter_the_facet_and_the_scorecards(archive_of):
    said = {"Ann Reed": "pier will open", "Reed": "mill will shut", "Tom Vane": "dock will grow"}
    archive = archive_of(*(f"The town {what} in 1990, {who} said." for who, what in said.items()))
    for typed in ("ann reed", "REED"):
        assert {row.speaker for row in archive.predictions("town", speaker=typed)} == {"Ann Reed", "Reed"}
    assert not archive.predictions("town", speaker="Bob Reed")
    counts = [("Ann Reed", 2), ("Tom Vane", 1)]
    assert [value[:2] for value in archive.findings("town", facets=True).facets["speaker"].values] == counts
    assert [(card.name, card.predictions) for card in archive.outcomes("town").scorecards("speaker")] == counts


def test_the_date_asked_for_is_the_one_shown_sorted_and_charted(archive_of):
    archive = archive_of("The pier will open in 1990 and close in 2040.", "The pier will be painted in 1995.")
    assert [row.latest.year for row in archive.predictions("pier", sort="due")] == [1995, 2040]
    found = archive.findings("pier", due="..1999", sort="due", facets=True)
    assert [row.prediction.latest.year for row in found] == [p.deadline.year for p in found.points] == [1990, 1995]
    assert not archive.predictions("pier", deadline=1990)


@pytest.mark.parametrize("method", ["tdrt", "tdpt", "combined"])
def test_a_filter_changes_no_score_of_the_papers_methods(sample, method):
    every = {row.id: row.score for row in sample.predictions("bridge", method=method, fold=False)}
    some = {row.id: row.score for row in sample.predictions("bridge", Scope.of(until=1992), method=method, fold=False)}
    assert some and some.items() < every.items()


@pytest.mark.parametrize("sort", ["best", "oldest", "newest", "due"])
@pytest.mark.parametrize("wanted", [{}, {"dated": True}, {"due": "2030.."}])
def test_pages_join_up_to_the_whole_list(sample, sort, wanted):
    whole = sample.predictions(sort=sort, **wanted).rows
    pages = [sample.predictions(sort=sort, limit=4, first_rank=rank, **wanted).rows for rank in (1, 5, 9)]
    assert sum(pages, ()) == whole[:12]
    key = {"best": lambda r: -r.score, "due": lambda r: r.latest or date.max}.get(sort, lambda r: r.published)
    assert list(map(key, whole)) == sorted(map(key, whole), reverse=sort == "newest")


def test_as_of_gives_what_an_archive_cut_at_that_day_gives(sample, root, jsonl, tmp_path):
    files = sorted((root / "sample_corpus").glob("*.jsonl"))
    rows = [json.loads(line) for path in files for line in path.read_text("utf-8").splitlines()]
    cut = Archive(tmp_path / "cut")
    cut.ingest(jsonl(*(row for row in rows if row["published"] < "1994")), workers=1)
    for query in ("bridge", "will OR sea", "bridge NOT toll", None):
        assert sample.predictions(query, Scope.of(as_of=1993)).rows == cut.predictions(query).rows != ()


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"kind": "hunch"}, 'no kind "hunch"'),
        ({"sort": "size"}, 'no order "size"'),
        ({"due": 1990, "dated": False}, "never due"),
        ({"first_rank": 0}, "start at 1"),
        ({"method": "tirt"}, "Give a query"),
    ],
)
def test_what_makes_no_sense_is_explained(sample, wrong, message):
    with pytest.raises(ChronoseekError, match=message):
        sample.predictions(**wrong)


def test_the_manuals_example_counts_sources(sample, root, capsys):
    for block in (root / "docs/reference/python.md").read_text("utf-8").split("```python")[1:3]:
        exec(block.split("```")[0].replace('"chronoseek-archive"', repr(str(sample.folder))))
    assert "Kessland Gazette" in capsys.readouterr().out


def test_a_misspelt_condition_is_not_ignored(sample):
    with pytest.raises(TypeError, match="speakers"):
        sample.predictions("bridge", speakers="Reed")


@pytest.mark.parametrize("name", ["'; DROP TABLE articles; --", "$due_first", "\udcff", "\0"])
def test_a_name_stays_text(sample, name):
    assert sample.findings("bridge", Scope.of(source=name), speaker=name, id=name, facets=True).total == 0


def test_outcomes_by_verdict_say_how_many_were_checked(sample, run):
    flags = ["--verdict", "happened", "--verdict", "not_due", "--limit", 8, "--format", "jsonl"]
    done = run("outcomes", "bridge", "--archive", sample.folder, *flags)
    expected = [row.id for row in sample.outcomes("bridge", limit=8) if row.verdict in ("happened", "not_due")]
    assert [json.loads(line)["id"] for line in done.stdout.splitlines()] == expected != []
    assert "Checked 8 of" in done.stderr and "--limit 0 checks them all" in done.stderr


def test_a_report_takes_the_filters_and_needs_no_topic(sample, run, tmp_path):
    flags = ["--due", "2030..", "--kind", "forecast", "--sort", "due", "--check", 1]
    assert run("report", "--out", "out", "--archive", sample.folder, *flags).returncode == 0
    expected = [row.id for row in sample.predictions(due="2030..", kind="forecast", sort="due")]
    assert pq.read_table(tmp_path / "out/predictions.parquet")["id"].to_pylist() == expected != []
    assert "All predictions" in (tmp_path / "out/report.html").read_text("utf-8")
    assert json.loads((tmp_path / "out/settings.json").read_text("utf-8"))["due"] == "2030.."
