import json

import pytest

from chronoseek import ChronoseekError, Scope

STORY = "The harbour board said that the ferry will sail in 1988. It has been laid up since the great storm."


@pytest.fixture
def archive(archive_of):
    reprint = {"published": "1987-03-04", "source": "Herald", "text": f"LEEDS - {STORY}"}
    return archive_of({"source": "Gazette", "text": STORY}, reprint, {"published": "1990-01-01", "text": "Rain fell."})


@pytest.fixture
def prediction(archive):
    return archive.predictions("ferry")[0].id


def test_a_rejection_holds_everywhere_and_for_reprints(archive, prediction, jsonl):
    archive.review(prediction, rejected=True)
    archive.ingest(jsonl({"published": "1987-03-09", "text": STORY}))
    archive.reannotate(everything=True)
    for method in ("detector", "dated", "keywords"):
        assert not archive.predictions("ferry", method=method)
    assert not archive.predictions("ferry", Scope.of(source="Herald"))
    assert not archive.outcomes("ferry")
    assert archive.info().predictions == archive.sql("FROM predictions").num_rows == 0
    assert not any(sentence.prediction for sentence in archive.show(prediction).sentences)
    assert len(archive.runs("ferry", methods=["detector"]).by_method["detector"]["ferry"]) == 3


def test_a_note_is_withdrawn_from_any_printing(archive, prediction):
    archive.review(prediction, rejected=True, note="Wrong.")
    archive.review(archive.runs("ferry", Scope.of(source="Herald")).by_method["detector"]["ferry"][0], rejected=False)
    assert [row.note for row in archive.predictions("ferry")] == ["Wrong."]


def test_a_persons_verdict_wins_in_threads_scorecards_and_reports(archive, prediction, tmp_path):
    archive.review(prediction, verdict="contradicted", note="Scrapped <b>early</b>.")
    outcomes = archive.outcomes("ferry")
    assert [(o.verdict, o.decided_by, o.confidence) for o in outcomes] == [("contradicted", "person", None)]
    assert outcomes.threads()[0].verdict == "contradicted"
    assert [(card.name, card.contradicted) for card in outcomes.scorecards("source")] == [("Gazette", 1)]
    archive.report("ferry", tmp_path / "report")
    page = next((tmp_path / "report").glob("*.html")).read_text("utf-8")
    assert "by a person" in page
    assert "Scrapped &lt;b&gt;early" in page


def test_a_verdict_is_hidden_before_it_could_be_known(archive, prediction):
    archive.review(prediction, verdict="happened", known_on="1988-06")
    verdicts = [archive.outcomes("ferry", Scope.of(as_of=day))[0].verdict for day in ("1988-05", "1988-07")]
    assert verdicts == ["not_due", "happened"]


def test_a_judgment_changes_no_result(archive, prediction):
    archive.judge("ferry", prediction, False)
    assert [(note.about, note.value) for note in archive.notes()] == [("ferry", "0")]
    assert len(archive.predictions("ferry")) == 1


def test_a_half_written_line_costs_nothing_and_a_garbled_one_is_named(archive, prediction):
    archive.review(prediction, note="First.")
    log = archive.folder / "chronoseek-notes.jsonl"
    log.write_text(log.read_text() + '{"kind": "no')
    archive.review(prediction, verdict="unresolved")
    assert len(archive.notes()) == 2
    log.write_text("oops\n" + log.read_text())
    with pytest.raises(ChronoseekError, match="line 1"):
        archive.predictions("ferry")


def test_the_command_corrects_and_undoes(archive, prediction, run):
    def verdict():
        return json.loads(run("outcomes", "ferry", "--archive", archive.folder, "--format", "jsonl").stdout)["verdict"]

    assert run("correct", prediction, "--verdict", "Not due", "--archive", archive.folder).returncode == 0
    assert verdict() == "not_due"
    assert run("correct", prediction, "--undo", "--archive", archive.folder).returncode == 0
    assert archive.notes() == []
    assert run("correct", prediction, "--verdict", "maybe", "--archive", archive.folder).returncode == 2
    assert run("correct", "a0", "--reject", "--archive", archive.folder).returncode == 1


def test_a_note_is_hidden_with_its_verdict_wherever_that_moves_or_goes(archive, prediction):
    def note(day):
        return archive.predictions("ferry", Scope.of(day))[0].note

    archive.review(prediction, note="Box 4.")
    assert note("1987") == "Box 4."
    archive.review(prediction, verdict="happened", known_on="1988-06", note="It sailed.")
    assert (note("1988-05"), note("1988-07")) == (None, "It sailed.")
    archive.review(prediction, verdict="happened", known_on="1989")
    archive.review(prediction, verdict="")
    archive.review(prediction, note="It sailed late.")
    assert (note("1988-07"), note("1989")) == (None, "It sailed late.")


def test_a_note_without_a_day_is_hidden_with_a_later_verdict(archive, prediction):
    archive.review(prediction, note="It sailed.")
    archive.review(prediction, verdict="happened")
    assert archive.outcomes("ferry", Scope.of("1988"))[0].note is None and not archive.reviews(Scope.of("1988"))


@pytest.mark.parametrize(("day", "message"), [("1900", "published on 1987-03-02"), ("2999", "in the future")])
def test_nothing_is_known_before_publication_or_after_today(archive, prediction, run, day, message):
    refused = run("correct", prediction, "--verdict", "happened", "--known-on", day, "--archive", archive.folder)
    assert refused.returncode == 2 and message in refused.stderr and archive.notes() == []


def test_a_reprints_verdict_may_be_known_from_the_first_printing(archive):
    archive.review(archive.predictions("ferry")[0].printings[1].id, verdict="happened", known_on="1987-03-03")
    assert [note.about for note in archive.notes()] == ["1987-03-03"]


def test_the_command_says_what_it_replaced_and_brings_it_back(archive, prediction, run):
    def correct(*arguments):
        return run("correct", *arguments, "--archive", archive.folder).stderr

    archive.review(prediction, note="First.")
    told = correct(prediction, "--note", "Second.")
    assert 'The note was "First."' in told
    correct(*told.split()[-2:])
    assert [note.value for note in archive.notes()] == ["First."]
    archive.review(prediction, note="")
    assert "note: First." in correct(prediction, "--restore") and archive.notes() == []


def test_a_purge_erases_what_was_withdrawn(archive, prediction):
    archive.review(prediction, note="Private.")
    archive.review(prediction, note="")
    archive.remove(prediction[:20], purge=True)
    assert not any(b"Private" in path.read_bytes() for path in archive.folder.rglob("*") if path.is_file())


def test_a_table_says_who_gave_each_verdict(archive, prediction, run):
    archive.review(prediction, verdict="happened")
    table = run("outcomes", "ferry", "--archive", archive.folder).stdout
    assert "person" in table and "machine" not in table.lower()
