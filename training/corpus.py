"""Reads papers from JSON Lines files."""

import json
import lzma
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path


class TrainingError(Exception):
    """Input that cannot be used; the message names the cause."""


@dataclass(frozen=True)
class Paper:
    title: str
    abstract: str
    keywords: tuple[str, ...] = ()
    known: tuple[str, ...] = ()
    id: str = ""
    field: str = ""


def _paper(line: str) -> Paper:
    row = json.loads(line)
    title, abstract, keywords = row["title"], row["abstract"], row.get("keywords", [])
    if not isinstance(keywords, list) or not all(isinstance(text, str) for text in (title, abstract, *keywords)):
        raise TypeError("title and abstract must be strings, and keywords a list of strings")
    known = tuple(row.get("known", ()))
    return Paper(title, abstract, tuple(keywords), known, str(row.get("id", "")), str(row.get("field", "")))


def read_papers(paths: Iterable[Path]) -> Iterator[Paper]:
    for path in paths:
        if not path.is_file():
            raise TrainingError(f"{path}: no such file")
        opener = lzma.open if path.suffix == ".xz" else open
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line.strip():
                        yield _paper(line)
                except KeyError as error:
                    raise TrainingError(f"{path}:{number}: the paper has no {error}") from None
                except (ValueError, TypeError) as error:
                    raise TrainingError(f"{path}:{number}: not a paper: {error}") from None
