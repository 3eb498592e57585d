"""The graphs of the title model: the guided encoder, and one decoding step with a key-value cache and one without."""

from collections.abc import Iterator

import torch
from torch import Tensor

from training.export.tracing import Graph
from training.titles.model import TitleModel
from training.titles.steps import NEXT_PIECES, cross_cache, shared_step

STAGE_LAYERS = 3


def _states(model: TitleModel) -> tuple[Tensor, dict[int, str]]:
    return torch.rand(1, 9, model.pieces.embedding_dim), {1: "pieces"}


def _encoder_stages(model: TitleModel) -> Iterator[Graph]:
    """A graph blocks its process while it runs, so the encoder is cut into stages that other requests can pass."""
    for stage, first in enumerate(range(0, len(model.encoder.own), STAGE_LAYERS)):

        def run(given: Tensor, first: int = first) -> tuple[Tensor, ...]:
            return (model.run_layers(given if first else model.pieces(given), slice(first, first + STAGE_LAYERS)),)

        pieces = (torch.ones(1, 9, dtype=torch.int32), {1: "pieces"})
        yield Graph(f"title-stage-{stage}", run, {"states": _states(model)} if first else {"pieces": pieces}, ["next"])


def title_graphs(model: TitleModel, usual: list[int]) -> Iterator[Graph]:
    """The decoder scores the `usual` pieces, and then those that only the source has."""
    layers, heads = len(model.decoder.own), model.decoder.layers()[0][0].heads
    head_size = model.pieces.embedding_dim // heads
    cross = [f"cross_{index}" for index in range(2 * layers)]
    past = [f"past_{index}" for index in range(2 * layers)]
    size = model.pieces.embedding_dim

    yield from _encoder_stages(model)

    def encode(states: Tensor, own: Tensor) -> tuple[Tensor, ...]:
        memory, selected = model.select(states)
        return selected[0].sigmoid(), model.head(own).T, memory[0], *cross_cache(model, memory[0])

    source = {"states": _states(model), "own": (torch.ones(20, dtype=torch.int32), {0: "own"})}
    yield Graph("title-encoder", encode, source, ["selected", "own_vectors", "memory", *cross])

    def likeliest(states: Tensor, own_vectors: Tensor) -> tuple[Tensor, Tensor]:
        states = model.decoder.norm(states)
        logits = torch.cat([states @ model.head(torch.tensor(usual)).T, states @ own_vectors], -1)
        best, places = logits.log_softmax(-1).topk(NEXT_PIECES)
        return best, places.int()

    def decode(previous: Tensor, distances: Tensor, own_vectors: Tensor, *caches: Tensor) -> tuple[Tensor, ...]:
        states, fresh = shared_step(model, previous, distances, list(caches[: len(cross)]), list(caches[len(cross) :]))
        return *likeliest(states, own_vectors), torch.stack(fresh)

    keys = (torch.rand(heads, head_size, 9), {2: "pieces"})
    values = (torch.rand(heads, 9, head_size), {1: "pieces"})
    inputs = {
        "previous": (torch.ones(4, dtype=torch.int32), {0: "beams"}),
        "distances": (torch.ones(4, 7, dtype=torch.int32), {0: "beams", 1: "places"}),
        "own_vectors": (torch.rand(size, 20), {1: "own"}),
        **{name: values if index % 2 else keys for index, name in enumerate(cross)},
        **{name: (torch.rand(3, size), {0: "rows"}) for name in past},
    }
    yield Graph("title-decoder", decode, inputs, ["best", "best_places", "fresh"])

    def recompute(
        pieces: Tensor, distances: Tensor, ends: Tensor, own_vectors: Tensor, memory: Tensor
    ) -> tuple[Tensor, ...]:
        states, _ = shared_step(model, pieces, distances, cross_cache(model, memory), [])
        return likeliest(states[ends.long()], own_vectors)

    inputs = {
        "pieces": (torch.ones(7, dtype=torch.int32), {0: "rows"}),
        "distances": (torch.ones(7, 7, dtype=torch.int32), {0: "rows", 1: "rows"}),
        "ends": (torch.ones(4, dtype=torch.int32), {0: "beams"}),
        "own_vectors": inputs["own_vectors"],
        "memory": (torch.rand(9, size), {0: "pieces"}),
    }
    yield Graph("title-recomputing-decoder", recompute, inputs, ["best", "best_places"])
