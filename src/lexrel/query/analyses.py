"""Every way to read a word in a sentence: each lemma, in each part of speech and form."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import log
from typing import NamedTuple

from lexrel.language.english import is_function_word
from lexrel.language.inflection import form_pos
from lexrel.language.tags import NAME, OTHER, TAGS
from lexrel.language.words import POS, POS_BITS, fold
from lexrel.model.tables import Tables
from lexrel.query.reading import Reading

_COMMONNESS_OF_E = 22  # by which a word that is e times as frequent is commoner
_NAME_IN_LOWER_CASE = log(0.02)
_NEAR_TAG, _ANY_TAG = 0.15, 1e-4  # what counts of a tag that is often confused, and of any other
_NEAR_TAGS = {
    "noun": (NAME, "noun:plural", "verb:ing", "adj"),
    "noun:plural": (NAME, "noun"),
    "verb:past": ("verb:participle",),
    "verb:participle": ("verb:past", "adj"),
    "verb:ing": ("adj", "noun"),
    "adj": ("verb:participle", "verb:ing", NAME),
    "adj:more": ("adj", "adv"),
    "adj:most": ("adj", "adv"),
    "adv": (OTHER,),
}
_FORMS = {name: [tag for tag in TAGS if tag.startswith(f"{name}:")] for name in POS}


class Analysis(NamedTuple):
    reading: Reading
    tags: list[str]  # those that it may have
    senses: list[int]
    prior: float = 0  # log-odds

    def support(self, chances: Mapping[str, float]) -> float:
        """From 0 to 1: how far the encoder's chances of the tags speak for it."""
        near = {other for tag in self.tags for other in _NEAR_TAGS.get(tag, ())} - {*self.tags}
        own, others = (sum(chances[tag] for tag in sorted(tags)) for tags in (self.tags, near))
        return own + _NEAR_TAG * others + _ANY_TAG


def analyses(tables: Tables, word: str, plain: list[Reading], pos: int) -> list[Analysis]:
    """At least one. `plain` has the word's readings without a sentence, and `pos` may be 0."""
    vocabulary, commonness = tables.vocabulary, tables.vocabulary.commonness.data
    entries = [*vocabulary.variants(word), *(r.row for r in plain if r.row >= 0 and not r.form)]
    lemmas = [reading.row for reading in plain if reading.row >= 0 and reading.form]
    if tables.inflections:
        lemmas += [row for row, _ in tables.inflections.analyse(fold(word), vocabulary)]
    rows, found = dict.fromkeys(entries + lemmas), []
    for row in rows:
        rarity = (max(commonness[other] for other in rows) - commonness[row]) / _COMMONNESS_OF_E
        for own in _of_lemma(tables, row, word, is_entry=row in entries):
            if not pos or own.reading.pos & pos:
                found.append(own._replace(prior=own.prior - rarity))
    if found:
        return found
    reading = plain[0]._replace(pos=pos, pos_is_known=True) if pos else plain[0]
    return [Analysis(reading, [t for t in TAGS if form_pos(t) & (reading.pos or POS_BITS)], [])]


def _of_lemma(tables: Tables, row: int, word: str, is_entry: bool) -> Iterator[Analysis]:
    """`is_entry` says that the word is spelled as the lemma is."""
    vocabulary, inflections, senses = tables.vocabulary, tables.inflections, tables.graph.senses
    lemma, key = vocabulary[row], fold(word)
    shown = (sense for sense in senses.of_word(row) if not senses.are_hidden[sense])
    masks = {sense: senses.pos[senses.concepts[sense]] for sense in shown}
    spelled = inflections.forms_spelled(key, row, vocabulary) if inflections else []
    if lemma != lemma.lower():
        form = "" if is_entry else spelled[0] if spelled else ""
        reading = Reading(lemma, row, vocabulary.flags.data[row] & POS_BITS, form)
        prior = _NAME_IN_LOWER_CASE * (word == word.lower())
        yield Analysis(reading, [NAME, "noun", "noun:plural", "adj"], [*masks], prior)
        return
    if is_entry and is_function_word(key) and not all(masks.values()):
        yield Analysis(Reading(lemma, row, 0), [OTHER], [s for s in masks if not masks[s]])
        masks = {sense: mask for sense, mask in masks.items() if mask}
    has_forms = inflections.table(lemma, vocabulary) if inflections and is_entry else {}
    for name, bit in POS.items():
        own = [sense for sense, mask in masks.items() if not mask or mask & bit]
        if own or (not senses.of_word(row) and vocabulary.answer_pos[row] & bit):
            reading = Reading(lemma, row, bit, pos_is_known=True)
            for form in (form for form in _FORMS[name] if form in spelled):
                yield Analysis(reading._replace(form=form), [form], own)
            if is_entry:  # without forms of its own, it may look like one, as *later* does
                tags = [name, *(form for form in _FORMS[name] if form not in has_forms)]
                yield Analysis(reading, tags, own)
