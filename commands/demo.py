"""The main job from end to end, on the sample corpus."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Option

from . import events, outcomes, queries
from .ingest import totals_line
from .options import open_archive

TOPICS = ("bridge", "barrage", "reservoir", "shipyard", "tram", '"sea level"', "stadium")


def demo(
    archive: Annotated[
        Path | None,
        Option(metavar="DIR", help="Keep the archive in this folder. Unless given, it is thrown away."),
    ] = None,
    out: Annotated[Path, Option(metavar="DIR", help="The folder for its report.")] = Path("chronoseek-demo"),
) -> None:
    """Ingest the fictional sample corpus, ask it what was predicted, and write a report.

    Example: chronoseek demo --archive sample-archive
    """
    from ..archive import SAMPLE_CORPUS

    # CHRONOSEEK_ARCHIVE is not read here: fiction must never land in a real archive by default.
    with TemporaryDirectory(prefix="chronoseek-demo-") as scratch:
        folder = [archive or Path(scratch)]
        print("The sample corpus is fiction: four invented newspapers, 1985 to 2009.")
        _heading("ingest sample_corpus")
        print(totals_line(open_archive(folder).ingest(sorted(SAMPLE_CORPUS.glob("*.jsonl")))))
        _heading("predictions bridge --limit 6")
        queries.predictions(["bridge"], archive=folder, limit=6)
        _heading("predictions sea --due 2020.. --explain --limit 3")
        queries.predictions(["sea"], archive=folder, due="2020..", explain=True, limit=3)
        _heading("events bridge --limit 6")
        events.events(["bridge"], archive=folder, limit=6)
        for topic, due in (("reservoir", "2001"), ("bridge", "1992"), ("barrage", "1999")):
            _heading(f"outcomes {topic} --deadline {due} --limit 1")
            outcomes.outcomes([topic], archive=folder, deadline=due, limit=1)
        _heading(f"report topics.txt --out {out}")
        open_archive(folder).report(TOPICS, out, check=0)
        print(f"Open {out / 'report.html'}")
    print("\nNow your own: chronoseek ingest FOLDER, then chronoseek predictions TOPIC")


def _heading(arguments: str) -> None:
    print(f"\n$ chronoseek {arguments}", flush=True)
