"""The words of the model to be: one row for each entry of the lexicon, candidate and vector."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from lexrel.arrays import Array
from lexrel.language.language import Language
from lexrel.language.lookup import WordList
from lexrel.language.words import fold
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.links import renumbered
from lexrel.training.lemmas import find_lemmas

_WORDLIKE = re.compile(r"[^\W\d_][^\d\x00-\x1f!-&(-,./:-@\[-^`{-~\ufffd]*(?<![-'_])")
_spaced = partial(re.compile(r"[ _-]+").sub, " ")
_RAREST = 1_000_000
_ENDINGS, _LONGEST_ENDING = 12, 4


@dataclass
class Inventory:
    words: list[str]
    lexicon: Lexicon  # renumbered to these rows, of which its words are the first
    answerable: Array  # whether a word may be predicted
    commonness: Array  # 0 to 1; 0 where nothing tells
    inflected: Array | int = 0  # whether a word is also a form of another, as *hours* is
    language: Language = field(default_factory=Language)
    lemmas: Array | None = None  # each word's row, in a language other than English

    @classmethod
    def of(
        cls,
        lexicon: Lexicon,
        ranked: Sequence[str],
        vector_rows: Array | None,
        candidates: Sequence[str] | None,
    ) -> Inventory:
        """`ranked` words come commonest first; variants that share a vector's row are one word."""
        lexicon = _one_spelling_each(lexicon)
        key_of = {word: fold(word) for word in lexicon.words}
        known = set(key_of.values())
        for word in candidates or ():
            if (key := fold(word)) not in known:
                key_of[word] = key
                known.add(key)
        answerable = [True] * len(key_of)
        rank: dict[str, int] = {}
        first: dict[str, int] = {}
        rows = range(len(ranked)) if vector_rows is None else vector_rows.tolist()
        for place, word in enumerate(ranked):
            rank.setdefault(word, place)
            variant = first.setdefault(key := fold(word), place)
            if word not in key_of and (rows[variant] != rows[place] or key not in known):
                answerable.append(key not in known and bool(_WORDLIKE.fullmatch(word)))
                key_of[word] = key
                known.add(key)
        if candidates is not None:
            wanted = {fold(word) for word in candidates}
            answerable = [key in wanted for key in key_of.values()]
        places = [rank.get(word, first.get(key, _RAREST)) for word, key in key_of.items()]
        commonness = 1 - np.log1p(np.minimum(places, _RAREST) / 10) / np.log1p(_RAREST / 10)
        return cls(list(key_of), lexicon, np.array(answerable), commonness.astype(np.float32))

    def find(self, words: Sequence[str]) -> Array:
        """Each word's row: as typed, else folded, else -1."""
        return self._lookup.find_all(words)

    def note_inflections(self, forms: Mapping[str, Mapping[str, str]]) -> None:
        texts = {text for lemma, own in forms.items() for text in own.values() if text != lemma}
        self.inflected = np.array([word in texts for word in self.words]) if texts else 0

    def note_lemmas(self) -> None:
        """A form of another word is no answer, unless the lexicon has it."""
        entries = len(self.lexicon.words)
        self.lemmas = find_lemmas(self.words, entries, self.language)
        self.inflected = self.lemmas != np.arange(len(self.words))
        self.answerable[entries:] &= ~self.inflected[entries:]

    @cached_property
    def plainness(self) -> Array:
        """0 to 5, on a log scale: how much the lexicon's definitions use each word."""
        uses = Counter(re.findall(r"\w+", " ".join(s.gloss for s in self.lexicon.senses).lower()))
        return np.log1p([uses[word] for word in self.words], dtype=np.float32).clip(0, 5)

    @cached_property
    def lengths(self) -> Array:
        """On a log scale."""
        return np.log1p([len(word) for word in self.words], dtype=np.float32)

    @cached_property
    def word_forms(self) -> Array:
        """Shape (words, n): how common each word is with, and without, each usual ending.

        In any language with endings, that tells a noun from its plural, and from a verb.
        """
        row_of, found = self._lookup.exact, defaultdict(list)
        for word, row in row_of.items():
            for cut in range(max(len(word) - _LONGEST_ENDING, 3), len(word)):
                if word[:cut] in row_of:
                    found[word[cut:]].append((row, row_of[word[:cut]]))
        forms = np.zeros((len(self.words), 2, _ENDINGS), np.float32)
        for column, pairs in enumerate(sorted(found.values(), key=len, reverse=True)[:_ENDINGS]):
            longer, stems = np.array(pairs).T
            forms[stems, 0, column], forms[longer, 1, column] = self.commonness[[longer, stems]]
        return forms.reshape(len(forms), -1)

    @cached_property
    def _lookup(self) -> WordList:
        return WordList(self.words)


def _one_spelling_each(lexicon: Lexicon) -> Lexicon:
    """Join entries that differ only in separators, such as ice cream and ice-cream."""
    first: dict[str, tuple[int, str]] = {}
    entry = [
        first.setdefault(_spaced(word) if "-" in word or "_" in word else word, (len(first), word))
        for word in lexicon.words
    ]
    if len(first) == len(entry):
        return lexicon
    rows = np.array([row for row, _ in entry], np.int32)
    spelling = {old: new for old, (_, new) in zip(lexicon.words, entry, strict=True) if old != new}

    moved = {name: renumbered(links, rows) for name, links in lexicon.statements.items()}
    senses = [
        sense
        if spelling.keys().isdisjoint(sense.words)
        else sense._replace(words=tuple(spelling.get(word, word) for word in sense.words))
        for sense in lexicon.senses
    ]
    words = [word for _, word in first.values()]
    return replace(lexicon, words=words, statements=moved, senses=senses)
