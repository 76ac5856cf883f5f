"""The one shape of learned function: a linear map beside one hidden layer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexrel.arrays import Array

_CHUNK = 4096  # rows at a time, which keeps the hidden layer in the cache
# A single query's few rows go in products that BLAS leaves to one thread. Waking a second one
# gains no time, and doubles the CPU's work.
_FEW, _ONE_THREAD = 256, 500_000


@dataclass
class Network:
    """`x @ linear + bias + relu(x @ inner + inner_bias) @ outer`; the hidden layer may be empty."""

    linear: Array
    bias: Array
    inner: Array
    inner_bias: Array
    outer: Array

    @classmethod
    def affine(cls, linear: Array, bias: Array | float = 0) -> Network:
        inputs, outputs = linear.shape
        empty = (np.zeros(shape, np.float32) for shape in ((inputs, 0), 0, (0, outputs)))
        return cls(linear.astype(np.float32), np.full(outputs, bias, np.float32), *empty)

    @classmethod
    def summed(cls, networks: Sequence[Network]) -> Network:
        """The network whose output is the sum of theirs."""
        return cls(
            np.sum([network.linear for network in networks], 0),
            np.sum([network.bias for network in networks], 0),
            np.hstack([network.inner for network in networks]),
            np.hstack([network.inner_bias for network in networks]),
            np.vstack([network.outer for network in networks]),
        )

    def then(self, matrix: Array) -> Network:
        """The network whose output is this one's times `matrix`."""
        matrix = matrix.astype(np.float32)
        linear, bias, outer = self.linear @ matrix, self.bias @ matrix, self.outer @ matrix
        return Network(linear, bias, self.inner, self.inner_bias, outer)

    def forward(self, x: Array) -> tuple[Array, Array]:
        """The output and the hidden layer."""
        output, hidden = x @ self.linear + self.bias, x @ self.inner
        if not len(self.outer):
            return output, hidden
        hidden += self.inner_bias
        np.maximum(hidden, 0, out=hidden)
        output += hidden @ self.outer
        return output, hidden

    def __call__(self, x: Array) -> Array:
        """Shape (n, inputs) to (n, outputs)."""
        rows = _CHUNK if len(x) > _FEW else _ONE_THREAD // (self.inner.size + 1) + 1
        if len(x) <= rows:
            return self.forward(x)[0]
        return np.concatenate([self.forward(x[at : at + rows])[0] for at in range(0, len(x), rows)])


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
