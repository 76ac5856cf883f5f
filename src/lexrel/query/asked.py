"""Pairing what is asked about with its contexts, however a caller gave them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import NamedTuple, TypeVar

from lexrel.errors import LexrelError

T = TypeVar("T")

_ENDED = object()


class Context(NamedTuple):
    """A text that has a word in it, and the word's offset if that is needed to tell which."""

    text: str
    at: int | None = None


def with_contexts(
    words: Iterable[T],
    context: str | None,
    contexts: Iterable[str | None] | None,
    at: int | Iterable[int | None] | None,
) -> Iterator[tuple[T, Context | None]]:
    """`Model.related_many` describes the arguments. None of them is read ahead."""
    if contexts is not None and (isinstance(contexts, str) or context is not None):
        raise LexrelError("give either one context=, or contexts= as a list with one for each word")
    texts = repeat(context) if contexts is None else iter(contexts)
    offsets = iter(at) if isinstance(at, Iterable) else repeat(at)
    uneven = LexrelError("give as many contexts and offsets as words")
    for word in words:
        try:
            text, offset = next(texts), next(offsets)
        except StopIteration:
            raise uneven from None
        if text is None and offset is not None:
            raise LexrelError("at is an offset in a context; give the context too")
        yield word, None if text is None else Context(text, offset)
    if any(
        next(own, _ENDED) is not _ENDED for own in (texts, offsets) if not isinstance(own, repeat)
    ):
        raise uneven
