"""Progress bars on standard error, when that is a terminal."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def track(steps: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    if sys.stderr is None or not sys.stderr.isatty():
        yield from steps
        return
    from rich import progress
    from rich.console import Console

    yield from progress.track(steps, label, total, console=Console(stderr=True), transient=True)
