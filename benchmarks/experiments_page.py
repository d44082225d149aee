"""The tables and figures that fill experiments.md.in, a function for each experiment."""

from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from pathlib import Path
from statistics import mean
from typing import Any

import papers

from chronoseek.retrieval.events.filter import SHIPPED_FEATURES
from chronoseek.retrieval.results import Results

AS_OF = "2017-12-31"
ROUND_YEARS = (2025, 2030, 2040, 2050, 2100)

Rows = Results[Any]
Blanks = dict[str, object]


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (header, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(header), *lines[1:]])


def percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"


def beside(ours: Sequence[float], theirs: Sequence[float] | None, form: str) -> list[str]:
    return [f"{value:{form}}" + (f" ({theirs[i]:{form}})" if theirs else "") for i, value in enumerate(ours)]


def best_first(scores: Mapping[str, float]) -> str:
    return ", ".join(f"`{name}`" for name in sorted(scores, key=lambda name: -scores[name]))


def undated(rows: Rows) -> Blanks:
    theirs = papers.TABLE_I | {None: papers.TABLE_I_AVERAGE}
    cells = (
        (r.topic or "All, and the mean", f"{r.predictions:,}", percent(r.undated_share), percent(theirs[r.topic]))
        for r in rows
    )
    return {
        "undated": table(("Topic", "Predictions", "Undated", "Paper"), cells),
        "undated_share": percent(rows[-1].undated_share),
        "paper_undated_share": percent(papers.TABLE_I_AVERAGE),
    }


def precision(rows: Rows) -> Blanks:
    means = {row.method: row for row in rows if row.topic is None}
    cells = (
        (
            f"`{method}`",
            *(
                f"{r.precision:.0%}" + f" of {r.returned}" * (r.returned < 50)
                for r in rows
                if r.topic and r.method == method
            ),
            *beside((row.precision, row.typical_share, row.dated_share), papers.TABLE_II.get(method), ".1%"),
        )
        for method, row in means.items()
    )
    topics = dict.fromkeys(row.topic for row in rows if row.topic)
    return {
        "precision": table(("Method", *topics, "Mean", "Typical terms", "Dated"), cells),
        "order": best_first({method: means[method].precision for method in papers.TABLE_II}),
        "paper_order": best_first({method: row[0] for method, row in papers.TABLE_II.items()}),
        "unjudged": sum(row.unjudged for row in means.values()) or "none",
        "tirt_typical": percent(means["tirt"].typical_share),
        "tdrt_typical": percent(means["tdrt"].typical_share),
        "paper_typical": " and ".join(percent(papers.TABLE_II[method][1]) for method in ("tirt", "tdrt")),
    }


def detector(rows: Rows) -> Blanks:
    worst, *_, best = sorted(rows.rows[:-1], key=lambda row: row.precision)
    return {
        "detector_mean": percent(rows[-1].precision) + f" with {rows[-1].unjudged} unjudged" * bool(rows[-1].unjudged),
        "detector_range": f"{worst.precision:.0%} ({worst.topic}) to {best.precision:.0%} ({best.topic})",
    }


def overlap(rows: Rows) -> Blanks:
    cells = (
        (f"`{r.method}` and `{r.other}`", percent(r.overlap), percent(papers.DUPLICATION.get((r.method, r.other))))
        for r in rows
    )
    return {"overlap": table(("Methods", "Shared", "Paper"), cells)}


def recall(rows: Rows) -> Blanks:
    depths = (0.1, 0.2, 0.3, 0.5, 0.8)
    at = {(row.method, row.depth): row.recall for row in rows}
    cells = ((f"`{m}`", *(f"{at[m, d]:.0%}" for d in depths)) for m in dict.fromkeys(row.method for row in rows))
    worst = min(papers.TABLE_II, key=lambda method: at[method, 0.5])
    return {
        "recall": table(("Method", *(f"Top {depth:.0%}" for depth in depths)), cells),
        "tirt_half": f"{at['tirt', 0.5]:.0%}",
        "worst": worst.upper(),
        "worst_half": f"{at[worst, 0.5]:.0%}",
        "sampled": rows[0].predictions,
        "margin": round(100 * 1.96 * sqrt(0.25 / rows[0].predictions)),
    }


def links(rows: Rows) -> Blanks:
    listed, timely = ({row.method: row for row in rows if row.standard == name} for name in ("listed", "timely"))

    def pair(*shares: float) -> str:
        return ", ".join(map(percent, shares))

    cells = (
        (
            f"`{method}`",
            pair(row.precision, row.recall),
            pair(timely[method].precision, timely[method].recall),
            pair(*papers.TABLE_III.get(method, ())),
            percent(row.false_alarms),
        )
        for method, row in listed.items()
    )
    return {
        "links": table(("Method", "Listed: precision, recall", "Timely", "Paper", "False alarms"), cells),
        "came_true": rows[0].came_true,
        "link_order": best_first({method: listed[method].precision for method in papers.TABLE_III}),
        "paper_link_order": best_first({method: row[0] for method, row in papers.TABLE_III.items()}),
    }


