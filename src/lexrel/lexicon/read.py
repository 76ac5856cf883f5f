"""`read_lexicon`: recognise a lexicon's format and call its reader."""

from __future__ import annotations

import gc
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from lexrel.dropped import Dropped
from lexrel.errors import FileError, LexrelError
from lexrel.files import StrPath, format_suffix, peek, reading
from lexrel.lexicon.conceptnet import read_conceptnet
from lexrel.lexicon.concepts import Concept
from lexrel.lexicon.layout import TableOptions
from lexrel.lexicon.lexicon import Lexicon, LexiconBuilder
from lexrel.lexicon.mythes import read_mythes
from lexrel.lexicon.table import read_table
from lexrel.lexicon.wordnet import read_wordnet

_MYTHES = re.compile(rb"(\xef\xbb\xbf)?(UTF|ISO|KOI|CP|microsoft)[\w-]*\r?\n.*\|\d+\r?\n", re.I)
_RDF_SYNTAX = {".ttl": "turtle", ".nt": "nt", ".rdf": "xml"}


def read_lexicon(
    path: StrPath,
    relation: str | None = None,
    *,
    symmetric: bool = False,
    language: str | None = None,
    header: bool | None = None,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
    min_score: float | None = None,
    keep_sense: Callable[[Concept], bool] | None = None,
) -> Lexicon:
    """Read a WordNet folder, WN-LMF, ConceptNet, MyThes, SKOS, or a CSV, TSV or xlsx table.

    Whatever is dropped is logged as a warning, and counted in the lexicon's `notes`.

    Args:
        path: The file or folder.
        relation: What a table's pairs are. Of a source that names its relations, keep only this.
        symmetric: Whether `relation`, one of your own, holds in both directions.
        language: Which language to take from a source that has several; English by default.
        header: Whether a table's first row names its columns; by default the row itself tells.
        columns: What each column of a table holds, in order, as in `"parent,word,skip"` or a
            list of such names. They replace the names in the table's header.
        encoding: That of a table in text, such as `"cp1251"`, if it is not UTF-8.
        min_score: Drop a table's rows that score less. Scores of 0 or less are always dropped.
        keep_sense: Which of a wordnet's senses to read; by default all.
    """
    path, builder = Path(path), LexiconBuilder(keep_sense, source=Path(path).name)
    options, dropped = TableOptions(relation, header, columns, encoding, min_score), Dropped(path)
    try:
        with reading(path, "a lexicon"), _collector_paused():
            _read(path, builder, language, options, dropped)
    except FileError:
        raise
    except LexrelError as error:
        raise FileError(path, str(error)) from error
    lexicon = builder.build(asked=[relation] if relation else [])
    if not lexicon:
        found = ", ".join(builder.build().relations)
        notes = "".join(f"; {count} {note}" for note, count in lexicon.notes.items())
        problem = f"has no {relation} pairs, only {found}" if found else f"holds no pairs{notes}"
        raise FileError(path, f"{problem}; check the file, and the relation and language asked for")
    dropped.report(lexicon.notes)
    return lexicon.declare_symmetric([relation] if symmetric and relation else [])


def _read(
    path: Path,
    builder: LexiconBuilder,
    language: str | None,
    options: TableOptions,
    dropped: Dropped,
) -> None:
    if path.is_dir():
        return read_wordnet(path, builder)
    if path.is_fifo():  # looking at its start would use that up
        raise FileError(path, "is a pipe, which can be read only once; save it to a file first")
    start, suffix = peek(path, 4096), format_suffix(path)
    if b"<LexicalResource" in start or b"WN-LMF" in start:
        from lexrel.lexicon.lmf import read_lmf

        return read_lmf(path, builder, language)
    if suffix in _RDF_SYNTAX or b"<rdf:RDF" in start:
        from lexrel.lexicon.skos import read_skos

        return read_skos(path, builder, _RDF_SYNTAX.get(suffix, "xml"), language)
    if re.match(rb"\W*a/\[", start):
        return read_conceptnet(path, builder, language or "en", options.relation)
    if _MYTHES.match(start):
        return read_mythes(path, builder)
    return read_table(path, builder, options, dropped)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Readers make millions of small objects and no cycles; collecting would only cost time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
