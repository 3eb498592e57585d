"""Beam search in PyTorch: the reference for `src/runtime`, and what the papers' comparisons are decoded with."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from training.keyphrases.examples import Source, read_source
from training.keyphrases.generator import Context, Generator
from training.keyphrases.lexicon import END, MAX_PHRASE_WORDS, UNKNOWN, WORD_PIECES, Lexicon
from training.keyphrases.model import KeyphraseModel
from training.settings import Inhibition
from training.text import hash_of, stem, stem_key, words

SHORTLIST = 1000
MIN_CHANCE = 2e-5
Phrases = dict[str, float]


@dataclass
class Reading:
    source: Source
    words: Tensor
    summary: Tensor
    word_chances: Tensor
    choices: list[str]
    """The words that a step may write: the two marks, the text's words, then the shortlist."""


def step(
    generator: Generator,
    context: Context,
    states: Tensor,
    previous: Tensor,
    previous_stems: Tensor,
    source_stems: Tensor,
    source_choices: Tensor,
    choice_ids: Tensor,
    choice_vectors: Tensor,
    word_chances: Tensor,
    choice_marks: Tensor | None,
) -> tuple[Tensor, Tensor]:
    """For each beam of one paper, its next state and the probability of each choice."""
    drive = generator.drive(choice_vectors[previous][None], previous_stems[None], source_stems[None], context.memory)
    states = generator.advance(states[None], drive)
    query, pointer, generate, inhibit, trust, end = (part[0] for part in generator.read_out(states, context, None))
    # An unlisted word of the text can only be copied; its id is -1.
    logits = query @ choice_vectors.T + torch.where(choice_ids < 0, -1e4, generator.word_bias[choice_ids])
    logits = logits + trust * word_chances[choice_ids] + end * (choice_ids == END)
    if choice_marks is not None:
        logits = logits + inhibit @ choice_marks
    share = torch.sigmoid(generate)
    copied = (1 - share) * pointer.softmax(-1)
    return states[0], (share * logits.softmax(-1)).scatter_add(1, source_choices[None].expand_as(copied), copied)


