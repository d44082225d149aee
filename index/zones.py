"""The parts of a prediction where its topic most often stands. Each is a field of the sentence index.

With them, a whole list is ranked by where each sentence names the topic, and no sentence has to be read.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..language.en import FORECAST_VERBS
from .analyzer import index_terms
from .stemming import joined, may_hold_cjk

OPENING, SUBJECT, CLAUSE = 9, 3, 7
"""Terms: the first of the sentence, those just before a verb such as "will", and those on either side of one."""
TERMS_IN_CJK_WORD = 4


def zones(stemmed: pa.Array) -> list[pa.Array]:
    """For each of `fulltext.ZONES`, its terms in each of these `stemmed` sentences."""
    split = pc.ascii_split_whitespace(stemmed)
    terms, offsets = split.flatten(), split.offsets.to_numpy()
    at, sentence = np.arange(len(terms)), pc.list_parent_indices(split).to_numpy()
    is_verb = pc.is_in(terms, pa.array(index_terms(FORECAST_VERBS), terms.type)).to_numpy(zero_copy_only=False)
    verbs, passed = np.concatenate([[-1], at[is_verb], [len(terms)]]), np.cumsum(is_verb)
    before = np.where(verbs[passed + 1] < offsets[sentence + 1], verbs[passed + 1] - at, CLAUSE + 1)
    after = np.where(verbs[passed] >= offsets[sentence], at - verbs[passed], CLAUSE + 1)
    opening = OPENING * np.where(may_hold_cjk(stemmed).to_numpy(zero_copy_only=False), TERMS_IN_CJK_WORD, 1)
    return [
        joined(terms.filter(kept), pa.array(np.searchsorted(at[kept], offsets), pa.int32()))
        for kept in (at - offsets[sentence] < opening[sentence], before <= SUBJECT, np.minimum(before, after) <= CLAUSE)
    ]
