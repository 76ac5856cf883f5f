"""`read_lexicon`: recognise a lexicon's format and call its reader."""

from __future__ import annotations

import gc
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Literal, TypeAlias

from lexrel.dropped import Dropped
from lexrel.errors import FileError, LexrelError, needs_extra
from lexrel.files import StrPath, format_suffix, peek, reading
from lexrel.lexicon import omw, relations
from lexrel.lexicon.conceptnet import read_conceptnet
from lexrel.lexicon.concepts import Concept
from lexrel.lexicon.hierarchy import add_nodes
from lexrel.lexicon.interlingual import carried
from lexrel.lexicon.layout import TableOptions
from lexrel.lexicon.lexicon import Lexicon, LexiconBuilder
from lexrel.lexicon.lookalikes import refuse_other_suffix
from lexrel.lexicon.mythes import read_mythes
from lexrel.lexicon.obo import read_terms
from lexrel.lexicon.outline import read_outlines
from lexrel.lexicon.outline_layout import find_outline
from lexrel.lexicon.relations import HYPERNYM
from lexrel.lexicon.solr import is_solr, read_solr
from lexrel.lexicon.synsets import Wordnet, add_synsets
from lexrel.lexicon.table import read_table
from lexrel.lexicon.wordnet import read_wordnet
from lexrel.sheets import WORKBOOKS, read_sheets, text_sheets
from lexrel.text import read_text

_MYTHES = re.compile(rb"(\xef\xbb\xbf)?(UTF|ISO|KOI|CP|microsoft)[\w-]*\r?\n.*\|\d+\r?\n", re.I)
_OBO = re.compile(rb"^\W{0,3}(format-version:|\[Term\]\s)", re.MULTILINE)

Format: TypeAlias = Literal["wordnet", "lmf", "omw", "skos", "obo", "conceptnet", "mythes", "table"]
WORDNETS = ("wordnet", "lmf", "omw")


def read_lexicon(
    path: StrPath | Sequence[StrPath],
    relation: str | None = None,
    *,
    symmetric: bool = False,
    language: str | None = None,
    interlingual: StrPath | None = None,
    header: bool | None = None,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
    min_score: float | None = None,
    keep_sense: Callable[[Concept], bool] | None = None,
) -> Lexicon:
    """Read a wordnet, ConceptNet, MyThes, SKOS, OBO, Solr's synonyms, or a table or taxonomy.

    Whatever is dropped is logged as a warning, and counted in the lexicon's `notes`.

    Args:
        path: The file or folder, or several WN-LMF files of which one extends or requires another.
        relation: What a table's pairs are. Of a source that names its relations, keep only this.
        symmetric: Whether `relation`, one of your own, holds in both directions.
        language: Which language to take from a source that has several; English by default.
        interlingual: An English wordnet, as a folder or WN-LMF. A wordnet of another language takes
            its relations and sense weights from it, by offset or by interlingual index.
        header: Whether a table's first row names its columns; by default the row itself tells.
        columns: What each column of a table holds, in order, as in `"parent,word,skip"` or a
            list of such names. They replace the names in the table's header.
        encoding: That of a table in text, such as `"cp1251"`, if it is not UTF-8.
        min_score: Drop a table's rows that score less. Scores of 0 or less are always dropped.
        keep_sense: Which of a wordnet's senses to read; by default all.
    """
    paths = [Path(path)] if isinstance(path, str | PathLike) else list(map(Path, path))
    if not paths:
        raise LexrelError("give the path of a lexicon")
    path = paths[0]
    builder, dropped = LexiconBuilder(keep_sense, source=path.name), Dropped(path)
    options = TableOptions(relation, header, columns, encoding, min_score)
    try:
        with reading(path, "a lexicon"), _collector_paused():
            formats = list(map(format_of, paths))
            if len(paths) > 1 and set(formats) != {"lmf"}:
                raise LexrelError(
                    "only WN-LMF files are read together; merge other lexicons with |"
                )
            if formats[0] in WORDNETS:
                for wordnet in _wordnets(paths, language, interlingual, encoding, dropped):
                    add_synsets(builder, wordnet)
            else:
                _read(path, builder, language, options, dropped)
    except FileError:
        raise
    except LexrelError as error:
        raise FileError(path, str(error)) from error
    builder.notes += dropped.notes
    lexicon = builder.build(asked=[relation] if relation else [])
    is_flat_taxonomy = lexicon.senses and relations.known(relation or HYPERNYM) == HYPERNYM
    if not lexicon and not is_flat_taxonomy:
        found = ", ".join(builder.build().relations)
        notes = "".join(f"; {count} {note}" for note, count in lexicon.notes.items())
        problem = f"has no {relation} pairs, only {found}" if found else f"holds no pairs{notes}"
        raise FileError(path, f"{problem}; check the file, and the relation and language asked for")
    dropped.report(lexicon.notes)
    return lexicon.declare_symmetric([relation] if symmetric and relation else [])


