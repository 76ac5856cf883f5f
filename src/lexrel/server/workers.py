"""The threads that ask the model, so that the event loop stays free to answer `/health`."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")

# Busy threads take turns with the event loop, so each further one would slow `/health`.
_THREADS = 2


class Workers:
    """Queries and batches have threads of their own, so that no query waits for a batch."""

    def __init__(self) -> None:
        self._for_queries = ThreadPoolExecutor(_THREADS, "lexrel-query")
        self._for_batches = ThreadPoolExecutor(_THREADS, "lexrel-batch")

    async def run(self, work: Callable[[], Result], is_batch: bool = False) -> Result:
        """The result of `work`, or its exception. `is_batch` says that it reads many words."""
        threads = self._for_batches if is_batch else self._for_queries
        return await asyncio.get_running_loop().run_in_executor(threads, work)
