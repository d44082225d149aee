"""Every route is found in the application's own map, so a new page or download is covered as it is added."""

import re
from difflib import unified_diff
from io import BytesIO
from itertools import product
from pprint import pformat
from urllib.parse import unquote
from zipfile import ZipFile

import pytest

from chronoseek import Archive, Scope
from chronoseek.web.labels import VIEWS

DAY = "1992-06-30"
NO_LISTS = ("/article/", "/prediction/", "/corrections", "/coverage", "/api/info")
FILE_NAMES = [
    r"D:\scans\donor\0001.tif",
    "/srv/donor/0002",
    "file:///D:/donor/0003",
    r"\\nas\donor\0004",
    "donor_1987.pdf",
    "gifts/donor_a/0006",
    "~/donor/0007",
]


def addresses(visitor, names, queries):
    """Each route with every value of its parts. One on a single thing gets only the first query, to save time."""
    for rule in visitor.client.application.url_map.iter_rules():
        if "GET" in rule.methods and rule.endpoint != "static":
            parts = re.split("<(.*?)>", rule.rule)
            choices = [
                [part] if at % 2 == 0 else re.findall(r"\w+", part)[1:-1] if part.startswith("any(") else names[part]
                for at, part in enumerate(parts)
            ]
            own = queries[:1] if rule.rule.startswith(NO_LISTS) else queries
            for path, query in product(map("".join, product(*choices)), own):
                if path.endswith((".jsonl", ".xlsx")) and not re.match(
                    r"(?:q=|topic=)[a-z]+(?:&(?:as_of|topic)=.*)?$", query
                ):
                    continue  # they hold the rows of the CSV
                if "view=" not in query or path == "/" or path.startswith("/download"):
                    yield rule.rule, f"{path}?{query}"


def answers(visitor, names, queries):
    token = visitor.client.application.extensions["site"].token
    for rule, url in addresses(visitor, names, queries):
        response = visitor.client.get(url, follow_redirects=True)
        assert response.status_code < 500, url
        yield rule, url, response.status_code, unpacked(response.data).decode(errors="replace").replace(token, "")


def unpacked(content):
    """A workbook is a zip file, whose properties say when it was written."""
    if not content.startswith(b"PK"):
        return content
    with ZipFile(BytesIO(content)) as files:
        return b"".join(files.read(name) for name in files.namelist() if not name.startswith("docProps"))


def views(query):
    return [query, *(f"{query}&view={view}&check=20" for view in VIEWS)]


@pytest.fixture
def catalogue(tmp_path, jsonl):
    """Each cell that a catalogue can fill with a file's name, on predictions, their copies and their evidence."""
    promise = "The Kessland pier will open in 1988, Ada Penrose said. Pier tolls will rise 5 pct in 1988."
    rows = [
        {"text": f"{promise} It is pier number {n}.", "source": "Gazette", "title": "Pier", "id": name, "url": name}
        | ({"source": name, "author": name, "page": name} if n else {})
        for n, name in enumerate(FILE_NAMES)
    ]
    later = {"published": "1988-06-01", "text": "The Kessland pier opened yesterday.", "id": "donor-1988#art1"}
    copy = rows[0] | {"source": "AP/Reuters", "id": r"E:\donor\copy", "url": "file:///donor/copy", "page": "donor.jp2"}
    plain = {"text": "The ferry will sail in 1990.", "source": "example.com", "page": "4/5", "author": "A. Vane"}
    archive = Archive(tmp_path / "donor-archive")
    archive.ingest(
        jsonl(*rows, later, copy, plain | {"id": "g-17", "url": "https://example.com/a.pdf"}, name="donor.jsonl")
    )
    return archive


def test_a_read_only_room_names_no_file_on_any_route(visit, catalogue, tmp_path):
    row = catalogue.predictions("pier")[0]
    catalogue.review(row.id, note="Withdrawn word on the donor.")
    catalogue.review(row.id, verdict="happened", note="Seen.")
    names = {"name": [row.id], "key": [hit.key for hit in catalogue.search("pier", limit=2)]}
    queries = ["", *views("q=pier"), "q=pier&source=AP/Reuters&source=dono", "speaker=Ada+Penrose&check=20"]
    shown = set()
    for rule, url, status, text in answers(visit(catalogue, public=True), names, [*queries, "topic=pier&topic=ferry"]):
        assert "donor" not in unquote(text).lower() and str(tmp_path) not in text, url
        shown |= {rule} if status in (200, 403) else set()
    assert shown == {rule for rule, _ in addresses(visit(catalogue), names, [""])}
    assert "donor" in visit(catalogue).get("/download.csv?q=pier").text


def test_what_names_no_file_is_still_cited(catalogue):
    [row] = catalogue.without_paths().predictions("ferry")
    assert row == catalogue.predictions("ferry")[0] and row.url
    assert "AP/Reuters" in {own.source for own in catalogue.without_paths().info().sources}


def test_every_route_as_of_a_day_is_that_of_an_archive_cut_at_that_day(visit, own, tmp_path):
    own.export(tmp_path / "then.jsonl", Scope.of(until=DAY))
    cut = Archive(tmp_path / "cut")
    cut.ingest(tmp_path / "then.jsonl")
    then, later = own.outcomes("bridge", Scope.of(DAY)), own.predictions(None, Scope.of(since=1993))[0]
    decided = next(row for row in then if row.verdict in ("happened", "contradicted"))
    other = next(row for row in then if row.id != decided.id)
    for archive in (own, cut):
        archive.review(other.id, note="Read the minutes.", known_on="1992-05")
    own.review(decided.id, verdict="happened", note="First hindsight.", known_on="1999")
    own.review(decided.id, verdict="happened" if decided.verdict != "happened" else "contradicted", note="Hindsight.")
    own.review(other.id, verdict="happened", known_on="1995")
    own.review(later.id, rejected=True, note="On a later article.")
    speaker = own.forecasters(None, Scope.of(DAY))[0].speaker
    later_speaker = own.forecasters(None, Scope.of(since=2005))[0].speaker
    names = {"name": [decided.id, other.id, later.id], "key": [decided.id[:20], later.key]}
    queries = [
        *("", "q=", "topics=bridge", "topic=bridge&topic=herring&check=20", f"speaker={speaker}&check=20"),
        *views("q=bridge"),
        *("q=brigde+OR+trams&related=1&source=Shionagi", f"speaker={later_speaker[:-1]}"),
    ]
    queries = [f"{query}&as_of={DAY}" for query in queries]
    differences, held = {}, set(cut.sql("SELECT key FROM articles")["key"].to_pylist())
    for whole, part in zip(*(answers(visit(archive), names, queries) for archive in (own, cut)), strict=True):
        if re.search("view=articles|/api/articles|/judge.*topics=", whole[1]):
            # BM25 weighs words by the whole archive, so these may be in another order. None may be later.
            assert set(re.findall(r"\b[0-9a-f]{20}\b", whole[3])) <= held, whole[1]
            continue
        # How often the archive was written is no news.
        lines = (
            re.sub(r'"generation": \d+', "", f"{status}\n{text}").splitlines() for *_, status, text in (whole, part)
        )
        if changed := list(unified_diff(*lines, n=0)):
            differences[whole[1]] = changed[2:8]
    assert not differences, pformat(differences)
