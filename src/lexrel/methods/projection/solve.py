"""Exact solutions of Eq. 1 and Eq. 3 of Chen et al.

All four models minimise `mean(|xΦ - t|² + λ |tΦᵀ - x|²) + α |Φ|²`, where the target t is `y`, or
`y - x` for WRAE. Its gradient vanishes where `(XᵀX + nα) Φ + λ Φ TᵀT = (1 + λ) XᵀT`, a Sylvester
equation that is diagonal in the eigenvectors of `XᵀX` and `TᵀT`.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array


class Method(NamedTuple):
    on_offsets: bool  # whether Φ predicts y - x
    setting: str | None  # the name of its weight
    grid: tuple[float, ...]  # values to try; with nothing to try them on, the first is used


_LAMBDAS = (0.1, 0.01, 0.03, 0.3, 1.0, 3.0)
METHODS = {
    "proj": Method(False, None, (0.0,)),
    "proj-l2": Method(False, "l2", (1e-3, 1e-5, 1e-4, 1e-2)),
    "wrae-y": Method(False, "reconstruction", _LAMBDAS),
    "wrae": Method(True, "reconstruction", _LAMBDAS),
}


class Solver:
    """Decomposes one cluster's pairs once, and then solves for any weight."""

    def __init__(self, method: Method, x: Array, y: Array) -> None:
        self.method, self._pairs = method, len(x)
        x = x.astype(np.float64)
        t = y - x if method.on_offsets else y.astype(np.float64)
        (self._x_values, self._x_axes), (self._t_values, self._t_axes) = _axes(x), _axes(t)
        self._cross = self._x_axes.T @ (x.T @ t) @ self._t_axes

    def phi(self, weight: float) -> Array:
        """Of equally good solutions, as with fewer pairs than dimensions, the smallest."""
        alpha = weight if self.method.setting == "l2" else 0
        lam = weight if self.method.setting == "reconstruction" else 0
        scale = self._x_values[:, None] + self._pairs * alpha + lam * self._t_values
        phi: Array = self._x_axes @ ((1 + lam) * self._cross / scale) @ self._t_axes.T
        return phi

    def matrix(self, weight: float) -> Array:
        """The matrix that takes x to the predicted y."""
        phi = self.phi(weight)
        return (phi + np.eye(len(phi)) if self.method.on_offsets else phi).astype(np.float32)


def _axes(rows: Array) -> tuple[Array, Array]:
    """The eigenvalues and eigenvectors of `rowsᵀ rows`, less those of directions without data."""
    if len(rows) < rows.shape[1] // 2:
        _, singular, transposed = np.linalg.svd(rows, full_matrices=False)
        values, axes = singular**2, transposed.T
    else:
        values, axes = np.linalg.eigh(rows.T @ rows)
    used = values > 1e-12 * values.max()
    return values[used], axes[:, used]
