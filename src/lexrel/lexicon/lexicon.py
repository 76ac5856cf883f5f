"""The `Lexicon`, and the builder that readers fill."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array
from lexrel.errors import LexrelError
from lexrel.lexicon import relations
from lexrel.lexicon.links import (
    NO_LINKS,
    among,
    both_ways,
    distinct,
    flipped,
    joined,
    make_links,
    renumbered,
)
from lexrel.lexicon.relations import ANTONYM, SYMMETRIC, SYNONYM
from lexrel.words import MAX_WORD_LENGTH, as_words, fold, is_number, tidy


class Sense(NamedTuple):
    """A meaning, and the words that have it. A word's commonest sense has weight 1."""

    words: tuple[str, ...]
    weights: tuple[float, ...]
    pos: int
    gloss: str = ""
    usage: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """Related pairs of words.

    `listed` holds what the source states. `derived` holds what follows from its structure, such
    as the synonyms of an antonym: good for training, but never shown as the source's own answer.

    >>> Lexicon.from_pairs([("beer", "drink")], "IsA").pairs("hyponym")
    [('drink', 'beer')]
    """

    words: list[str] = field(default_factory=list)
    listed: Mapping[str, Array] = field(default_factory=dict)
    derived: Mapping[str, Array] = field(default_factory=dict)
    senses: list[Sense] = field(default_factory=list)
    symmetric: frozenset[str] = SYMMETRIC
    notes: Counter[str] = field(default_factory=Counter)  # what was left out or doubtful: a count

    @classmethod
    def from_pairs(
        cls, pairs: Iterable[tuple[str, str]], relation: str, symmetric: bool = False
    ) -> Lexicon:
        """A lexicon of one relation. A relation of your own is directed unless `symmetric`."""
        builder = LexiconBuilder()
        for pair in pairs:
            if isinstance(pair, str) or len(pair) != 2 or not all(isinstance(w, str) for w in pair):
                raise LexrelError(f"{pair!r} is not a pair of words such as ('beer', 'drink')")
            builder.add(relation, *pair)
        return builder.build().declare_symmetric([relation] if symmetric else [])

    @property
    def relations(self) -> list[str]:
        return list(self.listed)

    def links(self, relation: str, derived: bool = False) -> Array:
        """The pairs of a relation by word number; a symmetric pair comes in both orders."""
        relation = relations.canonical(relation)
        links = self._stored(relation, derived)
        return both_ways(links) if relation in self.symmetric else links

    def pairs(self, relation: str, derived: bool = False) -> list[tuple[str, str]]:
        """The listed pairs, with the derived ones if asked. A symmetric pair comes once."""
        links = self._stored(relations.canonical(relation), derived)
        return [(self.words[x], self.words[y]) for x, y in links[["x", "y"]].tolist()]

    def _stored(self, relation: str, derived: bool) -> Array:
        if relations.is_backward(relation):
            return flipped(self._stored(relations.inverse(relation), derived))
        listed = self.listed.get(relation, NO_LINKS)
        return joined(listed, self.derived.get(relation, NO_LINKS)) if derived else listed

    def declare_symmetric(self, names: Iterable[str]) -> Lexicon:
        """The same lexicon, with these relations of your own holding in both directions."""
        own = {relations.canonical(name) for name in as_words(names)} - self.symmetric
        for name in own:
            if relations.known(name):
                raise LexrelError(f"{name} is directed; only your own relations can be symmetric")
        return Lexicon(symmetric=self.symmetric | own) | self if own else self

    def without(self, words: Iterable[str]) -> Lexicon:
        """The lexicon less every pair and sense of these words, in any spelling."""
        keys = {fold(word) for word in as_words(words)}
        gone = np.array([fold(word) in keys for word in self.words], bool)
        builder = LexiconBuilder()
        builder.add_lexicon(replace(self, senses=[]), keep=~gone)
        dropped = {self.words[number] for number in np.flatnonzero(gone)}
        for sense in self.senses:
            if kept := [pair for pair in zip(*sense[:2], strict=True) if pair[0] not in dropped]:
                names, weights = zip(*kept, strict=True)
                builder.senses.append(sense._replace(words=names, weights=weights))
        return builder.build()

    def parts_of_speech(self, least_weight: float = 0) -> Array:
        """Each word's mask, from its senses of at least this weight, or else from its pairs."""
        masks = dict.fromkeys(self.words, 0)
        for sense in self.senses:
            for word, weight in zip(sense.words, sense.weights, strict=True):
                masks[word] = masks.get(word, 0) | sense.pos * (weight >= least_weight)
        by_sense = np.array(list(masks.values())[: len(self.words)], np.uint8)
        by_pair = np.zeros_like(by_sense)
        for links in self.listed.values():
            np.bitwise_or.at(by_pair, links["x"], links["pos"])
            np.bitwise_or.at(by_pair, links["y"], links["pos"])
        return np.where(by_sense, by_sense, by_pair)

    def __or__(self, other: Lexicon) -> Lexicon:
        builder = LexiconBuilder()
        builder.add_lexicon(self)
        builder.add_lexicon(other)
        return builder.build()

    def __len__(self) -> int:
        return sum(map(len, self.listed.values()))

    def __repr__(self) -> str:
        counts = "".join(f", {len(links):,} {name}" for name, links in self.listed.items())
        return f"<Lexicon: {len(self.words):,} words{counts}>"


