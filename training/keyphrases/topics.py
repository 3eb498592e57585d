"""The topic model: from a bag of terms, which words and which phrases of the bank a paper's keywords hold.

A paper costs it a hundredth of what it costs the encoder, so it learns from the whole corpus even on a CPU. DKPC and
SGG start from its word vectors and read its summary. `fold` adds the composed part of each vector to its own part, so
that the extension need not compose the lists; `unfold` parts them again.
"""

from collections.abc import Callable

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from training.batching import Batch
from training.keyphrases.examples import SPELLING, STEM, VOCABULARY
from training.keyphrases.lexicon import END, MAX_PHRASE_WORDS, UNKNOWN, Lexicon
from training.layers import HIDDEN, feed_forward, masked_mean
from training.text import words

SAMPLED = 1500


def sampled_loss(
    query: Tensor, vectors: Callable[[Tensor], Tensor], prior: Tensor, ids: Tensor, wanted: Tensor, hidden: Tensor
) -> Tensor:
    """A softmax over the batch's own classes and a few others, each weighted by how seldom it is drawn."""
    columns, missed = torch.arange(len(prior), device=ids.device), torch.zeros_like(prior)
    if torch.is_grad_enabled() and len(prior) > SAMPLED:
        columns = torch.cat([ids.flatten(), torch.randint(len(prior), (SAMPLED,), device=ids.device)]).unique()
        expected = prior.softmax(0)[columns] * (wanted | hidden).sum() + SAMPLED / len(prior)
        missed = -torch.log(-torch.expm1(-expected))
    places = torch.searchsorted(columns, ids.contiguous())
    logits = (query @ vectors(columns).T).float() + (prior[columns] + missed)
    logits = logits.scatter_add(1, places, hidden * HIDDEN - wanted * missed[places])
    return -(logits.log_softmax(-1).gather(1, places) * wanted).sum()


