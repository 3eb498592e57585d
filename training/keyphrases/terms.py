"""A paper as a weighted bag of stems and pairs of stems. `src/runtime/terms.ts` is its twin."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

FILE = "terms.safetensors"
TITLE_COUNT = 3
"""A word of the title counts this many times."""
CUES = 6
MIN_PAPERS = 4
PAIR_SHARE = 0.3
Ints = NDArray[np.int64]


class Bags(NamedTuple):
    """The terms of several papers, one paper after the other."""

    ids: Ints
    weights: NDArray[np.float32]
    papers: Ints


def pair_hashes(stems: Ints) -> Ints:
    """For each stem's hash, that of it and the next one together, or 0."""
    following = np.zeros_like(stems)
    following[..., :-1] = stems[..., 1:]
    return np.where((stems > 0) & (following > 0), (stems * 0x01000193 ^ following) & 0x7FFFFFFF, 0)


def _repeats(hashes: Ints) -> NDArray[Any]:
    _, inverse, counts = np.unique(hashes, return_inverse=True, return_counts=True)
    return np.log(counts[inverse]) * (hashes > 0)


def _commonest(hashes: list[Ints], count: int) -> tuple[Ints, Ints]:
    distinct, counts = np.unique(np.concatenate(hashes), return_counts=True)
    order = np.argsort(-counts, kind="stable")
    order = order[(counts[order] >= MIN_PAPERS) & (distinct[order] > 0)][:count]
    return distinct[order], counts[order]


@dataclass
class Terms:
    hashes: Ints
    """Ascending."""
    idf: NDArray[np.float32]

    def find(self, hashes: Ints) -> Ints:
        """Each hash's term, or -1."""
        places = np.searchsorted(self.hashes, hashes).clip(max=len(self.hashes) - 1)
        return np.where(self.hashes[places] == hashes, places, -1)

    def weigh(self, stems: Ints, title_words: Ints) -> Bags:
        """TF-IDF of unit length, for each row of stem hashes."""
        hashes = np.stack([stems, pair_hashes(stems)], -1)
        papers, places, kinds = np.nonzero(hashes > 0)
        ids, size = self.find(hashes[papers, places, kinds]), len(self.hashes)
        keys, inverse = np.unique((papers * size + ids)[ids >= 0], return_inverse=True)
        counts = np.bincount(inverse, np.where(places < title_words[papers], TITLE_COUNT, 1)[ids >= 0])
        papers, ids = keys // size, keys % size
        weights = (1 + np.log(counts)) * self.idf[ids]
        return Bags(ids, (weights / np.sqrt(np.bincount(papers, weights**2))[papers]).astype(np.float32), papers)

    def cues(self, stems: Ints, title_words: int) -> NDArray[np.float32]:
        """What a network would need many papers to learn to count, for each word of one paper."""
        pairs, ids = pair_hashes(stems), self.find(stems)
        columns = [
            _repeats(stems),
            np.where(ids >= 0, self.idf[ids], 12) / 5,
            _repeats(pairs),
            self.find(pairs) >= 0,
            np.arange(len(stems)) < title_words,
            np.isin(stems, stems[:title_words]),
        ]
        return (np.stack(columns, -1) * (stems > 0)[:, None]).astype(np.float32)

    def save(self, folder: Path) -> None:
        save_file({"hashes": self.hashes.astype(np.uint32), "idf": self.idf}, folder / FILE)

    @staticmethod
    def load(folder: Path) -> "Terms":
        arrays = load_file(folder / FILE)
        return Terms(arrays["hashes"].astype(np.int64), arrays["idf"])


def build_terms(texts: list[NDArray[Any]], keywords: list[NDArray[Any]], count: int) -> Terms:
    """The texts' commonest stems, and the keywords' commonest pairs."""
    listed = [pair_hashes(np.concatenate(keywords).astype(np.int64)).ravel()]
    pairs, _ = _commonest(listed, int(count * PAIR_SHARE))
    stems, _ = _commonest([np.unique(text) for text in texts], count - len(pairs))
    terms = Terms(np.union1d(stems, pairs).astype(np.int64), np.ones(count, np.float32))
    found = np.zeros(len(terms.hashes))
    for text in texts:
        ids = terms.find(np.concatenate([text, pair_hashes(text.astype(np.int64))]))
        found[ids[ids >= 0]] += 1
    return Terms(terms.hashes, np.log((len(texts) + 2) / (found + 1)).astype(np.float32))
