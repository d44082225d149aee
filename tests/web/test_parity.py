"""The library, the command line, the JSON API, the downloads and the pages give the same rows."""

import csv
import io
import json
import random
from urllib.parse import urlencode

import pytest
from typer.testing import CliRunner

from chronoseek import Scope
from chronoseek.cli import build_app
from chronoseek.commands.options import KindChoice, Sort
from chronoseek.commands.outcomes import VerdictChoice
from chronoseek.commands.queries import RankingMethod
from chronoseek.core.records import VERDICTS
from chronoseek.retrieval.predictions.listing import METHODS
from chronoseek.retrieval.query.filters import KINDS
from chronoseek.retrieval.query.paging import ORDERS
from chronoseek.views.rows import as_row, to_json
from chronoseek.web import labels

GAZETTE, LANTERN = "kessland GAZETTE (fiction)", "Carrowmouth Evening Lantern (fiction)"
OF_SCOPE = {
    "as_of": ["1993", "2001-06"],
    "since": ["1987", "1990-07"],
    "until": ["1994", "2005"],
    "source": [[GAZETTE], [GAZETTE, LANTERN]],
}
DUE = {"due": ["1990..1994", "2000..", "1990s"], "sort": list(ORDERS)}
OF_PREDICTIONS = DUE | {"deadline": ["..1999"], "kind": [["planned"], ["forecast", "scheduled"]], "dated": [True]}
CHOICES = {
    "predictions": OF_PREDICTIONS,
    "outcomes": OF_PREDICTIONS | {"verdict": [["happened"], ["unresolved", "not_due"]]},
    "events": DUE,
    "articles": {"sort": ["oldest", "newest"]},
}


def same_everywhere(visitor, view, query, filters):
    """The library's rows, once every other interface has been found to give them too."""
    verb, own = "search" if view == "articles" else view, dict(filters)
    scope = Scope.of(**{name: own.pop(name) for name in OF_SCOPE if name in own})
    limit = {"limit": 6} if view == "outcomes" else {}
    rows = [json.loads(to_json(as_row(row))) for row in getattr(visitor.archive, verb)(query, scope, **own, **limit)]

    pairs = [(name, one) for name, value in filters.items() for one in (value if isinstance(value, list) else [value])]
    flags = [f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}") for name, value in pairs]
    fixed = ["--archive", str(visitor.archive.folder), "--format", "jsonl", "--limit", str(limit.get("limit", 0))]
    done = CliRunner().invoke(build_app(verb), [verb, *query.split(), *flags, *fixed], catch_exceptions=False)
    assert [json.loads(line) for line in done.stdout.splitlines()] == rows

    address = urlencode([("q", query), *pairs, *[("check", n) for n in limit.values()]])
    lines = [json.loads(line) for line in visitor.get(f"/download.jsonl?{address}&view={view}").text.splitlines()]
    assert lines == visitor.rows(f"/api/{view}?{address}")
    assert [{name: line[name] for name in row} for line, row in zip(lines, rows, strict=True)] == rows
    sheet = csv.DictReader(io.StringIO(visitor.get(f"/download.csv?{address}&view={view}").data.decode("utf-8-sig")))
    assert [row["article"] for row in sheet] == [row["article"] for row in rows]
    assert visitor.total(f"/?{address}&view={view}") == len(rows)
    if view in ("predictions", "outcomes"):
        assert visitor.listed(f"/?{address}&view={view}") == [row["id"] for row in rows[:20]]
    return rows


@pytest.mark.parametrize(("view", "trials"), [("predictions", 14), ("outcomes", 5), ("events", 6), ("articles", 5)])
def test_random_filters_give_the_same_rows_through_every_interface(visitor, view, trials):
    chance, found = random.Random(view), 0
    speakers = sorted({row.speaker for row in visitor.archive.predictions("bridge") if row.speaker})
    for _ in range(trials):
        query = chance.choice(["bridge", "sea OR tram OR coastguard", *[""] * (view in ("predictions", "outcomes"))])
        choices = OF_SCOPE | CHOICES[view]
        if view == "predictions":
            choices |= {"speaker": [chance.sample(speakers, 3)]} | ({"method": list(METHODS)} if query else {})
        filters = {name: chance.choice(values) for name, values in choices.items() if chance.random() < 0.3}
        found += bool(same_everywhere(visitor, view, query, filters))
    assert found > trials / 2


def test_due_looks_at_every_future_date_of_a_sentence_in_every_interface(visit, archive_of):
    visitor = visit(archive_of("The pier will open in 1990 and close in 2040."))
    [row] = same_everywhere(visitor, "predictions", "pier", {"due": "1990"})
    assert row["latest"] == "1990-12-31"


def test_since_chooses_the_reports_of_an_event_in_every_interface(visitor):
    events = same_everywhere(visitor, "events", "bridge", {"since": "1992"})
    assert min(mention["published"] for event in events for mention in event["mentions"]) >= "1992"


def test_the_pages_show_and_cite_the_printing_of_the_source_asked_for(visit, archive_of):
    visitor = visit(archive_of(*({"source": s, "text": "The pier will open in 1990."} for s in ("Gazette", "Herald"))))
    page = visitor.page("/?q=pier&source=herald")
    links = page.xpath("//p[@class='imprint']/a/@href | //div[@class='actions']/a/@href")
    for shown in (page, *map(visitor.page, links)):
        assert shown.find_class("citation")[0].text.endswith("Herald, 2 Mar 1987")


def test_every_interface_offers_the_same_choices():
    assert list(RankingMethod) == list(labels.METHODS) == list(METHODS)
    assert list(Sort) == list(labels.SORTS) == list(ORDERS)
    assert (tuple(KindChoice), tuple(VerdictChoice)) == (KINDS, VERDICTS)
