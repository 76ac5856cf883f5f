"""`read_vectors`: recognise a vector file's format and call its reader."""

from __future__ import annotations

import re
from pathlib import Path
from statistics import mode

import numpy as np

from lexrel.errors import FileError, LexrelError, needs_extra
from lexrel.files import MAX_LINE_BYTES, StrPath, open_binary, peek
from lexrel.language.words import MAX_WORD_LENGTH
from lexrel.vectors.binary import read_binary
from lexrel.vectors.vectors import FLORET_PROBLEM, Vectors

MAX_DIMENSIONS = 16_384
MAX_WORDS = 10_000_000

_BOM = b"\xef\xbb\xbf"
_HEADER = re.compile(rb"\s*(\d{1,15})[ \t]+(\d{1,15})[ \t\r]*\n")
_NUMBER = re.compile(rb"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|nan|inf)", re.IGNORECASE)
# Rows, dimensions, the least and most letters, hashes, a seed, and the marks of a word's two ends.
_FLORET_HEADER = re.compile(rb"(\d+ ){6}[^\d\s]+ [^\d\s]+\s*\n")
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1f]")
_NOT_READ = {
    b"\xba\x16\x4f\x2f": "is a fastText .bin model, which lexrel does not read; use its .vec file",
    b"\x80": "is a pickle, which lexrel never opens; load it with gensim and pass the KeyedVectors",
    b"\x89HDF": "is HDF5, which lexrel does not read; use the text form of these vectors",
    b"\x93NUMPY": "is a NumPy array without words; use lexrel.Vectors(words, matrix)",
    b"\x1f\x8b": "is compressed with gzip; add .gz to its name",
    b"\xff\xfe": "is UTF-16; save it as UTF-8",
}


def read_vectors(path: StrPath, *, language: str | None = None) -> Vectors:
    """Read word2vec text or binary, GloVe, fastText .vec, or a spaCy model folder.

    Of a repeated word the first vector counts. All but word2vec binary need the extra `train`.

    Args:
        path: The file, which may be compressed, or the folder.
        language: Which of ConceptNet's keys, such as `/c/de/Haus`, to take; English by default.
    """
    path = Path(path)
    try:
        if path.is_dir():
            with needs_extra("train"):
                from lexrel.vectors.spacy import read_spacy
            return read_spacy(path)
        return _read_file(path, language or "en")
    except FileError:
        raise
    except LexrelError as error:
        raise FileError(path, str(error)) from error


def _read_file(path: Path, language: str) -> Vectors:
    start = peek(path, MAX_LINE_BYTES)
    for magic, problem in _NOT_READ.items():
        if start.startswith(magic):
            raise FileError(path, problem)
    if _FLORET_HEADER.match(start):
        raise FileError(path, FLORET_PROBLEM)
    skip = len(_BOM) if start.startswith(_BOM) else 0
    header = _HEADER.match(start, skip)
    if header:
        skip = header.end()
    counted = _count_numbers(start[skip:])
    claimed, dimensions = map(int, header.groups()) if header else (0, counted)
    if not 0 < dimensions <= MAX_DIMENSIONS:
        expected = f"a word and 1 to {MAX_DIMENSIONS:,} numbers on each line"
        raise FileError(path, f"is not a word2vec, GloVe or .vec file, which has {expected}")
    if claimed > MAX_WORDS:
        problem = f"has {claimed:,} words by its header, and the limit is {MAX_WORDS:,}"
        raise FileError(path, f"{problem}; keep its first words, and mend the header")
    most = min(2 * claimed + 1000, MAX_WORDS) if header else MAX_WORDS
    with open_binary(path, "a vector file") as stream:
        stream.read(skip)
        if header and counted != dimensions and (not counted or _CONTROL.search(start[:4096])):
            keys, table = read_binary(stream, path, dimensions, most)
        else:
            from lexrel.vectors.text import read_text

            keys, table = read_text(stream, path, dimensions, 1 + start[:skip].count(b"\n"), most)
    if len(keys) > most:
        raise FileError(path, f"has over {most:,} words; mend its header, or keep its first lines")
    if len(keys) < max(claimed - 1, 1):
        raise FileError(
            path, f"has {len(keys):,} of {claimed:,} words, so is cut off; get it again"
        )
    rows = _first_rows(keys, language)
    if not rows:
        raise FileError(
            path, f"has no usable words, or none under /c/{language}/; check the language"
        )
    return Vectors(list(rows), table, np.array(list(rows.values())))


def _count_numbers(text: bytes) -> int:
    """How many numbers the first lines end with, as a rule."""
    counts = []
    for line in text.split(b"\n", 50)[:50]:
        if fields := line.split():
            numeric = [bool(_NUMBER.fullmatch(field)) for field in reversed(fields[1:])]
            counts.append([*numeric, False].index(False))
    return mode(counts or [0])


def _first_rows(keys: list[bytes], language: str) -> dict[str, int]:
    rows: dict[str, int] = {}
    prefix = f"/c/{language}/"
    conceptnet = keys[0].startswith(b"/c/")
    for row, key in enumerate(keys):
        # A character cut in two becomes U+FFFD, so the stump cannot pass for another word.
        word = (key.rstrip(b" \t") or key).decode(errors="replace")
        if conceptnet:
            word = word[len(prefix) :].replace("_", " ") if word.startswith(prefix) else ""
        if 0 < len(word) <= MAX_WORD_LENGTH:
            rows.setdefault(word, row)
    return rows
