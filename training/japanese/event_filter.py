"""Train the shipped Japanese event filter. In training/: python -m japanese.event_filter DATA

It reports five-fold cross-validation on the labels, with each article's triples in one fold. No test set is scored.
"""

import random
import sys
from collections.abc import Iterator
from datetime import date
from pathlib import Path

import numpy as np
from event_labels import labelled
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold

from chronoseek.core.records import Published
from chronoseek.language.registry import model_file
from chronoseek.retrieval.events.candidates import Quoted
from chronoseek.retrieval.events.filter import FILTER_FILE, SHIPPED_FEATURES, margins, parse_features
from chronoseek.retrieval.events.training import FOLDS, fit, scores
from chronoseek.retrieval.events.triples import Triple, labelled_candidate

THINGS = "大橋 トンネル 鉄道 空港 競技場 国勢調査 総選挙 条約 博覧会 美術館 運河 発電所 病院 大学 映画祭 ダム".split()
FRAMES = (
    "{who}は{x}年の{a}と{y}年の{b}について合意した。",
    "{x}年の{a}、{y}年の{b}が話題になった。",
    "{who}は{x}年に{a}を、{y}年に{b}を{did}。",
    "{who}は{a}を{x}年に、{b}を{y}年に{did}。",
    "{a}は{x}年、{b}は{y}年に{came}。",
    "{a}は{x}年に{came}が、{b}は{y}年までかかる。",
)
SENTENCES = 60


def coordinations() -> Iterator[Triple]:
    """Made-up triples for the case that motivates the filter: two things and two years in one sentence."""
    chance, published = random.Random(0), Published(date(2000, 6, 1))
    for i in range(SENTENCES):
        ahead = chance.random() < 0.5
        (a, b), (x, y) = chance.sample(THINGS, 2), chance.sample(range(2001, 2040) if ahead else range(1900, 2000), 2)
        did, came = ("実現する", "完成する") if ahead else ("実現した", "完成した")
        who = chance.choice(("政府", "同市", "県", "両国"))
        text = FRAMES[i % len(FRAMES)].format(who=who, did=did, came=came, a=a, b=b, x=x, y=y)
        for thing, year, label in ((a, x, True), (a, y, False), (b, x, False), (b, y, True)):
            if candidate := labelled_candidate(Quoted(text, "", "ja"), thing, year, published):
                yield Triple(candidate, label)


def main(data: Path) -> None:
    places, _, triples = zip(*labelled(data, "ja"), strict=True)
    made_up, features = list(coordinations()), parse_features(SHIPPED_FEATURES)
    labels, said = [triple.label for triple in triples], np.zeros(len(triples))
    for train, test in GroupKFold(FOLDS).split(labels, labels, [place.article for place in places]):
        said[test] = margins([triples[i].candidate for i in test], fit([triples[i] for i in train] + made_up, features))
    print(scores("accept everything", labels, [True] * len(labels)))
    print(
        scores(SHIPPED_FEATURES, labels, (said > 0).tolist()), f"ROC area {roc_auc_score(labels, said.clip(-99)):.3f}"
    )
    fit([*triples, *made_up], features).save(model_file("ja", FILTER_FILE))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
