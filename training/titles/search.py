"""Decodes titles in PyTorch."""

import torch
from tokenizers import Tokenizer

from training.titles.examples import MAX_ABSTRACT_PIECES, MAX_KEYWORD_PIECES, MAX_TITLE_PIECES, plain
from training.titles.model import END, PAD, TitleModel
from training.titles.steps import cross_cache, step

WIDTH = 14
"""As in `src/runtime/title-search.ts`."""


def source_pieces(abstract: str, keywords: list[str], tokenizer: Tokenizer) -> list[int]:
    listed = [piece for keyword in keywords for piece in tokenizer.encode(plain(keyword) + ";").ids]
    return [*listed[:MAX_KEYWORD_PIECES], END, *tokenizer.encode(plain(abstract)).ids[:MAX_ABSTRACT_PIECES], END]


@torch.no_grad()
def greedy_title(model: TitleModel, source: list[int], usual: list[int]) -> tuple[list[int], list[float]]:
    """Its pieces and their probabilities. Without a cache, so that it checks the exported step graph."""
    pieces, choices = torch.tensor([source]), torch.tensor(sorted({*source, *usual}))
    memory, written, chances = model.encode(pieces)[0], [PAD], []
    while len(written) <= MAX_TITLE_PIECES and written[-1] != END:
        states = model.decode(torch.tensor([written]), memory, pieces != PAD)[0, -1]
        chance, place = model.logits(states)[choices].softmax(-1).max(0)
        written.append(int(choices[place]))
        chances.append(chance.item())
    return written[1:], chances


@torch.no_grad()
def beam_titles(model: TitleModel, source: list[int], width: int = WIDTH) -> list[list[int]]:
    """With a cache, and a beam that ends gives up its place: the work that the extension does, for timing."""
    cross = cross_cache(model, torch.tensor([source]))
    heads, size, _ = cross[0].shape
    past = [torch.zeros(1, heads, 0, size) for _ in cross]
    written, parents, totals = torch.tensor([[PAD]]), torch.tensor([0]), torch.zeros(1)
    ended: list[list[int]] = []
    while len(written) and written.shape[1] <= MAX_TITLE_PIECES:
        states, past = step(model, written[:, -1], parents, cross, past)
        chances = model.logits(states).log_softmax(-1)
        totals, places = (chances + totals[:, None]).flatten().topk(width - len(ended))
        parents, pieces = places // chances.shape[1], places % chances.shape[1]
        written, going = torch.cat([written[parents], pieces[:, None]], 1), pieces != END
        ended += written[~going, 1:-1].tolist()
        written, parents, totals = written[going], parents[going], totals[going]
    return ended
