"""Fitting a `Network` by gradient descent."""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array, row_dots, sigmoid
from lexrel.jit import kernel
from lexrel.network import Network


def random_network(inputs: int, hidden: int, outputs: int, rng: np.random.Generator) -> Network:
    """A start for inputs of variance 1."""

    def weights(rows: int, columns: int) -> Array:
        return (
            rng.standard_normal((rows, columns), np.float32) / np.float32(3 * max(rows, 1)) ** 0.5
        )

    zeros = (np.zeros(shape, np.float32) for shape in ((inputs, outputs), outputs))
    inner, inner_bias = weights(inputs, hidden), np.zeros(hidden, np.float32)
    return Network(next(zeros), next(zeros), inner, inner_bias, weights(hidden, outputs))


def gradients(network: Network, x: Array, hidden: Array, slope: Array) -> list[Array]:
    """A loss's gradient in each field of the network, from its `slope` in the output."""
    back = slope @ network.outer.T
    back *= hidden > 0
    return [x.T @ slope, slope.sum(0), x.T @ back, back.sum(0), hidden.T @ slope]


def through_unit(raw: Array, units: Array, slope: Array) -> Array:
    """Carry a slope back from unit rows to the `raw` rows that were scaled to make them."""
    lengths = np.maximum(row_dots(raw, units), 1e-6)[:, None]
    carried: Array = (slope - units * row_dots(slope, units)[:, None]) / lengths
    return carried


def draw(weights: Array, shape: tuple[int, ...], rng: np.random.Generator) -> Array:
    """Places in `weights`, each drawn in proportion to its weight."""
    cumulative = np.cumsum(weights, dtype=np.float64)
    drawn: Array = np.searchsorted(cumulative, rng.random(shape) * cumulative[-1], "right")
    return drawn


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
            _adam(weight, flat, moments, np.float32(unbiased), np.float32(1 - rate * self._decay))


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


def fit_classifier(
    features: Array, labels: Array, hidden: int, rng: np.random.Generator, steps: int = 1500
) -> Network:
    """A network whose outputs are the log-odds of `labels`, shape (n, outputs), each 0 to 1."""
    centre, spread = features.mean(0), features.std(0)
    scale = np.where(spread > 1e-4, 1 / np.maximum(spread, 1e-4), 0).astype(np.float32)
    network = random_network(features.shape[1], hidden, labels.shape[1], rng)
    rate = labels.mean(0).clip(1e-4, 1 - 1e-4)
    network.bias[:] = np.log(rate / (1 - rate))
    adam = Adam(network, steps, rate=0.01, decay=0.3)
    for batch in rng.integers(len(features), size=(steps, 512)):
        x = (features[batch] - centre) * scale
        logits, layer = network.forward(x)
        adam.step(x, layer, (sigmoid(logits) - labels[batch]) / len(batch))
    scale_inputs(network, scale, centre)
    return network
