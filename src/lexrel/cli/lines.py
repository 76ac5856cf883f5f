"""Lines of a file or of standard input, a batch at a time."""

from __future__ import annotations

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lexrel.errors import FileError, LexrelError
from lexrel.files import MAX_LINE_BYTES
from lexrel.text import check_encoding, read_text, split_lines

BATCH = 4096
_HEADER = re.compile(
    r'"?(word|term|target)"?\s*[\t,;]\s*"?(context|sentence|text)"?\s*([\t,;].*)?', re.IGNORECASE
)


class Asked(NamedTuple):
    word: str
    context: str | None = None
    at: int | None = None
    line: int | None = None


def read_lines(source: Path, encoding: str | None) -> Iterator[list[str]]:
    """`-` is standard input, of which a batch is whatever has arrived."""
    if str(source) == "-":
        return _standard_input(encoding or "UTF-8")
    text = read_text(source, encoding)
    lines = split_lines(text.removesuffix("\n")) if text else iter(())
    return iter(lambda: list(islice(lines, BATCH)), [])


def read_contexts(source: Path, encoding: str | None) -> Iterator[list[Asked]]:
    """Each line has a word and its sentence, and after another tab perhaps its offset."""
    start = 1
    for lines in read_lines(source, encoding):
        numbered = ((number, line) for number, line in enumerate(lines, start))
        yield [
            _with_context(line, source, number)
            for number, line in numbered
            if line.strip(" \t,;") and not _HEADER.fullmatch(line.strip())
        ]
        start += len(lines)


def _with_context(line: str, source: Path, number: int) -> Asked:
    separator = re.search("\t", line) or re.search("[,;]", line)
    if not separator:
        raise FileError(source, "has no sentence; give a word, a tab and its sentence", number)
    word, _, sentence = line.partition(separator[0])
    offset = re.search(r"\t(\d{0,9})\s*$", sentence)
    sentence = sentence[: offset.start()] if offset else sentence
    if re.fullmatch(r'\s*"([^"]|"")*"\s*', sentence):  # as a spreadsheet saves it
        sentence = sentence.strip()[1:-1].replace('""', '"')
    return Asked(
        word.strip(' "'), sentence, int(offset[1]) if offset and offset[1] else None, number
    )


def _standard_input(encoding: str) -> Iterator[list[str]]:
    decoder = codecs.getincrementaldecoder(check_encoding(encoding))()
    lines_of, unfinished = io.IncrementalNewlineDecoder(decoder, translate=True), ""
    while True:
        data = os.read(sys.stdin.fileno(), 1 << 16)
        try:
            text = unfinished + lines_of.decode(data, final=not data)
        except UnicodeError:
            remedy = "name its encoding with --encoding"
            raise LexrelError(f"standard input is not {encoding}; {remedy}") from None
        *lines, unfinished = text.replace("\ufeff", "").split("\n")
        if max(map(len, [*lines, unfinished])) > MAX_LINE_BYTES:
            raise LexrelError("standard input has a line of over 1 MB; give one item a line")
        yield [*lines, unfinished] if unfinished and not data else lines
        if not data:
            return
