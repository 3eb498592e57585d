"""Finds a base model's files, in a folder or on the Hugging Face hub."""

import json
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file


def base_file(base: str, name: str) -> Path:
    return Path(base, name) if Path(base).is_dir() else Path(hf_hub_download(base, name))


def base_json(base: str, name: str) -> dict[str, Any]:
    parsed: dict[str, Any] = json.loads(base_file(base, name).read_text(encoding="utf-8"))
    return parsed


def base_weights(base: str) -> dict[str, torch.Tensor]:
    return {name: value.float() for name, value in load_file(base_file(base, "model.safetensors")).items()}
