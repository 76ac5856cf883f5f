"""Where the shards are worked on: local threads, or a Dask cluster."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from lexrel.errors import LexrelError, needs_extra
from lexrel.threads import thread_map

K = TypeVar("K")
R = TypeVar("R")


def run_jobs(
    work: Callable[..., R],
    jobs: Iterable[tuple[K, tuple[Any, ...]]],
    threads: int,
    scheduler: str | None,
) -> Iterator[tuple[K, R]]:
    """For each `(key, arguments)`, the key and `work(*arguments)`, in order."""
    if scheduler:
        return _on_cluster(work, jobs, scheduler)
    return thread_map(lambda job: (job[0], work(*job[1])), jobs, threads)


def _on_cluster(
    work: Callable[..., R], jobs: Iterable[tuple[K, tuple[Any, ...]]], scheduler: str
) -> Iterator[tuple[K, R]]:
    """Inputs travel with their tasks, so Dask can redo the tasks of a worker that dies."""
    with needs_extra("cluster"):
        import dask
        from distributed import Client
    pending: deque[tuple[K, Any]] = deque()
    try:
        quiet = dask.config.set({"distributed.admin.large-graph-warning-threshold": "1GB"})
        with quiet, Client(scheduler, timeout=10, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=300)
            for key, arguments in jobs:
                pending.append((key, client.submit(_Call(work, arguments), pure=False)))
                if len(pending) > min(sum(client.nthreads().values()), 16):
                    key, future = pending.popleft()
                    yield key, future.result()
            for key, future in pending:
                yield key, future.result()
    except LexrelError:
        raise
    except Exception as error:
        raise LexrelError(
            f"counting on the cluster at {scheduler} failed ({error!r:.200}); check the address, "
            "and that its workers have this version of lexrel"
        ) from error


class _Call:
    """Hides the arguments from Dask, which would take tuples among them for tasks."""

    def __init__(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self.work, self.arguments = work, arguments

    def __call__(self) -> Any:
        return self.work(*self.arguments)
