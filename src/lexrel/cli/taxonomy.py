"""Commands that grow a taxonomy."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import lexrel
from lexrel.cli.inputs import Inputs, lexicon_paths, model_path, split_source
from lexrel.cli.options import Count, Force, ModelPath, Output, examples, with_inputs
from lexrel.files import check_writable
from lexrel.lexicon.relations import HYPERNYM
from lexrel.outputs import SKOS_SUFFIXES, TABLE_SUFFIXES, check_name

app = typer.Typer()


@app.command(epilog=examples("place --terms new.txt --lexicon taxonomy.csv -o review.xlsx"))
@with_inputs()
def place(
    terms: Annotated[Path, Option(help="The new terms, perhaps with a column of definitions.")],
    output: Output,
    inputs: Inputs,
    lexicon: Annotated[list[str] | None, Option(help="The taxonomy to place them in.")] = None,
    model: ModelPath = None,
    k: Count = 3,
    force: Force = False,
) -> None:
    """Propose parents for new terms: a table to review (.xlsx, .csv, .tsv) or SKOS (.ttl)."""
    from lexrel.lexicon.wordlist import read_defined_terms

    check_writable(output, force, [terms, model_path(model), *lexicon_paths(lexicon)])
    check_name(output, TABLE_SUFFIXES + SKOS_SUFFIXES)
    taxonomy = inputs.lexicon(lexicon, HYPERNYM) if lexicon else None
    new = read_defined_terms(terms, inputs.encoding)
    placement = lexrel.place(new, taxonomy, lexrel.load(model) if model else None, k)
    placement.save(output, force)
    if accuracy := placement.accuracy:
        print(
            f"Expect the first parent to be right for {accuracy.top_1:.0%} of the terms, and one "
            f"of the first three for {accuracy.top_3:.0%}, as for {accuracy.leaves:,} of the "
            "taxonomy's own leaves.",
            file=sys.stderr,
        )


@app.command(epilog=examples("merge review.xlsx --lexicon taxonomy.ttl -o grown.ttl"))
@with_inputs("header", "columns", "encoding", "language")
def merge(
    review: Annotated[Path, Argument(help="The table from `place`, with yes under accept.")],
    lexicon: Annotated[str, Option(help="The taxonomy that the terms were placed in.")],
    output: Output,
    inputs: Inputs,
    force: Force = False,
) -> None:
    """Write a copy of a taxonomy, in its own format, with the accepted terms."""
    relation, source = split_source(lexicon)
    added = lexrel.merge_review(
        review,
        source,
        output,
        relation=relation or HYPERNYM,
        language=inputs.language,
        header=inputs.header,
        columns=inputs.columns,
        encoding=inputs.encoding,
        overwrite=force,
    )
    print(f"Terms added: {len(added):,}", file=sys.stderr)
