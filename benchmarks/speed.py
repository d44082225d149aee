"""Every figure of docs/method/scale.md: python benchmarks/speed.py CORPORA WORK [PART ...]. Linux only.

CORPORA holds `whitehouse` and the folders that speed_archives.py names, each of gzipped JSON Lines. WORK gets the
archives, about 20 GB, and keeps them for the next run. The parts are ingest, commands, room, tenfold, largest and
features. Times are by the clock, so the machine must be idle.
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import tantivy
from speed_archives import built, watched
from speed_features import feature_rows, fetch, forget, run, seconds

from chronoseek import Archive
from chronoseek.web.app import create_app

CORES = sorted(os.sched_getaffinity(0))
COMMAND_TOPICS = ("nasa", "supreme court", "trump")
SCALED_TOPICS = ("solar power", "minimum wage", "ebola", "keystone pipeline", "census", "tariffs", "election", "trump")
IMPORTS = "import duckdb, pyarrow.parquet, tantivy, typer"

Rows = Iterator[tuple[str, ...]]


def plain_tantivy(folder: str, paths: list[Path]) -> None:
    schema = tantivy.SchemaBuilder().add_text_field("text", stored=True, tokenizer_name="en_stem").build()
    writer = tantivy.Index(schema, folder).writer(200_000_000, 1)
    for path in paths:
        with gzip.open(path) as lines:
            for line in lines:
                writer.add_document(tantivy.Document(text=json.loads(line)["text"]))
    writer.commit()
    writer.wait_merging_threads()


def ingest(corpora: Path, _work: Path) -> Rows:
    paths = [corpora / f"allsides/{year}.jsonl.gz" for year in (2016, 2017)]

    def on_cores(count: int, job) -> float:
        os.sched_setaffinity(0, CORES[:count])
        with TemporaryDirectory() as folder:
            return seconds(partial(job, folder))

    floor = median(on_cores(1, partial(plain_tantivy, paths=paths)) for _ in range(3))
    one, two = (on_cores(count, partial(run, "ingest", *paths, "--archive")) for count in (1, 2))
    os.sched_setaffinity(0, CORES)
    yield "Ingest", "Seconds", "Ratio"
    yield "Plain Tantivy indexing, one core", f"{floor:.1f}", ""
    yield "`ingest`, one core", f"{one:.1f}", f"{one / floor:.1f} times as long"
    yield "`ingest`, two cores", f"{two:.1f}", f"{one / two:.2f} times as fast as one"


def commands(corpora: Path, work: Path) -> Rows:
    built("allsides", corpora, work)
    forget(archive := work / "allsides")
    floor = median(seconds(partial(subprocess.run, [sys.executable, "-c", IMPORTS], check=True)) for _ in range(5))
    yield "Whole command", *(f"`{topic}`" for topic in COMMAND_TOPICS), f"Slowest, times the imports ({floor:.2f} s)"
    for name in ("search", "predictions", "events", "outcomes", "outcomes again"):
        took = [seconds(partial(run, name.split()[0], topic, "--archive", archive)) for topic in COMMAND_TOPICS]
        yield name, *(f"{own:.2f}" for own in took), f"{max(took) / floor:.1f}"


def room(corpora: Path, work: Path) -> Rows:
    built("allsides", corpora, work)
    forget(work / "allsides")
    client = create_app(Archive(work / "allsides", cache=True)).test_client()
    fetch(client, "/", q="weather")  # loads the libraries, models and templates
    yield "Reading room", "First page and facets", "Second page", "Filtered and sorted"
    for topic in ("census", "trump"):
        steps = {}, {"page": "2"}, {"kind": "planned", "sort": "newest"}
        yield f"`{topic}`", *(f"{seconds(partial(fetch, client, '/', q=topic, **step)):.2f}" for step in steps)


def tenfold(corpora: Path, work: Path) -> Rows:
    """A running program's top 20, after the cross-encoder has read it once."""
    yield "Top 20", "33,142 articles", "Ten times as many", "Median ratio", "Worst ratio"
    for verb in ("search", "predictions"):
        small, large = [], []
        for name, took in (("allsides", small), ("tenfold", large)):
            built(name, corpora, work)
            for ask in (partial(getattr(Archive(work / name), verb), topic, limit=20) for topic in SCALED_TOPICS):
                ask()
                took.append(median(seconds(ask) for _ in range(5)))
        ratios = [more / fewer for fewer, more in zip(small, large, strict=True)]
        spans = (f"{min(took):.2f} to {max(took):.2f}" for took in (small, large))
        yield f"`{verb}`", *spans, f"{median(ratios):.1f}", f"{max(ratios):.1f}"


def largest(corpora: Path, work: Path) -> Rows:
    names = "allsides", "tenfold", "largest"
    each = [built(name, corpora, work) for name in names]
    yield "Articles", *(f"{own.articles:,}" for own in each)
    yield "Ingest on two cores, minutes", *(f"{own.seconds / 60:.1f}" for own in each)
    yield "Its memory, all processes, GB", *(f"{own.memory / 1e9:.1f}" for own in each)
    yield "With the files that they map, GB", *(f"{own.memory_with_files / 1e9:.1f}" for own in each)
    yield "Text; tables; index, GB", *("; ".join(f"{size / 1e9:.2f}" for size in own[4:7]) for own in each)
    yield "Files", *(f"{own.files:,}" for own in each)
    yield "Adding 100 articles", *(adding(corpora, work / name) for name in names)
    for name in names:
        forget(work / name)
    for verb in ("search", "predictions", "events", "outcomes"):
        for topic in ("nasa", "oil"):
            used = (watched(verb, topic, "--archive", work / name) for name in names)
            yield f"`{verb} {topic}`", *(f"{took:.1f} s, {memory / 1e9:.1f} GB" for took, memory, _ in used)


def adding(corpora: Path, archive: Path) -> str:
    """To a copy, whose files are links: a writer changes none."""
    with TemporaryDirectory(dir=archive.parent) as scratch, gzip.open(min(corpora.glob("whitehouse/*.gz"))) as lines:
        copy = shutil.copytree(archive, Path(scratch, "copy"), copy_function=os.link)
        (more := Path(scratch, "more.jsonl")).write_bytes(b"".join(next(lines) for _ in range(100)))
        return f"{seconds(partial(run, 'ingest', more, '--archive', copy)):.1f} s"


PARTS = {part.__name__: part for part in (ingest, commands, room, tenfold, largest)} | {"features": feature_rows}

if __name__ == "__main__":
    corpora, work = map(Path, sys.argv[1:3])
    work.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[3:] or PARTS:
        for at, row in enumerate(PARTS[name](corpora, work)):
            print("|", " | ".join(row), "|\n" + "|---" * len(row) + "|" if at == 0 else "|", flush=True)
        print()
