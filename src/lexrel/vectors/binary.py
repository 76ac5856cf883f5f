"""word2vec's binary format: a word, a space, float32 numbers, and perhaps a newline."""

from __future__ import annotations

import re
from typing import BinaryIO

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lexrel.arrays import Array
from lexrel.errors import FileError
from lexrel.files import StrPath

_CHUNK = 1 << 19  # small enough to stay in the processor's cache
_MAX_WORD_BYTES = 4096
_FIRST_TABLE_BYTES = 1 << 30  # a header may lie, so a larger table is grown as the words come


def read_binary(
    stream: BinaryIO, path: StrPath, dimensions: int, most: int
) -> tuple[list[bytes], Array]:
    """The words, and their vectors. Stops soon after `most` words."""
    size, data = 4 * dimensions, stream.read(_CHUNK)
    newlines = _ends_records_with_newlines(data, size)
    record, words = _record_pattern(size, newlines), list[bytes]()
    table = np.empty((min(most, _FIRST_TABLE_BYTES // size), size), np.uint8)
    while (len(data) >= size or data.strip()) and len(words) <= most:
        more = stream.read(_CHUNK)
        found = list(filter(None, record.findall(data if more else data + b"\n")))
        ends = np.cumsum(np.fromiter(map(len, found), int) + (1 + size + newlines))
        if not found or ends[-1] - newlines > len(data):
            whole = len(words) + max(len(found) - 1, 0)
            raise FileError(path, f"is cut off or damaged at word {whole + 1}; get it again")
        count = len(words) + len(found)
        if count > len(table):
            table.resize((count, size), refcheck=False)
        windows = sliding_window_view(np.frombuffer(data, np.uint8), size)
        table[len(words) : count] = windows[ends - newlines - size]
        words += [word.lstrip(b"\n") for word in found]
        data = data[ends[-1] :] + more
    table.resize((len(words), size), refcheck=False)
    return words, table.view("<f4")


def _ends_records_with_newlines(data: bytes, size: int) -> bool:
    """No word starts with a newline, so one just after the first vector ends that record."""
    space = data.find(b" ", 1)
    return data[space + size + 1 : space + size + 2] == b"\n"


def _record_pattern(size: int, newlines: bool) -> re.Pattern[bytes]:
    """It matches a record and gives its word, or else takes all the rest and gives nothing.

    A word ends at the first space that fits, so only a closing newline lets a word hold spaces.
    """
    end = b"\n" if newlines else b""
    return re.compile(rb"(.{1,%d}?) .{%d}%b|.+" % (_MAX_WORD_BYTES - 1, size, end), re.DOTALL)
