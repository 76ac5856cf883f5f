"""A term's possible parents, and the named features of each."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, softmax, unit
from lexrel.taxonomy.descriptions import Descriptions
from lexrel.taxonomy.hints import Hints
from lexrel.taxonomy.tree import Taxonomy
from lexrel.taxonomy.views import Adapter, Families, View
from lexrel.taxonomy.wording import Wording

CANDIDATES = 40
_NEIGHBOURS = 48  # the concepts most like a term, which vote for their ancestors
_NEAREST = 7  # of those, the ones that are candidates, as their parents are
_LETTERS_SHARE = 0.3  # in the search for them
_SHARPNESS = 12  # of the votes, in log-odds for a cosine of 1
_CHUNK = 200  # terms at a time


class Candidates(NamedTuple):
    concepts: Array  # (terms, CANDIDATES), and -1 where there are fewer
    features: Array  # (terms, CANDIDATES, features)
    nearness: Array  # for each term, its best cosine with a concept's topic
    names: tuple[str, ...]  # of the features

    @classmethod
    def joined(cls, parts: list[Candidates]) -> Candidates:
        concepts, features, nearness, names = zip(*parts, strict=True)
        return cls(np.vstack(concepts), np.vstack(features), np.hstack(nearness), names[0])


class Index:
    """A taxonomy made ready to take terms, without its `hidden` leaves."""

    def __init__(self, taxonomy: Taxonomy, described: Descriptions, hidden: Array) -> None:
        self._hidden, self._ancestors = hidden, taxonomy.ancestors
        self._up = self._ancestors[0][:, 0]
        self._families = families = Families(taxonomy, hidden)
        self._adapter = Adapter(described, families)
        vectors = self._adapter.views(described)
        self._views = {name: View(own, families) for name, own in vectors.items()}
        self._centroids = unit(self._views["adapted"].family_sums())
        self._wording = Wording(described, families)
        self._has_definition = (described.defined != described.topic).any(1)
        self._usual_cosines = self._views["topic"].usual_cosines()
        self._shape = self._shape_features()

    def candidates(self, terms: Descriptions, hints: Hints, selves: Array) -> Candidates:
        """`selves` has each term's number as a concept, which is no candidate if it is there."""
        rows = np.arange(len(terms.topic))
        parts = [
            self._candidates(terms.take(some), hints.take(some), selves[some])
            for some in np.array_split(rows, 1 + len(rows) // _CHUNK)
        ]
        return Candidates.joined(parts)

    def _candidates(self, terms: Descriptions, hints: Hints, selves: Array) -> Candidates:
        vectors = self._adapter.views(terms)
        neighbours = self._neighbours(vectors, selves)
        found = self._retrieved(vectors["adapted"], neighbours[:, :_NEAREST], hints, selves)
        concepts = np.where(found < 0, found[:, :1], found)  # a stand-in changes no maximum
        features = self._vector_features(terms, vectors, concepts, neighbours)
        features |= self._wording.features(terms, concepts)
        features |= self._hint_features(hints, concepts)
        features |= {name: own[concepts] for name, own in self._shape.items()}
        nearness = self._views["topic"].cosines(vectors["topic"], neighbours).max(1)
        columns = np.broadcast_arrays(*features.values())
        return Candidates(found, np.stack(columns, -1, dtype=np.float32), nearness, tuple(features))

    def _neighbours(self, vectors: dict[str, Array], selves: Array) -> Array:
        scores = vectors["adapted"] @ self._views["adapted"].vectors.T
        scores += (_LETTERS_SHARE * vectors["letters"]) @ self._views["letters"].vectors.T
        scores[:, self._hidden] = -np.inf
        is_there = selves < scores.shape[1]
        scores[is_there, selves[is_there]] = -np.inf
        others = scores.shape[1] - len(self._hidden) - 1
        return _best(scores, int(np.clip(others, 1, _NEIGHBOURS)))

    def _retrieved(self, adapted: Array, nearest: Array, hints: Hints, selves: Array) -> Array:
        """The nearest concepts and their parents, those hinted at, then the nearest families."""
        inner = self._families.inner
        by_family = inner[_best(adapted @ self._centroids.T, min(CANDIDATES, len(inner)))]
        spare = np.full((len(adapted), CANDIDATES), -1)
        found = np.hstack([nearest, self._up[nearest], hints.concepts, by_family, spare])
        is_repeated = np.tril(found[:, :, None] == found[:, None], -1).any(2)
        is_absent = np.isin(found, self._hidden) | (found >= len(self._up))
        found[is_repeated | is_absent | (found == selves[:, None])] = -1
        return np.take_along_axis(found, np.argsort(found < 0, 1, stable=True)[:, :CANDIDATES], 1)

    def _vector_features(
        self, terms: Descriptions, vectors: dict[str, Array], concepts: Array, neighbours: Array
    ) -> dict[str, Array]:
        above = np.where(self._up[concepts] < 0, concepts, self._up[concepts])
        ancestors, closeness = (own[neighbours][:, None] for own in self._ancestors)

        def reach(targets: Array) -> Array:
            """Shape (terms, targets, neighbours): 1 for a child, and half for each further step."""
            reached: Array = ((ancestors == targets[..., None, None]) * closeness).max(-1)
            return reached

        below, below_above = reach(concepts), reach(above)
        is_child, features = below == 1, dict[str, Array]()
        below += concepts[..., None] == neighbours[:, None]
        for name, view in self._views.items():
            own, centroid, children = view.family_cosines(vectors[name], concepts)
            grandparent, wider_centroid, _ = view.family_cosines(vectors[name], above)
            near = view.cosines(vectors[name], neighbours)
            votes = softmax(_SHARPNESS * near)[..., None]
            found = {
                "parent": own,
                "centroid": centroid,
                "children": children,
                "nearest child": (is_child * near[:, None]).max(-1),
                "grandparent": grandparent,
                "grandparent's centroid": wider_centroid,
                "children's votes": np.log((is_child @ votes)[..., 0] + 1e-3),
                "branch's votes": np.log((below @ votes)[..., 0] + 1e-3),
                "wider branch's votes": np.log((below_above @ votes)[..., 0] + 1e-3),
            }
            if name == "defined":  # only what definitions add, which is 0 without them
                found = {what: own - features[f"topic: {what}"] for what, own in found.items()}
            features |= {f"{name}: {what}": own for what, own in found.items()}
        topic, has_children = self._views["topic"], self._families.counts[concepts] > 0
        near_words = self._wording.cosines(terms, neighbours)
        return features | {
            "expected parent": topic.cosines(self._adapter.expected_parents(terms), concepts),
            "unlike its children": (features["topic: parent"] - self._usual_cosines[concepts])
            * has_children,
            "parent has a definition": self._has_definition[concepts],
            "words: nearest child": (is_child * near_words[:, None]).max(-1),
            "words: grandparent": self._wording.cosines(terms, above),
        }

    def _hint_features(self, hints: Hints, concepts: Array) -> dict[str, Array]:
        def confidence(targets: Array) -> Array:
            is_named = hints.concepts[:, None] == targets[..., None]
            confidences: Array = (is_named * hints.confidences[:, None]).max(-1)
            return confidences

        topics = self._adapter.as_topics(hints.topic)
        own, centroid, _ = self._views["topic"].family_cosines(topics, concepts)
        found = {
            "hypernym": confidence(concepts),
            "hypernym: grandparent": confidence(self._up[concepts]),
            "hypernyms' topic": own,
            "hypernyms' topic: centroid": centroid,
        }
        is_whole = hints.is_whole[:, None]
        of_head = {f"head's {name}": own * ~is_whole for name, own in found.items()}
        return of_head | {name: own * is_whole for name, own in found.items()}

    def _shape_features(self) -> dict[str, Array]:
        """Where a taxonomy's leaves tend to be, whatever they are."""
        families = self._families
        counts = families.counts
        is_leaf = counts[families.children] == 0
        leaf_share = families.means(is_leaf)
        only_children = np.sum(is_leaf & (counts[families.parents] == 1))
        # A leaf becomes a parent about as often as a leaf has been an only child.
        becomes_parent = (only_children + 0.5) / (is_leaf.sum() + 1)
        expected = np.where(counts > 0, leaf_share * counts + 0.5, becomes_parent)
        inner_share = families.means(~is_leaf)
        return {
            "children": np.log1p(counts),
            "is a leaf": counts == 0,
            "is a top concept": self._up < 0,
            "share of leaves": leaf_share,
            "expected leaves": np.log(expected),
            "siblings with children": np.where(self._up < 0, 1, inner_share[self._up]),
        }


def _best(scores: Array, count: int) -> Array:
    """The columns of each row's highest scores, best first."""
    if not count:
        return np.zeros((len(scores), 0), np.int64)
    best = np.argpartition(scores, -count)[:, -count:]
    return np.take_along_axis(best, np.argsort(-np.take_along_axis(scores, best, 1)), 1)
