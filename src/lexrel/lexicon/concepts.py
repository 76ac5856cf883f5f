"""Concepts: meanings, with the words that have them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

# The register that each of WordNet's usage domains stands for.
_REGISTERS = {
    "archaism": "archaic",
    "colloquialism": "informal",
    "slang": "slang",
    "obscenity": "coarse",
    "disparagement": "coarse",
    "ethnic slur": "coarse",
}


class Concept(NamedTuple):
    """A meaning. Each of its words has it as one sense.

    Attributes:
        words: Its labels, the preferred one first.
        weights: For each word, how much this sense matters to it. A word's commonest sense has
            weight 1, and the square of a weight is in proportion to the sense's frequency.
        pos: Its part of speech as a bit mask, or 0.
        gloss: Its definition, and any examples after it.
        usage: The source's marks of usage, such as `archaism`.
        id: The source's name for it: a URI, or an offset such as `08420278-n`.
        language: A code such as `en`, where the source gives one.
    """

    words: tuple[str, ...]
    weights: tuple[float, ...]
    pos: int
    gloss: str = ""
    usage: tuple[str, ...] = ()
    id: str = ""
    language: str = ""

    @property
    def definition(self) -> str:
        """The gloss without its examples."""
        return self.gloss.partition('; "')[0]

    @property
    def register(self) -> str:
        """`archaic`, `informal`, `slang` or `coarse`; empty for a neutral concept."""
        return next((_REGISTERS[mark] for mark in self.usage if mark in _REGISTERS), "")

    def keeping(self, is_kept: Callable[[str], bool]) -> Concept:
        """The concept with only some of its words."""
        places = [place for place, word in enumerate(self.words) if is_kept(word)]
        return self._replace(
            words=tuple(self.words[place] for place in places),
            weights=tuple(self.weights[place] for place in places),
        )
