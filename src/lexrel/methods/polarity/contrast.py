"""The map from a word's features to its polarity, fitted with a signed contrastive loss.

A word should pick its synonym, or its antonym turned round, out of all the other words in the
batch and their negations. So unrelated words end up at right angles.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, row_dots, unit
from lexrel.descent import Adam, batch_for, draw, dropout, scale_inputs, through_unit
from lexrel.lexicon.links import joined
from lexrel.network import Network
from lexrel.progress import track

BATCH = 512
_DROPOUT = 0.2
_WITHOUT_OPTIONAL = 0.15


class Group(NamedTuple):
    """Pairs that should point the same way (sign 1) or apart (-1), and their share of a batch."""

    links: Array
    sign: int
    share: float


class Features(NamedTuple):
    matrix: Array  # zeros for a word that has none
    commonness: Array
    optional: int = 0  # the last so many columns come from definitions, which new words lack

    @property
    def scale(self) -> float:
        """What gives the features a variance of 1."""
        sample = self.matrix[:: len(self.matrix) // 9999 + 1]
        squares = row_dots(sample, sample)
        return float(
            np.sqrt(sample.shape[1] / (squares[squares > 0].mean() if squares.any() else 1))
        )


def fit_map(
    network: Network,
    features: Features,
    groups: list[Group],
    steps: int,
    rate: float,
    temperature: float,
    rng: np.random.Generator,
) -> bool:
    """Fit `network`, which starts as a map of scaled features. False if no pair has features."""
    matrix, scale = features.matrix, features.scale
    present = row_dots(matrix, matrix) > 0
    usable = [g.links[present[g.links["x"]] & present[g.links["y"]]] for g in groups]
    links = joined(*usable)
    signs = np.repeat([g.sign for g in groups], list(map(len, usable))).astype(np.float32)
    chances = [
        g.share * _chances(u, features.commonness) for g, u in zip(groups, usable, strict=True)
    ]
    adam, size = Adam(network, steps, rate), min(batch_for(len(links), BATCH), len(links))
    for batch in (
        track(draw(np.concatenate(chances), (steps, size), rng), "Mapping") if size else ()
    ):
        x = dropout(matrix[np.concatenate([links["x"][batch], links["y"][batch]])], _DROPOUT, rng)
        x *= scale
        x[rng.random(len(x)) < _WITHOUT_OPTIONAL, x.shape[1] - features.optional :] = 0
        raw, hidden = network.forward(x)
        units = unit(raw)
        slope = loss_slope(units[:size], units[size:], signs[batch], temperature)
        adam.step(x, hidden, through_unit(raw, units, slope))
    scale_inputs(network, scale)
    return size > 0


def _chances(links: Array, commonness: Array) -> Array:
    """Favours common words and senses, and keeps words with very many pairs from taking over."""
    x, y, weights = links["x"], links["y"], links["x_weight"] * links["y_weight"] + 1e-6
    degree, usual = np.bincount(x, weights), np.exp(5 * np.minimum(commonness, 0.35))
    chances: Array = weights * usual[x] * usual[y] / (degree[x] * degree[y]) ** 0.25
    return chances / chances.sum() if len(chances) else chances


def loss_slope(words: Array, partners: Array, signs: Array, temperature: float) -> Array:
    """The mean loss's gradient in `words`, then in `partners`; both have unit rows."""
    signed = words * (signs[:, None] / np.float32(temperature))
    slope = signed @ partners.T
    np.exp(slope, out=slope)
    away, ones = np.reciprocal(slope), np.ones(len(slope), slope.dtype)
    totals = slope @ ones + away @ ones
    slope -= away
    slope *= 1 / (len(slope) * totals[:, None])
    slope[np.diag_indices(len(slope))] -= 1 / len(slope)
    return np.vstack(
        [slope @ partners * (signs[:, None] / np.float32(temperature)), slope.T @ signed]
    )
