"""Speed of the English temporal tagger beside dateparser's, and its growth on pathological input.

Usage: python benchmarks/dates.py CORPUS_FILES...

A corpus file is JSON Lines, plain or compressed, with `published` (an ISO day) and `text`.
"""

import json
import sys
import time
from collections.abc import Iterator, Sequence
from datetime import date, datetime

from dateparser.search import search_dates
from xopen import xopen

from chronoseek.core.records import Published, Span
from chronoseek.language.en.dates import find_times
from chronoseek.language.en.sentences import split_sentences

Job = tuple[str, Sequence[Span], Published]

PATHOLOGICAL = ["7", " ", "1 ", "1987 ", "May ", "one ", "next year, ", "March 3-5, ", "9:30 ", "Monday to "]
COMPARED = 100
SIZES = (250_000, 1_000_000)


def articles(path: str) -> Iterator[Job]:
    with xopen(path, encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            yield (
                row["text"],
                split_sentences(row["text"]),
                Published(date.fromisoformat(row["published"][:10])),
            )


def cpu_seconds(jobs: Sequence[Job]) -> float:
    started = time.process_time()
    for job in jobs:
        find_times(*job)
    return time.process_time() - started


def dateparser_speed(jobs: Sequence[Job]) -> float:
    """Words a CPU-second for its `search_dates`, told the language."""
    search_dates("It warms up on 2 March 1987.", languages=["en"])
    started = time.process_time()
    for text, _, published in jobs:
        search_dates(text, ["en"], {"RELATIVE_BASE": datetime.fromordinal(published.first_day.toordinal())})
    return sum(len(text.split()) for text, _, _ in jobs) / (time.process_time() - started)


def one_sentence(piece: str, size: int) -> Job:
    text = piece * (size // len(piece))
    return text, [(0, len(text))], Published(date(2011, 3, 9))


def main(paths: Sequence[str]) -> None:
    if jobs := [job for path in paths for job in articles(path)]:
        words, seconds = sum(len(text.split()) for text, _, _ in jobs), cpu_seconds(jobs)
        print(f"{words:,} words in {seconds:.2f} CPU-seconds: {words / seconds:,.0f} words a second")
        some = jobs[:: max(len(jobs) // COMPARED, 1)]
        ours = sum(len(text.split()) for text, _, _ in some) / cpu_seconds(some)
        print(f"on {len(some)} of the articles: {ours:,.0f} against dateparser's {dateparser_speed(some):,.0f}\n")
    print(f"{'one sentence of':16}", *(f"{size:>9,} ch" for size in SIZES))
    for piece in PATHOLOGICAL:
        print(f"{piece!r:16}", *(f"{cpu_seconds([one_sentence(piece, size)]):10.2f} s" for size in SIZES))


if __name__ == "__main__":
    main(sys.argv[1:])
