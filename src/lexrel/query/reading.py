"""What the encode stage gives: texts with their readings, and readings as arrays."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array
from lexrel.language.words import POS_BITS
from lexrel.model.graph import Graph

# A sense's chance in a sentence, beside the likeliest's. The scorer weighs the synonyms and
# opposites of any possible sense, and all other answers come from the likely ones.
POSSIBLE, LIKELY = 0.01, 0.3


class Usage(NamedTuple):
    """What a word's sentence says of one of its readings."""

    senses: Array  # those that it may have there, likeliest first
    chances: Array  # of each; with those of the word's other readings, they sum to 1
    meaning: Array  # in the model's space, near the words that can stand there
    sense_vector: Array  # near the vectors of the concepts that fit there
    features: dict[str, float]  # for the scorer

    def senses_above(self, least: float) -> tuple[Array, Array]:
        """Those whose chance is over this share of the likeliest's, and their shares."""
        shares = (self.chances / self.chances.max(initial=1e-30)).astype(np.float32)
        return self.senses[shares > least], shares[shares > least]


class Reading(NamedTuple):
    """One way to understand a text: *saw* is an entry, and also the past of *see*."""

    text: str  # without its inflection
    row: int  # -1 outside the vocabulary
    pos: int  # the parts of speech that its predictions may have; 0 is any
    form: str = ""  # its inflection, which its answers take too
    vector: Array | None = None  # where it is not the row's
    weight: float = 1  # scales the confidence of its answers
    head: int = -1  # the row of its main part, where the vector is made of parts
    sense: int = -1  # -1 is all of them, each as far as it is likely
    pos_is_known: bool = False  # if not, `pos` is only usual, and rules out no listed answer
    usage: Usage | None = None

    @property
    def listed_pos(self) -> int:
        """The parts of speech that its listed answers may have."""
        return self.pos if self.pos_is_known else POS_BITS


class Text(NamedTuple):
    """A word or phrase as it was given, with its readings; none if it is unknown."""

    spelling: str
    readings: list[Reading]
    denied: str = ""  # *good* for *not good*; the readings are then those of *good*

    @property
    def has_context(self) -> bool:
        return bool(self.readings and self.readings[0].usage)


class Queries(NamedTuple):
    """Readings as arrays."""

    texts: list[str]
    rows: Array
    senses: Array
    heads: Array  # the row that speaks for the reading: its own, its main part's, or -1
    pos: Array
    listed_pos: Array
    vectors: Array  # zeros for a reading without one
    usages: dict[int, Usage]  # by place, for the readings of words in sentences

    def nodes(self, graph: Graph) -> Array:
        """Where each stands in the graph: at its sense, at its word, or at -1."""
        return np.where(self.senses >= 0, graph.words + self.senses, self.rows)
