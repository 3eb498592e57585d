"""SGG for titles: a selector marks what the title will take from the abstract, and guides T5's decoder to it."""

from typing import Any, cast

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from training.batching import Batch
from training.layers import HIDDEN, feed_forward, padding_bias
from training.settings import Settings
from training.titles.t5 import Attention, Stack

PAD, END, UNKNOWN = 0, 1, 2
SELECTOR_WEIGHT = 2.0


class TitleModel(nn.Module):
    def __init__(self, shape: dict[str, Any], pieces: int, settings: Settings) -> None:
        super().__init__()
        size = shape["d_model"]
        self.guided, self.scale = settings.guider, size**-0.5
        self.pieces = nn.Embedding(pieces, size)
        self.encoder, self.decoder = Stack(shape, decodes=False), Stack(shape, decodes=True)
        self.selector = nn.Sequential(nn.LayerNorm(size), feed_forward(size, size // 2, 1, 0))
        self.guider = nn.Parameter(torch.zeros(size))
        self.dropout = nn.Dropout(settings.dropout)

    @staticmethod
    def _narrow(bias: Tensor) -> Tensor:
        kind = bias.device.type
        return bias.to(torch.get_autocast_dtype(kind)) if torch.is_autocast_enabled(kind) else bias

    def encode(self, pieces: Tensor, padded: bool = True) -> tuple[Tensor, Tensor]:
        """The guided states, and the selector's logit for each piece."""
        places = torch.arange(pieces.shape[1], device=pieces.device)
        bias = self._narrow(self.encoder.position_bias(places, places))
        if padded:
            bias = bias + self._narrow(padding_bias(pieces != PAD))
        states = self.dropout(self.pieces(pieces))
        for own, feed in zip(cast(list[Attention], self.encoder.own), self.encoder.feed, strict=True):
            states = states + self.dropout(own.among(states, bias))
            states = states + self.dropout(feed(states))
        states = self.encoder.norm(states)
        selected = self.selector(states)
        return (states + torch.sigmoid(selected) * self.guider if self.guided else states), selected[..., 0]

    def decode(self, written: Tensor, memory: Tensor, mask: Tensor) -> Tensor:
        places = torch.arange(written.shape[1], device=written.device)
        bias = self._narrow(self.decoder.position_bias(places, places).masked_fill(places > places[:, None], HIDDEN))
        memory, memory_bias = self._narrow(self.dropout(memory)), padding_bias(mask)
        states = self.dropout(self.pieces(written))
        for own, cross, feed in self.decoder.layers():
            states = states + self.dropout(own.among(states, bias))
            states = states + self.dropout(cross(cross.norm(states), cross.k(memory), cross.v(memory), memory_bias))
            states = states + self.dropout(feed(states))
        return states

    def logits(self, states: Tensor) -> Tensor:
        return F.linear(self.dropout(self.decoder.norm(states)) * self.scale, self.pieces.weight)

    def forward(self, batch: Batch) -> tuple[Tensor, dict[str, Tensor]]:
        pieces, title = batch["pieces"], batch["title"]
        mask = pieces != PAD
        memory, selected = self.encode(pieces)
        states = self.decode(F.pad(title, (1, -1), value=PAD), memory, mask).flatten(0, 1)[batch["steps"]]
        misses = F.binary_cross_entropy_with_logits(selected.float(), batch["selected"].float(), reduction="none")
        parts = {
            "title": F.cross_entropy(self.logits(states).float(), title.flatten()[batch["steps"]]),
            "selector": (misses * mask).sum() / mask.sum(),
        }
        return parts["title"] + SELECTOR_WEIGHT * parts["selector"], parts

    def freeze(self, layers: int) -> None:
        if layers:
            for part in (self.pieces, self.encoder.own[:layers], self.encoder.feed[:layers]):
                part.requires_grad_(False)

    @torch.no_grad()
    def load_base(self, base: dict[str, Tensor], rows: list[int]) -> None:
        self.pieces.weight.copy_(base["shared.weight"][rows])
        self.encoder.load_base(base, "encoder")
        self.decoder.load_base(base, "decoder")
