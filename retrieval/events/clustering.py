"""Grouping one year's reports by event, with the number of events set by the reports themselves.

Two reports are linked if they are alike and nothing says that they differ. The best-linked report seeds a cluster
and covers its neighbours, until all are covered, and each report joins the nearest seed that it is linked to.
The paper's strategies go on from those clusters with k-means.
"""

import re
import warnings
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from scipy import sparse

from ...core.threads import in_background, map_in_threads
from ...language.events import grammar
from ...language.marked import Details, Flags, Marked, among, numbered
from ...language.tokens import Integers
from .candidates import Batch, Candidates
from .particulars import ruled_out

ALIKE = 0.25
"""Cosine similarity. Chosen by reading clusters: lower joins events that only share a theme."""
BIGRAM_WEIGHT = 0.4
COMMONEST = 1000
"""An n-gram in more of a year's reports than this links them only through a few, which keeps the work linear."""
CROWD = 50
"""Of the reports that rest on such n-grams, one stands for any group of more than this that shares an n-gram."""
CROWD_SHARE = 0.1
"""Of a vector's squared length, the part in such n-grams that puts a report among those."""
ROWS_AT_ONCE = 1000

_DATELINE = re.compile(r"【.{1,20}?】|[A-Z][^a-z]{2,40}?(?:, [\w. ]{2,20}?)?(?: ?\([\w /]{1,20}\))? (?:[-–—]+) ?")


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


def cluster(reports: Batch, *, k_means: bool = False) -> tuple[Integers, Integers]:
    """For each report, the number of its event, which is of one year; and a rank, which is lower the more central."""
    copy_of = _copies(reports.candidates)
    distinct = reports.take(np.unique(copy_of, return_index=True)[1])
    with in_background(lambda: grammar(reports.language).details(distinct.marked)) as details:
        matrix = vectors(distinct.marked, grammar(reports.language).half_weight_at)
        links = _links(distinct, matrix, details())
    seeds = _seeds(links)
    choice, closeness = _nearest(sparse.csr_array(links[:, seeds]))
    if k_means:
        choice, closeness = _by_k_means(matrix, choice, links[:, seeds])
    ranks = np.argsort(np.argsort(-closeness.round(6), kind="stable"))
    return choice[copy_of], ranks[copy_of]


def _copies(reports: Candidates) -> Integers:
    """A number for each sentence and date, whatever its dateline. However many there are, they are one report."""

    def without_dateline(text: str, first_mark: int) -> str:
        dateline = _DATELINE.match(text)
        return text[dateline.end() :] if dateline and dateline.end() <= first_mark else text

    texts = map(without_dateline, reports.sentences, reports.marks.starts[reports.marks.offsets[:-1]].tolist())
    return numbered(zip(texts, reports.dates.periods, strict=True))[0]


def _by_k_means(matrix: sparse.csr_array, start: Integers, allowed: sparse.csr_array) -> tuple[Integers, np.ndarray]:
    """Each report's cluster and its closeness to the centre. A report is not moved to a seed that it has no link to."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    every, points = np.arange(len(start)), matrix.toarray()
    members = sparse.csr_array((1 / np.bincount(start)[start], (start, every)))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # two seeds may be worded alike
        fitted = KMeans(members.shape[0], init=members @ points, n_init=1).fit(points)
    choice = np.where(allowed.toarray()[every, fitted.labels_] > 0, fitted.labels_, start)
    return choice, -fitted.transform(points)[every, choice]


def _nearest(similarity: sparse.csr_array) -> tuple[Integers, np.ndarray]:
    """Each row's highest entry, by column and by value. No row is empty."""
    entries = similarity.tocoo()
    best = np.lexsort((entries.col, -entries.data.round(6), entries.row))[similarity.indptr[:-1]]
    return entries.col[best], entries.data[best]


