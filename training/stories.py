"""Fictional, model-written story lines with their outcomes marked: the slow local news that the corpora lack.

In labels/stories.txt, `# DATE | HEADLINE` opens an article. A line marked P7 is prediction 7, and later lines
marked H7 or C7 show that it happened or was contradicted.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Any

from plain_stories import plain_stories
from sources import LABELS, Place

from chronoseek import Archive

Labels = dict[tuple[str, str, int], tuple[str, date]]
"""For a later sentence, by article, field and start: its label and its day."""

_LINE = re.compile(r"(?:# (\S+) \| )?(?:((?:[PHC]\d+,?)+) |- )?(.*)")
_VERDICTS = {"H": "happened", "C": "contradicted"}


def read_stories(lines: Iterable[str], corpus: str) -> tuple[list[dict[str, Any]], dict[Place, Labels]]:
    """The articles, and each prediction's labels. Every sentence without a mark for it is "none"."""
    articles: list[dict[str, Any]] = []
    claims: dict[str, Place] = {}
    shown: dict[str, Labels] = defaultdict(dict)
    for line in filter(None, lines):
        day, marks, words = _LINE.fullmatch(line).groups()
        if day:
            articles.append({"id": f"story-{len(articles)}", "published": day, "title": "", "text": ""})
        article, field = articles[-1], "title" if day else "text"
        start = len(article[field])
        article[field] += words if day else f"{words}\n\n"
        for mark in (marks or "").split(","):
            if mark[:1] == "P":
                claims[mark[1:]] = Place(corpus, article["id"], field, start, start + len(words))
            elif mark:
                shown[mark[1:]][article["id"], field, start] = (
                    _VERDICTS[mark[0]],
                    date.fromisoformat(article["published"]),
                )
    return articles, {place: shown[number] for number, place in claims.items()}


def story_archives(folder: Path) -> Iterator[tuple[Path, dict[Place, Labels]]]:
    """The stories in archives large and small, so that the model does not lean on an archive's size."""
    written = read_stories((LABELS / "stories.txt").read_text(encoding="utf-8").splitlines(), "stories")
    plain = read_stories(plain_stories(), "plain")
    for name, (articles, claims), step in (("all", written, len(written[0])), ("few", written, 8), ("plain", plain, 6)):
        position = {article["id"]: i for i, article in enumerate(articles)}
        for first in range(0, len(articles), step):
            source, archive = folder / f"{name}{first}.jsonl", Archive(folder / f"{name}{first}")
            # A few more articles, so that the last story has its ending.
            source.write_text("".join(json.dumps(article) + "\n" for article in articles[first : first + step + 5]))
            archive.ingest(source)
            yield (
                archive.folder,
                {p: labels for p, labels in claims.items() if first <= position[p.article] < first + step},
            )
