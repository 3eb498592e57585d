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
    size = model.pieces.embedding_dim

    def encode(pieces: Tensor, choices: Tensor) -> tuple[Tensor, ...]:
        return (model.pieces(choices) * model.scale).T, *cross_cache(model, pieces)

    source = {
        "pieces": (torch.ones(1, 9, dtype=torch.int32), {1: "pieces"}),
        "choices": (torch.ones(20, dtype=torch.int32), {0: "choices"}),
    }
    yield Graph("title-encoder", encode, source, ["choice_vectors", *cross], signed=True)

    def decode(previous: Tensor, parents: Tensor, choice_vectors: Tensor, *caches: Tensor) -> tuple[Tensor, ...]:
        states, grown = step(model, previous, parents.long(), list(caches[: len(cross)]), list(caches[len(cross) :]))
        best, places = (model.decoder.norm(states) @ choice_vectors).log_softmax(-1).topk(NEXT_PIECES)
        return best, places.int(), *grown

    beams = (torch.ones(4, dtype=torch.int32), {0: "beams"})
    keys = (torch.rand(heads, head_size, 9), {2: "pieces"})
    values = (torch.rand(heads, 9, head_size), {1: "pieces"})
    inputs = {
        "previous": beams,
        "parents": beams,
        "choice_vectors": (torch.rand(size, 20), {1: "choices"}),
        **{name: values if index % 2 else keys for index, name in enumerate(cross)},
        **{name: (torch.rand(3, heads, 5, head_size), {0: "rows", 2: "written"}) for name in past},
    }
    yield Graph("title-decoder", decode, inputs, ["best", "best_places", *(f"next_{name}" for name in past)])
