"""From a wordnet's synsets and the pointers between them to concepts and links."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from lexrel.arrays import Array, offsets_of, spans
from lexrel.language.words import pos_mask
from lexrel.lexicon import relations
from lexrel.lexicon.concepts import Concept, register_of
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.lexicon.links import Standing, make_links
from lexrel.lexicon.relations import ANTONYM, SYNONYM

# Pointers, by their WN-LMF names, that join words of like meaning, with the links' weights.
_NEAR = {
    "similar": (Standing.IMPLIED, 0.7),
    "also": (Standing.IMPLIED, 0.4),
    "derivation": (Standing.KINDRED, 0.7),
    "pertainym": (Standing.KINDRED, 0.7),
    "participle": (Standing.KINDRED, 0.7),
}
_ANTONYMS = ["anto_gradable", "anto_simple", "anto_converse"]
_SPREAD = 0.7  # an antonym's weight falls by this with each step away from the listed pair
_LARGEST_CLUSTER = 60  # a larger one is a class, such as the colours, and no side of a scale
USAGE = "exemplifies"


@dataclass
class Synsets:
    """A wordnet's synsets as columns, with their members one after another."""

    language: str
    ids: list[str] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)
    pos: list[str] = field(default_factory=list)
    glosses: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    # For each member: how often the word was seen in this sense, plus 1 / the sense's rank.
    uses: list[float] = field(default_factory=list)
    ilis: list[str] = field(default_factory=list)  # interlingual indexes, or empty texts
    # By a synset's number, what it has from an interlingual wordnet; see `Concept`.
    usages: dict[int, tuple[str, ...]] = field(default_factory=dict)
    english: dict[int, Concept] = field(default_factory=dict)

    def add(self, id: str, members: list[str], pos: str, gloss: str, ili: str = "") -> None:
        """Each member's `uses` are the caller's to add."""
        self.ids.append(id)
        self.sizes.append(len(members))
        self.pos.append(pos)
        self.glosses.append(gloss)
        self.ilis.append(ili)
        self.words += members

    def weights(self) -> tuple[float, ...]:
        """For each member, how much this sense matters to it; see `Concept`."""
        last = {word: at for at, word in enumerate(self.words)}
        same, top = np.array([last[word] for word in self.words], int), np.zeros(len(self.words))
        uses = np.array(self.uses)
        np.maximum.at(top, same, uses)
        return tuple(np.sqrt(uses / top[same]).tolist())


@dataclass
class Wordnet:
    """A pointer has a kind, and a row of (synset, member, synset, member).

    Member -1 is all of a synset's members, and synset -1 is one that the source lacks.
    """

    synsets: Synsets
    kinds: Array = field(default_factory=lambda: np.empty(0, object))
    rows: Array = field(default_factory=lambda: np.empty((0, 4), int))

    def usages(self) -> dict[int, tuple[str, ...]]:
        """The marks of usage, such as `slang`, that hold for all the members of a synset."""
        starts, usages = offsets_of(self.synsets.sizes), defaultdict[int, tuple[str, ...]](tuple)
        for source, member, target, _ in self.rows[self.kinds == USAGE].tolist():
            if member < 0 <= min(source, target):
                usages[source] += tuple(self.synsets.words[starts[target] : starts[target + 1]][:1])
        return usages


