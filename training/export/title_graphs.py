"""The graphs of the title model: the guided encoder, and one decoding step with a key-value cache."""

from collections.abc import Iterator

import torch
from torch import Tensor

from training.export.tracing import Graph
from training.titles.model import TitleModel
from training.titles.steps import NEXT_PIECES, cross_cache, step


def title_graphs(model: TitleModel) -> Iterator[Graph]:
    layers, heads = len(model.decoder.own), model.decoder.layers()[0][0].heads
    head_size = model.pieces.embedding_dim // heads
    cross = [f"cross_{index}" for index in range(2 * layers)]
    past = [f"past_{index}" for index in range(2 * layers)]
    pieces = torch.ones(1, 9, dtype=torch.int32)
    yield Graph(
        "title-encoder", lambda pieces: tuple(cross_cache(model, pieces)), {"pieces": (pieces, {1: "pieces"})}, cross
    )

    def decode(previous: Tensor, parents: Tensor, *caches: Tensor) -> tuple[Tensor, ...]:
        chances, grown = step(model, previous, parents.long(), list(caches[: len(cross)]), list(caches[len(cross) :]))
        best, pieces = chances.topk(NEXT_PIECES)
        return best, pieces.int(), *grown

    beams = (torch.ones(4, dtype=torch.int32), {0: "beams"})
    keys = (torch.rand(heads, head_size, 9), {2: "pieces"})
    values = (torch.rand(heads, 9, head_size), {1: "pieces"})
    inputs = {
        "previous": beams,
        "parents": beams,
        **{name: values if index % 2 else keys for index, name in enumerate(cross)},
        **{name: (torch.rand(3, heads, 5, head_size), {0: "rows", 2: "written"}) for name in past},
    }
    yield Graph("title-decoder", decode, inputs, ["best", "best_pieces", *(f"next_{name}" for name in past)])
