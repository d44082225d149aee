"""The real server, in a real browser."""

import re
import shutil

import pytest

from chronoseek import Scope

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed; it is in the dev extra")
expect = playwright.expect

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
OFFLINE = """--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update
    --disable-sync""".split()
PATIENCE = 120_000

pytestmark = pytest.mark.skipif(not BROWSER, reason="there is no chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE)
    with (
        playwright.sync_playwright() as driver,
        driver.chromium.launch(executable_path=BROWSER, args=OFFLINE) as opened,
    ):
        yield opened


@pytest.fixture
def open_site(browser, served):
    """Any error on the console, and any request to another address, fails the test."""
    faults, contexts = [], []

    def open_site(archive, **settings):
        url = served(archive)
        contexts.append(context := browser.new_context(base_url=url, **settings))
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        page.goto("/")
        return page

    yield open_site
    for context in contexts:
        context.close()
    assert faults == []


def search(page, query):
    page.get_by_role("searchbox", name="Topic").fill(query)
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"\?q="))


def test_verdicts_arrive_by_themselves_and_the_chart_filters_the_list(open_site, sample):
    page = open_site(sample, permissions=["clipboard-read", "clipboard-write"])
    search(page, "bridge")
    expect(page.locator("a.slip")).to_have_count(1)
    expect(page.get_by_text("not checked yet")).to_have_count(0)
    expect(page).to_have_url(re.compile("check=50"))
    page.get_by_role("link", name=re.compile(r"^Said 1984–1985, due 1990")).click(position={"x": 3, "y": 3})
    expect(page.get_by_role("list", name="Filters in force")).to_contain_text("Falls due: 1990")
    expect(page.locator(".result")).to_have_count(sample.predictions("bridge", Scope.of(until=1985), due=1990).total)
    page.get_by_text("Details and citation").first.click()
    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "Mar 1985" in page.evaluate("navigator.clipboard.readText()")
    page.locator(".imprint a").first.click()
    expect(page.locator("#at")).to_be_in_viewport()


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
    expect(page).to_have_url(re.compile("check=50"))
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
