"""The command that replaces words in sentences."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import lexrel
from lexrel.cli.inputs import Inputs
from lexrel.cli.lines import read_lines
from lexrel.cli.options import MinConfidence, ModelPath, Overlay, Seed, examples, with_inputs

app = typer.Typer()


@app.command(
    "augment",
    epilog=examples(
        "augment --relation antonym --input reviews.txt",
        "augment 'She gave a quick answer.' -n 3 --json",
    ),
)
@with_inputs()
def augment(
    inputs: Inputs,
    sentences: Annotated[list[str] | None, Argument(help="Sentences, each in quotes.")] = None,
    relation: Annotated[str, Option(help="synonym or antonym.")] = "synonym",
    text_file: Annotated[
        Path | None,
        Option("--input", allow_dash=True, help="One text a line; - is standard input."),
    ] = None,
    n: Annotated[int, Option("-n", min=1, help="The lines to write for each line.")] = 1,
    seed: Seed = 0,
    min_confidence: MinConfidence = None,
    model: ModelPath = None,
    lexicon: Overlay = None,
    as_json: Annotated[bool, Option("--json", help="Write JSON, with what was replaced.")] = False,
) -> None:
    """Write each sentence with one word replaced by a synonym or an opposite that fits there."""
    if not sentences and not text_file:
        raise typer.BadParameter("give sentences or --input FILE")
    opened, written, changed = inputs.model(model, lexicon), 0, 0
    for batch in _batches(sentences, text_file, inputs):
        for text in lexrel.augment(batch, relation, opened, n, seed, min_confidence=min_confidence):
            print(json.dumps(text.as_record()) if as_json else text)
            written, changed = written + 1, changed + bool(text.replacement)
        sys.stdout.flush()
    print(f"lexrel: replaced a word in {changed:,} of {written:,} lines", file=sys.stderr)


def _batches(sentences: list[str] | None, file: Path | None, inputs: Inputs) -> Iterator[list[str]]:
    yield sentences or []
    if file:
        yield from read_lines(file, inputs.encoding)