def add_synsets(builder: LexiconBuilder, wordnet: Wordnet) -> None:
    synsets, rows = wordnet.synsets, wordnet.rows
    kinds = np.where(np.isin(wordnet.kinds, _ANTONYMS), ANTONYM, wordnet.kinds)
    sizes = np.array([*synsets.sizes, -1])
    whole = (rows[:, 1] < sizes[rows[:, 0]]) & (rows[:, 3] < sizes[rows[:, 2]])
    pointers = {kind: rows[whole & (kinds == kind)] for kind in dict.fromkeys(kinds.tolist())}
    concepts = _concepts(synsets, pointers.pop(USAGE, rows[:0]))
    if keep := builder.keep_sense:
        concepts = [c if keep(c) else c._replace(words=(), weights=()) for c in concepts]
    sizes = np.array([len(concept.words) for concept in concepts], np.int64)
    starts = offsets_of(sizes)
    # These four have an item for each member.
    word = builder.numbers([w for concept in concepts for w in concept.words])
    weight = np.array([w for concept in concepts for w in concept.weights], np.float32)
    pos = np.repeat([concept.pos for concept in concepts], sizes)
    concept_of = np.repeat(builder.add_concepts(concepts), sizes)

    def members(synset: Array, place: Array) -> tuple[Array, Array]:
        counts = np.where(place < 0, sizes[synset], sizes[synset] > 0)
        return spans(starts[synset] + np.maximum(place, 0), counts)

    def add(
        relation: str, rows: Array, standing: Standing = Standing.WEIGHED, scale: Array | float = 1
    ) -> None:
        """Add every pair of members that the pointer `rows` join."""
        sources, row = members(rows[:, 0], rows[:, 1])
        y, source = members(rows[row, 2], rows[row, 3])
        x = sources[source]
        scales = np.broadcast_to(scale, len(rows))[row[source]]
        weights = scales * weight[x], scales * weight[y]
        links = make_links(word[x], word[y], pos[x], *weights, standing)
        links["x_concept"], links["y_concept"] = concept_of[x], concept_of[y]
        builder.add_links(relation, links.compress(x != y))

    every = np.arange(len(concepts))
    add(SYNONYM, whole_synsets(every, every))
    for kind, some in pointers.items():
        if kind in _NEAR:
            add(SYNONYM, some, *_NEAR[kind])
        elif relation := relations.known(kind):
            add(relation, some)
    if len(pointers.get(ANTONYM, ())):
        opposed, scales = _spread(pointers[ANTONYM], pointers.get("similar", rows[:0]))
        add(ANTONYM, opposed, Standing.IMPLIED, scales)


def _concepts(synsets: Synsets, usages: Array) -> list[Concept]:
    words, starts = tuple(synsets.words), offsets_of(synsets.sizes).tolist()
    usage: list[tuple[str, ...]] = [synsets.usages.get(n, ()) for n in range(len(synsets.sizes))]
    marks: list[tuple[str, ...]] = [()] * len(synsets.sizes)
    for source, member, target, _ in usages.tolist():
        domain = words[starts[target] : starts[target + 1]][:1]
        usage[source] += domain
        if register := register_of(domain):  # the pointer may be for one member alone
            earlier = enumerate(marks[source] or [""] * synsets.sizes[source])
            marks[source] = tuple(register if member in (-1, at) else old for at, old in earlier)
    weights, language = synsets.weights(), synsets.language
    masks = {name: pos_mask(name) for name in set(synsets.pos)}
    columns = pairwise(starts), synsets.pos, synsets.glosses, usage, synsets.ids, marks
    concepts = [
        Concept(words[a:b], weights[a:b], masks[pos], gloss, used, id, language, own)
        for (a, b), pos, gloss, used, id, own in zip(*columns, strict=True)
    ]
    for number, english in synsets.english.items():
        concepts[number] = concepts[number]._replace(english=english)
    return concepts


def _spread(antonyms: Array, similar: Array) -> tuple[Array, Array]:
    """Opposed synsets, with the adjectives that cluster around them, and each pair's weight."""
    satellites = defaultdict(list)
    for head, _, other, _ in similar.tolist():
        satellites[head].append(other)
    for cluster in satellites.values():
        if len(cluster) > _LARGEST_CLUSTER:
            cluster.clear()
    opposed = {(min(a, b), max(a, b)) for a, _, b, _ in antonyms.tolist()}
    found = np.array(
        [
            (x, y, 1 + (x != a) + (y != b))
            for a, b in sorted(opposed)
            for x in [a, *satellites[a]]
            for y in [b, *satellites[b]]
        ]
    )
    return whole_synsets(found[:, 0], found[:, 1]), _SPREAD ** found[:, 2]


def whole_synsets(sources: Array, targets: Array) -> Array:
    whole = np.full(len(sources), -1)
    return np.column_stack([sources, whole, targets, whole])
