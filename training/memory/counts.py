"""How often each phrase and word is listed as a keyword, and how often it merely occurs."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from training.keyphrases.lexicon import MAX_PHRASE_WORDS, Lexicon
from training.text import hash_of

MIN_WORD_PAPERS = 3


def prefixes_of(keys: set[str]) -> set[str]:
    return {key[:end] for key in keys for end, character in enumerate(key + " ") if character == " "}


@dataclass
class Counts:
    """Numbers of papers, by stemmed form."""

    papers: int = 0
    listed: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)
    chosen: Counter[str] = field(default_factory=Counter)
    """Both listed and found in the text."""

    def add_paper(self, stems: list[str], keywords: set[str], prefixes: set[str]) -> None:
        found = set(stems)
        for start, run in enumerate(stems):
            for following in stems[start + 1 : start + MAX_PHRASE_WORDS]:
                run = f"{run} {following}"
                if run not in prefixes:
                    break
                found.add(run)
        self.papers += 1
        self.listed.update(keywords)
        self.found.update(found)
        self.chosen.update(keywords & found)

    def merge(self, other: "Counts") -> None:
        self.papers += other.papers
        self.listed.update(other.listed)
        self.found.update(other.found)
        self.chosen.update(other.chosen)

    def arrays(self, lexicon: Lexicon) -> dict[str, NDArray[Any]]:
        """Three tables, each in the order of its keys' hashes: bank phrases, rarer keywords, and words."""
        begins: Counter[str] = Counter()
        ends: Counter[str] = Counter()
        for key, count in self.listed.items():
            begins[key.partition(" ")[0]] += count
            ends[key.rpartition(" ")[2]] += count
        bank = sorted(lexicon.phrase_ids, key=hash_of)
        rare = sorted(self.listed.keys() - lexicon.phrase_ids.keys(), key=hash_of)
        words = sorted((k for k, n in self.found.items() if " " not in k and n >= MIN_WORD_PAPERS), key=hash_of)
        by_id = sorted(lexicon.phrase_ids, key=lexicon.phrase_ids.__getitem__)

        def column(keys: list[str], counts: Counter[str], kind: Any) -> NDArray[Any]:
            return np.minimum([counts[key] for key in keys], np.iinfo(kind).max).astype(kind)

        return {
            "papers": np.array([self.papers], np.uint32),
            **{
                f"{name}_hashes": np.array(list(map(hash_of, keys)), np.uint32)
                for name, keys in (("phrase", bank), ("rare", rare), ("word", words))
            },
            "phrase_ids": np.array([lexicon.phrase_ids[key] for key in bank], np.uint32),
            "phrase_listed": column(by_id, self.listed, np.uint16),
            "phrase_found": column(by_id, self.found, np.uint32),
            "phrase_chosen": column(by_id, self.chosen, np.uint16),
            "rare_found": column(rare, self.found, np.uint8),
            "rare_chosen": column(rare, self.chosen, np.uint8),
            "word_found": column(words, self.found, np.uint32),
            "word_begins": column(words, begins, np.uint16),
            "word_ends": column(words, ends, np.uint16),
        }
