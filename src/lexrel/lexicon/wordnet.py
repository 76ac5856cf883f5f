"""A WordNet database folder, as wndb(5WN) describes it."""

from __future__ import annotations

import re
from collections import defaultdict
from itertools import chain, compress
from pathlib import Path

import numpy as np

from lexrel.arrays import Array
from lexrel.errors import FileError
from lexrel.files import read_bytes
from lexrel.lexicon.synsets import Synsets, Wordnet

_FILES = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_SENSE_KEY_POS = dict(zip("12345", "nvara", strict=True))
# Each pointer's WN-LMF name. Those that only mirror another (~, %p) are left out.
_POINTERS = {
    "!": "antonym",
    "@": "hypernym",
    "@i": "hypernym",
    "#p": "holo_part",
    "&": "similar",
    "$": "also",
    "^": "also",
    "+": "derivation",
    "\\": "pertainym",
    "<": "participle",
    ";u": "exemplifies",
}


def read_wordnet(folder: Path) -> Wordnet:
    if (folder / "dict").is_dir():
        folder /= "dict"
    if not any((folder / f"data.{name}").exists() for name in _FILES):
        raise FileError(folder, "has no data.noun; name a WordNet database folder, or one file")
    synsets, counts = Synsets("en"), _sense_counts(folder / "cntlist.rev")
    numbers: dict[str, dict[str, int]] = {pos: {} for pos in _FILES.values()}
    pointers: list[list[str]] = []  # for each synset, four fields a pointer
    for name, pos in _FILES.items():
        senses, path = _sense_order(folder / f"index.{name}"), folder / f"data.{name}"
        for number, line in _entries(path):
            numbers[pos][line.partition(" ")[0]] = len(pointers)
            try:
                pointers.append(_add_synset(synsets, line, pos, senses, counts[pos]))
            except (ValueError, IndexError):
                raise FileError(path, "is not a whole synset; get the file again", number) from None
    return Wordnet(synsets, *_resolved(pointers, numbers | {"s": numbers["a"]}))


def _add_synset(
    synsets: Synsets,
    line: str,
    pos: str,
    senses: dict[str, list[str]],
    counts: dict[tuple[str, int], int],
) -> list[str]:
    """Returns the fields of its pointers."""
    head, gloss = line.split("|", 1)
    fields = head.split()
    offset, end = fields[0], 4 + 2 * int(fields[3], 16)
    members = []
    for word in fields[4:end:2]:
        if pos == "a":
            word = word.partition("(")[0]  # a marker of position, as in galore(ip)
        lemma = word.lower()
        order = senses.get(lemma, ())
        rank = order.index(offset) + 1 if offset in order else 1
        members.append(word.replace("_", " "))
        synsets.uses.append(counts.get((lemma, rank), 0) + 1 / rank)
    synsets.add(f"{offset}-{pos}", members, pos, gloss.strip())
    last = end + 4 * int(fields[end])
    if not end <= last < len(fields):
        raise ValueError
    return fields[end + 1 : last + 1]


def _resolved(pointers: list[list[str]], numbers: dict[str, dict[str, int]]) -> tuple[Array, Array]:
    """The kinds and rows of the pointers that matter."""
    fields = list(chain.from_iterable(pointers))
    wanted = [symbol in _POINTERS for symbol in fields[::4]]
    symbols, offsets, files, places = (list(compress(fields[at::4], wanted)) for at in range(4))
    sources = np.repeat(np.arange(len(pointers)), [len(own) // 4 for own in pointers])[wanted]
    targets = [numbers[pos].get(offset, -1) for offset, pos in zip(offsets, files, strict=True)]
    x, y = np.frombuffer(bytes.fromhex("".join(places)), np.uint8).reshape(-1, 2).T.astype(int) - 1
    kinds = np.array([_POINTERS[symbol] for symbol in symbols], object)
    return kinds, np.column_stack([sources, x, np.array(targets, int), y])


def _text(path: Path) -> str:
    return read_bytes(path).decode(errors="replace") if path.exists() else ""


def _entries(path: Path) -> list[tuple[int, str]]:
    """Numbered lines, less the indented licence."""
    lines = _text(path).split("\n")
    return [(n, line) for n, line in enumerate(lines, 1) if line.strip() and line[0] != " "]


def _sense_order(path: Path) -> dict[str, list[str]]:
    """The synset offsets of each lemma that has several, commonest first."""
    rows = (line.split() for line in re.findall(r"^\S+ \w (?!1 ).*", _text(path), re.MULTILINE))
    return {fields[0]: fields[-int(fields[2]) :] for fields in rows}


def _sense_counts(path: Path) -> dict[str, dict[tuple[str, int], int]]:
    """By part of speech, how often each lemma was seen in the sense of each rank."""
    counts: dict[str, dict[tuple[str, int], int]] = defaultdict(dict)
    for _, line in _entries(path):
        key, rank, count = line.split()
        lemma, _, rest = key.partition("%")
        counts[_SENSE_KEY_POS[rest[0]]][lemma, int(rank)] = int(count)
    return counts
