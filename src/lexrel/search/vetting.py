"""What never goes into a rule, however likely a synonym it is."""

from __future__ import annotations

from lexrel.language.english import is_function_word
from lexrel.language.words import fold
from lexrel.lexicon.concepts import COARSE
from lexrel.model.tables import Tables
from lexrel.search.analysis import keeps_its_meaning


def may_stand_for(tables: Tables, word: str, other: str) -> bool:
    """Not the word's own head, nor a phrase that has the word already, nor a coarse term."""
    is_head = " " in fold(word) and fold(other) in tables.grammar.possible_heads(word)
    has_word = f" {fold(word)} " in f" {fold(other)} "
    return is_content(other) and not (is_head or has_word or may_be_coarse(tables, other))


def is_content(term: str) -> bool:
    """In lower case, *OR* for Oregon is a function word too."""
    return keeps_its_meaning(term) and not is_function_word(term)


def may_be_coarse(tables: Tables, term: str) -> bool:
    """In any of its senses, since a search engine matches all of them."""
    senses, rows = tables.graph.senses, tables.vocabulary.variants(term)
    return any(senses.registers[own] == COARSE for row in rows for own in senses.of_word(row))
