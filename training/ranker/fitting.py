"""Fits each stage of the ranker to whole lists, and then calibrates its scores."""

from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from training.corpus import TrainingError
from training.ranker.examples import BODY_KIND, LABEL, ROWS, WEIGHT, Examples, Floats
from training.ranker.network import READS_BODY, AbstractRanker, BodyRanker, Ranker, Stage

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
CHUNK = 2_000
"""Rows that stay within a CPU's cache."""
SAMPLE = 50_000


@dataclass(frozen=True)
class Recipe:
    without: tuple[str, ...] = ()
    """Parts whose features and candidates are left out."""
    epochs: int = 5
    batch_lists: int = 64
    rate: float = 4e-3
    weight_decay: float = 0.4
    dropout: float = 0.1
    hidden_size: int = 192
    listwise_share: float = 0.5
    """The share of the loss that only compares the candidates of one list. The rest is each one's log loss."""
    seed: int = 1


BODY_RECIPE = Recipe(epochs=8, batch_lists=32, rate=2e-3, weight_decay=1.0, dropout=0.3, hidden_size=96)


class Lists:
    """Examples on the device."""

    def __init__(self, examples: Examples) -> None:
        self.examples = examples
        self.features = torch.from_numpy(examples.features).to(DEVICE)
        self.facts = torch.from_numpy(examples.facts).to(DEVICE)

    def rows(self, with_body: bool, without: tuple[str, ...]) -> Tensor:
        """A body that was too thin to be read counts for neither stage."""
        examples = self.examples
        if with_body:
            wanted = examples.features[:, examples.names.index(READS_BODY)] > 0
        else:
            wanted = np.repeat(examples.heads[:, BODY_KIND] == 0, examples.heads[:, ROWS])
        return torch.from_numpy(np.flatnonzero(wanted & examples.proposed_without(without))).to(DEVICE)

    def columns(self, names: list[str]) -> Tensor:
        return torch.tensor([self.examples.names.index(name) for name in names], device=DEVICE)

    def sample(self, rows: Tensor, names: list[str]) -> Tensor:
        return self.features[rows[:: len(rows) // SAMPLE + 1]][:, self.columns(names)]

    @torch.no_grad()
    def stage_inputs(self, ranker: Ranker, rows: Tensor) -> Tensor:
        columns = self.columns(ranker.names)
        inputs = self.features.new_empty(len(rows), len(ranker.stage.centre))
        for part, filled in zip(rows.split(CHUNK), inputs.split(CHUNK), strict=True):
            filled.copy_(ranker.stage_inputs(self.features[part].index_select(1, columns)))
        return inputs

    def batches(self, rows: Tensor, size: int) -> list[tuple[Tensor, Tensor]]:
        """Places in `rows`, of `size` lists at a time in a new order, and each one's list within the batch."""
        sizes = torch.from_numpy(self.examples.heads[:, ROWS]).to(DEVICE)
        turns, order = torch.randperm(len(sizes), device=DEVICE).repeat_interleave(sizes)[rows].sort()
        turns = turns.unique_consecutive(return_inverse=True)[1]
        counts = torch.bincount(turns // size).tolist()
        return list(zip(order.split(counts), (turns % size).split(counts), strict=True))


def _loss(logits: Tensor, facts: Tensor, lists: Tensor, recipe: Recipe) -> Tensor:
    """A row's weight is the number of candidates that it stands for."""
    labels, weights = facts[:, LABEL], facts[:, WEIGHT]
    pointwise = F.binary_cross_entropy_with_logits(logits, labels, weights, reduction="sum")
    # A softmax over probabilities, as several candidates of a list are right and none is more than certain.
    log_probabilities = F.logsigmoid(logits)
    totals = logits.new_zeros(recipe.batch_lists).index_add(0, lists, weights * log_probabilities.exp())
    listwise = (labels * ((totals + 1e-9).log().gather(0, lists) - log_probabilities)).sum()
    return (pointwise + recipe.listwise_share * (listwise - pointwise)) / recipe.batch_lists


def _train(ranker: Ranker, train: Lists, rows: Tensor, recipe: Recipe) -> None:
    inputs, facts = train.stage_inputs(ranker, rows), train.facts[rows]
    batches = [batch for _ in range(recipe.epochs) for batch in train.batches(rows, recipe.batch_lists)]
    optimiser = torch.optim.AdamW(ranker.stage.parameters(), weight_decay=recipe.weight_decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.rate, max(len(batches), 20), pct_start=0.1)
    for batch, lists in batches:
        logits = ranker.raw_logits(inputs.index_select(0, batch))
        optimiser.zero_grad()
        _loss(logits, facts[batch], lists, recipe).backward()
        optimiser.step()
        schedule.step()
    ranker.eval()


def _calibrate(ranker: Ranker, held_out: Lists, rows: Tensor) -> None:
    """Platt scaling: the slope and shift of the logit that give the least log loss."""
    facts = held_out.facts[rows].double()
    with torch.no_grad():
        logits = torch.cat([ranker.raw_logits(part) for part in held_out.stage_inputs(ranker, rows).split(CHUNK)])
    terms = ranker.calibration.double().requires_grad_()
    optimiser = torch.optim.LBFGS([terms], max_iter=50, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        calibrated = logits.double() * terms[0] + terms[1]
        value = F.binary_cross_entropy_with_logits(calibrated, facts[:, LABEL], facts[:, WEIGHT])
        value.backward()
        return value

    optimiser.step(loss)
    ranker.calibration.copy_(terms.detach())


def fit_abstract(train: Lists, dev: Lists, recipe: Recipe) -> AbstractRanker:
    torch.manual_seed(recipe.seed)
    rows, names = train.rows(False, recipe.without), train.examples.names_without(("body", *recipe.without))
    ranker = AbstractRanker(names, Stage(train.sample(rows, names), recipe.hidden_size, recipe.dropout)).to(DEVICE)
    _train(ranker, train, rows, recipe)
    _calibrate(ranker, dev, dev.rows(False, recipe.without))
    return ranker


def fit_body(abstract: AbstractRanker, train: Lists, dev: Lists, recipe: Recipe) -> BodyRanker:
    torch.manual_seed(recipe.seed)
    rows = train.rows(True, recipe.without)
    if not len(rows) or not len(dev.rows(True, recipe.without)):
        raise TrainingError("the body's stage needs papers with bodies in both --train and --body-dev")
    names = list(dict.fromkeys(abstract.names + train.examples.names_without(recipe.without)))
    sample = train.sample(rows, names)
    ranker = BodyRanker(abstract.to(DEVICE), names, sample, recipe.hidden_size, recipe.dropout).to(DEVICE)
    _train(ranker, train, rows, recipe)
    _calibrate(ranker, dev, dev.rows(True, recipe.without))
    return ranker


@torch.no_grad()
def scores(ranker: Ranker, lists: Lists, without: tuple[str, ...] = ()) -> Floats:
    """-1 for a candidate that only the parts left out propose."""
    columns = lists.columns(ranker.names)
    probabilities = (
        torch.cat([ranker(part.index_select(1, columns)) for part in lists.features.split(CHUNK)]).cpu().numpy()
    )
    return np.where(lists.examples.proposed_without(without), probabilities, -1).astype(np.float32)
