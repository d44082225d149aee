"""A whole ingest against plain Tantivy indexing of the same text, on one core, and then on two. Linux only.

python benchmarks/ingest.py FILES.jsonl.gz...
"""

import gzip
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import tantivy

CORES = os.sched_getaffinity(0)


def plain_tantivy(folder: str, paths: list[str]) -> None:
    schema = tantivy.SchemaBuilder().add_text_field("text", stored=True, tokenizer_name="en_stem").build()
    writer = tantivy.Index(schema, folder).writer(200_000_000, 1)
    for path in paths:
        with gzip.open(path) as lines:
            for line in lines:
                writer.add_document(tantivy.Document(text=json.loads(line)["text"]))
    writer.commit()
    writer.wait_merging_threads()


def measure(name: str, job: Callable[[str], object]) -> float:
    with TemporaryDirectory() as folder:
        start = time.perf_counter()
        job(folder)
        seconds = time.perf_counter() - start
        megabytes = sum(path.stat().st_size for path in Path(folder).rglob("*")) / 1e6
    print(f"{name}: {seconds:.1f} s, {megabytes:.0f} MB on disk")
    return seconds


def on_cores(count: int, paths: list[str]) -> float:
    """The whole command, as workers are processes."""
    cores = ",".join(map(str, sorted(CORES)[:count]))
    command = ["taskset", "-c", cores, sys.executable, "-m", "chronoseek", "ingest", *paths, "--archive"]
    return measure(
        f"ingest on {count}", lambda folder: subprocess.run([*command, folder], capture_output=True, check=True)
    )


if __name__ == "__main__":
    os.sched_setaffinity(0, {min(CORES)})
    floor = measure("plain Tantivy", lambda folder: plain_tantivy(folder, sys.argv[1:]))
    one, two = on_cores(1, sys.argv[1:]), on_cores(2, sys.argv[1:])
    print(f"{one / floor:.1f} times plain Tantivy on one core; two cores are {one / two:.2f} times as fast")
