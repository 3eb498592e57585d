"""KeyBERT behind the same JSON Lines as `keyphrases batch completion`."""

import json
import sys

from keybert import KeyBERT

PHRASES = 15


def main() -> None:
    model = KeyBERT("sentence-transformers/all-MiniLM-L6-v2")
    for line in sys.stdin:
        paper = json.loads(line)
        found = model.extract_keywords(
            f"{paper['title']}. {paper['abstract']}",
            keyphrase_ngram_range=(1, 3),
            seed_keywords=paper["known"] or None,
            top_n=PHRASES,
        )
        print(json.dumps({"keyphrases": [{"text": text} for text, _ in found], "titles": []}), flush=True)


if __name__ == "__main__":
    main()