class LexiconBuilder:
    """Collects pairs as a reader meets them; `build` merges repeats and settles conflicts."""

    def __init__(
        self,
        keep_sense: Callable[[Sense], bool] | None = None,
        symmetric: frozenset[str] = SYMMETRIC,
    ) -> None:
        self.keep_sense = keep_sense
        self.senses: list[Sense] = []
        self.notes: Counter[str] = Counter()
        self._symmetric = symmetric
        self._numbers: dict[str, int] = {}
        self._rows: dict[tuple[str, bool], list[float]] = defaultdict(list)  # four a pair
        self._blocks: dict[tuple[str, bool], list[Array]] = defaultdict(list)

    def numbers(self, words: Iterable[str]) -> Array:
        """New words get the next ones."""
        numbers = self._numbers
        return np.array([numbers.setdefault(word, len(numbers)) for word in words], np.int32)

    def add(
        self, relation: str, x: str, y: str, pos: int = 0, weight: float = 1, derived: bool = False
    ) -> None:
        numbers = self._numbers
        if x not in numbers or y not in numbers:  # a word that was met before is tidy already
            x, y = tidy(x), tidy(y)
            if max(len(x), len(y)) > MAX_WORD_LENGTH:
                raise LexrelError(f"a word has over {MAX_WORD_LENGTH} characters; shorten it")
            if not x or not y:
                self.notes["pairs with an empty word dropped"] += 1
                return
            numbers.setdefault(x, len(numbers))
            numbers.setdefault(y, len(numbers))
        self._rows[relation, derived] += numbers[x], numbers[y], pos, weight

    def add_if_words(
        self, relation: str, x: str, ys: Iterable[str], pos: int = 0, weight: float = 1
    ) -> None:
        """A pair for each of `ys`, unless it holds a number."""
        numbers, rows = self._numbers, self._rows[relation, False]
        for y in ys:
            if x in numbers and y in numbers:  # most are, and have been checked
                rows += numbers[x], numbers[y], pos, weight
            elif is_number(x) or is_number(y):
                self.notes["pairs with a number for a word dropped"] += 1
            else:
                self.add(relation, x, y, pos, weight)

    def add_links(self, relation: str, links: Array, derived: bool = False) -> None:
        relation = relations.canonical(relation)
        if not relation:
            raise LexrelError("the relation's name is empty; name one, such as antonym")
        if relations.is_backward(relation):
            relation, links = relations.inverse(relation), flipped(links)
        self._blocks[relation, derived].append(links)

    def add_lexicon(self, lexicon: Lexicon, keep: Array | None = None) -> None:
        keep = np.ones(len(lexicon.words), bool) if keep is None else keep
        numbers = np.full(len(keep), -1, np.int32)
        numbers[keep] = self.numbers(compress(lexicon.words, keep.tolist()))
        for derived, table in ((False, lexicon.listed), (True, lexicon.derived)):
            for relation, links in table.items():
                self.add_links(relation, renumbered(links, numbers), derived)
        self.senses += lexicon.senses
        self.notes += Counter({n: c for n, c in lexicon.notes.items() if n.endswith("dropped")})
        self._symmetric |= lexicon.symmetric

    def build(self, only: Collection[str] = ()) -> Lexicon:
        """The lexicon, cut down to the relations in `only` if any are named."""
        for (relation, derived), rows in self._rows.items():
            self.add_links(relation, make_links(*np.array(rows, float).reshape(-1, 4).T), derived)
        self._rows.clear()
        wanted = {
            name for r in map(relations.canonical, only) for name in (r, relations.inverse(r))
        }
        keys: dict[str, int] = {}
        key = np.array([keys.setdefault(fold(word), len(keys)) for word in self._numbers], np.int32)
        listed: dict[str, Array] = {}
        derived_: dict[str, Array] = {}
        for (relation, derived), blocks in self._blocks.items():
            if wanted and relation not in wanted:
                continue
            links = distinct(joined(*blocks), relation in self._symmetric)
            same = key[links["x"]] == key[links["y"]]
            self.notes["self-pairs dropped"] += 0 if derived else int(same.sum())
            (derived_ if derived else listed)[relation] = links.compress(~same)
        self._settle(listed, derived_)
        listed = {relation: links for relation, links in listed.items() if len(links)}
        words = list(self._numbers)
        return Lexicon(words, listed, derived_, self.senses, self._symmetric, +self.notes)

    def _settle(self, listed: dict[str, Array], derived: dict[str, Array]) -> None:
        """Leave each pair with one polarity: listed beats derived, then antonym beats synonym."""
        claimed = NO_LINKS
        for table in (listed, derived):
            for relation in (name for name in (ANTONYM, SYNONYM) if name in table):
                taken = among(table[relation], claimed, symmetric=True)
                if table is listed:
                    self.notes["synonyms that are also antonyms dropped"] += int(taken.sum())
                table[relation] = table[relation].compress(~taken)
                claimed = joined(claimed, table[relation])
        for relation in sorted(listed.keys() - self._symmetric):
            cycles = among(listed[relation], flipped(listed[relation])).sum() // 2
            self.notes[f"{relation} pairs listed in both directions"] += int(cycles)
