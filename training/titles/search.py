"""Decodes titles in PyTorch."""

import torch
from tokenizers import Tokenizer

from training.titles.examples import MAX_ABSTRACT_PIECES, MAX_KEYWORD_PIECES, MAX_TITLE_PIECES, plain
from training.titles.model import END, PAD, UNKNOWN, TitleModel
from training.titles.steps import cross_cache, step

WIDTH = 14
"""As in `src/runtime/title-search.ts`."""


def source_pieces(abstract: str, keywords: list[str], tokenizer: Tokenizer) -> list[int]:
    listed = [piece for keyword in keywords for piece in tokenizer.encode(plain(keyword) + ";").ids]
    return [*listed[:MAX_KEYWORD_PIECES], END, *tokenizer.encode(plain(abstract)).ids[:MAX_ABSTRACT_PIECES], END]


@torch.no_grad()
def greedy_titles(model: TitleModel, sources: torch.Tensor) -> list[list[int]]:
    """Without a cache, so that it checks the exported step graph."""
    memory, _ = model.encode(sources)
    written = torch.full((len(sources), 1), PAD, device=sources.device)
    while written.shape[1] <= MAX_TITLE_PIECES and not (written == END).any(1).all():
        logits = model.logits(model.decode(written, memory, sources != PAD)[:, -1])
        logits[:, [PAD, UNKNOWN]] = -torch.inf
        written = torch.cat([written, logits.argmax(-1, keepdim=True)], 1)
    return [row[1 : [*row, END].index(END)] for row in written.tolist()]


@torch.no_grad()
def beam_titles(model: TitleModel, source: list[int], width: int = WIDTH) -> list[list[int]]:
    """With a cache, and a beam that ends gives up its place: the work that the extension does, for timing."""
    cross = cross_cache(model, torch.tensor([source]))
    heads, size, _ = cross[0].shape
    past = [torch.zeros(1, heads, 0, size) for _ in cross]
    written, parents, totals = torch.tensor([[PAD]]), torch.tensor([0]), torch.zeros(1)
    ended: list[list[int]] = []
    while len(written) and written.shape[1] <= MAX_TITLE_PIECES:
        chances, past = step(model, written[:, -1], parents, cross, past)
        totals, places = (chances + totals[:, None]).flatten().topk(width - len(ended))
        parents, pieces = places // chances.shape[1], places % chances.shape[1]
        written, going = torch.cat([written[parents], pieces[:, None]], 1), pieces != END
        ended += written[~going, 1:-1].tolist()
        written, parents, totals = written[going], parents[going], totals[going]
    return ended
