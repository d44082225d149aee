"""Mine the shipped temporal modifiers and context terms: python training/expansion_terms.py DATA"""

import json
import random
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from dated import dated_article
from sources import articles

from chronoseek.language.passages import passages
from chronoseek.language.registry import model_file
from chronoseek.retrieval.events.candidates import year_mentions
from chronoseek.retrieval.events.expansion import TERMS_FILE
from chronoseek.retrieval.events.mining import PER_YEAR, YearSentence, mine

CORPORA = ("allsides", "reuters21578", "whitehouse")


def year_sentences(data: Path, corpus: str) -> Iterator[YearSentence]:
    by_year: dict[tuple[int, bool], list[YearSentence]] = {}
    for row in articles(data, corpus).values():
        article = dated_article(row)
        for passage in passages(article, "en"):
            text = getattr(article, passage.field)[passage.start : passage.end]
            for mention in year_mentions(passage.times, passage.start):
                if mention.is_written_in(text, "en"):
                    is_future = mention.year > article.published.last_day.year
                    sentence = YearSentence(
                        text, text.index(str(mention.year), mention.start), "future" if is_future else "past"
                    )
                    by_year.setdefault((mention.year, is_future), []).append(sentence)
    for sentences in by_year.values():
        yield from random.Random(0).sample(sentences, min(PER_YEAR, len(sentences)))


if __name__ == "__main__":
    terms = mine("en", *(year_sentences(Path(sys.argv[1]), corpus) for corpus in CORPORA))
    rows = ",\n".join(
        json.dumps({name: value for name, value in asdict(term).items() if name != "language"}) for term in terms
    )
    model_file("en", TERMS_FILE).write_text(f"[\n{rows}\n]\n", encoding="utf-8")
