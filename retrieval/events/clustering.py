"""Grouping one year's reports by event: k-means over n-grams, with k set by the reports themselves.

Two reports are linked if they are alike and nothing says that they differ. The best-linked report
seeds a cluster and covers its neighbours, until all are covered; that gives k and the seeds, without
chance. k-means then moves a report only between seeds that it is linked to, so no k forces a merger.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from scipy import sparse

from ...language.tokens import Integers
from .candidates import QUERY, YEAR, Candidate
from .particulars import Particulars, content_stem

ALIKE = 0.25
"""Cosine similarity. Chosen by reading clusters: lower joins events that only share a theme."""
BIGRAM_WEIGHT = 0.4
HALF_WEIGHT_AT = 2
"""Tokens from the query or the date."""
COMMONEST = 1000
"""An n-gram in more of a year's reports than this links none, which keeps the work linear."""
ROWS_AT_ONCE = 2000
ROUNDS = 5


def _grams(tokens: Sequence[str]) -> dict[Sequence[str], float]:
    """Words and word pairs. The event is told near the query and the date, and who said so farther off."""
    query, year = (tokens.index(mark) if mark in tokens else tokens.index(YEAR) for mark in (QUERY, YEAR))
    stems = [
        (stem, 1 / (1 + min(abs(at - query), abs(at - year)) / HALF_WEIGHT_AT))
        for at, stem in enumerate(map(content_stem, tokens))
        if stem
    ]
    pairs: dict[Sequence[str], float] = {
        (one, other): BIGRAM_WEIGHT * min(a, b) for (one, a), (other, b) in pairwise(stems)
    }
    return {**dict(stems), **pairs} or {" ".join(tokens).lower(): 1}


def vectors(reports: Sequence[Candidate]) -> sparse.csr_array:
    """TF-IDF of stemmed n-grams, each row of length 1."""
    columns: dict[Sequence[str], int] = {}
    indices: list[int] = []
    weights: list[float] = []
    starts = [0]
    for report in reports:
        grams = _grams(report.tokens)
        indices += [columns.setdefault(gram, len(columns)) for gram in grams]
        weights += grams.values()
        starts.append(len(indices))
    # The added reports keep a word that most of a few reports share from seeming to say nothing.
    rarity = np.log((len(reports) + 1000) / np.bincount(indices, minlength=len(columns)))
    return _unit_rows(sparse.csr_array((rarity[indices] * weights, indices, starts), (len(reports), len(columns))))


def _unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array(sparse.diags_array(1 / np.sqrt(matrix.multiply(matrix).sum(axis=1))) @ matrix)


def cluster(reports: Sequence[Candidate], matrix: sparse.csr_array) -> list[list[int]]:
    """Groups of positions in `reports`, each with its most central report first."""
    links = _links(reports, matrix)
    seeds = _seeds(links)
    allowed = sparse.csr_array(links[:, seeds])
    choice, closeness = _nearest(allowed)
    rows, columns = allowed.nonzero()
    for _ in range(ROUNDS):
        members = sparse.csr_array((np.ones(len(reports)), (choice, np.arange(len(reports)))))
        centres = _unit_rows(members @ matrix)
        similarity = matrix[rows].multiply(centres[columns]).sum(axis=1)
        before, (choice, closeness) = choice, _nearest(sparse.csr_array((similarity + 1e-9, (rows, columns))))
        if (before == choice).all():
            break
    groups: list[list[int]] = [[] for _ in seeds]
    for i in np.argsort(-closeness.round(6), kind="stable").tolist():
        groups[choice[i]].append(i)
    return groups


def _nearest(similarity: sparse.csr_array) -> tuple[Integers, np.ndarray]:
    """Each row's highest entry, by column and by value. No row is empty."""
    entries = similarity.tocoo()
    best = np.lexsort((entries.col, -entries.data.round(6), entries.row))[similarity.indptr[:-1]]
    return entries.col[best], entries.data[best]


def _links(reports: Sequence[Candidate], matrix: sparse.csr_array) -> sparse.csr_array:
    """Symmetric, with every report linked to itself."""
    telling = matrix.copy()
    telling.data[np.bincount(matrix.indices)[matrix.indices] > COMMONEST] = 0
    telling.eliminate_zeros()
    transposed = sparse.csr_array(telling.T)
    first = np.array([report.mention.period.first_day.toordinal() for report in reports])
    last = np.array([report.mention.period.last_day.toordinal() for report in reports])
    pairs: list[tuple[int, int, float]] = []
    for at in range(0, len(reports), ROWS_AT_ONCE):
        block = (telling[at : at + ROWS_AT_ONCE] @ transposed).tocoo()
        alike = block.data >= ALIKE
        i, j, similarity = block.row[alike] + at, block.col[alike], block.data[alike]
        same_time = (i < j) & (first[i] <= last[j]) & (first[j] <= last[i])
        pairs += zip(*(values[same_time].tolist() for values in (i, j, similarity)), strict=True)
    particulars = cache(lambda i: Particulars.of(reports[i]))
    pairs = [(i, j, similarity) for i, j, similarity in pairs if not particulars(i).rule_out(particulars(j))]
    rows, columns, values = zip(*pairs, strict=True) if pairs else ((), (), ())
    upper = sparse.csr_array((values, (rows, columns)), (len(reports),) * 2, dtype=float)
    return sparse.csr_array(upper + upper.T + sparse.eye_array(len(reports)))


def _seeds(links: sparse.csr_array) -> list[int]:
    covered = np.zeros(links.shape[0], bool)
    seeds = []
    for i in np.argsort(-links.sum(axis=1).round(6), kind="stable").tolist():
        if not covered[i]:
            seeds.append(i)
            covered[links.indices[links.indptr[i] : links.indptr[i + 1]]] = True
    return seeds
