"""Train the shipped prediction detector: python training/detector.py DATA

Needs torch and transformers. Every choice here is made on held-out labelled sentences. No test set is read.
"""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import counterfactuals
import examples
import numpy as np
from examples import DetectorExample
from fitting import HeldOut, calibrated, fit_weights, report, uncalibrated
from sentence_network import fit_network
from sources import CORPORA, articles

from chronoseek.language.en.detector.features import CLASSES, evidence_of
from chronoseek.language.en.shipped import DETECTOR
from chronoseek.language.evidence import Evidence
from chronoseek.language.tokens import Tokens

STRENGTH = 0.05
"""scikit-learn's C."""
FEWEST_VERB_USES = 6


def base_verbs(data: Path) -> frozenset[str]:
    """Words that often follow both a modal and "to", and are not far more often nouns."""
    after: dict[str, Counter[str]] = {"modal": Counter(), "to": Counter(), "the": Counter()}
    for corpus in CORPORA[:2]:
        for row in articles(data, corpus).values():
            for before, word in re.findall(r"\s(will|would|could|should|must|to|the)\s(?=([a-z]+)\b)", row["text"]):
                after.get(before, after["modal"])[word] += 1
    return frozenset(
        word
        for word, uses in after["modal"].items()
        if min(uses, after["to"][word]) >= FEWEST_VERB_USES
        and after["the"][word] < 30 * uses
        and not word.endswith("ly")
    ) | {"apply", "supply", "fly", "rally", "comply", "rely"}


def evidence(some: Sequence[DetectorExample], verbs: frozenset[str]) -> Evidence:
    return evidence_of(Tokens.of([e.masked for e in some]), [e.is_headline for e in some], verbs)


def main(data: Path) -> None:
    sources = {
        "labelled": examples.labelled(data, held_out=False),
        "distilled": examples.distilled(data),
        "public": examples.public(data),
    }
    train: list[DetectorExample] = []
    for name, source in sources.items():
        train += (found := list(source))
        print(f"{name}: {len(found):,} sentences")
    makers = (counterfactuals.futures_gone_by, counterfactuals.already_in_effect, counterfactuals.other_futures)
    train += (made_up := [*(example for make in makers for example in make(train)), *counterfactuals.boilerplate()])
    print(f"made up: {len(made_up):,} sentences")
    held_out, verbs = list(examples.labelled(data, held_out=True)), base_verbs(data)
    tokens = Tokens.of([example.masked for example in train])
    seen = evidence_of(tokens, [example.is_headline for example in train], verbs)
    regression = uncalibrated(fit_weights(seen, train, STRENGTH), np.zeros(0))
    detector = replace(regression, network=fit_network(seen, tokens.words, train, len(CLASSES)))
    usual = [example for example in held_out if example.drawn in ("random", "cue")]
    (detector,) = calibrated([HeldOut(detector, evidence(usual, verbs))], usual)
    at_random = [example for example in held_out if example.drawn == "random"]
    for name, some in (("held out", held_out), ("held out, drawn at random", at_random)):
        report(name, *detector.judge(evidence(some, verbs)), detector.threshold, some)
    print(f"threshold: {detector.threshold}")
    detector.save(DETECTOR, verbs=np.array(sorted(verbs)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
