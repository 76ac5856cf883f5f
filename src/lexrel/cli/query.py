"""Commands that ask a model."""

import codecs
import json
import os
import sys
from collections.abc import Iterator
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from lexrel.cli import answers
from lexrel.cli.inputs import Inputs
from lexrel.cli.options import (
    Count,
    Json,
    MinConfidence,
    ModelPath,
    Overlay,
    examples,
    with_inputs,
)
from lexrel.errors import LexrelError, UnknownWordError
from lexrel.files import MAX_LINE_BYTES
from lexrel.language.words import POS
from lexrel.lexicon import relations
from lexrel.text import check_encoding

app = typer.Typer()

_BATCH = 4096

Pos = Annotated[
    str | None, Option(help="noun, verb, adj or adv.", autocompletion=lambda: list(POS))
]
AnyRegister = Annotated[
    bool, Option("--any-register", help="Also what is archaic, slang or coarse.")
]


@with_inputs()
def related(
    relation: Annotated[str, Argument(help="Such as antonym, hyponym or part_of.")],
    inputs: Inputs,
    words: Annotated[list[str] | None, Argument(help="Words, or phrases in quotes.")] = None,
    model: ModelPath = None,
    k: Count = 10,
    among: Annotated[str | None, Option(help="Rank only these, as in A,B,C.")] = None,
    among_file: Annotated[Path | None, Option(help="Rank only the words in this file.")] = None,
    pos: Pos = None,
    min_confidence: MinConfidence = None,
    reverse: Annotated[bool, Option("--reverse", help="Ask the inverse relation.")] = False,
    sense: Annotated[str | None, Option(help="Answer for this id from `lexrel senses`.")] = None,
    by_sense: Annotated[bool, Option("--by-sense", help="Answer for each sense.")] = False,
    source: Annotated[
        Literal["lexicon", "predicted"] | None, Option(help="Only answers from this source.")
    ] = None,
    new_words: Annotated[
        bool, Option("--new-words", help="Only answers that are no words of the lexicon.")
    ] = False,
    any_register: AnyRegister = False,
    lexicon: Overlay = None,
    word_file: Annotated[
        Path | None,
        Option("--input", allow_dash=True, help="One word a line; - is standard input."),
    ] = None,
    as_json: Json = False,
    tsv: Annotated[bool, Option("--tsv", help="Write tab-separated values.")] = False,
) -> None:
    """The words in any relation to each word."""
    if (not words and not word_file) or (as_json and tsv):
        raise typer.BadParameter("give words or --input FILE, and at most one of --json and --tsv")
    if sense and by_sense:
        raise typer.BadParameter("give at most one of --sense and --by-sense")
    opened, candidates = inputs.model(model, lexicon), inputs.words(among_file)
    if among is not None:
        candidates = [*(candidates or []), *filter(None, map(str.strip, among.split(",")))]
    relation = relations.canonical(relation)
    relation = opened.tables.inverse(relation) if reverse else relation
    ask = partial(
        opened.related_many,
        relation=relation,
        k=k,
        among=candidates,
        pos=pos,
        min_confidence=min_confidence,
        sense=sense,
        source=source,
        new_words=new_words,
        any_register=any_register,
    )
    write: answers.Writer = answers.json_line if as_json else answers.table
    if tsv:
        write = partial(answers.tsv_rows, with_sense=by_sense)
        print(answers.tsv_header(with_sense=by_sense))
    has_unknown = False
    for batch in _batches(words or [], word_file, inputs):
        for word, matches in zip(batch, ask(batch), strict=True):
            is_known = bool(matches) or word in opened
            has_unknown |= not is_known
            meanings = []
            if by_sense and is_known:
                meanings = opened.senses(word, pos, any_register=any_register)
            if not is_known:
                print(f"lexrel: {UnknownWordError(word)}", file=sys.stderr)
            elif not matches and not meanings and write is answers.table:
                print(f"lexrel: no confident {relation} for {word!r}", file=sys.stderr)
            for meaning in meanings:
                write(word, relation, ask([word], sense=meaning.id)[0], meaning)
            if not meanings:
                write(word, relation, matches, None)
        sys.stdout.flush()
    if has_unknown and not word_file:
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


@app.command("senses", epilog=examples("senses bank", "senses light --pos adj --json"))
@with_inputs()
def senses(
    word: str,
    inputs: Inputs,
    model: ModelPath = None,
    pos: Pos = None,
    any_register: AnyRegister = False,
    lexicon: Overlay = None,
    as_json: Json = False,
) -> None:
    """A word's meanings, likeliest first, with the ids that --sense takes."""
    found = inputs.model(model, lexicon).senses(word, pos, any_register=any_register)
    if as_json:
        print(json.dumps({"word": word, "senses": [sense._asdict() for sense in found]}))
    elif found:
        answers.sense_table(word, found)
    else:
        print(f"lexrel: the model lists no senses for {word!r}", file=sys.stderr)
    sys.stdout.flush()


@app.command("compare", epilog=examples("compare hot cold", "compare beer drink --json"))
@with_inputs()
def compare(
    a: str,
    b: str,
    inputs: Inputs,
    model: ModelPath = None,
    lexicon: Overlay = None,
    as_json: Json = False,
) -> None:
    """How likely B is to be each relation of A or none, and how similar they are."""
    opened = inputs.model(model, lexicon)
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


def _batches(words: list[str], source: Path | None, inputs: Inputs) -> Iterator[list[str]]:
    if str(source) != "-":
        words = words + (inputs.words(source) or [])
    yield from (words[at : at + _BATCH] for at in range(0, max(len(words), 1), _BATCH))
    if str(source) == "-":
        yield from _standard_input(inputs.encoding or "UTF-8")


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
