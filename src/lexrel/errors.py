"""The errors that a user can cause. All derive from `LexrelError`."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec

# The modules that the extra `train` installs.
TRAIN_MODULES = (
    "numba",
    "msgpack",
    "mwparserfromhell",
    "mwxml",
    "pyarrow",
    "scipy",
    "sklearn",
    "wn",
)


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
    """The model cannot represent a word. `suggestions` has its likely spellings, if any."""

    def __init__(self, word: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(word)
        self.word, self.suggestions = word, list(suggestions)

    def __str__(self) -> str:
        if self.suggestions:
            meant = " or ".join(map(repr, self.suggestions[:3]))
            return f"the model does not know {self.word[:60]!r}; did you mean {meant}?"
        return f"the model knows neither {self.word[:60]!r} nor its parts; check the spelling"


class ContextError(LexrelError):
    """A word is not in its `context`, which is a text and the offset that was given, if any."""

    def __init__(self, word: str, context: tuple[str, int | None]) -> None:
        super().__init__(word, context)
        self.word, self.context = word, context

    def __str__(self) -> str:
        text, at = self.context
        shown = text if len(text) <= 80 else text[max((at or 0) - 20, 0) :][:77] + "..."
        where = "in" if at is None else f"at offset {at} of"
        return f"{self.word[:60]!r} is not {where} its context {shown!r}; write it as it is there"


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


def check_train_extra() -> None:
    """Fail before the work if any of the extra `train` is missing, and import none of it."""
    with needs_extra("train"):
        for name in TRAIN_MODULES:
            if not find_spec(name):
                raise ModuleNotFoundError(f"No module named {name!r}")
