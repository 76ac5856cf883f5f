"""`Model`: the one type that answers every query."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

import numpy as np

from lexrel.arrays import Array, unit
from lexrel.errors import LexrelError, UnknownRelationError, UnknownWordError
from lexrel.files import StrPath
from lexrel.lexicon import relations
from lexrel.model import storage
from lexrel.model.answers import Answerer
from lexrel.model.encode import Reading, TextEncoder
from lexrel.model.select import Match
from lexrel.model.tables import Tables
from lexrel.model.vocabulary import POS_BITS
from lexrel.words import requested_pos

if TYPE_CHECKING:
    from lexrel.lexicon.lexicon import Lexicon

SHIPPED = Path(__file__).parents[1] / "data" / "english.lexrel"
# For `similarity`, chosen on development data: a listed pair goes part of the way to a goal.
_POLARITY_SHARE = 0.4
_LISTED_PULL = {
    relations.ANTONYM: (-1, 0.5),
    relations.SYNONYM: (1, 0.5),
    relations.HYPERNYM: (1, 0.4),
}
_BATCH_CELLS = 1 << 17  # queries times candidates at a time


class Options(TypedDict, total=False):
    """What narrows a query; `Model.related_many` describes each."""

    among: Iterable[str] | None
    pos: str | None
    min_confidence: float | None
    reverse: bool
    exact: bool


class Model:
    """Names a word's relations. Get one from `lexrel.load` or `lexrel.train`; it is thread-safe."""

    def __init__(self, tables: Tables, path: StrPath | None = None) -> None:
        self.tables, self._path = tables, path
        self._encoder = TextEncoder(tables)
        self._answerers = {name: Answerer(tables, self._encoder, name) for name in tables.listed}

    def antonyms(self, word: str, k: int = 10, **options: Unpack[Options]) -> list[Match]:
        return self.related(word, relations.ANTONYM, k, **options)

    def synonyms(self, word: str, k: int = 10, **options: Unpack[Options]) -> list[Match]:
        return self.related(word, relations.SYNONYM, k, **options)

    def hypernyms(self, word: str, k: int = 10, **options: Unpack[Options]) -> list[Match]:
        return self.related(word, relations.HYPERNYM, k, **options)

    def related(
        self, word: str, relation: str, k: int = 10, **options: Unpack[Options]
    ) -> list[Match]:
        """Up to `k` matches, best first. Raises `UnknownWordError` for an unknown word."""
        (matches,) = self.related_many([word], relation, k, **options)
        if not matches and word not in self:
            raise UnknownWordError(word)
        return matches

    def related_many(
        self,
        words: Iterable[str],
        relation: str,
        k: int = 10,
        among: Iterable[str] | None = None,
        pos: str | None = None,
        min_confidence: float | None = None,
        reverse: bool = False,
        exact: bool = False,
    ) -> list[list[Match]]:
        """One list of matches for each word; an empty one for an unknown word.

        Args:
            among: Rank these candidates, with no threshold unless one is given.
            pos: Only answers that are a `noun`, `verb`, `adj` or `adv`.
            min_confidence: Drop weaker predictions; each relation has its own default.
            reverse: Ask the inverse relation.
            exact: Read every word's vector, not only the promising clusters.
        """
        answerer, mask = self._answerer(relation, reverse), self._checked(k, pos, min_confidence)
        if isinstance(words, str) or isinstance(among, str):
            raise LexrelError("give several words as a list, such as ['hot', 'big']")
        answers: list[list[Match]] = []
        with self._checking_file():
            names = list(() if among is None else among)
            candidates = dict(zip(names, self._encoder.readings(names), strict=True))
            stream, size = iter(words), max(_BATCH_CELLS // max(len(names), 2 * k, 32), 1)
            while batch := list(islice(stream, size)):
                readings = self._encoder.readings(batch)
                if among is None:
                    answers += answerer.search(batch, readings, k, mask, min_confidence, exact)
                else:
                    floor = min_confidence or 0
                    answers += answerer.among(batch, readings, candidates, k, mask, floor)
        return answers

    def similarity(self, a: str, b: str) -> float:
        """-1 for opposites, 0 for unrelated words, 1 for the same meaning."""
        (x, x_row), (y, y_row) = self._unblended(a), self._unblended(b)
        space = self.tables.space
        related, alike = space.cosines(*(blend(*space.split(v), _POLARITY_SHARE) for v in (x, y)))
        # The more opposed two words are, the more their relatedness counts against them.
        opposed = min(float(space.cosines(x, y)[1]), 0)
        score = float(np.clip(alike + related * max(1 + 3 * opposed, -1), -1, 1))
        for name, (goal, pull) in _LISTED_PULL.items():
            listed = self.tables.listed.get(name)
            if listed and (y_row in listed.answers(x_row) or x_row in listed.answers(y_row)):
                return score + pull * (goal - score)
        return score

    def compare(self, a: str, b: str) -> dict[str, float]:
        """For each relation, the confidence that `b` is that to `a`."""
        with self._checking_file():
            x, y = self._readings(a), self._readings(b)
            if x[0][:4] == y[0][:4]:
                return {name: float(name == relations.SYNONYM) for name in self.relations}
            guesses, listed = {}, {}
            for name in self.relations:
                forward, known = self._answerer(name).judge([x], [y])
                backward, _ = self._answerer(name, reverse=True).judge([y], [x])
                guesses[name], listed[name] = (forward.item() + backward.item()) / 2, known.item()
        if any(listed.values()):
            return {name: float(known) for name, known in listed.items()}
        total = max(sum(guesses.values()), 1)
        return {name: guess / total for name, guess in guesses.items()}

    def vector(self, word: str) -> Array:
        """A unit vector: the word's base dimensions, then its polarity."""
        base, polarity = self.tables.space.split(self._unblended(word)[0])
        return blend(base, polarity, self.tables.polarity_share)

    def has_vector(self, word: str) -> bool:
        """False for an unknown word, and for one that has only listed answers."""
        return any(map(self._encoder.has_vector, self._encoder.readings([word])[0]))

    def with_lexicon(self, lexicon: Lexicon) -> Model:
        """A model that also lists these pairs, ahead of its own. Nothing is trained."""
        from lexrel.model.overlay import overlay

        return Model(overlay(self.tables, lexicon))

    @property
    def relations(self) -> list[str]:
        return list(self.tables.listed)

    @cached_property
    def words(self) -> Sequence[str]:
        """The vocabulary, commonest first."""
        words, order = list(self.tables.vocabulary), self.tables.vocabulary.commonness
        return [words[row] for row in np.argsort(-order.astype(int), kind="stable").tolist()]

    @property
    def info(self) -> dict[str, Any]:
        """What the model holds and how it was trained."""
        tables = self.tables
        return {
            "format_version": storage.FORMAT_VERSION,
            "words": len(tables.vocabulary),
            "base_dimensions": tables.space.base_dimensions,
            "polarity_dimensions": len(tables.space.steps) - tables.space.base_dimensions,
            "listed_pairs": {name: len(listed.entries) for name, listed in tables.listed.items()},
            "predicts": list(tables.predictors),
            "min_confidence": {name: p.min_confidence for name, p in tables.predictors.items()},
            **tables.info,
        }

    def save(self, path: StrPath, overwrite: bool = False) -> None:
        """Write one file, whole or not at all. An existing one is replaced only if `overwrite`."""
        storage.write(self.tables, path, overwrite)

    def __contains__(self, word: str) -> bool:
        """Whether the model can represent the word."""
        with self._checking_file():
            return bool(self._encoder.readings([word])[0])

    def __repr__(self) -> str:
        return f"<Model: {len(self.tables.vocabulary):,} words; {', '.join(self.relations)}>"

    def _readings(self, word: str) -> list[Reading]:
        if not (ways := self._encoder.readings([word])[0]):
            raise UnknownWordError(word)
        return ways

    def _unblended(self, word: str) -> tuple[Array, int]:
        """The vector and row of the word's first reading that has a vector."""
        with self._checking_file():
            ways = [way for way in self._readings(word) if self._encoder.has_vector(way)]
            if not ways:
                raise LexrelError(f"{word!r} has listed answers but no vector; train with vectors")
            return self._encoder.queries(ways[:1]).vectors[0], ways[0].row

    def _answerer(self, relation: str, reverse: bool = False) -> Answerer:
        name = relations.canonical(str(relation))
        if reverse:
            name = relations.inverse(name, frozenset(self.tables.symmetric))
        if name not in self._answerers:
            raise UnknownRelationError(
                f"the model has no relation {name[:60]!r}; it has {', '.join(self.relations)}"
            )
        return self._answerers[name]

    def _checked(self, k: int, pos: str | None, min_confidence: float | None) -> int:
        if not isinstance(k, Integral) or k < 0:
            raise LexrelError(f"k is {k!r}; give a whole number, such as 10")
        if min_confidence is not None and not (
            isinstance(min_confidence, Real) and 0 <= min_confidence <= 1
        ):
            raise LexrelError(f"min_confidence is {min_confidence!r}; give a number from 0 to 1")
        mask = requested_pos(pos)
        if mask and not self._knows_pos:
            raise LexrelError("the model's lexicon gave no parts of speech; leave out pos")
        return mask

    @cached_property
    def _knows_pos(self) -> bool:
        return bool((self.tables.vocabulary.flags & POS_BITS).any())

    @contextmanager
    def _checking_file(self) -> Iterator[None]:
        """Opening a model skips its checksum for speed; a query that fails makes up for that."""
        try:
            yield
        except (IndexError, ValueError, MemoryError, OverflowError):
            if self._path:
                storage.read(self._path, verify=True)
            raise


def blend(base: Array, polarity: Array, polarity_share: float) -> Array:
    """Unit vectors whose cosine is a weighted mean of the cosines of the two parts."""
    parts = (1 - polarity_share) ** 0.5 * unit(base), polarity_share**0.5 * unit(polarity)
    return unit(np.concatenate(parts, axis=-1))


def load(path: StrPath | None = None, *, verify: bool = False) -> Model:
    """Open a saved model, or the shipped English one. `verify` checks every byte first."""
    path = SHIPPED if path is None else path
    return Model(storage.read(path, verify), path)
