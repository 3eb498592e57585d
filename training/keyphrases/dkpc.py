"""DKPC (Song et al., Deep Keyphrase Completion): known keywords guide the encoder and inhibit the decoder."""

import torch
from torch import Tensor, nn

from training.keyphrases.generator import Context, Generator
from training.layers import HIDDEN, masked_mean
from training.settings import Settings


class Dkpc(nn.Module):
    def __init__(self, size: int, vocabulary: int, settings: Settings) -> None:
        super().__init__()
        self.guidance, self.learns_inhibition = settings.guidance, settings.inhibition == "learned"
        self.scale = size**-0.5
        self.phrase = nn.Sequential(nn.Linear(settings.word_size, size), nn.LayerNorm(size))
        self.relevance = nn.Linear(size, size, bias=False)
        self.join = nn.Linear(2 * size, size)
        self.marks = nn.Linear(2, size, bias=False)
        self.norm = nn.LayerNorm(size)
        self.start = nn.Linear(3 * size, size)
        self.generator = Generator(size, settings.word_size, vocabulary, settings.decoder_layers, settings.dropout)

    def forward(self, words: Tensor, summary: Tensor, known: Tensor, known_mask: Tensor, marks: Tensor) -> Context:
        """`known` holds mean word vectors (equation 3) after a row of zeros, which stands for an empty list.

        `marks` says of each source word whether it begins a known keyword, and whether it is in one.
        """
        phrases = self.phrase(known if self.guidance else known * 0)
        scores = words @ self.relevance(phrases).transpose(1, 2) * self.scale
        gathered = (scores + torch.where(known_mask, 0.0, HIDDEN)[:, None]).softmax(-1) @ phrases  # equations 4 to 6
        memory = words + self.join(torch.cat([gathered, words], -1))  # equation 7
        if self.learns_inhibition:
            memory = memory + self.marks(marks)
        memory = self.norm(memory)
        state = torch.tanh(self.start(torch.cat([summary, masked_mean(phrases, known_mask)], -1)))
        return self.generator.context(state[:, None], memory, torch.cat([memory, phrases], 1))
