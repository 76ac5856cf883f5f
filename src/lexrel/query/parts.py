"""A vector for a word outside the vocabulary, from its words, its stem and its affixes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array
from lexrel.language.language import Language
from lexrel.language.phrases import phrase_weights
from lexrel.language.words import POS_BITS
from lexrel.model.affix import MIN_STEM, Affix
from lexrel.model.space import Space
from lexrel.model.vocabulary import HAS_VECTOR, Vocabulary

_MAX_AFFIXES = 3
_LAST_PART_SHARE = 0.7  # where compounds are made freely, the last part says what a thing is
_AFFIX_COST = 40  # in commonness


class Composed(NamedTuple):
    vector: Array
    head: int  # the row of its main part
    pos: int
    affixes: int = 0


@dataclass
class Composer:
    vocabulary: Vocabulary
    space: Space
    affixes: Sequence[Affix]
    language: Language

    def made_of_parts(self, word: str) -> Composed | None:
        """For one folded word: as a stem with affixes, or else as a compound."""
        return self._derived(word) or self._compound(word)

    def prefixed(self, words: list[str]) -> Composed | None:
        """For a prefix and a word that were written apart, as in *non toxic*."""
        is_prefixed = len(words) == 2 and any(affix.prefix == words[0] for affix in self.affixes)
        return self._derived("".join(words)) if is_prefixed else None

    def known(self, word: str) -> Composed | None:
        row = self.vocabulary.find(word)
        flags = self.vocabulary.flags.data[row] if row >= 0 else 0
        if not flags & HAS_VECTOR:
            return None
        return Composed(self.space.vectors(np.array(row)), row, flags & POS_BITS)

    def _derived(self, word: str, depth: int = _MAX_AFFIXES) -> Composed | None:
        """The reading with the commonest stem and fewest affixes."""
        found = [self.known(word)]
        for affix in self.affixes if depth else ():
            if (text := affix.stem(word)) and (stem := self._derived(text, depth - 1)):
                base, polarity = self.space.split(stem.vector)
                moved = np.hstack([affix.base_gain * base, affix.polarity_gain * polarity])
                vector = self.space.unit_parts(moved + affix.offset)
                found.append(Composed(vector, stem.head, affix.pos or stem.pos, stem.affixes + 1))
        return max(filter(None, found), key=self.commonness, default=None)

    def _compound(self, word: str) -> Composed | None:
        cuts = range(MIN_STEM, len(word) - MIN_STEM + 1)
        halves = [
            (first, self._derived(word[cut:], 1))
            for cut in cuts
            if (first := self._first(word[:cut]))
        ]
        pairs = [[first, last] for first, last in halves if last]
        best = max(pairs, key=lambda pair: min(map(self.commonness, pair)), default=None)
        if not best or not self.language.is_foreign:
            return self.mean(best) if best else None
        first, last = best
        vector = self.space.between(first.vector, last.vector, _LAST_PART_SHARE)
        return Composed(vector, last.head, last.pos)

    def _first(self, start: str) -> Composed | None:
        """A compound's first part, perhaps with letters that link it, as in *Arbeits-zimmer*."""
        stems = (start[: len(start) - cut] for cut in range(self.language.linking_letters + 1))
        return next(
            filter(None, (self.known(stem) for stem in stems if len(stem) >= MIN_STEM)), None
        )

    def mean(self, parts: list[Composed]) -> Composed:
        weights = phrase_weights(np.array([self.commonness(part) for part in parts]) / 255)
        vector = self.space.unit_parts(weights @ np.array([part.vector for part in parts]))
        head = parts[int(weights.argmax())]
        return Composed(vector, head.head, head.pos)

    def commonness(self, part: Composed) -> int:
        return int(self.vocabulary.commonness[part.head]) - _AFFIX_COST * part.affixes
