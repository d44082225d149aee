"""Coverage-guided fuzzing of all that reads users' input. It needs `pip install atheris`.

Usage: python benchmarks/fuzz.py TARGET[,TARGET...] CPU_SECONDS [FIXTURES]

A target is query, periods, english, japanese, notes, containers, a reader's name, or `all`. Containers and readers
start from the files that `pytest tests/ingest --basetemp FIXTURES` leaves behind. The first input
to show each fault is saved under build/fuzz/, and the run goes on.
"""

import io
import marshal
import os
import random
import re
import signal
import sys
import time
import traceback
import zipfile
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["chronoseek"], enable_loader_override=False):
    import pyarrow as pa

    from chronoseek import Archive
    from chronoseek.core.errors import ArchiveError, UsageError
    from chronoseek.core.records import Article, Published
    from chronoseek.files.input_file import READ_ERRORS, InputFile
    from chronoseek.index.manifest import NOTES
    from chronoseek.index.notes import read_notes
    from chronoseek.index.tables import Numbered, build_tables
    from chronoseek.ingest.inputs.containers import is_container
    from chronoseek.ingest.inputs.contents import reader_for
    from chronoseek.ingest.inputs.stream import ArticleStream
    from chronoseek.ingest.options import AS_FOUND
    from chronoseek.ingest.readers.formats import READERS
    from chronoseek.language.annotation import Annotations, annotate
    from chronoseek.language.en.dates.tagger import RULES as ENGLISH
    from chronoseek.language.ja.dates.tagger import RULES as JAPANESE
    from chronoseek.language.periods import parse_period
    from chronoseek.language.registry import annotator
    from chronoseek.language.written_dates import readings

    annotator("en"), annotator("ja")  # imported late, so they would give no coverage

Files = dict[str, bytes]
"""An input: contents by relative path."""

ROOT = Path(__file__).resolve().parent.parent
SLOW = 2
"""CPU seconds for one input. The largest should take a tenth of that."""
LARGEST = 60_000
MOST_SEEDS = 25
VALUES = r"""0 -1 00 13 32 99 1.5 1e999 NaN ² ٣ ９ 9999 0001 2147483648 99999999999999999999 null true [] {} [[]] [null]
    "" "\ud800" 0000-00-00 9999-12-31 0001-01-01T00:00:00+14:00 9999-12-31T23:59:59-12:00 2/30/99 http://[ .. / İ ß
    &#0; &#xD800; &#99999999999; <!--a--> <?a?> <p> </p> <a/> \u-1 \'zz \bin9 { } ( ) " * OR NOT 「 。""".split()
TOKENS = [value.encode() for value in (*VALUES, "", " ", "\n", "\r", "\0", "\f", "\u2028", "9" * 5000)]
PARTS = (rb"\d+", rb"\w+", rb'"[^"\n]*"', rb'(?<==")[^"]*', rb"(?<=>)[^<]+", rb"<[^<>]*>", rb".+\n?", rb"\W")
QUERIES = ['"new bridge" OR harb*', "(oil AND NOT gas) U.S. 1,000", "「東京」の橋 ＯＲ 港*", "what's next"]
PERIODS = ["2020..2030", "the 1990s", "May 2030 to 3/14/2031", "Mon, 2 Mar 1987 10:00 GMT", "1987年3月2日", "541641600"]
NOTE_LINES = [
    '{"kind": "date", "key": "a", "value": "1987-03"}\n',
    '{"kind": "verdict", "key": "a", "value": "happened", "field": "text", "end": 9, "about": "1990-01-01"}\n',
]
PUBLISHED = [Published(date(2012, 2, 29)), Published(date(1000, 1, 1), "year"), Published(date(1999, 12, 1), "month")]


def text_of(files: Files) -> str:
    return files["text"].decode(errors="ignore")


