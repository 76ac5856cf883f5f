"""The Open Multilingual Wordnet's .tab files: a language's words for WordNet 3.0's offsets."""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path

from lexrel.dropped import Dropped
from lexrel.errors import FileError
from lexrel.language.codes import language_code
from lexrel.language.words import tidy
from lexrel.lexicon.synsets import Synsets, Wordnet
from lexrel.text import read_text, split_lines

LINE = r"(\d{8})-([nvasr])\t(?:([\w-]+):)*?(\w+)\t"  # an offset, perhaps a language, and a kind
_NO_WORDS = ("GAP!", "PSEUDOGAP!")


def read_omw(path: Path, language: str | None, encoding: str | None, dropped: Dropped) -> Wordnet:
    """It has no relations of its own. Examples, roots and other forms are left out."""
    words: dict[str, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    glosses: dict[tuple[str, str], str] = {}
    stated, start = language or "", re.compile(LINE)
    for number, line in enumerate(split_lines(read_text(path, encoding)), 1):
        if line.startswith("#"):
            stated = [*line.split("\t"), stated][1] if number == 1 else stated
        elif found := start.match(line):
            id, code = f"{found[1]}-{found[2].replace('s', 'a')}", language_code(found[3] or stated)
            kind, cells = found[4].lower(), line[found.end() :].split("\t")
            word = tidy(cells[0].replace("_", " "))
            if kind == "lemma" and word not in ("", *_NO_WORDS):
                words[code][id][re.sub(r"(?<=\w)\+(?=\w)", "", word)] = None  # + marks a suffix
            elif kind == "def":  # after its number
                glosses.setdefault((code, id), tidy(cells[:2][-1]))
        elif line.strip():
            dropped.add("lines without an offset", number)
    code = (
        language_code(language) if language else max(words, key=lambda c: len(words[c]), default="")
    )
    if code not in words:
        raise FileError(path, f"is in {', '.join(words) or 'no language'}; check --language")
    synsets = Synsets(code)
    for id, members in words[code].items():
        synsets.add(id, list(members), id[-1], glosses.get((code, id), ""))
        synsets.uses += [1] * len(members)
    return Wordnet(synsets)
