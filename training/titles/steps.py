"""Decodes titles a piece at a time, for many beams of one paper."""

import torch
import torch.nn.functional as F
from torch import Tensor

from training.layers import HIDDEN, attend
from training.titles.model import TitleModel
from training.titles.t5 import MAX_DISTANCE, Attention

NEXT_PIECES = 16
"""How many continuations of each beam the search sees."""


def cross_cache(model: TitleModel, memory: Tensor) -> list[Tensor]:
    """For each layer, the keys as [heads, size, pieces] and the values as [heads, pieces, size]."""
    cache = []
    for _, cross, _ in model.decoder.layers():
        keys, values = (project(memory).reshape(memory.shape[0], cross.heads, -1) for project in (cross.k, cross.v))
        cache += [keys.permute(1, 2, 0), values.transpose(0, 1)]
    return cache


def _read(states: Tensor, cross: Attention, keys: Tensor, values: Tensor) -> Tensor:
    """All beams read one abstract, so they are the rows of one product."""
    size = cross.q.in_features
    query = cross.q(cross.norm(states)).reshape(-1, cross.heads, size // cross.heads).transpose(0, 1)
    return states + cross.o(((query @ keys).softmax(-1) @ values).transpose(0, 1).reshape(-1, size))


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
        states = _read(states, cross, *cross_caches[2 * index : 2 * index + 2])
        states = states + feed(states)
    return states, grown


def shared_step(
    model: TitleModel, previous: Tensor, distances: Tensor, cross_caches: list[Tensor], past: list[Tensor]
) -> tuple[Tensor, list[Tensor]]:
    """As `step`, over the cache of src/runtime/beam-cache.ts, in which beams share rows. It gives only the new rows.

    With no `past`, `previous` holds every piece of the beams.
    """
    stack = model.decoder
    back = stack.offsets[stack.buckets[torch.arange(MAX_DISTANCE, -1, -1)]]
    biases = torch.cat([torch.full_like(back[:1], HIDDEN), back])
    bias = F.embedding(distances + 1, biases).permute(2, 0, 1)[None]
    states, fresh = model.pieces(previous), []
    for index, (own, cross, feed) in enumerate(stack.layers()):
        normed = own.norm(states)
        fresh += [own.k(normed), own.v(normed)]
        keys, values = (
            (torch.cat([past[at], fresh[at]]) if past else fresh[at])[None] for at in (2 * index, 2 * index + 1)
        )
        states = states + own.o(attend(own.q(normed)[None], keys, values, bias, own.heads, scale=1.0)[0])
        states = _read(states, cross, *cross_caches[2 * index : 2 * index + 2])
        states = states + feed(states)
    return states, fresh
