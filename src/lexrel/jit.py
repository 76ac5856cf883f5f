"""Compiled loops, and the threads that run them."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar, cast

from lexrel.errors import needs_extra

with needs_extra("train"):
    import numba

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
R = TypeVar("R")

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


def thread_count(threads: int | None = None) -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    return threads or (len(usable) if usable else os.cpu_count() or 1)


def thread_map(work: Callable[[T], R], items: Iterable[T], threads: int | None) -> Iterator[R]:
    """`map` on threads, in order, reading only a little ahead."""
    threads = thread_count(threads)
    pending: deque[Future[R]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
