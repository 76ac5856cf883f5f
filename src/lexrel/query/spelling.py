"""The words that a misspelling may stand for."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lexrel.language.inflection import Inflections
from lexrel.language.words import fold
from lexrel.model.vocabulary import PHRASE, Vocabulary

_MOST_WORDS = 60_000  # the commonest, which can be suggested
_CHANCE_RUNS = 3  # so many words may have a run of letters by being abbreviations
_LONG = 6  # letters, from which a word may have two slips; a short one may have one
_SOUND_COST, _OMISSION_GAIN, _COMMONNESS_GAIN, _NEARLY_AS_GOOD = 0.7, 0.5, 0.01, 0.5  # in slips
_FORM_COST = 10  # in commonness
_SOUNDS = {"ph": "f", "c(?=[eiy])|z": "s", "c|q": "k", "[aeiouy]": "a", r"(.)\1+": r"\1"}


class Suggestion(NamedTuple):
    word: str
    row: int  # of the word, or of the lemma that it is a form of
    slips: int  # letters added, dropped, changed or swapped
    heard_slips: int  # those that change how it sounds


@dataclass
class Speller:
    vocabulary: Vocabulary
    inflections: Inflections | None

    def suggestions(self, word: str) -> list[Suggestion]:
        """For a folded word, the likeliest first."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        most, sound, found = 1 + (len(word) >= _LONG), _sound(word), []
        for length in range(len(word) - most, len(word) + most + 1):
            rows = self._by_length.get(length, {})
            near = extract(word, iter(rows), scorer=OSA.distance, score_cutoff=most, limit=None)
            found += [
                Suggestion(other, rows[other], slips, OSA.distance(sound, _sound(other)))
                for other, slips, _ in near
            ]
        costs = sorted((self._cost(word, suggestion), suggestion) for suggestion in found)
        return [self._spelled(s) for cost, s in costs if cost <= costs[0][0] + _NEARLY_AS_GOOD]

    def _cost(self, word: str, suggestion: Suggestion) -> float:
        """Writers seldom miss a word's sound or its first letter, and often leave a letter out."""
        other, row, slips, heard_slips = suggestion
        is_form = other != fold(self.vocabulary[row])
        commonness = int(self.vocabulary.commonness[row]) - _FORM_COST * is_form
        cost = slips + _SOUND_COST * (heard_slips + (other[0] != word[0]))
        return cost - _OMISSION_GAIN * (len(other) > len(word)) - _COMMONNESS_GAIN * commonness

    def is_wordlike(self, word: str) -> bool:
        """Whether every run of three letters in a folded word is also in some known word."""
        return self._runs.issuperset(_runs_of(word))

    @cached_property
    def _runs(self) -> set[str]:
        counts = Counter(
            run for own in self._by_length.values() for w in own for run in _runs_of(w)
        )
        return {run for run, count in counts.items() if count > _CHANCE_RUNS}

    def _spelled(self, suggestion: Suggestion) -> Suggestion:
        """With the capitals that a name has."""
        spelling = self.vocabulary[suggestion.row]
        return (
            suggestion._replace(word=spelling) if fold(spelling) == suggestion.word else suggestion
        )

    @cached_property
    def _by_length(self) -> dict[int, dict[str, int]]:
        """Folded words and their forms, each with its row."""
        words, found = self.vocabulary, defaultdict[int, dict[str, int]](dict)
        rows = words.commonest_first()
        for row in rows[words.flags[rows] & PHRASE == 0][:_MOST_WORDS].tolist():
            word = words[row]
            for text in (word, *(self.inflections.forms(word, row) if self.inflections else ())):
                found[len(text)].setdefault(fold(text), row)
        return found


def _runs_of(word: str) -> list[str]:
    padded = f" {word} "
    return [padded[at : at + 3] for at in range(len(word))]


def _sound(word: str) -> str:
    """Roughly: without the vowels' colours and doubled letters, where most slips are."""
    for letters, sound in _SOUNDS.items():
        word = re.sub(letters, sound, word)
    return word
