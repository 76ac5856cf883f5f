"""What differs between languages: spelling, inflection, and where a phrase has its head."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from lexrel.errors import needs_extra
from lexrel.language import english
from lexrel.language.codes import language_code
from lexrel.language.words import fold

# These put a noun before what describes it, as in *vin rouge*.
_HEAD_FIRST = frozenset("ar ca cy es eu fa fr ga gd gl he id it ms mt oc pt ro sq sw th vi".split())  # noqa: SIM905
_SHORTEST_FIRST_PART, _SHORTEST_HEAD = 2, 3  # in letters, of a compound


@dataclass(frozen=True)
class Language:
    """A model of no known language has the code None, and is mostly read as English."""

    code: str | None = None

    @classmethod
    def of(cls, tag: str | None) -> Language:
        return cls(language_code(tag) if tag else None)

    @property
    def is_foreign(self) -> bool:
        """Whether it is known not to be English."""
        return self.code not in (None, "en")

    @property
    def linking_letters(self) -> int:
        """How many may stand between the parts of a compound."""
        return 2 if self.is_foreign else 0

    def head_of(self, words: list[str]) -> int:
        """The place of a noun phrase's head.

        >>> Language("de").head_of(["rote", "Bete"]), Language("fr").head_of(["vin", "doux"])
        (1, 0)
        """
        if self.code in _HEAD_FIRST:
            return 0
        return len(words) - 1 if self.is_foreign else english.head_of(words)

    def possible_heads(self, text: str) -> list[str]:
        """The parts of a phrase or a compound that may name its kind, longest first.

        >>> Language().possible_heads("pale bitter ale"), Language().possible_heads("airflow")
        (['bitter ale', 'ale'], ['rflow', 'flow', 'low'])
        >>> Language("es").possible_heads("vino tinto dulce")
        ['vino tinto', 'vino']
        """
        words = fold(text).split(" ")
        if self.code in _HEAD_FIRST:
            return [" ".join(words[:end]) for end in range(len(words) - 1, 0, -1)]
        if len(words) > 1:
            end = self.head_of(words) + 1
            is_list = not self.is_foreign and not english.CONJUNCTIONS.isdisjoint(words[:end])
            return [
                " ".join(words[at:end]) for at in range(end == len(words), 0 if is_list else end)
            ]
        (word,) = words
        return [word[at:] for at in range(_SHORTEST_FIRST_PART, len(word) - _SHORTEST_HEAD + 1)]

    @property
    def lemmatizer(self) -> Callable[[str], str | None] | None:
        """From a form to its lemma, by simplemma's dictionary. English models have their forms."""
        return _lemmatizer(self.code) if self.is_foreign else None


@cache
def _lemmatizer(code: str) -> Callable[[str], str | None] | None:
    with needs_extra("languages"):
        from simplemma.strategies import DictionaryLookupStrategy
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES
    code = "hbs" if code in ("bs", "hr", "sr") else code
    lookup = DictionaryLookupStrategy()
    return (lambda word: lookup.get_lemma(word, code)) if code in SUPPORTED_LANGUAGES else None


def caseless(word: str) -> str:
    """The key that a word shares with all that it becomes in capitals and back.

    >>> caseless("Straße") == caseless("STRASSE"), caseless("İzmir") == caseless("izmir")
    (True, True)
    """
    if word.isascii():
        return fold(word)
    plain = unicodedata.normalize("NFC", fold(word).casefold().replace("i\u0307", "i"))
    return plain.replace("ı", "i")
