"""Train the shipped evidence model: python training/evidence_model.py ALLSIDES_ARCHIVE REUTERS_ARCHIVE

It reports scores from five folds of claims. Each decided claim is also asked as of the day before its
first evidence, where any verdict is wrong.
"""

import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sources import LABELS, Place, placed_rows
from stories import Labels, story_archives

from chronoseek.analysis.outcomes.claims import Claim
from chronoseek.analysis.outcomes.comparison import Features
from chronoseek.analysis.outcomes.model import DECIDED, EVIDENCE_MODEL, EvidenceModel, Forest
from chronoseek.analysis.outcomes.objections import is_on_the_matter
from chronoseek.analysis.outcomes.shortlist import Question, Report
from chronoseek.analysis.outcomes.verdicts import CONFIDENT
from chronoseek.analysis.outcomes.weighing import Case, Dossier, cases, dossiers
from chronoseek.core.records import Period, Published
from chronoseek.index.snapshot import Snapshot, open_snapshot

DEPTH, TREES, RATE = 5, 300, 0.035
FOLDS = 5
UNREAD_SHARE = 0.04
"""Low-ranked candidates were not labelled. Some serve as negatives, where no evidence had appeared yet."""
SLOTS = ("{}", "headline's {}", "subject before {}", "actor before {}", "actor after {}", "object after {}")


class Example(NamedTuple):
    dossier: Dossier
    labels: Labels
    fold: int
    is_early: bool
    corpus: str

    @property
    def is_fiction(self) -> bool:
        return self.corpus in ("stories", "plain")

    def label(self, report: Report) -> str | None:
        return self.labels.get((report.article, report.sentence.field, report.sentence.start), (None,))[0]

    def decided_on(self, *verdicts: str) -> date:
        return min((day for label, day in self.labels.values() if label in verdicts), default=date.max)

    def is_right(self, case: Case) -> bool:
        return case.reports[0][0].first_day >= self.decided_on(case.verdict)


def labelled_claims(corpus: str) -> dict[Place, Labels]:
    claims: dict[Place, Labels] = defaultdict(dict)
    for place, row in placed_rows(LABELS / "outcomes.csv.gz"):
        if place.corpus == corpus:
            report = (row["report"], row["report_field"], int(row["report_start"]))
            claims[place][report] = (row["label"], date.fromisoformat(row["report_published"]))
    return claims


def claims_at(snapshot: Snapshot, places: Sequence[Place]) -> Iterator[tuple[Place, Claim]]:
    sql = """SELECT alias, field, start, s.text, title, first_day, earliest, latest, modifier
        FROM sentences s JOIN articles a ON a.id = article_id WHERE alias IN (SELECT unnest($aliases))"""
    rows = {
        (r["alias"], r["field"], r["start"]): r for r in snapshot.rows(sql, {"aliases": [p.article for p in places]})
    }
    for place in places:
        if row := rows.get(place[1:4]):
            target = Period(row["earliest"], row["latest"], row["modifier"]) if row["earliest"] else None
            yield place, Claim(place.article, Published(row["first_day"]), row["text"], row["title"], target)


