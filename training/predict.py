"""Decodes a run's checkpoint in PyTorch, for the papers' comparisons. Prints rows as `keyphrases batch` does.

python -m training.predict dkpc|dkpc-rule|sgg|titles runs/data runs/NAME dev.jsonl > predicted.jsonl
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch

from training.batching import pad
from training.command import command, parser_for
from training.corpus import Paper, read_papers
from training.keyphrases.lexicon import Lexicon
from training.keyphrases.model import KeyphraseModel
from training.keyphrases.search import Searcher, ranked
from training.tasks import from_checkpoint, load_title_tokenizer
from training.titles.model import TitleModel
from training.titles.search import greedy_titles, source_pieces
from training.train import mixed_precision

Row = dict[str, Any]
TITLE_BATCH = 250


def predict_keyphrases(method: str, model: KeyphraseModel, data: Path, papers: list[Paper]) -> Iterator[Row]:
    model.fold()
    searcher = Searcher(model, Lexicon.load(data), width=80 if method == "sgg" else 30)
    inhibition = "rule" if method == "dkpc-rule" else model.settings.inhibition
    for paper in papers:
        reading = searcher.read(paper.title, paper.abstract)
        found = searcher.sgg(reading) if method == "sgg" else [searcher.dkpc(reading, list(paper.known), inhibition)]
        yield {"id": paper.id, "keyphrases": ranked(*found)[: 300 if method == "sgg" else 20]}


def predict_titles(model: TitleModel, data: Path, papers: list[Paper]) -> Iterator[Row]:
    device, tokenizer = torch.device("cuda" if torch.cuda.is_available() else "cpu"), load_title_tokenizer(data)
    torch.backends.cuda.enable_cudnn_sdp(False)
    for start in range(0, len(papers), TITLE_BATCH):
        group = papers[start : start + TITLE_BATCH]
        sources = pad([np.array(source_pieces(paper.abstract, [], tokenizer)) for paper in group], 16)
        with mixed_precision(device):
            titles = greedy_titles(model.to(device), sources.to(device))
        for paper, title in zip(group, titles, strict=True):
            yield {"id": paper.id, "titles": [tokenizer.decode(title)]}


@torch.no_grad()
def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("method", choices=["dkpc", "dkpc-rule", "sgg", "titles"])
    for name in ("data", "run", "papers"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    _, model, _ = from_checkpoint(arguments.run, arguments.data)
    papers = list(read_papers([arguments.papers]))
    if isinstance(model, TitleModel):
        rows = predict_titles(model, arguments.data, papers)
    else:
        rows = predict_keyphrases(arguments.method, model, arguments.data, papers)
    for row in rows:
        print(json.dumps(row))


if __name__ == "__main__":
    command(main)
