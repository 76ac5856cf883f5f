"""Compiled loops."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

from lexrel.errors import needs_extra

with needs_extra("train"):
    import numba

F = TypeVar("F", bound=Callable[..., Any])

# Sums may be reordered, but NaN keeps its meaning.
_OPTIONS = {"nogil": True, "fastmath": {"reassoc", "contract", "nsz"}, "error_model": "numpy"}


def inline(function: F) -> F:
    """Compile a helper that only kernels call."""
    return cast(F, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def kernel(function: F) -> F:
    """Compile a loop that releases the GIL, and keep the result on disk."""
    try:
        return cast(F, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:  # nowhere to write the cache: a read-only install and home
        return cast(F, numba.njit(**_OPTIONS)(function))