def examples(archive: Path, labelled: dict[Place, Labels]) -> Iterator[Example]:
    asked = []
    with open_snapshot(archive) as snapshot:
        for place, claim in claims_at(snapshot, list(labelled)):
            labels, is_fiction = labelled[place], place.corpus in ("stories", "plain")
            # Neighbouring articles of the stories are one story, and must share a fold.
            fold = (int(place.article[6:]) // 16 if is_fiction else zlib.crc32(place.article.encode())) % FOLDS
            asked.append((Question(claim, date.max, snapshot), labels, fold, False, place.corpus))
            decided_on = min((day for label, day in labels.values() if label in DECIDED), default=None)
            if decided_on and (eve := decided_on - timedelta(1)) > claim.published.last_day:
                asked.append((Question(claim, eve, snapshot), labels, fold, True, place.corpus))
        for dossier, (_, *rest) in zip(dossiers(snapshot, [question for question, *_ in asked]), asked, strict=True):
            yield Example(dossier, *rest)


def reversed_act(features: Features, word: str) -> Features:
    """A report that the act was done, as it would look with a word of undoing in the verb's place."""
    verb = "act" if features["act"] >= features["act done"] else "act done"
    swapped = {"done to them": "undone to them", "article's done to them": "article's undone to them"}
    swapped["plainly done"] = "plainly undone"
    swapped |= {name.format(verb): name.format(word) for name in SLOTS}
    return features | {a: features[b] for pair in swapped.items() for a, b in (pair, pair[::-1])}


def fit_forests(train: Sequence[Example], names: Sequence[str]) -> EvidenceModel:
    chance, rows = np.random.default_rng(0), []
    for example in train:
        undecided_until = example.decided_on(*DECIDED)
        for report, features in zip(*example.dossier[1:], strict=True):
            label = example.label(report)
            # The stories are marked throughout, so there every sentence on the matter serves.
            is_known = label or (example.is_fiction and not example.is_early)
            is_drawn = report.first_day < undecided_until and chance.random() < UNREAD_SHARE
            if (is_known or is_drawn) and (is_on_the_matter(features) or not example.is_fiction):
                rows += [(features, label)] * (2 if example.is_fiction else 1)
    # Contradictions are rare, so some are made from reports of the act itself.
    done = [
        row for row, label in rows if label == "happened" and row["done to them"] > 0.4 and not row["undone to them"]
    ]
    rows += [(reversed_act(row, ("contrary", "undoing")[i % 2]), "contradicted") for i, row in enumerate(done[::2])]
    matrix = np.array([[features[name] for name in names] for features, _ in rows], np.float32)
    decisive, contrary = (np.array([label in wanted for _, label in rows]) for wanted in (DECIDED, ["contradicted"]))
    return EvidenceModel(names, fit(matrix, decisive), fit(matrix[decisive], contrary[decisive]), np.zeros(0))


def fit(matrix: np.ndarray, labels: np.ndarray) -> Forest:
    settings = {"min_samples_leaf": 15, "subsample": 0.6, "max_features": 0.12, "random_state": 0}
    model = GradientBoostingClassifier(n_estimators=TREES, learning_rate=RATE, max_depth=DEPTH, **settings)
    return as_forest(model.fit(matrix, labels))


def as_forest(model: GradientBoostingClassifier) -> Forest:
    splits = 2**DEPTH - 1
    forest = Forest(
        np.zeros((TREES, splits), np.int16),
        np.full((TREES, splits), np.inf, np.float32),
        np.zeros((TREES, splits + 1), np.float32),
    )
    for t, (estimator,) in enumerate(model.estimators_):
        tree, nodes = estimator.tree_, [0]
        for at in range(splits):  # a leaf above the last level is copied down to it
            node = nodes[at]
            is_split = tree.children_left[node] >= 0
            if is_split:
                forest.feature[t, at], forest.threshold[t, at] = tree.feature[node], tree.threshold[node]
            nodes += [tree.children_left[node], tree.children_right[node]] if is_split else [node, node]
        forest.leaf[t] = RATE * tree.value[nodes[splits:], 0, 0]
    forest.leaf[0] += np.log(model.init_.class_prior_[1] / model.init_.class_prior_[0])
    return forest


def report(judged: Sequence[tuple[Example, list[Case]]], model: EvidenceModel) -> None:
    whole = [(example, found) for example, found in judged if not example.is_early]
    decided = sum(example.decided_on(*DECIDED) < date.max for example, _ in whole)
    for threshold in sorted({0.4, 0.5, 0.6, 0.8, CONFIDENT}):
        said = [
            (example, max(sure, key=lambda case: model.confidence(case.signals)))
            for example, found in judged
            if (sure := [case for case in found if model.confidence(case.signals) >= threshold])
        ]
        given = [(example, case) for example, case in said if not example.is_early]
        right = sum(example.is_right(case) for example, case in given)
        contrary = sum(case.verdict == "contradicted" for _, case in given)
        print(
            f"confidence {threshold}: {len(given)} verdicts ({contrary} contradicted) "
            f"on {len(whole)} claims, precision {right / max(len(given), 1):.3f}, recall {right / decided:.3f}, "
            f"early {(len(said) - len(given)) / (len(judged) - len(whole)):.3f}"
        )


def every_example(allsides: str, reuters: str) -> list[Example]:
    with TemporaryDirectory() as folder:
        real = [(Path(allsides), labelled_claims("allsides")), (Path(reuters), labelled_claims("reuters21578"))]
        return [example for source in (*real, *story_archives(Path(folder))) for example in examples(*source)]


def main(every: Sequence[Example]) -> None:
    names = list(next(example.dossier.features[0] for example in every if example.dossier.features))
    folds = [[example for example in every if example.fold != fold] for fold in range(FOLDS + 1)]
    *partial, whole = Parallel(n_jobs=-1, prefer="threads")(delayed(fit_forests)(train, names) for train in folds)
    judged = [(e, cases(e.dossier, partial[e.fold].chances(e.dossier.features))) for e in every]
    signals, right = zip(*((case.signals, e.is_right(case)) for e, found in judged for case in found), strict=True)
    calibration = LogisticRegression(C=10).fit(signals, right)
    model = replace(whole, calibration=np.append(calibration.coef_[0], calibration.intercept_))
    for corpora in (("allsides", "reuters21578"), ("stories",)):
        print(*corpora)
        report([pair for pair in judged if pair[0].corpus in corpora], model)
    model.save(EVIDENCE_MODEL)


if __name__ == "__main__":
    main(every_example(*sys.argv[1:]))
