"""One encoder under DKPC, SGG and the phrase bank, trained under the sum of their losses."""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from training.batching import Batch
from training.keyphrases.dkpc import Dkpc
from training.keyphrases.encoder import Encoder
from training.keyphrases.examples import FIRST, LAST, SPELLING, STEM, VOCABULARY, WORD
from training.keyphrases.lexicon import END, UNKNOWN, Lexicon
from training.keyphrases.sgg import Sgg, selector_loss
from training.keyphrases.vectors import PhraseBank, WordVectors
from training.layers import masked_mean, padding_bias
from training.settings import Settings

LOSS_WEIGHTS = {"dkpc": 1.0, "selector": 2.0, "generator": 0.8, "bank": 0.6, "shortlist": 0.05}


class KeyphraseModel(nn.Module):
    def __init__(self, shape: dict[str, Any], lexicon: Lexicon, settings: Settings) -> None:
        """`shape` is the base model's configuration, with the number of `scored_phrases`."""
        super().__init__()
        self.settings = settings
        size, vocabulary = shape["hidden_size"], len(lexicon.words)
        self.encoder = Encoder(shape, settings.encoder_layers, settings.dropout)
        self.word_norm, self.summary_norm = nn.LayerNorm(size), nn.LayerNorm(2 * size)
        self.words = WordVectors(size, settings.word_size, lexicon)
        # Guesses which words a paper's keywords hold, so that decoding need not score the whole vocabulary.
        self.shortlist = nn.Linear(2 * size, settings.word_size)
        self.shortlist_bias = nn.Parameter(torch.zeros(vocabulary))
        self.dkpc = Dkpc(size, vocabulary, settings)
        self.sgg = Sgg(size, vocabulary, settings)
        self.bank = PhraseBank(size, settings.word_size, lexicon, shape["scored_phrases"], settings.dropout)

    def read(self, states: Tensor, mask: Tensor, first: Tensor, last: Tensor) -> tuple[Tensor, Tensor]:
        """A state for each word, and a summary of the paper."""
        size = self.word_norm.normalized_shape[0]
        opening, closing = (states.gather(1, at[..., None].expand(-1, -1, size)) for at in (first, last))
        summary = torch.cat([states[:, 0], masked_mean(states, mask)], -1)
        return self.word_norm(opening + closing), self.summary_norm(summary)

    def forward(self, batch: Batch) -> tuple[Tensor, dict[str, Tensor]]:
        """The loss, and its parts for each keyword."""
        source, keywords = batch["words"], batch["keywords"]
        mask, written = source[..., WORD] != 0, keywords[..., STEM] > 0
        states = self.encoder(batch["pieces"])
        words, summary = self.read(states, batch["pieces"] > 0, source[..., FIRST], source[..., LAST])
        table = self.words.listed(self.encoder.pieces)
        vectors = self.words.look_up(self.encoder.pieces, table, keywords[..., VOCABULARY], keywords[..., SPELLING:])
        known = F.pad(masked_mean(vectors, written), (0, 0, 1, 0))
        known_mask = F.pad(batch["known"], (1, 0), value=True)

        chances = ((self.shortlist(summary) @ table.T).float() + self.shortlist_bias).log_softmax(-1)
        parts = {"shortlist": -(chances.gather(1, keywords[..., VOCABULARY].flatten(1)) * written.flatten(1)).sum()}
        if self.settings.dkpc:
            marks, inhibited = self._known_words(source, keywords * batch["known"][..., None, None])
            context = self.dkpc(words, summary, known, known_mask, marks)
            parts["dkpc"] = self.dkpc.generator.loss(
                context,
                padding_bias(torch.cat([mask, known_mask], 1)),
                source,
                keywords,
                vectors,
                table,
                batch["dkpc_steps"],
                inhibited if self.dkpc.learns_inhibition else None,
            )
        if self.settings.sgg:
            runs, absent, context = self.sgg(words, summary, mask)
            parts["selector"] = selector_loss(runs, absent, batch["starts"], written.sum(-1))
            parts["generator"] = self.sgg.generator.loss(
                context, padding_bias(mask), source, keywords, vectors, table, batch["sgg_steps"]
            )
        if self.settings.bank:
            bank = self.bank.composed(self.words, self.encoder.pieces, table) + self.bank.table * self.bank.own_share()
            query = self.bank.ask(summary, known, known_mask)
            parts["bank"] = self.bank.loss(query, bank, batch["phrases"], batch["known"])
        parts = {name: part / written[..., 0].sum() for name, part in parts.items()}
        return torch.stack([LOSS_WEIGHTS[name] * part for name, part in parts.items()]).sum(), parts

    def _known_words(self, source: Tensor, known: Tensor) -> tuple[Tensor, Tensor]:
        """Marks the known keywords' first words and all their words, in the text and in the vocabulary."""
        stems, vocabulary = source[..., STEM], len(self.shortlist_bias)
        groups = (known[:, :, 0], known.flatten(1, 2))
        marks = [(stems[..., None] == group[:, None, :, STEM]).any(-1) & (stems > 0) for group in groups]
        empty = torch.zeros(len(source), vocabulary, device=source.device)
        inhibited = torch.stack([empty.scatter(1, group[..., VOCABULARY], 1.0) for group in groups], 1)
        inhibited[..., UNKNOWN] = 0
        return torch.stack(marks, -1).float(), inhibited

    @torch.no_grad()
    def load_base(self, base: dict[str, Tensor], word_counts: Tensor, phrase_counts: Tensor) -> None:
        self.encoder.load_base(base)
        self.bank.prior.copy_(phrase_counts[: len(self.bank.prior)].clamp(min=1).log())
        frequency = (word_counts + 1).log()
        for bias in (self.shortlist_bias, self.dkpc.generator.word_bias, self.sgg.generator.word_bias):
            bias.copy_((frequency - frequency.mean()) * 0.7)
        self.words.table[: END + 1].normal_(0, 0.1)

    @torch.no_grad()
    def fold(self) -> None:
        self.words.table.copy_(self.words.listed(self.encoder.pieces))
        composed = self.bank.composed(self.words, self.encoder.pieces, self.words.table)
        self.bank.table.mul_(self.bank.own_share()).add_(composed)

    @torch.no_grad()
    def unfold(self) -> None:
        composed = self.bank.composed(self.words, self.encoder.pieces, self.words.table)
        self.bank.table.sub_(composed).div_(self.bank.own_share())
        self.words.table.sub_(self.words.spelled(self.encoder.pieces, self.words.spellings))
