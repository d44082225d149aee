"""The reading room in a real browser. One browser serves every test, and one server each archive."""

import logging
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlsplit

import pytest
from werkzeug.serving import make_server

from chronoseek import Archive, Scope
from chronoseek.web.app import create_app

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed; it is in the dev extra")
expect = playwright.expect

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
OFFLINE = """--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update
    --disable-sync""".split()
PATIENCE = 120_000
PHONE = {"width": 360, "height": 700}
LARGE_TEXT = "document.documentElement.style.fontSize = '200%'"
CHECKING = re.compile(r"/check\?")

pytestmark = pytest.mark.skipif(not BROWSER, reason="there is no chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE)
    with (
        playwright.sync_playwright() as driver,
        driver.chromium.launch(executable_path=BROWSER, args=OFFLINE) as opened,
    ):
        yield opened


@pytest.fixture(scope="module")
def server_of():
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    servers = {}

    def server_of(archive):
        if archive.folder not in servers:
            app = create_app(Archive(archive.folder, cache=True))
            servers[archive.folder] = server = make_server("127.0.0.1", 0, app, threaded=True)
            threads.submit(server.serve_forever, 0.05)
        return servers[archive.folder]

    with ThreadPoolExecutor(64) as threads:
        yield server_of
        for server in servers.values():
            server.shutdown()


@pytest.fixture
def open_site(browser, server_of):
    """An error on the console, but for `expected` ones, and any request to another address, fails the test."""
    faults, contexts = [], []

    def open_site(archive, path="/", expected="^$", **settings):
        url = f"http://127.0.0.1:{server_of(archive).port}/"
        contexts.append(context := browser.new_context(base_url=url, **settings))
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.on("console", lambda m: m.type == "error" and not re.search(expected, m.text) and faults.append(m.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith((url, "data:")) or faults.append(request.url))
        page.goto(path)
        return page

    yield open_site
    for context in contexts:
        context.close()
    assert faults == []


def asked(page):
    """The path of the page, and its parameters."""
    url = urlsplit(page.url)
    return url.path, {name: values[0] for name, values in parse_qs(url.query).items()}


def follow(page, control):
    with page.expect_navigation():
        control.click()


def counts(page, facet):
    return list(map(int, page.locator(f"#by-{facet} .count").all_inner_texts()))


def search(page, query):
    page.get_by_role("searchbox", name="Topic").fill(query)
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"\?q="))


def test_verdicts_arrive_by_themselves_and_the_chart_filters_the_list(open_site, sample):
    page = open_site(sample, permissions=["clipboard-read", "clipboard-write"])
    search(page, "bridge")
    expect(page).to_have_url(re.compile(r"check=\d+"))
    expect(page.get_by_text("not checked yet")).to_have_count(0)
    page.get_by_role("link", name=re.compile(r"^Said 1984–1985, due 1990")).click(position={"x": 3, "y": 3})
    expect(page.get_by_role("list", name="Filters in force")).to_contain_text("Falls due: 1990")
    total = sample.predictions("bridge", Scope.of(until=1985), due=1990).total
    expect(page.locator(".result")).to_have_count(total)
    assert sum(counts(page, "deadline")) == sum(counts(page, "published")) == total
    expect(page).to_have_url(re.compile(r"check=\d+"))
    page.get_by_text("Details and citation").first.click()
    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "Mar 1985" in page.evaluate("navigator.clipboard.readText()")
    expect(page.get_by_role("button", name="Copied")).to_have_count(0)
    page.locator(".imprint a").first.click()
    expect(page.locator("#at")).to_be_in_viewport()


def test_a_mark_under_a_moving_deadline_opens_its_own_cell_and_keeps_the_filters(open_site, sample):
    page = open_site(sample, "/?q=bridge&until=1994&check=0")
    page.locator(".scatter").scroll_into_view_if_needed()
    x, y = page.locator("g.slip line").first.evaluate("""line => {
        const start = new DOMPoint(line.x1.baseVal.value, line.y1.baseVal.value).matrixTransform(line.getScreenCTM());
        return [start.x, start.y];
    }""")
    with page.expect_navigation():
        page.mouse.click(x, y)
    assert asked(page)[1].keys() >= {"since", "until", "deadline"} and "id" not in asked(page)[1]


def test_the_topic_and_the_date_go_together_whichever_button_is_pressed(open_site, sample):
    page = open_site(sample, expected="400")
    topic, day = page.get_by_role("searchbox", name="Topic"), page.get_by_label("Read as of")
    for words, date, button in [("tram", "1993", "Search"), ("bridge", "1990", "Set"), ("herring", "19x9", "Search")]:
        topic.fill(words)
        day.fill(date)
        follow(page, page.get_by_role("button", name=button))
        assert asked(page) == ("/", {"q": words, "as_of": date})
        assert (topic.input_value(), day.input_value()) == (words, date)
    expect(day).to_be_focused()
    expect(page.locator(".result")).to_have_count(0)
    page.goto("/compare?topic=tram&topic=herring&as_of=19x9")
    day.fill("1999")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert asked(page) == ("/compare", {"topic": "tram", "as_of": "1999"})
    day.fill("1995")
    follow(page, page.get_by_role("button", name="Compare"))
    assert asked(page)[1]["as_of"] == "1995"


