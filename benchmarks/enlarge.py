"""Make a corpus several times larger: python benchmarks/enlarge.py CORPUS OUT [TIMES]

CORPUS is a folder of gzipped JSON Lines. Each further copy is moved back in time and respells a fifth of the long
lower-case words its own way, so copies are neither duplicates nor reprints, and the vocabulary grows as a real one
does. Names stay, so a topic has that many times the matches.
"""

import gzip
import json
import sys
import zlib
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from xopen import xopen

RESPELLED = 5
YEARS_APART = 9


def speller(copy: int):
    @cache
    def respell(word: str) -> str:
        is_chosen = len(word) > 4 and word.isalpha() and word.islower()
        return (
            f"{word}{'aeiou'[copy % 5]}{chr(ord('a') + copy % 26)}"
            if is_chosen and zlib.crc32(word.encode()) // (copy + 1) % RESPELLED == 0
            else word
        )

    return respell


def enlarge(corpus: Path, out: Path, times: int) -> None:
    out.mkdir(parents=True)
    for copy in range(times):
        respell = speller(copy)
        for path in sorted(corpus.glob("*.jsonl.gz")):
            with (
                gzip.open(path) as lines,
                xopen(out / f"{copy:02}-{path.name}", "wt", compresslevel=1, threads=0) as file,
            ):
                for row in map(json.loads, lines):
                    if copy:
                        day = date.fromisoformat(row["published"][:10]) - timedelta(365 * YEARS_APART * copy)
                        text = " ".join(map(respell, row["text"].split(" ")))
                        row |= {"id": f"{row['id']}-{copy}", "published": str(day), "text": text}
                    file.write(json.dumps(row) + "\n")


if __name__ == "__main__":
    enlarge(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else 10)