def search(archive: Archive, files: Files) -> None:
    with suppress(UsageError):
        results = archive.search(text_of(files), limit=1)
        assert len(results) == min(results.total, 1)


def periods(files: Files) -> None:
    for reading in readings(text_of(files)):
        reading.published(2000 if reading.year < 100 else 0)
    with suppress(UsageError):
        period = parse_period(text_of(files))
        assert period.first_day <= period.last_day and period.label()


def tag(language: str, files: Files) -> None:
    text = text_of(files)
    articles = [Article(published, text[:80], text) for published in PUBLISHED]
    found = annotate(articles, [language] * len(articles))
    for sentences in found.sentences:
        read_to = {"title": 0, "text": 0}
        for sentence in sentences:
            assert read_to[sentence.field] <= sentence.start < sentence.end <= len(text) and 0 <= sentence.score <= 1
            read_to[sentence.field], at = sentence.end, sentence.start
            for named in sentence.times:
                assert at <= named.start < named.end <= sentence.end
                assert not named.period or named.period.first_day <= named.period.last_day
                at = named.end
            assert not (target := sentence.refers_to) or target.period.first_day <= target.period.last_day
    store(articles, found)


def store(articles: list[Article], found: Annotations) -> None:
    build_tables([Numbered(1, article.key(), article.fingerprint(), 1, article) for article in articles], found)


def notes(files: Files) -> None:
    with TemporaryDirectory() as folder, suppress(ArchiveError):
        for note in read_notes(write({NOTES: files["text"]}, Path(folder))):
            assert note.kind != "date" or Published.fromisoformat(note.value)


def read(files: Files) -> None:
    with TemporaryDirectory() as folder:
        articles = [item for item in ArticleStream([write(files, Path(folder))], AS_FOUND) if isinstance(item, Article)]
    count = len(articles)
    store(articles, Annotations([()] * count, pa.array([], pa.list_(pa.string())), ["en"] * count, [False] * count))


def write(files: Files, folder: Path) -> Path:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def fixtures(folder: Path) -> dict[str, list[Files]]:
    """By the target that reads them, each with its companions."""
    found = defaultdict(list)
    for test in sorted(path for path in folder.glob("*") if not path.is_symlink()):
        for path in sorted(path for path in test.rglob("*") if path.is_file() and path.stat().st_size < LARGEST):
            with suppress(*READ_ERRORS):
                reader = reader_for(file := InputFile(path), AS_FOUND)
                others = reader.companions(file) if reader and reader.companions else []
                files = {os.path.relpath(f.path, test): f.path.read_bytes() for f in (file, *others)}
                found[reader.name if reader else "containers" if is_container(file) else ""].append(files)
    return found


