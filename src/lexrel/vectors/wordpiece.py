"""BERT's uncased tokenizer, which cuts a text into the word pieces that the shipped encoder reads.

It gives what Hugging Face's `tokenizers` gave in tuning. That library would add a tenth to the
install, and its version 1 gives no offsets.
"""

from __future__ import annotations

import json
import re
import string
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

_WORD = re.compile("[^ ]+")
_IDEOGRAPH = re.compile(
    "[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002a6df\U0002a700-\U0002b81f"
    "\U0002b920-\U0002ceaf\U0002f800-\U0002fa1f]"
)


class Encoding(NamedTuple):
    ids: list[int]
    offsets: list[tuple[int, int]]  # each piece's span in the text; the marks at the ends have none


class WordPiece:
    """`description` is the JSON that `tokenizers` saves, with the vocabulary and the limits."""

    def __init__(self, description: str) -> None:
        saved = json.loads(description)
        self._ids: dict[str, int] = saved["model"]["vocab"]
        self._longest_word: int = saved["model"]["max_input_chars_per_word"]
        self._most_pieces: int = saved["truncation"]["max_length"]

    def encode(self, text: str) -> Encoding:
        pieces = [
            (self._ids["[CLS]"], (0, 0)),
            *islice(self._pieces(text), self._most_pieces - 2),
            (self._ids["[SEP]"], (0, 0)),
        ]
        return Encoding([number for number, _ in pieces], [span for _, span in pieces])

    def _pieces(self, text: str) -> Iterator[tuple[int, tuple[int, int]]]:
        """Each piece's id, and its span in the text."""
        characters = list(map(_plain, text))
        origins = [at for at, plain in enumerate(characters) for _ in plain]
        for word in _WORD.finditer("".join(characters)):
            start = word.start()
            for number, length in self._cut(word[0]):
                yield number, (origins[start], origins[start + length - 1] + 1)
                start += length

    def _cut(self, word: str) -> list[tuple[int, int]]:
        """The id and length of each piece, longest first. A word that has a gap is one unknown."""
        pieces, rest, mark = [], word, ""
        while rest:
            length = len(rest) if len(word) <= self._longest_word else 0
            while length and mark + rest[:length] not in self._ids:
                length -= 1
            if not length:
                return [(self._ids["[UNK]"], len(word))]
            pieces.append((self._ids[mark + rest[:length]], length))
            rest, mark = rest[length:], "##"
        return pieces


@lru_cache(4096)
def _plain(character: str) -> str:
    """In lower case and without accents. Spaces set punctuation and ideographs apart."""
    if character in "\t\n\r" or unicodedata.category(character).startswith("Z"):
        return " "
    if character == "\ufffd" or unicodedata.category(character) in ("Cc", "Cf", "Co"):
        return ""
    parts = unicodedata.normalize("NFD", character)
    letters = [part.lower() for part in parts if unicodedata.category(part) != "Mn"]
    return "".join(f" {letter} " if _stands_alone(letter) else letter for letter in letters)


def _stands_alone(character: str) -> bool:
    is_punctuation = character in string.punctuation or unicodedata.category(character)[0] == "P"
    return is_punctuation or bool(_IDEOGRAPH.match(character))
