"""Grouping one year's reports by event: k-means over n-grams, with k set by the reports themselves.

Two reports are linked if they are alike and nothing says that they differ. The best-linked report
seeds a cluster and covers its neighbours, until all are covered; that gives k and the seeds, without
chance. k-means then moves a report only between seeds that it is linked to, so no k forces a merger.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from scipy import sparse

from ...language.events import grammar
from ...language.marked import Marked, among, numbered
from ...language.tokens import Integers
from .candidates import Batch
from .particulars import ruled_out

ALIKE = 0.25
"""Cosine similarity. Chosen by reading clusters: lower joins events that only share a theme."""
BIGRAM_WEIGHT = 0.4
COMMONEST = 1000
"""An n-gram in more of a year's reports than this links none, which keeps the work linear."""
ROWS_AT_ONCE = 1000
ROUNDS = 5


def _grams(marked: Marked, half_weight_at: float) -> tuple[Integers, Integers, np.ndarray]:
    """Words and word pairs, as sentence, gram and weight.

    The event is told near the query and the date, and who said so farther off.
    """
    years, queries = (np.flatnonzero(among(marked.pos_tags, part)) for part in "YQ")
    year = years[np.searchsorted(years, marked.offsets[:-1])]
    query = np.append(queries, len(marked.ids))[np.searchsorted(queries, marked.offsets[:-1])]
    query = np.where(query < marked.offsets[1:], query, year)
    at = np.flatnonzero(marked.stems >= 0)
    rows, stems, size = marked.sentence_of[at], marked.stems[at], len(marked.vocabulary)
    weights = 1 / (1 + np.minimum(abs(at - query[rows]), abs(at - year[rows])) / half_weight_at)
    paired = np.flatnonzero(rows[:-1] == rows[1:])
    # A sentence without a telling word is like only the same sentence.
    bare = np.flatnonzero(~marked.any(marked.stems >= 0))
    wholes, _ = numbered(" ".join(word.text for word in marked.words(i)).lower() for i in bare.tolist())
    return (
        np.concatenate([rows, rows[paired], bare]),
        np.concatenate([stems, (stems[paired] + 1) * size + stems[paired + 1], (size + 1) * size + wholes]),
        np.concatenate([weights, BIGRAM_WEIGHT * np.minimum(weights[paired], weights[paired + 1]), np.ones(len(bare))]),
    )


def vectors(marked: Marked, half_weight_at: float) -> sparse.csr_array:
    """TF-IDF of stemmed n-grams, each row of length 1. A repeated one weighs what it does in its last place."""
    rows, grams, weights = _grams(marked, half_weight_at)
    columns = pa.array(grams).dictionary_encode().indices.to_numpy()
    cells = rows << 32 | columns
    order = np.argsort(cells, kind="stable")
    last = order[np.diff(cells[order], append=-1) != 0]
    rows, columns, weights = rows[last], columns[last], weights[last]
    # The added reports keep a word that most of a few reports share from seeming to say nothing.
    rarity = np.log((len(marked) + 1000) / np.bincount(columns))
    weights *= rarity[columns]
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    return sparse.csr_array((weights, columns, np.searchsorted(rows, np.arange(len(marked) + 1))))


def cluster(reports: Batch) -> list[list[int]]:
    """Groups of positions among the reports, each of one year and with its most central report first."""
    matrix, size = vectors(reports.marked, grammar(reports.language).half_weight_at), len(reports.candidates)
    links = _links(reports, matrix)
    seeds = _seeds(links)
    allowed = sparse.csr_array(links[:, seeds])
    choice, closeness = _nearest(allowed)
    rows, columns = allowed.nonzero()
    # A report that is alone in its cluster is its centre, and stays there.
    similarity, is_changed = np.ones(len(rows)), np.bincount(columns) > 1
    for _ in range(ROUNDS):
        if not is_changed.any():
            break
        moved, stale = np.flatnonzero(is_changed[choice]), np.flatnonzero(is_changed[columns])
        members = sparse.csr_array((np.ones(len(moved)), (choice[moved], moved)), (len(seeds), size))
        similarity[stale] = _cosines(matrix[rows[stale]], members @ matrix, columns[stale])
        before, (choice, closeness) = choice, _nearest(sparse.csr_array((similarity + 1e-9, (rows, columns))))
        is_changed[:] = False
        is_changed[before[before != choice]] = is_changed[choice[before != choice]] = True
    groups: list[list[int]] = [[] for _ in seeds]
    order = np.argsort(-closeness.round(6), kind="stable")
    for i, group in zip(order.tolist(), choice[order].tolist(), strict=True):
        groups[group].append(i)
    return groups


