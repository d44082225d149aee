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
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from chronoseek import Archive

TOPICS = ("nasa", "solar power", "minimum wage", "ebola", "keystone pipeline")


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def ingest(path: Path, archive: Path) -> float:
    command = [sys.executable, "-m", "chronoseek", "ingest", path, "--archive", archive]
    return seconds(partial(subprocess.run, command, stderr=subprocess.DEVNULL, check=True))


def add_a_hundred(corpus: Path, archive: Path) -> float:
    with TemporaryDirectory() as scratch, gzip.open(min(corpus.glob("*.jsonl.gz"))) as lines:
        rows = (row | {"title": f"Again: {row['title']}"} for row in map(json.loads, islice(lines, 100)))
        (path := Path(scratch, "more.jsonl")).write_text("\n".join(map(json.dumps, rows)))
        return ingest(path, archive)


def build(corpus: Path, archive: Path) -> None:
    took, usage = ingest(corpus, archive), resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"ingest: {took:.0f} s, {usage.ru_utime + usage.ru_stime:.0f} CPU-s, {usage.ru_maxrss / 1e3:.0f} MB at most")
    text = Archive(archive).sql("SELECT sum(strlen(title) + strlen(text))::BIGINT AS n FROM articles")["n"][0].as_py()
    tables, index = (sum(p.stat().st_size for p in archive.glob(part)) for part in ("*/*.parquet", "*/*.index/*/*"))
    print(f"text {text / 1e6:.0f} MB, tables {tables / 1e6:.0f} MB, index {index / 1e6:.0f} MB")
    print(f"adding 100 articles: {add_a_hundred(corpus, archive):.1f} s")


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
