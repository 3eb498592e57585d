"""Fits the ranker, and again without each of its sources, and writes it to a models folder.

python -m training.ranker models --train runs/ranker-train.bin --dev runs/ranker-dev.bin
"""

import json
import sys
from pathlib import Path

from training.command import command, parser_for
from training.corpus import TrainingError
from training.export.manifest import update_manifest
from training.intervals import compared
from training.ranker.examples import figures, read_examples
from training.ranker.network import fit

FILE = "ranker.onnx"


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("models", type=Path)
    parser.add_argument("--train", type=Path, nargs="+", required=True)
    parser.add_argument("--dev", type=Path, nargs="+", required=True, help="written with --whole")
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--no-comparisons", action="store_true", help="fit only the ranker that ships")
    arguments = parser.parse_args()
    train, dev = read_examples(arguments.train), read_examples(arguments.dev)
    if train.names != dev.names:
        raise TrainingError("--train and --dev have other features: write both again")

    ranker = fit(train, None, arguments.epochs)
    whole = figures(dev, ranker.scores(dev, None))
    (arguments.models / FILE).write_bytes(ranker.to_onnx())
    record = {"features": train.names, "papers": int((train.heads[:, 1] == 0).sum()), "epochs": arguments.epochs}
    results = {}

    def report(name: str, found: dict[str, list[float]]) -> None:
        results[name] = compared(found, whole)
        print(name, json.dumps(results[name]), file=sys.stderr)
        update_manifest(arguments.models, "ranker", record | {"dev": results})

    report("best", whole)
    for source in [] if arguments.no_comparisons else train.sources:
        report(f"without {source}", figures(dev, fit(train, source, arguments.epochs).scores(dev, source)))


if __name__ == "__main__":
    command(main)
