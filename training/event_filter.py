"""Train the shipped event filter: python training/event_filter.py DATA [FEATURES ...]

With FEATURES, such as UG+PP, it only reports each one's score on held-out labelled triples.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
from coordinations import coordinations
from event_labels import labelled
from sklearn.metrics import roc_auc_score
from sources import is_held_out, json_lines

from chronoseek.core.records import Period, Published
from chronoseek.language.en.dates import find_times
from chronoseek.language.registry import model_file
from chronoseek.retrieval.events.candidates import Quoted, YearMention, candidates, year_mentions
from chronoseek.retrieval.events.filter import FILTER_FILE, SHIPPED_FEATURES, margins, parse_features
from chronoseek.retrieval.events.training import fit, scores
from chronoseek.retrieval.events.triples import Triple

PROXY_WEIGHT = 0.05
"""They ask a related question, and a quarter or more of their negatives are true links."""
STRICTNESS = 0.25
"""Taken off the bias. A hinge loss leans to the commoner class, and three labels in four are events."""


def proxies(data: Path) -> Iterator[Triple]:
    """Is this date linked to this entity or event?"""
    for path in sorted(data.glob("events/proxy-*.jsonl.gz")):
        for row in json_lines(path):
            text, starts = (
                " ".join(row["tokens"]),
                np.cumsum([0] + [len(token) + 1 for token in row["tokens"]]).tolist(),
            )
            query, (start, end) = (
                (starts[first], starts[last + 1] - 1) for first, last in (row["query_span"], row["date_span"])
            )
            published = Published(date.fromisoformat(row.get("published", "2019-01-01")[:10]))
            found = year_mentions(find_times(text, [(0, len(text))], published))
            own = next((m for m in found if m.start < end and start < m.end), None)
            own = own or YearMention(start, end, 0, Period(published.first_day, published.first_day), is_ahead=False)
            mentions = [own, *(m for m in found if m.year != own.year)]
            yield Triple(next(candidates(Quoted(text, "", "en"), row["query"], [query], mentions)), bool(row["label"]))


def main(data: Path, *compared: str) -> None:
    placed, proxy = list(labelled(data, "en")), list(proxies(data))
    own, held_out = ([triple for place, _, triple in placed if is_held_out(place) == held] for held in (False, True))
    own += coordinations()
    labels = [triple.label for triple in held_out]
    print(f"{len(own):,} labelled or made up and {len(proxy):,} proxy triples")
    print(scores("accept everything", labels, [True] * len(labels)))
    for features in compared or [SHIPPED_FEATURES]:
        trained = fit(own + proxy, parse_features(features), [1] * len(own) + [PROXY_WEIGHT] * len(proxy))
        trained = replace(trained, bias=round(trained.bias - STRICTNESS, 4))
        said = margins([triple.candidate for triple in held_out], trained)
        print(scores(features, labels, (said > 0).tolist()), f"ROC area {roc_auc_score(labels, said):.3f}")
    if not compared:
        trained.save(model_file("en", FILTER_FILE))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
