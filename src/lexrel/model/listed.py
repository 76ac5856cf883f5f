"""The answers that the lexicon lists for one relation."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexrel.arrays import Array, offsets_of, order_by_group, spans
from lexrel.lexicon.links import make_links

_POS_SHIFT = 28
_ROW_BITS = (1 << _POS_SHIFT) - 1


@dataclass
class Listed:
    counts: Array  # for each word
    entries: Array  # word by word, best first: the answer's row, under four bits of part of speech
    strengths: Array | None = None  # 0 to 255 for each entry, where they are only likely answers

    @classmethod
    def of(cls, links: Array, merit: Array, words: int, weighted: bool = False) -> Listed:
        links = links.take(order_by_group(links["x"], merit, stable=True))
        counts = np.bincount(links["x"], minlength=words)
        entries = links["y"].astype(np.uint32) | links["pos"].astype(np.uint32) << _POS_SHIFT
        strengths = np.rint(255 * links["x_weight"]).astype(np.uint8) if weighted else None
        return cls(counts.astype(np.min_scalar_type(counts.max(initial=0))), entries, strengths)

    @cached_property
    def _offsets(self) -> Array:
        return offsets_of(self.counts)

    @cached_property
    def parts_of_speech(self) -> int:
        """A mask of those that over one pair in a hundred may have."""
        sample = self.entries[:: len(self.entries) // 2000 + 1, None] >> _POS_SHIFT
        bits = 1 << np.arange(4)
        return int(bits @ (((sample == 0) | (sample & bits > 0)).mean(0) > 0.01))

    def links(self) -> Array:
        words = np.repeat(np.arange(len(self.counts)), self.counts)
        return make_links(words, self.entries & _ROW_BITS, self.entries >> _POS_SHIFT)

    def answers(self, row: int, pos: int = 0) -> list[int]:
        """One word's answers, less those listed only for other parts of speech than `pos`."""
        if row < 0:
            return []
        offsets = self._offsets.data
        return [
            entry & _ROW_BITS
            for entry in self.entries.data[offsets[row] : offsets[row + 1]]
            if not pos or entry <= _ROW_BITS or entry >> _POS_SHIFT & pos
        ]

    def gather(self, rows: Array, most: int) -> tuple[Array, Array, Array | float]:
        """Up to `most` answers of each row, each one's place in `rows`, and its strength to 1."""
        sizes = np.minimum(self.counts[rows].astype(np.int64), most) * (rows >= 0)
        positions, owner = spans(self._offsets[rows], sizes)
        strength = 1 if self.strengths is None else self.strengths[positions] / np.float32(255)
        return (self.entries[positions] & _ROW_BITS).astype(np.int64), owner, strength
