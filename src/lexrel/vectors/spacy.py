"""A spaCy model folder, read and written without spaCy.

`vocab/vectors` is a NumPy table, `key2row` maps each word's 64-bit key to a row, and
`strings.json` holds the words.
"""

from __future__ import annotations

import json
from pathlib import Path

import msgpack
import numpy as np

from lexrel.arrays import Array, offsets_of
from lexrel.errors import FileError
from lexrel.files import reading
from lexrel.jit import kernel
from lexrel.vectors.vectors import FLORET_PROBLEM, Vectors

# A word that is one of spaCy's built-in symbols has the symbol's number as its key, not a hash.
_SYMBOL_RUNS = {
    64: "ID ORTH LOWER NORM SHAPE PREFIX SUFFIX LENGTH CLUSTER LEMMA POS TAG DEP ENT_IOB ENT_TYPE "
    "HEAD SENT_START SPACY PROB LANG ADJ ADP ADV AUX CONJ CCONJ DET INTJ NOUN NUM PART PRON PROPN "
    "PUNCT SCONJ SYM VERB X EOL SPACE",
    380: "PERSON NORP FACILITY ORG GPE LOC PRODUCT EVENT WORK_OF_ART LANGUAGE LAW DATE TIME "
    "PERCENT "
    "MONEY QUANTITY ORDINAL CARDINAL acomp advcl advmod agent amod appos attr aux auxpass cc ccomp "
    "complm conj cop csubj csubjpass dep det dobj expl hmod hyph infmod intj iobj mark meta neg "
    "nmod nn npadvmod nsubj nsubjpass num number oprd obj obl parataxis partmod pcomp pobj poss "
    "possessive preconj prep prt punct quantmod relcl rcmod root xcomp acl ENT_KB_ID MORPH ENT_ID "
    "IDX _",
}
_SYMBOLS = {
    name: first + at for first, run in _SYMBOL_RUNS.items() for at, name in enumerate(run.split())
}


def read_spacy(folder: Path) -> Vectors:
    found = [
        p.parent for pattern in ("", "vocab/", "*/vocab/") for p in folder.glob(pattern + "key2row")
    ]
    if not found:
        raise FileError(folder, "has no vocab/key2row; name a spaCy model folder or a vector file")
    with reading(folder, "a spaCy model with word vectors"):
        settings = found[0] / "vectors.cfg"
        if settings.exists() and json.loads(settings.read_bytes()).get("mode") == "floret":
            raise FileError(folder, FLORET_PROBLEM)
        row_of = msgpack.unpackb((found[0] / "key2row").read_bytes(), strict_map_key=False)
        if not row_of:
            raise FileError(folder, "has no word vectors; use a model such as en_core_web_lg")
        strings = [*json.loads((found[0] / "strings.json").read_bytes()), *_SYMBOLS]
        word_of = dict(zip(_keys(strings), strings, strict=True))
        keys = [key for key in row_of if key in word_of]
        table = np.load(found[0] / "vectors", mmap_mode="r")
        return Vectors([word_of[key] for key in keys], table, np.array([row_of[k] for k in keys]))


def write_spacy(vectors: Vectors, folder: Path) -> None:
    """Write what `nlp.vocab.from_disk(folder)` reads."""
    folder.mkdir()
    with (folder / "vectors").open("wb") as file:
        np.save(file, vectors.table)
    row_of = dict(zip(_keys(vectors.words), vectors.rows.tolist(), strict=True))
    (folder / "key2row").write_bytes(msgpack.packb(row_of))
    (folder / "strings.json").write_text(json.dumps(vectors.words))
    (folder / "vectors.cfg").write_text(json.dumps({"mode": "default"}))


def _keys(words: list[str]) -> list[int]:
    encoded = [word.encode(errors="surrogatepass") for word in words]
    hashes = np.empty(len(words), np.uint64)
    text = np.frombuffer(b"".join(encoded), np.uint8)
    _murmur64a(text, offsets_of([len(word) for word in encoded]), hashes)
    return [_SYMBOLS.get(word, key) for word, key in zip(words, hashes.tolist(), strict=True)]


@kernel
def _murmur64a(text: Array, offsets: Array, hashes: Array) -> None:
    """MurmurHash64A with seed 1, of each span of `text`."""
    multiplier, shift = np.uint64(0xC6A4A7935BD1E995), np.uint64(47)
    for number in range(len(hashes)):
        start, end = offsets[number], offsets[number + 1]
        state = np.uint64(1) ^ np.uint64(end - start) * multiplier
        for at in range(start, end, 8):
            block = np.uint64(0)
            for byte in range(min(8, end - at)):
                block |= np.uint64(text[at + byte]) << np.uint64(8 * byte)
            if end - at >= 8:
                block *= multiplier
                block = (block ^ block >> shift) * multiplier
            state = (state ^ block) * multiplier
        state = (state ^ state >> shift) * multiplier
        hashes[number] = state ^ state >> shift
