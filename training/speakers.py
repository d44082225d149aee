"""Measure attribution on `labels/speakers.csv`, and with --errors list its mistakes.

Usage: python training/speakers.py DATA [--errors]

A label is "writer", "unnamed", or the offsets of each right name in the title, a line break and the text.
"""

import sys
from collections import Counter, defaultdict
from datetime import date
from pathlib import Path

from sources import LABELS, articles, placed_rows

from chronoseek.core.records import Article, Published
from chronoseek.language.passages import passages
from chronoseek.language.registry import annotator


def main(data: Path, show_errors: bool) -> None:
    counts = defaultdict(Counter)
    for place, row in placed_rows(LABELS / "speakers.csv"):
        if row["speaker"] == "unnamed" or not (stored := articles(data, place.corpus).get(place.article)):
            continue
        article = Article(Published(date.fromisoformat(stored["published"][:10])), stored["title"], stored["text"])
        sentences, whole = passages(article, "en"), f"{article.title}\n{article.text}"
        at = next(at for at, s in enumerate(sentences) if s.field == place.field and s.end > place.start)
        speaker = annotator("en").speakers(article, sentences)(at)
        spans = [span.split("-") for span in row["speaker"].split() if span != "writer"]
        names = [" ".join(whole[int(start) : int(end)].lower().split()) for start, end in spans]
        is_right = bool(speaker) and any(name in speaker.name.lower() for name in names)
        counts[row["drawn"]].update(named=bool(names), given=bool(speaker), right=is_right)
        if show_errors and not is_right and (names or speaker):
            print(
                names, speaker and speaker[:2], " ".join(getattr(article, place.field)[place.start : place.end].split())
            )
    for drawn, n in counts.items():
        print(f"{drawn}: precision {n['right'] / n['given']:.2f}, recall {n['right'] / n['named']:.2f} of {n['named']}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--errors" in sys.argv)