class Topics(nn.Module):
    word_prior: Tensor
    phrase_prior: Tensor
    spellings: Tensor
    phrase_words: Tensor

    def __init__(self, piece_size: int, size: int, lexicon: Lexicon, phrases: int, dropout: float) -> None:
        super().__init__()
        self.terms = nn.Parameter(torch.zeros(len(lexicon.terms.hashes), size))
        self.words = nn.Parameter(torch.zeros(len(lexicon.words), size))
        self.phrases = nn.Parameter(torch.zeros(phrases, size))
        self.norm = nn.LayerNorm(size)
        self.from_pieces = nn.Linear(piece_size, size, bias=False)
        self.meaning = feed_forward(size, size, size, 0)
        self.word_query = feed_forward(size, 2 * size, size, 0)
        self.phrase_query = feed_forward(2 * size, 3 * size, size, 0)
        self.dropout = nn.Dropout(dropout)
        # The bank's words that the vocabulary lacks get ids past its end.
        ids = dict(lexicon.word_ids)
        rows = [[ids.setdefault(word, len(ids)) for word in words(phrase)] for phrase in lexicon.phrases[:phrases]]
        padded = [(row + [UNKNOWN] * MAX_PHRASE_WORDS)[:MAX_PHRASE_WORDS] for row in rows]
        spellings = torch.tensor([lexicon.spelling(word) for word in ids])
        spellings[: END + 1] = 0
        self.register_buffer("spellings", spellings, persistent=False)
        self.register_buffer("phrase_words", torch.tensor(padded), persistent=False)
        self.register_buffer("word_prior", torch.zeros(len(lexicon.words)))
        self.register_buffer("phrase_prior", torch.zeros(phrases))

    def summarise(self, terms: Tensor, weights: Tensor, starts: Tensor | None = None) -> Tensor:
        """Of one paper, unless `starts` says where each paper's terms begin."""
        if starts is None:
            return self.norm(weights[None] @ F.embedding(terms, self.terms))
        bag = F.embedding_bag(terms, self.terms, starts, mode="sum", per_sample_weights=self.dropout(weights))
        return self.dropout(self.norm(bag))

    def spelled(self, pieces: nn.Embedding, spellings: Tensor) -> Tensor:
        if torch.onnx.is_in_onnx_export():
            return self.from_pieces(masked_mean(pieces(spellings), spellings > 0) * 3)
        return self.from_pieces(F.embedding_bag(spellings, pieces.weight, padding_idx=0) * 3)

    def word_vectors(self, pieces: nn.Embedding, ids: Tensor, spellings: Tensor | None = None) -> Tensor:
        own = F.embedding(torch.where(ids < len(self.words), ids, UNKNOWN), self.words)
        return own + self.spelled(pieces, self.spellings[ids] if spellings is None else spellings)

    def keyword_vectors(self, pieces: nn.Embedding, keywords: Tensor) -> Tensor:
        written = keywords[..., STEM] > 0
        vectors = self.word_vectors(pieces, keywords[written][:, VOCABULARY], keywords[written][:, SPELLING:])
        return vectors.new_zeros(*written.shape, vectors.shape[1]).index_put((written,), vectors)

    def compose(self, mean_words: Tensor) -> Tensor:
        return mean_words + self.meaning(mean_words)

    def _composed(self, pieces: nn.Embedding, ids: Tensor) -> Tensor:
        needed, places = F.pad(self.phrase_words[ids], (0, 1), value=UNKNOWN).unique(return_inverse=True)
        return self.compose(F.embedding_bag(places, self.word_vectors(pieces, needed), padding_idx=UNKNOWN))

    def _own_share(self) -> Tensor:
        """A rare phrase's own vector would only memorise its few papers, so it counts for less."""
        return torch.sigmoid(self.phrase_prior - 2.5)[:, None]

    def ask(self, topic: Tensor, known: Tensor, known_mask: Tensor) -> Tensor:
        """`known` holds the keywords' mean word vectors after a row of zeros."""
        return self.phrase_query(torch.cat([topic, masked_mean(known, known_mask) * 3], -1))

    def word_chances(self, topic: Tensor, table: Tensor) -> Tensor:
        """For each word, the log probability that a keyword's word is that one; the end mark is always likely."""
        chances = ((self.word_query(topic) @ table.T).float() + self.word_prior).log_softmax(-1)
        return torch.where(torch.arange(len(table), device=table.device) == END, -1.0, chances)

    def forward(self, batch: Batch, pieces: nn.Embedding) -> dict[str, Tensor]:
        keywords, known, phrases = batch["keywords"], batch["known"], batch["phrases"]
        topic = self.summarise(batch["terms"], batch["term_weights"], batch["term_starts"])
        written = keywords[..., STEM] > 0
        given = keywords[:, : int(known.sum(1).max())]
        means = F.pad(masked_mean(self.keyword_vectors(pieces, given), given[..., STEM] > 0), (0, 0, 1, 0))
        query = self.ask(topic, means, F.pad(known[:, : given.shape[1]], (1, 0), value=True))
        scored, written = (phrases >= 0) & (phrases < len(self.phrases)), written.flatten(1)

        def phrase_vectors(ids: Tensor) -> Tensor:
            return self._composed(pieces, ids) + F.embedding(ids, self.phrases) * self._own_share()[ids]

        words = (self.word_prior, keywords[..., VOCABULARY].flatten(1), written, torch.zeros_like(written))
        return {
            "bank": sampled_loss(
                query, phrase_vectors, self.phrase_prior, phrases * scored, scored & ~known, scored & known
            ),
            "shortlist": sampled_loss(self.word_query(topic), lambda ids: self.word_vectors(pieces, ids), *words),
        }

    @torch.no_grad()
    def start_from(self, pieces: nn.Embedding, term_pieces: Tensor, word_counts: Tensor, phrase_counts: Tensor) -> None:
        """A term starts as the pretrained vectors of its pieces, along their principal axes."""
        meanings = F.embedding_bag(term_pieces, pieces.weight, padding_idx=0)
        meanings = meanings - meanings.mean(0)
        axes = torch.linalg.eigh(meanings.T @ meanings).eigenvectors[:, -self.terms.shape[1] :]
        self.terms.copy_(F.normalize(meanings @ axes) * 3)
        self.from_pieces.weight.copy_(axes.T * 0.3)
        self.words[: END + 1].normal_(0, 0.1)
        self.word_prior.copy_((word_counts + 1).log())
        self.phrase_prior.copy_(phrase_counts[: len(self.phrases)].clamp(min=1).log())

    @torch.no_grad()
    def fold(self, pieces: nn.Embedding) -> None:
        self.phrases.mul_(self._own_share()).add_(self._composed(pieces, torch.arange(len(self.phrases))))
        self.words.add_(self.spelled(pieces, self.spellings[: len(self.words)]))

    @torch.no_grad()
    def unfold(self, pieces: nn.Embedding) -> None:
        self.words.sub_(self.spelled(pieces, self.spellings[: len(self.words)]))
        self.phrases.sub_(self._composed(pieces, torch.arange(len(self.phrases)))).div_(self._own_share())
