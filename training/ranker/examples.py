"""Reads the candidate lists that `scripts/ranker-examples.ts` writes, and scores a ranking of them.

A file is one line of JSON that names the features and sources, and then float32 values. Each list is its numbers of
candidates, known keywords, wanted keywords and wanted present ones, and its kind of body; then each candidate's label,
weight and source bits; then each candidate's features. A last list that was cut short is left out.
"""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from training.corpus import TrainingError

Floats = NDArray[np.float32]
Figures = dict[str, list[float]]
LABEL, WEIGHT, SOURCE_BITS = 0, 1, 2
ROWS, KNOWN, BODY_KIND, HEAD_SIZE = 0, 1, 4, 5
BODY_KINDS = ("none", "whole", "draft")


@dataclass(frozen=True)
class Examples:
    names: list[str]
    sources: list[str]
    heads: NDArray[np.int64]
    """[lists, 5]"""
    facts: Floats
    """[candidates, 3]"""
    features: Floats

    def papers(self, body: str) -> int:
        return int(((self.heads[:, KNOWN] == 0) & (self.heads[:, BODY_KIND] == BODY_KINDS.index(body))).sum())

    def proposed_without(self, parts: Collection[str]) -> NDArray[np.bool_]:
        others = sum(1 << bit for bit, source in enumerate(self.sources) if source not in parts)
        return np.asarray(self.facts[:, SOURCE_BITS].astype(np.int64) & others != 0)

    def names_without(self, parts: Collection[str]) -> list[str]:
        """A feature's name begins with the parts that it needs."""
        return [name for name in self.names if set(name.partition(":")[0].split()).isdisjoint(parts)]


def read_examples(paths: list[Path]) -> Examples:
    headers, heads, facts, features = [], [], [], []
    for path in paths:
        with path.open("rb") as file:
            headers.append(json.loads(file.readline()))
            # Mapped, so that several GB are not held twice while they are joined.
            stored = np.memmap(path, mode="r")[file.tell() :]
        values = np.frombuffer(stored, np.float32, len(stored) // 4)
        if headers[-1] != headers[0]:
            raise TrainingError(f"{path} has other features than {paths[0]}: write both again")
        at, width = 0, len(headers[0]["features"])
        while at < len(values) and at + HEAD_SIZE + (rows := int(values[at])) * (3 + width) <= len(values):
            middle = at + HEAD_SIZE + 3 * rows
            heads.append(values[at : at + HEAD_SIZE])
            facts.append(values[at + HEAD_SIZE : middle].reshape(rows, 3))
            features.append(values[middle : (at := middle + rows * width)].reshape(rows, width))
    if not heads:
        raise TrainingError(f"{paths[0]} holds no examples")
    joined = np.concatenate(facts), np.concatenate(features)
    return Examples(headers[0]["features"], headers[0]["sources"], np.array(heads, np.int64), *joined)


def figures(examples: Examples, scores: Floats, body: str = "none") -> Figures:
    """Each figure for each paper that has it, with one kind of body.

    The lists must be whole. A score below zero rules a candidate out.
    """
    found = defaultdict(list)
    is_present = examples.features[:, examples.names.index("text: present")] > 0
    end = 0
    for rows, known, wanted, wanted_present, kind in examples.heads.tolist():
        start, end = end, end + rows
        if BODY_KINDS[kind] != body or not wanted:
            continue
        order = start + np.argsort(-scores[start:end])
        order = order[scores[order] >= 0]
        hits, present = examples.facts[order, LABEL], is_present[order]
        found["completion F1@5" if known else "all F1@5"].append(200 * float(hits[:5].sum()) / (5 + wanted))
        if known:
            continue
        found["candidate recall"].append(100 * float(hits.sum()) / wanted)
        if wanted_present:
            found["present F1@5"].append(200 * float(hits[present][:5].sum()) / (5 + wanted_present))
        if wanted > wanted_present:
            found["absent R@50"].append(100 * float(hits[~present][:50].sum()) / (wanted - wanted_present))
    return dict(found)
