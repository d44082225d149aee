import csv
import json

import pytest

from chronoseek import Archive, Scope

TOWNS = "Alder Birch Cedar Dunmore Elm Fenwick Garth Holm Ivel Jarrow Kirk Lund".split()
EARLY = [
    *(f"The {town} council will cut the gasoline tax by {n} cents in 1995." for n, town in enumerate(TOWNS, 2)),
    "The ferry will close in 1999.",
    "Petrol will cost more next year.",
    "The Harbour Works Board (HWB) will dredge the channel next year.",
    "The HWB will buy a crane next year.",
    "The Coastal Relief Act, known as Tidecare, will expire in 1996.",
    "Lawyers say the Coastal Relief Act, also known as Tidecare, will be tested in 1997.",
]
LATE = [f"The {town} monorail will replace the ferry in {2001 + n}." for n, town in enumerate(TOWNS)]
QUESTION = "What did people predict about the ferry before 1991?"


def ingested(folder, *dated):
    rows = [{"published": day, "text": text} for day, texts in dated for text in texts]
    (folder / "news.jsonl").write_text("\n".join(map(json.dumps, rows)))
    archive = Archive(folder / "archive")
    archive.ingest(folder / "news.jsonl", workers=1)
    return archive


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return ingested(tmp_path_factory.mktemp("whole"), ("1993-05-01", LATE), ("1990-05-01", EARLY))


def suggested(results):
    return [(suggestion.query, suggestion.results) for suggestion in results.interpretation.suggestions]


def test_a_question_gives_the_rows_of_its_topic_and_period_and_says_so(archive):
    for ask in (archive.predictions, archive.search, archive.events):
        found = ask(QUESTION)
        assert [row.published for row in found] == [row.published for row in ask("ferry", Scope.of(until=1990))]
        assert [row.topic for row in found] == [QUESTION]
        assert "Read as a question: the topic “ferry”, published up to the end of 1990." in found.remarks


def test_a_year_ahead_is_due_and_a_filter_holds_against_it(archive):
    assert [row.sentence for row in archive.predictions("What will happen in 1999?")] == [EARLY[12]]
    assert len(archive.search("What will happen to the ferry in 1999?")) == 1
    found = archive.predictions("What will happen to the ferry in 1999?", due=2001)
    assert [row.sentence for row in found] == [LATE[0]]
    assert "The filters hold instead of its own period." in found.remarks
    assert suggested(archive.predictions("Will the ferry close in 2080?"))[0] == ("ferry close", 1)


def test_a_question_loses_the_word_that_leaves_it_nothing_but_a_query_never_does(archive):
    found = archive.predictions("Will the monorail replace the ferry tax?")
    assert (found.interpretation.query, found.total) == ("monorail replace ferry", 12)
    assert "“tax”" in found.remarks[1]
    assert not archive.predictions("monorail replace ferry tax").rows
    assert not archive.predictions("Will the monorail AND tax?").rows


@pytest.mark.parametrize("typed", ["monorial", "nonorail", "monnorrail", "onorail"])
def test_a_misspelling_is_named_and_a_spelling_offered_but_not_searched(archive, typed):
    found = archive.search(f"{typed} ferry")
    assert (found.total, found.remarks[0]) == (0, f"No article has “{typed}”.")
    assert suggested(found) == [("monorail ferry", 12)]


def test_the_word_to_blame_is_the_first_to_go(archive):
    assert suggested(archive.search("gasoline tax crane")) == [("gasoline tax", 12)]
    assert suggested(archive.search('"ferry monorail"')) == [("ferry monorail", 12)]
    assert "any date of publication" in archive.search("monorail", Scope.of(until=1990)).remarks[0]
    assert "Before the filters" in archive.predictions("monorail", speaker="Nobody").remarks[-1]


def test_a_lower_case_operator_is_a_word_and_gets_a_hint(archive):
    found = archive.search("crane or ferry")
    assert (found.total, suggested(found)[0]) == (0, ("crane OR ferry", 14))


def test_related_words_are_suggested_and_searched_only_if_asked(archive):
    found = archive.search("petrol")
    assert (found.total, suggested(found)) == (1, [("gasoline", 12)])
    found = archive.search("petrol", related=True)
    assert (found.total, found.remarks) == (13, ["Also searched: for “petrol”, “gasoline” (12 articles)."])
    assert archive.search("council -petrol", related=True).total == 12


@pytest.mark.parametrize(
    ("typed", "searched"),
    [
        ("HWB", 'HWB OR "Harbour Works Board"'),
        ("harbour works board", "(harbour works board) OR HWB"),
        ("Tidecare", 'Tidecare OR "Coastal Relief Act"'),
        ('"Coastal Relief Act" expire', '("Coastal Relief Act" OR Tidecare) expire'),
    ],
)
def test_the_archives_own_names_are_related(archive, typed, searched):
    assert archive.interpret(typed, related=True).query == searched


@pytest.mark.parametrize("related", [False, True])
def test_as_of_gives_the_advice_of_an_archive_cut_at_that_day(archive, tmp_path, related):
    cut, scope = ingested(tmp_path, ("1990-05-01", EARLY)), Scope.of(as_of=1991)
    for typed in ("monorial", "monorail ferry", "ferry or crane", "fery", "petrol", "Will a monorail replace a ferry?"):
        assert archive.interpret(typed, scope, related=related) == cut.interpret(typed, scope, related=related)
    assert not archive.interpret("monorial", scope).suggestions


def test_the_command_takes_a_minus_and_prints_remarks(archive, run):
    done = run("search", "ferry", "-monorail", "--archive", archive.folder, "--format", "jsonl")
    assert [json.loads(line)["topic"] for line in done.stdout.splitlines()] == ["ferry -monorail"]
    done = run("predictions", "petrol", "--related", "--archive", archive.folder)
    assert "petrol OR gasoline" in done.stdout
    assert "Also searched" in done.stderr


def test_a_report_says_how_each_topic_was_read(archive, tmp_path):
    report = archive.report([QUESTION, "ferry", "petrol"], tmp_path / "out", related=True, check=1, workers=1)
    assert [(len(topic.predictions), len(topic.outcomes)) for topic in report.topics] == [(1, 1), (13, 1), (13, 1)]
    summary = csv.DictReader((tmp_path / "out/summary.csv").read_text("utf-8-sig").splitlines())
    assert [row["searched"] for row in summary] == ["ferry", "ferry", "petrol OR gasoline"]
    assert "Read as a question" in (tmp_path / "out/summary.csv").read_text("utf-8")
    assert "“petrol” or “gasoline”" in (tmp_path / "out/report.html").read_text("utf-8")


def test_a_suggestion_counts_its_list_with_reprints_folded_and_filters_applied(tmp_path):
    archive = ingested(tmp_path, ("1993-05-01", LATE), ("1993-05-02", LATE))
    assert len(archive.predictions("monorail", fold=False)) == 24
    assert suggested(archive.predictions("monorial")) == [("monorail", archive.predictions("monorail").total)]
    assert suggested(archive.predictions("monorial", due="2001..2003")) == [("monorail", 3)]


def test_a_comparison_reads_questions_and_searches_related_words(archive):
    asked, related = archive.compare([QUESTION, "petrol"], related=True)
    assert asked.predictions == archive.predictions(QUESTION, related=True).total
    assert related.predictions == archive.predictions("petrol", related=True).total > 1
    assert any("Did you mean “monorail”" in remark for remark in archive.compare(["monorial", "ferry"]).remarks)
