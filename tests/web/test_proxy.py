"""The real server behind a real nginx, both on loopback."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.parse import urljoin, urlsplit
from urllib.request import ProxyHandler, build_opener

import lxml.html
import pytest

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
CONFIGURATION = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
  access_log off;
  client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
  server {{ listen 127.0.0.1:{port}; proxy_read_timeout 600; {location} }}
}}"""
FORWARDING = "proxy_http_version 1.1; proxy_set_header Host $http_host; proxy_set_header X-Forwarded-For $remote_addr;"

needs_nginx = pytest.mark.skipif(not NGINX, reason="there is no nginx on PATH")


@pytest.fixture
def proxy(tmp_path):
    """Starts nginx with one location, and gives its address."""
    with ExitStack() as stack:

        def start(location):
            with socket.create_server(("127.0.0.1", 0)) as free:
                port = free.getsockname()[1]
            (file := tmp_path / "nginx.conf").write_text(CONFIGURATION.format(port=port, location=location))
            nginx = stack.enter_context(subprocess.Popen([NGINX, "-p", tmp_path, "-c", file, "-e", "stderr"]))
            stack.callback(nginx.terminate)
            while not (tmp_path / "nginx.pid").exists():  # it is written once the port is open
                assert nginx.poll() is None
                time.sleep(0.05)
            return f"http://127.0.0.1:{port}"

        yield start


def fetch(url, data=None):
    try:
        response = build_opener(ProxyHandler({})).open(url, data, timeout=600)
    except HTTPError as error:
        response = error
    with response:
        return response.status, response.url, response.headers, response.read().decode(errors="replace")


def crawl(home, *more):
    """Follows one link, form or file of each kind from the front page. Gives each answer by its address."""
    waiting, kinds, answers = [home, *(home + path for path in more)], set(), {}
    while waiting:
        url = waiting.pop()
        assert url.startswith(home)
        kind = re.sub("[0-9a-f]{20}.*", "", urlsplit(url).path), *re.findall(r"view=\w+|[?&](?=q=)", url)
        if kind not in kinds:
            kinds.add(kind)
            status, reached, headers, answers[url] = fetch(url)
            assert status == 200 and reached.startswith(home), url
            links = re.findall("url=(.*)", headers.get("Refresh", ""))
            if headers.get_content_type() == "text/html":
                links += lxml.html.fromstring(answers[url]).xpath("//@href | //@src | //@action | //@data-first")
            found = [urljoin(reached, link) for link in links]
            assert [link for link in found if not link.startswith(home)] == [], url
            waiting += found
    return answers


@needs_nginx
@pytest.mark.parametrize(
    ("prefix", "options", "location"),
    [
        ("", (), "location / {{ proxy_pass {origin}; }}"),
        ("/news", ("--prefix", "news/"), "location /news/ {{ proxy_pass {origin}/; }}"),
        (
            "/a/b",
            (),
            "location /a/b/ {{ proxy_pass {origin}; {forwarding} proxy_set_header X-Forwarded-Prefix /a/b; }}",
        ),
    ],
    ids=["bare, at the root", "prefix as an option, taken off", "prefix as a header, left on"],
)
def test_behind_a_proxy_every_link_works_and_visitors_can_only_read(served, proxy, own, prefix, options, location):
    origin = f"http://{urlsplit(served(own, *options)).netloc}"
    home = proxy(location.format(origin=origin, forwarding=FORWARDING)) + f"{prefix}/"
    answers = crawl(home, "?q=bridge", "?q=&view=articles")
    reached = {urlsplit(url).path.removeprefix(prefix).split("/")[1] for url in answers}
    assert reached >= {"static", "article", "prediction", "forecaster", "download.csv", "compare", "corrections"}
    assert not any(secret in text for text in answers.values() for secret in ("sample_corpus", 'name="token"'))
    assert fetch(f"{home}judge")[0] == fetch(f"{home}corrections", b"part=note")[0] == 403
    assert fetch(f"{origin}/judge")[0] == (403 if options else 200)


@pytest.mark.parametrize("header", ["Forwarded", "Via", "X-Real-IP", "X-Forwarded-For", "X-Forwarded-Proto"])
def test_any_header_of_a_proxy_makes_a_visitor(visitor, header):
    visitor.get("/judge", 403, headers={header: "x"})


@pytest.mark.parametrize("prefix", ["//other.example", '/"><b>', "/..", "news"])
def test_a_header_that_is_no_prefix_is_ignored(visitor, prefix):
    assert 'href="/coverage"' in visitor.get("/corrections", headers={"X-Forwarded-Prefix": prefix}).text


def test_a_bad_prefix_is_refused(run, sample):
    refused = run("serve", "--archive", sample.folder, "--port", 0, "--prefix", "https://example.org/news")
    assert refused.returncode == 2 and "cannot be a prefix" in refused.stderr
