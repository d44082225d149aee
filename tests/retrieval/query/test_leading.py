"""A page that is made from a topic's leading matches is that page of the whole list."""

import json
import random

import pytest

from chronoseek import Archive, Scope
from chronoseek.retrieval.predictions import leading, settling
from chronoseek.retrieval.reprints import sharing

THINGS = "ferry bridge harbour railway reservoir school market canal mill library".split()
ENDS = ["in {}", "by May {}", "between {0} and 2040", "some day", "soon, said Ada Penrose", "in {} or in 2044"]
VERBS = ["will replace", "may rival", "is scheduled to open near", "is expected to outgrow", "plans to buy"]
FOOTER = "Readers are invited to write to the editor at the usual address."
PERIODS = ["{}", "{}-03", *(f"{{}}-03-{day:02}" for day in range(1, 20))]


@pytest.fixture(scope="module")
def broad(tmp_path_factory):
    """Three hundred stories, some reprinted, some advertisements, and some dated only to a month or a year."""
    draw, folder, rows = random.Random(3), tmp_path_factory.mktemp("broad"), []

    def sentence():
        words = " ".join(draw.sample(["old", "new", "long", "busy", "small", "northern", "famous", "costly"], 3))
        end = draw.choice(ENDS).format(draw.randint(1992, 2030))
        return f"The {words} {draw.choice(THINGS[:3])} {draw.choice(VERBS)} the {draw.choice(THINGS)} {end}."

    for n in range(300):
        text = " ".join([*(sentence() for _ in range(draw.randint(2, 5))), FOOTER])
        published = draw.choice(PERIODS).format(draw.randint(1985, 1988))
        for source in draw.sample(["Gazette", "Herald", "Courier"], draw.choice([1, 1, 2, 3])):
            form = "advertisement" if n % 17 == 0 else "article"
            rows.append(
                {"published": published, "title": f"{source} {n}", "text": text, "source": source, "form": form}
            )
    (folder / "news.jsonl").write_text("\n".join(map(json.dumps, rows)))
    archive = Archive(folder / "archive")
    assert archive.ingest(folder / "news.jsonl").added == len(rows)
    return archive


@pytest.fixture(autouse=True)
def small_top(monkeypatch):
    monkeypatch.setattr(leading, "FOLDED_WHOLE", 0)
    monkeypatch.setattr(sharing, "SCANNED_PER_LOOKUP", 0)
    for module in (leading, settling):
        monkeypatch.setattr(module, "COMPARED", 5)


SCOPES = [
    Scope(),
    Scope.of(as_of="1987-03-10"),
    Scope.of(since="1986-03-10", until="1988-03-05"),
    Scope.of(source="herald"),
]


@pytest.mark.parametrize("sort", ["best", "oldest", "newest", "due"])
@pytest.mark.parametrize(
    ("query", "scope", "wanted"),
    [
        *(("ferry OR bridge", scope, {}) for scope in SCOPES),
        (None, SCOPES[0], {"dated": False}),
        (None, SCOPES[0], {"kind": ["forecast", "possible"], "about": "ferry"}),
        (None, SCOPES[0], {"deadline": "2000..2040"}),
    ],
)
def test_predictions(broad, query, scope, wanted, sort):
    whole = broad.findings(query, scope, sort=sort, limit=6, **wanted)
    pages = [broad.predictions(query, scope, sort=sort, limit=3, first_rank=rank, **wanted) for rank in (1, 4)]
    assert pages[0].rows + pages[1].rows == tuple(row.prediction for row in whole)
    assert not pages[0].is_exact and pages[0].total >= whole.total


def test_a_second_date_that_is_due_is_found_by_the_index(broad):
    whole = broad.findings(due="2044")
    assert broad.predictions(due="2044").rows == tuple(row.prediction for row in whole) != ()
    assert {row.prediction.latest.year for row in whole} == {2044}


def test_reprints_are_found_by_the_index_as_by_the_table(broad, monkeypatch):
    by_index = broad.predictions("ferry", limit=12).rows
    monkeypatch.setattr(sharing, "SCANNED_PER_LOOKUP", 10**9)
    assert broad.predictions("ferry", limit=12).rows == by_index
    assert any(len(row.printings) > 1 for row in by_index)


def test_an_id_is_found_though_a_filter_takes_that_printing_away(broad):
    row = next(row for row in broad.predictions("ferry") if len(row.printings) > 1)
    first, other = row.printings[:2]
    assert [own.id for own in broad.predictions("ferry", Scope.of(source=other.source), id=first.id)] == [other.id]


@pytest.mark.parametrize("sort", ["best", "oldest", "newest"])
@pytest.mark.parametrize("scope", SCOPES)
@pytest.mark.parametrize("query", ["ferry canal", "ferr*", "NOT canal"])
def test_articles(broad, query, scope, sort):
    whole = broad.search(query, scope, sort=sort, facets=True)
    page = broad.search(query, scope, sort=sort, limit=3, first_rank=3)
    assert (page.rows, page.total) == (whole.rows[2:5], whole.total)
    assert len(page) == 3
