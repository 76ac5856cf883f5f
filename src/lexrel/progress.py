"""Progress bars on standard error, when that is a terminal."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def track(steps: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    is_main = threading.current_thread() is threading.main_thread()
    if sys.stderr is None or not sys.stderr.isatty() or not is_main:
        yield from steps
        return
    from rich import progress
    from rich.console import Console

    yield from progress.track(steps, label, total, console=Console(stderr=True), transient=True)
