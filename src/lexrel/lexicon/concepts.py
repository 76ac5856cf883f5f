"""Concepts: meanings, with the words that have them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

# A model stores a register as its place here. Those from VARIANT on are *marked*: by default, such
# a word is an answer only to a query of its own register. A variant is a word's second spelling.
REGISTERS = ("", "formal", "technical", "informal", "variant", "archaic", "slang", "coarse")
_, FORMAL, TECHNICAL, INFORMAL, VARIANT, ARCHAIC, SLANG, COARSE = range(len(REGISTERS))

# The register that each of WordNet's usage domains stands for.
_BY_USAGE = {
    "archaism": "archaic",
    "colloquialism": "informal",
    "slang": "slang",
    "obscenity": "coarse",
    "disparagement": "coarse",
    "ethnic slur": "coarse",
}


def register_of(usage: tuple[str, ...]) -> str:
    """The register that a source's marks of usage stand for, if any."""
    return next((_BY_USAGE[mark] for mark in usage if mark in _BY_USAGE), "") if usage else ""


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
        marks: For each word, its register in this meaning, where the words differ in that.
        english: The same concept in an interlingual wordnet.
    """

    words: tuple[str, ...]
    weights: tuple[float, ...]
    pos: int
    gloss: str = ""
    usage: tuple[str, ...] = ()
    id: str = ""
    language: str = ""
    marks: tuple[str, ...] = ()
    english: Concept | None = None

    @property
    def definition(self) -> str:
        """The gloss without its examples."""
        return self.gloss.partition('; "')[0]

    @property
    def register(self) -> str:
        """`archaic`, `informal`, `slang` or `coarse`; empty for a neutral concept."""
        return register_of(self.usage)

    @property
    def registers(self) -> tuple[str, ...]:
        """That of each word: its own mark, or else the concept's register."""
        return self.marks or (self.register,) * len(self.words)

    def keeping(self, is_kept: Callable[[str], bool]) -> Concept:
        """The concept with only some of its words."""
        places = [place for place, word in enumerate(self.words) if is_kept(word)]
        return self._replace(
            words=tuple(self.words[place] for place in places),
            weights=tuple(self.weights[place] for place in places),
            marks=tuple(self.marks[place] for place in places if self.marks),
        )
