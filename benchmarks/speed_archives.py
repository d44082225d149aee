"""The archives that speed.py measures. Each is built once, and what that took is kept beside it."""

import gzip
import json
import shutil
import subprocess
import sys
import time
import zlib
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple

import psutil
from xopen import xopen

from chronoseek import Archive

COMMAND = (sys.executable, "-m", "chronoseek")
RESPELLED = 5
YEARS_APART, YEARS_SPANNED = 9, 181


class Recipe(NamedTuple):
    corpus: str
    times: int = 1
    added_to: str | None = None


RECIPES = {
    "reuters": Recipe("reuters21578"),
    "allsides": Recipe("allsides"),
    "wikinews_ja": Recipe("wikinews_ja"),
    "livedoor": Recipe("livedoor"),
    "tenfold": Recipe("allsides", 10),
    "largest": Recipe("reuters21578", 60, added_to="tenfold"),
}


class Built(NamedTuple):
    """Memory is the peak of all the ingest's processes together. Sizes are in bytes."""

    articles: int
    seconds: float
    memory: int
    memory_with_files: int
    """With mapped files, which the system can drop. Those that processes share are counted for each."""
    text: int
    tables: int
    index: int
    files: int


def built(name: str, corpora: Path, work: Path) -> Built:
    """Of the archive `work / name`. The time of one that was added to another includes that one's."""
    recipe, archive, record = RECIPES[name], work / name, work / f"{name}.json"
    if record.exists():
        return Built(*json.loads(record.read_text()))
    shutil.rmtree(archive, ignore_errors=True)
    corpus, before = corpora / recipe.corpus, (0.0, 0, 0)
    if recipe.added_to:
        before = built(recipe.added_to, corpora, work)[1:4]
        shutil.copytree(work / recipe.added_to, archive)
    if recipe.times > 1:
        shutil.rmtree(work / "corpus", ignore_errors=True)
        enlarge(corpus, corpus := work / "corpus", recipe.times)
    seconds, *memory = watched("ingest", corpus, "--archive", archive)
    sql = "SELECT count(*) AS articles, sum(strlen(title) + strlen(text))::BIGINT AS text FROM articles"
    [held] = Archive(archive).sql(sql).to_pylist()
    tables, index = ([p.stat().st_size for p in archive.glob(part)] for part in ("*/*.parquet", "*/*.index/*/*"))
    sizes = held["text"], sum(tables), sum(index), len(tables) + len(index)
    result = Built(held["articles"], before[0] + seconds, *map(max, memory, before[1:]), *sizes)
    record.write_text(json.dumps(result))
    return result


def watched(*arguments: object) -> tuple[float, int, int]:
    """A command's seconds, and its peak memory without and with mapped files."""
    start, own, whole = time.perf_counter(), 0, 0
    running = psutil.Popen([*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while running.poll() is None:
        with suppress(psutil.Error):
            used = [process.memory_info() for process in (running, *running.children(recursive=True))]
            own = max(own, sum(one.rss - one.shared for one in used))
            whole = max(whole, sum(one.rss for one in used))
            running.wait(0.1)
    if running.returncode not in (0, 3):  # with 3, some records were left out, as Reuters' empty ones are
        raise subprocess.CalledProcessError(running.returncode, running.args)
    return time.perf_counter() - start, own, whole


def enlarge(corpus: Path, out: Path, times: int) -> None:
    """Each further copy is moved back in time and respells a fifth of the long lower-case words its own way.

    So copies are neither duplicates nor reprints, and the vocabulary grows as a real one does. Names stay, so a topic
    has that many times the matches.
    """
    out.mkdir(parents=True)
    for copy in range(times):
        respell, earlier = _speller(copy), timedelta(365 * (YEARS_APART * copy % YEARS_SPANNED))
        for path in sorted(corpus.glob("*.jsonl.gz")):
            with (
                gzip.open(path) as lines,
                xopen(out / f"{copy:02}-{path.name}", "wt", compresslevel=1, threads=0) as file,
            ):
                for row in map(json.loads, lines):
                    if copy:
                        day = date.fromisoformat(row["published"][:10]) - earlier
                        text = " ".join(map(respell, row["text"].split(" ")))
                        row |= {"id": f"{row['id']}-{copy}", "published": str(day), "text": text}
                    file.write(json.dumps(row) + "\n")


def _speller(copy: int):
    @cache
    def respell(word: str) -> str:
        is_chosen = len(word) > 4 and word.isalpha() and word.islower()
        return (
            f"{word}{'aeiou'[copy % 5]}{chr(ord('a') + copy % 26)}"
            if is_chosen and zlib.crc32(word.encode()) // (copy + 1) % RESPELLED == 0
            else word
        )

    return respell
