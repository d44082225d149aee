"""Count a language's shipped table of future and past terms: python training/term_table.py DATA [CODE]"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
from dated import dated_article
from sources import CORPORA, JAPANESE_CORPORA, articles

from chronoseek.language.characteristic import TermCounts, collection
from chronoseek.language.passages import passages
from chronoseek.language.registry import DEFAULT, annotator, model_file

CORPORA_IN = {"en": CORPORA, "ja": JAPANESE_CORPORA}
FEWEST_SENTENCES = 20
"""Rarer terms are mostly names from these corpora, which say nothing about another archive."""


def dated_sentences(data: Path, code: str) -> Iterator[tuple[str, str]]:
    for corpus in CORPORA_IN[code]:
        for row in articles(data, corpus).values():
            for passage in passages(dated_article(row), code):
                if side := collection(passage.times):
                    yield side, passage.masked


def main(data: Path, code: str = DEFAULT) -> None:
    sentences: dict[str, list[str]] = {"future": [], "past": []}
    for side, masked in dated_sentences(data, code):
        sentences[side].append(masked)
    future, past = (
        Counter(annotator(code).terms(side).as_lists().flatten().to_pylist()) for side in sentences.values()
    )
    terms = sorted(term for term, count in (future + past).items() if count >= FEWEST_SENTENCES)
    table = pa.table({"term": terms, "future": [future[t] for t in terms], "past": [past[t] for t in terms]})
    counts = TermCounts(table, len(sentences["future"]), len(sentences["past"]))
    counts._replace(table=table.filter(counts.values() != 0)).save(model_file(code, "terms.parquet"))
    print(f"{counts.future_total:,} future and {counts.past_total:,} past sentences")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
