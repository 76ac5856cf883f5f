"""`Model`: the one type that answers every query."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from functools import cached_property
from itertools import islice
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar, Unpack

import numpy as np

from lexrel.arrays import Array
from lexrel.errors import LexrelError, UnknownRelationError, UnknownWordError
from lexrel.files import StrPath
from lexrel.language.words import POS_BITS, requested_pos
from lexrel.lexicon import relations
from lexrel.lexicon.links import distinct
from lexrel.model.space import blend
from lexrel.model.tables import Tables
from lexrel.query.encode import Reading
from lexrel.query.pipeline import Pipeline, Request, Text
from lexrel.query.select import Match, Source
from lexrel.query.senses import Sense, describe_senses
from lexrel.query.similarity import similarity
from lexrel.storage import file, schema

if TYPE_CHECKING:
    from lexrel.lexicon.lexicon import Lexicon

T = TypeVar("T")

SHIPPED = Path(__file__).parents[1] / "data" / "english.lexrel"
_BATCH_PAIRS = 1 << 17  # queries times candidates at a time
_FEWEST_CANDIDATES = 64


class Options(TypedDict, total=False):
    """What narrows a query; `Model.related_many` describes each."""

    among: Iterable[str] | None
    pos: str | None
    min_confidence: float | None
    reverse: bool
    exact: bool
    sense: str | None
    source: Source | None
    new_words: bool
    any_register: bool


class Model:
    """Names a word's relations. Get one from `lexrel.load` or `lexrel.train`.

    A model is thread-safe, and can be pickled.
    """

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._pipeline = Pipeline(tables)

    def antonyms(self, word: str, k: int = 10, **options: Unpack[Options]) -> list[Match]:
        """Up to `k` opposites of `word`, best first. `related_many` describes the `options`.

        >>> load().antonyms("hot", k=1)[0].word
        'cold'
        """
        return self.related(word, relations.ANTONYM, k, **options)

    def synonyms(self, word: str, k: int = 10, **options: Unpack[Options]) -> list[Match]:
        """Up to `k` words that mean the same as `word`. `related_many` describes the `options`.

        >>> load().synonyms("big", k=1)[0].word
        'large'
        """
        return self.related(word, relations.SYNONYM, k, **options)

    def hypernyms(self, word: str, k: int = 10, **options: Unpack[Options]) -> list[Match]:
        """Up to `k` things that `word` is a kind of. `related_many` describes the `options`.

        >>> load().hypernyms("stout", k=1, pos="noun")[0].word
        'beer'
        """
        return self.related(word, relations.HYPERNYM, k, **options)

    def related(
        self, word: str, relation: str, k: int = 10, **options: Unpack[Options]
    ) -> list[Match]:
        """The words in a relation to one word, best first.

        Args:
            word: A word or phrase. One that the model cannot represent raises `UnknownWordError`.
            relation: One of `relations`, or another name for it.
            k: The most matches.
            options: As for `related_many`.

        >>> load().related("page", "part_of", k=1)[0].word
        'book'
        """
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
        *,
        sense: str | None = None,
        source: Source | None = None,
        new_words: bool = False,
        any_register: bool = False,
    ) -> list[list[Match]]:
        """One list of matches for each word, best first; an empty one for an unknown word.

        Args:
            words: Words or phrases. A batch is many times faster than a loop.
            relation: One of `relations`, or another name for it.
            k: The most matches for a word.
            among: Rank these candidates, those that the model can represent.
            pos: Only answers that are a `noun`, `verb`, `adj` or `adv`.
            min_confidence: Drop weaker answers. Each relation has its own default, which does
                not apply with `among` or with `source="lexicon"`.
            reverse: Ask the inverse relation.
            exact: Read every word's vector, not only the promising clusters.
            sense: Answer for this one of the word's `senses`, given by its id.
            source: Only the answers that the `lexicon` lists, or only the `predicted` ones.
            new_words: Only answers that are no words of the lexicon, such as the parents that a
                taxonomy still lacks.
            any_register: Also archaic, slang and coarse answers, which by default only a query of
                the same register gets.

        >>> [matches[0].word for matches in load().related_many(["day", "up"], "antonym")]
        ['night', 'down']
        """
        name, mask = self._relation(relation, reverse), self._pos_mask(pos)
        _check_options(k, min_confidence, source)
        if isinstance(words, str) or isinstance(among, str):
            raise LexrelError("give several words as a list, such as ['hot', 'big']")
        if min_confidence is None and among is None and source != "lexicon":
            min_confidence = self.tables.scorer.thresholds.get(name)
        candidates = None if among is None else self._candidates(among, mask, new_words)
        k = min(k, len(self.tables.vocabulary if candidates is None else candidates))
        request = Request(name, k, min_confidence or 0, source, new_words, exact, any_register)
        pipeline, answers = self._pipeline, []
        for batch in _batches(words, 2 * k if candidates is None else len(candidates)):
            texts = pipeline.encode(batch, mask, sense)
            if candidates is None:
                answers += pipeline.search(texts, request)
            else:
                answers += pipeline.among(texts, candidates, request)
        return answers

    def senses(
        self, word: str, pos: str | None = None, *, any_register: bool = False
    ) -> list[Sense]:
        """The meanings of a word, likeliest first. Pass one's `id` to a query as `sense=`.

        The list is empty if the model's lexicon gave the word no senses, as a plain table does.

        Args:
            word: A word or phrase, which may be inflected.
            pos: Only senses that are a `noun`, `verb`, `adj` or `adv`.
            any_register: Also the coarse senses of an ordinary word.

        >>> load().senses("bank")[1].definition[:12]
        'sloping land'
        """
        readings = self._pipeline.encoder.narrowed(self._readings(word), self._pos_mask(pos), None)
        return describe_senses(self.tables, readings, any_register)

    def compare(self, a: str, b: str) -> dict[str, float]:
        """The confidence that `b` is each relation of `a`, or `none` of them. They sum to 1.

        Each is the confidence that asking that relation of `a` gives `b`, except that a pair
        which is certain in several relations is shared evenly between them.

        >>> load().compare("hot", "cold")["antonym"] > 0.8
        True
        """
        (found,) = self.compare_many([(a, b)])
        if not found:
            raise UnknownWordError(b if a in self else a)
        return found

    def compare_many(self, pairs: Iterable[tuple[str, str]]) -> list[dict[str, float]]:
        """`compare` for each of the `pairs`; an empty result for one with an unknown word.

        >>> results = load().compare_many([("hot", "cold"), ("car", "idea")])
        >>> [max(result, key=result.get) for result in results]
        ['antonym', 'none']
        """
        names, results = [*self.relations, relations.NONE], []
        for batch in _batches(pairs, 1):
            if not all(_is_pair(pair) for pair in batch):
                raise LexrelError("give pairs of words, such as [('hot', 'cold')]")
            firsts, seconds = (self._pipeline.encode(side) for side in zip(*batch, strict=True))
            shares = self._pipeline.compare(firsts, seconds).tolist()
            results += [
                _by_name(names, own) if a.readings and b.readings else {}
                for a, b, own in zip(firsts, seconds, shares, strict=True)
            ]
        return results

    def similarity(self, a: str, b: str) -> float:
        """-1 for opposites, 0 for unrelated words, 1 for the same meaning.

        It is the cosine of the two words' vectors, raised for listed synonyms. It is negative for
        listed antonyms, and for related words of clearly opposite polarity.

        >>> load().similarity("hot", "cold") < 0 < load().similarity("hot", "warm")
        True
        """
        (x, x_row), (y, y_row) = self._unblended(a), self._unblended(b)
        return similarity(self.tables, np.array([x, y]), (x_row, y_row))

    def vector(self, word: str) -> Array:
        """The unit vector of `word`: its base dimensions, then its polarity.

        >>> load().vector("frugal").ndim
        1
        """
        vector, _ = self._unblended(word)
        return blend(*self.tables.space.split(vector), self.tables.polarity_share)

    def has_vector(self, word: str) -> bool:
        """False for a `word` that is unknown, or that has only listed answers."""
        encoder = self._pipeline.encoder
        return any(map(encoder.has_vector, encoder.readings([word])[0]))

    def with_lexicon(self, lexicon: Lexicon) -> Model:
        """A model that also lists the pairs of `lexicon`, first and with confidence 1.

        Nothing is trained, and this model stays as it is.

        >>> from lexrel import Lexicon
        >>> own = Lexicon.from_pairs([("merge", "fork")], "antonym")
        >>> load().with_lexicon(own).antonyms("fork", k=1)
        [Match(word='merge', confidence=1.0, source='lexicon')]
        """
        from lexrel.query.overlay import overlay

        return Model(overlay(self.tables, lexicon))

    @property
    def relations(self) -> list[str]:
        """The relations that can be asked."""
        return list(self.tables.relations)

    @cached_property
    def words(self) -> Sequence[str]:
        """The vocabulary, commonest first."""
        words, commonness = list(self.tables.vocabulary), self.tables.vocabulary.commonness
        return [words[row] for row in np.argsort(~commonness, stable=True).tolist()]

    @property
    def info(self) -> dict[str, Any]:
        """What the model holds and how it was trained."""
        tables = self.tables
        return {
            "format_version": file.FORMAT_VERSION,
            "language": tables.language,
            "words": len(tables.vocabulary),
            "senses": len(tables.graph.senses),
            "base_dimensions": tables.space.base_dimensions,
            "polarity_dimensions": len(tables.space.steps) - tables.space.base_dimensions,
            "listed_pairs": dict(self._listed_pairs),
            "predicts": list(tables.predictors),
            "min_confidence": dict(tables.scorer.thresholds),
            **tables.info,
        }

    def save(self, path: StrPath, overwrite: bool = False) -> None:
        """Write one file at `path`, whole or not at all. It replaces one only if `overwrite`."""
        file.write(self.tables, path, overwrite)

    def __contains__(self, word: str) -> bool:
        """Whether the model can represent the word."""
        return bool(self._pipeline.encoder.readings([word])[0])

    def __reduce__(self) -> tuple[Callable[..., Model], tuple[schema.Facts, schema.Tensors]]:
        """A copy is made from what a file would hold, without the caches of this model."""
        return _from_schema, schema.pack(self.tables)

    def __repr__(self) -> str:
        return f"<Model: {len(self.tables.vocabulary):,} words; {', '.join(self.relations)}>"

    @cached_property
    def _listed_pairs(self) -> dict[str, int]:
        graph, names = self.tables.graph, self.tables.listed_relations
        return {name: len(distinct(graph.word_links(name))) for name in names}

    def _readings(self, word: str) -> list[Reading]:
        (readings,) = self._pipeline.encoder.readings([word])
        if not readings:
            raise UnknownWordError(word)
        return readings

    def _candidates(self, among: Iterable[str], pos: int, new_words: bool) -> list[Text]:
        """Those that the model can represent, and that the options allow."""
        candidates = []
        for spelling, readings in self._pipeline.encode(list(among)):
            readings = [r for r in readings if not pos or not r.pos or r.pos & pos]
            if readings and not (new_words and self.tables.vocabulary.is_in_lexicon(spelling)):
                candidates.append(Text(spelling, readings))
        return candidates

    def _unblended(self, word: str) -> tuple[Array, int]:
        """The vector and row of the word's first reading that has a vector."""
        encoder = self._pipeline.encoder
        readings = [reading for reading in self._readings(word) if encoder.has_vector(reading)]
        if not readings:
            raise LexrelError(f"{word!r} has listed answers but no vector; train with vectors")
        return encoder.queries(readings[:1]).vectors[0], readings[0].row

    def _relation(self, relation: str, reverse: bool) -> str:
        name = relations.canonical(str(relation))
        name = self.tables.inverse(name) if reverse else name
        if name not in self.tables.relations:
            raise UnknownRelationError(
                f"the model has no relation {name[:60]!r}; it has {', '.join(self.relations)}"
            )
        return name

    def _pos_mask(self, pos: str | None) -> int:
        mask = requested_pos(pos)
        if mask and not self._knows_pos:
            raise LexrelError("the model's lexicon gave no parts of speech; leave out pos")
        return mask

    @cached_property
    def _knows_pos(self) -> bool:
        return bool((self.tables.vocabulary.flags & POS_BITS).any())


