"""Titles as the model learns them: in sentence case, with a mark on each source piece that they take up."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer

from training.batching import Batch, pad
from training.corpus import Paper
from training.text import WORD, normalise, stem
from training.titles.model import END, PAD, UNKNOWN

Ints = NDArray[np.int32]
MAX_ABSTRACT_PIECES = 700
MAX_KEYWORD_PIECES = 64
MAX_TITLE_PIECES = 48
KEYWORD_SHARE = 0.4
USUAL_FILE = "title-pieces.txt"
USUAL_PIECES = 4000
_MARKUP = re.compile(r"\\[a-zA-Z]+|[{}$\\]|</?[a-z]+>")
_INSIDE_SENTENCE = re.compile(r"(?<=[a-z,] )[^\W_]+")
_FUNCTION_WORDS = frozenset("a an and as at by for from in is of on or the to with".split())


class Example(NamedTuple):
    pieces: Ints
    """[pieces, 2]: each piece of the abstract, and whether the title has its word."""
    keywords: list[Ints]
    title: Ints


def read_usual(folder: Path) -> list[int]:
    return list(map(int, (folder / USUAL_FILE).read_text(encoding="utf-8").split()))


def plain(text: str) -> str:
    return " ".join(_MARKUP.sub("", normalise(text)).split())


def capitalised_words(abstracts: list[str]) -> dict[str, str]:
    """The usual spelling of each word that has capitals even inside a sentence."""
    counts = Counter(word for abstract in abstracts for word in set(_INSIDE_SENTENCE.findall(abstract)))
    usual = {word.lower(): word for word, _ in reversed(counts.most_common())}
    return {lower: word for lower, word in usual.items() if word != lower and counts[word] > 2 * counts[lower] + 1}


def sentence_case(text: str, abstract: str, capitalised: dict[str, str]) -> str:
    """One casing for all titles, so that the model spends nothing on a venue's style and copies words as they are."""
    written = set(WORD.findall(abstract))
    inside = {word.lower(): word for word in _INSIDE_SENTENCE.findall(abstract)}

    def spell(match: re.Match[str]) -> str:
        word, lower = match[0], match[0].lower()
        if lower in written or lower in _FUNCTION_WORDS:
            return lower
        if any(map(str.isupper, word[1:])) and (word in written or not text.isupper()):
            return word
        return inside.get(lower) or capitalised.get(lower, lower)

    return WORD.sub(spell, text)


def make_example(paper: Paper, tokenizer: Tokenizer, capitalised: dict[str, str]) -> Example | None:
    abstract = plain(paper.abstract)
    title = sentence_case(plain(paper.title).rstrip("."), abstract, capitalised)
    target = tokenizer.encode(title).ids
    if not abstract or not 2 < len(target) < MAX_TITLE_PIECES or UNKNOWN in target:
        return None
    wanted = {stem(word) for word in WORD.findall(title.lower()) if word not in _FUNCTION_WORDS}

    def marked(text: str) -> Ints:
        taken = np.zeros(len(text) + 1, np.int32)
        for match in WORD.finditer(text):
            if stem(match[0].lower()) in wanted:
                taken[match.start() + 1 : match.end() + 1] = 1
        encoded = tokenizer.encode(text)
        return np.stack([np.array(encoded.ids, np.int32), taken[[end for _, end in encoded.offsets]]], 1)

    keywords = [marked(sentence_case(plain(keyword), abstract, capitalised) + ";") for keyword in paper.keywords[:8]]
    return Example(marked(abstract)[:MAX_ABSTRACT_PIECES], keywords, np.array([*target, END], np.int32))


def usual_pieces(examples: list[Example]) -> list[int]:
    """The pieces that titles most often have where their abstracts do not. A search scores these and the source's."""
    counts = Counter(piece for one in examples for piece in np.setdiff1d(one.title, one.pieces[:, 0]).tolist())
    return sorted(piece for piece, _ in counts.most_common(USUAL_PIECES))


def collate(examples: list[Example], random: np.random.Generator, keyword_share: float = KEYWORD_SHARE) -> Batch:
    """The source is some of the keywords, an end mark, the abstract and an end mark."""
    end = np.array([[END, 0]], np.int32)
    sources = []
    for example in examples:
        count = random.integers(1, 8) if random.random() < keyword_share else 0
        drawn = [example.keywords[index] for index in random.permutation(len(example.keywords))[:count]]
        keywords = np.concatenate([end[:0], *drawn])[:MAX_KEYWORD_PIECES]
        sources.append(np.concatenate([keywords, end, example.pieces, end]))
    source, title = pad(sources, 16), pad([example.title for example in examples], 16)
    steps = torch.nonzero(title.flatten() != PAD)[:, 0]
    return {
        "pieces": source[..., 0].contiguous(),
        "selected": source[..., 1].contiguous(),
        "title": title,
        "steps": steps,
    }
