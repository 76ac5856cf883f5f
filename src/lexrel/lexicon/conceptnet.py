"""ConceptNet's assertions file: one tab-separated edge a line, streamed."""

from __future__ import annotations

from pathlib import Path

from lexrel.errors import FileError
from lexrel.files import open_binary, stream_lines
from lexrel.language.words import is_number, pos_mask
from lexrel.lexicon import relations
from lexrel.lexicon.lexicon import LexiconBuilder


def read_conceptnet(path: Path, builder: LexiconBuilder, language: str, also: str | None) -> None:
    """Read the known relations, and the one that `also` names, such as UsedFor."""
    prefix = f"/c/{language}/".encode()
    with open_binary(path, "ConceptNet assertions") as stream:
        for number, line in enumerate(stream_lines(stream, path), 1):
            fields = line.split(b"\t", 4)
            if len(fields) < 4 and line.strip():
                raise FileError(path, "is not a whole assertion; get the file again", number)
            if len(fields) < 4 or not (
                fields[2].startswith(prefix) and fields[3].startswith(prefix)
            ):
                continue
            name = fields[1].decode()
            asked = also and relations.name_key(name) == relations.name_key(also)
            if relation := also if asked else relations.known(name):
                (x, x_pos), (y, y_pos) = (_term(uri[len(prefix) :]) for uri in fields[2:4])
                if is_number(x) or is_number(y):
                    builder.notes["pairs with a number for a word dropped"] += 1
                else:
                    builder.add(relation, x, y, x_pos or y_pos)


def _term(uri: bytes) -> tuple[str, int]:
    word, _, rest = uri.decode().strip().partition("/")
    return word.replace("_", " "), pos_mask(rest.partition("/")[0])
