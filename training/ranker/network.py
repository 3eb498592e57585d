"""A small network from a candidate's features to the chance that the author lists it."""

import io
import warnings

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from training.export.tracing import OPSET
from training.ranker.examples import LABEL, WEIGHT, Examples, Floats

BATCH = 1024
HIDDEN_SIZE = 160
BENDS = 4
BEND_PACE = 4


class Ranker(nn.Module):
    centre: Tensor
    scale: Tensor

    def __init__(self, sample: Tensor, columns: list[int]) -> None:
        """It is blind to the features that `columns` lacks."""
        super().__init__()
        scale = torch.zeros(sample.shape[1])
        scale[columns] = 1 / sample.std(0)[columns].clamp(min=0.05)
        self.register_buffer("centre", sample.mean(0))
        self.register_buffer("scale", scale)
        self.knots = nn.Parameter(torch.linspace(-1.5, 2, BENDS)[:, None].repeat(1, len(scale)))
        self.slopes = nn.Parameter(torch.zeros(BENDS, len(scale)))
        self.direct = nn.Linear(len(scale), 1)
        self.deep = nn.Sequential(
            nn.Linear(len(scale), HIDDEN_SIZE),
            nn.SiLU(),
            nn.Linear(HIDDEN_SIZE, HIDDEN_SIZE // 2),
            nn.SiLU(),
            nn.Linear(HIDDEN_SIZE // 2, 1),
        )

    def logits(self, features: Tensor) -> Tensor:
        standard = (features - self.centre) * self.scale
        # Each feature gets a curve of its own, which the layers would be slow to learn.
        bent = standard + (F.relu(standard[:, None] - self.knots) * self.slopes).sum(1) * BEND_PACE
        summed: Tensor = self.direct(bent) + self.deep(bent)
        return summed.flatten() - 5

    def forward(self, features: Tensor) -> Tensor:
        return torch.sigmoid(self.logits(features))

    @torch.no_grad()
    def scores(self, examples: Examples, without: str | None) -> Floats:
        chances = torch.cat([self(part) for part in torch.from_numpy(examples.features).split(50_000)]).numpy()
        return np.where(examples.proposed_without(without), chances, -1).astype(np.float32)

    def to_onnx(self) -> bytes:
        buffer = io.BytesIO()
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                self,
                (torch.zeros(3, len(self.scale)),),
                buffer,  # type: ignore[arg-type]
                dynamo=False,
                opset_version=OPSET,
                input_names=["features"],
                output_names=["chances"],
                dynamic_axes={"features": {0: "candidates"}},
            )
        return buffer.getvalue()


def fit(examples: Examples, without: str | None, epochs: int, seed: int = 1) -> Ranker:
    """Under the weighted log loss, so that a score is a probability."""
    torch.manual_seed(seed)
    kept = examples.proposed_without(without)
    features, facts = torch.from_numpy(examples.features[kept]), torch.from_numpy(examples.facts[kept])
    ranker = Ranker(features[:200_000], examples.columns_without(without))
    optimiser = torch.optim.AdamW(ranker.parameters(), weight_decay=0.15, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, epochs * -(-len(facts) // BATCH), pct_start=0.1)
    for _ in range(epochs):
        for rows in torch.randperm(len(facts)).split(BATCH):
            chosen = facts[rows]
            loss = F.binary_cross_entropy_with_logits(
                ranker.logits(features[rows]), chosen[:, LABEL], chosen[:, WEIGHT]
            )
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return ranker.eval()
