"""The word pieces, the generation vocabulary and the phrase bank, as text files that ship."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from tokenizers.models import WordPiece

from training.keyphrases.terms import FILE as TERMS_FILE
from training.keyphrases.terms import Terms
from training.settings import Settings
from training.text import hash_of, normalise, stem, stem_key, words

MAX_PHRASE_WORDS = 6
WORD_PIECES = 5
"""How many of a word's pieces make its vector."""
UNKNOWN, END = 0, 1
LISTS = ("pieces.txt", "words.txt", "phrases.txt")
FILES = (*LISTS, TERMS_FILE)


@dataclass
class Lexicon:
    pieces: list[str]
    words: list[str]
    phrases: list[str]
    """The commonest spelling of each phrase, most listed first."""
    terms: Terms = field(init=False)
    """Built last, from the papers that the lists have tokenised."""
    _split: dict[str, list[int]] = field(default_factory=dict)

    @cached_property
    def piece_ids(self) -> dict[str, int]:
        return {piece: index for index, piece in enumerate(self.pieces)}

    @cached_property
    def word_ids(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    @cached_property
    def ids_by_hash(self) -> dict[int, int]:
        return {hash_of(word): index for index, word in enumerate(self.words)}

    @cached_property
    def phrase_ids(self) -> dict[str, int]:
        return {stem_key(phrase): index for index, phrase in enumerate(self.phrases)}

    @cached_property
    def _word_piece(self) -> WordPiece:
        return WordPiece(self.piece_ids, unk_token="[UNK]", max_input_chars_per_word=40)

    def split(self, token: str) -> list[int]:
        if token not in self._split:
            bare = "".join(c for c in unicodedata.normalize("NFD", token) if unicodedata.category(c) != "Mn")
            self._split[token] = [piece.id for piece in self._word_piece.tokenize(bare)]
        return self._split[token]

    def spelling(self, word: str) -> list[int]:
        return (self.split(word) + [0] * WORD_PIECES)[:WORD_PIECES]

    def save(self, folder: Path) -> None:
        # Stems lie beside the words so that the extension need not stem 16,000 of them to start.
        stemmed = [f"{word}\t{stem(word)}" for word in self.words]
        for name, lines in zip(LISTS, (self.pieces, stemmed, self.phrases), strict=True):
            (folder / name).write_bytes("\n".join(lines).encode())
        self.terms.save(folder)

    @staticmethod
    def load(folder: Path) -> "Lexicon":
        pieces, stemmed, phrases = ((folder / name).read_bytes().decode().split("\n") for name in LISTS)
        lexicon = Lexicon(pieces, [line.split("\t")[0] for line in stemmed], phrases)
        lexicon.terms = Terms.load(folder)
        return lexicon


def _usual_spelling(spellings: Counter[str]) -> str:
    """The commonest letters, in lower case unless nearly all authors give them capitals."""
    letters: Counter[str] = Counter()
    for spelling, count in spellings.items():
        letters[spelling.lower()] += count
    lower, total = letters.most_common(1)[0]
    if spellings[lower] >= total / 4:
        return lower
    return next(spelling for spelling, _ in spellings.most_common() if spelling.lower() == lower)


def build_lexicon(keyword_lists: Iterable[tuple[str, ...]], pieces: list[str], settings: Settings) -> Lexicon:
    written = Counter(keyword for keywords in keyword_lists for keyword in keywords)
    word_counts: Counter[str] = Counter()
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for keyword, count in written.items():
        parts = words(keyword)
        if 0 < len(parts) <= MAX_PHRASE_WORDS:
            for word in parts:
                word_counts[word] += count
            spellings[" ".join(map(stem, parts))][" ".join(normalise(keyword).split()).strip(" .,;:*\"'")] += count
    ranked = sorted(spellings.values(), key=lambda counts: -counts.total())
    return Lexicon(
        pieces,
        ["<unknown>", "<end>", *(word for word, _ in word_counts.most_common(settings.vocabulary_words - 2))],
        [_usual_spelling(counts) for counts in ranked if counts.total() >= settings.remembered_from],
    )
