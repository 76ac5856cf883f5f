"""Inflected forms, stored as each lemma's rules for swapping one ending for another."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os.path import commonprefix
from typing import TYPE_CHECKING

import numpy as np

from lexrel.arrays import Array
from lexrel.language.words import POS_BITS, pos_mask

if TYPE_CHECKING:
    from lexrel.model.vocabulary import Vocabulary


@dataclass
class Inflections:
    """A form is named for its part of speech and its use, as in `verb:past`.

    A rule is `"y>ied"`, or a template such as `"more {}"`. A verb phrase inflects its first word,
    and a noun phrase its last.
    """

    paradigms: list[dict[str, str]]  # form: rule
    paradigm_of: Array  # for each word
    tails: dict[str, list[str]]  # for each ending, what a lemma may have in its place

    @classmethod
    def of(cls, words: Sequence[str], forms: Mapping[str, Mapping[str, str]]) -> Inflections:
        numbers: dict[tuple[tuple[str, str], ...], int] = {(): 0}
        chosen = []
        for word in words:
            rules = tuple((form, _rule(word, text)) for form, text in forms.get(word, {}).items())
            chosen.append(numbers.setdefault(rules, len(numbers)))
        tails: dict[str, list[str]] = {}
        for rule in sorted({rule for rules in numbers for _, rule in rules}):
            tail, _, ending = rule.partition(">")
            if ending:
                tails.setdefault(ending, []).append(tail)
        paradigm_of = np.array(chosen, np.min_scalar_type(len(numbers)))
        return cls([dict(rules) for rules in numbers], paradigm_of, tails)

    def inflect(self, word: str, form: str, vocabulary: Vocabulary) -> str | None:
        """None where the word has no such form."""
        parts = word.split(" ")
        if len(parts) > 1 and form.startswith("adj"):
            return None
        at = 0 if form.startswith("verb") else -1
        rule = self._rules(vocabulary.find(parts[at])).get(form)
        if rule is None or "{}" in rule:
            return rule and rule.replace("{}", word)
        parts[at] = _applied(rule, parts[at])
        return " ".join(parts)

    def analyse(self, word: str, vocabulary: Vocabulary) -> list[tuple[int, str]]:
        """Each lemma's row and form that spell `word`, which is folded."""
        parts = word.split(" ")
        guesses = [
            (stem, " ".join([*parts[:at], stem, *parts[at + 1 :]]))
            for at in {0, len(parts) - 1}
            for start in range(len(parts[at]))
            for tail in self.tails.get(parts[at][start:], ())
            if (stem := parts[at][:start] + tail)
        ]
        if len(parts) == 2:  # a template may have put a word in front, as in more careful
            guesses.append((parts[1], parts[1]))
        found: dict[tuple[int, int], str] = {}
        for stem, lemma in guesses:
            if lemma != word and (row := vocabulary.find(lemma)) >= 0:
                allowed = POS_BITS if stem == lemma else vocabulary.flags.data[row]
                for form in self._rules(row if stem == lemma else vocabulary.find(stem)):
                    pos = form_pos(form) & allowed
                    if pos and self.inflect(lemma, form, vocabulary) == word:
                        found.setdefault((row, pos), form)  # cried is a past, not also a participle
        return [(row, form) for (row, _), form in found.items()]

    def forms(self, word: str, row: int) -> list[str]:
        """The inflections of the one word at `row`."""
        return [_applied(rule, word) for rule in self._rules(row).values() if "{}" not in rule]

    def _rules(self, row: int) -> dict[str, str]:
        return self.paradigms[self.paradigm_of.data[row]] if row >= 0 else {}


def form_pos(form: str) -> int:
    return pos_mask(form.partition(":")[0])


def _applied(rule: str, lemma: str) -> str:
    tail, _, ending = rule.partition(">")
    return lemma.removesuffix(tail) + ending


def _rule(lemma: str, text: str) -> str:
    if text.endswith(" " + lemma):
        return text.removesuffix(lemma) + "{}"
    # One shared letter stays in the rule, so that few lemmas are tried for an ending.
    stem = max(len(commonprefix([lemma, text])) - 1, 0)
    return f"{lemma[stem:]}>{text[stem:]}"
