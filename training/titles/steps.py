"""Decodes titles a piece at a time, for many beams of one paper."""

import torch
from torch import Tensor

from training.titles.model import TitleModel

NEXT_PIECES = 12
"""How many continuations of each beam the search sees."""


def cross_cache(model: TitleModel, pieces: Tensor) -> list[Tensor]:
    """For each layer, the keys as [heads, size, pieces] and the values as [heads, pieces, size]."""
    memory = model.encode(pieces, padded=False)[0][0]
    cache = []
    for _, cross, _ in model.decoder.layers():
        keys, values = (project(memory).reshape(memory.shape[0], cross.heads, -1) for project in (cross.k, cross.v))
        cache += [keys.permute(1, 2, 0), values.transpose(0, 1)]
    return cache


def step(
    model: TitleModel, previous: Tensor, parents: Tensor, cross_caches: list[Tensor], past: list[Tensor]
) -> tuple[Tensor, list[Tensor]]:
    """Each beam's last state, and `past` with the parents' rows grown by one piece."""
    places = torch.arange(past[0].shape[2] + 1, device=previous.device)
    bias = model.decoder.position_bias(places[-1:], places)
    states, grown = model.pieces(previous), []
    for index, (own, cross, feed) in enumerate(model.decoder.layers()):
        normed, size = own.norm(states), model.pieces.embedding_dim
        query, key, value = (
            part(normed).reshape(-1, own.heads, 1, size // own.heads) for part in (own.q, own.k, own.v)
        )
        keys = torch.cat([past[2 * index][parents], key], 2)
        values = torch.cat([past[2 * index + 1][parents], value], 2)
        grown += [keys, values]
        states = states + own.o(((query @ keys.transpose(2, 3) + bias).softmax(-1) @ values).reshape(-1, size))
        # All beams read one abstract, so they are the rows of one product.
        query = cross.q(cross.norm(states)).reshape(-1, own.heads, size // own.heads).transpose(0, 1)
        mixed = (query @ cross_caches[2 * index]).softmax(-1) @ cross_caches[2 * index + 1]
        states = states + cross.o(mixed.transpose(0, 1).reshape(-1, size))
        states = states + feed(states)
    return states, grown
