"""`augment`: sentences in, and out with one word replaced by a synonym or an opposite."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice
from numbers import Integral
from typing import NamedTuple

from lexrel.errors import LexrelError
from lexrel.language.sentences import WORD, Occurrence
from lexrel.language.words import POS, as_words, fold
from lexrel.lexicon.relations import ANTONYM, SYNONYM, canonical
from lexrel.query.context import is_in_phrase
from lexrel.query.model import Model, load
from lexrel.rewriting import replacing

MAX_LENGTH, MAX_VARIANTS = 100_000, 1000  # of one text, in characters; and for one text
LEAST_CONFIDENCE = {SYNONYM: 0.8, ANTONYM: 0.84}  # chosen on development data
_K, _MOST_WORDS, _LARGEST_BATCH = 5, 40, 256  # answers for a word; words of a text; texts
_PREFERENCE = 8  # a replacement is drawn in proportion to this power of its confidence
_PLURAL = "noun:plural"
_shipped = cache(load)  # so that a call for each sentence is quick too


class Replacement(NamedTuple):
    """A word, the answer that took its place, where that starts in the new text, and how sure."""

    old: str
    new: str
    at: int
    confidence: float


class Augmented(str):
    """A text from `augment`. It is a string, which also has these attributes.

    Attributes:
        original: The text that was given.
        replacement: What changed, or None if the text was left alone.
    """

    original: str
    replacement: Replacement | None

    def __new__(
        cls, text: str, original: str = "", replacement: Replacement | None = None
    ) -> Augmented:
        self = super().__new__(cls, text)
        self.original, self.replacement = original, replacement
        return self

    def as_record(self) -> dict[str, object]:
        """As the command and the service give it in JSON."""
        replacement = self.replacement and self.replacement._asdict()
        return {"text": str(self), "original": self.original, "replacement": replacement}


def augment(
    sentences: Iterable[str],
    relation: str = SYNONYM,
    model: Model | None = None,
    n: int = 1,
    seed: int = 0,
    *,
    min_confidence: float | None = None,
) -> Iterator[Augmented]:
    """For each sentence in turn, `n` copies, each with one word replaced by one that fits there.

    The copies differ. Where too few replacements are good enough, the rest are left alone, so
    labels stay in step. Inflection, capitals and *a* or *an* are kept right, and names, function
    words and the words of set phrases are never replaced.

    Args:
        sentences: Any iterable of texts, which is read as the results are.
        relation: `synonym` or `antonym`.
        model: One that reads contexts; by default the shipped one.
        n: How many results each sentence gives.
        seed: With it, a sentence always gives the same results, whatever comes before it.
        min_confidence: What is good enough; by default 0.8 for synonyms and 0.84 for opposites.

    >>> (result,) = augment(["It was an easy task."], "antonym")
    >>> result.replacement.old, result.startswith("It was a ")
    ('easy', True)
    """
    name = canonical(str(relation))
    if name not in (SYNONYM, ANTONYM):
        raise LexrelError(f"the relation is {relation!r:.60}; use 'synonym' or 'antonym'")
    if not (isinstance(n, Integral) and 1 <= n <= MAX_VARIANTS):
        raise LexrelError(f"n is {n!r:.60}; give a whole number from 1 to {MAX_VARIANTS}")
    least = LEAST_CONFIDENCE[name] if min_confidence is None else min_confidence
    augmenter = _Augmenter(model or _shipped(), name, least, seed)
    texts = iter(as_words(sentences) if isinstance(sentences, str) else sentences)
    return (text for batch in _growing(texts) for text in augmenter.variants(batch, n))


class _Option(NamedTuple):
    start: int
    end: int
    answer: str
    confidence: float


class _Augmenter:
    def __init__(self, model: Model, relation: str, least: float, seed: int) -> None:
        self._model, self._relation, self._least, self._seed = model, relation, least, seed
        model.related_many(["a"], relation, 0, min_confidence=least, context="a")  # checks them

    def variants(self, texts: list[str], n: int) -> Iterator[Augmented]:
        for text in texts:
            if not isinstance(text, str) or len(text) > MAX_LENGTH:
                raise LexrelError(
                    f"give each text as a string of up to {MAX_LENGTH:,} characters, "
                    f"not {text!r:.60}"
                )
        for text, options in zip(texts, self._options(texts), strict=True):
            options.sort(key=partial(self._wait, text))
            for start, end, answer, confidence in options[:n]:
                changed, at, new = replacing.replaced(text, start, end, answer)
                yield Augmented(changed, text, Replacement(text[start:end], new, at, confidence))
            yield from [Augmented(text, text)] * (n - len(options))

    def _wait(self, text: str, option: _Option) -> float:
        """A random time. Sorting by it draws without replacement, in proportion to the rates."""
        return self._random(text, *option[:3]).expovariate(option.confidence**_PREFERENCE)

    def _random(self, *what: object) -> random.Random:
        """It depends on nothing but the seed and `what`."""
        return random.Random(ascii((self._seed, *what)))

    def _options(self, texts: list[str]) -> list[list[_Option]]:
        asked = [(at, *word) for at, text in enumerate(texts) for word in self._words(text)]
        found = self._model.related_many(
            [word.word for _, _, word in asked],
            self._relation,
            _K,
            min_confidence=self._least,
            contexts=[texts[at] for at, _, _ in asked],
            at=[start for _, start, _ in asked],
        )
        options: list[list[_Option]] = [[] for _ in texts]
        for (at, start, word), matches in zip(asked, found, strict=True):
            options[at] += [
                _Option(start, start + len(word.word), match.word, match.confidence)
                for match in matches
                if self._fits(word, match.word)
            ]
        return options

    def _words(self, text: str) -> list[tuple[int, Occurrence]]:
        """Those to ask about, with their offsets. Of a long text, only some are."""
        spans = [found.span() for found in replacing.content_words(text)]
        if len(spans) > _MOST_WORDS:
            spans = self._random(text).sample(spans, _MOST_WORDS)
        words = [(start, Occurrence.at(text, start, end)) for start, end in spans]
        if self._relation == ANTONYM:
            words = [(start, word) for start, word in words if replacing.is_plain_statement(word)]
        return [(at, word) for at, word in words if not is_in_phrase(self._model.tables, word)]

    def _fits(self, word: Occurrence, answer: str) -> bool:
        """What the scorer cannot see: the other words of the sentence, and what can be counted."""
        others = set(map(fold, WORD.findall(word.sentence)))
        if fold(answer) in others or not replacing.reads_well(word, answer):
            return False
        is_counted = replacing.follows_article(word) or self._is_plural(word.word)
        return not (is_counted and self._is_mass_noun(answer) and not self._is_mass_noun(word.word))

    def _is_plural(self, word: str) -> bool:
        vocabulary, inflections = self._model.tables.vocabulary, self._model.tables.inflections
        lemmas = inflections.analyse(fold(word), vocabulary) if inflections else []
        return any(form == _PLURAL for _, form in lemmas)

    def _is_mass_noun(self, word: str) -> bool:
        vocabulary, inflections = self._model.tables.vocabulary, self._model.tables.inflections
        if not inflections or inflections.inflect(word, _PLURAL, vocabulary) != word:
            return False
        return not vocabulary.flags[vocabulary.find(word)] & POS["adj"]


def _growing(texts: Iterator[str]) -> Iterator[list[str]]:
    """Ever larger batches, so that the first result does not wait for much input."""
    size = 1
    while batch := list(islice(texts, size)):
        yield batch
        size = min(2 * size, _LARGEST_BATCH)
