"""Cuts a corpus into shards of text. The cuts depend on the corpus alone, so counts repeat."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple, TypeAlias

from lexrel.errors import FileError, LexrelError, check_train_extra
from lexrel.files import StrPath, format_suffix, open_binary, peek, reading, stream_lines
from lexrel.folders import find_files, is_checkpoint, is_model
from lexrel.language.words import fold

# A path or glob; or any number of paths, texts or token lists.
Corpus: TypeAlias = StrPath | Iterable[StrPath] | Iterable[Sequence[str]]
Kind: TypeAlias = Literal["text", "tokens", "wikitext"]

SHARD_BYTES = 8 << 20
TOKEN_BREAK = "\x1f"
_MAX_RECORD_BYTES = 64 << 20
_DOCUMENT_TAG = re.compile(rb"<(?:doc id=[^\n]*|/doc)>")


class Shard(NamedTuple):
    kind: Kind
    data: bytes

    def lines(self) -> tuple[list[str], int]:
        """The plain text, and how many bad bytes were replaced in it."""
        data = _DOCUMENT_TAG.sub(b"", self.data) if self.kind == "text" else self.data
        parts = data.split(b"\0" if self.kind == "wikitext" else b"\n")
        # Line by line, since every step is many times faster on a line that is plain ASCII.
        lines = [part.decode(errors="replace") for part in filter(None, parts)]
        bad = sum([line.count("\ufffd") for line in lines])
        bad -= data.count("\ufffd".encode()) if bad else 0
        return list(map(_plain_wikitext, lines)) if self.kind == "wikitext" else lines, bad


def read_shards(corpus: Corpus, text_field: str, notes: Counter[str]) -> Iterator[Shard]:
    """Small pieces are joined, and large ones cut at a line end or, failing that, a space."""
    buffer, current = bytearray(), None
    for kind, piece in _pieces(corpus, text_field, notes):
        if current and kind != current:
            yield Shard(current, bytes(buffer))
            buffer.clear()
        current = kind
        buffer += piece
        while len(buffer) > SHARD_BYTES:
            marks = (b"\0",) if kind == "wikitext" else (b"\n", b"\r", TOKEN_BREAK.encode(), b" ")
            cuts = (buffer.rfind(mark, 0, SHARD_BYTES) + 1 for mark in marks)
            cut = next(filter(None, cuts), SHARD_BYTES)
            yield Shard(kind, bytes(memoryview(buffer)[:cut]))
            del buffer[:cut]
    if current:
        yield Shard(current, bytes(buffer))


def _pieces(corpus: Corpus, field: str, notes: Counter[str]) -> Iterator[tuple[Kind, bytes]]:
    if isinstance(corpus, str | os.PathLike):
        items: Iterable[object] = [Path(corpus)]
    elif isinstance(corpus, list | tuple) and corpus and _names_files(corpus[0]):
        items = [Path(item) for item in corpus]
    else:
        items = corpus
    if isinstance(items, list) and items and all(isinstance(item, Path) for item in items):
        # A typo fails before the work.
        files = [file for item in items for file in _files(item, notes)]
        if not files:
            raise FileError(items[0], "holds no text, only what lexrel saved; check the path")
        for file in files:  # So does a missing extra, where the name gives a hint of it.
            if format_suffix(file) in (".parquet", ".xml"):
                _format_of(file)
        items = files
    for item in items:
        if isinstance(item, str):
            yield "text", _utf8(item) + b"\n"
        elif isinstance(item, os.PathLike):
            for file in _files(Path(item), notes):
                yield from _file_pieces(file, field, notes)
        elif isinstance(item, Sequence) and all(isinstance(token, str) for token in item):
            yield "tokens", _utf8(TOKEN_BREAK.join(map(fold, item))) + b"\n"
        else:
            raise LexrelError(f"a corpus holds paths, texts or lists of tokens, not {item!r:.60}")


def _names_files(item: object) -> bool:
    """Whether a string in a list is a path and not a text."""
    if not isinstance(item, str) or len(item) > 1000 or "\n" in item:
        return isinstance(item, os.PathLike)
    looks_so = re.fullmatch(r"\S*[/\\]\S+|\S+\.(txt|jsonl?|parquet|xml|gz|bz2|xz|zst)", item)
    return (
        bool(looks_so) or (bool(item.strip(". ")) and os.path.isfile(item)) or os.path.isdir(item)
    )


def _files(path: Path, notes: Counter[str]) -> list[Path]:
    """The files of text. A shell's `docs/*` may name lexrel's own outputs too, which hold none."""
    files, saved = ([], [path]) if is_model(path) else find_files(path)
    if not (files or saved or is_checkpoint(path)):
        raise FileError(path, "names no file; check the path")
    notes["saved models and counts among the texts skipped"] += len(saved)
    return files


def _format_of(path: Path) -> Literal["parquet", "mediawiki", "json", "text"]:
    """What a file's start and name show. It is refused if it cannot be read in that format."""
    start = peek(path, 4096).removeprefix(b"\xef\xbb\xbf").lstrip()
    if start.startswith(b"PAR1"):
        check_train_extra()
        return "parquet"
    if b"\0" in start[:64] or start.count(0) > 8:
        raise FileError(path, "is not UTF-8 text; save it as that, or leave it out of the corpus")
    if b"<mediawiki" in start[:200]:
        check_train_extra()
        return "mediawiki"
    is_json = format_suffix(path) in (".jsonl", ".ndjson", ".json") or re.match(rb'\{\s*"', start)
    return "json" if is_json else "text"


