"""Where a model's concepts lie among the sense vectors of the shipped encoder."""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array
from lexrel.model.tables import Tables
from lexrel.query.senses import gloss
from lexrel.vectors import definitions
from lexrel.vectors.shipped import ShippedEncoder


class ConceptVectors:
    """A concept whose definition the encoder does not know is encoded when it is first needed."""

    def __init__(self, tables: Tables, encoder: ShippedEncoder) -> None:
        self._tables, self._encoder = tables, encoder
        self._codes, self._is_ready = definitions.look_up(tables.graph.senses.definitions.all)

    def __getitem__(self, concepts: Array) -> Array:
        """Rows of about length 1."""
        missing = concepts[~self._is_ready[concepts]]
        if len(missing):
            missing = np.unique(missing)
            glosses = [gloss(self._tables, concept) for concept in missing.tolist()]
            self._codes[missing] = definitions.as_codes(self._encoder.read(glosses).sense)
            self._is_ready[missing] = True
        vectors: Array = self._codes[concepts] / np.float32(definitions.SCALE)
        return vectors
