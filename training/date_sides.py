"""Fit the choice between the occurrences of a bare weekday, month or season: python training/date_sides.py DATA

The context's weights need no labels. They are learnt from dates whose side of publication is plain without their verb:
a written year, "last week", or a month within a few weeks. The few weights that join the context to the calendar are
fitted on `labels/sides.csv`, which is model-labelled, and comes from articles that the first step never reads.
"""

import json
import re
import sys
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
from dated import dated_article
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sources import LABELS, Place, articles, is_held_out, placed_rows

from chronoseek.core.records import TimeExpression
from chronoseek.language.calendar.occurrences import next_weekday, season_of, years_around
from chronoseek.language.calendar.units import Reading, unit_at
from chronoseek.language.en.dates import find_times, sides
from chronoseek.language.en.dates.scene import EnScene
from chronoseek.language.en.sentences import split_sentences

CORPORA = ("allsides", "reuters21578", "whitehouse")
YEARLY = ("month", "month and day", "day and month", "season")
PLAINLY_NEAR = 40
"""Days within which a month or day is almost always the nearer occurrence."""
PLAINLY_DATED = 800
"""Days within which a date with its year is written about as a bare one is."""
FEWEST_USES = 12
SMALLEST_WEIGHT = 0.04


def scenes(row: dict[str, Any]) -> Iterator[tuple[TimeExpression, EnScene]]:
    """Each date of an article, with the scene as the tagger had it there."""
    article = dated_article(row)
    sentences = split_sentences(article.text)
    scene, remaining = EnScene(article.text, article.published, headline=False), iter(sentences)
    for time in find_times(article.text, sentences, article.published):
        while time.start >= scene.sentence_end:
            scene.sentence_start, scene.sentence_end = next(remaining)
        scene.focus(time.start, time.end)
        if time.role == "content" and time.type == "DATE":
            yield time, scene
        if time.period:
            scene.remember(Reading(time.value, time.period))


def occurrences(time: TimeExpression, today: date) -> tuple[Reading, Reading] | None:
    """The occurrences before and after `today`, whichever the tagger chose. None if one is under way."""
    if not re.fullmatch(r"\d{4}-(?:\w\w|\d\d-\d\d)", time.value) or time.value.endswith("02-29"):
        return None
    if time.rule == "weekday":
        number = date.fromisoformat(time.value).weekday()
        last, coming = (unit_at("day", next_weekday(today, number, ahead=ahead)) for ahead in (False, True))
        return None if number == today.weekday() else (last, coming)

    def in_year(year: int) -> Reading:
        if time.rule == "season":
            return season_of(time.value[5:], year)
        unit = "month" if len(time.value) == 7 else "day"
        return unit_at(unit, date.fromisoformat(f"{year}{time.value[4:]}-01"[:10]))

    behind, ahead = years_around(in_year, today)
    return None if behind == ahead else (in_year(behind), in_year(ahead))


def _weekday_reach(until: int, scene: EnScene) -> int:
    """Yesterday's weekday is past and tomorrow's ahead, except that many articles are dated a day early."""
    return 0 if until == 1 and scene.direction() == "past" else 1


def plain_side(time: TimeExpression, scene: EnScene) -> bool | None:
    """Whether a date lies ahead, where its own words or its nearness settle that."""
    words, today = scene.lower[time.start : time.end], scene.today
    if time.rule in (*YEARLY, "year", "weekday", "this, last or next unit", "today, yesterday or tomorrow"):
        if re.search(r"\d{4}|last|next|yesterday|tomorrow", words):
            days = time.period and max(time.period.first_day - today, today - time.period.last_day).days
            return time.direction == "future" if days and 0 < days < PLAINLY_DATED else None
        if (
            time.rule in (*YEARLY, "weekday")
            and (pair := occurrences(time, today))
            and pair[0].period
            and pair[1].period
        ):
            since, until = (today - pair[0].period.last_day).days, (pair[1].period.first_day - today).days
            return (
                until < since
                if min(since, until) <= (PLAINLY_NEAR if time.rule in YEARLY else _weekday_reach(until, scene))
                else None
            )
    return None


def fit_context(data: Path) -> sides.SideWeights:
    examples, labels = [], []
    for corpus in CORPORA:
        for name, row in articles(data, corpus).items():
            if is_held_out(Place(corpus, name, "text", 0, 0)):
                continue
            for time, scene in scenes(row):
                if (ahead := plain_side(time, scene)) is not None:
                    groups = enumerate(sides.context_features(scene))
                    examples.append(tuple(sys.intern(f"{at}{key}") for at, keys in groups for key in keys))
                    labels.append(ahead)
    distinct = dict(zip(examples, labels, strict=True))  # reprints and link text would count many times
    counter = CountVectorizer(analyzer=list, min_df=FEWEST_USES)
    model = LogisticRegression(C=0.15, max_iter=300).fit(counter.fit_transform(distinct), list(distinct.values()))
    tables: list[dict[str, float]] = [{}, {}, {}]
    for key, weight in zip(counter.get_feature_names_out(), model.coef_[0], strict=True):
        if abs(weight) >= SMALLEST_WEIGHT:
            tables[int(key[0])][key[1:]] = round(float(weight), 2)
    print(f"{len(distinct):,} contexts, {sum(map(len, tables)):,} weights")
    return sides.SideWeights(tables[0], tables[1], tables[2], {})


def fit_cycles(data: Path, weights: sides.SideWeights) -> None:
    examples: dict[sides.Cycle, list[tuple[list[float], bool]]] = {"week": [], "year": []}
    for place, label in placed_rows(LABELS / "sides.csv"):
        for time, scene in scenes(articles(data, place.corpus)[place.article]):
            is_labelled = time.start < place.end and place.start < time.end and label["side"] != "neither"
            if is_labelled and time.rule in (*YEARLY, "weekday") and (pair := occurrences(time, scene.today)):
                cycle: sides.Cycle = "week" if time.rule == "weekday" else "year"
                examples[cycle].append((sides.side_evidence(scene, cycle, *pair, weights), label["side"] == "ahead"))
    for cycle, rows in examples.items():
        evidence, ahead = map(np.array, zip(*rows, strict=True))
        model = LogisticRegression(C=3, fit_intercept=False)
        odds = cross_val_predict(model, evidence, ahead, cv=10, method="decision_function")
        right, shown = (odds > 0) == ahead, (odds >= sides.SURE_AHEAD) | (odds <= sides.SURE_BEHIND)
        print(
            f"{cycle}: {right.sum()} of {len(rows)} right, cross-validated; {right[shown].sum()} of {shown.sum()} shown"
        )
        weights.cycles[cycle] = model.fit(evidence, ahead).coef_[0].round(2).tolist()


def main(data: Path) -> None:
    weights = fit_context(data)
    fit_cycles(data, weights)
    sides.MODEL.write_text(json.dumps(weights._asdict(), separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
