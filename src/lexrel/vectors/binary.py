"""word2vec's binary format: a word, a space, float32 numbers, and perhaps a newline."""

from __future__ import annotations

from typing import BinaryIO

from lexrel.errors import FileError
from lexrel.files import StrPath

_CHUNK = 1 << 22
_MAX_WORD_BYTES = 4096


def read_binary(
    stream: BinaryIO, path: StrPath, dimensions: int, most: int
) -> tuple[list[bytes], bytearray]:
    """The words, and their vectors as float32 bytes. Stops soon after `most` words."""
    size = 4 * dimensions
    words: list[bytes] = []
    values, data, at = bytearray(), stream.read(_CHUNK), 0
    newlines = _ends_records_with_newlines(data, size)
    while len(words) <= most:
        if len(data) - at < size + 2 * _MAX_WORD_BYTES:
            data, at = data[at:] + stream.read(_CHUNK), 0
            if len(data) < size and not data.strip():
                break
        limit = at + _MAX_WORD_BYTES
        space = data.find(b" ", at + 1, limit)
        # Only a closing newline can show that a space belongs to the word.
        while newlines and space >= 0 and data[space + size + 1 : space + size + 2] not in b"\n":
            space = data.find(b" ", space + 1, limit)
        if space < 0 or space + size >= len(data):
            raise FileError(path, f"is cut off or damaged at word {len(words) + 1}; get it again")
        words.append(data[at:space].lstrip(b"\n"))
        values += data[space + 1 : space + size + 1]
        at = space + size + 1 + newlines
    return words, values


def _ends_records_with_newlines(data: bytes, size: int) -> bool:
    """No word starts with a newline, so one just after the first vector ends that record."""
    space = data.find(b" ", 1)
    return data[space + size + 1 : space + size + 2] == b"\n"
