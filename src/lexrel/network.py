"""The one shape of learned function: a linear map beside one hidden layer."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from lexrel.arrays import Array

_CHUNK = 4096  # rows at a time, which keeps the hidden layer in the cache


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

    def scaled(self, slope: Array, shift: Array) -> Network:
        """The network whose output is `slope` times this one's, plus `shift`."""
        linear, bias, outer = slope * self.linear, slope * self.bias + shift, slope * self.outer
        return replace(self, linear=linear, bias=bias, outer=outer)

    def with_unit(self, weights: Array, start: float, slope: float) -> Network:
        """The network plus `slope * relu(x @ weights - start)`."""
        return replace(
            self,
            inner=np.column_stack([self.inner, weights]),
            inner_bias=np.append(self.inner_bias, np.float32(-start)),
            outer=np.pad(self.outer, [(0, 1), (0, 0)], constant_values=slope),
        )

    def forward(self, x: Array) -> tuple[Array, Array]:
        """The output and the hidden layer."""
        hidden = x @ self.inner
        hidden += self.inner_bias
        np.maximum(hidden, 0, out=hidden)
        return x @ self.linear + hidden @ self.outer + self.bias, hidden

    def __call__(self, x: Array) -> Array:
        """Shape (n, inputs) to (n, outputs)."""
        if len(x) <= _CHUNK:
            return self.forward(x)[0]
        return np.concatenate([self(x[at : at + _CHUNK]) for at in range(0, len(x), _CHUNK)])
