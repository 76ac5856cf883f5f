"""Each word's base vector, and the features that its polarity is learned from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lexrel.arrays import Array, row_dots, unit
from lexrel.language.phrases import phrase_weights
from lexrel.language.words import fold
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.links import both_ways, make_links
from lexrel.lexicon.relations import ANTONYM, HYPERNYM
from lexrel.methods.polarity.contrast import BATCH, Features, Group, fit_map
from lexrel.network import Network
from lexrel.training.inventory import Inventory
from lexrel.vectors.encoder import AnyEncoder
from lexrel.vectors.vectors import Vectors

_SAMPLE = 50_000  # the commonest words, which set the centre and the axes
_MIN_TO_CENTRE = 1000
_BLOCK = 16_384
_WHITENING = 0.25  # evens out the axes' spread, part of the way
_NEIGHBOURHOODS, _NEIGHBOURS = 30_000, 10
_FEATURES = 256  # kept of each encoder's dimensions


@dataclass
class Block:
    """One kind of vector for every word, centred and of length 1; zeros where a word lacks it."""

    matrix: Array
    centre: Array

    @classmethod
    def of(cls, matrix: Array, commonness: Array, centred: bool = True) -> Block:
        """Takes `matrix` over."""
        present, sample = has_vector(matrix), _sample(matrix, commonness)
        enough = centred and len(sample) >= _MIN_TO_CENTRE
        centre = unit(matrix[sample]).mean(0) if enough else np.zeros(matrix.shape[1], np.float32)
        for at in range(0, len(matrix), _BLOCK):
            part = slice(at, at + _BLOCK)
            matrix[part] = unit(unit(matrix[part]) - centre) * present[part, None]
        return cls(matrix, centre)


def has_vector(matrix: Array) -> Array:
    present: Array = row_dots(matrix, matrix) > 0
    return present


def vector_block(vectors: Vectors, inventory: Inventory, centred: bool) -> Block:
    """A phrase without a vector gets one from its words, if they all have one."""
    block = Block.of(vectors.lookup(inventory.words), inventory.commonness, centred)
    matrix, present = block.matrix, has_vector(block.matrix)
    by_length: dict[int, list[tuple[int, list[str]]]] = {}
    for row in np.flatnonzero(~present).tolist():
        if len(parts := fold(inventory.words[row]).split(" ")) > 1:
            if inventory.language.is_foreign:  # the head goes last, where it counts most
                parts.append(parts.pop(inventory.language.head_of(parts)))
            by_length.setdefault(len(parts), []).append((row, parts))
    for length, phrases in by_length.items():
        members = inventory.find([w for _, parts in phrases for w in parts]).reshape(-1, length)
        whole = ((members >= 0) & present[members]).all(1)
        rows, members = np.array([row for row, _ in phrases])[whole], members[whole]
        weights = phrase_weights(inventory.commonness[members])
        matrix[rows] = unit(np.einsum("pw,pwd->pd", weights, matrix[members]))
    return block


def encoder_block(encoder: AnyEncoder, inventory: Inventory, rows: Sequence[int]) -> Block:
    encoded = encoder.encode([inventory.words[row] for row in rows])
    if len(rows) < len(inventory.words):
        encoded, some = np.zeros((len(inventory.words), encoded.shape[1]), np.float32), encoded
        encoded[rows] = some
    return Block.of(encoded, inventory.commonness)


def gloss_block(encoder: AnyEncoder, inventory: Inventory) -> Block | None:
    """The mean encoding of a word's definitions, in which its common senses count most."""
    senses = [sense for sense in inventory.lexicon.senses if sense.gloss]
    if not senses:
        return None
    texts = [", ".join(s.words) + ": " + s.definition for s in senses]
    rows = inventory.find([word for sense in senses for word in sense.words])
    columns = np.repeat(np.arange(len(senses)), [len(sense.words) for sense in senses])
    weights = np.array([weight**2 for sense in senses for weight in sense.weights], np.float32)
    shares = sparse.csr_array((weights, (rows, columns)), shape=(len(inventory.words), len(senses)))
    return Block.of(shares @ encoder.encode(texts), inventory.commonness)


def principal_axes(matrix: Array, commonness: Array, size: int, whitening: float = 0) -> Array:
    """Shape (dimensions, size): the map to the directions in which common words differ most."""
    sample = matrix[_sample(matrix, commonness)]
    values, axes = np.linalg.eigh((sample.T @ sample).astype(np.float64))
    scales = np.maximum(values / values[-1], 1e-3) ** -whitening
    leading: Array = (axes * scales)[:, ::-1][:, :size].astype(np.float32)
    return leading


def condensed(matrix: Array, commonness: Array, size: int = _FEATURES) -> Array:
    """In fewer, evener dimensions."""
    return unit(matrix @ principal_axes(matrix, commonness, size, _WHITENING))


def reduction(features: Features, lexicon: Lexicon, size: int, rng: np.random.Generator) -> Network:
    """A linear map to `size` dimensions: the principal axes, tuned to keep related words close."""
    axes = principal_axes(features.matrix, features.commonness, size, _WHITENING)
    network = Network.affine(axes / 8)
    pairs = [both_ways(links) for t in (lexicon.listed, lexicon.derived) for links in t.values()]
    groups = [Group(links, 1, 1) for links in pairs]
    groups += [
        Group(lexicon.links(ANTONYM), 1, 6),
        Group(_siblings(lexicon, features, rng), 1, 3),
        Group(_neighbours(features), 1, 7),  # else it forgets what the lexicon does not tell
    ]
    fit_map(network, features, groups, min(1 + 3 * len(lexicon) // BATCH, 1500), 3e-4, 0.045, rng)
    return network


def _neighbours(features: Features) -> Array:
    """Each of the commonest words with the ones nearest to it."""
    rows = _sample(features.matrix, features.commonness)[:_NEIGHBOURHOODS]
    vectors, count = unit(features.matrix[rows]), min(_NEIGHBOURS + 1, len(rows))
    blocks = np.array_split(vectors, len(rows) // 512 + 1)
    nearest = np.concatenate(
        [np.argpartition(b @ vectors.T, -count)[:, -count:].copy() for b in blocks]
    )
    links = make_links(rows.repeat(count), rows[nearest.ravel()])
    return both_ways(links[links["x"] != links["y"]])


def _siblings(lexicon: Lexicon, features: Features, rng: np.random.Generator) -> Array:
    """Each word with another kind of the same thing that is about as common."""
    links = lexicon.links(HYPERNYM)
    luck = rng.random(len(links)) - 3 * features.commonness[links["x"]]
    links = links[np.lexsort((luck, links["y"]))]
    a, b = (side[links["y"][1:] == links["y"][:-1]] for side in (links[1:], links[:-1]))
    return both_ways(make_links(a["x"], b["x"], 0, a["x_weight"], b["x_weight"]))


def _sample(matrix: Array, commonness: Array) -> Array:
    rows = np.flatnonzero(has_vector(matrix))
    if not commonness.any():
        return rows[:: len(rows) // _SAMPLE + 1]
    sample: Array = rows[np.argsort(-commonness[rows], kind="stable")[:_SAMPLE]]
    return sample
