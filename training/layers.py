"""Layers that several networks use, written so that they trace to ONNX with free shapes."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

HIDDEN = -1e4
"""Added to a score to rule it out; finite, so that a row with nothing to see gives no NaN."""


def attend(
    query: Tensor, key: Tensor, value: Tensor, bias: Tensor | None, heads: int, scale: float | None = None
) -> Tensor:
    """Multi-head attention over tensors of [batch, positions, size]."""

    def split(states: Tensor) -> Tensor:
        return states.reshape(states.shape[0], states.shape[1], heads, -1).transpose(1, 2)

    mask = None if bias is None else bias.to(query.dtype)
    mixed = F.scaled_dot_product_attention(split(query), split(key), split(value), mask, scale=scale)
    return mixed.transpose(1, 2).flatten(2)


def padding_bias(mask: Tensor) -> Tensor:
    return torch.where(mask, 0.0, HIDDEN)[:, None, None, :]


def masked_mean(values: Tensor, mask: Tensor) -> Tensor:
    """The mean over the last axis but one, and zero where the mask is empty."""
    weights = mask.to(values.dtype)[..., None]
    return (values * weights).sum(-2) / weights.sum(-2).clamp(min=1)


def feed_forward(size: int, inner: int, out: int, dropout: float) -> nn.Sequential:
    return nn.Sequential(nn.Linear(size, inner), nn.GELU(), nn.Dropout(dropout), nn.Linear(inner, out))
