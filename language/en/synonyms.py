"""The shipped weights of English synonyms, which training/synonyms.py makes."""

import re
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ..registry import model_file
from .spellings import other_spelling

_ENDINGS = (("ies$", "y"), ("s$", ""), ("es$", ""), ("ed$", "e"), ("ed$", ""), ("ing$", "e"), ("ing$", ""))


def synonyms(words: str) -> dict[str, float]:
    """For a word or phrase in lower case, others that may mean the same, with weights up to 1."""
    table, own = _table(), [words, " ".join(other_spelling(word) or word for word in words.split())]
    for forms in (own, *([re.sub(ending, base, form) for form in own] for ending, base in _ENDINGS)):
        if rows := table.filter(pc.is_in(table["word"], pa.array(forms))).to_pylist():
            return {row["other"]: row["weight"] for row in sorted(rows, key=lambda row: row["weight"])}
    return {}


@cache
def _table() -> pa.Table:
    return pq.ParquetFile(model_file("en", "synonyms.parquet")).read(use_threads=False)
