"""Two people, a restart, a slip of the hand or an ingest: none may cost anybody's work."""

import csv
import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import lxml.html
import pytest

from chronoseek import Scope
from chronoseek.core.errors import ConflictError
from chronoseek.views.evaluation_files import save_pool


@pytest.fixture
def librarian(visit, own):
    return visit(own)


@pytest.fixture
def first(own):
    return own.predictions("tram")[0]


def said(archive):
    return {note.kind: note.value for note in archive.notes()}


def typed_note(response):
    return lxml.html.fromstring(response.text).xpath("//textarea[@name='note']")[0].value


def test_the_second_of_two_notes_is_shown_the_first_and_both_survive(librarian, own, first):
    form = librarian.page(f"/prediction/{first.id}")
    librarian.send(form, note="Mine.", verdict="happened")
    refused = librarian.send(form, 409, note="Theirs.")
    assert "Mine." in refused.text and typed_note(refused) == "Theirs." and said(own)["note"] == "Mine."
    saved = librarian.send(refused)
    assert said(own) == {"note": "Theirs.", "verdict": "happened"}
    librarian.send(saved)  # its first form brings back what was replaced
    assert said(own) == {"note": "Mine.", "verdict": "happened"}
    assert [note.value for note in own.history()] == ["Theirs."]


def test_a_form_that_came_back_with_an_error_still_replaces_nothing_unseen(librarian, own, first):
    form = librarian.page(f"/prediction/{first.id}")
    own.review(first.id, note="Mine.")
    librarian.send(librarian.send(form, 400, note="Theirs.", known_on="soon"), 409, known_on="")
    assert said(own) == {"note": "Mine."}


def test_saving_twice_is_no_conflict(librarian, own, first):
    form = librarian.page(f"/prediction/{first.id}")
    for _ in range(2):
        librarian.send(form, note="Once.", verdict="happened")
    assert own.history() == []


def test_of_people_who_save_at_once_one_succeeds(own, first):
    def save(note):
        try:
            return own.review(first.id, note=note, seen=()) == []
        except ConflictError:
            return False

    with ThreadPoolExecutor(4) as people:
        assert sum(people.map(save, "ABCD")) == 1


@pytest.mark.parametrize("typed", [{"verdict": "contradicted"}, {"note": "Early days."}])
def test_what_as_of_hides_is_not_overwritten(librarian, own, first, typed):
    own.review(first.id, verdict="happened", note="It ran at last.")
    refused = librarian.submit(f"/prediction/{first.id}?as_of={first.published}", 409, **typed)
    assert "at last" not in refused.text and typed_note(refused) in (None, "", typed.get("note"))
    assert said(own) == {"verdict": "happened", "note": "It ran at last."}


@pytest.mark.parametrize("part", ["verdict", "rejection", "note"])
def test_a_withdrawal_can_be_undone_at_once_or_later(librarian, own, first, part):
    own.review(first.id, verdict="happened", known_on="2009-11", rejected=True, note="Long work.")
    before = own.notes()
    librarian.send(librarian.submit("/corrections", part=part))
    assert own.notes() == before
    librarian.submit("/corrections", part=part)
    assert part not in said(own)
    librarian.submit("/corrections/earlier")
    assert own.notes() == before and own.history() == []


def test_withdrawing_from_an_old_list_spares_a_newer_note(librarian, own, first):
    own.review(first.id, note="Old.")
    page = librarian.page("/corrections")
    own.review(first.id, note="New.")
    assert "New." in librarian.send(page, 409, part="note").text and said(own) == {"note": "New."}


def test_a_withdrawn_name_can_be_brought_back(librarian, own):
    own.rename_forecaster(own.forecasters()[0].speaker, "The Oracle")
    librarian.send(librarian.submit("/corrections", action="undo"))
    assert own.forecasters()[0].speaker == "The Oracle"


