"""The text of a file that a person saved, in whatever encoding."""

from __future__ import annotations

import codecs
import logging
from collections.abc import Iterator

from lexrel.errors import FileError, LexrelError
from lexrel.files import StrPath, read_bytes

log = logging.getLogger("lexrel")

_BLOCK = 1 << 20  # how many characters are split into lines at a time
_REMEDY = "save it as UTF-8, or name its encoding with --encoding (encoding=)"


def check_encoding(encoding: str) -> str:
    """Python's own name for a text encoding."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise LexrelError(
            f"the encoding {encoding!r} is unknown; name one such as utf-8, cp1251 or shift_jis"
        ) from None
    return codecs.lookup(encoding).name


def read_text(path: StrPath, encoding: str | None = None) -> str:
    """A file's text, with line feeds for line ends and without byte-order marks.

    Args:
        path: The file, which may be compressed.
        encoding: By default UTF-8, UTF-16 with a byte-order mark, or else a Western one.
    """
    data, guessed = read_bytes(path), ""
    try:
        if encoding:
            text = data.decode(check_encoding(encoding))
        else:
            from ftfy import guess_bytes

            text, guessed = guess_bytes(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(path, f"is not {encoding or error.encoding}; {_REMEDY}", line) from error
    if "\0" in text:
        raise FileError(path, f"is not text in {encoding or 'a usual encoding'}; {_REMEDY}")
    if guessed and not guessed.startswith("utf"):
        name = guessed.removeprefix("sloppy-")
        log.warning(
            "%s: is not UTF-8, and was read as %s; if that is wrong, %s", path, name, _REMEDY
        )
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def split_lines(text: str) -> Iterator[str]:
    """The lines of a text, without holding them all in memory."""
    start = 0
    while start <= len(text):
        end = text.find("\n", start + _BLOCK)
        if end < 0:
            end = len(text)
        yield from text[start:end].split("\n")
        start = end + 1


def read_lines(path: StrPath, encoding: str | None = None) -> list[str]:
    """The lines of a file; the parameters are those of `read_text`."""
    return read_text(path, encoding).split("\n")