def test_checking_shows_its_progress_and_its_failure_and_can_be_tried_again(open_site, sample):
    page = open_site(sample, "/?q=bridge&verdict=happened&check=5", expected="ERR_FAILED|503")
    every, held = page.get_by_role("link", name="Check all"), []
    page.route(CHECKING, lambda route: route.fulfill(status=503, body="<main><p role=alert>No disk.</p></main>"))
    every.click()
    expect(page.get_by_text("Checking has stopped. No disk.")).to_be_in_viewport()
    page.unroute(CHECKING)
    page.route(re.compile("check=15.*begun"), lambda route: held.append(route), times=1)
    with page.expect_request(re.compile("check=15.*begun")):
        every.click()
    expect(page.locator("#progress")).to_contain_text(re.compile(r"15 of \d+ done"))
    expect(page.get_by_role("link", name="Stop")).to_have_attribute("href", re.compile("check=15$"))
    held[0].abort()
    expect(page.get_by_text("The reading room did not answer")).to_be_in_viewport()
    follow(page, every)
    with page.expect_download() as download:
        page.get_by_role("link", name="JSON Lines").click()
    happened = sample.outcomes("bridge", verdict="happened").total
    assert len(download.value.path().read_text("utf-8").splitlines()) == page.locator(".result").count() == happened


@pytest.mark.parametrize(
    "url",
    [
        "/?q=bridge&check=1&page=2",
        "/?q=bridge&view=articles",
        "/?q=bridge&view=events",
        "/?q=deficit&view=figures",
        "/compare?topic=tram&topic=bridge",
    ],
)
def test_the_way_back_leads_to_the_row_that_was_left(open_site, sample, url):
    page = open_site(sample, url, viewport=PHONE)
    row, left = page.locator(".result").last, asked(page)
    follow(page, row.locator("a[href^='/article/']:visible").last)
    follow(page, page.locator(".back a"))
    assert asked(page) == left
    expect(row).to_be_in_viewport()


def test_the_keyboard_reaches_the_list_past_the_filters_and_the_chart(open_site, sample):
    page = open_site(sample, "/?q=bridge&check=0")
    expect(page.locator(".facet").last).to_contain_text("TIRT")
    expect(page.get_by_role("link", name="TIRT")).to_be_hidden()
    stops = []
    while not page.evaluate("!!document.activeElement.closest('.result')") and len(stops) < 20:
        page.keyboard.press("Tab")
        expect(page.locator(":focus")).to_be_in_viewport()
        stops.append(page.evaluate("document.activeElement.textContent"))
        if stops[-1].startswith("Skip"):
            page.keyboard.press("Enter")
    assert len(stops) < 20, stops


def test_every_page_is_accessible_and_fits_a_phone_with_large_text(open_site, server_of, own):
    """It follows links to one page of each kind, with every fold open, in light and in dark."""
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    own.review(own.predictions("bridge")[0].id, verdict="contradicted", note="The first date was missed.")
    app, page = server_of(own).app, open_site(own, expected="400", bypass_csp=True)

    def kind(url):
        endpoint, _ = app.url_map.bind("").match(urlsplit(url).path)
        given = parse_qs(urlsplit(url).query)
        return endpoint, *((given.get("view", ["predictions"])[0],) if urlsplit(url).path == "/" and given else ())

    def is_page(path):
        return not re.match(r"/(api|static)/|/search|[^?]*\.", path)

    waiting = ["/", "/?q=bridge&until=1994&check=0", "/?q=deficit&view=figures", "/?q=bridge&since=soon"]
    waiting += ["/compare?topic=tram&topic=bridge&check=2", "/forecaster?speaker=Owen+Brack&check=2"]
    waiting += ["/corrections/earlier", "/judge", "/judge?topics=herring", "/check?q=bridge"]
    waiting += [f"{path}?prediction={own.predictions('tram')[0].id}" for path in ("/picked", "/picked/report")]
    page.route(CHECKING, lambda route: route.fulfill(content_type="text/html", body=route.fetch().text()))  # stays put
    seen, faults = set(map(kind, waiting)), []
    for url in waiting:
        page.set_viewport_size({"width": 1200, "height": 800})
        page.goto(url)
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        page.evaluate(
            "document.querySelectorAll('.result:nth-child(n+7), tbody tr:nth-child(n+7)').forEach(e => e.remove())"
        )
        for scheme, only in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
            page.emulate_media(color_scheme=scheme)
            found = axe.run(page, options={"resultTypes": ["violations"], **only}).response["violations"]
            faults += [(url, scheme, one["impact"], one["id"], one["nodes"][0]["html"]) for one in found]
        page.set_viewport_size(PHONE)
        page.evaluate(LARGE_TEXT)
        if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            faults.append((url, "wider than a phone"))
        if page.evaluate("[...document.querySelectorAll('.tabs a')].some(tab => tab.scrollWidth > tab.clientWidth)"):
            faults.append((url, "tabs run together"))
        for link in page.evaluate("[...document.querySelectorAll('a[href^=\"/\"]')].map(a => a.getAttribute('href'))"):
            if is_page(link) and kind(link) not in seen:
                seen.add(kind(link))
                waiting.append(link)
    assert not faults, "\n".join(map(str, faults))
    rules = [rule for rule in app.url_map.iter_rules() if "GET" in rule.methods and is_page(rule.rule)]
    assert {endpoint for endpoint, *_ in seen} == {rule.endpoint for rule in rules}