def test_after_a_restart_every_form_comes_back_with_what_was_typed(visit, librarian, own, first):
    speaker, restarted = own.forecasters()[0].speaker, visit(own)
    for url, typed in [
        (f"/prediction/{first.id}", {"note": "Long work."}),
        (f"/forecaster?speaker={speaker}", {"action": "rename", "name": "The Oracle"}),
        ("/judge?topics=herring", {"label": "1"}),
    ]:
        before = own.notes()
        again = restarted.send(librarian.page(url), 403, **typed)
        assert "restarted" in again.text and own.notes() == before
        restarted.send(again)
    assert said(own) == {"note": "Long work.", "forecaster": "The Oracle", "judgment": "1"}


def test_a_note_on_an_article_that_was_just_removed_is_handed_back(librarian, own, first):
    form = librarian.page(f"/prediction/{first.id}")
    own.remove(first.key)
    assert typed_note(librarian.send(form, 404, note="Long work.")) == "Long work."


def test_known_from_is_never_dropped(librarian, own, first):
    url = f"/prediction/{first.id}"
    assert "Give the verdict or note" in librarian.submit(url, 400, known_on="2009").text
    assert "in the future" in librarian.submit(url, 400, known_on="2999", verdict="happened").text
    librarian.submit(url, known_on="2009", note="Hindsight.")
    assert librarian.page(url).get_element_by_id("known-on").value == "2009-12-31"
    assert own.prediction(first.id, Scope.of("2009-12-30")).note is None


def judge_some(visitor, url, count):
    for _ in range(count):
        visitor.submit(url, label="1")


def pool_files(visitor, url):
    files = zipfile.ZipFile(io.BytesIO(visitor.get(url).data))
    return list(csv.DictReader(io.StringIO(files.read("pool/sheet.csv").decode("utf-8-sig")))), files.read(
        "pool/key.jsonl"
    )


def test_a_pool_stays_as_drawn_through_an_ingest_a_restart_and_a_removal(visit, librarian, own, jsonl):
    judge_some(librarian, "/judge?topics=herring", 3)
    sheet, key = pool_files(librarian, "/judge/pool.zip?topics=herring")
    own.ingest(jsonl(*(f"The herring fleet will land {n} tons in 1990." for n in range(40))))
    librarian = visit(own)
    assert pool_files(librarian, "/judge/pool.zip?topics=herring") == (sheet, key)
    own.remove(sheet[0]["id"].split(":")[0])
    after, same_key = pool_files(librarian, "/judge/pool.zip?topics=herring")
    assert same_key == key and [row["label"] for row in after[:3]] == ["1"] * 3 and not after[0]["sentence"]
    assert "herring 3 judged" in librarian.text("/judge")
    assert len(pool_files(librarian, "/judge/pool.zip?topics=herring&draw=2")[0]) > len(sheet)


def test_pools_that_were_judged_apart_join_as_the_command_draws_them(own):
    for topic in ("herring", "tram"):
        own.kept_pool(topic, keep=True)
    joined, drawn = own.kept_pool(["herring", "tram"]), own.pool(["herring", "tram"])
    assert (joined.sheet, joined.key) == (drawn.sheet, drawn.key)


def test_a_label_from_the_sheet_can_be_taken_back(visit, own, tmp_path):
    sheet, _ = save_pool(own.pool("herring"), tmp_path / "pool")
    sheet.write_text(
        sheet.read_text("utf-8").replace(f",,{own.judged(sheet)[0].id}", f",1,{own.judged(sheet)[0].id}"), "utf-8"
    )
    visitor = visit(own, sheet=sheet)
    assert "judged yes" in visitor.text("/judge?item=1")
    assert "judged yes" not in visitor.submit("/judge?item=1", label="").text
    assert own.judged(sheet)[0].label == ""


def test_a_second_judge_is_told_of_the_first_ones_label(librarian, own):
    page = librarian.page("/judge?topics=herring")
    librarian.send(page, label="1")
    refused = librarian.send(page, 409, label="0")
    assert "judged yes" in refused.text and said(own) == {"judgment": "1"}
    librarian.send(refused, label="0")
    assert said(own) == {"judgment": "0"}
