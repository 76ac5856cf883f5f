"""MyThes .dat, LibreOffice's thesaurus: `word|n`, then n lines of `(pos)|term|term (mark)`."""

from __future__ import annotations

import re
from pathlib import Path

from lexrel.errors import FileError
from lexrel.files import read_bytes, reading
from lexrel.lexicon import relations
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.lexicon.relations import SYNONYM
from lexrel.words import pos_mask

_REMARK = re.compile(r"\(([^()]*)\)")
_NEAR = ("similar term", "related term")


def read_mythes(path: Path, builder: LexiconBuilder) -> None:
    encoding, _, body = read_bytes(path).partition(b"\n")
    with reading(path, "a MyThes file"):
        text = body.decode(encoding.decode("utf-8-sig").strip())
    lines = ((n, line.strip()) for n, line in enumerate(text.split("\n"), 2) if line.strip())
    for number, line in lines:
        headword, _, count = line.rpartition("|")
        if not count.isdecimal():
            raise FileError(path, "expected 'word|number of meanings'; mend the line", number)
        for rank in range(1, int(count) + 1):
            _, meaning = next(lines, (0, ""))
            if not meaning:
                raise FileError(path, "is cut off inside this entry; get it again", number)
            _add_meaning(builder, _REMARK.sub("", headword), meaning, rank**-0.5)


def _add_meaning(builder: LexiconBuilder, headword: str, meaning: str, weight: float) -> None:
    pos, *entries = meaning.split("|")
    terms = [(_REMARK.sub("", entry).strip(), _REMARK.findall(entry)) for entry in entries]
    # Headwords are in lower case; a meaning that repeats its headword shows the usual spelling.
    headword = next((term for term, _ in terms if term.lower() == headword), headword)
    for term, marks in terms:
        if term != headword:
            relation = next(filter(None, map(relations.known, marks)), SYNONYM)
            near = any(mark in _NEAR for mark in marks)
            builder.add(relation, headword, term, pos_mask(pos.strip("()")), weight, derived=near)
