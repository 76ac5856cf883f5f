"""Affixes, learned from the vocabulary: beginnings and endings that keep a word near its stem."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from lexrel.arrays import Array
from lexrel.language.words import POS_BITS
from lexrel.model.affix import MIN_STEM, Affix
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import HAS_VECTOR

_WORDS = 60_000  # the commonest, which are learned from
_LONGEST = 7
_MIN_EXAMPLES = 25
_MIN_RELATEDNESS = 0.25
_MOST = 160


def learn_affixes(tables: Tables) -> list[Affix]:
    vocabulary, space, words = tables.vocabulary, tables.space, list(tables.vocabulary)
    if not space.base_dimensions:
        return []
    usable = np.flatnonzero(vocabulary.flags & HAS_VECTOR)
    by_commonness = usable[np.argsort(-vocabulary.commonness[usable].astype(int), kind="stable")]
    plain = [r for r in by_commonness.tolist() if words[r].isalpha() and words[r].islower()][
        :_WORDS
    ]
    examples = _examples({words[row]: row for row in plain})
    affixes: list[Affix] = []
    for shape, pairs in sorted(examples.items(), key=lambda item: -len(item[1])):
        if len(pairs) < _MIN_EXAMPLES or len(affixes) == _MOST:
            break
        rows = np.array(pairs).T
        derived, stems = space.vectors(rows)
        related, alike = space.cosines(derived, stems)
        if np.median(related) >= _MIN_RELATEDNESS:
            real = related >= np.quantile(related, 0.3)  # the rest is mostly chance, as in un-it
            gains = float(np.median(related[real])), float(np.median(alike[real]))
            scales = np.repeat(
                gains, [space.base_dimensions, len(space.steps) - space.base_dimensions]
            )
            offset = (derived - scales * stems)[real].mean(0).astype(np.float16)
            affixes.append(Affix(*shape, *gains, _pos(vocabulary.flags[rows[:, real]]), offset))
    return affixes


def _examples(row_of: dict[str, int]) -> dict[tuple[str, str, str], list[tuple[int, int]]]:
    """For each (prefix, suffix, letter replaced), the rows of words and their stems."""
    found, clipped = defaultdict(list), defaultdict(list)
    for word, row in row_of.items():
        clipped[word[:-1]].append((word[-1], row))
    for word, row in row_of.items():
        sizes = range(1, min(_LONGEST, len(word) - MIN_STEM) + 1)
        for size in sizes[1:]:
            if word[size:] in row_of:
                found[word[:size], "", ""].append((row, row_of[word[size:]]))
        for size in sizes:  # the shortest ending that leaves a stem
            start, end = word[:-size], word[-size:]
            stems = (
                [("", row_of[start])] if start in row_of else clipped.get(start, []) * (size > 1)
            )
            stems = [(letter, stem) for letter, stem in stems if letter != end[0]]
            for letter, stem in stems:
                found["", end, letter].append((row, stem))
            if stems and size > 1:
                break
    return found


def _pos(flags: Array) -> int:
    """The parts of speech that an affix gives; 0 if it mostly keeps the stem's."""
    derived, stems = flags & POS_BITS
    shares = (derived[:, None] >> np.arange(4) & 1).mean(0)
    if shares.max() < 0.7 and (derived & stems > 0).mean() > 0.7:
        return 0
    return int((shares > 0.35) @ (1 << np.arange(4)))
