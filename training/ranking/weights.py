"""Fit the default ranking's weights. In training/: python -m ranking.weights ARCHIVES

Run it again whenever the detector or the speakers change, on archives that they have read, and then raise the version
of "substance". It needs huggingface_hub and safetensors, and writes ranking.json and substance.npy.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
from safetensors.numpy import load_file
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer

from chronoseek.index.analyzer import index_terms
from chronoseek.index.fulltext import ZONES
from chronoseek.index.schema import SENTENCE_BITS
from chronoseek.index.snapshot import open_snapshot
from chronoseek.index.stemming import stemmed
from chronoseek.index.zones import zones
from chronoseek.language import substance
from chronoseek.language.en.grading import grade
from chronoseek.language.substance import WORD_SLOTS, Printed
from chronoseek.language.tokens import mask_stored
from chronoseek.retrieval.inspection import stored_sentences
from chronoseek.retrieval.lookup import rows_with
from chronoseek.retrieval.predictions.detected import SIGNALS, sought
from chronoseek.retrieval.query.matching import occurrences
from chronoseek.retrieval.query.syntax import Or, parse, phrases

from .graded import CORPORA, TAUGHT, GradedPair, base_model, graded_pairs, quality

PENALTY = 1.0
"""On the squares of the weights. It and the scales below were chosen on held-out topics."""
VECTOR_SCALE, DIMENSIONS = 1.5, 128
"""Words also share weights through the base model's word vectors, so that one without labels has a weight too."""


def described(archives: Path, pairs: Sequence[GradedPair]) -> Iterator[tuple[Printed, str]]:
    """Each pair's sentence as it is stored, and its context."""
    found = {}
    for corpus in CORPORA:
        ids = [pair.id for pair in pairs if pair.corpus == corpus]
        with open_snapshot(archives / corpus, searchable=False) as snapshot:
            owners = [i >> SENTENCE_BITS for i in ids]
            articles = {r["id"]: r for r in rows_with(snapshot, "articles", "id, first_day, title", "id", owners)}
            earlier = rows_with(snapshot, "sentences", "id, field, text", "id", [i - 1 for i in ids])
            before = {row["id"] + 1: row["text"] for row in earlier if row["field"] == "text"}
            for i, (sentence, text) in stored_sentences(snapshot, ids).items():
                article = articles[i >> SENTENCE_BITS]
                context = f"{article['title']} {before.get(i, '')}" * (sentence.field == "text")
                found[corpus, i] = Printed(sentence, text, article["first_day"], "en"), context
    return (found[pair.corpus, pair.id] for pair in pairs)


def signals(pairs: Sequence[GradedPair], contexts: Sequence[str]) -> np.ndarray:
    """What the index would find. Every labelled topic is words that must all occur."""
    texts = stemmed(pa.chunked_array([[pair.text for pair in pairs]]))
    fields = {name: own.to_pylist() for name, own in zip(("text", *ZONES), (texts, *zones(texts)), strict=True)}
    fields["context"] = [" ".join(index_terms(context)) for context in contexts]
    columns = []
    for name, field in SIGNALS.items():
        wanted = {topic: list(phrases(sought(name, parse(topic)))) for topic in {pair.topic for pair in pairs}}
        held = zip(pairs, map(str.split, fields[field]), strict=True)
        enough = any if isinstance(sought(name, parse("two words")), Or) else all
        columns.append([enough(occurrences(own, terms) for own, _ in wanted[pair.topic]) for pair, terms in held])
    return np.array(columns, float).T


def word_vectors() -> np.ndarray:
    """A row for each slot of the word weights."""
    base = base_model()
    vocabulary = (base / "vocab.txt").read_text(encoding="utf-8").split("\n")
    kept = [at for at, word in enumerate(vocabulary) if word.isalpha() and word.isascii()]
    vectors = load_file(base / "model.safetensors")["bert.embeddings.word_embeddings.weight"][kept]
    vectors -= vectors.mean(0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -DIMENSIONS:]
    places = [substance.word_slot(vocabulary[at]) for at in kept], range(len(kept))
    slots = sparse.csr_matrix((np.ones(len(kept)), places), (2 * WORD_SLOTS, len(kept)))
    return slots @ (vectors * VECTOR_SCALE / np.linalg.norm(vectors, axis=1).mean())


