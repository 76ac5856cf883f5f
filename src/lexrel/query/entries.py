"""Where a text stands in a model's vocabulary and graph."""

from __future__ import annotations

from typing import NamedTuple

from lexrel.language.words import tidy
from lexrel.model.tables import Tables
from lexrel.query.lookup import Lookup
from lexrel.query.senses import find_sense


class Entry(NamedTuple):
    headword: str  # without the text's inflection
    node: int  # that of the sense, if one was asked for, or else that of the word
    is_inflected: bool


def find_entries(tables: Tables, text: str, sense_id: str | None = None) -> list[Entry]:
    """The words of the vocabulary that a text may be, likeliest first, or the one with a sense."""
    readings = Lookup(tables).readings(tidy(text))
    if readings and sense_id is not None:
        reading, sense = find_sense(tables, readings, sense_id)
        return [Entry(reading.text, tables.graph.words + sense, bool(reading.form))]
    readings.sort(key=lambda reading: -reading.weight)
    return [Entry(reading.text, reading.row, bool(reading.form)) for reading in readings]
