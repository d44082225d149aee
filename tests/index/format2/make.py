"""Makes `archive.zip`. Run it in an empty folder, with commit c63e76c installed: python make.py SAMPLE_CORPUS

`steps` uses only the public library, so the tests also run it with today's code and compare the two archives.
"""

import json
import shutil
import sys
from pathlib import Path

from chronoseek import Archive

ARTICLES = (
    *("gazette-1985-03-12", "gazette-1987-04-22", "gazette-1989-02-08", "gazette-1991-11-20", "gazette-1994-06-18"),
    *("lantern-1985-03-14", "lantern-1988-06-16", "lantern-1993-04-15", "ledger-1986-09-12", "shimpo-1988-06-14"),
)
SENTENCES = {
    "verdict": ("gazette-1985-03-12", "1990"),
    "rejection": ("gazette-1987-04-22", "seven piers"),
    "note": ("gazette-1989-02-08", "1992"),
    "judgment": ("gazette-1991-11-20", "1993"),
}
"""For each thing that a person says, the article and a word of the sentence that it is said of."""


def sentence_id(archive, name, word):
    article, sentences, *_ = archive.show(name)
    start = next(s.start for s in sentences if s.field == "text" and word in article.text[s.start : s.end])
    return f"{article.key()}:{start}"


def steps(corpus):
    """Builds `archive` in the working folder. Every path is relative, so that none of this machine's is stored."""
    rows = (json.loads(line) for path in corpus.glob("*.jsonl") for line in path.read_text("utf-8").splitlines())
    by_id = {row["id"]: row for row in rows}
    copy = by_id["gazette-1989-02-08"] | {"id": "courier-17", "source": "Kessland Courier (fiction)"}
    files = {"news.jsonl": [by_id[name] for name in ARTICLES], "courier.jsonl": [copy]}
    archive = Archive("archive")
    for name, articles in files.items():
        Path(name).write_text("".join(json.dumps(row) + "\n" for row in articles), "utf-8")
        archive.ingest(name)
    archive.correct("lantern-1993-04-15", "1993-04-16")
    archive.remove("lantern-1988-06-16")
    ids = {kind: sentence_id(archive, *place) for kind, place in SENTENCES.items()}
    archive.review(ids["verdict"], verdict="contradicted", known_on="1991-01-01")
    archive.review(ids["rejection"], rejected=True)
    archive.review(ids["note"], note="The second date given.")
    archive.judge("bridge", ids["judgment"], True)
    return archive


if __name__ == "__main__":
    shutil.make_archive("archive", "zip", steps(Path(sys.argv[1])).folder)
