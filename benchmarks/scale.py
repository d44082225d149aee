"""Ingest, memory, disk and queries on one corpus: python benchmarks/scale.py CORPUS ARCHIVE

Run it on a corpus and on what enlarge.py makes of that, and compare. If ARCHIVE exists, only the queries are timed.
"""

import gzip
import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from chronoseek import Archive

TOPICS = ("nasa", "solar power", "minimum wage", "ebola", "keystone pipeline")


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def ingest(path: Path, archive: Path) -> str:
    """Memory is that of the largest process. Its own leaves out mapped index files, which the system can drop."""
    command = [sys.executable, "-m", "chronoseek", "ingest", path, "--archive", archive]
    start, own, running = time.perf_counter(), 0, psutil.Popen(command, stderr=subprocess.DEVNULL)
    while running.poll() is None:
        with suppress(psutil.Error):
            memory = running.memory_info()
            own = max(own, memory.rss - memory.shared)
        time.sleep(0.1)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return f"{time.perf_counter() - start:.1f} s; {peak / 1e3:.0f} MB at most, {own / 1e6:.0f} MB its own"


def add_a_hundred(corpus: Path, archive: Path) -> str:
    with TemporaryDirectory() as scratch, gzip.open(min(corpus.glob("*.jsonl.gz"))) as lines:
        rows = (row | {"title": f"Again: {row['title']}"} for row in map(json.loads, islice(lines, 100)))
        (path := Path(scratch, "more.jsonl")).write_text("\n".join(map(json.dumps, rows)))
        return ingest(path, archive)


def build(corpus: Path, archive: Path) -> None:
    print("ingest:", ingest(corpus, archive))
    text = Archive(archive).sql("SELECT sum(strlen(title) + strlen(text))::BIGINT AS n FROM articles")["n"][0].as_py()
    tables, index = (sum(p.stat().st_size for p in archive.glob(part)) for part in ("*/*.parquet", "*/*.index/*/*"))
    print(f"text {text / 1e6:.0f} MB, tables {tables / 1e6:.0f} MB, index {index / 1e6:.0f} MB")
    print("adding 100 articles:", add_a_hundred(corpus, archive).partition(";")[0])


def ask(archive: Archive) -> None:
    for verb in ("search", "predictions", "events"):
        questions = [partial(getattr(archive, verb), topic, limit=20) for topic in TOPICS]
        totals, took = [question().total for question in questions], list(map(seconds, questions))
        print(f"{verb}, warm: median {median(took):.2f} s, slowest {max(took):.2f} s; totals {totals}")


if __name__ == "__main__":
    corpus, folder = map(Path, sys.argv[1:])
    if not folder.exists():
        build(corpus, folder)
    ask(Archive(folder))
