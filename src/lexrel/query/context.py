"""What a sentence settles about a word: its lemma, part of speech, inflection and sense."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from numbers import Integral

import numpy as np

from lexrel.arrays import Array, offsets_of, softmax
from lexrel.errors import ContextError, LexrelError
from lexrel.language.english import FUNCTION_WORDS, PREPOSITIONS
from lexrel.language.sentences import Occurrence, find_word
from lexrel.language.tags import NAME, OTHER, TAGS
from lexrel.language.words import fold, plain_spellings, tidy
from lexrel.model.scorer import HAS_CONTEXT
from lexrel.model.tables import Tables
from lexrel.query.analyses import Analysis, analyses
from lexrel.query.asked import Context
from lexrel.query.concepts import ConceptVectors
from lexrel.query.reading import Reading, Usage
from lexrel.vectors.shipped import Encoded, ShippedEncoder, shipped_encoder

# A sense's log-odds add up its cosine with the sentence, the log of its likelihood, and the log of
# its tag's chance, with these weights. They were chosen on development data.
SHARPNESS, LIKELIHOOD_WEIGHT, TAG_WEIGHT = 14.0, 0.7, 1.0
CONTEXT_SHARE = 0.5  # of a reading's vector; the rest is its word's


class ContextReader:
    def __init__(self, tables: Tables) -> None:
        recipe = tables.open_vocabulary
        if not (recipe and recipe.is_shipped):
            raise LexrelError(
                "the model cannot read a context; train it with --vectors lexrel:english, or with "
                "--reads-context beside other English vectors"
            )
        self._tables, self._recipe = tables, recipe
        self._encoder: ShippedEncoder = shipped_encoder(recipe.revision)
        self.concept_vectors = ConceptVectors(tables, self._encoder)

    def locate(self, word: str, context: Context) -> Occurrence:
        """The word as it is written, or else in one of its forms."""
        text, at = context
        if not isinstance(text, str):
            raise LexrelError(f"the context is {text!r:.60}; give the sentence as a string")
        if at is not None and not (isinstance(at, Integral) and at >= 0):
            raise LexrelError(f"at is {at!r:.60}; give an offset in the context, from 0")
        if found := find_word(self._spellings(word), text, at):
            return found
        raise ContextError(word, context)

    def _spellings(self, word: str) -> Iterator[str]:
        vocabulary, inflections = self._tables.vocabulary, self._tables.inflections
        spellings = plain_spellings(tidy(word), self._tables.language)
        yield from dict.fromkeys([word.strip(), *spellings])
        if inflections:
            yield from inflections.table(fold(spellings[-1]), vocabulary).values()

    def readings(
        self, words: Sequence[Occurrence], plain: Sequence[list[Reading]], pos: int
    ) -> list[list[Reading]]:
        """Each word's readings in its sentence, likeliest first, from those it has without one.

        `pos` is a part of speech that the caller knows the words to have, or 0.
        """
        encoded = self._encoder.read_in_place(words)
        centred = self._encoder.of_meanings(encoded.meaning, self._recipe.centre)
        encoded = encoded._replace(meaning=self._recipe.vectors(centred))
        return [
            self._readings(word, own, pos, Encoded(*rows)) if own else []
            for word, own, *rows in zip(words, plain, *encoded, strict=True)
        ]

    def _readings(
        self, word: Occurrence, plain: list[Reading], pos: int, encoded: Encoded
    ) -> list[Reading]:
        """`encoded` is that of this word alone, with its meaning in the model's space."""
        space, ways = self._tables.space, analyses(self._tables, word.word, plain, pos)
        tags = dict(zip(TAGS, encoded.tags.tolist(), strict=True))
        supports = [way.support(tags) for way in ways]
        weighed = self._weighed(ways, supports, encoded.sense)
        # Where the sentence has the word as a name or a function word, no answer is likely.
        doubt = sum(tags[tag] for tag in (NAME, OTHER) if all(tag not in way.tags for way in ways))
        trust = 1 if pos else min(2 * (1.01 - doubt), 1)
        most, readings = max(chances.sum() for _, chances in weighed), []
        features = self._features(word)
        for way, support, (fits, chances) in zip(ways, supports, weighed, strict=True):
            reading, order = way.reading, np.argsort(-chances, stable=True)
            own = {"context_fit": fits[order[0]], "context_sureness": chances[order[0]]}
            own |= {"context_tag": support, "context_is_inflected": bool(reading.form)}
            order = order[: len(way.senses)]
            senses = np.array(way.senses, int)[order]
            usage = Usage(senses, chances[order], encoded.meaning, encoded.sense, features | own)
            vector = (
                space.vectors(np.array(reading.row)) if reading.vector is None else reading.vector
            )
            vector = space.between(vector, encoded.meaning, CONTEXT_SHARE)
            weight = float(trust * chances.sum() / most) ** 0.5
            readings.append(reading._replace(vector=vector, weight=weight, usage=usage))
        return sorted(readings, key=lambda reading: -reading.weight)

    def _weighed(
        self, ways: list[Analysis], supports: list[float], sense_vector: Array
    ) -> list[tuple[Array, Array]]:
        """For the senses of each analysis: their cosines with the sentence, and their chances.

        An analysis without senses counts as one sense. That fits as well as any, and so does a
        function word's, of which the encoder has seen no examples.
        """
        senses = self._tables.graph.senses
        numbers = np.array([sense for way in ways for sense in way.senses or [-1]])
        sizes, is_real = [len(way.senses) or 1 for way in ways], numbers >= 0
        is_read = is_real & np.repeat([way.tags != [OTHER] for way in ways], sizes)
        fits, logits = np.zeros((2, len(numbers)), np.float32)
        fits[is_read] = self.concept_vectors[senses.concepts[numbers[is_read]]] @ sense_vector
        fits[~is_read] = fits.max()
        logits[is_real] = LIKELIHOOD_WEIGHT * np.log(senses.likelihoods[numbers[is_real]])
        priors = np.array([way.prior for way in ways]) + TAG_WEIGHT * np.log(supports)
        chances = softmax(logits + SHARPNESS * fits + priors.repeat(sizes))
        return [(fits[a:b], chances[a:b]) for a, b in pairwise(offsets_of(sizes).tolist())]

    def _features(self, word: Occurrence) -> dict[str, float]:
        following = "".join(word.after[:1]).lower()
        return {
            HAS_CONTEXT: 1,
            "context_in_phrase": is_in_phrase(self._tables, word),
            "context_before_preposition": following in PREPOSITIONS,
            "context_before_to": following == "to",
            "context_before_content": bool(following) and following not in FUNCTION_WORDS,
        }


def is_in_phrase(tables: Tables, word: Occurrence) -> bool:
    """Whether it makes a phrase of the vocabulary with its neighbours, as in *high school*."""
    before, after = word.before, word.after
    for left, right in ((1, 0), (0, 1), (1, 1), (2, 0), (0, 2)):
        if left <= len(before) and right <= len(after):
            key = fold(" ".join([*before[len(before) - left :], word.word, *after[:right]]))
            if tables.lists(key):
                return True
    return False
