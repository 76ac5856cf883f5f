"""Inflected forms, stored as each lemma's rules for swapping one ending for another."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from os.path import commonprefix
from typing import TYPE_CHECKING

import numpy as np

from lexrel.arrays import Array
from lexrel.language.english import head_of
from lexrel.language.words import POS, fold, pos_mask

if TYPE_CHECKING:
    from lexrel.model.vocabulary import Vocabulary


@dataclass
class Inflections:
    """A form is named for its part of speech and its use, as in `verb:past`.

    A second spelling, which is read but never written, is named as in `verb:past/2`.

    A rule is `"y>ied"`, or a template such as `"more {}"`. A phrase without rules of its own
    inflects its head, which in a verb phrase is the first word.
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
        row = vocabulary.find(word)
        if row >= 0 and (rule := self._rules(row).get(form)) and vocabulary[row] == word:
            return _applied(rule, word)
        parts, pos = word.split(" "), form_pos(form)
        has_pos = row < 0 or vocabulary.answer_pos[row] & pos
        if len(parts) == 1 or pos == POS["adj"] or not has_pos:
            return None
        at = 0 if pos == POS["verb"] else head_of(parts)
        head = self.inflect(parts[at], form, vocabulary)
        return head and " ".join([*parts[:at], head, *parts[at + 1 :]])

    def analyse(self, word: str, vocabulary: Vocabulary) -> list[tuple[int, str]]:
        """Each lemma's row and form that spell `word`, which is folded."""
        parts = word.split(" ")
        stems = [
            [
                part[:end] + tail
                for end in range(len(part))
                for tail in self.tails.get(part[end:], ())
            ]
            for part in parts
        ]
        guesses = [
            " ".join([*parts[:at], stem, *parts[at + 1 :]])
            for at, own in enumerate(stems)
            for stem in own
        ]
        if parts[1:-1] == ["and"]:  # both may be inflected: copied and pasted
            guesses += map(" and ".join, product(stems[0], stems[-1]))
        guesses.append(" ".join(parts[1:]))  # a template may put a word in front: more careful
        found: dict[tuple[int, int], str] = {}
        for lemma in dict.fromkeys(guesses):
            for row in vocabulary.rows_folding_to(lemma) if lemma and lemma != word else ():
                for form in self.forms_spelled(word, row, vocabulary):
                    found.setdefault((row, form_pos(form)), form)  # cried is only a past
        return [(row, form) for (row, _), form in found.items()]

    def forms_spelled(self, key: str, row: int, vocabulary: Vocabulary) -> list[str]:
        """The forms of the word at `row` that fold to `key`."""
        word = vocabulary[row]
        if " " in word:
            texts = self.table(word, vocabulary)
        else:
            texts = {form: _applied(rule, word) for form, rule in self._rules(row).items()}
        return [form.partition("/")[0] for form, text in texts.items() if fold(text) == key]

    def table(self, word: str, vocabulary: Vocabulary) -> dict[str, str]:
        """All the forms that a word or phrase has, by name."""
        forms = ((form, self.inflect(word, form, vocabulary)) for form in self._forms)
        return {form: text for form, text in forms if text}

    def forms(self, word: str, row: int) -> list[str]:
        """The inflections of the one word at `row`."""
        return [_applied(rule, word) for rule in self._rules(row).values() if "{}" not in rule]

    @cached_property
    def _forms(self) -> list[str]:
        return list(dict.fromkeys(form for rules in self.paradigms for form in rules))

    def _rules(self, row: int) -> dict[str, str]:
        return self.paradigms[self.paradigm_of.data[row]] if row >= 0 else {}


def form_pos(form: str) -> int:
    return pos_mask(form.partition(":")[0])


def _applied(rule: str, lemma: str) -> str:
    if "{}" in rule:
        return rule.replace("{}", lemma)
    tail, _, ending = rule.partition(">")
    return lemma.removesuffix(tail) + ending


def _rule(lemma: str, text: str) -> str:
    if text.endswith(" " + lemma):
        return text.removesuffix(lemma) + "{}"
    # One shared letter stays in the rule, so that few lemmas are tried for an ending.
    stem = max(len(commonprefix([lemma, text])) - 1, 0)
    return f"{lemma[stem:]}>{text[stem:]}"
