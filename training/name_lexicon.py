"""Rebuild `language/en/models/names.json`: what the parser knows of names, as word lists that ingest can afford.

Usage: python training/name_lexicon.py DATA
"""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from sources import articles

from chronoseek.language.en.reading.parsing import entities
from chronoseek.language.en.shipped import MODELS

CORPORA = {"allsides": 3, "reuters21578": 1, "whitehouse": 6}
"""One article in this many is read."""
NAMES_READ = 16_000
FEWEST_USES = 5
AGREEMENT = 0.66
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]\w*(?: [A-Z][a-z]\w*)*(?=[ ,.]+[a-z])")


def texts(data: Path) -> Iterator[str]:
    for corpus, step in CORPORA.items():
        for article in list(articles(data, corpus).values())[::step]:
            yield " ".join(article["text"].split())


def main(data: Path) -> None:
    words, uses, contexts = Counter[str](), Counter[str](), defaultdict(list)
    for text in texts(data):
        words.update(text.split())
        for name, at in {match[0]: match.start() for match in _NAME.finditer(text)}.items():
            uses[name] += 1
            if len(contexts[name]) < (1 if " " in name else 2):
                before, after = text[max(at - 30, 0) : at].split()[-2:], text[at : at + 70].split()
                contexts[name].append(" ".join(before + after[: name.count(" ") + 4]))
    read = [(name, context) for name, _ in uses.most_common(NAMES_READ) for context in contexts[name]]
    common = {w for w, n in words.items() if w.isalpha() and w.islower() and n >= max(FEWEST_USES, uses[w.title()])}
    types, first_words = defaultdict(Counter), defaultdict(Counter)
    for (name, _), found in zip(read, entities([context for _, context in read]), strict=True):
        for spelling, kind in found:
            types[name][kind] += spelling.removeprefix("the ") == name
            if spelling in name and len(parts := spelling.split()) in (2, 3):
                first_words[parts[0]][kind if parts[1].lower() not in common else "other"] += 1
    capitalised = Counter(name.split()[0] for name in uses.elements())
    # A word that mostly follows a title and leads a name is a given name too, however rare.
    titled = Counter(
        parts[-2]
        for name in uses
        if len(parts := name.split()) > 2
        and parts[-3] in ("President", "Minister", "Secretary", "Chairman", "Governor")
    )
    given = {
        word
        for word, kinds in first_words.items()
        if kinds["person"] >= AGREEMENT * (kinds.total() - kinds["other"] / 2)
        and (kinds["person"] >= 5 or words[word.lower()] < capitalised[word])
    } | {word for word in titled if not words[word.lower()]}

    surnames = Counter(
        parts[-1] for name in uses.elements() if len(parts := name.split()) > 1 and parts[-2] in given | {"Mr", "Ms"}
    )

    def sure(kind: str) -> list[str]:
        agreed = (name for name, kinds in types.items() if kinds[kind] == len(contexts[name]))
        return sorted(name for name in agreed if name.lower() not in common and surnames[name] <= uses[name] / 50)

    places = sure("place")
    lists = {"common": sorted(common), "given": sorted(given - set(places)), "places": places}
    lists["bodies"] = [name for name in sure("organization") if " " not in name]
    (MODELS / "names.json").write_text(json.dumps({name: "|".join(found) for name, found in lists.items()}))
    print({name: len(found) for name, found in lists.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
