"""The errors that a user can cause. All derive from `LexrelError`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager


class LexrelError(Exception):
    """Something about the input is wrong; the message says what, and the remedy."""


class FileError(LexrelError):
    """A file cannot be read or written."""

    def __init__(self, path: str | os.PathLike[str], problem: str, line: int | None = None) -> None:
        super().__init__(path, problem, line)
        self.path, self.problem, self.line = path, problem, line

    def __str__(self) -> str:
        return f"{self.path}{f', line {self.line}' if self.line else ''}: {self.problem}"


class UnknownWordError(LexrelError):
    """The model cannot represent a word."""

    def __init__(self, word: str) -> None:
        super().__init__(word)
        self.word = word

    def __str__(self) -> str:
        return f"the model knows neither {self.word[:60]!r} nor its parts; check the spelling"


class UnknownRelationError(LexrelError):
    """The model was not trained for a relation."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import into the line that installs it."""
    try:
        yield
    except ImportError as error:
        raise LexrelError(
            f"this needs the '{extra}' extra ({error}); "
            f'in a clone of lexrel, run: pip install ".[{extra}]"'
        ) from error
