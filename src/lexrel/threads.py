"""Work that runs on several threads."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from threadpoolctl import threadpool_limits

T = TypeVar("T")
R = TypeVar("R")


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


def side_by_side(jobs: Sequence[Callable[[], R]], threads: int | None) -> list[R]:
    """The results of independent jobs. The first runs in this thread, so it can show progress."""
    threads = thread_count(threads)
    if threads == 1 or len(jobs) < 2:
        return [job() for job in jobs]
    pool = ThreadPoolExecutor(threads)
    with threadpool_limits(threads // 2, "blas"):
        try:
            others = [pool.submit(job) for job in jobs[1:]]
            return [jobs[0](), *(future.result() for future in others)]
        finally:
            pool.shutdown(cancel_futures=True)
