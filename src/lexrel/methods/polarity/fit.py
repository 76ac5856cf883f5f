"""The polarity methods: a map from word features where there are any, then AdaGrad on Eq. 5."""

from __future__ import annotations

from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np

from lexrel.arrays import Array, row_dots, unit
from lexrel.checkpoint import Checkpoint
from lexrel.corpus.counts import Counts
from lexrel.descent import scale_inputs
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.links import both_ways, joined
from lexrel.lexicon.relations import ANTONYM, HYPERNYM, SYNONYM
from lexrel.methods.polarity.adagrad import Embedding
from lexrel.methods.polarity.contrast import BATCH, Features, Group, fit_map
from lexrel.methods.polarity.epochs import Objective, maximise
from lexrel.methods.polarity.terms import CorpusTerms, thesaurus_terms
from lexrel.network import Network, random_network
from lexrel.settings import Settings
from lexrel.threads import thread_count

_FROM_SCRATCH = Settings(dimensions=300, epochs=20, learning_rate=0.03)
_CORPUS_ONLY = Settings(dimensions=300, epochs=3, learning_rate=0.05, subsample=1e-5)
_FROM_MAP = Settings(dimensions=96, epochs=20, learning_rate=0.03)
_BESIDE_MAP = Settings(dimensions=192, epochs=20, learning_rate=0.03)
_START_LENGTH = 2.0
_BESIDE_DIMENSIONS, _BESIDE_WEIGHT = 48, 0.6
_ANTONYM_SHARE = 0.5
_MAP_RATE, _TEMPERATURE = 4e-3, 0.1
_MANY_PAIRS = 50_000  # for which an earlier map is only refined


class PolarityInputs(NamedTuple):
    lexicon: Lexicon
    words: int
    features: Features | None = None
    unseen_words: Array | None = None  # a mask of words to treat as having no definition
    # A weak map would mislead AdaGrad as a start, so it gets its own dimensions instead.
    beside: bool = False
    counts: Counts | None = None
    corpus_rows: Array | None = None  # the row of each word of the counts
    adopts_hypernyms: bool = False  # which the paper's methods do not
    antonym_emphasis: float = 1  # times the paper's α, where AdaGrad refines a map
    earlier_map: Network | None = None  # of most of the same pairs


class Polarity(NamedTuple):
    directions: Array  # unit rows; zeros for a word that nothing was learned about
    terms: Array | None  # each word's length and bias, where Eq. 2 is the model's own score
    network: Network | None
    settings: Settings  # with everything that was chosen filled in


def fit_polarity(
    inputs: PolarityInputs,
    method: str,
    given: Settings,
    steps: Checkpoint,
    rng: np.random.Generator,
) -> Polarity:
    synonyms, antonyms = (inputs.lexicon.links(name, derived=True) for name in (SYNONYM, ANTONYM))
    if method == "we-d":
        synonyms, antonyms = synonyms[:0], antonyms[:0]
    elif inputs.adopts_hypernyms and (inputs.beside or not inputs.features):
        synonyms = joined(synonyms, _adoptions(inputs.lexicon, synonyms, antonyms))
    settings: Any = given.over(_defaults(inputs, method, len(synonyms), len(antonyms)))
    known = np.zeros(inputs.words, bool)
    known[synonyms["x"]] = known[antonyms["x"]] = True
    embedding = Embedding.random(len(known), settings.dimensions, rng)
    network, mapped = _fit_map(inputs, synonyms, antonyms, settings, rng)
    refining = network is not None and not inputs.beside
    if refining:
        has_map = mapped.any(1)
        embedding.vectors[has_map] = _START_LENGTH * mapped[has_map]
        known |= has_map
    beta = settings.beta if inputs.counts else 1
    objective = Objective(thesaurus_terms(synonyms, antonyms, settings.alpha, beta, refining))
    threads = thread_count(settings.threads)
    if inputs.counts:
        objective.corpus = CorpusTerms(
            inputs.counts, settings.subsample, settings.negatives, threads
        )
        objective.rows = inputs.corpus_rows
        known[inputs.corpus_rows] = True
    seed = int(rng.integers(2**31))
    maximise(objective, embedding, settings.epochs, settings.learning_rate, threads, seed, steps)
    directions = embedding.vectors
    lengths = np.sqrt(row_dots(directions, directions))
    if network and inputs.beside:  # a word that AdaGrad hardly moved is left to the map
        directions *= (known / np.maximum(lengths, 1))[:, None]
        directions = unit(np.hstack([directions, np.float32(_BESIDE_WEIGHT) * mapped]))
    else:
        directions *= (known / np.maximum(lengths, 1e-12))[:, None]
    terms = None if network else np.column_stack([lengths, embedding.biases])
    return Polarity(directions, terms, network, settings)


