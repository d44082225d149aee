"""Is this sentence a prediction? The detector beside the methods that need no topic."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean

from ...core.errors import InputError
from ...core.records import Article, Published, Sentence
from ...files.sheets import published_in
from ...language.annotation import annotate
from ...language.characteristic import collection
from ...language.identification import unanalysed_remarks
from ...language.shipped import shipped_weights
from ...retrieval.predictions.baselines import TYPICAL_TERMS
from .labels import Labelled, read_labels
from .resampling import USUAL, Resampling
from .scoring import Decision, Evaluation, evaluate_decisions

ROWS_AT_ONCE = 2000


def evaluate_predictions(
    path: str | Path, *, published: Published | None = None, resampling: Resampling = USUAL
) -> Evaluation:
    """Score the detector. A row scores as its best sentence; an undated one needs `published` to count."""
    every = read_labels(Path(path), {"label": "label prediction"}, ("text", "label"))
    days = [published_in(row) if "published" in row.cells else published for row in every]
    dated = [(Labelled.of(row), day) for row, day in zip(every, days, strict=True) if day]
    if not dated:
        raise InputError(f'{path}: no row has a "published" date. Add that column, or give --published for all.')
    decided = list(_decide([Article(day, "", row.text) for row, day in dated]))
    undated = len(every) - len(dated)
    remarks = [f"{undated:,} of {len(every):,} rows are undated and left out; --published dates them."] * bool(undated)
    remarks += unanalysed_remarks((row.text for row, _ in dated), "rows")
    decisions = {method: [row[method] for row in decided] for method in decided[0]}
    return evaluate_decisions([row for row, _ in dated], decisions, resampling, remarks)


def _decide(articles: Sequence[Article]) -> Iterator[dict[str, Decision]]:
    for at in range(0, len(articles), ROWS_AT_ONCE):
        batch = articles[at : at + ROWS_AT_ONCE]
        annotations = annotate(batch)
        terms = iter(annotations.terms.to_pylist())
        for article, code, sentences in zip(batch, annotations.languages, annotations.sentences, strict=True):
            yield _decisions(article.text, code, sentences, list(islice(terms, len(sentences))))


def _decisions(
    text: str, code: str, sentences: Sequence[Sentence], terms: Sequence[Sequence[str]]
) -> dict[str, Decision]:
    tirt = max((_mean_weight(code, own) for own in terms), default=0)
    typical = bool(re.search(TYPICAL_TERMS, text.lower()))
    dated = any(collection(sentence.times) == "future" for sentence in sentences)
    return {
        "detector": Decision(max((s.score for s in sentences), default=0), any(s.prediction for s in sentences)),
        "tirt": Decision(tirt, tirt > 0),
        "keywords": Decision(typical, typical),
        "dated": Decision(dated, dated),
    }


def _mean_weight(code: str, terms: Sequence[str]) -> float:
    """Kanazawa's F(S), from the shipped table of characteristic terms."""
    weights = shipped_weights(code)
    return fmean([weights[term] for term in terms if term in weights] or [0])
