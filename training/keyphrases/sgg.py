"""SGG (Zhao et al., Select, Guide and Generate) for keyphrases.

The selector points at a run of words, so its LSTM can walk from every start at once and give each run's exact
probability: a beam of unlimited width, in six steps. The guider therefore sees the same thing in training and in use.
"""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from training.keyphrases.generator import Context, Generator
from training.keyphrases.lexicon import MAX_PHRASE_WORDS
from training.layers import HIDDEN, feed_forward
from training.settings import Settings


def _ahead(values: Tensor, offset: int) -> Tensor:
    """Each position takes the value `offset` places later, and zero past the end."""
    return F.pad(values, (0, 0, 0, offset))[:, offset:] if offset else values


class Selector(nn.Module):
    def __init__(self, size: int, inner: int, dropout: float) -> None:
        super().__init__()
        self.from_word, self.from_state = nn.Linear(size, 4 * inner), nn.Linear(inner, 4 * inner, bias=False)
        self.begins, self.ends, self.follows = (nn.Linear(size, inner) for _ in range(3))
        self.topic, self.run = nn.Linear(2 * size, inner), nn.Linear(inner, inner)
        self.score = nn.Linear(inner, 1)
        self.absent = feed_forward(2 * size, inner, 1, dropout)

    def forward(self, words: Tensor, summary: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """The log probability that a keyword is the run at [paper, start, length - 1], and that it is absent."""
        drives, opening = self.from_word(words), self.begins(words) + self.topic(summary)[:, None]
        real = mask[..., None].to(drives.dtype)
        closing = self.ends(words) + _ahead(self.follows(words) * real, 1)
        state = cell = torch.zeros_like(opening)
        scores = []
        for offset in range(MAX_PHRASE_WORDS):
            gates = _ahead(drives, offset) + self.from_state(state) if offset else drives
            enter, keep, show, fresh = gates.split(self.run.in_features, -1)
            cell = torch.sigmoid(keep) * cell + torch.sigmoid(enter) * torch.tanh(fresh)
            state = torch.sigmoid(show) * torch.tanh(cell)
            score = self.score(F.gelu(self.run(state) + opening + _ahead(closing, offset))).float() * 3 - offset
            scores.append(torch.where(_ahead(real, offset) > 0, score, HIDDEN))
        chances = torch.cat([self.absent(summary).float() + 5, torch.cat(scores, -1).flatten(1)], -1).log_softmax(-1)
        return chances[:, 1:].reshape(words.shape[0], -1, MAX_PHRASE_WORDS), chances[:, 0]


class Sgg(nn.Module):
    def __init__(self, size: int, vocabulary: int, settings: Settings) -> None:
        super().__init__()
        self.guided = settings.guider
        self.selector = Selector(size, settings.selector_size, settings.dropout)
        self.guider = nn.Linear(2, size, bias=False)
        self.norm = nn.LayerNorm(size)
        self.start = nn.Linear(2 * size, size)
        self.generator = Generator(size, settings.word_size, vocabulary, settings.decoder_layers, settings.dropout)

    def forward(self, words: Tensor, summary: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Context]:
        runs, absent = self.selector(words, summary, mask)
        if self.guided:
            chances, covered = runs.exp(), torch.zeros_like(runs[..., :1])
            for offset in range(MAX_PHRASE_WORDS):  # equation 6: how much the selector pointed at each word
                reaching = chances[..., offset:].sum(-1, keepdim=True)
                covered = covered + F.pad(reaching, (0, 0, offset, 0))[:, : runs.shape[1]]
            words = words + self.guider(torch.cat([covered * 5, torch.log(covered + 1e-3) / 5 + 1], -1))
        memory = self.norm(words)
        return runs, absent, self.generator.context(torch.tanh(self.start(summary))[:, None], memory, memory)


def selector_loss(runs: Tensor, absent: Tensor, starts: Tensor, lengths: Tensor) -> Tensor:
    """A present keyword's probability is summed over its occurrences."""
    index = (lengths - 1).clamp(min=0)[..., None].expand(-1, -1, runs.shape[1])
    present = runs.transpose(1, 2).gather(1, index).masked_fill(~starts, HIDDEN).logsumexp(-1)
    return -(torch.where(starts.any(-1), present, absent[:, None]) * (lengths > 0)).sum()
