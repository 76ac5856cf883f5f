"""Commands that ask a model."""

import codecs
import csv
import json
import os
import sys
from collections.abc import Iterator
from functools import partial
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from lexrel.cli.inputs import Reading
from lexrel.cli.options import (
    Count,
    Json,
    MinConfidence,
    ModelPath,
    Overlay,
    examples,
    with_reading,
)
from lexrel.errors import LexrelError, UnknownWordError
from lexrel.files import MAX_LINE_BYTES
from lexrel.lexicon import relations
from lexrel.text import check_encoding
from lexrel.words import POS

if TYPE_CHECKING:
    from lexrel import Match

app = typer.Typer()

_BATCH = 4096


@with_reading()
def related(
    relation: Annotated[str, Argument(help="Such as antonym, hyponym or part_of.")],
    reading: Reading,
    words: Annotated[list[str] | None, Argument(help="Words, or phrases in quotes.")] = None,
    model: ModelPath = None,
    k: Count = 10,
    among: Annotated[str | None, Option(help="Rank only these, as in A,B,C.")] = None,
    among_file: Annotated[Path | None, Option(help="Rank only the words in this file.")] = None,
    pos: Annotated[
        str | None, Option(help="noun, verb, adj or adv.", autocompletion=lambda: list(POS))
    ] = None,
    min_confidence: MinConfidence = None,
    reverse: Annotated[bool, Option("--reverse", help="Ask the inverse relation.")] = False,
    lexicon: Overlay = None,
    source: Annotated[
        Path | None,
        Option("--input", allow_dash=True, help="One word a line; - is standard input."),
    ] = None,
    as_json: Json = False,
    tsv: Annotated[bool, Option("--tsv", help="Write tab-separated values.")] = False,
) -> None:
    """The words in any relation to each word."""
    if (not words and not source) or (as_json and tsv):
        raise typer.BadParameter("give words or --input FILE, and at most one of --json and --tsv")
    opened, candidates = reading.model(model, lexicon), reading.words(among_file)
    if among is not None:
        candidates = [*(candidates or []), *filter(None, map(str.strip, among.split(",")))]
    ask = partial(opened.related_many, relation=relation, k=k, among=candidates, pos=pos)
    relation = relations.canonical(relation)
    shown = relations.inverse(relation, frozenset(opened.tables.symmetric)) if reverse else relation
    write, unknown = _json_line if as_json else _tsv_rows if tsv else _table, False
    if tsv:
        print("word\trelation\trelated\tconfidence\torigin")
    for batch in _batches(words or [], source, reading):
        answers = ask(batch, min_confidence=min_confidence, reverse=reverse)
        for word, matches in zip(batch, answers, strict=True):
            if not matches and word not in opened:
                print(f"lexrel: {UnknownWordError(word)}", file=sys.stderr)
                unknown = True
            elif not matches and write is _table:
                print(f"lexrel: no confident {shown} for {word!r}", file=sys.stderr)
            write(word, shown, matches)
        sys.stdout.flush()
    if unknown and not source:
        raise typer.Exit(1)


def _shortcut(relation: str, summary: str, *shown: str) -> None:
    command, whole = partial(related, relation), signature(related)
    vars(command)["__signature__"] = whole.replace(parameters=[*whole.parameters.values()][1:])
    vars(command).update(__annotations__=related.__annotations__, __name__=relation)
    app.command(f"{relation}s", help=summary, epilog=examples(*shown))(command)


_shortcut("antonym", "Each word's opposites.", "antonyms frugal", "antonyms hot --among cold,warm")
_shortcut("synonym", "Words that mean the same.", "synonyms upset --pos verb")
_shortcut("hypernym", "What each word is a kind of.", "hypernyms --input terms.txt --json")
app.command("related", epilog=examples("related part_of wheel", "related hyponym drink -k 20"))(
    related
)


@app.command("compare", epilog=examples("compare hot cold", "compare beer drink --json"))
@with_reading()
def compare(
    a: str,
    b: str,
    reading: Reading,
    model: ModelPath = None,
    lexicon: Overlay = None,
    as_json: Json = False,
) -> None:
    """How likely B is to be each relation of A, and how similar they are."""
    opened = reading.model(model, lexicon)
    found, similarity = opened.compare(a, b), None
    if opened.has_vector(a) and opened.has_vector(b):
        similarity = opened.similarity(a, b)
    if as_json:
        print(json.dumps({"a": a, "b": b, "relations": found, "similarity": similarity}))
        return
    rows = sorted(found.items(), key=lambda item: -item[1])
    for name, value in rows + ([] if similarity is None else [("similarity", similarity)]):
        print(f"{name:<12} {value:5.2f}")
    sys.stdout.flush()


def _batches(words: list[str], source: Path | None, reading: Reading) -> Iterator[list[str]]:
    if str(source) != "-":
        words = words + (reading.words(source) or [])
    yield from (words[at : at + _BATCH] for at in range(0, max(len(words), 1), _BATCH))
    if str(source) == "-":
        yield from _standard_input(reading.encoding or "UTF-8")


def _standard_input(encoding: str) -> Iterator[list[str]]:
    """Whatever words have arrived, without waiting for a full batch."""
    decoder, unfinished = codecs.getincrementaldecoder(check_encoding(encoding))(), ""
    while True:
        data = os.read(sys.stdin.fileno(), 1 << 16)
        try:
            text = unfinished + decoder.decode(data, final=not data)
        except UnicodeError:
            remedy = "name its encoding with --encoding"
            raise LexrelError(f"standard input is not {encoding}; {remedy}") from None
        lines = text.replace("\ufeff", "").replace("\r", "\n").split("\n")
        unfinished = lines.pop() if data else ""
        if len(unfinished) > MAX_LINE_BYTES:
            raise LexrelError("standard input has a line of over 1 MB; give one word a line")
        yield [line.strip() for line in lines if line.strip()]
        if not data:
            return


def _table(word: str, relation: str, matches: list["Match"]) -> None:
    width = max((len(match.word) for match in matches), default=0)
    lines = [f"  {m.word:<{width}}  {m.confidence:.2f}  {m.source}" for m in matches]
    if lines:
        print(word, *lines, sep="\n")


def _json_line(word: str, relation: str, matches: list["Match"]) -> None:
    found = [{"word": w, "confidence": round(c, 6), "source": source} for w, c, source in matches]
    print(json.dumps({"word": word, "relation": relation, "matches": found}))


def _tsv_rows(word: str, relation: str, matches: list["Match"]) -> None:
    from lexrel.sheets import as_text

    rows: list[tuple[object, ...]] = [
        (as_text(m.word), f"{m.confidence:.4f}", m.source) for m in matches
    ]
    writer = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    writer.writerows((as_text(word), as_text(relation), *row) for row in rows or [("",) * 3])
