"""A corpus's co-occurrence counts, kept on disk."""

from __future__ import annotations

import json
import shutil
import zlib
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from lexrel.arrays import Array, offsets_of
from lexrel.corpus.pairs import PairTable
from lexrel.errors import FileError
from lexrel.files import StrPath, atomic, reading
from lexrel.folders import COUNTS_MANIFEST
from lexrel.jit import kernel

_VERSION = 1
_BLOCK = 1 << 20  # pairs


class Counts:
    """How often each word occurs, commonest first, and each pair of words within a window.

    `Counts(folder)` opens what `save` or `lexrel count` wrote.
    """

    def __init__(self, folder: StrPath, owner: object = None) -> None:
        self.folder, self._owner = Path(folder), owner  # `owner` keeps a temporary folder alive
        with reading(folder, "a folder of counts"):
            facts = json.loads((self.folder / COUNTS_MANIFEST).read_bytes())
            if facts["version"] > _VERSION:
                raise FileError(folder, "was written by a newer lexrel; upgrade, or count again")
            self.words: list[str] = facts["words"]
            self.frequencies = np.array(facts["frequencies"], np.float64)
            self.tokens: int = facts["tokens"]
            self.window: int = facts["window"]
            self.notes: dict[str, int] = facts["notes"]
            self.checksums: list[int] = facts["checksums"]
            self._offsets = offsets_of(facts["row_sizes"])
            self.pairs = int(self._offsets[-1])
            self._check()

    def _check(self) -> None:
        """The kernels trust the counts, so nothing wrong may reach them."""
        sound = len(self.words) == len(self.frequencies) == len(self._offsets) - 1
        sound &= bool((np.diff(self._offsets) >= 0).all() and (self.frequencies > 0).all())
        sound &= bool((np.diff(self.frequencies) <= 0).all())
        sums = [0, 0]
        for _, table in self.blocks():
            sums = _carried(sums, table)
            sound &= len(table.columns) == len(table.values) == table.offsets[-1]
            sound &= table.columns.view(np.uint32).max(initial=0) < len(self.words)
        if not sound or sums != self.checksums:
            raise ValueError("its checksum is wrong")

    @staticmethod
    def write(folder: Path, tables: Iterable[PairTable], **facts: Any) -> None:
        """Store consecutive blocks of rows."""
        folder.mkdir()
        sizes: list[int] = []
        with (folder / "columns").open("wb") as columns, (folder / "values").open("wb") as values:
            sums = [0, 0]
            for table in tables:
                sizes += np.diff(table.offsets).tolist()
                columns.write(table.columns.data)
                values.write(table.values.data)
                sums = _carried(sums, table)
        facts |= {"version": _VERSION, "row_sizes": sizes, "checksums": sums}
        (folder / COUNTS_MANIFEST).write_text(json.dumps(facts))

    def blocks(self) -> Iterator[tuple[int, PairTable]]:
        """The pairs with `word <= context`, a few rows at a time, each with its first row."""
        for first, last in row_blocks(self._offsets, _BLOCK):
            offsets = self._offsets[first : last + 1]
            where = {"count": offsets[-1] - offsets[0], "offset": 4 * offsets[0]}
            columns = np.fromfile(self.folder / "columns", "<i4", **where)
            values = np.fromfile(self.folder / "values", "<f4", **where)
            yield first, PairTable(offsets - offsets[0], columns, values)

    def times(self, weights: Array) -> Array:
        """The product of the whole symmetric table with a vector."""
        product = np.zeros(len(self.words))
        for first, table in self.blocks():
            _add_product(first, *table, weights, product)
        return product

    def save(self, folder: StrPath) -> None:
        with atomic(folder) as scratch:
            shutil.copytree(self.folder, scratch)

    def __repr__(self) -> str:
        return f"<Counts: {self.tokens:,} tokens, {len(self.words):,} words, {self.pairs:,} pairs>"


def _carried(sums: list[int], table: PairTable) -> list[int]:
    return [zlib.crc32(table.columns.data, sums[0]), zlib.crc32(table.values.data, sums[1])]


def row_blocks(offsets: Array, size: int) -> list[tuple[int, int]]:
    """Runs of rows that hold about `size` entries."""
    cuts = np.searchsorted(offsets, np.arange(size, offsets[-1], size))
    return list(pairwise(np.unique([0, *cuts, len(offsets) - 1]).tolist()))


@kernel
def _add_product(
    first: int, offsets: Array, columns: Array, values: Array, weights: Array, product: Array
) -> None:
    for row in range(len(offsets) - 1):
        word, total = first + row, 0.0
        for at in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
            context = np.uint32(columns[at])
            total += values[at] * weights[context] * (context != word)
            product[context] += values[at] * weights[word]
        product[word] += total
