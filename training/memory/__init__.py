"""Corpus memory: phrase counts and an index of similar papers."""
