"""The index of similar papers: each training paper as its keywords and its weightiest terms, in no order.

A term's entries are 16 bits each: how many papers on from the entry before, above 3 bits for the weight's level.
Level 0 only bridges a long gap. `src/suggest/memory/papers.ts` reads them.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from training.batching import pad
from training.keyphrases.examples import STEM, Example
from training.keyphrases.terms import Bags, Terms

TERMS_KEPT = 32
LEAST_WEIGHT, LEVEL_RATIO = 0.07, 1.35
LONGEST_GAP = 2**13 - 1
CHUNK = 2000


def _weightiest(examples: list[Example], first: int, terms: Terms) -> Bags:
    group = examples[first : first + CHUNK]
    stems = pad([example.words[:, STEM] for example in group]).numpy()
    ids, weights, papers = terms.weigh(stems, np.array([example.title_words for example in group]))
    order = np.argsort(papers - weights.astype(np.float64) / 2)
    kept = order[np.arange(len(papers)) - np.searchsorted(papers, papers) < TERMS_KEPT]
    return Bags(ids[kept], weights[kept], papers[kept] + first)


def paper_index(examples: list[Example], terms: Terms) -> dict[str, NDArray[Any]]:
    examples = [example for example in examples if example.phrases.max() >= 0] or examples
    chunks = [_weightiest(examples, first, terms) for first in range(0, len(examples), CHUNK)]
    ids, weights, papers = (np.concatenate(parts) for parts in zip(*chunks, strict=True))
    order = np.argsort(ids.astype(np.uint16 if len(terms.hashes) <= 2**16 else np.uint32), kind="stable")
    ids, weights, papers = ids[order], weights[order], papers[order]

    gaps = np.where(np.diff(ids, prepend=-1) > 0, papers, np.diff(papers, prepend=0))
    levels = (np.log(weights / LEAST_WEIGHT) / np.log(LEVEL_RATIO)).round().clip(0, 6).astype(np.int64) + 1
    lengths = gaps // LONGEST_GAP + 1
    entries = np.full(lengths.sum(), LONGEST_GAP << 3, np.uint16)
    entries[lengths.cumsum() - 1] = gaps % LONGEST_GAP << 3 | levels
    keywords = [example.phrases[example.phrases >= 0][:255] for example in examples]
    return {
        "term_sizes": np.bincount(ids, lengths, len(terms.hashes)).astype(np.uint32),
        "term_entries": entries,
        "level_weights": np.array([0, *LEAST_WEIGHT * LEVEL_RATIO ** np.arange(7)], np.float32),
        "paper_sizes": np.array(list(map(len, keywords)), np.uint8),
        "paper_phrases": np.concatenate(keywords).astype(np.uint32),
    }
