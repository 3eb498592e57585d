"""Weights at 8 bits, with a scale for each row of a matrix."""

import json
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

SCALES = ".scales"
ZERO_POINT = 128
MIN_ROWS, MIN_COLUMNS = 64, 32
"""Smaller matrices stay as floats."""


@dataclass(frozen=True)
class Stored:
    """Where a tensor lies in its file."""

    quantised: bool
    shape: list[int]
    offset: int
    length: int


def save_weights(weights: dict[str, Tensor], path: Path) -> dict[str, Stored]:
    tensors = {}
    for name, weight in weights.items():
        if weight.ndim != 2 or weight.shape[1] < MIN_COLUMNS or len(weight) < MIN_ROWS:
            tensors[name] = weight.contiguous()
            continue
        scales = weight.abs().amax(1).clamp(min=1e-12) / (ZERO_POINT - 1)
        tensors[name] = ((weight / scales[:, None]).round() + ZERO_POINT).to(torch.uint8)
        tensors[name + SCALES] = scales
    save_file(tensors, path)
    return _layout(path)


def _layout(path: Path) -> dict[str, Stored]:
    with path.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        start = file.tell()
    layout = {}
    for name, entry in header.items():
        first, end = entry["data_offsets"]
        layout[name] = Stored(entry["dtype"] == "U8", entry["shape"], start + first, end - first)
    return layout


def load_weights(path: Path) -> dict[str, Tensor]:
    tensors = load_file(path)
    return {
        name: (tensor.float() - ZERO_POINT) * tensors[name + SCALES][:, None] if tensor.dtype == torch.uint8 else tensor
        for name, tensor in tensors.items()
        if not name.endswith(SCALES)
    }
