import json
import shutil
import subprocess
import sys
from contextlib import ExitStack
from html import escape

import lxml.html
import pytest

from chronoseek import Archive
from chronoseek.web.app import create_app

HOSTILE = '<script>window.hacked=1</script><img src=x onerror="window.hacked=1">'


class Visitor:
    """Flask's test client, reading pages as documents and sending their forms as a browser would."""

    def __init__(self, archive, **settings):
        self.archive = archive
        self.client = create_app(Archive(archive.folder, cache=True), **settings).test_client()

    def get(self, url, status=200, **more):
        response = self.client.get(url, follow_redirects=True, **more)
        assert response.status_code == status
        return response

    def page(self, url, status=200):
        return lxml.html.fromstring(self.get(url, status).text)

    def text(self, url, status=200):
        return " ".join(self.page(url, status).text_content().split())

    def rows(self, url):
        return json.loads(self.get(url).text)["rows"]

    def total(self, url):
        return int(self.page(url).get_element_by_id("list-title").text.split()[0].replace(",", ""))

    def listed(self, url):
        """The ids of the predictions on a page."""
        return [name.removeprefix("r-") for name in self.page(url).xpath("//li[starts-with(@id, 'r-')]/@id")]

    def submit(self, url, status=200, **values):
        return self.send(self.page(url), status, **values)

    def send(self, page, status=200, **values):
        """The first form that writes, on a page that was fetched earlier or on a response."""
        page = lxml.html.fromstring(page.text) if hasattr(page, "status_code") else page
        form = page.xpath("//form[@method='post']")[0]
        ticked = {box.name: box.get("value") for box in form.xpath(".//input[@checked]")}  # lxml reads "" as "on"
        response = self.client.post(form.action, data=dict(form.form_values()) | ticked | values, follow_redirects=True)
        assert response.status_code == status
        return response


@pytest.fixture(scope="session")
def visit():
    return Visitor


@pytest.fixture(scope="session")
def visitor(sample):
    return Visitor(sample)


@pytest.fixture
def own(sample, tmp_path):
    """A copy of the sample archive, to write to."""
    return Archive(shutil.copytree(sample.folder, tmp_path / "own"))


@pytest.fixture
def hostile(archive_of):
    """Markup in every field of an article."""
    fields = dict.fromkeys(("source", "author", "page", "id"), HOSTILE)
    text = f"=2+2 The pier {HOSTILE} will open in 1990, the mayor said. It opened {HOSTILE} in 1950."
    # HTML in a title or text is read as its words, so markup that is to be stored is written as HTML writes it.
    words = {"title": f"<b>Pier</b> {escape(HOSTILE)}", "text": f"<p>{escape(text)}</p>"}
    archive = archive_of(fields | words | {"url": "javascript:window.hacked=1"})
    assert archive.sql("SELECT title, text FROM articles").to_pylist() == [{"title": f"Pier {HOSTILE}", "text": text}]
    return archive


@pytest.fixture
def served():
    """Starts the real command on a free port, and gives its address."""
    with ExitStack() as servers:

        def serve(archive, *options):
            command = [sys.executable, "-m", "chronoseek", "serve", "--archive", archive.folder, "--port", "0"]
            server = servers.enter_context(subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True))
            servers.callback(server.terminate)
            return server.stdout.readline().split()[-1]

        yield serve
