"""Commands that ask a model."""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from lexrel.cli import answers
from lexrel.cli.answers import Answer
from lexrel.cli.inputs import Inputs
from lexrel.cli.lines import BATCH, Asked, read_contexts, read_lines
from lexrel.cli.options import (
    Count,
    Json,
    MinConfidence,
    ModelPath,
    Overlay,
    examples,
    with_inputs,
)
from lexrel.errors import ContextError, FileError, UnknownWordError
from lexrel.language.words import POS
from lexrel.lexicon import relations
from lexrel.query.select import Match

app = typer.Typer()

Ask = Callable[..., list[list[Match]]]

Pos = Annotated[
    str | None, Option(help="noun, verb, adj or adv.", autocompletion=lambda: list(POS))
]
AnyRegister = Annotated[
    bool, Option("--any-register", help="Also what is archaic, slang or coarse.")
]
Context = Annotated[str | None, Option(help="A sentence that has the word in it.")]
At = Annotated[int | None, Option(min=0, help="The word's offset there, if it occurs twice.")]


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
    context: Context = None,
    at: At = None,
    context_file: Annotated[
        Path | None,
        Option("--contexts", allow_dash=True, help="A word, a tab and its sentence on each line."),
    ] = None,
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
    if context_file and (words or word_file or context is not None or at is not None):
        raise typer.BadParameter("--contexts FILE has the words too; give no others")
    if not (words or word_file or context_file) or (as_json and tsv):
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
    write: Callable[[Answer], None] = answers.json_line if as_json else answers.table
    if tsv:
        extra = ["sense"] * by_sense + ["context"] * bool(context_file or context is not None)
        write = partial(answers.tsv_rows, extra=extra)
        print(answers.tsv_header(extra))
    batches: Iterator[list[Asked]] = (
        [Asked(word, context, at) for word in batch]
        for batch in _batches(words or [], word_file, inputs)
    )
    has_unknown = False
    for batch in read_contexts(context_file, inputs.encoding) if context_file else batches:
        for asked, matches in zip(batch, _answered(ask, batch, context_file), strict=True):
            word, meanings = asked.word, []
            is_known = bool(matches) or word in opened
            has_unknown |= not is_known
            if by_sense and is_known:
                meanings = opened.senses(
                    word, pos, context=asked.context, at=asked.at, any_register=any_register
                )
            if not is_known:
                print(f"lexrel: {UnknownWordError(word, opened.suggest(word))}", file=sys.stderr)
            elif not matches and not meanings and write is answers.table:
                print(f"lexrel: no confident {relation} for {word!r}", file=sys.stderr)
            for meaning in meanings:
                (own,) = ask([word], sense=meaning.id, context=asked.context, at=asked.at)
                write(Answer(word, relation, own, meaning, asked.context))
            if not meanings:
                write(Answer(word, relation, matches, None, asked.context))
        sys.stdout.flush()
    if has_unknown and not (word_file or context_file):
        raise typer.Exit(1)


def _shortcut(relation: str, summary: str, *shown: str) -> None:
    command, whole = partial(related, relation), signature(related)
    vars(command)["__signature__"] = whole.replace(parameters=[*whole.parameters.values()][1:])
    vars(command).update(__annotations__=related.__annotations__, __name__=relation)
    app.command(f"{relation}s", help=summary, epilog=examples(*shown))(command)


_shortcut("antonym", "Each word's opposites.", "antonyms frugal", "antonyms hot --among cold,warm")
_shortcut(
    "synonym",
    "Words that mean the same.",
    "synonyms upset --pos verb",
    "synonyms bright --context 'She is a bright student.'",
)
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
    context: Context = None,
    at: At = None,
    any_register: AnyRegister = False,
    lexicon: Overlay = None,
    as_json: Json = False,
) -> None:
    """A word's meanings, likeliest first, with the ids that --sense takes."""
    found = inputs.model(model, lexicon).senses(
        word, pos, context=context, at=at, any_register=any_register
    )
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
    context: Annotated[str | None, Option(help="A sentence that has A in it.")] = None,
    at: At = None,
    lexicon: Overlay = None,
    as_json: Json = False,
) -> None:
    """How likely B is to be each relation of A or none, and how similar they are."""
    opened = inputs.model(model, lexicon)
    found, similarity = opened.compare(a, b, context=context, at=at), None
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
    yield from (words[at : at + BATCH] for at in range(0, max(len(words), 1), BATCH))
    if source and str(source) == "-":
        for lines in read_lines(source, inputs.encoding):
            yield [line.strip() for line in lines if line.strip()]


def _answered(ask: Ask, batch: list[Asked], source: Path | None) -> list[list[Match]]:
    """A word that is not in its context is an error of its line in the `source`."""
    words, contexts, offsets = ([asked[field] for asked in batch] for field in range(3))
    try:
        return ask(words, contexts=contexts, at=offsets)
    except ContextError as error:
        lines = (asked.line for asked in batch if asked[:3] == (error.word, *error.context))
        raise (FileError(source, str(error), next(lines, None)) if source else error) from None
