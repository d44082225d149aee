"""The index terms of many texts at once. Stemming each distinct word once halves the cost of indexing."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .analyzer import analyzer, indexable
from .respelling import MAY_CHANGE, respelt

FIRST_CJK_BYTE = 0xE0
"""In UTF-8, no character of an unspaced script opens with a lower byte."""
_ENGLISH_PUNCTUATION = 0xE2, 0x80


def stemmed(texts: pa.ChunkedArray) -> pa.Array:
    """For each text, `index_terms` joined by spaces."""
    chunked = pc.ascii_split_whitespace(_spaced(texts.cast(pa.large_string()).combine_chunks()))
    chunks, analyze = chunked.flatten().dictionary_encode(), analyzer().analyze
    words = pc.utf8_trim(chunks.dictionary, ',.:;?!()"“”').dictionary_encode()  # half as many, with the same terms
    distinct = words.dictionary.to_pylist()
    for at in pc.indices_nonzero(pc.match_substring_regex(words.dictionary, MAY_CHANGE)).to_pylist():
        distinct[at] = respelt(distinct[at])
    terms = pa.array(map(" ".join, map(analyze, distinct)), pa.large_string(), size=len(distinct))
    return joined(terms.take(words.indices.take(chunks.indices)), chunked.offsets)


def joined(texts: pa.Array, offsets: pa.Array) -> pa.Array:
    """One text for each stretch between two offsets."""
    return pc.binary_join(pa.ListArray.from_arrays(offsets, texts), pa.scalar(" ", pa.large_string()))


def may_hold_cjk(texts: pa.Array) -> pa.Array:
    """For each of an array of large strings, whether its bytes could hold unspaced script."""
    if not len(texts) or not texts.buffers()[2]:
        return pa.repeat(False, len(texts))
    offsets = np.frombuffer(texts.buffers()[1], np.int64, len(texts) + 1)
    content = np.frombuffer(texts.buffers()[2], np.uint8, offsets[-1])
    at = np.flatnonzero(content >= FIRST_CJK_BYTE)
    at = at[(content[at] != _ENGLISH_PUNCTUATION[0]) | (content[at + 1] != _ENGLISH_PUNCTUATION[1])]
    return pa.array(np.diff(np.searchsorted(at, offsets)) > 0)


def _spaced(texts: pa.Array) -> pa.Array:
    """The texts made `indexable`. Only those that may hold CJK pass through Python."""
    may_have = may_hold_cjk(texts)
    spaced = pa.array(map(indexable, texts.filter(may_have).to_pylist()), pa.large_string())
    return pc.replace_with_mask(texts, may_have, spaced) if len(spaced) else texts
