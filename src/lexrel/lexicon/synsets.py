"""From a wordnet's senses and the pointers between them to pairs of words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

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
_USAGE = "exemplifies"


class Member(NamedTuple):
    """A word in a synset: its place among the word's senses, and how often it was seen so."""

    word: str
    rank: int = 1
    uses: int = 0


class SynsetGraph:
    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._synsets: list[tuple[list[Member], str, str]] = []
        self._pointers: list[tuple[str, Hashable, int, Hashable, int]] = []

    def add_synset(self, key: Hashable, members: list[Member], pos: str, gloss: str) -> None:
        self._numbers[key] = len(self._synsets)
        self._synsets.append((members, pos, gloss))

    def add_pointer(
        self, kind: str, source: Hashable, target: Hashable, words: tuple[int, int] = (-1, -1)
    ) -> None:
        """Join two synsets, or only the members at the places `words` in them."""
        self._pointers.append((kind, source, words[0], target, words[1]))

    def fill(self, builder: LexiconBuilder) -> None:
        pointers = self._resolved_pointers()
        senses = self._senses(pointers.pop(_USAGE, np.empty((0, 4), int)))
        if keep := builder.keep_sense:
            senses = [s if keep(s) else s._replace(words=(), weights=()) for s in senses]
        builder.senses += [sense for sense in senses if sense.words]
        sizes = np.array([len(sense.words) for sense in senses], np.int64)
        starts = offsets_of(sizes)
        word = np.array([builder.number(w) for sense in senses for w in sense.words], np.int32)
        weight = np.array([w for sense in senses for w in sense.weights], np.float32)
        pos = np.repeat([sense.pos for sense in senses], sizes)

        def members(synset: Array, place: Array) -> tuple[Array, Array]:
            whole = place < 0
            return spans(
                starts[synset] + np.maximum(place, 0),
                np.where(whole, sizes[synset], sizes[synset] > 0),
            )

        def add(relation: str, rows: Array, derived: Array | float | None = None) -> None:
            """Add every pair of members that the pointer `rows` join."""
            sources, row = members(rows[:, 0], rows[:, 1])
            y, source = members(rows[row, 2], rows[row, 3])
            x = sources[source]
            scale = np.broadcast_to(1.0 if derived is None else derived, len(rows))[row[source]]
            links = make_links(word[x], word[y], pos[x], scale * weight[x], scale * weight[y])
            builder.add_links(relation, links[x != y], derived is not None)

        every = np.arange(len(senses))
        add(SYNONYM, _between(every, every))
        for kind, rows in pointers.items():
            if kind in _NEAR:
                add(SYNONYM, rows, _NEAR[kind])
            elif relation := relations.known(kind):
                add(relation, rows)
        if ANTONYM in pointers:
            add(ANTONYM, *self._spread(pointers[ANTONYM], pointers.get("similar")))

    def _resolved_pointers(self) -> dict[str, Array]:
        """For each kind, rows of (synset, member, synset, member); member -1 is all of them."""
        rows, numbers = defaultdict(list), self._numbers
        for kind, source, x, target, y in self._pointers:
            if source in numbers and target in numbers:
                a, b = numbers[source], numbers[target]
                if x < len(self._synsets[a][0]) and y < len(self._synsets[b][0]):
                    rows[kind].append((a, x, b, y))
        return {kind: np.array(found) for kind, found in rows.items()}

    def _senses(self, usages: Array) -> list[Sense]:
        usage: dict[int, tuple[str, ...]] = defaultdict(tuple)
        for source, _, target, _ in usages.tolist():
            usage[source] += tuple(member.word for member in self._synsets[target][0][:1])
        top: dict[str, float] = {}
        for members, _, _ in self._synsets:
            for word, rank, count in members:
                top[word] = max(top.get(word, 0), count + 1 / rank)
        return [
            Sense(
                tuple([member.word for member in members]),
                tuple([((count + 1 / rank) / top[word]) ** 0.5 for word, rank, count in members]),
                pos_mask(pos),
                gloss,
                usage.get(number, ()),
            )
            for number, (members, pos, gloss) in enumerate(self._synsets)
        ]

    def _spread(self, antonyms: Array, similar: Array | None) -> tuple[Array, Array]:
        """Opposed synsets, with the adjectives that cluster around them, and each pair's weight."""
        satellites = defaultdict(list)
        for head, _, other, _ in [] if similar is None else similar.tolist():
            satellites[head].append(other)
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
