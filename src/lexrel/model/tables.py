"""Everything that a model holds."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from lexrel.arrays import Array, unit
from lexrel.language.inflection import Inflections
from lexrel.language.language import Language
from lexrel.lexicon import relations
from lexrel.model.affix import Affix
from lexrel.model.graph import Graph
from lexrel.model.maps import Map
from lexrel.model.scorer import PairScorer
from lexrel.model.space import Space
from lexrel.model.vocabulary import Vocabulary
from lexrel.network import Network
from lexrel.vectors import SHIPPED_ENCODER


@dataclass
class Predictor:
    """How the vector search finds one relation's candidates: by `map(x) · y + prior(y)`."""

    map: Map
    prior: Array  # for each word, how likely an answer it is; int8
    prior_step: float
    probes: int  # how many clusters a search reads
    aptness: Network | None  # from a base vector to the log-odds that the word has answers at all

    def priors(self, rows: Array | slice) -> Array:
        priors: Array = self.prior[rows] * np.float32(self.prior_step)
        return priors


@dataclass
class OpenVocabulary:
    """How a text outside the vocabulary gets its vector from an encoder."""

    encoder: str
    centre: Array
    to_base: Network
    to_polarity: Network | None
    revision: str | None = None  # the encoder's commit on the hub, or the shipped one's checksum
    prefix: str = ""
    parts_share: float = 0  # of the vector of its parts, in a model of other vectors than these

    @property
    def is_shipped(self) -> bool:
        return self.encoder == SHIPPED_ENCODER

    def vectors(self, centred: Array) -> Array:
        """From the encoder's vectors less the `centre`."""
        maps = filter(None, (self.to_base, self.to_polarity))
        return np.hstack([unit(to_part(unit(centred))) for to_part in maps])


@dataclass
class SourceVectors:
    """The vectors that the model was trained on, at full precision, for export."""

    words: Array  # UTF-8, with a zero byte between words
    rows: Array
    table: Array


@dataclass
class Tables:
    language: str | None  # a code such as "en", where it is known
    vocabulary: Vocabulary
    space: Space
    centres: Array  # of the space's clusters
    graph: Graph
    listed_relations: list[str]  # those that the lexicon lists, with their inverses
    symmetric: list[str]
    predictors: dict[str, Predictor]
    scorer: PairScorer
    polarity_share: float = 0.5  # of a word's vector; the rest is base
    # Shape (words, 2): the length and bias that Eq. 2 of Ono et al. needs beside a direction.
    polarity_terms: Array | None = None
    affixes: list[Affix] = field(default_factory=list)
    inflections: Inflections | None = None
    lemmas: Array | None = None  # each word's, by its row, in a language other than English
    open_vocabulary: OpenVocabulary | None = None
    # No query needs the source vectors, so they stay in their file until this is called.
    source: Callable[[], SourceVectors] | None = None
    info: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def grammar(self) -> Language:
        return Language.of(self.language)

    @property
    def derives_siblings(self) -> bool:
        return relations.derives_siblings(self.listed_relations)

    @cached_property
    def relations(self) -> list[str]:
        """Those that can be asked."""
        has_siblings = self.derives_siblings and relations.SIBLING in self.scorer.relations
        return [*self.listed_relations, *[relations.SIBLING] * has_siblings]

    @cached_property
    def both_ways(self) -> frozenset[str]:
        """The relations that are their own inverse."""
        return frozenset([*self.symmetric, *[relations.SIBLING] * self.derives_siblings])

    def lists(self, key: str) -> bool:
        """Whether a folded text is a word of the vocabulary, or an inflection of one."""
        vocabulary, inflections = self.vocabulary, self.inflections
        return vocabulary.find(key) >= 0 or bool(
            inflections and inflections.analyse(key, vocabulary)
        )

    def inverse(self, relation: str) -> str:
        return relations.inverse(relation, self.both_ways)
