"""Reads a model back from a models folder, so that training adds up from run to run."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from training.corpus import TrainingError
from training.export.manifest import read_manifest
from training.export.weights import load_weights
from training.keyphrases import lexicon
from training.keyphrases.model import KeyphraseModel
from training.settings import Settings, Task
from training.tasks import Design, Model
from training.titles import tokenizer

VOCABULARY_FILES = {"keyphrases": lexicon.FILES, "titles": (tokenizer.FILE,)}
_SCHEDULE = "seed minutes max_steps batch_pieces dropout base_rate head_rate table_rate".split()
_SCHEDULE += "stage network_share frozen_layers longest_text even_fields dev_papers".split()


def weights_file(task: Task, folder: Path) -> Path:
    return folder / f"{task}.safetensors"


def load_shipped(task: Task, folder: Path, schedule: Settings | None = None) -> tuple[Design, Model]:
    """The model as the extension runs it, with its vectors folded."""
    design = Design.from_json(read_manifest(folder)[task]["design"])
    if schedule:
        design = replace(design, settings=replace(design.settings, **{n: getattr(schedule, n) for n in _SCHEDULE}))
    model = design.build(folder)
    model.load_state_dict(load_weights(weights_file(task, folder)))
    return design, model.eval()


def from_shipped(task: Task, folder: Path, schedule: Settings, data: Path) -> tuple[Design, Model, dict[str, Any]]:
    """The model ready to train on, and the manifest's record of how it was made."""
    if any((data / name).read_bytes() != (folder / name).read_bytes() for name in VOCABULARY_FILES[task]):
        raise TrainingError(f"{data} has other vocabularies than {folder}: prepare it with --lexicon {folder}")
    design, model = load_shipped(task, folder, schedule)
    if isinstance(model, KeyphraseModel):
        model.unfold()
    return design, model, read_manifest(folder)[task]
