"""Fingerprints of sentences, by which printings of one story are told from stories that share a template."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

FEWEST_WORDS = 3
"""With fewer ordinary words, as in a headline or a table, names and figures belong to the template too."""

_BASE = 0x01000193
_MIX = np.uint32(0x9E3779B1)
_FOLDED = bytes(b if b > 127 else ord(chr(b).lower()) if chr(b).isalnum() else 0 for b in range(256))
# In UTF-8: dashes, curly quotes and thin spaces; no-break space and guillemets; Japanese punctuation.
_PUNCTUATION = ((0xE2, 0x80, 3), (0xC2, None, 2), (0xE3, 0x80, 3))
_KANA = re.compile("[、。ぁ-ヺ]")
_KANA_BYTE = b"\xe3"
"""Begins each of `_KANA` in UTF-8, so a batch without it is passed at a glance."""
_RUN = re.compile("[ぁ-ゖ]+|[ァ-ヺー]+|[々〇\u3400-\u9fff]+|[A-Za-z0-9]+")


class SentenceHashes(NamedTuple):
    templates: pa.Array
    """For each sentence, a hash of its ordinary words. Case, punctuation and spacing play no part."""
    particulars: pa.ListArray
    """A hash of each capitalized word and figure, in order."""


def spaced(text: str) -> str:
    """Japanese in the shape of English: runs of hiragana as ordinary words, and other runs as capitalized ones.

    Nothing but a dictionary tells a name from another noun, and the index uses none. Widths are made alike.
    """
    if not _KANA.search(text):
        return text
    runs = _RUN.findall(unicodedata.normalize("NFKC", text))
    return " ".join([run if run < "々" else "w" + run if "ぁ" <= run < "ァ" else "N" + run for run in runs])


def sentence_hashes(sentences: list[str]) -> SentenceHashes:
    """The hashes of each sentence, computed as arrays over all their bytes because this is on the ingest path."""
    encoded = [sentence.encode() for sentence in sentences]
    if _KANA_BYTE in b"".join(encoded):
        encoded = [spaced(sentence).encode() for sentence in sentences]
    joined = b"\0".join([b"", *encoded, b"\0\0"])
    raw, folded = np.frombuffer(joined, np.uint8), _without_punctuation(joined)
    starts = np.flatnonzero((folded[1:] > 0) & (folded[:-1] == 0)) + 1
    hashes = _hashes(folded, starts)
    ends = np.cumsum(np.fromiter(map(len, encoded), np.int64, len(encoded)) + 1)
    owner = np.repeat(np.arange(len(encoded)), np.diff(np.searchsorted(starts, ends), prepend=0))
    is_particular = raw[starts] <= ord("Z")
    is_particular &= np.bincount(owner[~is_particular], minlength=len(encoded))[owner] >= FEWEST_WORDS
    ordinary, place = owner[~is_particular], np.arange(np.count_nonzero(~is_particular))
    place -= np.searchsorted(ordinary, np.arange(len(encoded)))[ordinary]
    placed = _mixed(hashes[~is_particular] + place.astype(np.uint32))
    sums = np.bincount(ordinary, placed, len(encoded)).astype(np.int64)
    offsets = np.searchsorted(owner[is_particular], np.arange(len(encoded) + 1))
    return SentenceHashes(
        pa.array((sums & 0xFFFFFFFF).astype(np.uint32)),
        pa.ListArray.from_arrays(pa.array(offsets, pa.int32()), (hashes[is_particular] >> 16).astype(np.uint16)),
    )


def _without_punctuation(text: bytes) -> NDArray[np.uint8]:
    folded = np.frombuffer(bytearray(text.translate(_FOLDED)), np.uint8)
    for first, second, length in _PUNCTUATION:
        at = np.flatnonzero(folded == first)
        at = at if second is None else at[folded[at + 1] == second]
        folded[at[:, None] + np.arange(length)] = 0
    return folded


def _hashes(folded: NDArray[np.uint8], starts: NDArray[np.int64]) -> NDArray[np.uint32]:
    """A polynomial in each word's bytes. The zeros that follow a word add nothing."""
    if not len(starts):
        return np.zeros(0, np.uint32)
    running = _powers(_BASE, len(folded))
    running *= folded
    np.cumsum(running, dtype=np.uint32, out=running)
    sums = np.diff(running[starts - 1], append=running[-1:])
    return _mixed(sums * _powers(pow(_BASE, -1, 2**32), len(folded))[starts])


def _powers(base: int, count: int) -> NDArray[np.uint32]:
    side = int(count**0.5) + 1
    low, high = (np.full(side, step, np.uint32).cumprod(dtype=np.uint32) for step in (base, pow(base, side, 2**32)))
    powers: NDArray[np.uint32] = np.outer(high, low).ravel()[:count]
    return powers


def _mixed(values: NDArray[np.uint32]) -> NDArray[np.uint32]:
    values = (values ^ values >> 15) * _MIX
    mixed: NDArray[np.uint32] = (values ^ values >> 13) * _MIX
    return mixed