def _links(reports: Batch, matrix: sparse.csr_array, details: Details) -> sparse.csr_array:
    """Symmetric, with every report linked to itself."""
    (first, last), years = reports.candidates.dates.days, reports.candidates.dates.years
    by_year = _by_year(matrix, years)
    uses = np.bincount(by_year.indices)
    pairs = (*_alike(_only(by_year, (uses > 1) & (uses <= COMMONEST)), years), *_crowds(by_year, uses > COMMONEST))
    i, j, similarity = map(np.concatenate, zip(*pairs, strict=True))
    # A pair that was found both ways has the similarity of all its n-grams, which comes last.
    last_found = len(i) - 1 - np.unique((i << 32 | j)[::-1], return_index=True)[1]
    i, j, similarity = i[last_found], j[last_found], similarity[last_found]
    kept = np.flatnonzero((first[i] <= last[j]) & (first[j] <= last[i]))
    kept = kept[~ruled_out(reports.marked, details, i[kept], j[kept])]
    upper = sparse.csr_array((similarity[kept], (i[kept], j[kept])), (len(years),) * 2)
    return sparse.csr_array(upper + upper.T + sparse.eye_array(len(years)))


def _by_year(matrix: sparse.csr_array, years: Integers) -> sparse.csr_array:
    """With a column for each year and n-gram, so that no two years meet."""
    cells = np.repeat(years << 32, np.diff(matrix.indptr)) | matrix.indices
    columns = pa.array(cells).dictionary_encode().indices.to_numpy()
    return sparse.csr_array((matrix.data.astype(np.float32), columns.copy(), matrix.indptr.astype(np.int32)))


def _only(matrix: sparse.csr_array, is_wanted: Flags) -> sparse.csr_array:
    """Some of the columns."""
    kept = np.flatnonzero(is_wanted[matrix.indices])
    renumbered = np.cumsum(is_wanted, dtype=np.int32)[matrix.indices[kept]]
    starts = np.searchsorted(kept, matrix.indptr).astype(np.int32)
    return sparse.csr_array((matrix.data[kept], renumbered, starts), (matrix.shape[0], is_wanted.sum() + 1))


def _crowds(matrix: sparse.csr_array, is_common: Flags) -> Iterator[tuple[Integers, Integers, np.ndarray]]:
    """The reports that consist largely of common n-grams, paired with the most typical of them where alike."""
    share = _only(matrix, is_common).power(2).sum(axis=1)
    crowd = np.argsort(-share.round(6), kind="stable")[: np.count_nonzero(share >= CROWD_SHARE)]
    if len(crowd) > CROWD:
        rows = matrix[crowd]
        holders = rows.tocsc()
        typical = crowd[np.unique(holders.indices[holders.indptr[:-1][np.diff(holders.indptr) > CROWD]])]
        block = (rows @ matrix[typical].T).tocoo()
        i, j = crowd[block.row], typical[block.col]
        kept = (block.data >= ALIKE) & (i != j)
        yield np.minimum(i, j)[kept], np.maximum(i, j)[kept], block.data[kept]


def _alike(telling: sparse.csr_array, years: Integers) -> list[tuple[Integers, Integers, np.ndarray]]:
    """Each pair of rows that is alike, the lower first, and their similarity."""
    order = np.argsort(years, kind="stable")
    telling, years = telling[order], years[order]

    def from_row(start: int) -> tuple[Integers, Integers, np.ndarray]:
        end = min(start + ROWS_AT_ONCE, len(years))
        # Earlier rows have met these already, and later years never do.
        block = telling[start:end] @ telling[start : np.searchsorted(years, years[end - 1], "right")].T
        at = np.flatnonzero(block.data >= ALIKE)
        i, j = order[np.searchsorted(block.indptr, at, "right") - 1 + start], order[block.indices[at] + start]
        return i[i < j], j[i < j], block.data[at][i < j]

    return map_in_threads(from_row, range(0, len(years), ROWS_AT_ONCE))


def _seeds(links: sparse.csr_array) -> list[int]:
    covered = np.zeros(links.shape[0], bool)
    seeds = []
    for i in np.argsort(-links.sum(axis=1).round(6), kind="stable").tolist():
        if not covered[i]:
            seeds.append(i)
            covered[links.indices[links.indptr[i] : links.indptr[i + 1]]] = True
    return seeds
