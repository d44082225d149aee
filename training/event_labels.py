"""The model-labelled triples of each language, with their sentences looked up in the corpora."""

import json
import random
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from dated import dated_article
from sources import LABELS, Place, articles, placed_rows

from chronoseek.core.records import Published
from chronoseek.language.marked import QUERY
from chronoseek.retrieval.events.candidates import Quoted
from chronoseek.retrieval.events.triples import Triple, labelled_candidate

FILES = {"en": LABELS / "events.csv", "ja": LABELS / "events-ja.csv"}


class LabelledTriple(NamedTuple):
    place: Place
    published: Published
    triple: Triple


def labelled(data: Path, language: str) -> Iterator[LabelledTriple]:
    return _looked_up(data, language, placed_rows(FILES[language]))


def _looked_up(data: Path, language: str, rows: Iterable[tuple[Place, dict[str, str]]]) -> Iterator[LabelledTriple]:
    """Without those whose year the tagger no longer finds."""
    for place, row in rows:
        article = dated_article(articles(data, place.corpus)[place.article])
        quoted = Quoted(article.text[place.start : place.end], article.title, language)
        if candidate := labelled_candidate(quoted, row["query"], int(row["year"]), article.published):
            yield LabelledTriple(place, article.published, Triple(candidate, row["label"] == "1"))


def write_sample(data: Path, language: str, size: int, path: Path) -> None:
    """A seeded sample, as the file that `chronoseek train` reads."""
    rows = list(placed_rows(FILES[language]))
    random.Random(0).shuffle(rows)
    usable = (row for row in _looked_up(data, language, rows) if QUERY in [m for *_, m in row.triple.candidate.marks])
    with path.open("w", encoding="utf-8") as file:
        for _, published, (candidate, label) in islice(usable, size):
            asked = {"text": candidate.sentence, "query": candidate.topic, "year": candidate.year, "label": int(label)}
            print(json.dumps(asked | {"title": candidate.title, "published": str(published)}), file=file)
