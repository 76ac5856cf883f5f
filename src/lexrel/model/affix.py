"""A beginning or ending that the model has learned, for words outside its vocabulary."""

from __future__ import annotations

from dataclasses import dataclass

from lexrel.arrays import Array

MIN_STEM = 4


@dataclass
class Affix:
    """A word with this affix has about the vector `gains * stem + offset`."""

    prefix: str
    suffix: str
    replaces: str  # the end of the stem that the suffix takes the place of
    base_gain: float
    polarity_gain: float  # negative for an affix that negates
    pos: int  # 0 if it keeps the stem's
    offset: Array

    def stem(self, word: str) -> str | None:
        if not (word.startswith(self.prefix) and word.endswith(self.suffix)):
            return None
        stem = word[len(self.prefix) : len(word) - len(self.suffix)] + self.replaces
        return stem if len(stem) >= MIN_STEM else None
