"""Readings for the texts that the vocabulary lacks: from their parts, from an encoder, or both."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

import numpy as np

from lexrel.arrays import Array
from lexrel.errors import LexrelError
from lexrel.language.english import CONJUNCTIONS
from lexrel.language.inflection import form_pos
from lexrel.language.sentences import WORD
from lexrel.language.words import POS, fold, plain_spellings
from lexrel.model.tables import OpenVocabulary, Tables
from lexrel.model.vocabulary import IN_LEXICON
from lexrel.query.parts import Composed, Composer
from lexrel.query.reading import Reading
from lexrel.query.spelling import Speller, Suggestion
from lexrel.storage import file

if TYPE_CHECKING:
    from lexrel.vectors.encoder import AnyEncoder

_MOST_COMPOSED = 8  # words; the mean of more says nothing
_WHOLE_LANGUAGE = 100_000  # words
_OFTEN_MEANT = 70  # the commonness of a word that people try to spell
_FAR_LIKELIER = 60  # in commonness
_SAME_MEANING = 0.55  # a cosine


class UnlistedTexts:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._composer = Composer(tables.vocabulary, tables.space, tables.affixes, tables.grammar)
        self._speller = Speller(tables.vocabulary, tables.inflections)

    def readings(self, texts: Sequence[str]) -> list[Reading | None]:
        """None for a text that cannot be represented."""
        found, recipe = [self._from_parts(text) for text in texts], self._tables.open_vocabulary
        if not recipe:
            return found
        for at, text in enumerate(texts):
            if not found[at] and self._is_left_to_encoder(text, recipe):
                found[at] = Reading(text, -1, 0)
        known = {at: reading for at, reading in enumerate(found) if reading}
        encoded = self._encoded([reading.text for reading in known.values()], recipe)
        for (at, reading), vector in zip(known.items(), encoded, strict=True):
            if reading.vector is not None:
                vector = self._tables.space.between(vector, reading.vector, recipe.parts_share)
            found[at] = reading._replace(vector=vector)
        return found

    def suggestions(self, text: str) -> list[str]:
        """The text with each of its unknown words corrected, likeliest first."""
        choices = [self._corrections(word) for word in WORD.findall(fold(self._plain(text)))]
        ways = max(map(len, choices)) if choices and all(choices) else 0
        return [" ".join(own[min(way, len(own) - 1)] for own in choices) for way in range(ways)]

    def _corrections(self, word: str) -> list[str]:
        if self._is_known(word) or not _has_letters(word):
            return [word]
        found = (source._speller.suggestions(word) for source in self._dictionaries)
        return [suggestion.word for suggestion in next(filter(None, found), [])]

    def _from_parts(self, text: str) -> Reading | None:
        """None unless its words are known or made of known parts, or an encoder reads the rest."""
        recipe, plain = self._tables.open_vocabulary, self._plain(text)
        words, form = self._lettered_words(text), ""
        # Only an encoder can read a long text, or the numbers and signs in one.
        needs_encoder = len(words) > _MOST_COMPOSED or " ".join(words) != fold(plain)
        if not words or not (recipe.parts_share if recipe else not needs_encoder):
            return None
        whole, head = self._composer.prefixed(words), self._tables.grammar.head_of(words)
        if not whole:  # the head goes last, where it counts most
            ordered = [*words[:head], *words[head + 1 :], words[head]]
            parts = [part for word in ordered if (part := self._word(word))]
            if parts and (len(parts) == len(words) or (recipe and self._is_english(text, words))):
                whole = self._composer.mean(parts)
        if not whole:
            return None
        is_one_thing = len(words) > 1 and CONJUNCTIONS.isdisjoint(words)
        if is_one_thing and (singular := self._singular(words[head])):
            lemma, form = singular
            plain = re.sub(rf"\b{re.escape(words[head])}\b", lambda _: lemma, fold(plain))
        return Reading(plain, -1, form_pos(form) or whole.pos, form, whole.vector, head=whole.head)

    def _plain(self, text: str) -> str:
        return plain_spellings(text, self._tables.language)[-1]

    def _lettered_words(self, text: str) -> list[str]:
        """Folded. There are none in one word with signs, since *C++* is no *C*."""
        plain = fold(self._plain(text))
        words = WORD.findall(plain)
        return [] if len(words) == 1 and words != [plain] else list(filter(_has_letters, words))

    def _word(self, word: str) -> Composed | None:
        """One folded word: listed, inflected, or made of parts and no mere misspelling."""
        vocabulary, composer = self._tables.vocabulary, self._composer
        listed = [word, *(vocabulary[row] for row, _ in self._lemmas(word))]
        listed += plain_spellings(word, self._tables.language)
        if known := next(filter(None, map(composer.known, listed)), None):
            return known
        made = composer.made_of_parts(word)
        return None if made and self._is_misspelled(word, made) else made

    def _lemmas(self, word: str) -> list[tuple[int, str]]:
        """With their forms, the commonest first."""
        vocabulary, inflections = self._tables.vocabulary, self._tables.inflections
        lemmas = inflections.analyse(word, vocabulary) if inflections else []
        return sorted(lemmas, key=lambda lemma: ~vocabulary.commonness[lemma[0]])

    def _singular(self, word: str) -> tuple[str, str] | None:
        """The lemma and form of a plural noun that is not mostly a word of its own."""
        vocabulary, noun = self._tables.vocabulary, POS["noun"]
        row = vocabulary.find(word)
        is_entry = row >= 0 and vocabulary.flags[row] & IN_LEXICON and vocabulary[row].islower()
        if is_entry and self._tables.graph.pos_likelihoods[row].max() == 1:
            return None
        nouns = [(row, form) for row, form in self._lemmas(word) if form_pos(form) == noun]
        return next(
            ((vocabulary[r], form) for r, form in nouns if vocabulary.flags[r] & noun), None
        )

    def _is_misspelled(self, word: str, made: Composed) -> bool:
        """Whether a word that can be made of parts is more likely a slip for a common one."""
        near = self._speller.suggestions(word) if self._tables.language == "en" else []
        commonness = self._tables.vocabulary.commonness
        common = (other for other in near if commonness[other.row] >= _OFTEN_MEANT)
        return any(self._is_slip_for(other, word, made) for other in common)

    def _is_slip_for(self, other: Suggestion, word: str, made: Composed) -> bool:
        space, commonness = self._tables.space, self._tables.vocabulary.commonness
        related, alike = space.cosines(made.vector, space.vectors(np.array(other.row)))
        lacks_letters = len(word) < len(other.word)
        if related > _SAME_MEANING and alike > 0 and (other.slips == 1 or lacks_letters):
            return True  # happyness, basicly
        if other.slips > 1:
            return False
        if not other.heard_slips or not made.affixes:
            return True  # untill only looks like un and till, and dissappear like a compound
        # No one who means undertake writes underbake, but enviroment is no ment of enviro.
        lead = int(commonness[other.row]) - self._composer.commonness(made)
        return lead > (0 if lacks_letters else _FAR_LIKELIER)

    def _is_left_to_encoder(self, text: str, recipe: OpenVocabulary) -> bool:
        """An encoder has a vector for anything, so lexrel's own is given only English words."""
        if not recipe.is_shipped:
            return True
        words = self._lettered_words(text)
        return bool(words) and self._is_english(text, words)

    def _is_english(self, text: str, words: list[str]) -> bool:
        """The head must be known. Another word may be a name or a rare term, as in *Huon pine*."""
        unknown = {word for word in words if not self._is_known(word)}
        names = {fold(word) for word in WORD.findall(text) if word.istitle() and not text.istitle()}
        english = self._dictionaries[-1]
        return words[self._tables.grammar.head_of(words)] not in unknown and all(
            english._speller.is_wordlike(word) and (word in names or not english._is_slip(word))
            for word in unknown
        )

    def _is_known(self, word: str) -> bool:
        return any(source._word(word) for source in self._dictionaries)

    def _is_slip(self, word: str) -> bool:
        """Whether it is close to a word that is often meant."""
        commonness = self._tables.vocabulary.commonness
        near = (
            row for _, row, slips, _ in self._speller.suggestions(word) if 4 * slips < len(word)
        )
        return any(commonness[row] >= _OFTEN_MEANT for row in near)

    @cached_property
    def _dictionaries(self) -> list[UnlistedTexts]:
        """A small model with the shipped encoder borrows the shipped model's words."""
        recipe = self._tables.open_vocabulary
        borrows = recipe and recipe.is_shipped and len(self._tables.vocabulary) < _WHOLE_LANGUAGE
        return [self, _english()] if borrows else [self]

    @cached_property
    def _encoder(self) -> AnyEncoder:
        from lexrel.vectors.encoder import open_encoder

        recipe = self._tables.open_vocabulary
        assert recipe
        return open_encoder(recipe.encoder, recipe.revision, recipe.prefix)

    def _encoded(self, texts: list[str], recipe: OpenVocabulary) -> Array | list[Array]:
        if not texts:
            return []
        encoded = self._encoder.encode(texts, remember=False)
        if encoded.shape[1] != len(recipe.centre):
            raise LexrelError(f"the encoder {recipe.encoder} has changed; train the model again")
        return recipe.vectors(encoded - recipe.centre)


@cache
def _english() -> UnlistedTexts:
    return UnlistedTexts(file.read(file.SHIPPED))


def _has_letters(word: str) -> bool:
    """False for a number, also with a unit or an ending, such as *12oz*."""
    return not word[0].isdigit()
