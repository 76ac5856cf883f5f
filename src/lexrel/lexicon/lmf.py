"""WN-LMF XML, the Global WordNet Association's format."""

from __future__ import annotations

import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import wn.lmf

from lexrel.arrays import Array
from lexrel.errors import FileError
from lexrel.files import open_binary
from lexrel.language.words import tidy
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.lexicon.synsets import Synsets, add_synsets

MAX_XML_BYTES = 1 << 30


def read_lmf(path: Path, builder: LexiconBuilder, language: str | None) -> None:
    with open_binary(path, "WN-LMF XML") as stream, tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "lexicon.xml")  # wn reads only uncompressed files
        with plain.open("wb") as copy:
            while chunk := stream.read(1 << 20):
                if copy.write(chunk) and copy.tell() > MAX_XML_BYTES:
                    raise FileError(path, "holds over 1 GB of XML; split it by lexicon")
        lexicons: list[Any] = wn.lmf.load(plain, progress_handler=None)["lexicons"]
    languages = sorted({lexicon["language"] for lexicon in lexicons})
    language = language or (languages[0] if len(languages) == 1 else "en")
    chosen = [
        lex for lex in lexicons if language in (lex["language"], lex["language"].split("-")[0])
    ]
    if not chosen:
        raise FileError(path, f"is in {', '.join(languages)}; choose one with --language")
    add_synsets(builder, *_synsets(chosen, language))


def _synsets(lexicons: list[Any], language: str) -> tuple[Synsets, Array, Array]:
    """With the kinds and rows of their pointers."""
    members: dict[str, list[tuple[str, float]]] = defaultdict(list)
    place_of: dict[str, tuple[str, int]] = {}
    synsets, numbers, pointers = Synsets(language), {}, []
    for entry in (entry for lexicon in lexicons for entry in lexicon.get("entries", [])):
        if not entry.get("lemma", {}).get("writtenForm"):
            continue
        for rank, sense in enumerate(entry.get("senses", []), 1):
            synset = sense["synset"]
            count = sum(count["value"] for count in sense.get("counts", []))
            place_of[sense["id"]] = synset, len(members[synset])
            members[synset].append((tidy(entry["lemma"]["writtenForm"]), count + 1 / rank))
            pointers += [(sense["id"], pointer) for pointer in sense.get("relations", [])]
    for synset in (synset for lexicon in lexicons for synset in lexicon.get("synsets", [])):
        gloss = "; ".join(definition["text"] for definition in synset.get("definitions", []))
        own, numbers[synset["id"]] = members[synset["id"]], len(synsets.sizes)
        synsets.add(synset["id"], [word for word, _ in own], synset.get("partOfSpeech", ""), gloss)
        synsets.uses += [uses for _, uses in own]
        pointers += [(synset["id"], pointer) for pointer in synset.get("relations", [])]
    ends = [place_of.get(end, (end, -1)) for source, p in pointers for end in (source, p["target"])]
    rows = np.array([(numbers.get(synset, -1), place) for synset, place in ends], int)
    return synsets, np.array([p["relType"] for _, p in pointers], object), rows.reshape(-1, 4)
