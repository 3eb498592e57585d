"""A GRU that writes one phrase, a word at a time, from the vocabulary or by copying from the text."""

from typing import NamedTuple, cast

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from training.keyphrases.examples import STEM, VOCABULARY, WORD
from training.keyphrases.lexicon import END
from training.layers import HIDDEN, attend, feed_forward


class Context(NamedTuple):
    """What stays the same through every step for one paper and one list of known keywords."""

    state: Tensor
    memory: Tensor
    pointer_keys: Tensor
    attended: list[Tensor]
    """The keys and the values of each layer in turn."""


class Readout(NamedTuple):
    query: Tensor
    pointer: Tensor
    generate: Tensor
    """The logit of p_gen."""
    inhibit: Tensor
    """What is added to the logit of a known keyword's first word, and to that of any of its words."""
    trust: Tensor
    """How much of the topic model's log probability for a word is added to its logit."""
    end: Tensor
    """What is added to the logit of the end mark."""


class AttentionLayer(nn.Module):
    def __init__(self, size: int, dropout: float) -> None:
        super().__init__()
        self.heads = max(1, size // 64)
        self.query, self.key, self.value, self.mix = (nn.Linear(size, size) for _ in range(4))
        self.query_norm, self.feed_norm = nn.LayerNorm(size), nn.LayerNorm(size)
        self.feed = feed_forward(size, 2 * size, size, dropout)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, keys: Tensor, values: Tensor, bias: Tensor | None) -> Tensor:
        mixed = attend(self.query(self.query_norm(states)), keys, values, bias, self.heads)
        states = states + self.dropout(self.mix(mixed))
        return states + self.dropout(self.feed(self.feed_norm(states)))


class Generator(nn.Module):
    def __init__(self, size: int, word_size: int, vocabulary: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.size = size
        self.from_word, self.from_text = nn.Linear(word_size, 3 * size), nn.Linear(size, 3 * size, bias=False)
        self.from_state = nn.Linear(size, 3 * size)
        self.layers = nn.ModuleList(AttentionLayer(size, dropout) for _ in range(layers))
        self.norm = nn.LayerNorm(size)
        self.word_query = nn.Linear(size, word_size)
        self.word_bias = nn.Parameter(torch.zeros(vocabulary))
        self.pointer_query, self.pointer_key = nn.Linear(size, word_size), nn.Linear(size, word_size)
        self.pointer_scale = word_size**-0.5
        self.gates = nn.Linear(size, 5)
        self.dropout = nn.Dropout(dropout)

    def context(self, state: Tensor, memory: Tensor, attended: Tensor) -> Context:
        layers = cast(list[AttentionLayer], self.layers)
        projected = [part for layer in layers for part in (layer.key(attended), layer.value(attended))]
        return Context(state, memory, self.pointer_key(memory) * self.pointer_scale, projected)

    def drive(self, previous: Tensor, previous_stems: Tensor, stems: Tensor, memory: Tensor) -> Tensor:
        """The previous word, with a selective read of the places where it occurs (DKPC, equation 8)."""
        places = (previous_stems[:, :, None] == stems[:, None, :]).to(memory.dtype)
        read = (places / places.sum(-1, keepdim=True).clamp(min=1)) @ memory
        return self.from_word(self.dropout(previous)) + self.from_text(self.dropout(read))

    def advance(self, state: Tensor, drive: Tensor) -> Tensor:
        held, cut = self.from_state(state), 2 * self.size
        gates = torch.sigmoid(drive[..., :cut] + held[..., :cut])
        fresh = torch.tanh(drive[..., cut:] + gates[..., : self.size] * held[..., cut:])
        return fresh + gates[..., self.size :] * (state - fresh)

    def read_out(self, states: Tensor, context: Context, bias: Tensor | None) -> Readout:
        for index, layer in enumerate(self.layers):
            states = layer(states, context.attended[2 * index], context.attended[2 * index + 1], bias)
        states = self.dropout(self.norm(states))
        gates = self.gates(states)
        pointer = self.pointer_query(states) @ context.pointer_keys.transpose(1, 2)
        generate, inhibit, trust, end = gates.split([1, 2, 1, 1], -1)
        return Readout(self.word_query(states) * 0.3, pointer, generate, inhibit * 4, trust * 0.3 + 0.8, end * 4)

    def loss(
        self,
        context: Context,
        bias: Tensor,
        words: Tensor,
        keywords: Tensor,
        keyword_vectors: Tensor,
        table: Tensor,
        chances: Tensor,
        steps: Tensor,
        inhibited: Tensor | None = None,
    ) -> Tensor:
        """The summed negative log likelihood of the chosen steps, with every keyword of a paper decoded at once."""
        papers, count, length = keywords.shape[:3]
        previous = torch.cat([table[END].expand(papers, count, 1, -1), keyword_vectors], 2)
        previous_stems = F.pad(keywords[..., STEM], (1, 0), value=-2)
        drives = self.drive(previous.flatten(1, 2), previous_stems.flatten(1), words[..., STEM], context.memory)
        state, states = context.state.expand(-1, count, -1), []
        for drive in drives.unflatten(1, (count, length + 1)).unbind(2):
            state = self.advance(state, drive)
            states.append(state)
        query, pointer, generate, inhibit, trust, end = (
            part.flatten(0, 1)[steps] for part in self.read_out(torch.stack(states, 2).flatten(1, 2), context, bias)
        )

        paper = steps // (count * (length + 1))
        target = F.pad(keywords, (0, 0, 0, 1)).flatten(0, 2)[steps]
        ended = target[:, WORD] == 0
        logits = (query @ table.T).float() + self.word_bias + trust * chances[paper]
        logits[:, END] += end[:, 0]
        if inhibited is not None:
            logits = logits + inhibit[:, :1] * inhibited[paper, 0] + inhibit[:, 1:] * inhibited[paper, 1]
        listed = torch.where(ended, END, target[:, VOCABULARY])
        generated = F.logsigmoid(generate[:, 0].float()) - F.cross_entropy(logits, listed, reduction="none")

        source = words[paper, :, WORD]
        places = (source == target[:, WORD, None]) & ~ended[:, None]
        pointed = pointer.float().masked_fill(source <= 0, HIDDEN).log_softmax(-1)
        copied = F.logsigmoid(-generate[:, 0].float()) + pointed.masked_fill(~places, HIDDEN).logsumexp(-1)
        # A word that can be copied must not be explained away as the unknown word.
        generated = generated.masked_fill((listed < END) & places.any(-1), HIDDEN)
        return -torch.logaddexp(generated, copied).sum()