def _adoptions(lexicon: Lexicon, synonyms: Array, antonyms: Array) -> Array:
    """A word with no other clue to its polarity takes its main hypernym for a synonym."""
    placed = np.zeros(len(lexicon.words), bool)
    placed[synonyms["x"]] = placed[antonyms["x"]] = True
    links = lexicon.links(HYPERNYM)
    links = links[~placed[links["x"]] & placed[links["y"]]]
    links = links[np.argsort(-links["x_weight"] * links["y_weight"], kind="stable")]
    return both_ways(links[np.unique(links["x"], return_index=True)[1]])


def _defaults(inputs: PolarityInputs, method: str, synonyms: int, antonyms: int) -> Settings:
    pairs, counts = synonyms + antonyms, inputs.counts
    usual = _CORPUS_ONLY if method == "we-d" else _FROM_SCRATCH
    if inputs.features:
        most, hidden = (3000, 512) if method == "neural" else (1500, 256)
        map_steps = int(np.clip(16 * pairs // BATCH, 150, most))
        hidden = min(max(pairs // 4, 64), hidden)
        usual = Settings(map_steps=map_steps, map_hidden=hidden).over(
            _BESIDE_MAP if inputs.beside else _FROM_MAP
        )
    if counts and method == "we-td":
        # Subsampling leaves about t (Σ √count)² / tokens pairs for each pair in the window. Keep
        # a tenth as many as the thesaurus has, so that β means the same for any size of corpus.
        spread = np.sqrt(counts.frequencies).sum() ** 2 * 2 * counts.window
        usual = Settings(subsample=float(np.clip(0.1 * pairs / spread, 1e-15, 1e-3))).over(usual)
    alpha = synonyms / antonyms if synonyms and antonyms else 1
    if inputs.features and not inputs.beside:
        alpha *= inputs.antonym_emphasis
    return Settings(alpha=alpha).over(usual)


def _fit_map(
    inputs: PolarityInputs,
    synonyms: Array,
    antonyms: Array,
    settings: Any,
    rng: np.random.Generator,
) -> tuple[Network | None, Array]:
    """The map, if there is one to learn, and each word's direction under it, or zeros."""
    if not (features := inputs.features):
        return None, np.empty(0)
    matrix, size = features.matrix, _BESIDE_DIMENSIONS if inputs.beside else settings.dimensions
    network = random_network(matrix.shape[1], settings.map_hidden, size, rng)
    steps, rate = settings.map_steps, _MAP_RATE
    if inputs.earlier_map and len(synonyms) + len(antonyms) > _MANY_PAIRS:
        network, steps, rate = deepcopy(inputs.earlier_map), steps // 4 + 1, rate / 2
        scale_inputs(network, 1 / features.scale)
    groups = [Group(synonyms, 1, 1 - _ANTONYM_SHARE), Group(antonyms, -1, _ANTONYM_SHARE)]
    if not fit_map(network, features, groups, steps, rate, _TEMPERATURE, rng):
        return None, np.empty(0)
    mapped = network(matrix)
    if features.optional and inputs.unseen_words is not None:
        bare = matrix[inputs.unseen_words]
        bare[:, -features.optional :] = 0
        mapped[inputs.unseen_words] = network(bare)
    return network, unit(mapped) * (row_dots(matrix, matrix) > 0)[:, None]