def fitted(blocks: Sequence[sparse.spmatrix | np.ndarray], worth: np.ndarray, rows: np.ndarray) -> list[np.ndarray]:
    """Logistic regression on some `rows`, with targets between 0 and 1. Gives the weights of each block of columns."""
    blocks, worth = [block[rows] for block in blocks], worth[rows]
    ends = np.cumsum([block.shape[1] for block in blocks])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = sum(block @ own for block, own in zip(blocks, np.split(weights, ends[:-1]), strict=True))
        errors = expit(odds) - worth
        slope = np.concatenate([block.T @ errors for block in blocks]) + PENALTY * weights
        return (np.logaddexp(0, odds) - worth * odds).sum() + PENALTY * weights @ weights / 2, slope

    found = minimize(loss, np.zeros(ends[-1]), jac=True, method="L-BFGS-B", options={"ftol": 1e-6, "maxcor": 6})
    return np.split(found.x, ends[:-1])


def named(names: Sequence[str], weights: np.ndarray) -> dict[str, float]:
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def main(archives: Path) -> None:
    pairs = graded_pairs(archives) + graded_pairs(archives, TAUGHT)
    printed, contexts = zip(*described(archives, pairs), strict=True)
    masked = [mask_stored(own.sentence, own.text) for own in printed]
    vectorizer = DictVectorizer(sparse=False)
    traits = vectorizer.fit_transform(map(substance.traits, printed, masked))
    tokens, slots, scale = substance.word_features(masked)
    places = np.tile(tokens.sentence_of, 2), slots.ravel()
    words = sparse.csr_matrix((np.tile(scale, 2), places), (len(pairs), 2 * WORD_SLOTS))
    vectors, found, used = word_vectors(), signals(pairs, contexts), np.unique(slots)
    # Each topic has an intercept, which is thrown away, so that words are not credited with being its own.
    topics = DictVectorizer().fit_transform([{f"{pair.corpus} {pair.topic}": 1} for pair in pairs])
    blocks = [traits, found, words[:, used], words @ vectors, topics]
    worth = np.array([pair.worth for pair in pairs])
    is_prediction = np.array([own.sentence.prediction for own in printed])
    is_held_out = np.array([pair.is_held_out for pair in pairs])

    trial = fitted(blocks, worth, is_prediction & ~is_held_out)
    tested = [pairs[at] for at in np.flatnonzero(is_prediction & is_held_out)]
    first = sum(block @ own for block, own in zip(blocks[:-1], trial, strict=False))[is_prediction & is_held_out]
    grades = np.array(grade([(pair.topic, pair.text) for pair in tested]))
    passes = np.column_stack([np.ones(len(tested)), first, grades])
    [blend] = fitted([passes], np.array([pair.worth for pair in tested]), first > np.median(first))
    for name, scores in (("First pass", first), ("Cross-encoder", grades), ("Both", passes @ blend)):
        print(name, quality(tested, scores))

    by_trait, by_signal, by_word, by_vector, _ = fitted(blocks, worth, is_prediction)
    alone, _ = fitted([traits, found], worth, is_prediction)
    weights = {
        "signals": named(SIGNALS, by_signal),
        "traits": named(vectorizer.feature_names_, by_trait),
        "traits alone": named(vectorizer.feature_names_, alone),
        "blend": named(("base", "first pass", "grade"), blend),
    }
    substance.WEIGHTS.write_text(json.dumps(weights, indent=1) + "\n", encoding="utf-8")
    by_slot = vectors @ by_vector + np.bincount(used, by_word, 2 * WORD_SLOTS)
    np.save(substance.WORD_WEIGHTS, by_slot.astype(np.float16))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
