"""A whole ingest against plain Tantivy indexing of the same text, each on one core.

python benchmarks/ingest.py FILES.jsonl.gz...
"""

import gzip
import json
import os
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import tantivy

from chronoseek import Archive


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


if __name__ == "__main__":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    floor = measure("plain Tantivy", lambda folder: plain_tantivy(folder, sys.argv[1:]))
    ours = measure("ingest", lambda folder: Archive(folder).ingest(sys.argv[1:]))
    print(f"{ours / floor:.1f} times; peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3:.0f} MB")
