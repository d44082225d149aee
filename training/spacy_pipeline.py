"""Build the shipped spaCy pipeline: python training/spacy_pipeline.py DATA EN_CORE_WEB_SM

Only the trained weights of Explosion's en_core_web_sm 3.8 are kept: its encoder, tagger, parser and entity
recognizer. Its word lists and rules are not. In their place a lemmatizer is trained on news, with the original as
its teacher.
"""

import json
import random
import shutil
import sys
from pathlib import Path

import spacy
from sources import articles
from spacy.tokens import Doc
from spacy.training import Example

from chronoseek.language.en.reading.parsing import ENDINGS, PIPELINE, plain
from chronoseek.language.en.sentences import split_sentences

KEPT = ("tok2vec", "tagger", "parser", "ner")
SENTENCES = {"allsides": 9000, "reuters21578": 4000}
HELD_OUT, EPOCHS, BATCH = 500, 3, 32
ENCODER = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    "width": 48,
    "depth": 1,
    "embed_size": 3000,
    "window_size": 1,
    "maxout_pieces": 2,
    "subword_features": True,
    "pretrained_vectors": None,
}
"""The lemmatizer's own. The parser's keeps too little of a word's spelling: on it, one verb in seven went wrong."""


def news(data: Path) -> list[str]:
    chance, chosen = random.Random(0), []
    for corpus, count in SENTENCES.items():
        texts = [row["text"] for row in articles(data, corpus).values() if len(row.get("text", "")) > 400]
        for text in chance.sample(texts, count):
            start, end = chance.choice(split_sentences(text[:3000]))
            chosen.append(plain(text[start:end]))
    chance.shuffle(chosen)
    return [sentence for sentence in chosen if sentence]


def main(data: Path, original: Path) -> None:
    spacy.util.fix_random_seed(0)
    teacher, nlp = spacy.load(original), spacy.blank("en")
    for name in KEPT:
        nlp.add_pipe(name, source=teacher)
    model = {"@architectures": "spacy.Tagger.v2", "tok2vec": ENCODER}
    lemmatizer = nlp.add_pipe("trainable_lemmatizer", config={"model": model, "backoff": "orth", "top_k": 8})
    examples = []
    for taught in teacher.pipe(news(data), disable=["parser", "ner"]):
        words, spaces = [word.text for word in taught], [bool(word.whitespace_) for word in taught]
        reference = Doc(nlp.vocab, words, spaces, lemmas=[word.lemma_ for word in taught])
        examples.append(Example(Doc(nlp.vocab, words, spaces), reference))
    test, train = examples[:HELD_OUT], examples[HELD_OUT:]
    lemmatizer.initialize(lambda: train, nlp=nlp)
    optimizer = nlp.create_optimizer()
    optimizer.learn_rate = 0.005
    for _ in range(EPOCHS):
        for batch in spacy.util.minibatch(train, BATCH):
            lemmatizer.update(batch, drop=0.1, sgd=optimizer)
    verbs = [
        ours.lemma_.lower() == theirs.lemma_.lower()
        for example in test
        for ours, theirs in zip(nlp(example.predicted.copy()), example.reference, strict=True)
        if ours.tag_.startswith("VB")
    ]
    print(f"The lemmas of {sum(verbs) / len(verbs):.1%} of held-out verbs agree with the teacher's.")
    nlp.meta.update(name="news", license="MIT", author="Explosion, adapted for Chronoseek")
    nlp.to_disk(PIPELINE, exclude=["vocab", "tokenizer"])
    shutil.copy(original / "LICENSE", PIPELINE)
    edits = [lemmatizer.trees[at] for at in range(len(lemmatizer.trees))]
    endings = {nlp.vocab.strings[edit[side]] for edit in edits for side in ("orig", "subst") if side in edit}
    ENDINGS.write_text(json.dumps(sorted(endings)), encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
