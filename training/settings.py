"""Everything that shapes a run. A checkpoint and the manifest each carry a copy."""

from dataclasses import dataclass
from typing import Literal

Task = Literal["keyphrases", "titles"]
Inhibition = Literal["learned", "rule", "none"]


@dataclass(frozen=True)
class Settings:
    seed: int = 1
    minutes: float = 10
    """The time budget; the learning rate falls to zero as it runs out."""
    max_steps: int = 0
    """A budget in steps, for runs that must repeat exactly; 0 for none."""
    batch_pieces: int = 45_000
    dropout: float = 0.1
    base_rate: float = 2e-4
    """The learning rate of the pretrained keyphrase encoder."""
    head_rate: float = 1e-3
    """The learning rate of everything else, T5 included."""

    keyphrase_base: str = "sentence-transformers/all-MiniLM-L12-v2"
    title_base: str = "google-t5/t5-small"
    encoder_layers: int = 12
    decoder_layers: int = 2
    word_size: int = 256
    selector_size: int = 192

    vocabulary_words: int = 16_000
    title_pieces: int = 23_000
    remembered_from: int = 2
    """How many papers must list a phrase for the corpus memory to keep its spelling."""
    scored_from: int = 3
    """How many papers must list a phrase for it to get a vector of its own."""

    # The parts that the papers' comparisons leave out.
    dkpc: bool = True
    sgg: bool = True
    bank: bool = True
    guidance: bool = True
    inhibition: Inhibition = "learned"
    guider: bool = True


PRESETS = {
    "full": Settings(),
    "cpu": Settings(batch_pieces=6_000, base_rate=3e-5, head_rate=1.5e-4, minutes=120),
    "small": Settings(encoder_layers=3, decoder_layers=1, bank=False, batch_pieces=30_000, base_rate=3e-4),
    "tiny": Settings(
        minutes=5,
        max_steps=60,
        batch_pieces=600,
        base_rate=3e-3,
        head_rate=5e-3,
        decoder_layers=1,
        word_size=32,
        selector_size=32,
    ),
}
