import re
from collections import Counter
from datetime import date, timedelta
from itertools import pairwise
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from werkzeug.datastructures import MultiDict

from chronoseek.core.records import Period
from chronoseek.language.periods import parse_period
from chronoseek.retrieval.query.facets import ChartPoint
from chronoseek.retrieval.query.periods import stretches
from chronoseek.web import labels
from chronoseek.web.params import Params
from chronoseek.web.scatter import scatter


def followed(url):
    return Params.read(MultiDict(parse_qsl(urlsplit(url).query)))


@st.composite
def topics(draw):
    start = draw(st.dates(date(1000, 1, 1), date(2020, 1, 1)))
    span, reach = draw(st.sampled_from([0, 20, 400, 9000])), draw(st.sampled_from([3, 500, 40_000, 3_000_000]))
    points = []
    for _ in range(draw(st.integers(1, 25))):
        day = start + timedelta(draw(st.integers(0, span)))
        ahead = draw(st.none() | st.integers(0, reach))
        end = None if ahead is None else date.fromordinal(min(day.toordinal() + ahead, date.max.toordinal()))
        published = parse_period(day.isoformat()[: draw(st.sampled_from([10] * 30 + [7, 4]))])
        points.append(ChartPoint(published, end, "unresolved", 1))
    return points


def chosen(points, params):
    return [
        point
        for point in points
        if (not params.published or point.published.overlaps(params.published))
        and (not params.deadline or (point.deadline and params.deadline[0] <= point.deadline <= params.deadline[1]))
        and params.dated in (None, point.deadline is not None)
    ]


@given(topics())
def test_every_prediction_is_in_one_cell_whose_link_gives_just_that_cell(points):
    params = Params("pier")
    for _ in range(3):  # and so on, as the reader zooms in
        shown = chosen(points, params)
        chart = scatter(shown, [], params)
        assert sum(cell.counts.total() for cell in chart.cells) == len(shown) - chart.unplaced >= len(shown) / 2
        for cell in chart.cells:
            assert 0 <= len(chosen(points, followed(cell.url))) - cell.counts.total() <= chart.unplaced
            assert all(0 < mark.x - cell.column.start < cell.column.size for mark in cell.marks)
            assert all(0 < mark.y - cell.row.start < cell.row.size for mark in cell.marks)
        params = followed(chart.cells[-1].url)


@given(st.dates(date(1000, 1, 1)), st.dates(date(1000, 1, 1)))
def test_stretches_cover_their_days_without_a_gap(one, other):
    first, last = sorted((one, other))
    periods = stretches(first, last, 10)
    assert len(periods) <= 10 and periods[0].first_day <= first and last <= periods[-1].last_day
    assert all((b.first_day - a.last_day).days == 1 for a, b in pairwise(periods))


def test_thousands_of_predictions_and_a_far_one_stay_readable():
    days = [date(2010, 1, 1) + timedelta(n % 3000) for n in range(8000)]
    points = [ChartPoint(Period(day, day), day + timedelta(30), "happened", 1) for day in days]
    points.append(ChartPoint(points[0].published, date(2100, 12, 31), "happened", 1))
    chart = scatter(points, [], Params("pier"))
    assert [row.label for row in chart.rows] == [*map(str, range(2010, 2019)), "2100+"]
    assert sum(len(cell.marks) for cell in chart.cells) < 500


@pytest.mark.parametrize("view", ["predictions", "events", "articles"])
def test_a_chart_filters_the_list_and_offers_its_numbers(visitor, view):
    page = visitor.page(f"/?q=bridge&view={view}")
    cells = page.xpath("//a[@class='cell']")
    counts = [int(re.search(r": (\d+) ", cell.findtext("title"))[1]) for cell in cells]
    assert [visitor.total(cell.get("href")) for cell in cells] == counts
    table = [int(cell.text_content()) for cell in page.xpath("//details[@class='numbers']//tr/td[@class='n'][1]")]
    assert [count for count in table if count] == counts
    assert sum(counts) == visitor.total(f"/?q=bridge&view={view}")


def test_a_slipping_deadline_is_a_line_that_leads_to_its_predictions(visitor):
    line = visitor.page("/?q=bridge&check=0").xpath("//ol[@class='moved']//a")[0]
    assert "1990, then 1992, then 1993" in line.text
    assert "will open in 1990" in visitor.text(line.get("href"))
    assert 3 <= visitor.total(line.get("href")) < visitor.total("/?q=bridge")


def test_the_counts_beside_a_chart_are_its_rows_and_columns_at_every_depth(visitor):
    url = "/?q=bridge"
    for _ in range(3):
        page = visitor.page(url)
        table = [[cell.text_content() for cell in row] for row in page.xpath("//*[@id='scatter-numbers']//tbody/tr")]
        for column, facet in enumerate(("published", "deadline")):
            drawn = Counter()
            for row in table:
                drawn[row[column].lower()] += int(row[2])
            links = page.xpath(f"//*[@id='by-{facet}']//li/a")
            assert {link[0].text_content().lower(): int(link[1].text) for link in links} == drawn
        url = page.xpath("//a[@class='cell'][not(contains(@href, 'undated'))]/@href")[0]


def test_one_article_dated_by_year_leaves_the_charts_fine_and_the_tables_adding_up(visit, archive_of):
    days = ["1987-03-02", "1987-04-02", "1987-05-02", "1987"]
    rows = [
        {"published": day, "source": "Herald", "text": f"Pier {n} will open in 199{n}."} for n, day in enumerate(days)
    ]
    visitor = visit(archive_of(*rows, rows[0] | {"source": "Gazette"}))
    for url in ("/coverage", "/?q=pier&view=articles", "/?q=pier"):
        assert len(visitor.page(url).xpath("//*[@class='cell']")) == 3
        assert "Not drawn: 1 " in visitor.text(url)
    for table in visitor.page("/coverage").xpath("//table"):
        figures = [int(cell.text.replace("−", "-")) for cell in table.xpath(".//tr[th!='All']/td[@class='n']")]
        assert sum(figures) == 4


def test_each_verdict_has_a_shape_of_its_own(visitor):
    page = visitor.page("/?q=bridge")
    assert len({page.get_element_by_id(f"{name}-1").get("d") for name in labels.VERDICTS}) == len(labels.VERDICTS)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("1990s", "1990–1999"),
        ("1987-04..1987-06", "Apr–Jun 1987"),
        ("1987-04-08..1987-04-14", "8–14 Apr 1987"),
        ("1987-04-08..1987-05-08", "8 Apr – 8 May 1987"),
        ("1987-12..1988-12", "Dec 1987 – Dec 1988"),
        ("2100..", "2100 or later"),
        ("..1950", "1950 or earlier"),
    ],
)
def test_periods_are_worded_and_survive_an_address(typed, words):
    params = followed(f"/?due={typed}")
    assert labels.period(params.due) == words
    assert followed(params.url()) == params
