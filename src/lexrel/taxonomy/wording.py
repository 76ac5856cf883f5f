"""Features from the words that a term shares with a concept, and with the concept's children."""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array, pair_keys
from lexrel.taxonomy.descriptions import Descriptions, rarity
from lexrel.taxonomy.views import Families


class Wording:
    def __init__(self, described: Descriptions, families: Families) -> None:
        self._words, self._ends, self._families = described.words, described.ends, families
        # The last weight is that of all the words that only terms have.
        counts = np.append(np.bincount(self._words.ravel()), 0)
        self._weights = rarity(counts, len(self._words)) ** 2
        self._weights[0] = 0
        children = families.children
        self._tallies = {
            name: np.sort(pair_keys(families.parents[:, None], own[children]), axis=None)
            for name, own in self._kinds(described).items()
        }
        _, of_parent, _ = self._overlap(self._words[children], families.parents[:, None])
        self._usual_share = families.means(of_parent[:, 0])

    def cosines(self, terms: Descriptions, concepts: Array) -> Array:
        """Of each term with each concept in its row, as bags of weighted words."""
        return self._overlap(terms.words, concepts)[2]

    def features(self, terms: Descriptions, concepts: Array) -> dict[str, Array]:
        of_term, of_concept, cosines = self._overlap(terms.words, concepts)
        same_head, same_start = np.moveaxis(terms.ends[:, None] == self._ends[concepts], -1, 0)
        counts = self._families.counts[concepts]
        weights = self._weights.take(terms.words, mode="clip")
        weights = (weights / weights.sum(1, keepdims=True))[:, None]
        shares = {
            name: self._children_with(name, own, concepts) / np.maximum(counts, 1)[..., None]
            for name, own in self._kinds(terms).items()
        }
        return {
            "words": cosines,
            "words: share of the term's": of_term,
            "words: share of the parent's": of_concept,
            "words: all of the term's": of_term > 0.999,
            "words: all of the parent's": of_concept > 0.999,
            "words: parent as head": (of_concept > 0.999) & same_head,
            "words: unlike its children": abs(of_concept - self._usual_share[concepts])
            * (counts > 0),
            "words: in children": (shares["words"] * weights).sum(-1),
            "words: in any child": ((shares["words"] > 0) * weights).sum(-1),
            "words: in the parent": np.log((self._words[concepts] > 0).sum(-1)),
            "head": same_head,
            "head: in children": shares["head"][..., 0],
            "head: in any child": shares["head"][..., 0] > 0,
            "start": same_start,
            "start: in children": shares["start"][..., 0],
            "start: in any child": shares["start"][..., 0] > 0,
        }

    @staticmethod
    def _kinds(described: Descriptions) -> dict[str, Array]:
        ends = described.ends
        return {"words": described.words, "head": ends[:, :1], "start": ends[:, 1:]}

    def _overlap(self, words: Array, concepts: Array) -> tuple[Array, Array, Array]:
        """The shared words' part of the term and of the concept, and the two bags' cosine."""
        others, weights = self._words[concepts], self._weights.take(words, mode="clip")[:, None]
        shared = (weights * (words[:, None, :, None] == others[:, :, None]).any(-1)).sum(-1)
        of_term, of_concept = shared / weights.sum(-1), shared / self._weights[others].sum(-1)
        return of_term, of_concept, np.sqrt(of_term * of_concept)

    def _children_with(self, kind: str, words: Array, concepts: Array) -> Array:
        """Shape (terms, concepts, words): how many of the concept's children have the word."""
        tally, keys = self._tallies[kind], pair_keys(concepts[..., None], words[:, None])
        counts: Array = tally.searchsorted(keys, "right") - tally.searchsorted(keys)
        return counts
