"""Everything that shapes a run. A checkpoint and the manifest each carry a copy."""

from dataclasses import dataclass
from typing import Literal

Task = Literal["keyphrases", "titles"]
Stage = Literal["topics", "networks"]
Inhibition = Literal["learned", "rule", "none"]


@dataclass(frozen=True)
class Settings:
    seed: int = 1
    minutes: float = 10
    """The time budget; the learning rate falls to zero as it runs out."""
    max_steps: int = 0
    """A budget in steps, for runs that must repeat exactly; 0 for none."""
    batch_pieces: int = 3_000
    dropout: float = 0
    """None is needed while no paper is seen twice."""
    base_rate: float = 3e-4
    """The learning rate of the pretrained keyphrase encoder."""
    head_rate: float = 1e-3
    """The learning rate of everything else, T5 included."""
    table_rate: float = 1e-2
    """The learning rate of the topic model's vectors, each of which few papers bear on."""

    stage: Stage = "networks"
    network_share: float = 0.12
    """The share of the papers that DKPC and SGG learn from; the topic model has the rest. With 0 both have all."""

    frozen_layers: int = 0
    """The encoder's lowest layers stay as they are, with its embeddings; each then costs a third."""
    quantisation_aware: bool = False
    """The title model trains on its 4-bit weights. Use it with shipped ones, whose rounding undoes small steps."""
    longest_text: int = 1_000
    """Papers of more pieces are passed over."""
    even_fields: bool = False
    """The keyphrase networks take as many papers from each `field` as the smallest has."""
    dev_papers: int = 1_500
    reports: int = 12
    """How often a run prints its losses on `dev` and saves."""

    keyphrase_base: str = "sentence-transformers/all-MiniLM-L6-v2"
    title_base: str = "google/flan-t5-base"
    encoder_layers: int = 4
    decoder_layers: int = 1
    word_size: int = 256
    selector_size: int = 128

    vocabulary_words: int = 16_000
    terms: int = 50_000
    title_pieces: int = 14_500
    remembered_from: int = 2
    """How many papers must list a phrase for the corpus memory to keep its spelling."""
    scored_from: int = 4
    """How many papers must list a phrase for it to get a vector of its own."""

    # The parts that the papers' comparisons leave out.
    dkpc: bool = True
    sgg: bool = True
    guidance: bool = True
    inhibition: Inhibition = "learned"
    guider: bool = True


PRESETS = {
    "topics": Settings(stage="topics", batch_pieces=200_000, head_rate=2e-3, dropout=0.1, minutes=14),
    "networks": Settings(frozen_layers=3, longest_text=360, dev_papers=100, minutes=70),
    "titles": Settings(
        head_rate=2.5e-4, frozen_layers=12, quantisation_aware=True, dev_papers=16, reports=7, minutes=112
    ),
    "small": Settings(encoder_layers=0, longest_text=220, batch_pieces=2_000, dev_papers=20, minutes=3),
    "tiny": Settings(
        minutes=5,
        max_steps=60,
        batch_pieces=600,
        base_rate=3e-3,
        head_rate=5e-3,
        network_share=0,
        word_size=32,
        selector_size=32,
    ),
}
