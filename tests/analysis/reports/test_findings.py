"""The page that is handed over."""

import lxml.html
import pytest

from chronoseek.analysis.reports.building import TopicReport
from chronoseek.analysis.reports.topics import ReportTopic
from chronoseek.retrieval.query.filters import NO_FILTER
from chronoseek.views.report.headings import heading


def text_of(element):
    return " ".join(element.text_content().split())


def page_of(archive, topics, folder, **options):
    archive.report(topics, folder / "out", workers=1, **options)
    return lxml.html.parse(folder / "out/report.html").getroot()


def parts(page):
    """The text under each heading."""
    return {h.text.strip(): text_of(h.getnext()) for h in page.iter("h3")}


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ('"sea level"', "Sea level"),
        ('"debt ceiling" OR "debt limit"', "Debt ceiling or debt limit"),
        ("oil -olive NOT (palm OR fish)", "Oil"),
        ('"sea level" AND dam', "Sea level and dam"),
        ("(tram OR bus) AND (fares OR tickets)", "Tram or bus: fares or tickets"),
        ("a1 OR b1 OR c1 OR d1", "A1, b1 or the like"),
        ("iPhone", "iPhone"),
        ("太陽電池", "太陽電池"),
        ("", "All predictions"),
    ],
)
def test_a_heading_has_no_operators(query, words):
    assert heading(TopicReport(ReportTopic(query, None, NO_FILTER))) == words


def test_a_heading_is_spelt_as_the_archive_spells_it(archive_of, tmp_path):
    archive = archive_of("NASA will launch the Orion capsule in 1990.", "Vaccination will begin in 1990.")
    page = page_of(archive, ["nasa", "orion capsule", "vaccin*", "When will vaccination begin?"], tmp_path)
    assert [text_of(h) for h in page.iter("h2")] == [
        "NASA",
        "Orion capsule",
        "Vaccination",
        "When will vaccination begin?",
    ]


def test_findings_are_the_counts_and_quotes_of_the_other_commands(sample, tmp_path):
    page, outcomes = page_of(sample, "bridge", tmp_path), sample.outcomes("bridge")
    found = parts(page)
    happened = [row for row in outcomes if row.verdict == "happened"]
    assert f"All {len(outcomes)} were checked against later articles: {len(happened)} came true" in text_of(page)
    assert any(
        row.sentence in found["What came true"] and row.evidence[0].sentence in found["What came true"]
        for row in happened
    )
    assert all(
        step.sentence in found["Deadlines that moved"] for step in sample.threads("bridge", moved=True)[0].deadlines
    )
    assert f"{sample.search('bridge').total} matching articles" in found["How well the archive covers it"]
    first = sample.forecasters("bridge")[0]
    assert found["Who predicted most"].startswith(f"{first.speaker}, {first.predictions} predictions")


def test_empty_parts_are_left_out(archive_of, tmp_path):
    page = page_of(archive_of("The pier will open in 1990."), "pier", tmp_path)
    assert list(parts(page)) == ["Leading forecasts", "How well the archive covers it"]


def test_a_quote_links_only_to_a_web_address_and_paper_lists_it(archive_of, tmp_path):
    archive = archive_of(
        {"title": "Pier", "text": "The pier will open in 1990.", "url": "https://paper.example/a?b=1&c=2"},
        {"title": "Lamps", "text": "Lamps on the pier will cost a great deal next year.", "url": "javascript:alert(1)"},
    )
    page = page_of(archive, "pier", tmp_path)
    assert len(page.xpath("//blockquote")) == 2
    assert page.xpath("//a/@href") == ["https://paper.example/a?b=1&c=2"] == [parts(page)["Web addresses"]]


def test_a_figure_stands_beside_the_quote_of_its_actual(archive_of, tmp_path):
    actual = "The budget deficit was 90 million dollars in 1988, the ministry said."
    archive = archive_of(
        "The budget deficit will be 50 million dollars in 1988, the ministry said.",
        {"published": "1989-02-01", "text": actual},
    )
    shown = parts(page_of(archive, "deficit", tmp_path))["Forecast against actual"]
    assert all(words in shown for words in ("50 million dollars", "90 million dollars", actual))


def test_a_persons_verdict_counts_however_far_down_the_list(archive_of, tmp_path):
    archive = archive_of(
        "The pier will open in 1990.", "A pier theatre will be built in 1995.", "Pier fares will rise next year."
    )
    archive.review((last := archive.predictions("pier")[-1]).id, verdict="contradicted")
    page = page_of(archive, "pier", tmp_path, check=1)
    assert "The first, and 1 that a person had judged, were checked" in text_of(page)
    assert last.sentence in parts(page)["What failed"]


def test_a_verdict_filter_keeps_those_of_the_checked(sample, tmp_path):
    shares = []
    asked = {"query": "bridge", "verdict": "happened"}
    [topic] = sample.report(asked, tmp_path, workers=1, progress=lambda *done: shares.append(done)).topics
    assert [row.id for row in topic.predictions] == [row.id for row in sample.outcomes("bridge", verdict="happened")]
    assert shares == sorted(shares)
    assert shares[-1] == (1, sample.predictions("bridge").total)
