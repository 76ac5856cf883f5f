"""Text vector files: word2vec, GloVe and fastText .vec. A line is a word, then its numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from statistics import median
from typing import Any, BinaryIO

import numpy as np

from lexrel.arrays import Array
from lexrel.errors import FileError
from lexrel.files import MAX_LINE_BYTES, StrPath
from lexrel.jit import inline, kernel
from lexrel.threads import thread_map

_POWERS = 10.0 ** np.arange(-308, 309)
_SHORT_FRACTION = re.compile(rb"\d*\.\d{1,2}")
_NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_NEWLINE, _SPACE, _PLUS, _MINUS, _POINT, _ZERO, _E = b"\n +-.0e"


def read_text(
    stream: BinaryIO, path: StrPath, dimensions: int, first_line: int, most: int
) -> tuple[list[bytes], Array]:
    """The words, and their vectors. Stops soon after `most` words."""
    words: list[bytes] = []
    values, line = bytearray(), first_line
    parse = partial(_parse_chunk, dimensions=dimensions)
    for found, matrix, lines, bad in thread_map(parse, _chunks(stream, path), None):
        line += lines
        if bad is not None:
            raise FileError(path, _diagnose(bad, dimensions), line)
        words += found
        values += matrix.data
        if len(words) > most:
            break
    return words, np.frombuffer(values, np.float32).reshape(-1, dimensions)


def _chunks(stream: BinaryIO, path: StrPath) -> Iterator[bytes]:
    """Whole lines. Only the last line of a chunk can be too long."""
    while chunk := stream.read(MAX_LINE_BYTES):
        rest = stream.readline(MAX_LINE_BYTES + 1)
        begun = len(chunk) - chunk.rfind(b"\n") - 1
        if begun + len(rest.removesuffix(b"\n")) > MAX_LINE_BYTES:
            raise FileError(path, "has a line of over 1 MB; is it a vector file?")
        yield chunk + (rest if rest.endswith(b"\n") else rest + b"\n")


def _parse_chunk(chunk: bytes, dimensions: int) -> tuple[list[bytes], Array, int, bytes | None]:
    """The words and vectors before any bad line, how many lines those took, and that line."""
    most = len(chunk) // (2 * dimensions) + 1  # untouched pages cost nothing
    matrix, bounds = np.empty((most, dimensions), np.float32), np.empty((most, 2), np.int64)
    text = np.frombuffer(chunk, np.uint8)
    words: list[bytes] = []
    start = lines = 0
    while True:
        rows, more_lines, stop = _parse_lines(text, start, matrix[len(words) :], bounds, _POWERS)
        words += [chunk[first:last] for first, last in bounds[:rows].tolist()]
        lines += more_lines
        if stop >= len(chunk):
            return words, matrix[: len(words)], lines, None
        line = chunk[stop : chunk.index(b"\n", stop)]
        word, *numbers = line.rsplit(None, dimensions)
        if len(numbers) < dimensions or not _is_numbered_word(word, numbers):
            return words, matrix[: len(words)], lines, line
        matrix[len(words)] = list(map(float, numbers))
        words.append(word)
        start, lines = stop + len(line) + 1, lines + 1


def _is_numbered_word(word: bytes, numbers: list[bytes]) -> bool:
    """Whether a line with one fraction too many is a word such as `web 2.0`, and not damage.

    That fraction has to look unlike a vector's: it has no sign and few decimals, and either is 1 or
    more, or is far shorter than the numbers after it.
    """
    extra = list(filter(_NUMBER.fullmatch, word.split()[1:]))
    if len(extra) != 1 or not all(map(_NUMBER.fullmatch, numbers)):
        return False
    (fraction,) = extra
    is_far_shorter = len(fraction) + 2 <= median(map(len, numbers))
    return bool(_SHORT_FRACTION.fullmatch(fraction)) and (float(fraction) >= 1 or is_far_shorter)


def _diagnose(line: bytes, dimensions: int) -> str:
    word, *fields = line.decode(errors="replace").split()
    if any(field.lower().lstrip("+-") in ("nan", "inf", "infinity") for field in fields):
        return f"the vector of {word[:40]!r} has NaN or infinity; remove the line or retrain"
    return (
        f"expected a word and {dimensions} numbers, but {word[:40]!r} has {len(fields)} fields "
        "after it or one that is no number; the file is cut off or damaged, so get it again"
    )


@kernel
def _parse_lines(
    text: Array, start: int, matrix: Array, bounds: Array, powers: Array
) -> tuple[int, int, int]:
    """Fill rows until a bad line. Returns the rows and lines read, and the byte reached."""
    rows = lines = 0
    while start < len(text):
        at, end, blank, decimal = start, -1, True, False
        # A word may hold spaces: try each gap in turn as the one that ends it.
        while text[at] != _NEWLINE and end < 0 and not decimal:
            if text[at] <= _SPACE:
                while text[at + 1] <= _SPACE and text[at + 1] != _NEWLINE:
                    at += 1
                end = _parse_numbers(text, at + 1, matrix[rows], powers)
                decimal = end == -2
            blank &= text[at] <= _SPACE
            at += 1
        if end >= 0:
            bounds[rows, 0], bounds[rows, 1] = start, at - 1
            rows += 1
        elif not blank or decimal:
            break
        start = max(end, at) + 1
        lines += 1
    return rows, lines, start


@kernel
def _parse_numbers(text: Array, start: int, row: Array, powers: Array) -> int:
    """Fill `row` and return where the line ends.

    If the rest of the line is not just that many numbers, return -1; or -2 if it starts with a
    decimal fraction, which is more often a sign of a damaged vector than part of a word.
    """
    at, failure = start, -1
    for column in range(len(row)):
        negative, first = _sign(text, at)
        at, digits, exponent = _digits(text, first, 0)
        if _byte(text, at) == _POINT:
            point, first = at, first + 1
            at, digits, dropped = _digits(text, at + 1, digits)
            exponent -= at - point - 1 - dropped
        if at == first:
            return failure
        if _byte(text, at) | 32 == _E:
            shrinks, first = _sign(text, at + 1)
            at, power, _ = _digits(text, first, 0)
            exponent += -power if shrinks else power
        if at == first or _byte(text, at) > _SPACE:
            return failure
        if column == 0 and exponent < 0:
            failure = -2
        row[column] = (1 - 2 * negative) * digits * powers[min(max(exponent, -308), 308) + 308]
        while _byte(text, at) <= _SPACE and _byte(text, at) != _NEWLINE:
            at += 1
    return at if _byte(text, at) == _NEWLINE else failure


@inline
def _byte(text: Array, at: int) -> Any:
    return np.int64(text[np.uint64(at)])  # an unsigned index compiles to faster code


@inline
def _sign(text: Array, at: int) -> tuple[bool, int]:
    """Whether a minus stands at `at`, and where the digits start."""
    negative = _byte(text, at) == _MINUS
    return negative, at + (negative | (_byte(text, at) == _PLUS))


@inline
def _digits(text: Array, at: int, value: int) -> tuple[int, int, int]:
    """Append a run of digits to `value`. Returns its end, the value, and how many did not fit."""
    dropped = 0
    while _ZERO <= _byte(text, at) <= _ZERO + 9:
        if value < 10**17:
            value = value * 10 + _byte(text, at) - _ZERO
        else:
            dropped += 1
        at += 1
    return at, value, dropped
