"""The senses of a query: naming them, choosing one, and giving it a vector."""

from __future__ import annotations

import re
from itertools import islice
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, unit
from lexrel.errors import LexrelError
from lexrel.language.phrases import content_weights
from lexrel.language.words import pos_name
from lexrel.lexicon.concepts import COARSE
from lexrel.lexicon.relations import ANTONYM, HYPERNYM, HYPONYM, SYNONYM
from lexrel.model.graph import IMPLIED, LISTED
from lexrel.model.routes import reached
from lexrel.model.tables import Tables
from lexrel.model.walk import Walk
from lexrel.query.reading import Reading

_MOST_NEIGHBOURS = 16  # of each kind


class Sense(NamedTuple):
    """One meaning of a word.

    Attributes:
        id: What to pass as `sense=`: the source's id of the concept.
        pos: `noun`, `verb`, `adj` or `adv`; None if the source does not say.
        definition: Empty if the source has none.
        words: Every word that has this meaning.
        confidence: The chance that this meaning is meant.
    """

    id: str
    pos: str | None
    definition: str
    words: tuple[str, ...]
    confidence: float


def sense_chances(tables: Tables, readings: list[Reading], any_register: bool) -> dict[int, float]:
    """The chance of each sense of a text's readings, likeliest first; one sense for a concept."""
    senses, found = tables.graph.senses, dict[int, tuple[float, int]]()
    for reading in readings:
        if reading.usage:  # its readings share the chance of one sense between them
            for sense, chance in zip(*(own.tolist() for own in reading.usage[:2]), strict=True):
                concept = int(senses.concepts[sense])
                found[concept] = found.get(concept, (0, 0))[0] + chance, sense
            continue
        for sense in _senses_of(tables, reading):
            if any_register or not senses.are_hidden[sense]:
                likelihood = reading.weight * float(senses.likelihoods[sense])
                found.setdefault(int(senses.concepts[sense]), (likelihood, sense))
    total = sum(likelihood for likelihood, _ in found.values())
    ordered = sorted(found.values(), key=lambda own: -own[0])
    return {sense: likelihood / total for likelihood, sense in ordered}


def describe_senses(tables: Tables, readings: list[Reading], any_register: bool) -> list[Sense]:
    """The senses of a text's readings, likeliest first. Coarse ones need `any_register`."""
    senses = tables.graph.senses

    def words_of(concept: int, sense: int) -> tuple[str, ...]:
        members = senses.of_concept(concept)
        if not any_register and senses.registers[sense] != COARSE:
            members = members[senses.registers[members] != COARSE]
        return tuple(tables.vocabulary[row] for row in senses.rows[members].tolist())

    def described(sense: int, chance: float) -> Sense:
        concept = int(senses.concepts[sense])
        pos, definition = pos_name(senses.pos[concept]), senses.definitions[concept]
        return Sense(senses.ids[concept], pos, definition, words_of(concept, sense), chance)

    return [described(*own) for own in sense_chances(tables, readings, any_register).items()]


def gloss(tables: Tables, concept: int) -> str:
    """A concept in words, for the encoder: its labels, and its definition or else its parents."""
    senses, words = tables.graph.senses, tables.vocabulary
    members = senses.of_concept(concept).tolist()
    definition = senses.definitions[concept]
    if members and not definition:
        parents = tables.graph.answers(HYPERNYM, int(senses.rows[members[0]]), members[0])
        definition = ", ".join(words[row] for row in islice(parents, _MOST_NEIGHBOURS))
    return ", ".join(words[senses.rows[sense]] for sense in members) + ": " + definition


def find_sense(tables: Tables, readings: list[Reading], sense_id: str) -> tuple[Reading, int]:
    """The first reading that has a sense of this id, and the sense's number."""
    senses = tables.graph.senses
    for reading in readings:
        for sense in _senses_of(tables, reading):
            if senses.ids[senses.concepts[sense]] == sense_id:
                return reading, sense
    ids = [sense.id for sense in describe_senses(tables, readings, any_register=False)]
    remedy = f"it has {', '.join(ids)}" if ids else "the model knows none for it"
    raise LexrelError(f"{readings[0].text!r} has no sense {sense_id!r:.80}; {remedy}")


def _senses_of(tables: Tables, reading: Reading) -> list[int]:
    senses = tables.graph.senses
    masks = ((sense, senses.pos[senses.concepts[sense]]) for sense in senses.of_word(reading.row))
    return [sense for sense, pos in masks if not pos or pos & reading.listed_pos]


def sense_vector(tables: Tables, sense: int) -> Array | None:
    """The word's vector, drawn toward what tells this sense from the word's other ones.

    The word's own vector counts as far as the sense is likely. The rest comes from the sense's
    neighbours in the graph and, for the base part, from the words of its definition.
    """
    senses, space = tables.graph.senses, tables.space
    row = int(senses.rows[sense])
    share = senses.likelihoods[sense] / senses.likelihoods[senses.of_word(row)].sum()
    own_base, own_polarity = space.split(space.vectors(np.array(row)))
    alike, opposed = (
        _neighbours_mean(tables, sense, relations)
        for relations in ((SYNONYM, HYPERNYM, HYPONYM), (ANTONYM,))
    )
    defined = _definition_mean(tables, senses.definitions[senses.concepts[sense]], row)
    base = unit(unit(space.split(alike + opposed)[0]) + unit(space.split(defined)[0]))
    polarity = unit(space.split(alike - opposed)[1])
    # A word without a vector of its own takes the rest whole.
    rest = 1 - share if own_base.any() or own_polarity.any() else 1
    parts = share * own_base + rest * base, share * own_polarity + rest * polarity
    vector = space.unit_parts(np.hstack(parts))
    return vector if vector.any() else None


def _neighbours_mean(tables: Tables, sense: int, relations: tuple[str, ...]) -> Array:
    """The sum over `relations` of each one's weighted mean vector."""
    graph, total = tables.graph, np.zeros(len(tables.space.steps), np.float32)
    start = Walk.of(0, 0, np.array([graph.words + sense]), np.ones(1, np.float32))
    for relation in relations:
        near = reached(graph, start, relation, (*LISTED, IMPLIED), _MOST_NEIGHBOURS)
        total += near.weight / max(near.weight.sum(), 1) @ tables.space.vectors(near.node)
    return total


def _definition_mean(tables: Tables, definition: str, own_row: int) -> Array:
    rows = tables.vocabulary.find_all(re.findall(r"\w{3,}", definition))
    rows = rows[(rows >= 0) & (rows != own_row)]
    weights = content_weights(tables.vocabulary.commonness[rows] / 255) ** 2
    mean: Array = weights @ tables.space.vectors(rows)
    return mean
