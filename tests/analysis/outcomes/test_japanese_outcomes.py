import json
from datetime import date

import pytest

from chronoseek import Scope
from chronoseek.core.records import Published
from chronoseek.language.statements import read_statement

CLAIM = {"title": "汐凪図書館、来年開館へ", "text": "汐凪図書館は1988年に開館する予定だ。"}


def statement(sentence):
    return read_statement("ja", sentence, Published(date(1987, 3, 2)))


def test_a_claim_is_reduced_to_who_does_what_to_what():
    said = statement("汐凪新報によると、灯浦電機は来年、気象衛星を打ち上げる予定だ。")
    assert (said.lemmas[said.act], said.object()) == ("打ち上げ", {"気象", "衛星"})
    assert "電機" in said.subject()
    assert "新報" not in said.terms


@pytest.mark.parametrize("sentence", ["", "。", "した", "（注）", "によると", "を、が「", "延期"])
def test_a_scrap_of_text_is_a_statement_of_nothing(sentence):
    said = statement(sentence)
    assert (said.act, said.subject(), said.object(), said.denies) == (None, set(), set(), False)


def test_a_thread_follows_a_deadline_that_slipped(sample):
    thread = sample.outcomes("霧羽島大橋 開通").threads()[0]
    assert [deadline.latest.year for deadline in thread.deadlines] == [1993, 1995]


@pytest.mark.parametrize("method", ["cosine", "similar", "density"])
def test_the_papers_methods_link_a_prediction_to_its_report(sample, method):
    outcomes = sample.outcomes("ナギサ 発売する", method=method)
    assert outcomes[0].evidence[0].published == "2007-03-13"


def test_claims_in_two_languages_are_checked_from_one_file(sample, run, jsonl):
    claims = jsonl(
        {"published": "2003-09-02", "text": "灯浦電機は2005年に太陽電池工場を稼働させる。"},
        {"published": "1993-01-02", "text": "The Carrowmouth harbour bridge will open in 1994."},
    )
    done = run("outcomes", "--claims", claims, "--archive", sample.folder, "--format", "jsonl")
    japanese, english = map(json.loads, done.stdout.splitlines())
    assert (japanese["verdict"], english["verdict"]) == ("unresolved", "happened")
    assert japanese["leads"][0]["published"].startswith("2005")


def test_a_claim_in_another_language_is_reported_as_not_analysed(sample, run, jsonl):
    claims = jsonl("Le maire a annoncé que le nouveau pont sur la rivière sera ouvert en 2030.")
    assert "French is not analysed" in run("outcomes", "--claims", claims, "--archive", sample.folder).stderr


@pytest.mark.parametrize(("sentence", "denies"), [("橋は来年開通する。", False), ("橋は来年は開通しない。", True)])
def test_a_claim_can_foresee_that_something_will_not_happen(sentence, denies):
    assert statement(sentence).denies == denies


@pytest.mark.parametrize("text", ["汐凪図書館が1日、開館した。", "市は1日、汐凪図書館の開館を断念した。"])
def test_a_later_report_is_a_lead_and_no_verdict(archive_of, text):
    archive = archive_of(CLAIM, {"published": "1988-12-31", "text": text})
    found = next(row for row in archive.outcomes("図書館") if row.sentence == CLAIM["text"])
    assert (found.verdict, found.evidence, found.leads[0].sentence) == ("unresolved", (), text)
    assert "Japanese" in found.not_checked


def test_later_reports_are_hidden_by_as_of(sample):
    before, after = (sample.outcomes("ナギサ 発売する", Scope.of(as_of=year))[0].leads for year in ("2006", "2007"))
    assert "2007-03-13" in {lead.published for lead in after} - {lead.published for lead in before}
