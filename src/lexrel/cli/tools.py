"""Commands that take a model to other tools."""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import lexrel
from lexrel.cli.inputs import Inputs, lexicon_paths, model_path
from lexrel.cli.options import (
    Count,
    Force,
    Json,
    MinConfidence,
    ModelPath,
    Output,
    Overlay,
    examples,
    with_inputs,
)
from lexrel.errors import needs_extra
from lexrel.files import check_writable

app = typer.Typer()


@app.command(
    epilog=examples(
        "export --format word2vec --model mine -o repaired.txt",
        "export --format solr --words queries.txt -o synonyms.txt",
        "export --format solr --corpus catalogue.csv -o review.xlsx",
    )
)
@with_inputs()
def export(
    format: Annotated[str, Option(help="word2vec, word2vec-binary, spacy, solr, skos or tsv.")],
    output: Output,
    inputs: Inputs,
    model: ModelPath = None,
    words: Annotated[
        Path | None,
        Option("--words", "--input", help="Export these words' answers, predictions too."),
    ] = None,
    corpus: Annotated[
        list[Path] | None, Option(help="For solr: the text to be searched, such as a catalogue.")
    ] = None,
    text_field: Annotated[str, Option(help="That of a corpus in JSON Lines or Parquet.")] = "text",
    review: Annotated[
        Path | None, Option(help="For solr: write the accepted rules of this table.")
    ] = None,
    k: Count = 5,
    min_confidence: MinConfidence = None,
    polarity_share: Annotated[
        float | None, Option(min=0, max=1, help="The part of a cosine that polarity gives.")
    ] = None,
    lexicon: Overlay = None,
    force: Force = False,
) -> None:
    """Write repaired vectors, search synonyms, SKOS or a table."""
    check_writable(
        output, force, [words, review, *(corpus or []), model_path(model), *lexicon_paths(lexicon)]
    )
    lexrel.export_model(
        inputs.model(model, lexicon),
        format,
        output,
        words=inputs.words(words),
        corpus=corpus or None,
        text_field=text_field,
        review=review,
        k=k,
        min_confidence=min_confidence,
        polarity_share=polarity_share,
        overwrite=force,
    )


@app.command(epilog=examples("serve", "serve --model mine --port 9000"))
@with_inputs()
def serve(
    inputs: Inputs,
    model: ModelPath = None,
    port: Annotated[int, Option(min=0, max=65535)] = 8000,
    host: Annotated[
        str, Option(help="Another address opens the model to the network.")
    ] = "127.0.0.1",
    allow_origin: Annotated[
        list[str] | None, Option(help="A site whose pages may call the API, or *.")
    ] = None,
    lexicon: Overlay = None,
) -> None:
    """Serve the JSON API, Datamuse's routes and the explorer page."""
    with needs_extra("serve"):
        from lexrel.server.app import run
    run(inputs.model(model, lexicon), host, port, allow_origin or [])


@app.command(epilog=examples("info", "info mine --verify"))
def info(
    path: Annotated[Path | None, Argument(help="By default the shipped model.")] = None,
    verify: Annotated[
        bool, Option("--verify", help="Also check the copy of the source vectors.")
    ] = False,
    as_json: Json = False,
) -> None:
    """What a model holds, and how it was trained."""
    facts = lexrel.load(path, verify=verify).info | ({"checksum": "correct"} if verify else {})
    if as_json:
        print(json.dumps(facts))
        return
    width = max(map(len, facts)) + 2
    for name, value in facts.items():
        if isinstance(value, dict):
            value = [f"{key}: {item}" for key, item in value.items()]
        lines = value if isinstance(value, list) else [value]
        if value not in (None, []):
            print(f"{name.replace('_', ' '):<{width}}" + f"\n{'':<{width}}".join(map(str, lines)))