def format_of(path: Path) -> Format:
    """What a file's start and name show. Solr's rules and all kinds of table are a `table`."""
    if path.is_dir():
        return "wordnet"
    if path.is_fifo():  # looking at its start would use that up
        raise FileError(path, "is a pipe, which can be read only once; save it to a file first")
    start, suffix = peek(path, 4096), format_suffix(path)
    in_ascii = start.replace(b"\0", b"").replace(
        b"\r", b"\n"
    )  # these formats show so in UTF-16 too
    if b"<LexicalResource" in in_ascii or b"WN-LMF" in in_ascii or suffix in (".tar", ".tgz"):
        return "lmf"
    if re.search(rf"^\W{{0,3}}{omw.LINE}".encode(), in_ascii, re.MULTILINE):
        return "omw"
    if suffix in (".ttl", ".nt", ".rdf") or b"<rdf:RDF" in in_ascii:
        return "skos"
    if suffix == ".obo" or _OBO.search(in_ascii):
        return "obo"
    if re.match(rb"\W*a/\[", start):
        return "conceptnet"
    return "mythes" if _MYTHES.match(start) else "table"


def _wordnets(
    paths: list[Path],
    language: str | None,
    interlingual: StrPath | None,
    encoding: str | None,
    dropped: Dropped,
) -> list[Wordnet]:
    format = format_of(paths[0])
    if format == "wordnet":
        return [read_wordnet(paths[0])]
    if format == "omw":
        wordnets = [omw.read_omw(paths[0], language, encoding, dropped)]
        if interlingual is None:
            dropped.note("word lists read for their synonyms alone, without --interlingual")
    else:
        with needs_extra("train"):
            from lexrel.lexicon.lmf import read_lmf
        wordnets = read_lmf(paths, language, dropped.notes, is_carried=interlingual is not None)
    if interlingual is None:
        return wordnets
    source = Path(interlingual)
    with reading(source, "a wordnet"):
        if format_of(source) not in ("wordnet", "lmf"):
            raise FileError(source, "is no wordnet; give WordNet's folder, or a WN-LMF file")
        (english,) = _wordnets([source], None, None, None, dropped)
    return [carried(wordnet, english) for wordnet in wordnets]


def _read(
    path: Path,
    builder: LexiconBuilder,
    language: str | None,
    options: TableOptions,
    dropped: Dropped,
) -> None:
    match format_of(path):
        case "skos":
            from lexrel.lexicon.skos import Scheme

            scheme = Scheme(path, language)
            add_nodes(builder, scheme.nodes(), scheme.language)
        case "obo":
            add_nodes(builder, read_terms(path, options.encoding))
        case "conceptnet":
            read_conceptnet(path, builder, language or "en", options.relation)
        case "mythes":
            read_mythes(path, builder)
        case "table":
            _read_rows(path, builder, options, dropped)


def _read_rows(
    path: Path, builder: LexiconBuilder, options: TableOptions, dropped: Dropped
) -> None:
    if not options.columns:
        refuse_other_suffix(path)
    if format_suffix(path) in WORKBOOKS:
        sheets = read_sheets(path, dropped)
    else:
        text = read_text(path, options.encoding)
        if not (options.columns or options.header) and is_solr(path, text, options.relation):
            return read_solr(path, text, builder)
        sheets = text_sheets(path, text)
    if outlines := [own for sheet in sheets if (own := find_outline(sheet, options))]:
        dropped.add("sheets beside the taxonomy", count=len(sheets) - len(outlines))
        add_nodes(builder, read_outlines(outlines, dropped))
    else:
        read_table(sheets, builder, options, dropped)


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
