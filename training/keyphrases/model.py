"""One encoder and one topic model under DKPC and SGG. The topic model is trained first, and then stays as it is."""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from training.batching import Batch
from training.keyphrases.dkpc import Dkpc
from training.keyphrases.encoder import Encoder
from training.keyphrases.examples import FIRST, LAST, STEM, VOCABULARY, WORD
from training.keyphrases.lexicon import UNKNOWN, Lexicon
from training.keyphrases.sgg import Sgg, selector_loss
from training.keyphrases.terms import CUES
from training.keyphrases.topics import Topics
from training.layers import masked_mean, padding_bias
from training.settings import Settings

LOSS_WEIGHTS = {"dkpc": 1.0, "selector": 2.0, "generator": 0.8, "bank": 1.0, "shortlist": 0.3}


class KeyphraseModel(nn.Module):
    def __init__(self, shape: dict[str, Any], lexicon: Lexicon, settings: Settings) -> None:
        """`shape` is the base model's configuration, with the number of `scored_phrases`."""
        super().__init__()
        self.settings = settings
        inner, size, vocabulary = shape["hidden_size"], settings.word_size, len(lexicon.words)
        self.encoder = Encoder(shape, settings.encoder_layers, settings.dropout)
        self.topics = Topics(inner, size, lexicon, shape["scored_phrases"], settings.dropout)
        self.from_states, self.from_mean = nn.Linear(inner, size), nn.Linear(inner, size)
        self.from_cues = nn.Linear(CUES + 3, size, bias=False)
        self.word_norm, self.mean_norm = nn.LayerNorm(size), nn.LayerNorm(size)
        self.dkpc = Dkpc(size, vocabulary, settings)
        self.sgg = Sgg(size, vocabulary, settings)
        self._table: Tensor | None = None

    def read(
        self,
        states: Tensor,
        mask: Tensor,
        first: Tensor,
        last: Tensor,
        cues: Tensor,
        ids: Tensor,
        topic: Tensor,
        chances: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """A state for each word, and a summary of the paper. `ids` are the words' places in `chances`."""
        opening, closing = (
            states.gather(1, at[..., None].expand(-1, -1, self.from_states.in_features)) for at in (first, last)
        )
        listed = (ids != UNKNOWN).to(chances.dtype)
        chance = chances.gather(1, ids)
        topical = torch.stack([listed, chance / 3 + 3, (chance - self.topics.word_prior[ids]) / 3 + 4], -1)
        words = self.from_states(opening + closing) + self.from_cues(torch.cat([cues, topical * listed[..., None]], -1))
        return self.word_norm(words), torch.cat([topic, self.mean_norm(self.from_mean(masked_mean(states, mask)))], -1)

    def forward(self, batch: Batch) -> tuple[Tensor, dict[str, Tensor]]:
        """The loss, and its parts for each keyword."""
        parts = self.topics(batch, self.encoder.pieces) if self.settings.stage == "topics" else self._networks(batch)
        parts = {name: part / (batch["keywords"][:, :, 0, STEM] > 0).sum() for name, part in parts.items()}
        return torch.stack([LOSS_WEIGHTS[name] * part for name, part in parts.items()]).sum(), parts

    def _networks(self, batch: Batch) -> dict[str, Tensor]:
        source, keywords, pieces = batch["words"], batch["keywords"], batch["pieces"]
        mask, written = source[..., WORD] != 0, keywords[..., STEM] > 0
        if self._table is None:
            ids = torch.arange(len(self.topics.words), device=pieces.device)
            self._table = self.topics.word_vectors(self.encoder.pieces, ids)
        topic = self.topics.summarise(batch["terms"], batch["term_weights"], batch["term_starts"])
        chances = self.topics.word_chances(topic, self._table)
        places = (source[..., FIRST], source[..., LAST], batch["cues"], batch["word_ids"])
        words, summary = self.read(self.encoder(pieces), pieces > 0, *places, topic, chances)
        vectors = self.topics.keyword_vectors(self.encoder.pieces, keywords)
        targets = (source, keywords, vectors, self._table, chances)

        parts = {}
        if self.settings.dkpc:
            known = F.pad(masked_mean(vectors, written), (0, 0, 1, 0))
            known_mask = F.pad(batch["known"], (1, 0), value=True)
            marks, inhibited = self._known_words(source, keywords * batch["known"][..., None, None])
            context = self.dkpc(words, summary, known, known_mask, marks)
            bias = padding_bias(torch.cat([mask, known_mask], 1))
            inhibition = inhibited if self.dkpc.learns_inhibition else None
            parts["dkpc"] = self.dkpc.generator.loss(context, bias, *targets, batch["dkpc_steps"], inhibition)
        if self.settings.sgg:
            runs, absent, context = self.sgg(words, summary, mask)
            parts["selector"] = selector_loss(runs, absent, batch["starts"], written.sum(-1))
            parts["generator"] = self.sgg.generator.loss(context, padding_bias(mask), *targets, batch["sgg_steps"])
        return parts

    def _known_words(self, source: Tensor, known: Tensor) -> tuple[Tensor, Tensor]:
        """Marks the known keywords' first words and all their words, in the text and in the vocabulary."""
        stems = source[..., STEM]
        groups = (known[:, :, 0], known.flatten(1, 2))
        marks = [(stems[..., None] == group[:, None, :, STEM]).any(-1) & (stems > 0) for group in groups]
        empty = torch.zeros(len(source), len(self.topics.words), device=source.device)
        inhibited = torch.stack([empty.scatter(1, group[..., VOCABULARY], 1.0) for group in groups], 1)
        inhibited[..., UNKNOWN] = 0
        return torch.stack(marks, -1).float(), inhibited

    def freeze(self, layers: int) -> None:
        self.requires_grad_(self.settings.stage == "networks")
        self.topics.requires_grad_(self.settings.stage == "topics")
        # The word vectors are composed from the pieces, which therefore never change.
        self.encoder.pieces.requires_grad_(False)
        if layers:
            for part in (self.encoder.positions, self.encoder.norm, self.encoder.layers[:layers]):
                part.requires_grad_(False)

    def fold(self) -> None:
        self.topics.fold(self.encoder.pieces)

    def unfold(self) -> None:
        self.topics.unfold(self.encoder.pieces)
