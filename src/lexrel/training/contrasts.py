"""Pairs that the lexicon does not list as opposites, but that its paths or their spelling oppose.

They reach the senses that a word's one vector loses, and the rare words that a search passes over.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from os.path import commonprefix

import numpy as np
from scipy import sparse

from lexrel.arrays import Array, places
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.links import NO_LINKS, among, both_ways, joined, make_links
from lexrel.lexicon.relations import ANTONYM, HYPERNYM, SYNONYM
from lexrel.training.inventory import Inventory

# The weight of each kind of evidence, chosen on development data.
_SPELLED, _DERIVED, _BY_A_RELATIVE, _SIBLINGS = 1.0, 0.3, 0.4, 2.0
_LARGEST_FAMILY = 12  # of siblings that still contrast
_MOST_OPPOSITES = 24  # followed from a relative
_WEAKEST, _FOR_A_WORD = 0.03, 6
_LONGEST_AFFIX, _SHORTEST_STEM = 7, 3


def find_contrasts(lexicon: Lexicon, inventory: Inventory) -> Array:
    """Links with their strength as `x_weight`; the likeliest to be wanted, one for two words."""
    size, listed = len(inventory.words), lexicon.links(ANTONYM)

    def matrix(links: Array) -> sparse.csr_array:
        weights = links["x_weight"] * links["y_weight"] ** 0.5
        return sparse.csr_array((weights, (links["x"], links["y"])), shape=(size, size))

    parents = matrix(lexicon.links(HYPERNYM))
    derived = {name: both_ways(lexicon.derived.get(name, NO_LINKS)) for name in (ANTONYM, SYNONYM)}
    family = np.bincount(parents.indices, minlength=size)
    closeness = sparse.diags_array((family <= _LARGEST_FAMILY) / (3 + parents.sum(0)))
    few = listed[np.bincount(listed["x"], minlength=size)[listed["x"]] <= _MOST_OPPOSITES]
    strengths = (
        _SPELLED * matrix(_spelled(listed, inventory.words))
        + _DERIVED * matrix(derived[ANTONYM])
        + _BY_A_RELATIVE * (parents + parents.T + matrix(derived[SYNONYM])) @ matrix(few)
        + _SIBLINGS * (parents @ closeness @ parents.T)
    ).tocoo()
    links = make_links(strengths.row, strengths.col, 0, np.minimum(strengths.data, 1))
    links = links[(links["x_weight"] >= _WEAKEST) & (links["x"] != links["y"])]
    links = links[inventory.answerable[links["y"]]]
    links = links[~among(links, joined(listed, lexicon.links(SYNONYM)))]
    usual = inventory.commonness + 0.05
    links = links[np.argsort(-links["x_weight"] * usual[links["x"]] * usual[links["y"]])]
    by_word = np.argsort(links["x"], kind="stable")
    kept: Array = links[np.sort(by_word[places(links["x"][by_word]) < _FOR_A_WORD])[: size // 2]]
    return kept


def _spelled(antonyms: Array, words: list[str]) -> Array:
    """Pairs that differ as listed opposites do, as *overpay* and *underpay*."""
    row_of = {word: row for row, word in enumerate(words) if word.isalpha()}
    pairs = [(words[x], words[y]) for x, y in antonyms[["x", "y"]].tolist() if x < y]
    backwards = {word[::-1]: row for word, row in row_of.items()}
    found = [
        *_swapped_beginnings(pairs, row_of),
        *_swapped_beginnings([(a[::-1], b[::-1]) for a, b in pairs], backwards),
    ]
    x, y, share = np.array(found).reshape(-1, 3).T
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
