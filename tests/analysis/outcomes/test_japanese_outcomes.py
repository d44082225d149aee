from datetime import date

import pytest

from chronoseek import Scope
from chronoseek.core.records import Published
from chronoseek.language.statements import read_statement

CLAIM = {"title": "汐凪図書館、来年開館へ", "text": "汐凪図書館は1988年に開館する予定だ。"}


def statement(sentence):
    return read_statement("ja", sentence, Published(date(1987, 3, 2)))


def verdict(archive_of, text, published="1988-06-02"):
    archive = archive_of(CLAIM, {"published": published, "text": text})
    return next(row.verdict for row in archive.outcomes("図書館") if row.sentence == CLAIM["text"])


@pytest.mark.parametrize(
    ("word", "sentence", "standing"),
    [
        ("開通", "橋が開通した。", "fact"),
        ("開通", "橋が開通し、式典が開かれました。", "fact"),
        ("投票", "投票が1日、市内で行われた。", "fact"),
        ("打ち上げ", "ロケットの打ち上げに成功した。", "fact"),
        ("開通", "橋はすでに開通している。", "present"),
        ("開通", "橋は開通する。", "unreal"),
        ("開通", "橋が開通し、連絡船はなくなると発表した。", "unreal"),
        ("開通", "橋の開通を目指していた。", "unreal"),
        ("開通", "橋は昨年開通する予定だった。", "unreal"),
        ("開通", "橋が開通した場合の効果を試算した。", "unreal"),
        ("開通", "橋が開通したら連絡船をやめると述べた。", "unreal"),
        ("開通", "橋が開通した後、連絡船を廃止する。", "unreal"),
        ("開通", "橋が開通したかどうかは分からなかった。", "unreal"),
        ("開通", "橋は開通しなかった。", "denied"),
        ("開通", "橋はまだ開通していない。", "denied"),
        ("開通", "橋は開通できず、工事が続いた。", "denied"),
        ("開通", "市は橋の開通を延期した。", "denied"),
        ("開通", "新しい橋が開通", "noun"),
        ("延期", "市は橋の開通を延期すると発表した。", "fact"),
        ("中止", "工事の中止が決まった。", "fact"),
        ("中止", "市は工事の中止を検討している。", "unreal"),
        ("中止", "住民は工事の中止を求めた。", "noun"),
        ("中止", "市は工事を中止しないと発表した。", "denied"),
    ],
)
def test_the_end_of_a_clause_says_how_its_act_stands(word, sentence, standing):
    said = statement(sentence)
    assert said.standing(said.words.index(word)) == standing


def test_a_claim_is_reduced_to_who_does_what_to_what():
    said = statement("汐凪新報によると、灯浦電機は来年、気象衛星を打ち上げる予定だ。")
    assert (said.lemmas[said.act], said.object()) == ("打ち上げ", {"気象", "衛星"})
    assert "電機" in said.subject()
    assert "新報" not in said.terms


@pytest.mark.parametrize("sentence", ["", "。", "した", "（注）", "によると", "を、が「", "延期"])
def test_a_scrap_of_text_is_a_statement_of_nothing(sentence):
    said = statement(sentence)
    assert (said.act, said.subject(), said.object(), said.denies) == (None, set(), set(), False)


def test_a_report_of_the_act_is_evidence(archive_of):
    assert verdict(archive_of, "汐凪図書館が1日、開館した。") == "happened"


@pytest.mark.parametrize("text", ["市は1日、汐凪図書館の開館を断念した。", "汐凪図書館の開館は1日、延期された。"])
def test_a_cancellation_or_postponement_contradicts(archive_of, text):
    assert verdict(archive_of, text, "1987-09-02") == "contradicted"


@pytest.mark.parametrize(
    "text",
    [
        "汐凪図書館は近く開館する見込みだ。",
        "汐凪図書館はまだ開館していない。",
        "汐凪図書館が開館した場合、利用者は多いと市は説明した。",
        "汐凪図書館は本当に開館したのか。",
        "汐凪美術館が1日、開館した。",
        "横浜図書館が1日、開館した。",
        "住民は1日、汐凪図書館の開館の延期を求めた。",
        "The 汐凪図書館 library opened yesterday, the council said.",
    ],
)
def test_what_does_not_report_it_gives_no_verdict(archive_of, text):
    assert verdict(archive_of, text) not in ("happened", "contradicted")


def test_a_thread_follows_a_deadline_that_slipped(sample):
    thread = sample.outcomes("霧羽島大橋 開通").threads()[0]
    assert [deadline.latest.year for deadline in thread.deadlines] == [1993, 1995]
    assert (thread.verdict, thread.evidence[0].published) == ("happened", "1995-04-10")


def test_later_reports_are_hidden_by_as_of(sample):
    verdicts = [sample.outcomes("ナギサ 発売する", Scope.of(as_of=year))[0].verdict for year in ("2006", "2007")]
    assert verdicts == ["not_due", "happened"]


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
    assert done.stdout.count('"verdict": "happened"') == 2


def test_a_recalled_deadline_does_not_date_the_event(archive_of):
    report = {"published": "1990-06-02", "text": "1988年の予定だった汐凪図書館が1日、開館した。"}
    assert archive_of(CLAIM, report).outcomes("図書館 1988年")[0].timing == "late"


def test_a_later_report_of_another_funeral_gives_no_verdict(archive_of):
    claim = {"title": "訃報 鳴瀬川源一氏", "text": "葬儀は5日に横浜の斎場で行われる予定だ。"}
    report = {"published": "1988-06-02", "title": "画家をしのぶ", "text": "葬儀は1日に横浜の斎場で行われた。"}
    assert [row.evidence for row in archive_of(claim, report).outcomes("葬儀")] == [()]


def test_what_was_set_for_a_day_is_not_done_a_year_later(archive_of):
    claim = {"title": "横浜マラソン", "text": "横浜マラソンは5日に開催される予定だ。"}
    report = {"published": "1988-03-07", "title": "横浜マラソンに千人", "text": "横浜マラソンが6日、開催された。"}
    assert [row.evidence for row in archive_of(claim, report).outcomes("予定")] == [()]


def test_a_claim_in_another_language_is_reported_as_not_analysed(sample, run, jsonl):
    claims = jsonl("Le maire a annoncé que le nouveau pont sur la rivière sera ouvert en 2030.")
    assert "French is not analysed" in run("outcomes", "--claims", claims, "--archive", sample.folder).stderr
