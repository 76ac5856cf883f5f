"""Everything that a model stores. The names of these classes and fields are the file format."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lexrel.arrays import Array
from lexrel.model.inflection import Inflections
from lexrel.model.listed import Listed
from lexrel.model.maps import Map
from lexrel.model.parts import Affix
from lexrel.model.space import Space
from lexrel.model.vocabulary import Vocabulary
from lexrel.network import Network


@dataclass
class Predictor:
    """How one relation is predicted."""

    map: Map
    prior: Array  # for each word, how likely an answer it is; int8
    prior_step: float
    probes: int  # how many clusters a search reads
    min_confidence: float  # the default threshold
    aptness: Network | None  # from a base vector to the log-odds that the word has answers at all
    uses_votes: bool  # whether the listed answers of similar words count
    # From a pair's features to log-odds: for a candidate that the search found, and for one given.
    found: Network
    given: Network
    known_answers: int = 0  # so many of the lexicon's words lead a search's answers; 0 is all

    def priors(self, rows: Array | slice) -> Array:
        priors: Array = self.prior[rows] * np.float32(self.prior_step)
        return priors


@dataclass
class OpenVocabulary:
    """How a text outside the vocabulary gets its vector, in a model trained on an encoder."""

    encoder: str
    centre: Array
    to_base: Network
    to_polarity: Network | None
    revision: str | None = None  # the encoder's commit on the hub
    prefix: str = ""


@dataclass
class SourceVectors:
    """The vectors that the model was trained on, at full precision, for export."""

    words: Array  # UTF-8, with a zero byte between words
    rows: Array
    table: Array


@dataclass
class Tables:
    vocabulary: Vocabulary
    space: Space
    centres: Array  # of the space's clusters
    listed: dict[str, Listed]
    symmetric: list[str]
    predictors: dict[str, Predictor] = field(default_factory=dict)
    contrasts: Listed | None = None  # unlisted pairs that spelling or the lexicon's paths oppose
    polarity_share: float = 0.5  # of `similarity` and of exported vectors; the rest is base
    # Shape (words, 2): the length and bias that Eq. 2 of Ono et al. needs beside a direction.
    polarity_terms: Array | None = None
    affixes: list[Affix] = field(default_factory=list)
    inflections: Inflections | None = None
    open_vocabulary: OpenVocabulary | None = None
    source: SourceVectors | None = None
    info: dict[str, Any] = field(default_factory=dict)
