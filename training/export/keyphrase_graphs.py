"""The graphs of the keyphrase networks. Indices are 32-bit, which JavaScript has arrays of plain numbers for."""

from collections.abc import Iterator

import torch
from torch import Tensor

from training.export.tracing import Graph
from training.keyphrases.generator import Context, Generator
from training.keyphrases.lexicon import END, WORD_PIECES
from training.keyphrases.model import KeyphraseModel
from training.keyphrases.search import SHORTLIST, step
from training.keyphrases.terms import CUES

BANK_PHRASES = 250


def _ids(*shape: int) -> Tensor:
    return torch.ones(shape, dtype=torch.int32)


def _everywhere(values: Tensor) -> Tensor:
    return torch.ones_like(values[..., 0]) > 0


def _flat(context: Context) -> tuple[Tensor, ...]:
    return context.state[0], context.memory, context.pointer_keys, *context.attended


def _context_names(generator: Generator) -> list[str]:
    return ["states", "memory", "pointer_keys", *(f"attended_{index}" for index in range(2 * len(generator.layers)))]


def _step_graph(name: str, generator: Generator, inhibits: bool) -> Graph:
    size, word_size = generator.size, generator.word_query.out_features
    attended = _context_names(generator)[3:]
    inputs = {
        "states": (torch.rand(3, size), {0: "rows"}),
        "memory": (torch.rand(1, 9, size), {1: "words"}),
        "pointer_keys": (torch.rand(1, 9, word_size), {1: "words"}),
        **{name: (torch.rand(1, 11, size), {1: "places"}) for name in attended},
        "parents": (_ids(4), {0: "beams"}),
        "previous": (_ids(4), {0: "beams"}),
        "chances": (torch.rand(4), {0: "beams"}),
        "width": (_ids(1), {}),
        "source_choices": (_ids(9), {0: "words"}),
        "choice_stems": (_ids(13), {0: "choices"}),
        "choice_ids": (_ids(13), {0: "choices"}),
        "choice_vectors": (torch.rand(13, word_size), {0: "choices"}),
        "word_chances": (torch.rand(len(generator.word_bias)), {}),
        **({"choice_marks": (torch.rand(2, 13), {1: "choices"})} if inhibits else {}),
    }

    def function(*values: Tensor) -> tuple[Tensor, ...]:
        fed = dict(zip(inputs, values, strict=True))
        stems, previous, source = fed["choice_stems"], fed["previous"].long(), fed["source_choices"].long()
        context = Context(fed["states"], fed["memory"], fed["pointer_keys"], [fed[name] for name in attended])
        choices = (fed["choice_ids"].long(), fed["choice_vectors"], fed["word_chances"], fed.get("choice_marks"))
        states = fed["states"][fed["parents"].long()]
        states, following = step(generator, context, states, previous, stems[previous], stems[source], source, *choices)
        following = following * fed["chances"][:, None]
        best, places = following[:, END + 1 :].flatten().topk(fed["width"].long()[0])  # type: ignore[arg-type]
        return states, following[:, END], best, places.int()

    return Graph(name, function, inputs, ["next_states", "ended", "best", "best_places"])


def keyphrase_graphs(model: KeyphraseModel) -> Iterator[Graph]:
    """The model's vectors must be folded."""
    size, topics = model.settings.word_size, model.topics
    words = (torch.rand(1, 9, size), {1: "words"})
    summary: tuple[Tensor, dict[int, str]] = (torch.rand(1, 2 * size), {})
    known = (torch.rand(1, 3, size), {1: "known"})

    def read(
        states: Tensor, first: Tensor, last: Tensor, cues: Tensor, ids: Tensor, terms: Tensor, weights: Tensor
    ) -> tuple[Tensor, ...]:
        topic = topics.summarise(terms, weights)
        chances = topics.word_chances(topic, topics.words)
        places = (first[None].long(), last[None].long(), cues[None], ids[None].long())
        words, summary = model.read(states, _everywhere(states), *places, topic, chances)
        return words, summary, chances[0], chances[0].topk(min(SHORTLIST, len(topics.words))).indices.int()

    def word_vectors(ids: Tensor, spellings: Tensor) -> tuple[Tensor, ...]:
        vectors, count = topics.words[ids.long()], spellings.shape[0]
        return (torch.cat([vectors[:count] + topics.spelled(model.encoder.pieces, spellings), vectors[count:]]),)

    def bank(summary: Tensor, known: Tensor) -> tuple[Tensor, ...]:
        query = topics.ask(summary[:, :size], known, _everywhere(known))
        chances = (query @ topics.phrases.T + topics.phrase_prior).log_softmax(-1)[0]
        return chances, chances.topk(min(BANK_PHRASES, len(topics.phrases))).indices.int(), query

    def dkpc_start(words: Tensor, summary: Tensor, known: Tensor, marks: Tensor) -> tuple[Tensor, ...]:
        return _flat(model.dkpc(words, summary, known, _everywhere(known), marks))

    def sgg_start(words: Tensor, summary: Tensor) -> tuple[Tensor, ...]:
        runs, absent, context = model.sgg(words, summary, _everywhere(words))
        return runs.exp(), absent.exp(), *_flat(context)

    places = (_ids(9), {0: "words"})
    yield Graph(
        "encoder",
        lambda pieces: (model.encoder(pieces, padded=False),),
        {"pieces": (_ids(1, 11), {1: "pieces"})},
        ["states"],
        signed=True,
    )
    yield Graph(
        "group-encoder",
        lambda pieces: (model.encoder(pieces),),
        {"pieces": (_ids(2, 11), {0: "papers", 1: "pieces"})},
        ["states"],
        signed=True,
    )
    yield Graph(
        "read",
        read,
        {
            "states": (torch.rand(1, 11, model.from_states.in_features), {1: "pieces"}),
            "first": places,
            "last": places,
            "cues": (torch.rand(9, CUES), {0: "words"}),
            "ids": places,
            "terms": (_ids(7), {0: "terms"}),
            "weights": (torch.rand(7), {0: "terms"}),
        },
        ["words", "summary", "word_chances", "shortlist"],
    )
    yield Graph(
        "word-vectors",
        word_vectors,
        {"ids": (_ids(7), {0: "words"}), "spellings": (_ids(3, WORD_PIECES), {0: "first_words"})},
        ["vectors"],
    )
    yield Graph(
        "phrase-vectors",
        lambda means: (topics.compose(means),),
        {"means": (torch.rand(3, size), {0: "phrases"})},
        ["vectors"],
    )
    yield Graph("bank", bank, {"summary": summary, "known": known}, ["chances", "best", "query"])
    yield Graph(
        "dkpc-start",
        dkpc_start,
        {"words": words, "summary": summary, "known": known, "marks": (torch.rand(1, 9, 2), {1: "words"})},
        _context_names(model.dkpc.generator),
    )
    yield _step_graph("dkpc-step", model.dkpc.generator, model.dkpc.learns_inhibition)
    yield Graph(
        "sgg-start",
        sgg_start,
        {"words": words, "summary": summary},
        ["runs", "absent", *_context_names(model.sgg.generator)],
    )
    yield _step_graph("sgg-step", model.sgg.generator, False)