def mutated(content: bytes, chance: random.Random) -> bytes:
    """Mostly by words, values and tags, and inside a zip file, as changed bytes seldom get past a parser."""
    if content.startswith(b"PK") and chance.random() < 0.7:
        with suppress(*READ_ERRORS, RuntimeError, ValueError, IndexError), zipfile.ZipFile(io.BytesIO(content)) as old:
            chosen = chance.choice(old.namelist())
            with zipfile.ZipFile(packed := io.BytesIO(), "w") as new:
                for name in dict.fromkeys(old.namelist()):
                    new.writestr(name, mutated(old.read(name), chance) if name == chosen else old.read(name))
            return packed.getvalue()
    parts = list(re.finditer(chance.choice(PARTS), content[:LARGEST]))
    if not parts or chance.random() < (0.6 if b"\0" in content else 0.2):
        return atheris.Mutate(content, len(content) + 20)
    part, token, other = chance.choice(parts), chance.choice(TOKENS), chance.choice(parts)[0]
    repeated = (unit := chance.choice([part[0], token])) * (LARGEST // 3 // (len(unit) or 1))
    [put] = chance.choices([token, part[0] + token, other, b"", repeated], [20, 8, 8, 8, 1])
    return content[: part.start()] + put + content[part.end() :]


def mutate(data: bytes, largest: int, seed: int) -> bytes:
    chance, files = random.Random(seed), marshal.loads(data) if len(data) > 1 else {"text": b""}
    name = chance.choice(sorted(files))
    changed = marshal.dumps(files | {name: mutated(files[name], chance)})
    return changed if len(changed) <= largest else data


def too_slow(*_: object) -> None:
    raise KeyboardInterrupt("too slow")  # which no handler in a library swallows


def fuzz(name: str, check: Callable[[Files], None], seeds: list[Files], seconds: float, corpus: Path) -> None:
    """Ends the process, with status 1 if it found a fault."""
    faults: set[str] = set()
    check(seeds[0])  # loads models and late imports
    runs, end = 0, time.process_time() + seconds

    def run(data: bytes) -> None:
        nonlocal runs
        runs, files = runs + 1, marshal.loads(data) if len(data) > 1 else seeds[0]
        signal.setitimer(signal.ITIMER_PROF, SLOW)
        try:
            check(files)
        except BaseException as error:  # a panic in Rust is no Exception
            signal.setitimer(signal.ITIMER_PROF, 0)
            ours = [frame for frame in traceback.extract_tb(error.__traceback__) if str(ROOT) in frame.filename]
            frame = [frame for frame in ours if frame.name != "too_slow"][-1]
            if (fault := f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}") not in faults:
                faults.add(fault)
                print(f"{write(files, ROOT / 'build/fuzz' / name / fault)}: {str(error)[:200]!r}", flush=True)
        signal.setitimer(signal.ITIMER_PROF, 0)
        if time.process_time() > end:
            print(f"{name}: {runs:,} executions from {len(seeds)} seeds, {len(faults)} faults", flush=True)
            os._exit(bool(faults))

    signal.signal(signal.SIGPROF, too_slow)
    write({str(at): marshal.dumps(files) for at, files in enumerate(seeds)}, corpus)
    options = f"-max_len={4 * LARGEST} -timeout=60 -verbosity=0 -cross_over=0".split()
    atheris.Setup([name, *options, f"-artifact_prefix={ROOT}/build/fuzz/", str(corpus)], run, custom_mutator=mutate)
    atheris.Fuzz()


def target(name: str, found: dict[str, list[Files]], scratch: Path) -> tuple[Callable[[Files], None], list[Files]]:
    if name in ("english", "japanese"):
        rules, joint = (ENGLISH, " ") if name == "english" else (JAPANESE, "、")
        check, texts = partial(tag, name[:2]), [joint.join(rule.examples) for rule in rules]
    elif name == "query":
        (archive := Archive(scratch / "archive")).ingest(write({"1987-03-02.txt": " ".join(QUERIES).encode()}, scratch))
        check, texts = partial(search, archive), QUERIES
    elif name in ("periods", "notes"):
        check, texts = (periods, PERIODS) if name == "periods" else (notes, ["".join(NOTE_LINES)])
    else:
        seeds = found.get(name) or sys.exit(f"No fixture is for {name}.")
        return read, random.Random(1).sample(seeds, min(len(seeds), MOST_SEEDS))
    return check, [{"text": text.encode()} for text in texts]


def main(names: str, seconds: str, folder: str = "") -> int:
    every = ["query", "periods", "english", "japanese", "notes", "containers", *(reader.name for reader in READERS)]
    found, failed = fixtures(Path(folder)) if folder else {}, False
    readings("no 12 such month")  # loads every language of dateparser, which would count as a slow input
    (ROOT / "build/fuzz").mkdir(parents=True, exist_ok=True)
    for name in every if names == "all" else names.split(","):
        with TemporaryDirectory() as scratch:
            if not os.fork():  # libFuzzer runs once in a process
                fuzz(name, *target(name, found, Path(scratch)), float(seconds), Path(scratch) / "corpus")
            failed |= bool(os.wait()[1])
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
