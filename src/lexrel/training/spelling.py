"""Pairs that are spelled like the lexicon's opposites: evidence for the scorer to weigh."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from os.path import commonprefix

import numpy as np

from lexrel.arrays import Array
from lexrel.lexicon.links import joined, make_links

SPELLED = "spelled"  # the kind of these edges
_LONGEST_AFFIX, _SHORTEST_STEM = 7, 3
_WEAKEST = 0.03  # share of a kept pair, which bounds the size of a model


def spelled_opposites(antonyms: Array, words: list[str]) -> Array:
    """Pairs that differ as listed opposites do, as *overpay* and *underpay*."""
    row_of = {word: row for row, word in enumerate(words) if word.isalpha()}
    pairs = [(words[x], words[y]) for x, y in antonyms[["x", "y"]].tolist() if x < y]
    backwards = {word[::-1]: row for word, row in row_of.items()}
    found = [
        *_swapped_beginnings(pairs, row_of),
        *_swapped_beginnings([(a[::-1], b[::-1]) for a, b in pairs], backwards),
    ]
    x, y, share = np.array([pair for pair in found if pair[2] >= _WEAKEST]).reshape(-1, 3).T
    return joined(make_links(x, y, 0, share), make_links(y, x, 0, share))


def _swapped_beginnings(
    opposites: list[tuple[str, str]], row_of: dict[str, int]
) -> Iterator[tuple[int, int, float]]:
    """Each pair that a swap relates, with the share of that swap's pairs that are `opposites`."""
    listed: Counter[tuple[str, str]] = Counter()
    for a, b in opposites:
        if (stem := len(commonprefix([a[::-1], b[::-1]]))) >= _SHORTEST_STEM:
            listed[max(a[:-stem], b[:-stem]), min(a[:-stem], b[:-stem])] += 1
    swaps = defaultdict(list)
    for (old, new), count in listed.items():
        if count > 1:
            swaps[old].append(new)
    related = defaultdict(list)
    for word, row in row_of.items():
        for cut in range(1, min(_LONGEST_AFFIX, len(word) - _SHORTEST_STEM) + 1):
            for new in swaps.get(word[:cut], ()):
                if (other := row_of.get(new + word[cut:])) is not None:
                    related[word[:cut], new].append((row, other))
    for swap, pairs in related.items():
        share = min(listed[swap] / (len(pairs) + 3), 1)
        yield from ((x, y, share) for x, y in pairs)
