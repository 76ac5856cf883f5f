"""Fitting a `Network` by gradient descent."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, offsets_of, row_dots, sigmoid, spans
from lexrel.jit import kernel
from lexrel.network import Network, gradients, random_network

_WIDEST_RANGE = 30  # of a scaled feature
_TRUE_DRAWN_MORE, _HEAVY_DRAWN_MORE = 8, 2


def through_unit(raw: Array, units: Array, slope: Array) -> Array:
    """Carry a slope back from unit rows to the `raw` rows that were scaled to make them."""
    lengths = np.maximum(row_dots(raw, units), 1e-6)[:, None]
    carried: Array = (slope - units * row_dots(slope, units)[:, None]) / lengths
    return carried


def draw(weights: Array, shape: tuple[int, ...], rng: np.random.Generator) -> Array:
    """Places in `weights`, each drawn in proportion to its weight."""
    cumulative = np.cumsum(weights, dtype=np.float64)
    # In order, the look-ups stay in the cache.
    drawn = cumulative.searchsorted(np.sort(rng.random(shape), None) * cumulative[-1], "right")
    return rng.permutation(drawn).reshape(shape)


def batch_for(examples: int, most: int) -> int:
    """Few examples are learned as well from small batches."""
    return min(max(examples // 4, most // 4), most)


def dropout(x: Array, rate: float, rng: np.random.Generator) -> Array:
    kept = np.frombuffer(rng.bytes(x.size), np.uint8).reshape(x.shape) >= int(256 * rate)
    thinned: Array = x * kept
    thinned *= 1 / (1 - rate)
    return thinned


def scale_inputs(network: Network, scale: Array | float, shift: Array | None = None) -> None:
    """Make a network that was fitted on `(x - shift) * scale` take `x`."""
    column = np.reshape(scale, (-1, 1)).astype(np.float32)
    network.linear *= column
    network.inner *= column
    if shift is not None:
        network.bias -= shift @ network.linear
        network.inner_bias -= shift @ network.inner


class Adam:
    """AdamW, with a rate that warms up and then falls to zero over `steps`."""

    def __init__(self, network: Network, steps: int, rate: float, decay: float = 0.01) -> None:
        self._network, self._steps, self._rate, self._decay = network, steps, rate, decay
        self._weights = [weight.reshape(-1) for weight in vars(network).values()]
        self._moments = [np.zeros((2, weight.size), np.float32) for weight in self._weights]
        self._done = 0

    def step(self, x: Array, hidden: Array, slope: Array) -> None:
        self._done += 1
        rate = self._rate * min(self._done / 20, 1) * (1 - (self._done - 1) / self._steps)
        unbiased = rate * (1 - 0.99**self._done) ** 0.5 / (1 - 0.9**self._done)
        found = gradients(self._network, x, hidden, slope)
        for weight, gradient, moments in zip(self._weights, found, self._moments, strict=True):
            flat = gradient.astype(np.float32, copy=False).reshape(-1)
            is_bias = gradient.ndim == 1
            keep = 1 if is_bias else 1 - rate * self._decay
            _adam(weight, flat, moments, np.float32(unbiased), np.float32(keep))


@kernel
def _adam(
    weight: Array, gradient: Array, moments: Array, rate: np.float32, keep: np.float32
) -> None:
    mean, square = moments[0], moments[1]
    tiny = np.float32(1e-20)  # keeps idle moments out of the slow subnormal range
    for i in range(len(weight)):
        mean[i] += np.float32(0.1) * (gradient[i] - mean[i]) + tiny
        square[i] += np.float32(0.01) * (gradient[i] * gradient[i] - square[i]) + tiny
        weight[i] = keep * weight[i] - rate * mean[i] / (np.sqrt(square[i]) + np.float32(1e-8))


class Schedule(NamedTuple):
    """How a classifier is fitted."""

    steps: int
    batch: int = 512
    rate: float = 0.01
    decay: float = 0.3
    lists: int = 16  # of the rankings, in each step
    list_weight: float = 1  # of their loss, beside that of the labels


class Rankings(NamedTuple):
    """Lists of items, one list after another, that an output should put in order."""

    features: Array  # (items, features)
    counts: Array  # how often each item was chosen
    sizes: Array  # of each list
    outputs: Array  # the one that orders each list

    def batches(self, schedule: Schedule, rng: np.random.Generator) -> Iterator[Rankings]:
        """One for each step. A list with more choices is drawn more often."""
        starts = offsets_of(self.sizes)[:-1]
        chances = np.sqrt(np.add.reduceat(self.counts, starts))
        for lists in draw(chances, (schedule.steps, schedule.lists), rng):
            items, _ = spans(starts[lists], self.sizes[lists])
            yield Rankings(
                self.features[items], self.counts[items], self.sizes[lists], self.outputs[lists]
            )

    def slope(self, logits: Array) -> Array:
        """Of the mean cross-entropy between each list's softmax and the shares of its counts."""
        owner = np.repeat(np.arange(len(self.sizes)), self.sizes)
        cells = np.arange(len(owner)), self.outputs[owner]
        odds, slope = np.exp(logits[cells].clip(-30, 30)), np.zeros_like(logits)
        shares, wanted = (v / np.bincount(owner, v)[owner] for v in (odds, self.counts))
        slope[cells] = (shares - wanted) / len(self.sizes)
        return slope


