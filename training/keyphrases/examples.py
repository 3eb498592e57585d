"""Turns a paper into the arrays that the keyphrase networks read."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from training.corpus import Paper
from training.keyphrases.lexicon import MAX_PHRASE_WORDS, UNKNOWN, WORD_PIECES, Lexicon
from training.keyphrases.terms import Terms, build_terms, pair_hashes
from training.text import hash_of, stem, tokens, words

Ints = NDArray[np.int32]
MAX_PIECES = 768
MAX_TITLE_PIECES = 64
LONGEST_WORD = 80
# The columns of a source word, and those of a keyword's word.
WORD, STEM, FIRST, LAST = 0, 1, 2, 3
VOCABULARY, SPELLING = 2, 3


class Source(NamedTuple):
    pieces: list[int]
    words: list[str]
    first: list[int]
    """Each word's first piece."""
    last: list[int]
    title_words: int


class Example(NamedTuple):
    pieces: Ints
    words: Ints
    title_words: int
    keywords: Ints
    """[keywords, words, columns], padded with zeros."""
    phrases: Ints
    """Each keyword's place in the phrase bank, or -1."""
    field: str = ""


def read_source(title: str, abstract: str, lexicon: Lexicon) -> Source:
    pieces = [lexicon.piece_ids["[CLS]"]]
    found: list[str] = []
    first: list[int] = []
    last: list[int] = []
    ends = []
    for text, limit in ((title, MAX_TITLE_PIECES), (abstract, MAX_PIECES)):
        for token in tokens(text):
            split = lexicon.split(token)
            if len(pieces) + len(split) >= limit:
                break
            if split and token[0].isalnum() and len(token) <= LONGEST_WORD:
                found.append(token)
                first.append(len(pieces))
                last.append(len(pieces) + len(split) - 1)
            pieces += split
        pieces.append(lexicon.piece_ids["[SEP]"])
        ends.append(len(found))
    return Source(pieces, found, first, last, ends[0])


def make_example(paper: Paper, source: Source, lexicon: Lexicon) -> Example | None:
    phrases = {
        " ".join(map(stem, parts)): parts for parts in map(words, paper.keywords) if 0 < len(parts) <= MAX_PHRASE_WORDS
    }
    if not phrases or len(source.words) <= source.title_words:
        return None
    stems = [stem(word) for word in source.words]
    in_source = dict(zip(stems, source.words, strict=True))
    keywords = np.zeros((len(phrases), MAX_PHRASE_WORDS, SPELLING + WORD_PIECES), np.int32)
    for row, parts in enumerate(phrases.values()):
        for column, word in enumerate(parts):
            # A word outside the vocabulary can only be copied, so it takes the text's inflection.
            target = word if word in lexicon.word_ids or word in source.words else in_source.get(stem(word), word)
            listed = lexicon.word_ids.get(target, UNKNOWN)
            keywords[row, column] = [hash_of(target), hash_of(stem(word)), listed, *lexicon.spelling(target)]
    columns = [list(map(hash_of, source.words)), list(map(hash_of, stems)), source.first, source.last]
    return Example(
        np.array(source.pieces, np.int32),
        np.array(columns, np.int32).T,
        source.title_words,
        keywords,
        np.array([lexicon.phrase_ids.get(key, -1) for key in phrases], np.int32),
        paper.field,
    )


def terms_of(examples: list[Example], count: int) -> Terms:
    return build_terms([one.words[:, STEM] for one in examples], [one.keywords[..., STEM] for one in examples], count)


def term_pieces(examples: list[Example], terms: Terms) -> NDArray[np.int64]:
    """For each term, the first few pieces of one place where a paper has it."""
    found = np.zeros((len(terms.hashes), WORD_PIECES), np.int64)
    for example in examples:
        stems = example.words[:, STEM].astype(np.int64)
        for length, ids in enumerate((terms.find(stems), terms.find(pair_hashes(stems)))):
            for place in np.flatnonzero((ids >= 0) & (found[ids, 0] == 0)):
                pieces = example.pieces[example.words[place, FIRST] : example.words[place + length, LAST] + 1]
                found[ids[place], : len(pieces)] = pieces[:WORD_PIECES]
    return found
