"""Times PyTorch writing titles from the shipped weights, for the benchmark. Prints each paper's milliseconds as JSON.

python -m training.time_titles --models models < papers.jsonl
"""

import json
import sys
import time
from pathlib import Path

from training.command import command, parser_for
from training.export.shipped import load_shipped
from training.tasks import load_title_tokenizer
from training.titles.model import TitleModel
from training.titles.search import beam_titles, source_pieces


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--models", type=Path, required=True)
    folder = parser.parse_args().models
    (_, model), tokenizer = load_shipped("titles", folder), load_title_tokenizer(folder)
    assert isinstance(model, TitleModel)
    times = []
    for paper in map(json.loads, sys.stdin):
        began = time.perf_counter()
        tokenizer.decode_batch(beam_titles(model, source_pieces(paper["abstract"], paper["known"], tokenizer)))
        times.append((time.perf_counter() - began) * 1000)
    print(json.dumps(times))


if __name__ == "__main__":
    command(main)