def _file_pieces(path: Path, field: str, notes: Counter[str]) -> Iterator[tuple[Kind, bytes]]:
    format = _format_of(path)
    if format == "parquet":
        yield from (("text", _utf8(text) + b"\n") for text in _parquet_texts(path, field))
        return
    with open_binary(path, "a corpus file") as stream:
        if format == "mediawiki":
            yield from (("wikitext", _utf8(page) + b"\0") for page in _articles(stream))
        elif format == "json":
            yield from (("text", text + b"\n") for text in _json_texts(stream, path, field, notes))
        else:
            blocks = chain(iter(lambda: stream.read(SHARD_BYTES), b""), [b"\n"])
            yield from (("text", block) for block in blocks)


def _json_texts(stream: BinaryIO, path: Path, field: str, notes: Counter[str]) -> Iterator[bytes]:
    good = bad = 0
    for line in filter(bytes.strip, stream_lines(stream, path, _MAX_RECORD_BYTES)):
        try:
            # Bad bytes pass through, to be counted with those of any other text.
            yield _utf8(json.loads(line.decode("utf-8-sig", "surrogateescape"))[field])
            good += 1
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            bad += 1
            if bad > 100 and not good:
                break
    if bad and not good:
        remedy = "write one JSON object a line, or name the field with --text-field"
        raise FileError(path, f"has no line with a text field {field!r}; {remedy}", 1)
    notes["unreadable JSON lines skipped"] += bad


def _parquet_texts(path: Path, field: str) -> Iterator[str]:
    from pyarrow import parquet

    with reading(path, "a Parquet file of text"), parquet.ParquetFile(path) as file:
        if field not in file.schema_arrow.names:
            names = ", ".join(file.schema_arrow.names)
            raise FileError(path, f"has no column {field!r}; name one of {names} with --text-field")
        for batch in file.iter_batches(256, columns=[field]):
            yield from (text + "" for text in batch.column(0).to_pylist() if text)


def _articles(stream: BinaryIO) -> Iterator[str]:
    """The latest text of each article in a MediaWiki dump."""
    import mwxml

    for page in mwxml.Dump.from_file(stream):
        latest = None
        for revision in page:
            latest = revision.text
        if latest and not page.namespace and not page.redirect:
            yield latest


def _plain_wikitext(page: str) -> str:
    import mwparserfromhell

    page = re.sub(r"<ref[^>]*/>|<ref.*?</ref>", "", page, flags=re.DOTALL)
    page = re.sub(r"^\[\[\w+:.*$", "", page, flags=re.MULTILINE)  # images and categories
    return str(mwparserfromhell.parse(page).strip_code())


def _utf8(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
