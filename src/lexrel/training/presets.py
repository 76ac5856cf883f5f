"""The product's way to train, and the papers'. Training reads a preset, and never asks which."""

from __future__ import annotations

from dataclasses import dataclass

from lexrel.methods.paper import PAPER
from lexrel.settings import Settings


@dataclass(frozen=True, kw_only=True)
class Preset:
    settings: Settings
    polarity_with_corpus: str  # the default polarity method, where there is a corpus
    projection: str  # the default projection method
    centres_vectors: bool
    maps_corpus_vectors: bool  # whether polarity also learns from vectors made of the corpus
    adopts_hypernyms: bool  # whether a word with no other clue takes its hypernym's polarity
    antonym_emphasis: float  # with pretrained vectors, α is this times the ratio of the pair counts
    rescores_polarity: bool  # whether the scorer may reorder the polarity method's answers
    learns_affixes: bool
    borrows_english_pairs: bool  # from the shipped model, for an interlingual wordnet
    trial_words: int  # withheld for each relation
    trial_limits: Settings  # the most that a trial model may have of these settings


PRODUCT = Preset(
    settings=Settings(),
    polarity_with_corpus="we-t",
    projection="ranker",
    centres_vectors=True,
    maps_corpus_vectors=True,
    adopts_hypernyms=True,
    antonym_emphasis=2.5,
    rescores_polarity=True,
    learns_affixes=True,
    borrows_english_pairs=True,
    trial_words=900,
    trial_limits=Settings(),
)

# The papers add nothing to their methods. Their trial only turns a score into a confidence, for
# which a few words and rough directions are enough.
PAPERS = Preset(
    settings=PAPER,
    polarity_with_corpus="we-td",
    projection="wrae",
    centres_vectors=False,
    maps_corpus_vectors=False,
    adopts_hypernyms=False,
    antonym_emphasis=1,
    rescores_polarity=False,
    learns_affixes=False,
    borrows_english_pairs=False,
    trial_words=120,
    trial_limits=Settings(epochs=4, dimensions=128),
)

PRESETS = {None: PRODUCT, "paper": PAPERS}
