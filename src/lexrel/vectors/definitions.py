"""The sense vectors that the shipped encoder learned for the definitions that it was tuned on.

They know a concept from its tagged sentences too, so they are better than an encoded definition.
"""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lexrel.arrays import Array, unit
from lexrel.files import reading

FILE = Path(__file__).parents[1] / "data" / "english-senses.npz"
SCALE = 48  # codes in a length of 1; so few compress well, and are fine enough


def look_up(definitions: Sequence[str]) -> tuple[Array, Array]:
    """Each definition's vector as int8 codes, and whether it has one."""
    with reading(FILE, "lexrel's sense vectors"), np.load(FILE) as stored:
        keys, codes = stored["keys"], stored["codes"]
    wanted = _keys(definitions)
    places = keys.searchsorted(wanted).clip(max=len(keys) - 1)
    return codes[places], keys[places] == wanted


def save(definitions: Sequence[str], vectors: Array, path: Path) -> None:
    """Concepts with the same definition share the mean of their vectors."""
    keys, places = np.unique(_keys(definitions), return_inverse=True)
    sums = np.zeros((len(keys), vectors.shape[1]), np.float32)
    np.add.at(sums, places, vectors)
    np.savez_compressed(path, keys=keys, codes=as_codes(sums))


def as_codes(vectors: Array) -> Array:
    codes: Array = np.rint(SCALE * unit(vectors)).astype(np.int8)
    return codes


def _keys(definitions: Sequence[str]) -> Array:
    return np.array([zlib.crc32(text.encode()) for text in definitions], np.uint32)