def _centre_and_spread(features: Array) -> tuple[Array, Array]:
    """Each column's mean and standard deviation, without a copy of the features."""
    centre = features.mean(0, np.float64)
    squares = np.einsum("nf,nf->f", features, features, dtype=np.float64) / len(features)
    return centre.astype(np.float32), np.sqrt((squares - centre**2).clip(0), dtype=np.float32)


def fit_classifier(
    features: Array,
    labels: Array,
    hidden: int,
    rng: np.random.Generator,
    schedule: Schedule,
    weights: Array | None = None,
    direct: Array | None = None,
    rankings: Rankings | None = None,
) -> Network:
    """A network whose outputs are the log-odds of `labels`.

    Args:
        features: Shape (n, features).
        labels: Shape (n, outputs), each from 0 to 1.
        weights: How much each label counts; by default all alike.
        direct: Shape (features, outputs): which features feed each output directly; by default all.
        rankings: Lists that the outputs should also put in order.
    """
    weights = np.ones_like(labels) if weights is None else weights
    centre, spread = _centre_and_spread(features)
    # The spread of a rare feature is tiny, so its scale is also bounded by its range.
    spread = np.maximum(spread, np.ptp(features, axis=0) / _WIDEST_RANGE)
    scale = np.where(spread > 1e-4, 1 / np.maximum(spread, 1e-4), 0).astype(np.float32)
    network = random_network(features.shape[1], hidden, labels.shape[1], rng)
    rate = ((weights * labels).sum(0) / weights.sum(0).clip(1e-9)).clip(1e-4, 1 - 1e-4)
    network.bias[:] = np.log(rate / (1 - rate))
    # Examples that count more or are true are drawn more often, and then weigh less.
    chances = (
        weights.max(1).clip(max=_HEAVY_DRAWN_MORE) * (1 + _TRUE_DRAWN_MORE * labels.max(1)) + 1e-9
    )
    chances /= chances.mean()
    adam = Adam(network, schedule.steps, schedule.rate, schedule.decay)
    ranked = rankings.batches(schedule, rng) if rankings else iter(())
    for batch in draw(chances, (schedule.steps, schedule.batch), rng):
        lists = next(ranked, None)
        x = np.vstack([features[batch], lists.features]) if lists else features[batch]
        x = (x - centre) * scale
        logits, layer = network.forward(x)
        shares = weights[batch] / (len(batch) * chances[batch, None])
        slope = (sigmoid(logits[: len(batch)]) - labels[batch]) * shares
        if lists:
            weight = np.float32(schedule.list_weight * shares.mean() * len(batch))
            slope = np.vstack([slope, weight * lists.slope(logits[len(batch) :])])
        adam.step(x, layer, slope)
        if direct is not None:
            network.linear *= direct
    scale_inputs(network, scale, centre)
    return network