class Searcher:
    """Decodes with a model whose vectors are folded."""

    def __init__(self, model: KeyphraseModel, lexicon: Lexicon, width: int) -> None:
        self.model, self.lexicon, self.width = model, lexicon, width

    def read(self, title: str, abstract: str) -> Reading:
        source = read_source(title, abstract, self.lexicon)
        pieces, first, last = (torch.tensor([values]) for values in (source.pieces, source.first, source.last))
        stems, terms, topics = (
            np.array([hash_of(stem(word)) for word in source.words]),
            self.lexicon.terms,
            self.model.topics,
        )
        bag = terms.weigh(stems[None], np.array([source.title_words]))
        topic = topics.summarise(torch.from_numpy(bag.ids), torch.from_numpy(bag.weights))
        chances = topics.word_chances(topic, topics.words)
        cues = torch.from_numpy(terms.cues(stems, source.title_words))[None]
        ids = torch.tensor([[self.lexicon.word_ids.get(word, UNKNOWN) for word in source.words]])
        states, summary = self.model.read(
            self.model.encoder(pieces), pieces > 0, first, last, cues, ids, topic, chances
        )
        scores = chances[0]
        shortlist = [self.lexicon.words[index] for index in scores.topk(min(SHORTLIST, len(scores))).indices.tolist()]
        choices = dict.fromkeys([*self.lexicon.words[: END + 1], *source.words, *shortlist])
        return Reading(source, states, summary, scores, list(choices))

    def vectors(self, written: list[str]) -> Tensor:
        ids = torch.tensor([self.lexicon.word_ids.get(word, UNKNOWN) for word in written])
        unlisted = [index for index, word in enumerate(written) if word not in self.lexicon.word_ids]
        spellings = torch.tensor([self.lexicon.spelling(written[index]) for index in unlisted], dtype=torch.long)
        vectors = self.model.topics.words[ids]
        vectors[unlisted] += self.model.topics.spelled(self.model.encoder.pieces, spellings.reshape(-1, WORD_PIECES))
        return vectors

    def dkpc(self, reading: Reading, known: list[str], inhibition: Inhibition) -> Phrases:
        phrases = [parts[:MAX_PHRASE_WORDS] for parts in map(words, known) if parts]
        means = [torch.zeros(self.model.settings.word_size), *(self.vectors(parts).mean(0) for parts in phrases)]
        groups = [{parts[0] for parts in phrases}, {word for parts in phrases for word in parts}]
        stemmed = [set(map(stem, group)) for group in groups]
        marks = torch.tensor([[[float(stem(word) in group) for group in stemmed] for word in reading.source.words]])
        mask = torch.ones(1, len(means), dtype=torch.bool)
        context = self.model.dkpc(reading.words, reading.summary, torch.stack(means)[None], mask, marks)
        choice_marks = torch.tensor([[float(word in group) for word in reading.choices] for group in groups])
        found = self._search(
            self.model.dkpc.generator, context, reading, choice_marks if inhibition == "learned" else None
        )
        if inhibition == "rule":
            return {phrase: chance for phrase, chance in found.items() if stem(phrase.split()[0]) not in stemmed[0]}
        return found

    def sgg(self, reading: Reading) -> tuple[Phrases, Phrases]:
        """The selected phrases and the generated ones."""
        text = reading.source.words
        runs, absent, context = self.model.sgg(
            reading.words, reading.summary, torch.ones(1, len(text), dtype=torch.bool)
        )
        selected: Phrases = defaultdict(float)
        for start, chances in enumerate(runs[0].exp().tolist()):
            for length, chance in enumerate(chances, 1):
                if chance >= MIN_CHANCE:
                    selected[" ".join(text[start : start + length])] += chance
        generated = self._search(self.model.sgg.generator, context, reading, None)
        return selected, {phrase: chance * absent.exp().item() for phrase, chance in generated.items()}

    def _search(self, generator: Generator, context: Context, reading: Reading, marks: Tensor | None) -> Phrases:
        places = {word: index for index, word in enumerate(reading.choices)}
        stems = torch.tensor([hash_of(stem(word)) for word in reading.choices])
        source_choices = torch.tensor([places[word] for word in reading.source.words])
        ids = torch.tensor([self.lexicon.word_ids.get(word, -1) for word in reading.choices])
        fixed = (stems[source_choices], source_choices, ids, self.vectors(reading.choices), reading.word_chances, marks)
        found: Phrases = {}
        beams: list[list[str]] = [[]]
        states, previous, chances = context.state[0], torch.tensor([END]), torch.ones(1)
        for length in range(MAX_PHRASE_WORDS + 1):
            states, following = step(generator, context, states, previous, stems[previous], *fixed)
            following = following * chances[:, None]
            if length:
                found.update(zip(map(" ".join, beams), following[:, END].tolist(), strict=True))
            written = following[:, END + 1 :]
            chances, flat = written.flatten().topk(min(self.width, written.numel()))
            chances, flat = chances[chances >= MIN_CHANCE], flat[chances >= MIN_CHANCE]
            if not len(flat):
                break
            parents, previous = flat // written.shape[1], flat % written.shape[1] + END + 1
            beams = [[*beams[a], reading.choices[b]] for a, b in zip(parents.tolist(), previous.tolist(), strict=True)]
            states = states[parents]
        return {phrase: chance for phrase, chance in found.items() if chance >= MIN_CHANCE}


def ranked(*sources: Phrases) -> list[str]:
    """Best first, with the probabilities of a phrase's inflections summed."""
    totals: Phrases = defaultdict(float)
    spellings: dict[str, str] = {}
    for phrase, chance in sorted((item for source in sources for item in source.items()), key=lambda item: -item[1]):
        totals[spellings.setdefault(stem_key(phrase), phrase)] += chance
    return sorted(totals, key=lambda phrase: -totals[phrase])
