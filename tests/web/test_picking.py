"""A report or citations of just the rows that a reader ticks."""

import re
from urllib.parse import urlencode

import pytest


def ticked(visitor, url, *places, action=None):
    """The address that the page's form asks for, as a browser without JavaScript sends it."""
    page = visitor.page(url)
    boxes, form = page.xpath("//input[@form='picking']"), page.get_element_by_id("picking")
    picks = [(boxes[at].name, boxes[at].get("value")) for at in places]
    return f"{action or form.action}?{urlencode([*form.form_values(), *picks])}"


def quotes(page):
    return [" ".join(quote.text_content().split()) for quote in page.xpath("//li/blockquote")]


@pytest.mark.parametrize("public", [False, True])
def test_the_report_has_just_the_picked_predictions(visit, sample, public):
    visitor, rows = visit(sample, public=public), sample.predictions("bridge")
    answer = visitor.get(url := ticked(visitor, "/?q=bridge", 0, 3, action="/picked/report"))
    assert sorted(quotes(visitor.page(url))) == sorted([rows[0].sentence, rows[3].sentence])
    assert "script-src" not in answer.headers["Content-Security-Policy"]
    assert str(sample.folder) not in answer.text


def test_citations_are_of_just_the_picked_articles(visitor, sample):
    hits = sample.search("bridge")
    saved = visitor.get(ticked(visitor, "/?q=bridge&view=articles", 1, 2, action="/picked/citations.ris")).text
    assert sorted(re.findall(r"(?m)^ID  - (\S+)", saved)) == sorted([hits[1].article, hits[2].article])
    assert hits[1].title in visitor.text(ticked(visitor, "/?q=bridge&view=articles", 1))


def test_an_event_is_quoted_and_not_judged(visitor, sample):
    page = visitor.page(ticked(visitor, "/?q=bridge&view=events&sort=oldest", 0, action="/picked/report"))
    assert quotes(page) == [sample.events("bridge", sort="oldest")[0].sentence]
    assert "checked" not in page.text_content()


def test_as_of_hides_later_picks_and_later_evidence(visitor, sample):
    outcome = next(row for row in sample.outcomes("bridge", sort="oldest") if row.verdict == "happened")
    later = outcome.evidence[0]
    picks = urlencode({"prediction": outcome.id, "event": f"{later.key}:{later.start}", "article": later.key})
    assert later.sentence in visitor.text(f"/picked/report?prediction={outcome.id}")
    for path in ("/picked", "/picked/report", "/picked/citations.ris"):
        assert later.title in visitor.text(f"{path}?{picks}")
        assert later.title not in visitor.text(f"{path}?{picks}&as_of={outcome.published}")
    assert "2 rows left out" in visitor.text(f"/picked?{picks}&as_of={outcome.published}")


def test_a_picked_reprint_is_cited_from_the_paper_that_was_picked(archive_of):
    story = "The harbour board met on Monday and heard from its engineers. The new pier will open in 1990, they said."
    archive = archive_of(
        {"source": "Gazette", "text": story}, {"source": "Herald", "published": "1987-03-04", "text": story}
    )
    [row] = archive.predictions("pier")
    assert [own.source for own in archive.picked(row.printings[1].id, check=False).citations.values()] == ["Herald"]


def test_a_rejected_sentence_is_left_out(archive_of):
    archive = archive_of("The pier will open in 1990.", "Pier fares will rise next year.")
    kept, rejected = archive.predictions("pier")
    archive.review(rejected.id, rejected=True)
    found = archive.picked([kept.id, rejected.id], check=False)
    assert ([row.id for row in found.predictions], found.left_out) == ([kept.id], 1)


@pytest.mark.parametrize("path", ["/picked", "/picked/report", "/picked/citations.ris"])
def test_nothing_picked_is_explained(visitor, path):
    assert "Nothing is picked" in visitor.text(f"{path}?prediction=nonsense&article=%00'")


def test_text_stays_text(visit, hostile):
    visitor = visit(hostile)
    for action in ("/picked", "/picked/report"):
        page = visitor.page(ticked(visitor, "/?q=pier", 0, action=action) + "&title=<img src=x>")
        assert "will open in 1990" in page.text_content()
        assert not page.xpath("//img[@src='x'] | //script[not(@src)] | //a[starts-with(@href, 'javascript')]")
