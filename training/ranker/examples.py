"""Reads the candidate lists that `scripts/ranker-examples.ts` writes, and scores a ranking of them.

A file is one line of JSON that names the features and sources, and then float32 values. Each list is its numbers of
candidates, known keywords, wanted keywords and wanted present ones; then each candidate's label, weight and source
bits; then each candidate's features.
"""

import json
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from training.corpus import TrainingError

Floats = NDArray[np.float32]
LABEL, WEIGHT, SOURCE_BITS = 0, 1, 2


@dataclass(frozen=True)
class Examples:
    names: list[str]
    sources: list[str]
    heads: NDArray[np.int64]
    """[lists, 4]"""
    facts: Floats
    """[candidates, 3]"""
    features: Floats

    def proposed_without(self, source: str | None) -> NDArray[np.bool_]:
        others = ~(1 << self.sources.index(source)) if source else -1
        return np.asarray(self.facts[:, SOURCE_BITS].astype(np.int64) & others != 0)

    def columns_without(self, source: str | None) -> list[int]:
        return [index for index, name in enumerate(self.names) if source not in name.partition(":")[0].split()]

    def first_lists(self, count: int) -> "Examples":
        rows = self.heads[:count, 0].sum()
        return replace(self, heads=self.heads[:count], facts=self.facts[:rows], features=self.features[:rows])


def read_examples(paths: list[Path]) -> Examples:
    headers, heads, facts, features = [], [], [], []
    for path in paths:
        with path.open("rb") as file:
            headers.append(json.loads(file.readline()))
            values = np.frombuffer(file.read(), np.float32)
        if headers[-1] != headers[0]:
            raise TrainingError(f"{path} has other features than {paths[0]}: write both again")
        at, width = 0, len(headers[0]["features"])
        while at < len(values):
            rows = int(values[at])
            middle = at + 4 + 3 * rows
            heads.append(values[at : at + 4])
            facts.append(values[at + 4 : middle].reshape(rows, 3))
            features.append(values[middle : (at := middle + rows * width)].reshape(rows, width))
    if not heads:
        raise TrainingError(f"{paths[0]} holds no examples")
    joined = np.concatenate(facts), np.concatenate(features)
    return Examples(headers[0]["features"], headers[0]["sources"], np.array(heads, np.int64), *joined)


def figures(examples: Examples, scores: Floats) -> dict[str, list[float]]:
    """Each figure for each paper that has it. The lists must be whole; a score below zero rules a candidate out."""
    found = defaultdict(list)
    is_present = examples.features[:, examples.names.index("text: present")] > 0
    start = 0
    for rows, known, wanted, wanted_present in examples.heads.tolist():
        order = start + np.argsort(-scores[start : start + rows])
        order, start = order[scores[order] >= 0], start + rows
        hits, present = examples.facts[order, LABEL], is_present[order]
        if known and wanted:
            found["completion F1@5"].append(200 * float(hits[:5].sum()) / (5 + wanted))
        if not known and wanted_present:
            found["present F1@5"].append(200 * float(hits[present][:5].sum()) / (5 + wanted_present))
        if not known and wanted > wanted_present:
            found["absent R@50"].append(100 * float(hits[~present][:50].sum()) / (wanted - wanted_present))
    return dict(found)
