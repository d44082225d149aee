"""What tells two events apart, however alike their sentences: a name, the thing meant, or the opposite act."""

import numpy as np
from scipy import sparse

from ...language.marked import Details, Features, Flags, Marked
from ...language.tokens import Integers

PAIRS_AT_ONCE = 200_000


def ruled_out(marked: Marked, details: Details, one: Integers, other: Integers) -> Flags:
    """For each pair of sentences, whether they must tell of different events."""

    def holding(codes: Integers, wanted: Flags) -> sparse.csr_array:
        rows, columns, _ = Features.distinct(marked.sentence_of[wanted], codes[wanted], ())
        return sparse.csr_array((np.ones(len(rows), np.int32), (rows, columns)), (len(marked), codes.max() + 2))

    stems = holding(marked.stems, marked.stems >= 0)
    sizes = np.diff(stems.indptr)
    # Two long sentences can owe all their likeness to one word beside the query.
    differ: Flags = _shared(stems, one, stems, other) < np.minimum(np.minimum(sizes[one], sizes[other]), 16) / 5
    differ |= details.denied[one] != details.denied[other]
    for kind in details.kinds:
        own = holding(marked.stems, kind)
        has = np.diff(own.indptr) > 0
        both = np.flatnonzero(has[one] & has[other] & ~differ)
        i, j = one[both], other[both]
        differ[both] = (_shared(own, i, stems, j) == 0) & (_shared(own, j, stems, i) == 0)
    acts, opposites = (np.zeros(len(marked), np.int64) for _ in range(2))
    at = np.flatnonzero(details.acts)
    for bits, act in ((acts, details.acts[at]), (opposites, -details.acts[at])):
        np.bitwise_or.at(bits, marked.sentence_of[at], 1 << (2 * abs(act) + (act < 0)))
    differ |= (acts[one] & acts[other] == 0) & (opposites[one] & acts[other] != 0)
    return differ


def _shared(left: sparse.csr_array, rows: Integers, right: sparse.csr_array, others: Integers) -> np.ndarray:
    """How many columns each pair of rows has in common."""
    chunks = (slice(at, at + PAIRS_AT_ONCE) for at in range(0, len(rows), PAIRS_AT_ONCE))
    return np.concatenate([[], *(left[rows[chunk]].multiply(right[others[chunk]]).sum(axis=1) for chunk in chunks)])
