"""Builds the corpus memory: the counts, and for each training paper its keywords and a 256-bit code of its subject.

python -m training.memory.papers runs/data runs/keyphrases
"""

from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from safetensors.numpy import load_file, save_file
from torch import Tensor
from tqdm import tqdm

from training.batching import group_by_length, pad
from training.command import command, parser_for
from training.keyphrases.examples import Example
from training.keyphrases.model import KeyphraseModel
from training.prepare import COUNTS
from training.tasks import from_checkpoint, load_batches
from training.train import mixed_precision

FILE = "memory.safetensors"
CODE_BITS = 256


def subject(model: KeyphraseModel, summary: Tensor) -> Tensor:
    """What the paper is about: the mean of its states, and its question to the phrase bank with nothing known."""
    nothing = torch.zeros(summary.shape[0], 1, model.settings.word_size, device=summary.device)
    query = model.bank.ask(summary, nothing, nothing[..., 0] == 0)
    return torch.cat([F.normalize(summary[:, model.word_norm.normalized_shape[0] :]), F.normalize(query.float())], -1)


@torch.no_grad()
def subjects_of(model: KeyphraseModel, examples: list[Example], device: torch.device) -> Tensor:
    groups = group_by_length(np.array([len(example.pieces) for example in examples]), 60_000)
    found = []
    for group in tqdm(groups, "papers", mininterval=5):
        pieces = pad([examples[index].pieces for index in group], 16).to(device)
        with mixed_precision(device):
            _, summary = model.read(model.encoder(pieces), pieces > 0, pieces[:, :1] * 0, pieces[:, :1] * 0)
            found.append(subject(model, summary))
    return torch.cat(found)[torch.tensor([index for group in groups for index in group]).argsort()]


def code_projection(centred: Tensor) -> Tensor:
    """Principal axes, partly whitened, then turned so that taking signs loses little (iterative quantisation)."""
    variances, axes = torch.linalg.eigh((centred.T @ centred / len(centred)).cpu())
    bits = min(CODE_BITS, len(axes) // 32 * 32)
    projection = (axes[:, -bits:] * variances[-bits:].clamp(min=1e-8) ** -0.2).to(centred.device)
    projected = F.normalize(centred @ projection)
    turn = torch.linalg.qr(torch.randn(bits, bits, generator=torch.Generator().manual_seed(0))).Q.to(centred.device)
    for _ in range(20):
        left, _, right = torch.linalg.svd((projected.T @ (projected @ turn).sign()).cpu())
        turn = (left @ right).to(centred.device)
    return projection @ turn


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("run", type=Path)
    arguments = parser.parse_args()
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.backends.cuda.enable_cudnn_sdp(False)
    _, model, _ = from_checkpoint(arguments.run, arguments.data)
    assert isinstance(model, KeyphraseModel)
    examples = [
        one for one in load_batches("keyphrases", arguments.data, "train", 0).examples if one.phrases.max() >= 0
    ]
    subjects = subjects_of(model.to(device), examples, device)
    centre = subjects.mean(0)
    projection = code_projection(subjects - centre)
    signs = ((subjects - centre) @ projection > 0).cpu().numpy()
    keywords = [example.phrases[example.phrases >= 0][:255] for example in examples]
    arrays = {
        "code_centre": centre.cpu().numpy(),
        "code_projection": projection.T.contiguous().cpu().numpy(),
        "paper_codes": np.packbits(signs, axis=1, bitorder="little").view(np.int32),
        "paper_sizes": np.array(list(map(len, keywords)), np.uint8),
        "paper_phrases": np.concatenate(keywords).astype(np.uint32),
    }
    save_file(load_file(arguments.data / COUNTS) | arrays, arguments.run / FILE)


if __name__ == "__main__":
    command(main)
