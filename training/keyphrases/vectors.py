"""Vectors for words and phrases: a part composed from their spelling, and for listed ones a part of their own.

`fold` adds the two for export, so that the extension need not compose the lists; `unfold` parts them again.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from training.keyphrases.lexicon import END, MAX_PHRASE_WORDS, UNKNOWN, Lexicon
from training.layers import HIDDEN, feed_forward, masked_mean
from training.text import words


class WordVectors(nn.Module):
    spellings: Tensor

    def __init__(self, size: int, word_size: int, lexicon: Lexicon) -> None:
        super().__init__()
        self.table = nn.Parameter(torch.zeros(len(lexicon.words), word_size))
        self.compose = nn.Linear(size, word_size, bias=False)
        spellings = torch.tensor([lexicon.spelling(word) for word in lexicon.words])
        spellings[: END + 1] = 0
        self.register_buffer("spellings", spellings, persistent=False)

    def spelled(self, pieces: nn.Embedding, spellings: Tensor) -> Tensor:
        return self.compose(masked_mean(pieces(spellings), spellings > 0) * 3)

    def listed(self, pieces: nn.Embedding) -> Tensor:
        return self.table + self.spelled(pieces, self.spellings)

    def look_up(self, pieces: nn.Embedding, table: Tensor, ids: Tensor, spellings: Tensor) -> Tensor:
        return F.embedding(ids, table) + self.spelled(pieces, spellings) * (ids == UNKNOWN)[..., None]


class PhraseBank(nn.Module):
    """Scores every phrase that several papers list, for a text and its known keywords."""

    word_ids: Tensor
    unlisted_spellings: Tensor
    prior: Tensor

    def __init__(self, size: int, word_size: int, lexicon: Lexicon, phrases: int, dropout: float) -> None:
        super().__init__()
        self.table = nn.Parameter(torch.zeros(phrases, word_size))
        self.meaning = feed_forward(word_size, 2 * word_size, word_size, 0)
        self.query = feed_forward(2 * size + word_size, 3 * size, word_size, dropout)
        self.dropout = nn.Dropout(dropout)
        ids = dict(lexicon.word_ids)
        rows = [[ids.setdefault(word, len(ids)) for word in words(phrase)] for phrase in lexicon.phrases[:phrases]]
        padded = [(row + [UNKNOWN] * MAX_PHRASE_WORDS)[:MAX_PHRASE_WORDS] for row in rows]
        unlisted = [lexicon.spelling(word) for word in [*list(ids)[len(lexicon.words) :], ""]]
        self.register_buffer("word_ids", torch.tensor(padded), persistent=False)
        self.register_buffer("unlisted_spellings", torch.tensor(unlisted), persistent=False)
        self.register_buffer("prior", torch.zeros(phrases))

    def compose(self, mean_words: Tensor) -> Tensor:
        return mean_words + self.meaning(mean_words)

    def composed(self, word_vectors: WordVectors, pieces: nn.Embedding, table: Tensor) -> Tensor:
        every_word = torch.cat([table, table[UNKNOWN] + word_vectors.spelled(pieces, self.unlisted_spellings)])
        return self.compose(F.embedding_bag(self.word_ids, every_word, mode="mean", padding_idx=UNKNOWN))

    def own_share(self) -> Tensor:
        """A rare phrase's own vector would only memorise its few papers, so it counts for less."""
        return torch.sigmoid(self.prior - 3)[:, None]

    def ask(self, summary: Tensor, known: Tensor, known_mask: Tensor) -> Tensor:
        return self.query(self.dropout(torch.cat([summary, masked_mean(self.compose(known), known_mask) * 3], -1)))

    def loss(self, query: Tensor, vectors: Tensor, phrases: Tensor, known: Tensor) -> Tensor:
        scored = (phrases >= 0) & (phrases < len(vectors))
        ids = phrases * scored
        logits = ((query @ vectors.T).float() + self.prior).scatter_add(1, ids, (scored & known) * HIDDEN)
        return -(logits.log_softmax(-1).gather(1, ids) * (scored & ~known)).sum()
