"""`Model`: the one type that answers every query."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence, Sized
from functools import cached_property
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

import numpy as np

from lexrel.arrays import Array
from lexrel.errors import LexrelError, UnknownRelationError, UnknownWordError
from lexrel.files import StrPath
from lexrel.language.words import POS_BITS, requested_pos
from lexrel.lexicon import relations
from lexrel.lexicon.links import distinct
from lexrel.model.space import blend
from lexrel.model.tables import Tables
from lexrel.query.asked import Context, with_contexts
from lexrel.query.batches import in_batches
from lexrel.query.pipeline import Pipeline, Request
from lexrel.query.reading import Text
from lexrel.query.select import Match, Source
from lexrel.query.senses import Sense, describe_senses
from lexrel.query.similarity import similarity
from lexrel.storage import file, schema

if TYPE_CHECKING:
    from lexrel.lexicon.lexicon import Lexicon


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
    context: str | None
    at: int | None


class Model:
    """Names a word's relations. Get one from `lexrel.load` or `lexrel.train`.

    A model is thread-safe, and can be pickled. Its `path` is the file that it was loaded from.
    """

    def __init__(self, tables: Tables, path: StrPath | None = None) -> None:
        self.tables, self.path = tables, path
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

        >>> load().related("chapter", "part_of", k=1)[0].word
        'book'
        """
        (matches,) = self.related_many([word], relation, k, **options)
        if not matches and word not in self:
            raise self._unknown(word)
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
        context: str | None = None,
        contexts: Iterable[str | None] | None = None,
        at: int | Iterable[int | None] | None = None,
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
            context: A text that has the word in it. Its sentence settles the word's part of
                speech, sense and inflection, and the answers are those that fit there.
            contexts: One such text for each word, or None for a word without one.
            at: The word's offset in its context, or one for each word; by default its first place.

        >>> [matches[0].word for matches in load().related_many(["day", "up"], "antonym")]
        ['night', 'down']
        """
        name, mask = self._relation(relation, reverse), self._pos_mask(pos)
        _check_options(k, min_confidence, source)
        if isinstance(words, str) or isinstance(among, str):
            raise LexrelError("give several words as a list, such as ['hot', 'big']")
        if min_confidence is None and source == "lexicon":
            min_confidence = 0
        candidates = None if among is None else self._candidates(among, mask, new_words)
        k = min(k, len(self.tables.vocabulary if candidates is None else candidates))
        request = Request(name, k, min_confidence, source, new_words, exact, any_register)
        pipeline = self._pipeline

        def answer(batch: list[tuple[str, Context | None]]) -> list[list[Match]]:
            spellings, own_contexts = zip(*batch, strict=True)
            texts = pipeline.encode(spellings, mask, sense, own_contexts)
            if candidates is None:
                return pipeline.search(texts, request)
            return pipeline.among(texts, candidates, request)

        asked = with_contexts(words, context, contexts, at)
        return in_batches(answer, asked, 2 * k if candidates is None else len(candidates))

    def senses(
        self,
        word: str,
        pos: str | None = None,
        *,
        context: str | None = None,
        at: int | None = None,
        any_register: bool = False,
    ) -> list[Sense]:
        """The meanings of a word, likeliest first. Pass one's `id` to a query as `sense=`.

        The list is empty if the model's lexicon gave the word no senses, as a plain table does.

        Args:
            word: A word or phrase, which may be inflected.
            pos: Only senses that are a `noun`, `verb`, `adj` or `adv`.
            context: A text that has the word in it, whose sentence weighs the senses.
            at: The word's offset in the context; by default its first place.
            any_register: Also the coarse senses of an ordinary word.

        >>> load().senses("bank", context="We fished from the bank.")[0].definition[:12]
        'sloping land'
        """
        ((_, own_context),) = with_contexts([word], context, None, at)
        text = self._known(word, self._pos_mask(pos), own_context)
        return [] if text.denied else describe_senses(self.tables, text.readings, any_register)

    def suggest(self, word: str, k: int = 5) -> list[str]:
        """Up to `k` spellings that `word` may stand for, likeliest first; itself if it is known.

        >>> load().suggest("definately")
        ['definitely']
        """
        _check_options(k, None, None)
        return ([word] if word in self else self._pipeline.encoder.suggestions(word))[:k]

    def compare(
        self, a: str, b: str, *, context: str | None = None, at: int | None = None
    ) -> dict[str, float]:
        """The confidence that `b` is each relation of `a`, or `none` of them. They sum to 1.

        Each is the confidence that asking that relation of `a` gives `b`, except that a pair
        which is certain in several relations is shared evenly between them. `context` and
        `at` are those of `a`, as in `related_many`.

        >>> load().compare("hot", "cold")["antonym"] > 0.8
        True
        """
        (found,) = self.compare_many([(a, b)], contexts=[context], at=[at])
        if not found:
            raise self._unknown(b if a in self else a)
        return found

    def compare_many(
        self,
        pairs: Iterable[tuple[str, str]],
        *,
        contexts: Iterable[str | None] | None = None,
        at: Iterable[int | None] | None = None,
    ) -> list[dict[str, float]]:
        """`compare` for each of the `pairs`; an empty result for one with an unknown word.

        `contexts` and `at` are those of the pairs' first words, as in `related_many`.

        >>> results = load().compare_many([("hot", "cold"), ("car", "idea")])
        >>> [max(result, key=result.get) for result in results]
        ['antonym', 'none']
        """
        return in_batches(self._compare, with_contexts(pairs, None, contexts, at), 1)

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
        return any(map(encoder.has_vector, encoder.texts([word])[0].readings))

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
        words = list(self.tables.vocabulary)
        return [words[row] for row in self.tables.vocabulary.commonest_first().tolist()]

    @property
    def info(self) -> dict[str, Any]:
        """What the model holds and how it was trained."""
        tables, in_context = self.tables, self.tables.scorer.in_context
        return {
            "format_version": file.FORMAT_VERSION,
            "language": tables.language,
            "words": len(tables.vocabulary),
            "senses": len(tables.graph.senses),
            "base_dimensions": tables.space.base_dimensions,
            "polarity_dimensions": len(tables.space.steps) - tables.space.base_dimensions,
            "listed_pairs": dict(self._listed_pairs),
            "predicts": list(tables.predictors),
            "reads_context": bool(tables.open_vocabulary and tables.open_vocabulary.is_shipped),
            "min_confidence": dict(tables.scorer.thresholds),
            "min_confidence_in_context": dict(in_context.thresholds if in_context else {}),
            **tables.info,
        }

    def save(self, path: StrPath, overwrite: bool = False) -> None:
        """Write one file at `path`, whole or not at all. It replaces one only if `overwrite`."""
        file.write(self.tables, path, overwrite)

    def __contains__(self, word: str) -> bool:
        """Whether the model can represent the word."""
        return bool(self._pipeline.encode([word])[0].readings)

    def __reduce__(self) -> tuple[Callable[..., Model], tuple[schema.Facts, schema.Tensors]]:
        """A copy is made from what a file would hold, without the caches of this model."""
        return _from_schema, schema.pack(self.tables)

    def __repr__(self) -> str:
        return f"<Model: {len(self.tables.vocabulary):,} words; {', '.join(self.relations)}>"

    @cached_property
    def _listed_pairs(self) -> dict[str, int]:
        graph, names = self.tables.graph, self.tables.listed_relations
        return {name: len(distinct(graph.word_links(name))) for name in names}

    def _compare(
        self, asked: list[tuple[tuple[str, str], Context | None]]
    ) -> list[dict[str, float]]:
        pairs, contexts = zip(*asked, strict=True)
        if not all(_is_pair(pair) for pair in pairs):
            raise LexrelError("give pairs of words, such as [('hot', 'cold')]")
        firsts = self._pipeline.encode([a for a, _ in pairs], contexts=contexts)
        seconds = self._pipeline.encode([b for _, b in pairs])
        names, shares = [*self.relations, relations.NONE], self._pipeline.compare(firsts, seconds)
        return [
            _by_name(names, own) if a.readings and b.readings else {}
            for a, b, own in zip(firsts, seconds, shares.tolist(), strict=True)
        ]

    def _known(self, word: str, pos: int = 0, context: Context | None = None) -> Text:
        (text,) = self._pipeline.encoder.texts([word], pos, None, [context])
        if not text.readings:
            raise self._unknown(word)
        return text

    def _unknown(self, word: str) -> UnknownWordError:
        return UnknownWordError(word, self.suggest(word))

    def _candidates(self, among: Iterable[str], pos: int, new_words: bool) -> list[Text]:
        """Those that the model can represent, and that the options allow."""
        candidates = []
        for text in self._pipeline.encode(list(among)):
            readings = [r for r in text.readings if not pos or not r.pos or r.pos & pos]
            if readings and not (new_words and self.tables.vocabulary.is_in_lexicon(text.spelling)):
                candidates.append(text._replace(readings=readings))
        return candidates

    def _unblended(self, word: str) -> tuple[Array, int]:
        """The vector and row of the word's first reading that has a vector."""
        encoder, text = self._pipeline.encoder, self._known(word)
        readings = [reading for reading in text.readings if encoder.has_vector(reading)]
        if not readings:
            raise LexrelError(f"{word!r} has listed answers but no vector; train with vectors")
        (vector,) = encoder.queries(readings[:1]).vectors
        base, polarity = self.tables.space.split(vector)
        return (np.append(base, -polarity), -1) if text.denied else (vector, readings[0].row)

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
    path = file.SHIPPED if path is None else path
    tables = file.read(path)
    if verify and tables.source:
        tables.source()
    return Model(tables, path)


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
