"""Builds each task's model and batches, and stores a model with all that is needed to build it again."""

import pickle
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from training.batching import Batches
from training.keyphrases import batches as keyphrase_batches
from training.keyphrases.examples import STEM, VOCABULARY
from training.keyphrases.lexicon import END, Lexicon
from training.keyphrases.model import KeyphraseModel
from training.prepare import COUNTS
from training.pretrained import base_json, base_weights
from training.settings import Settings, Task
from training.titles import examples as title_examples
from training.titles import tokenizer as title_tokenizer
from training.titles.model import TitleModel

Model = KeyphraseModel | TitleModel
CHECKPOINT = "checkpoint.pt"
_SHAPE = {
    "keyphrases": ("vocab_size", "hidden_size", "intermediate_size", "num_attention_heads", "num_hidden_layers"),
    "titles": ("d_model", "d_ff", "num_heads", "num_layers", "relative_attention_num_buckets"),
}


@dataclass(frozen=True)
class Design:
    task: Task
    settings: Settings
    shape: dict[str, Any]

    def build(self, lexicon_folder: Path) -> Model:
        if self.task == "keyphrases":
            return KeyphraseModel(self.shape, Lexicon.load(lexicon_folder), self.settings)
        return TitleModel(self.shape, load_title_tokenizer(lexicon_folder).get_vocab_size(), self.settings)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @staticmethod
    def from_json(stored: dict[str, Any]) -> "Design":
        return Design(stored["task"], Settings(**stored["settings"]), stored["shape"])


def load_title_tokenizer(folder: Path) -> Tokenizer:
    return Tokenizer.from_file(str(folder / title_tokenizer.FILE))


def load_batches(task: Task, data: Path, split: str, seed: int) -> Batches:
    examples = pickle.loads((data / f"{task}-{split}.pickle").read_bytes())
    if task == "titles":
        share = title_examples.KEYWORD_SHARE if split == "train" else 0
        return Batches(examples, partial(title_examples.collate, keyword_share=share), seed)
    mask_piece = Lexicon.load(data).piece_ids["[MASK]"] if split == "train" else None
    return Batches(examples, partial(keyphrase_batches.collate, mask_piece=mask_piece), seed)


def from_base(task: Task, settings: Settings, data: Path, batches: Batches) -> tuple[Design, Model]:
    base = settings.keyphrase_base if task == "keyphrases" else settings.title_base
    config = base_json(base, "config.json")
    shape = {name: config[name] for name in _SHAPE[task]}
    if task == "keyphrases":
        listed = load_file(data / COUNTS)["phrase_listed"]
        shape["scored_phrases"] = int((listed >= settings.scored_from).sum())
    design = Design(task, settings, shape)
    model = design.build(data)
    if isinstance(model, KeyphraseModel):
        keywords = np.concatenate([example.keywords for example in batches.examples[:50_000]])
        words = np.bincount(keywords[..., VOCABULARY][keywords[..., STEM] > 0], minlength=len(model.shortlist_bias))
        words[END] = len(keywords)
        model.load_base(base_weights(base), torch.tensor(words), torch.tensor(listed.astype(np.float32)))
    else:
        base_pieces = [piece for piece, _ in base_json(base, "tokenizer.json")["model"]["vocab"]]
        model.load_base(base_weights(base), title_tokenizer.base_rows(load_title_tokenizer(data), base_pieces))
    return design, model


def from_checkpoint(run: Path, data: Path) -> tuple[Design, Model, dict[str, Any]]:
    checkpoint = torch.load(run / CHECKPOINT, map_location="cpu")
    design = Design.from_json(checkpoint["design"])
    model = design.build(data)
    model.load_state_dict(checkpoint["model"])
    return design, model.eval(), checkpoint
