"""The ranker: `f(x) · y + prior(y)`, trained to put the true target above the whole vocabulary.

The map f is affine, since a hidden layer learns the training targets by heart. The prior is a
function of y's vector, commonness and spelling, not a table, so it carries over to targets that no
training pair has.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, softmax
from lexrel.descent import Adam, batch_for, draw, dropout, scale_inputs
from lexrel.model.maps import Ranker
from lexrel.network import random_network
from lexrel.progress import track

BATCH = 256
_NEGATIVES = 4  # for each pair of a batch, all of which share them
_PRIOR_HIDDEN = 32
_RATE = 1.5e-3
_DROPOUT = 0.35
_TARGET_NOISE, _PRIOR_NOISE = 0.4, 0.7  # so that what is learned of a target holds for its like
_SHARPNESS = 13  # the start: so many times the cosine
_BLOCK = 16_384


class Words(NamedTuple):
    base: Array
    commonness: Array
    traits: Array  # (words, n): what else the prior may go by
    candidates: Array  # a mask of those to rank against


def usual_steps(pairs: int) -> int:
    return int(np.clip(4 * pairs // BATCH, 60, 350))


def fit_ranker(
    words: Words, links: Array, steps: int, rng: np.random.Generator
) -> tuple[Ranker, Array]:
    """The map, and every word's prior."""
    base, commonness, traits, candidates = words
    size = base.shape[1]
    scale = float(size**0.5)  # gives the inputs a variance of 1
    mapping = random_network(size, 0, size, rng)
    prior = random_network(size + 1 + traits.shape[1], _PRIOR_HIDDEN, 1, rng)
    mapping.linear += np.eye(size) * _SHARPNESS / scale
    prior.outer *= 0.1
    usual = commonness[links["y"]].mean()
    sample = traits[draw(np.exp(8.0 * commonness), (10_000,), rng)]
    centre, gain = sample.mean(0), 3 / (sample.std(0) + 0.02)

    def prior_inputs(rows: Array | slice) -> Array:
        spelling = (traits[rows] - centre) * gain
        columns = base[rows] * scale, 20 * (commonness[rows, None] - usual), spelling
        return np.hstack(columns, dtype=np.float32)

    # Popular targets are drawn less than their share, so that the map learns more than their names.
    weights = links["x_weight"] * links["y_weight"]
    weights = weights / np.bincount(links["y"], weights).clip(1)[links["y"]] ** 0.3
    noise = np.exp(8.0 * commonness) * candidates
    noise = (
        0.7 * noise / noise.sum()
        + 0.3 * np.bincount(links["y"], weights, len(base)) / weights.sum()
    )
    batch = batch_for(len(links), BATCH)
    negatives = _NEGATIVES * batch
    pairs, rivals = draw(weights, (steps, batch), rng), draw(noise, (steps, negatives), rng)
    mapping_adam, prior_adam = Adam(mapping, steps, _RATE), Adam(prior, steps, _RATE)
    own = np.arange(batch)
    jitters = rng.standard_normal((batch + 2 * negatives, size), np.float32)
    for step in track(range(steps), "Ranking"):
        sources, targets = links["x"][pairs[step]], links["y"][pairs[step]]
        rows = np.concatenate([targets, rivals[step]])
        x, y = dropout(base[sources] * scale, _DROPOUT, rng), prior_inputs(rows)
        jitter = jitters[rng.integers(negatives) :][: len(rows)]
        y[:, :size] += _PRIOR_NOISE * jitter
        vectors = base[rows] + _TARGET_NOISE / scale * jitter
        (queries, hidden), (priors, prior_hidden) = mapping.forward(x), prior.forward(y)
        logits = queries @ vectors.T
        logits += priors[:, 0] - np.log(noise[rows]).astype(np.float32)  # makes up for the sampling
        true = logits[own, own]
        logits[(targets[:, None] == rows) | (sources[:, None] == rows)] = -50
        logits[own, own] = true
        slope = softmax(logits)
        slope[own, own] -= 1
        slope /= batch
        mapping_adam.step(x, hidden, slope @ vectors)
        prior_adam.step(y, prior_hidden, slope.sum(0)[:, None])
    scale_inputs(mapping, scale)
    blocks = (slice(at, at + _BLOCK) for at in range(0, len(base), _BLOCK))
    return Ranker(mapping), np.concatenate([prior(prior_inputs(rows))[:, 0] for rows in blocks])
