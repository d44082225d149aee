import json
import random

import pytest

WORDS = "ferry bridge council harbour toll railway reservoir school market canal mill library".split()
# Small batches and segments, so that a little text takes an ingest through many commits.
SMALL_STEPS = """
import sys
from chronoseek.ingest import annotating, pipeline
annotating.BATCH_CHARACTERS, pipeline.SEGMENT_BYTES, pipeline.SEGMENT_CHARACTERS = 10_000, 100_000, 20_000
from chronoseek.cli import main
main()
"""


@pytest.fixture(scope="session")
def small_steps():
    return SMALL_STEPS


@pytest.fixture(scope="session")
def news(tmp_path_factory):
    """Six hundred distinct articles."""
    draw, path = random.Random(1), tmp_path_factory.mktemp("news") / "news.jsonl"

    def sentence():
        return "The {} by the {} will replace the {} in {}.".format(*draw.sample(WORDS, 3), draw.randint(1988, 2020))

    texts = (" ".join(sentence() for _ in range(8)) for _ in range(600))
    path.write_text(
        "".join(json.dumps({"id": f"n{i}", "date": "1987-03-02", "text": t}) + "\n" for i, t in enumerate(texts))
    )
    return path


@pytest.fixture(scope="session")
def contents():
    """All that an archive holds and answers, without the numbers that tell how it got there."""

    def contents(archive):
        tables = [
            archive.sql(f"SELECT COLUMNS(lambda c: c != 'ingest') FROM {name}")
            for name in ("articles", "sentences", "times")
        ]
        return tables, archive.search("ferry").rows, archive.predictions("ferry", limit=50).rows

    return contents


@pytest.fixture(scope="session")
def clean(news, contents, tmp_path_factory):
    from chronoseek import Archive

    archive = Archive(tmp_path_factory.mktemp("clean"))
    archive.ingest(news)
    return contents(archive)