def load(path: StrPath | None = None, *, verify: bool = False) -> Model:
    """Open a saved model. Whatever is read from its file is checked against a checksum.

    Args:
        path: By default, the shipped English model.
        verify: Also check now the copy of the source vectors, which only exports read.

    >>> "frugal" in load()
    True
    """
    tables = file.read(SHIPPED if path is None else path)
    if verify and tables.source:
        tables.source()
    return Model(tables)


def _from_schema(facts: schema.Facts, tensors: schema.Tensors) -> Model:
    return Model(schema.unpack(facts, tensors.__getitem__))


def _check_options(k: int, min_confidence: float | None, source: str | None) -> None:
    if not isinstance(k, Integral) or k < 0:
        raise LexrelError(f"k is {k!r}; give a whole number, such as 10")
    is_share = isinstance(min_confidence, Real) and 0 <= min_confidence <= 1
    if min_confidence is not None and not is_share:
        raise LexrelError(f"min_confidence is {min_confidence!r}; give a number from 0 to 1")
    if source not in (None, "lexicon", "predicted"):
        raise LexrelError(f"source is {source!r:.60}; use 'lexicon' or 'predicted'")


def _by_name(names: list[str], shares: list[float]) -> dict[str, float]:
    """A lexicon may list pairs under `none` too, so the shares of one name add up."""
    named = dict.fromkeys(names, 0.0)
    for name, share in zip(names, shares, strict=True):
        named[name] += share
    return named


def _is_pair(item: object) -> bool:
    return isinstance(item, Sized) and not isinstance(item, str) and len(item) == 2


def _batches(items: Iterable[T], candidates: int) -> Iterator[list[T]]:
    """So many at a time that memory stays bounded when each has this many `candidates`."""
    stream, size = iter(items), max(_BATCH_PAIRS // max(candidates, _FEWEST_CANDIDATES), 1)
    return iter(lambda: list(islice(stream, size)), [])
