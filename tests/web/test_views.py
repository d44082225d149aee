import csv
import io
import json
import re
from itertools import chain
from math import ceil

import pytest

from chronoseek import Scope
from chronoseek.retrieval import coverage, examples
from chronoseek.retrieval.predictions.listing import METHODS
from chronoseek.web import checking, results
from chronoseek.web.app import warm_up

VIEWS = ("predictions", "events", "outcomes", "articles")


def count_in(link):
    return int(link.xpath(".//span[@class='count']")[0].text.replace(",", ""))


def test_the_front_page_gives_coverage_and_examples_that_find_something(visitor):
    assert "Articles from 12 Mar 1985 to 18 Dec 2009" in visitor.text("/")
    examples = visitor.page("/").xpath("//ul[@aria-label='Example topics']//a/@href")
    assert "/?q=bridge" in examples
    assert all(visitor.total(url) for url in examples)


@pytest.mark.parametrize("method", METHODS)
def test_pages_list_what_the_library_finds_in_its_order(visitor, sample, method):
    expected = [row.id for row in sample.predictions("bridge", method=method)]
    pages = range(1, len(expected) // results.PAGE + 2)
    listed = [name for page in pages for name in visitor.listed(f"/?q=bridge&method={method}&page={page}")]
    assert expected and list(dict.fromkeys(listed)) == expected


@pytest.mark.parametrize(
    "start", [*(f"q=bridge&view={view}" for view in ("events", "articles")), "q=bridge&check=5", "q="]
)
@pytest.mark.parametrize("filters", ["", "&published=1989..1993&source=kessland+gazette+(FICTION)&due=1990.."])
def test_every_filters_count_is_what_choosing_it_gives(visitor, start, filters):
    page = visitor.page(f"/?{start}{filters}")
    # A second source adds to the first, and a chosen value is taken back.
    links = page.xpath("//ul[starts-with(@class, 'options')]//a[not(@aria-current)][span[@class='count']]")
    links = [link for link in links if link.get("href").count("source=") < 2]
    assert links
    assert [visitor.total(link.get("href")) for link in links] == list(map(count_in, links))


def test_the_counts_of_deadlines_add_up_to_the_list(visitor):
    url = "/?q=bridge&deadline=1990..1994&since=1986"
    for address in (url.replace("&deadline=1990..1994", ""), url.replace("deadline", "due")):
        assert sum(map(count_in, visitor.page(address).xpath("//*[@id='by-deadline']//li/a"))) == visitor.total(address)


def test_without_a_query_it_browses_all_predictions(visitor, sample):
    assert visitor.listed("/?due=2030..") == [row.id for row in sample.predictions(due="2030..", limit=20)] != []
    assert visitor.total("/?q=") == visitor.total("/?q=&view=events&method=tirt") == sample.predictions().total
    assert visitor.page("/?due=2030..").xpath("//nav[@class='tabs']/a/text()") == [
        "Predictions",
        "Outcomes",
        "Deadlines",
        "Figures",
        "Forecasters",
    ]
    assert "Give a query" in visitor.get("/api/events", 400).json["error"]
    assert "Give a query" in visitor.get("/api/predictions?method=tirt", 400).json["error"]


@pytest.mark.parametrize(
    ("released", "flags"),
    [("published=1989..1993", "since=1989&until=1993"), ("due=undated", "undated=1"), ("due_from=1993", "due=1993..")],
)
def test_a_filter_may_be_written_either_way(visitor, released, flags):
    assert visitor.listed(f"/?q=bridge&{released}") == visitor.listed(f"/?q=bridge&{flags}") != []


def test_published_and_predicted_for_are_separate(visitor):
    said, due = (visitor.rows(f"/api/predictions?q=bridge&{name}=1992") for name in ("published", "due"))
    assert {row["published"][:4] for row in said} == {"1992"}
    assert due and all(row["earliest"][:4] <= "1992" <= row["latest"][:4] for row in due)
    assert {row["published"][:4] for row in due} != {"1992"}
    assert visitor.listed("/?q=bridge&due_from=1992&due_to=1992") == [row["id"] for row in due]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("filters", ["", "&published=..1992"])
def test_downloads_hold_exactly_the_filtered_results(visitor, view, filters):
    query = f"q=bridge{filters}"
    sheet = list(
        csv.DictReader(io.StringIO(visitor.get(f"/download.csv?{query}&view={view}").data.decode("utf-8-sig")))
    )
    lines = [json.loads(line) for line in visitor.get(f"/download.jsonl?{query}&view={view}&page=2").text.splitlines()]
    assert len(sheet) == len(lines) == visitor.total(f"/?{query}&view={view}") > 0
    assert lines == visitor.rows(f"/api/{view}?{query}")
    assert len(visitor.rows(f"/api/{view}?{query}&limit=2")) == 2
    assert [row["published"] for row in sheet] == [row["published"] for row in lines]


def test_a_long_download_has_one_header_and_every_row(visitor, sample):
    rows = list(csv.DictReader(io.StringIO(visitor.get("/download.csv?q=will").data.decode("utf-8-sig"))))
    assert [row["id"] for row in rows] == [row.id for row in sample.predictions("will")]
    assert len(rows) > 100


def test_verdicts_are_the_librarys(visitor, sample):
    expected = [(row.id, row.verdict) for row in sample.outcomes("bridge")]
    assert [(row["id"], row["verdict"]) for row in visitor.rows("/api/outcomes?q=bridge&check=0")] == expected


@pytest.mark.parametrize(
    "url",
    [
        "/?q=bridge",
        "/?q=bridge&view=forecasters",
        "/forecaster?speaker=Desmond+Pallister",
        "/compare?topic=tram&topic=bridge",
    ],
)
def test_checking_more_is_a_named_action_that_ends_at_an_address(visitor, monkeypatch, url):
    monkeypatch.setattr(checking, "CHECKED_AT_ONCE", 3)
    [button] = visitor.page(url).xpath("//a[starts-with(., 'Check all')]")
    address, total, done = button.get("href"), int(button.text.split()[-1]), []
    while (step := visitor.client.get(address)).status_code == 200:
        done.append(int(re.search(rf"(\d+) of {total} predictions are done", step.text)[1]))
        address = step.headers["Refresh"].removeprefix("0; url=")
    assert done[:2] == [0, 3] and done == sorted(set(done))
    assert step.location.split("?")[0] == url.split("?")[0] and f"check={total}" in step.location
    assert "check all" not in (text := visitor.text(step.location).lower()) and "not checked yet" not in text


def test_a_mistyped_filter_can_be_mended_without_losing_the_others(visitor):
    [form] = visitor.page("/?q=bridge&kind=planned&as_of=1999&since=1990&until=soon", 400).xpath("//main//form")
    expected = {"q": "bridge", "kind": "planned", "as_of": "1999", "since": "1990", "until": "soon"}
    assert sorted(form.form_values()) == sorted(expected.items())


@pytest.mark.parametrize("place", ["//elsewhere.example", "/\\elsewhere.example", "https://elsewhere.example"])
def test_setting_a_date_never_leads_to_another_site(visitor, place):
    assert visitor.client.get("/search", query_string={"stay": place, "as_of": "1990"}).location == "/?q=&as_of=1990"


@pytest.mark.parametrize("view", ["predictions", "outcomes"])
def test_an_address_gives_the_same_rows_whatever_was_checked_and_so_does_its_download(visit, visitor, sample, view):
    url = f"/?q=bridge+OR+reservoir&verdict=happened&view={view}"
    before = visit(sample).listed(url)
    assert visitor.total(f"{url}&check=0") > len(before) > 0
    assert visitor.listed(url) == before
    assert "More may belong in this list" in visitor.text(url)
    *_, lines, api = visitor.page(url).xpath("//p[@class='downloads']/a/@href")
    assert [json.loads(line)["id"] for line in visitor.get(lines).text.splitlines()] == before
    assert [row["id"] for row in visitor.rows(api)] == before
    assert "Checked 20 of" in visitor.get(api).json["remarks"][-1]


@pytest.mark.parametrize("sort", ["best", "oldest", "newest"])
def test_a_long_timeline_is_paged_without_losing_an_event(visitor, sample, monkeypatch, sort):
    monkeypatch.setattr(results, "EVENTS_A_PAGE", 4)
    events = sample.events("bridge")
    pages = [visitor.page(f"/?q=bridge&view=events&sort={sort}&page={n + 1}") for n in range(ceil(len(events) / 4))]
    shown = [[quote.text_content() for quote in page.xpath("//li[@class='result']/blockquote")] for page in pages]
    assert len(pages) > 1 and sorted(chain(*shown)) == sorted(event.sentence for event in events)
    assert shown[0] == [event.sentence for event in sample.events("bridge", sort=sort, limit=4)]


def test_a_link_to_a_years_events_counts_its_past_and_its_future(visit, archive_of, monkeypatch):
    monkeypatch.setattr(results, "EVENTS_A_PAGE", 3)
    past = ("burned in January 1987", "was sold in February 1987", "was built in 1901")
    ahead = ("will reopen in October 1987", "will be painted in December 1987")
    visitor = visit(archive_of(*(f"The pier {told}." for told in (*past, *ahead))))
    [link] = visitor.page("/?q=pier&view=events").xpath("//li[@class='more']/a")
    assert (link.text, visitor.total(link.get("href").partition("#")[0])) == ("All 4 events of 1987", 4)


def test_evidence_and_leads_are_told_apart_in_words(visitor):
    happened, open_ = (
        visitor.text(f"/?q=bridge&view=outcomes&verdict={name}&check=0") for name in ("happened", "unresolved")
    )
    assert "by machine" in happened and "Only a lead" not in happened
    assert "Only a lead" in open_
    assert not visitor.page("/?q=bridge&view=outcomes&verdict=unresolved").find_class("evidence")


def test_a_result_is_traceable_and_opens_its_article_at_the_sentence(visit, archive_of):
    story = "The fair was dull.\nThe pier will open\nnext year, Mayor Ann Reed said.\nNobody cheered."
    row = {"title": "Pier plan", "text": story, "source": "Courier", "page": "7", "url": "https://courier.example/p"}
    visitor = visit(archive_of(row))
    text = visitor.text("/?q=open")
    assert "“next year”, in an article of 2 Mar 1987, is read as 1 Jan 1988 to 31 Dec 1988" in text
    assert "“Pier plan”, Courier, 2 Mar 1987, p. 7, https://courier.example/p" in text
    article = visitor.page(visitor.page("/?q=open").xpath("//p[@class='imprint']/a/@href")[0])
    assert article.get_element_by_id("at").text_content() == "The pier will open next year, Mayor Ann Reed said."
    assert " ".join(article.find_class("prose")[0].text_content().split()) == " ".join(story.split())
    assert article.xpath("//a[@href='https://courier.example/p']")


def test_as_of_hides_everything_later_in_every_view(visitor, sample):
    opening = sample.search("bridge", Scope.of(since="1994-06-18", until="1994-06-18"))[0]
    promise = next(row for row in sample.outcomes("bridge") if any(q.key == opening.key for q in row.evidence))
    urls = [f"/?q=bridge&view={view}&check=0" for view in ("outcomes", "articles", "events")] + [
        f"/prediction/{promise.id}?"
    ]
    for url in urls:
        assert "Jun 1994" in visitor.text(url)
        page = visitor.page(f"{url}&as_of=1993")
        assert max(page.xpath("//time/@datetime")) <= "1993-12-31"
        assert all("as_of=1993" in link for link in page.xpath("//main//a[starts-with(@href, '/')]/@href"))
    assert opening.title not in visitor.text(f"/article/{opening.key}?as_of=1993", 404)
    visitor.get(f"/prediction/{promise.id}?as_of=1984", 404)
    info = visitor.get("/api/info?as_of=1993").json
    assert info["articles"] == sample.sql("SELECT count(*) n FROM articles WHERE published < '1994'")["n"][0].as_py()
    assert info["predictions"] < sample.info().predictions
    assert "2009" not in visitor.text("/coverage?as_of=1993")
    assert "Nothing in the archive had been published" in visitor.text("/?as_of=1900")


def test_as_of_hides_a_later_reprint(visitor):
    first = next(row for row in visitor.rows("/api/predictions?q=coastguard") if len(row["printings"]) > 1)
    reprint = first["printings"][1]["id"]
    assert "1 reprint" in visitor.text(f"/prediction/{reprint}")
    assert (
        "reprint"
        not in visitor.page(f"/prediction/{first['id']}?as_of={first['published']}")
        .find_class("pair")[0]
        .text_content()
        .lower()
    )
    visitor.get(f"/prediction/{reprint}?as_of={first['published']}", 404)


def test_it_answers_during_an_ingest_and_picks_up_the_new_articles(visit, own, jsonl):
    visitor, during = visit(own), []
    before = visitor.total("/?q=bridge")
    visitor.get("/api/info")
    news = jsonl("A second bridge will open in 2031.")
    own.ingest(news, workers=1, progress=lambda *_: during.append(visitor.total("/?q=bridge")))
    assert during and set(during) <= {before, before + 1}
    assert visitor.total("/?q=bridge") == before + 1
    assert visitor.get("/api/info").json["articles"] == own.info().articles


def test_articles_that_were_not_analysed_are_mentioned(visit, archive_of):
    french = "Le maire dit que le pont de Calais sera ouvert dans les années qui viennent pour une somme énorme."
    visitor = visit(archive_of(french))
    assert "1 matching article in French" in visitor.text("/?q=calais")
    assert "in French" in visitor.get("/api/predictions?q=calais").json["remarks"][0]
    link = visitor.page("/?q=calais&view=articles").xpath("//h3/a/@href")[0]
    assert visitor.page(link).xpath("//div[@lang='fr']")[0].text_content().strip() == french


def test_japanese_is_marked_as_japanese_and_highlighted(visit, archive_of):
    page = visit(archive_of("市は新しい太陽電池の工場を建てると発表した。")).page("/?q=電池&view=articles")
    assert page.xpath("//p[@class='snippet']/*[@lang='ja']/mark/text()") == ["電池"]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("query", ["zeppelin", "bridge&published=1800", "bridge&source=nobody&page=9"])
def test_finding_nothing_is_a_page(visitor, view, query):
    assert visitor.total(f"/?q={query}&view={view}") == 0


def test_examples_are_whole_names_and_words_that_make_headlines_come_first(archive_of):
    talks = [{"title": f"Debt ceiling talks, day {n}", "text": "The debt ceiling will rise in 1990."} for n in range(2)]
    races = [{"title": f"Race {n}", "text": "The field will narrow in 1990."} for n in range(9)]
    archive = archive_of(*talks, *races, {"title": "A wide field", "text": "The field will shrink in 1990."})
    assert archive.examples() == ["debt ceiling", "field"]


def test_a_warm_site_has_its_front_page_ready(visit, sample, monkeypatch):
    visitor = visit(sample)
    warm_up(visitor.client.application)
    monkeypatch.delattr(examples, "_subjects")
    monkeypatch.delattr(coverage, "info")
    assert "bridge" in visitor.text("/")
