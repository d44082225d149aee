"""Have the cross-encoder grade more pairs, for the first pass. In training/: python -m ranking.teaching ARCHIVES DATA

It takes more sentences on the training topics, but none that has a grade and none from an article of the test pool.
"""

import csv
import gzip
import sys
from pathlib import Path

from scipy.special import expit
from sources import json_lines

from chronoseek.index.snapshot import open_snapshot
from chronoseek.language.en.grading import grade
from chronoseek.retrieval.query.matching import to_tantivy
from chronoseek.retrieval.query.syntax import parse

from .graded import CORPORA, TAUGHT, graded_pairs

FOR_EACH_TOPIC = 80

_SAMPLE = f"""SELECT topic, alias AS article, field, start, "end", s.text
    FROM hits JOIN sentences s USING (id) JOIN articles a ON a.id = article_id
    WHERE prediction AND s.id NOT IN (SELECT unnest($graded)) AND alias NOT IN (SELECT unnest($tested))
    QUALIFY row_number() OVER (PARTITION BY topic ORDER BY hash(topic, alias, start)) <= {FOR_EACH_TOPIC}
    ORDER BY ALL"""


def main(archives: Path, data: Path) -> None:
    tested = [row["article"] for row in json_lines(data / "ranking" / "pool.jsonl")]
    pairs, taught = graded_pairs(archives), []
    for corpus in CORPORA:
        own = [pair for pair in pairs if pair.corpus == corpus]
        with open_snapshot(archives / corpus) as snapshot:
            index = snapshot.indexes["sentences"]
            snapshot.db.execute("CREATE TEMP TABLE hits (topic VARCHAR, id BIGINT)")
            for topic in {pair.topic for pair in own if not pair.is_held_out}:
                snapshot.db.register("found", index.hits(to_tantivy(parse(topic), index.schema, ["text"])))
                snapshot.db.execute("INSERT INTO hits SELECT $topic, id FROM found", {"topic": topic})
            rows = snapshot.rows(_SAMPLE, {"graded": [pair.id for pair in own], "tested": tested})
        worth = expit(grade([(row["topic"], row.pop("text")) for row in rows]))
        taught += [{"corpus": corpus, **row, "worth": f"{value:.2f}"} for row, value in zip(rows, worth, strict=True)]
    with gzip.open(TAUGHT, "wt", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(taught[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(taught)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
