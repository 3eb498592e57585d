"""Words, stems and hashes. `src/runtime/tokens.ts` does the same, and a test holds the two together."""

import re
import unicodedata
from functools import cache

from nltk.stem.porter import PorterStemmer

WORD = re.compile(r"[^\W_]+")
# Some abstracts hold raw LaTeX; its commands, braces and dollars say nothing.
_TOKEN = re.compile(r"\\[a-zA-Z]+|[{}$]|([^\W_]+|\S)")
_PLAIN_PUNCTUATION = str.maketrans("‐‑‒–—−‘’“”", "------''\"\"")
_stemmer = PorterStemmer()


@cache
def stem(word: str) -> str:
    return str(_stemmer.stem(word))


def normalise(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_PUNCTUATION)


def tokens(text: str) -> list[str]:
    """Lower-case words and single signs."""
    return [token.lower() for token in _TOKEN.findall(normalise(text)) if token]


def words(text: str) -> list[str]:
    return [token for token in tokens(text) if token[0].isalnum()]


def stem_key(text: str) -> str:
    """What all inflections and hyphenations of a phrase share."""
    return " ".join(map(stem, words(text)))


@cache
def hash_of(text: str) -> int:
    """FNV-1a over code points, cut to 31 bits and never 0, which marks padding."""
    value = 0x811C9DC5
    for character in text:
        value = ((value ^ ord(character)) * 0x01000193) & 0xFFFFFFFF
    return (value >> 1) or 1
