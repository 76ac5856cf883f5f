"""The text of a file that a person saved, in whatever encoding."""

from __future__ import annotations

import codecs
import logging
import re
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
    text, guessed = _decoded(path, encoding)
    if not encoding and not guessed.startswith("utf"):
        name = guessed.removeprefix("sloppy-")
        log.warning(
            "%s: is not UTF-8, and was read as %s; if that is wrong, %s", path, name, _REMEDY
        )
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def with_lines(path: StrPath, lines: list[str], encoding: str | None, before: str = "") -> bytes:
    """A file with more lines, in its own encoding and line ends.

    They go before the first match of the pattern `before`, or else at the end.
    """
    text, encoding = _decoded(path, encoding)
    found = re.search(before, text, re.MULTILINE) if before else None
    at = found.start() if found else len(text)
    line_end = next(iter(re.findall(r"\r\n?|\n", text[:_BLOCK])), "\n")
    new = "".join(line + line_end for line in lines)
    gap = "" if text[:at].endswith(("\n", "\r")) else line_end
    try:
        return (text[:at] + gap + new + text[at:]).encode(encoding)
    except UnicodeEncodeError as error:
        letter = error.object[error.start]
        raise FileError(path, f"its encoding has no {letter!r}; save it as UTF-8") from error


def _decoded(path: StrPath, encoding: str | None) -> tuple[str, str]:
    """The text as it is, and its encoding."""
    data = read_bytes(path)
    try:
        if encoding:
            text, used = data.decode(check_encoding(encoding)), encoding
        else:
            from ftfy import guess_bytes

            text, used = guess_bytes(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(path, f"is not {encoding or error.encoding}; {_REMEDY}", line) from error
    if "\0" in text:
        raise FileError(path, f"is not text in {encoding or 'a usual encoding'}; {_REMEDY}")
    return text, used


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
