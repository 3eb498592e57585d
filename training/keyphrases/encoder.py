"""The pretrained BERT-style encoder that DKPC, SGG and the phrase bank share."""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from training.keyphrases.examples import MAX_PIECES
from training.layers import attend, padding_bias

_BERT_NAMES = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "down_norm": "output.LayerNorm",
}


class EncoderLayer(nn.Module):
    def __init__(self, size: int, inner: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.heads = heads
        self.query, self.key, self.value, self.mix = (nn.Linear(size, size) for _ in range(4))
        self.up, self.down = nn.Linear(size, inner), nn.Linear(inner, size)
        self.mix_norm, self.down_norm = nn.LayerNorm(size, 1e-12), nn.LayerNorm(size, 1e-12)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, bias: Tensor | None) -> Tensor:
        narrow = states if bias is None else states.to(bias.dtype)
        mixed = attend(self.query(narrow), self.key(narrow), self.value(narrow), bias, self.heads)
        states = self.mix_norm(states + self.dropout(self.mix(mixed)))
        return self.down_norm(states + self.dropout(self.down(F.gelu(self.up(states)))))


class Encoder(nn.Module):
    def __init__(self, config: dict[str, Any], layers: int, dropout: float) -> None:
        super().__init__()
        size = config["hidden_size"]
        self.pieces = nn.Embedding(config["vocab_size"], size)
        self.positions = nn.Embedding(MAX_PIECES, size)
        self.norm = nn.LayerNorm(size, 1e-12)
        self.dropout = nn.Dropout(dropout)
        self.layers = nn.ModuleList(
            EncoderLayer(size, config["intermediate_size"], config["num_attention_heads"], dropout)
            for _ in range(min(layers, config["num_hidden_layers"]))
        )

    def forward(self, pieces: Tensor, padded: bool = True) -> Tensor:
        positions = self.positions(torch.arange(pieces.shape[1], device=pieces.device))
        states = self.dropout(self.norm(self.pieces(pieces) + positions))
        bias = padding_bias(pieces > 0) if padded else None
        if bias is not None and torch.is_autocast_enabled(pieces.device.type):
            bias = bias.to(torch.get_autocast_dtype(pieces.device.type))
        for layer in self.layers:
            states = layer(states, bias)
        return states

    def load_base(self, base: dict[str, Tensor]) -> None:
        positions = base["embeddings.position_embeddings.weight"] + base["embeddings.token_type_embeddings.weight"][0]
        # Positions past the base model's start as repeats of its later half.
        later = positions[len(positions) // 2 :]
        weights = {
            "pieces.weight": base["embeddings.word_embeddings.weight"],
            "positions.weight": torch.cat([positions, later.repeat(MAX_PIECES // len(later), 1)])[:MAX_PIECES],
        }
        for kind in ("weight", "bias"):
            weights[f"norm.{kind}"] = base[f"embeddings.LayerNorm.{kind}"]
            for index in range(len(self.layers)):
                for ours, theirs in _BERT_NAMES.items():
                    weights[f"layers.{index}.{ours}.{kind}"] = base[f"encoder.layer.{index}.{theirs}.{kind}"]
        self.load_state_dict(weights)
