"""Draws the known keywords and the masked ones anew at each visit, and lays out the targets."""

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from training.batching import Batch, pad
from training.keyphrases.examples import FIRST, LAST, STEM, WORD, Example
from training.keyphrases.lexicon import MAX_PHRASE_WORDS

MAX_KEYWORDS = 10
EMPTY_LIST_SHARE = 0.3
NO_TITLE_SHARE = 0.05
MASKING_SHARE = 0.25


def _known_count(keywords: int, random: np.random.Generator) -> int:
    if keywords < 2 or random.random() < EMPTY_LIST_SHARE:
        return 0
    if random.random() < 0.3:
        return int(random.integers(1, keywords))
    return 1 if keywords < 4 else 2 if keywords < 6 else 3  # DKPC, equation 15


def _without_title(example: Example) -> Example:
    if not example.title_words:
        return example
    cut = int(example.words[example.title_words - 1, LAST])
    words = example.words[example.title_words :].copy()
    words[:, FIRST:] -= cut
    return example._replace(pieces=np.delete(example.pieces, np.s_[1 : cut + 1]), words=words, title_words=0)


def _starts(stems: Tensor, keyword_stems: Tensor) -> Tensor:
    """[papers, keywords, source words]: whether the keyword begins there."""
    windows = F.pad(stems, (0, MAX_PHRASE_WORDS - 1)).unfold(1, MAX_PHRASE_WORDS, 1)
    found = (keyword_stems[:, :, :1] > 0).expand(-1, -1, stems.shape[1])
    for offset in range(MAX_PHRASE_WORDS):
        wanted = keyword_stems[:, :, offset, None]
        found = found & ((windows[:, None, :, offset] == wanted) | (wanted == 0))
    return found


def _steps(chosen: Tensor, lengths: Tensor) -> Tensor:
    """The flat indices of the decoder steps that count: each chosen keyword's words, then its end."""
    return (chosen[..., None] & (torch.arange(MAX_PHRASE_WORDS + 1) <= lengths[..., None])).flatten().nonzero()[:, 0]


def collate(examples: list[Example], random: np.random.Generator, mask_piece: int | None) -> Batch:
    """Without a `mask_piece` the text stays whole, as validation needs it."""
    if mask_piece is not None:
        examples = [_without_title(one) if random.random() < NO_TITLE_SHARE else one for one in examples]
    orders = [random.permutation(len(example.keywords))[:MAX_KEYWORDS] for example in examples]
    pieces = pad([example.pieces for example in examples], 16)
    words = pad([example.words for example in examples], 8)
    keywords = pad([example.keywords[order] for example, order in zip(examples, orders, strict=True)])
    phrases = pad([example.phrases[order] for example, order in zip(examples, orders, strict=True)], value=-1)
    lengths = (keywords[..., STEM] > 0).sum(-1)
    counts = torch.tensor([_known_count(len(order), random) for order in orders])
    known = torch.arange(keywords.shape[1]) < counts[:, None]

    if mask_piece is not None:
        # KPDrop: a present keyword that is masked becomes an absent one to learn from.
        drawn = (random.random((len(examples), 1)) < MASKING_SHARE) & (random.random(lengths.shape) < 0.5)
        hits = _starts(words[..., STEM], keywords[..., STEM]) & torch.from_numpy(drawn)[..., None]
        piece_view, word_view, length_view = pieces.numpy(), words.numpy(), lengths.numpy()
        for paper, keyword, start in hits.nonzero().tolist():
            span = word_view[paper, start : start + length_view[paper, keyword]]
            piece_view[paper, span[0, FIRST] : span[-1, LAST] + 1] = mask_piece
            span[:, WORD] = span[:, STEM] = -1

    starts = _starts(words[..., STEM], keywords[..., STEM])
    return {
        "pieces": pieces,
        "words": words,
        "keywords": keywords,
        "phrases": phrases,
        "known": known,
        "starts": starts,
        "dkpc_steps": _steps((lengths > 0) & ~known, lengths),
        "sgg_steps": _steps((lengths > 0) & ~starts.any(-1), lengths),
    }
