"""Draws the known keywords and the masked ones anew at each visit, and lays out the targets."""

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from training.batching import Batch, pad
from training.keyphrases.examples import FIRST, LAST, STEM, WORD, Example
from training.keyphrases.lexicon import MAX_PHRASE_WORDS, UNKNOWN, Lexicon
from training.keyphrases.terms import Terms

MAX_KEYWORDS = 10
EMPTY_LIST_SHARE = 0.3
NO_TITLE_SHARE = 0.05
MASKING_SHARE = 0.15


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


def _keywords(examples: list[Example], random: np.random.Generator) -> Batch:
    """In a new order, with the known ones first."""
    orders = [random.permutation(len(example.keywords))[:MAX_KEYWORDS] for example in examples]
    keywords = pad([example.keywords[order] for example, order in zip(examples, orders, strict=True)])
    phrases = pad([example.phrases[order] for example, order in zip(examples, orders, strict=True)], value=-1)
    counts = torch.tensor([_known_count(len(order), random) for order in orders])
    return {"keywords": keywords, "phrases": phrases, "known": torch.arange(keywords.shape[1]) < counts[:, None]}


def _bags(stems: Tensor, examples: list[Example], terms: Terms) -> Batch:
    ids, weights, papers = terms.weigh(stems.numpy(), np.array([example.title_words for example in examples]))
    arrays = {"terms": ids, "term_weights": weights, "term_starts": np.searchsorted(papers, np.arange(len(stems)))}
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


def collate_topics(examples: list[Example], random: np.random.Generator, lexicon: Lexicon) -> Batch:
    stems = pad([example.words[:, STEM] for example in examples])
    return _keywords(examples, random) | _bags(stems, examples, lexicon.terms)


def collate(examples: list[Example], random: np.random.Generator, lexicon: Lexicon, masking: bool) -> Batch:
    if masking:
        examples = [_without_title(one) if random.random() < NO_TITLE_SHARE else one for one in examples]
    pieces = pad([example.pieces for example in examples], 8)
    words = pad([example.words for example in examples], 8)
    batch = _keywords(examples, random)
    keywords, known = batch["keywords"], batch["known"]
    lengths = (keywords[..., STEM] > 0).sum(-1)

    if masking:
        # KPDrop: a present keyword that is masked becomes an absent one to learn from.
        drawn = (random.random((len(examples), 1)) < MASKING_SHARE) & (random.random(lengths.shape) < 0.5)
        hits = _starts(words[..., STEM], keywords[..., STEM]) & torch.from_numpy(drawn)[..., None]
        piece_view, word_view, length_view = pieces.numpy(), words.numpy(), lengths.numpy()
        for paper, keyword, start in hits.nonzero().tolist():
            span = word_view[paper, start : start + length_view[paper, keyword]]
            piece_view[paper, span[0, FIRST] : span[-1, LAST] + 1] = lexicon.piece_ids["[MASK]"]
            span[:, WORD] = span[:, STEM] = -1

    starts = _starts(words[..., STEM], keywords[..., STEM])
    cues = [
        lexicon.terms.cues(row, one.title_words) for row, one in zip(words[..., STEM].numpy(), examples, strict=True)
    ]
    ids = [[lexicon.ids_by_hash.get(word, UNKNOWN) for word in row] for row in words[..., WORD].tolist()]
    return {
        **batch,
        **_bags(words[..., STEM], examples, lexicon.terms),
        "pieces": pieces,
        "words": words,
        "cues": torch.from_numpy(np.stack(cues)),
        "word_ids": torch.tensor(ids),
        "starts": starts,
        "dkpc_steps": _steps((lengths > 0) & ~known, lengths),
        "sgg_steps": _steps((lengths > 0) & ~starts.any(-1), lengths),
    }
