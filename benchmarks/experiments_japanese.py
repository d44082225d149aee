"""Regenerate docs/method/experiments-japanese.md and its figure: python benchmarks/experiments_japanese.py DATA ARCHIVE

DATA is the folder that training/sources.py describes, and ARCHIVE one of livedoor and Japanese Wikinews together.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from experiments import DOCS, HERE, write_sample
from experiments_page import Blanks, features, patterns, strategies, table
from papers import TRIPLES

from chronoseek import Archive
from chronoseek.archive import Scope
from chronoseek.files.topics import read_topics
from chronoseek.retrieval.events.expansion import KINDS, SIDES, shipped_terms
from chronoseek.views.experiment_charts import save

AS_OF = "2011-12-31"


def terms(archive: Archive) -> Blanks:
    """The first call's, beside the paper's."""
    both = (archive.expansion_terms().rows, shipped_terms("ja"))
    cells = (
        (side, kind, *("、".join(t.term for t in own if (t.side, t.kind, t.call) == (side, kind, 1)) for own in both))
        for side in reversed(SIDES)
        for kind in KINDS
    )
    return {"terms": table(("Side", "Kind", "Mined here", "Table 1"), cells)}


def main(data: str, folder: str) -> None:
    archive = Archive(folder)
    blanks = {"as_of": AS_OF} | terms(archive)
    with TemporaryDirectory() as scratch:
        write_sample(Path(data), "ja", TRIPLES, triples := Path(scratch, "triples.jsonl"))
        blanks |= features(archive.experiment("features", labels=triples))
        blanks |= patterns(archive.experiment("patterns", labels=triples))
    harvests = archive.experiment("strategies", read_topics(HERE / "topics-ja.txt"), Scope.of(AS_OF))
    save("strategies", harvests.rows, DOCS / "figures" / "strategies-japanese.png")
    text = (HERE / "experiments_japanese.md.in").read_text(encoding="utf-8").format_map(blanks | strategies(harvests))
    (DOCS / "method" / "experiments-japanese.md").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 3 or not all(sys.argv):
        sys.exit(__doc__)
    main(*sys.argv[1:])
