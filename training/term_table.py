"""Count the shipped table of future and past terms: python training/term_table.py DATA"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
from dated import dated_article
from sources import CORPORA, articles

from chronoseek.language.characteristic import TermCounts, collection
from chronoseek.language.en.shipped import TERM_TABLE
from chronoseek.language.passages import passages
from chronoseek.language.tokens import Tokens

FEWEST_SENTENCES = 20
"""Rarer terms are mostly names from these corpora, which say nothing about another archive."""


def dated_sentences(data: Path) -> Iterator[tuple[str, str]]:
    for corpus in CORPORA:
        for row in articles(data, corpus).values():
            for passage in passages(dated_article(row)):
                if side := collection(passage.times):
                    yield side, passage.masked


def main(data: Path) -> None:
    sentences: dict[str, list[str]] = {"future": [], "past": []}
    for side, masked in dated_sentences(data):
        sentences[side].append(masked)
    future, past = (Counter(Tokens.of(side).terms.as_lists().flatten().to_pylist()) for side in sentences.values())
    terms = sorted(term for term, count in (future + past).items() if count >= FEWEST_SENTENCES)
    table = pa.table({"term": terms, "future": [future[t] for t in terms], "past": [past[t] for t in terms]})
    counts = TermCounts(table, len(sentences["future"]), len(sentences["past"]))
    counts._replace(table=table.filter(counts.values() != 0)).save(TERM_TABLE)
    print(f"{counts.future_total:,} future and {counts.past_total:,} past sentences")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
