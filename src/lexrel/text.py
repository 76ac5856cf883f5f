"""The text of a file that a person saved, in whatever encoding."""

from __future__ import annotations

from lexrel.errors import FileError
from lexrel.files import StrPath, read_bytes


def decode(data: bytes, path: StrPath) -> str:
    """The text of a file that a person saved."""
    from charset_normalizer import from_bytes

    best = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
        threshold=2.0,
        language_threshold=2.0,
    ).best()
    if best is None or "\0" in str(best):
        raise FileError(path, "is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return str(best)


def read_lines(path: StrPath) -> list[str]:
    """The lines of a file that a person saved, whatever its line ends."""
    return decode(read_bytes(path), path).replace("\r\n", "\n").replace("\r", "\n").split("\n")
