"""Many queries, a batch at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain, islice
from threading import Lock
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_PAIRS = 1 << 16  # queries times candidates at a time, which bounds the memory
_FEWEST_CANDIDATES = 64
_MOST_THREADS = 3  # more only wait for the interpreter
_uses_every_core = Lock()


def in_batches(work: Callable[[list[T]], list[R]], items: Iterable[T], candidates: int) -> list[R]:
    """The results for all `items`, each of which has about so many `candidates`."""
    stream, size = iter(items), max(_PAIRS // max(candidates, _FEWEST_CANDIDATES), 1)
    rest = iter(lambda: list(islice(stream, size)), [])
    first = list(islice(rest, 2))
    batches = chain(first, rest)
    if len(first) < 2 or not _uses_every_core.acquire(blocking=False):
        return [result for batch in batches for result in work(batch)]
    try:
        return _on_threads(work, batches)
    finally:
        _uses_every_core.release()


def _on_threads(work: Callable[[list[T]], list[R]], batches: Iterable[list[T]]) -> list[R]:
    """The cores gain more from whole batches than from sharing each small product."""
    from threadpoolctl import threadpool_limits

    from lexrel.threads import thread_count, thread_map

    with threadpool_limits(1, "blas"):
        return [*chain.from_iterable(thread_map(work, batches, min(thread_count(), _MOST_THREADS)))]
