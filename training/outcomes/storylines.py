"""Fictional, model-written story lines with their outcomes marked: the slow local news that the corpora lack.

In labels/outcome-storylines.txt, `# DATE | HEADLINE` opens an article. A line marked P7 is prediction 7, and later
lines marked H7 or C7 show that it happened, or that it failed or was put off.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from labelled import LABELS, LabelledClaim, Place

from chronoseek import Archive
from chronoseek.analysis.outcomes.claims import claim_in
from chronoseek.core.records import Published
from chronoseek.language.cores import Core
from chronoseek.language.en.reading.restating import restate

_LINE = re.compile(r"(?:# (\S+) \| ?)?(?:((?:[PHC]\d+,?)+) |- )?(.*)")
SIZES = (4, 30, 100)
"""Predictions in one archive, in turn, so that the scorers do not lean on an archive's size."""


def story_archives(folder: Path) -> Iterator[tuple[Path, list[LabelledClaim]]]:
    """Every sentence without a mark for a prediction is neutral to it."""
    groups: list[tuple[list[dict[str, str]], list[LabelledClaim]]] = [([], [])]
    marked: dict[str, dict[Place, str]] = defaultdict(lambda: defaultdict(lambda: "N"))
    for story in re.split(r"(?m)^(?=# .*\n(?:- .*\n)*P\d)", (LABELS / "outcome-storylines.txt").read_text("utf-8")):
        if len(groups[-1][1]) >= SIZES[len(groups) % len(SIZES)]:
            groups.append(([], []))
        articles, claims = groups[-1]
        for line in story.splitlines():
            day, marks, words = _LINE.fullmatch(line).groups()
            if day:
                articles.append({"id": f"story-{len(articles)}", "published": day, "title": "", "text": ""})
            article, field = articles[-1], "title" if day else "text"
            place = article["id"], field, len(article[field])
            article[field] += words if day else f"{words}\n\n"
            for mark in filter(None, (marks or "").split(",")):
                if mark[0] != "P":
                    marked[mark[1:]][place] = mark[0]
                    continue
                claim = claim_in(mark, Published.fromisoformat(article["published"]), words, article["title"])
                if isinstance(core := restate(claim.wording), Core):
                    claims.append(LabelledClaim(claim, core, marked[mark[1:]], "calibrate"))
    for number, (articles, claims) in enumerate(groups):
        source, archive = folder / f"{number}.jsonl", Archive(folder / str(number))
        source.write_text("".join(json.dumps(article) + "\n" for article in articles), encoding="utf-8")
        archive.ingest(source, workers=1)
        yield archive.folder, claims
