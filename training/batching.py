"""Seeded batches of like length, shared out among the processes of a run."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch.utils.data import DataLoader, Dataset

Batch = dict[str, torch.Tensor]
Collate = Callable[[list[Any], np.random.Generator], Batch]
Plan = tuple[int, list[int]]
USUAL_PIECES = 250


def pad(arrays: Sequence[NDArray[Any]], multiple: int = 1, value: int = 0) -> torch.Tensor:
    length = -(-max(map(len, arrays)) // multiple) * multiple
    padded = np.full((len(arrays), length, *arrays[0].shape[1:]), value, np.int64)
    for row, array in enumerate(arrays):
        padded[row, : len(array)] = array
    return torch.from_numpy(padded)


def group_by_length(lengths: NDArray[Any], pieces: int) -> list[list[int]]:
    groups: list[list[int]] = [[]]
    for index in np.argsort(lengths).tolist():
        # Short papers have as many keywords as long ones, so they must not crowd a batch.
        if groups[-1] and (len(groups[-1]) + 1) * max(lengths[index], 150) > pieces:
            groups.append([])
        groups[-1].append(index)
    return groups


def endless_plans(lengths: NDArray[Any], pieces: int, seed: int) -> Iterator[Plan]:
    numbers = count()
    for epoch in count():
        random = np.random.default_rng([seed, epoch])
        groups = group_by_length(lengths * random.uniform(1, 1.1, len(lengths)), pieces)
        for index in random.permutation(len(groups)):
            yield next(numbers), groups[index]


class Batches(Dataset[Batch]):
    """A batch depends only on the seed and its plan, so a resumed run sees what an unbroken one would."""

    def __init__(self, examples: Sequence[Any], collate: Collate, seed: int, padded: bool = True) -> None:
        """Where padding costs nothing, papers are drawn whatever their length."""
        self.examples, self.collate, self.seed = examples, collate, seed
        self.lengths = np.array([len(example.pieces) if padded else USUAL_PIECES for example in examples])

    def __getitem__(self, plan: Plan) -> Batch:
        number, indices = plan
        return self.collate([self.examples[index] for index in indices], np.random.default_rng([self.seed, 1, number]))

    def once(self, pieces: int) -> list[Batch]:
        return [self[plan] for plan in enumerate(group_by_length(self.lengths, pieces))]

    def endless(self, pieces: int, step: int, rank: int, processes: int, workers: int) -> Iterator[Batch]:
        plans = islice(endless_plans(self.lengths, pieces, self.seed), step * processes + rank, None, processes)
        return iter(
            DataLoader(
                self,
                batch_size=None,
                sampler=plans,
                num_workers=workers,
                pin_memory=torch.cuda.is_available(),
                generator=torch.Generator(),
            )
        )
