"""The papers' own comparisons: each variant is trained for the same time, decoded in PyTorch and scored.

python -m training.compare dkpc|sgg|titles runs/data runs/compared dev.jsonl docs/results/comparisons.json \\
    [--topics runs/topics] [--minutes 3] [--papers 500]
"""

import json
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

import torch

from training.command import command, parser_for
from training.corpus import Paper, TrainingError, read_papers
from training.intervals import compared
from training.predict import Row, predict
from training.tasks import CHECKPOINT
from training.text import stem_key

# Each variant's settings, and how it is decoded. The others are compared with the first.
VARIANTS = {
    "dkpc": {
        "DKPC, learned inhibition": ("sgg=false", "dkpc"),
        "DKPC, first-word rule": ("sgg=false inhibition=none", "dkpc-rule"),
        "DKPC without inhibition": ("sgg=false inhibition=none", "dkpc"),
        "DKPC without guidance": ("sgg=false guidance=false", "dkpc"),
        "CopyRNN (without both)": ("sgg=false guidance=false inhibition=none", "dkpc"),
    },
    "sgg": {"SGG": ("dkpc=false", "sgg"), "SGG without the guider": ("dkpc=false guider=false", "sgg")},
    "titles": {"SGG for titles": ("guider=true", "titles"), "Titles without the guider": ("guider=false", "titles")},
}


def _f1(ranked: list[str], wanted: set[str]) -> float:
    return 200 * len(wanted.intersection(ranked[:5])) / (5 + len(wanted))


def figures(group: str, paper: Paper, row: Row) -> Iterator[tuple[str, float]]:
    if group == "titles":
        real, written = (Counter(stem_key(title).split()) for title in (paper.title, row["titles"][0]))
        yield "ROUGE-1", 200 * (real & written).total() / (real.total() + written.total())
        return
    known = set(map(stem_key, paper.known)) if group == "dkpc" else set()
    wanted = set(map(stem_key, paper.keywords)) - known - {""}
    ranked = [key for key in map(stem_key, row["keyphrases"]) if key not in known]
    if group == "dkpc":
        yield from [("completion F1@5", _f1(ranked, wanted))] if wanted else []
        return
    text = f" {stem_key(paper.title)} | {stem_key(paper.abstract)} "
    present = {key for key in [*wanted, *ranked] if f" {key} " in text}
    if wanted & present:
        yield "present F1@5", _f1([key for key in ranked if key in present], wanted & present)
    if absent := wanted - present:
        yield (
            "absent R@50",
            100 * len(absent.intersection([key for key in ranked if key not in present][:50])) / len(absent),
        )


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("group", choices=VARIANTS)
    for name in ("data", "runs", "dev", "results"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--topics", type=Path, help="the topic model's run, for dkpc and sgg")
    parser.add_argument("--minutes", type=float, default=3)
    parser.add_argument("--papers", type=int, default=500)
    arguments = parser.parse_args()
    group, data = arguments.group, arguments.data
    runs = {
        settings: arguments.runs / f"{group} {settings}".replace(" ", "_") for settings, _ in VARIANTS[group].values()
    }

    # The variants train side by side, so that a busy machine slows them all alike.
    task = ["titles", "--preset", "titles"] if group == "titles" else ["keyphrases", "--preset", "small"]
    start = [
        sys.executable,
        "-m",
        "training.train",
        *task,
        *(["--topics", arguments.topics] if arguments.topics else []),
    ]
    budget = ["--set", f"minutes={arguments.minutes}", "dev_papers=2"]
    processes = [subprocess.Popen([*start, data, run, *budget, *settings.split()]) for settings, run in runs.items()]
    if failed := [process for process in processes if process.wait()]:
        raise TrainingError(f"{len(failed)} of the runs failed; the cause is above")

    every = list(read_papers([arguments.dev]))
    papers = Random(0).sample(every, min(len(every), arguments.papers))
    reference, rows = None, []
    for name, (settings, method) in VARIANTS[group].items():
        found = defaultdict(list)
        for paper, row in zip(papers, predict(method, data, runs[settings], papers), strict=True):
            for figure, value in figures(group, paper, row):
                found[figure].append(value)
        reference = reference or found
        trained = torch.load(runs[settings] / CHECKPOINT, mmap=True, map_location="cpu")["papers"]
        rows.append({"name": name, "trained": trained, "figures": compared(found, reference)})
        print(json.dumps(rows[-1]), file=sys.stderr)
    results = json.loads(arguments.results.read_text(encoding="utf-8")) if arguments.results.exists() else {}
    results[group] = {"minutes": arguments.minutes, "papers": len(papers), "variants": rows}
    arguments.results.write_text(json.dumps(results, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    command(main)
