"""The entailment model's examples: python training/outcomes/pairs.py ARCHIVES WORK

ARCHIVES holds the archives `allsides` and `reuters21578`. WORK/pairs.jsonl gets a core, a later sentence and a label
on each line. All labels are model-labelled; docs/method/outcomes.md describes them.
"""

import json
import sys
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from counterfactuals import counterfactuals
from labelled import CORPORA, LABELS, Pair, labelled_claims, rows_of, sentences_at

from chronoseek.analysis.outcomes.claims import claim_in
from chronoseek.core.records import Published
from chronoseek.index.snapshot import Snapshot, open_snapshot
from chronoseek.language.cores import Core
from chronoseek.language.en.reading.parsing import parse, plain
from chronoseek.language.en.reading.restating import restate


def found_pairs(snapshot: Snapshot, corpus: str) -> Iterator[Pair]:
    """Real predictions, each with the sentences that its shortlist held."""
    claims = [claim for claim in labelled_claims(snapshot, corpus) if not claim.is_held_out]
    texts = sentences_at(snapshot, {place for claim in claims for place in claim.labels})
    for claim in claims:
        for place, label in claim.labels.items():
            yield Pair(claim.core.fact, texts[place]["text"], label, "found")


def written_pairs(snapshot: Snapshot, corpus: str) -> Iterator[Pair]:
    """Real reports, many of failures, each with cores that were written for it."""
    rows = [(row, (row["report"], row["field"], int(row["start"]))) for row in rows_of("outcome-cores.csv.gz", corpus)]
    texts = sentences_at(snapshot, {place for _, place in rows})
    return (Pair(row["core"], texts[place]["text"], row["label"], "written") for row, place in rows if place in texts)


def invented_pairs() -> Iterator[Pair]:
    """Fiction: the local and older news that the corpora lack."""
    for block in (LABELS / "outcome-stories.txt").read_text(encoding="utf-8").strip().split("\n\n"):
        prediction, *reports = block.splitlines()
        core = restate(claim_in("", Published(date(1900, 1, 1)), prediction[2:]).wording)
        if isinstance(core, Core):
            yield from (Pair(core.fact, line[2:], line[0], "invented") for line in reports)


def main(archives: Path, work: Path) -> None:
    pairs = list(invented_pairs())
    for corpus in CORPORA:
        with open_snapshot(archives / corpus) as snapshot:
            pairs += [*found_pairs(snapshot, corpus), *written_pairs(snapshot, corpus)]
    cores = {fact: parse(fact) for fact in {pair.fact for pair in pairs}}
    people = {fact: [word.text for word in doc if word.ent_type_ == "PERSON"] for fact, doc in cores.items()}
    with (work / "pairs.jsonl").open("w", encoding="utf-8") as out:
        for pair in [*pairs, *counterfactuals(pairs, cores)]:
            row = pair._asdict() | {"sentence": plain(pair.sentence), "people": people.get(pair.fact, [])}
            out.write(json.dumps(row) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
