"""Decodes titles in PyTorch without a cache: the reference for the exported step graph."""

import torch
from tokenizers import Tokenizer

from training.titles.examples import MAX_ABSTRACT_PIECES, MAX_KEYWORD_PIECES, MAX_TITLE_PIECES, plain
from training.titles.model import END, PAD, UNKNOWN, TitleModel


def source_pieces(abstract: str, keywords: list[str], tokenizer: Tokenizer) -> list[int]:
    listed = [piece for keyword in keywords for piece in tokenizer.encode(plain(keyword) + ";").ids]
    return [*listed[:MAX_KEYWORD_PIECES], END, *tokenizer.encode(plain(abstract)).ids[:MAX_ABSTRACT_PIECES], END]


@torch.no_grad()
def greedy_titles(model: TitleModel, sources: torch.Tensor) -> list[list[int]]:
    memory, _ = model.encode(sources)
    written = torch.full((len(sources), 1), PAD, device=sources.device)
    while written.shape[1] <= MAX_TITLE_PIECES and not (written == END).any(1).all():
        logits = model.logits(model.decode(written, memory, sources != PAD)[:, -1])
        logits[:, [PAD, UNKNOWN]] = -torch.inf
        written = torch.cat([written, logits.argmax(-1, keepdim=True)], 1)
    return [row[1 : [*row, END].index(END)] for row in written.tolist()]