def test_without_javascript_one_can_check_filter_correct_and_download(open_site, own):
    page = open_site(own, java_script_enabled=False)
    search(page, "bridge OR barrage")
    page.get_by_role("link", name="Check all").click()
    page.wait_for_url(re.compile(r"/\?q=.*check="))
    page.locator("#by-verdict").get_by_role("link", name="Happened").click()
    expect(page.get_by_text("not checked yet")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("link", name="JSON Lines").click()
    assert len(download.value.path().read_text("utf-8").splitlines()) == page.locator(".result").count()
    page.get_by_role("link", name="Evidence and corrections").first.click()
    page.get_by_label("Contradicted").check()
    page.get_by_label("Note").fill("It fell down.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("set by a person")).to_be_visible()
    assert {note.value for note in own.notes()} == {"contradicted", "It fell down."}


def test_a_note_outlasts_a_restart_a_colleague_and_a_slip(open_site, own):
    context, row = open_site(own).context, own.predictions("tram")[0]
    page = context.new_page()  # one on which a refusal is no fault
    page.goto(f"/prediction/{row.id}")
    note, save = page.get_by_role("textbox", name="Note"), page.get_by_role("button", name="Save")
    note.fill("Ask the depot.")
    own.review(row.id, note="See the minutes.")
    page.locator("[name=token]").evaluate("box => box.value = 'from an earlier server'")
    for told in ("restarted", "See the minutes."):
        save.click()
        expect(page.get_by_role("alert")).to_contain_text(told)
        expect(page.get_by_role("alert")).to_be_in_viewport()
        expect(note).to_have_value("Ask the depot.")
    save.click()
    expect(page.get_by_role("button", name="Bring back")).to_be_visible()
    page.goto("/corrections")
    page.get_by_role("button", name="Withdraw note").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Ask the depot.")).to_be_visible()
    page.get_by_role("link", name="withdrawn or replaced").click()
    expect(page.get_by_text("See the minutes.")).to_be_visible()


def test_judging_needs_only_the_keyboard(open_site, own):
    page = open_site(own)
    page.goto("/judge?topics=herring")
    first = [("y", 2), ("s", 3), ("n", 4), ("ArrowLeft", 3), ("1", 4)]
    # From 2, a label leaps over 3, and Back returns to 2.
    for key, sentence in [*first, ("b", 3), ("b", 2), ("n", 4), ("b", 2), ("u", 2)]:
        with page.expect_navigation():
            page.keyboard.press(key)
        expect(page.locator("#sentence")).to_contain_text(f"Sentence {sentence}")
    assert [item.label for item in own.judged(own.pool("herring").sheet)[:4]] == ["1", "", "1", ""]


def test_hostile_text_stays_text_and_fits_a_phone(open_site, hostile):
    page, row = open_site(hostile, viewport={"width": 375, "height": 700}), hostile.predictions("pier")[0]
    views = [f"/?q=pier&view={view}" for view in ("predictions", "events", "outcomes", "articles")]
    for url in [*views, "/coverage", f"/prediction/{row.id}", f"/article/{row.key}", "/judge?topics=pier"]:
        page.goto(url)
        expect(page.locator("main")).to_contain_text("<script>window.hacked=1</script>")
        assert page.evaluate("[window.hacked, document.documentElement.scrollWidth]") == [None, 375], url
    page.goto("/")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_focused()


def test_picks_are_kept_across_pages_and_while_verdicts_arrive(open_site, sample):
    page = open_site(sample)
    search(page, "bridge")
    page.get_by_role("checkbox", name="Pick").first.check()
    expect(page).to_have_url(re.compile(r"check=\d+"))
    expect(page.get_by_role("checkbox", name="Pick").first).to_be_checked()
    page.goto("/?q=tram&view=articles")
    page.get_by_role("checkbox", name="Pick").first.check()
    expect(page.get_by_text("2 picked, 1 on other pages")).to_be_visible()
    page.get_by_role("button", name="Report").click()
    expect(page.get_by_text(sample.predictions("bridge")[0].sentence)).to_be_visible()
    expect(page.get_by_text(sample.search("tram")[0].title)).to_be_visible()
    page.go_back()
    page.get_by_role("button", name="Clear").click()
    page.goto("/?q=bridge&check=1")
    expect(page.get_by_role("checkbox", name="Pick").first).not_to_be_checked()
