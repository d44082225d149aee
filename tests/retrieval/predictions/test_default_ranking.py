import shutil
from dataclasses import replace
from math import log

import pytest

from chronoseek import Archive, Scope
from chronoseek.index.schema import TABLES
from chronoseek.retrieval.predictions import settling

FORECAST = "Ferry fares will rise by 20 percent by 1995, the transport institute predicted."
NOTICE = "The council will meet on Thursday to discuss ferry fares."
IN_PASSING = "Mrs Vane, who once complained about ferry fares, will sing at the harbour festival."
REPEATED = [
    "Ferry fares will rise 20 percent as diesel grows dearer, the transport institute predicted.",
    "The transport institute forecast that dearer diesel will make ferry fares rise 20 percent.",
    "With diesel dearer, ferry fares are expected to rise 20 percent, according to the transport institute.",
]
OTHER = "Ferry fares are likely to fall once the tunnel opens."


def sentences(rows):
    return [row.sentence for row in rows]


@pytest.mark.parametrize("graded", [0, settling.GRADED])
def test_a_forecast_comes_before_a_notice_and_a_passing_mention(archive_of, monkeypatch, graded):
    monkeypatch.setattr(settling, "GRADED", graded)
    archive = archive_of(NOTICE, IN_PASSING, FORECAST)
    first, *others = archive.predictions("ferry fares")
    assert first.sentence == FORECAST
    assert first.score > 0.5 > max(row.score for row in others)
    assert NOTICE in sentences(archive.predictions("ferry fares", kind="scheduled"))


def test_one_sentence_ranks_by_which_topic_it_is_about(archive_of):
    wheat = "Wheat prices will fall sharply next year, a trader in wool said."
    wool = "Wool prices will fall sharply next year, a trader in wheat said."
    archive = archive_of(wheat, wool)
    assert [archive.predictions(topic)[0].sentence for topic in ("wheat", "wool")] == [wheat, wool]


def test_browsing_opens_with_forecasts(archive_of):
    assert archive_of(NOTICE, FORECAST).predictions()[0].sentence == FORECAST


def test_a_japanese_forecast_comes_before_a_notice(archive_of):
    forecast = "渡船の運賃は2000年までに20%上がるだろうと研究所は予測している。"
    archive = archive_of("渡船の運賃についての説明会は3月5日に開かれる予定だ。", forecast)
    assert [row.sentence == forecast for row in archive.predictions("渡船")] == [True, False]


def test_repetitions_give_way_to_another_claim_but_stay_in_the_list(archive_of):
    rows = archive_of(*REPEATED, OTHER).predictions("ferry fares", explain=True).rows
    assert OTHER in sentences(rows[:3])
    repeats = [any(term.term == "[repeats a higher row]" for term in row.terms) for row in rows]
    assert repeats == [row is not rows[0] and row.sentence != OTHER for row in rows]


@pytest.mark.parametrize("query", ["bridge", "sea level", "太陽電池", None])
def test_an_explanation_adds_up_to_the_score(sample, query):
    rows = sample.predictions(query, explain=True, limit=0).rows
    assert rows
    for row in rows:
        odds = log(row.score / (1 - row.score))
        assert sum(term.weight for term in row.terms) == pytest.approx(odds, abs=0.06)


def test_the_top_of_a_filtered_list_is_read_closely(sample, monkeypatch):
    monkeypatch.setattr(settling, "COMPARED", 3)

    def read(scope):
        rows = sample.predictions("bridge", scope, explain=True, fold=False, limit=0)
        return {row.id for row in rows if any(term.term == "[close reading]" for term in row.terms)}

    assert read(Scope.of(until=1987)) - read(Scope()) and read(Scope.of(since=1993)) - read(Scope())


def test_the_order_depends_on_no_limit_cache_or_interface(sample, tmp_path, monkeypatch):
    monkeypatch.setattr(settling, "GRADED", 5)
    monkeypatch.setattr(settling, "COMPARED", 8)
    shutil.copytree(sample.folder, tmp_path / "copy", ignore=shutil.ignore_patterns("cache"))
    archive, scope = Archive(tmp_path / "copy", cache=True), Scope.of(since=1988)
    cold = archive.predictions("bridge", scope, limit=2).rows
    whole = archive.predictions("bridge", scope, limit=0).rows
    assert (cold, archive.predictions("bridge", scope, limit=4, first_rank=7).rows) == (whole[:2], whole[6:10])
    assert archive.findings("bridge", check=None).rows
    assert tuple(row.prediction for row in archive.findings("bridge", scope, check=None, limit=0)) == whole


def test_an_archive_without_substance_ranks_and_says_what_would_help(archive_of, monkeypatch):
    table = TABLES["sentences"]
    with monkeypatch.context() as earlier:
        columns = tuple(column for column in table.columns if column.name != "substance")
        earlier.setitem(TABLES, "sentences", replace(table, columns=columns))
        earlier.setattr("chronoseek.index.writer.catch_up", lambda *_: None)
        archive = archive_of(NOTICE, FORECAST)
    archive.verify()
    for query in ("ferry fares", None):
        found = archive.predictions(query, explain=True)
        assert sentences(found) == [FORECAST, NOTICE]
        assert ["`chronoseek reannotate` improves" in remark for remark in found.remarks] == [True]
    archive.reannotate()
    assert not archive.predictions("ferry fares").remarks
