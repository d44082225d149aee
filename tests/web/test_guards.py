import csv
import io
import shutil
import socket
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

import pytest

from chronoseek.web.guards import is_loopback

MARKUP = '"><script>alert(1)</script>'


def every_page(archive, query="pier"):
    row = archive.predictions("pier")[0]
    views = [f"/?q={query}&view={view}" for view in ("predictions", "events", "outcomes", "articles")]
    return [
        *views,
        "/",
        "/coverage",
        "/corrections",
        f"/prediction/{row.id}?q={query}",
        f"/article/{row.key}?q={query}",
    ]


def test_archive_and_query_text_stays_text(visit, hostile):
    visitor = visit(hostile)
    hostile.review(hostile.predictions("pier")[0].id, note=MARKUP)
    urls = every_page(hostile, quote(f"pier OR {MARKUP}"))
    for url in [*urls, f"/?q=pier&source={quote(MARKUP)}&id={quote(MARKUP)}", "/judge?topics=pier"]:
        page = visitor.page(url)
        assert all(src.startswith("/static/") for src in page.xpath("//script/@src")) and not page.xpath(
            "//script/text()"
        )
        assert not page.xpath("//style | //@style | //@*[starts-with(name(), 'on')]")
        assert all(link.startswith(("/", "#")) and link[:2] != "//" for link in page.xpath("//@href | //@src"))
    assert MARKUP in visitor.text(f"/?view={quote(MARKUP)}", 400)


def test_a_download_is_safe_in_a_spreadsheet_and_in_a_header(visit, hostile):
    response = visit(hostile).get("/download.csv?q=" + quote('=pier OR "../\r\nSet-Cookie: 橋'))
    assert (
        response.headers["Content-Disposition"]
        == 'attachment; filename="chronoseek-pier-or-set-cookie-predictions.csv"'
    )
    [row] = csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"), newline=""))
    assert row["topic"].startswith("'=") and row["sentence"].startswith("'=")


@pytest.mark.parametrize("url", ["/", "/missing", "/static/site.js", "/api/info"])
def test_every_answer_has_a_content_security_policy(visitor, url):
    with visitor.client.get(url) as response:
        policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize(
    ("host", "private", "public"),
    [
        ("localhost:8000", 200, 200),
        ("[::1]:8000", 200, 200),
        ("192.0.2.7:8000", 400, 200),
        ("LIBRARY.example", 400, 200),
        ("other.example", 400, 400),
        ("localhost.other.example", 400, 400),
    ],
)
def test_only_its_own_names_are_answered(visit, visitor, sample, host, private, public):
    visitor.get("/corrections", private, headers={"Host": host})
    visit(sample, public=True, hosts=["library.example"]).get("/corrections", public, headers={"Host": host})


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.7", "library.example"])
def test_no_other_address_counts_as_loopback(host):
    assert not is_loopback(host)


def test_another_site_cannot_write(visit, own):
    visitor, url = visit(own), f"/prediction/{own.predictions('tram')[0].id}"
    form = {"token": visitor.page(url).xpath("//input[@name='token']/@value")[0], "note": "x"}
    for data, headers in [
        ({"note": "x"}, {}),
        (form | {"token": "é"}, {}),
        (form, {"Origin": "http://other.example"}),
        (form, {"Origin": "http://localhost:9"}),
        (form, {"Sec-Fetch-Site": "same-site"}),
    ]:
        assert visitor.client.post(url, data=data, headers=headers).status_code == 403
    assert visitor.client.post(url, data=form | {"note": "x" * 300_000}).status_code == 413
    assert own.notes() == []
    saved = visitor.client.post(f"{url}?next=//other.example", data=form, headers={"Origin": "http://localhost"})
    assert saved.location == f"{url}?saved=1"


def test_a_public_site_takes_no_writes_and_shows_no_paths(visit, hostile, tmp_path):
    visitor, name = visit(hostile, public=True), hostile.predictions("pier")[0].id
    hostile.review(name, note="Seen.")
    token = visitor.client.application.extensions["site"].token
    for url in (f"/prediction/{name}", "/corrections", "/judge"):
        form = {"token": token, "note": "x", "part": "note", "prediction": name}
        assert visitor.client.post(url, data=form).status_code == 403
    visitor.get("/judge", 403)
    for url in [*every_page(hostile), "/api/info", "/api/articles?q=pier", "/download.csv?q=pier"]:
        assert not any(secret in visitor.get(url).text for secret in ("news.jsonl", str(tmp_path), token, '"post"'))
    shutil.rmtree(hostile.folder)
    assert str(tmp_path) not in visitor.text("/", 503)
    assert "There is no archive in" in visit(hostile).text("/", 503)


@pytest.mark.parametrize(
    ("parameter", "message"),
    [
        ("as_of=soon", 'Cannot read "soon" as a date'),
        ("due=03/04/2011", "day or month first"),
        ("since=1995&until=1990", "ends before it starts"),
        ("method=magic", 'no method "magic"'),
        ("verdict=true", 'no verdict "true"'),
        ("check=all", "whole number"),
        ("dated=1&undated=1", "dated or undated"),
        ("due=1990&undated=1", "never due"),
        ("page=0", "whole number"),
        ("page=1e9", "whole number"),
        (f"source={'x' * 501}", "500 characters"),
    ],
)
def test_a_bad_parameter_is_explained(visitor, parameter, message):
    assert message in visitor.text(f"/?q=bridge&{parameter}", 400)
    assert message in visitor.get(f"/api/predictions?q=bridge&{parameter}", 400).json["error"]


@pytest.mark.parametrize("url", ["/article/x", f"/article/{'0' * 20}", "/prediction/%00", "/judge/pool.zip", "/x"])
def test_what_is_not_there_is_not_found(visitor, url):
    assert "Not found" in visitor.text(url, 404)


def test_a_missing_archive_a_busy_port_and_a_bad_sheet_are_told(run, sample, tmp_path):
    missing = run("serve", "--port", 0)
    assert missing.returncode == 1 and "There is no archive in" in missing.stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        busy = run("serve", "--archive", sample.folder, "--port", port)
    assert busy.returncode == 1 and f"Port {port} is in use" in busy.stderr
    (tmp_path / "sheet.csv").write_text("item,topic,sentence,id\n1,pier,It will open.,x\n")
    bad = run("serve", "--archive", sample.folder, "--port", 0, "--pool", tmp_path)
    assert bad.returncode == 1 and "sheet.csv, line 2" in bad.stderr


def test_another_address_is_read_only(run, sample, tmp_path):
    refused = run("serve", "--archive", sample.folder, "--host", "0.0.0.0", "--pool", tmp_path)
    assert refused.returncode == 2 and "read-only" in refused.stderr


def test_the_server_listens_on_loopback_and_is_read_only_under_another_name(served, sample):
    url = served(sample, "--allow-host", "library.example")
    assert url.startswith("http://127.0.0.1:")
    with pytest.raises(HTTPError, match="403"):
        build_opener(ProxyHandler({})).open(f"{url}judge")