def years(rows: Rows) -> Blanks:
    counts, first = {row.year: row.articles for row in rows}, int(AS_OF[:4]) + 1
    around = (f"{mean(counts.get(year + step, 0) for step in (-2, -1, 1, 2)):.1f}" for year in ROUND_YEARS)
    named = ("Articles", *(counts.get(year, 0) for year in ROUND_YEARS))
    return {
        "next_year": f"{counts.get(first, 0):,} articles for {first}",
        "far_year": f"{counts.get(first + 15, 0):,} for {first + 15}",
        "spikes": table(("", *ROUND_YEARS), [named, ("Mean of the two years on each side", *around)]),
    }


def features(rows: Rows) -> Blanks:
    cells = ((r.features, *beside((r.precision, r.recall, r.f1), papers.TABLE_2.get(r.features), ".3f")) for r in rows)
    ours = {row.features: f"{row.f1 - rows[0].f1:.3f}" for row in rows}
    theirs = {name: f"{row[2] - papers.TABLE_2[rows[0].features][2]:.3f}" for name, row in papers.TABLE_2.items()}
    return {
        "features": table(("Features", "Precision", "Recall", "F1"), cells),
        "gain": ours["UG+TM+CT+SW+DY"],
        "paper_gain": theirs["UG+TM+CT+SW+DY"],
        "pattern_gain": ours["UG+PP"],
        "paper_pattern_gain": theirs["UG+PP"],
        "clause_gain": ours[SHIPPED_FEATURES],
        "positive": f"{rows[0].precision:.0%}",
        "triples": f"{rows[0].triples:,}",
    }


def patterns(rows: Rows) -> Blanks:
    columns = [[row for row in rows if (row.side, row.positive) == kind] for kind in papers.PATTERNS]
    header = [f"{side.capitalize()}, {'positive' if positive else 'negative'}" for side, positive in papers.PATTERNS]
    cells = [[f"`{row.pattern}` ({row.sentences})" for row in line] for line in zip(*columns, strict=True)]
    totals = [f"{own[0].patterns} in all; paper {n}" for own, n in zip(columns, papers.PATTERNS.values(), strict=True)]
    return {"patterns": table(header, [*cells, totals])}


def strategies(rows: Rows) -> Blanks:
    ours, theirs = {(row.side, row.search): row for row in rows}, papers.FIGURE_4

    def p(row: Any) -> str:
        return "" if row.p is None else "p < 0.001" if row.p < 0.001 else f"p = {row.p}"

    def times(side: str, search: str) -> tuple[str, str]:
        here = ours[side, search].mentions / ours[side, "plain"].mentions
        return f"{here:.1f} times", f"{theirs[side, search] / theirs[side, 'plain']:.1f} times"

    def change(row: Any) -> str:
        return f"{row.mentions / ours[row.side, row.against].mentions - 1:+.1%}, {p(row) or 'alike in every topic'}"

    def best(side: str) -> str:
        row = max((r for r in rows if r.side == side and r.strategy != "exhaustive"), key=lambda r: r.mentions)
        return f"`{row.search}`"

    cells = (
        (
            *(row.side, f"`{row.search}`", f"{row.mentions:,}", f"{theirs[place]:,}" if place in theirs else ""),
            *(f"{row.events:,}", percent(row.recall), f"`{row.against}`: t = {row.t}, {p(row)}" if p(row) else ""),
        )
        for place, row in ours.items()
    )
    return {
        "strategies": table(("Side", "Search", "Mentions", "Paper", "Events", "Recall", "Against"), cells),
        **dict(zip(("future_gain", "paper_future_gain"), times("future", "[YE]*CT"), strict=True)),
        **dict(zip(("past_gain", "paper_past_gain"), times("past", "TM"), strict=True)),
        "future_best": best("future"),
        "past_best": best("past"),
        "dynamic_gain": change(ours["future", "[YE]*CT"]),
        "past_dynamic_gain": change(ours["past", "TM*[CT]"]),
        "future_recall": percent(ours["future", "[YE]*CT"].recall),
        "past_recall": percent(ours["past", "TM*[CT]"].recall),
    }


def page(results: Mapping[str, Rows]) -> str:
    blanks: Blanks = {"as_of": AS_OF}
    for section in (undated, precision, detector, overlap, recall, links, years, features, patterns, strategies):
        blanks |= section(results[section.__name__])
    return Path(__file__).with_name("experiments.md.in").read_text(encoding="utf-8").format_map(blanks)