def _cosines(reports: sparse.csr_array, sums: sparse.csr_array, which: Integers) -> np.ndarray:
    """Of each report with the row of `sums` that `which` names. The work does not grow with the size of that row."""
    sums.sum_duplicates()
    entries, width = sums.tocoo(), sums.shape[1]
    cells = entries.row.astype(np.int64) * width + entries.col
    wanted = np.repeat(which.astype(np.int64), np.diff(reports.indptr)) * width + reports.indices
    at = np.minimum(np.searchsorted(cells, wanted), len(cells) - 1)
    products = np.add.reduceat(reports.data * entries.data[at] * (cells[at] == wanted), reports.indptr[:-1])
    cosines: np.ndarray = products / np.sqrt(np.bincount(entries.row, entries.data**2))[which]
    return cosines


def _nearest(similarity: sparse.csr_array) -> tuple[Integers, np.ndarray]:
    """Each row's highest entry, by column and by value. No row is empty."""
    entries = similarity.tocoo()
    best = np.lexsort((entries.col, -entries.data.round(6), entries.row))[similarity.indptr[:-1]]
    return entries.col[best], entries.data[best]


def _links(reports: Batch, matrix: sparse.csr_array) -> sparse.csr_array:
    """Symmetric, with every report linked to itself."""
    periods = [candidate.mention.period for candidate in reports.candidates]
    first = np.array([period.first_day.toordinal() for period in periods])
    last = np.array([period.last_day.toordinal() for period in periods])
    years = np.array([candidate.year for candidate in reports.candidates])
    i, j, similarity = map(np.concatenate, zip(*_alike(_telling(matrix, years), years), strict=True))
    kept = np.flatnonzero((first[i] <= last[j]) & (first[j] <= last[i]))
    kept = kept[~ruled_out(reports.marked, grammar(reports.language).details(reports.marked), i[kept], j[kept])]
    upper = sparse.csr_array((similarity[kept], (i[kept], j[kept])), (len(years),) * 2)
    return sparse.csr_array(upper + upper.T + sparse.eye_array(len(years)))


def _telling(matrix: sparse.csr_array, years: Integers) -> sparse.csr_array:
    """With a column for each year and n-gram that can link reports, so that no two years meet."""
    cells = np.repeat(years << 32, np.diff(matrix.indptr)) | matrix.indices
    columns = pa.array(cells).dictionary_encode().indices.to_numpy()
    reports = np.bincount(columns)
    is_telling = (reports > 1) & (reports <= COMMONEST)
    kept = np.flatnonzero(is_telling[columns])
    renumbered = np.cumsum(is_telling, dtype=np.int32)[columns[kept]]
    starts = np.searchsorted(kept, matrix.indptr).astype(np.int32)
    return sparse.csr_array((matrix.data[kept], renumbered, starts), (len(years), is_telling.sum() + 1))


def _alike(telling: sparse.csr_array, years: Integers) -> Iterator[tuple[Integers, Integers, np.ndarray]]:
    """Each pair of rows that is alike, the lower first, and their similarity."""
    order = np.argsort(years, kind="stable")
    telling, years = telling[order], years[order]
    for start in range(0, len(years), ROWS_AT_ONCE):
        end = min(start + ROWS_AT_ONCE, len(years))
        # Earlier rows have met these already, and later years never do.
        block = telling[start:end] @ telling[start : np.searchsorted(years, years[end - 1], "right")].T
        at = np.flatnonzero(block.data >= ALIKE)
        i, j = order[np.searchsorted(block.indptr, at, "right") - 1 + start], order[block.indices[at] + start]
        yield i[i < j], j[i < j], block.data[at][i < j]


def _seeds(links: sparse.csr_array) -> list[int]:
    covered = np.zeros(links.shape[0], bool)
    seeds = []
    for i in np.argsort(-links.sum(axis=1).round(6), kind="stable").tolist():
        if not covered[i]:
            seeds.append(i)
            covered[links.indices[links.indptr[i] : links.indptr[i + 1]]] = True
    return seeds
