"""Each feature through each interface, for speed.py: the first answer on a topic, with nothing kept from before."""

import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlencode

from speed_archives import COMMAND, built

from chronoseek import Archive
from chronoseek.web.app import create_app


class Asked(NamedTuple):
    label: str
    topic: str
    other: str
    """Another topic, which loads the libraries and models of a running program."""


ARCHIVES = {
    "reuters": Asked("Reuters", "coffee", "sugar"),
    "tenfold": Asked("AllSides ten times", "medicare", "nato"),
    "wikinews_ja": Asked("Japanese Wikinews", "選挙", "地震"),
    "livedoor": Asked("livedoor", "映画", "ドコモ"),
}


class Feature(NamedTuple):
    library: Callable[[Archive, str], object]
    command: str
    view: str | None


FEATURES = {
    "Articles": Feature(partial(Archive.search, limit=20), "search", "articles"),
    "Predictions": Feature(partial(Archive.predictions, limit=20), "predictions", "predictions"),
    "Claims": Feature(partial(Archive.predictions, limit=20, grouped=True), "predictions --grouped", "claims"),
    "Timeline": Feature(partial(Archive.events, limit=20), "events", "events"),
    "Outcomes": Feature(partial(Archive.outcomes, limit=20), "outcomes", "outcomes"),
    "Deadlines": Feature(partial(Archive.threads, moved=True, first=20), "outcomes --moved", "deadlines"),
    "Figures": Feature(partial(Archive.figures, limit=20), "figures", "figures"),
    "Forecasters": Feature(partial(Archive.forecasters, limit=20), "forecasters", "forecasters"),
    "Mentions": Feature(Archive.mentions, "mentions", None),
    "Terms": Feature(partial(Archive.terms, limit=20), "terms", None),
}


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def run(*arguments: object) -> None:
    subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, check=True)


def forget(archive: Path) -> None:
    shutil.rmtree(archive / "cache", ignore_errors=True)


def fetch(client, path: str, **parameters: str) -> None:
    """The request goes straight to the application, so its time holds no network and no drawing by a browser."""
    with client.get(f"{path}?{urlencode(parameters)}") as answer:
        if not answer.data or answer.status_code != 200:
            raise RuntimeError(f"{answer.request.url}: {answer.status}")


def feature_rows(corpora: Path, work: Path) -> Iterator[tuple[str, ...]]:
    yield "Library; command; page; download", *(f"{label}, `{topic}`" for label, topic, _ in ARCHIVES.values())
    each = [built(name, corpora, work) for name in ARCHIVES]
    yield "Articles held", *(f"{own.articles:,}" for own in each)
    yield "`ingest`", *(f"{own.seconds:.0f}, in {own.memory / 1e9:.1f} GB" for own in each)
    for label, feature in FEATURES.items():
        yield label, *("; ".join(_through_each(feature, work / name, asked)) for name, asked in ARCHIVES.items())
    yield "`report`", *(_report(work / name, asked) for name, asked in ARCHIVES.items())


def _through_each(feature: Feature, folder: Path, asked: Asked) -> Iterator[str]:
    def first(ask: Callable[[str], object], *, is_running: bool = True) -> str:
        forget(folder)
        if is_running:
            ask(asked.other)
        took = seconds(partial(ask, asked.topic))
        return f"{took:.2f}" if took < 1 else f"{took:.1f}"

    yield first(partial(feature.library, Archive(folder)))
    yield first(lambda topic: run(*feature.command.split(), topic, "--archive", folder), is_running=False)
    for path in ("/", "/download.csv") if feature.view else ():
        get = partial(fetch, create_app(Archive(folder, cache=True)).test_client(), path, view=feature.view)
        yield first(lambda topic, get=get: get(q=topic))


def _report(folder: Path, asked: Asked) -> str:
    forget(folder)
    with TemporaryDirectory() as out:
        return f"{seconds(partial(run, 'report', '--topic', asked.topic, '--out', out, '--archive', folder)):.1f}"
