"""From a wordnet's senses and the pointers between them to pairs of words."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from lexrel.arrays import Array, offsets_of, spans
from lexrel.lexicon import relations
from lexrel.lexicon.lexicon import LexiconBuilder, Sense
from lexrel.lexicon.links import make_links
from lexrel.lexicon.relations import ANTONYM, SYNONYM
from lexrel.words import pos_mask

# Pointers, by their WN-LMF names, that join words of like meaning: the weight of what they imply.
_NEAR = {"similar": 0.7, "also": 0.4, "derivation": 0.7, "pertainym": 0.7, "participle": 0.7}
_SPREAD = 0.7  # an antonym's weight falls by this with each step away from the listed pair
_LARGEST_CLUSTER = 60  # a larger one is a class, such as the colours, and no side of a scale
_USAGE = "exemplifies"


@dataclass
class Synsets:
    """A wordnet's synsets as columns, with their members one after another."""

    sizes: list[int] = field(default_factory=list)
    pos: list[str] = field(default_factory=list)
    glosses: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    # For each member: how often the word was seen in this sense, plus 1 / the sense's rank.
    uses: list[float] = field(default_factory=list)

    def add(self, members: list[str], pos: str, gloss: str) -> None:
        """Each member's `uses` are the caller's to add."""
        self.sizes.append(len(members))
        self.pos.append(pos)
        self.glosses.append(gloss)
        self.words += members


def add_synsets(builder: LexiconBuilder, synsets: Synsets, kinds: Array, rows: Array) -> None:
    """A pointer has a kind, and a row of (synset, member, synset, member).

    Member -1 is all of a synset's members, and synset -1 is one that the source lacks.
    """
    sizes = np.array([*synsets.sizes, -1])
    whole = (rows[:, 1] < sizes[rows[:, 0]]) & (rows[:, 3] < sizes[rows[:, 2]])
    pointers = {kind: rows[whole & (kinds == kind)] for kind in dict.fromkeys(kinds.tolist())}
    senses = _senses(synsets, pointers.pop(_USAGE, rows[:0]))
    if keep := builder.keep_sense:
        senses = [s if keep(s) else s._replace(words=(), weights=()) for s in senses]
    builder.senses += [sense for sense in senses if sense.words]
    sizes = np.array([len(sense.words) for sense in senses], np.int64)
    starts = offsets_of(sizes)
    word = builder.numbers([w for sense in senses for w in sense.words])
    weight = np.array([w for sense in senses for w in sense.weights], np.float32)
    pos = np.repeat([sense.pos for sense in senses], sizes)

    def members(synset: Array, place: Array) -> tuple[Array, Array]:
        counts = np.where(place < 0, sizes[synset], sizes[synset] > 0)
        return spans(starts[synset] + np.maximum(place, 0), counts)

    def add(relation: str, rows: Array, derived: Array | float | None = None) -> None:
        """Add every pair of members that the pointer `rows` join."""
        sources, row = members(rows[:, 0], rows[:, 1])
        y, source = members(rows[row, 2], rows[row, 3])
        x = sources[source]
        scale = np.broadcast_to(1.0 if derived is None else derived, len(rows))[row[source]]
        links = make_links(word[x], word[y], pos[x], scale * weight[x], scale * weight[y])
        builder.add_links(relation, links.compress(x != y), derived is not None)

    every = np.arange(len(senses))
    add(SYNONYM, _between(every, every))
    for kind, some in pointers.items():
        if kind in _NEAR:
            add(SYNONYM, some, _NEAR[kind])
        elif relation := relations.known(kind):
            add(relation, some)
    if len(pointers.get(ANTONYM, ())):
        add(ANTONYM, *_spread(pointers[ANTONYM], pointers.get("similar", rows[:0])))


def _senses(synsets: Synsets, usages: Array) -> list[Sense]:
    words, starts = tuple(synsets.words), offsets_of(synsets.sizes).tolist()
    usage: list[tuple[str, ...]] = [()] * len(synsets.sizes)
    for source, _, target, _ in usages.tolist():
        usage[source] += words[starts[target] : starts[target + 1]][:1]
    last = {word: at for at, word in enumerate(words)}
    same, top = np.array([last[word] for word in words], int), np.zeros(len(words))
    np.maximum.at(top, same, uses := np.array(synsets.uses))
    weights = tuple(np.sqrt(uses / top[same]).tolist())
    masks = {name: pos_mask(name) for name in set(synsets.pos)}
    columns = pairwise(starts), synsets.pos, synsets.glosses, usage
    return [
        Sense(words[a:b], weights[a:b], masks[pos], gloss, used)
        for (a, b), pos, gloss, used in zip(*columns, strict=True)
    ]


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
    return _between(found[:, 0], found[:, 1]), _SPREAD ** found[:, 2]


def _between(sources: Array, targets: Array) -> Array:
    whole = np.full(len(sources), -1)
    return np.column_stack([sources, whole, targets, whole])
