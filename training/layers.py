"""Layers that several networks use, written so that they trace to ONNX with free shapes."""

from typing import Any, cast

import torch
import torch.nn.functional as F
from torch import Tensor, nn

HIDDEN = -1e4
"""Added to a score to rule it out; finite, so that a row with nothing to see gives no NaN."""


class _FusedAttention(torch.autograd.Function):
    """Exports as ONNX Runtime's own operator, which copies far less. A scale of 0 is the usual one."""

    @staticmethod
    def forward(
        _: Any, query: Tensor, key: Tensor, value: Tensor, bias: Tensor | None, heads: int, scale: float
    ) -> Tensor:
        return _attend(query, key, value, bias, heads, scale or None)

    @staticmethod
    def symbolic(graph: Any, query: Any, key: Any, value: Any, bias: Any, heads: int, scale: float) -> Any:
        unused = graph.op("prim::Constant").setType(torch._C.OptionalType.ofTensor())
        inputs = [query, key, value, *([] if bias is None else [unused, unused, bias])]
        fused = graph.op("com.microsoft::MultiHeadAttention", *inputs, num_heads_i=heads, scale_f=scale)
        return fused.setType(query.type())


def attend(
    query: Tensor, key: Tensor, value: Tensor, bias: Tensor | None, heads: int, scale: float | None = None
) -> Tensor:
    """Multi-head attention over tensors of [batch, positions, size]."""
    # The fused operator takes a bias only where it has a row for each query, as T5's has and padding's has not.
    if torch.onnx.is_in_onnx_export() and (bias is None or bias.shape[1] == heads > 1):
        return cast(Tensor, _FusedAttention.apply(query, key, value, bias, heads, scale or 0.0))  # type: ignore[no-untyped-call]
    return _attend(query, key, value, bias, heads, scale)


def _attend(query: Tensor, key: Tensor, value: Tensor, bias: Tensor | None, heads: int, scale: float | None) -> Tensor:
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
