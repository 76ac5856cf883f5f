"""Vectors for concepts and terms, adapted to one taxonomy's links."""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array, offsets_of, row_dots, unit
from lexrel.taxonomy.descriptions import Descriptions
from lexrel.taxonomy.tree import Taxonomy

_MEANING_SHARE = 0.6  # beside a topic of length 1
_MOST_LINKS = 10_000  # that the maps are fitted on
_SHRINKAGE, _RIDGE, _OWN_SHARE = 0.5, 3, 0.5


class Families:
    """Each parent's children, less those that are `hidden`. Links are sorted by parent."""

    def __init__(self, taxonomy: Taxonomy, hidden: Array) -> None:
        is_kept = ~np.isin(taxonomy.edges[1], hidden)
        self.parents, self.children = (ends[is_kept] for ends in taxonomy.edges)
        self.counts = np.bincount(self.parents, minlength=len(taxonomy))
        self.inner = np.flatnonzero(self.counts)
        # A concept's row in a table of sums, whose row 0 is for all that have no child.
        self.slots = np.where(self.counts > 0, np.cumsum(self.counts > 0), 0)

    def sums(self, of_links: Array) -> Array:
        """For each slot, the sum over its links."""
        sums = np.zeros((len(self.inner) + 1, *of_links.shape[1:]), np.float32)
        if len(of_links):
            sums[1:] = np.add.reduceat(of_links, offsets_of(self.counts[self.inner])[:-1])
        return sums

    def means(self, of_links: Array) -> Array:
        """For each concept, the mean of a number over its links to its children, or 0."""
        means: Array = self.sums(of_links)[self.slots] / np.maximum(self.counts, 1)
        return means


class View:
    """One kind of vector for every concept, and for each family."""

    def __init__(self, vectors: Array, families: Families) -> None:
        self.vectors, self._families = vectors, families
        self._sums = families.sums(vectors[families.children])
        self._lengths = np.ones(len(vectors), np.float32)
        self._lengths[families.inner] = np.linalg.norm(self.family_sums(), axis=1).clip(1e-6)

    def family_sums(self) -> Array:
        """Of each parent and its children."""
        sums: Array = self.vectors[self._families.inner] + self._sums[1:]
        return sums

    def cosines(self, terms: Array, concepts: Array) -> Array:
        """Of each term with each concept in its row."""
        cosines: Array = (self.vectors[concepts] @ terms[..., None])[..., 0]
        return cosines

    def family_cosines(self, terms: Array, concepts: Array) -> tuple[Array, Array, Array]:
        """With the concept, with its family's centroid, and the mean of those with its children."""
        own = self.cosines(terms, concepts)
        summed = (self._sums[self._families.slots[concepts]] @ terms[..., None])[..., 0]
        counts = np.maximum(self._families.counts[concepts], 1)
        return own, (own + summed) / self._lengths[concepts], summed / counts

    def usual_cosines(self) -> Array:
        """For each concept, the mean of those with its own children."""
        usual: Array = row_dots(self.vectors, self._sums[self._families.slots])
        return usual / np.maximum(self._families.counts, 1)


class Adapter:
    """Learns from the links in which directions siblings differ, and where a parent lies."""

    def __init__(self, described: Descriptions, families: Families) -> None:
        # A small taxonomy's own mean would remove much of what its concepts have to tell.
        trust = len(described.topic) / (len(described.topic) + 20)
        self._centres = [trust * own.mean(0) for own in (described.topic, described.meaning)]
        topic, _, joint = self._centred(described)
        step = 1 + len(families.parents) // _MOST_LINKS
        parents, children = families.parents[::step], families.children[::step]
        lower, identity = joint[children], np.eye(joint.shape[1], dtype=np.float32)
        sibling_means = families.sums(joint[families.children])[families.slots[parents]]
        sibling_means /= families.counts[parents, None]
        spread = np.vstack([lower - sibling_means, (lower - joint[parents]) / 2])
        variances, axes = np.linalg.eigh(spread.T @ spread)
        floor = _SHRINKAGE * variances.mean() + 1e-6
        self._whitening = axes / np.sqrt(variances.clip(0) + floor)
        rest = topic[parents] - _OWN_SHARE * topic[children]
        self._upward = np.linalg.solve(lower.T @ lower + _RIDGE * identity, lower.T @ rest)

    def views(self, described: Descriptions) -> dict[str, Array]:
        topic, meaning, joint = self._centred(described)
        return {
            "topic": topic,
            "meaning": meaning,
            "adapted": unit(joint @ self._whitening),
            "letters": described.letters,
            "defined": self.as_topics(described.defined),
        }

    def as_topics(self, vectors: Array) -> Array:
        """Zero rows stay so."""
        return _centred(vectors, self._centres[0])

    def expected_parents(self, described: Descriptions) -> Array:
        """Their topics."""
        topic, _, joint = self._centred(described)
        return unit(joint @ self._upward + _OWN_SHARE * topic)

    def _centred(self, described: Descriptions) -> tuple[Array, Array, Array]:
        topic, meaning = map(_centred, (described.topic, described.meaning), self._centres)
        return topic, meaning, np.hstack([topic, np.float32(_MEANING_SHARE) * meaning])


def _centred(vectors: Array, centre: Array) -> Array:
    return unit((vectors - centre) * vectors.any(1, keepdims=True))
