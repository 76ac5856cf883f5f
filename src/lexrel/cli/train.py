"""Commands that learn from a user's data."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

import lexrel
from lexrel.cli.inputs import Inputs, lexicon_paths
from lexrel.cli.options import (
    Candidates,
    Force,
    Lexicons,
    Output,
    Seed,
    VectorSource,
    examples,
    with_inputs,
    with_settings,
)
from lexrel.errors import check_train_extra
from lexrel.files import check_writable
from lexrel.settings import Settings

app = typer.Typer()

Corpora = Annotated[
    list[Path] | None,
    Option("--corpus", help="A file, folder or glob of text, or saved counts; may be repeated."),
]
MoreCorpora = Annotated[list[Path] | None, typer.Argument(hidden=True)]  # as in --corpus *.txt


@app.command(
    epilog=examples(
        "train --lexicon /usr/share/wordnet --vectors glove.txt -o english",
        "train --lexicon antonym=opposites.csv --corpus reviews/ -o reviews",
    )
)
@with_settings("Polarity", "Corpus", "Counting", "Projection", "General")
@with_inputs()
def train(
    output: Output,
    settings: Settings,
    inputs: Inputs,
    more: MoreCorpora = None,
    lexicon: Lexicons = None,
    evidence: Annotated[
        list[str] | None,
        Option(metavar="[RELATION=]PATH", help="A loose thesaurus, to rank by but never list."),
    ] = None,
    judgements: Annotated[
        list[str] | None,
        Option(metavar="[RELATION=]PATH", help="Pairs graded from 0 to 1, or with yes or no."),
    ] = None,
    corpus: Corpora = None,
    vectors: VectorSource = None,
    method: Annotated[
        list[str] | None,
        Option(
            help="we-t, we-d, we-td, neural; proj, proj-l2, wrae-y, wrae, ranker; or one of each."
        ),
    ] = None,
    preset: Annotated[str | None, Option(help="'paper' for the papers' parameters.")] = None,
    candidates: Candidates = None,
    symmetric: Annotated[
        list[str] | None, Option(help="A relation of your own that holds both ways.")
    ] = None,
    seed: Seed = 0,
    force: Force = False,
) -> None:
    """Train a model (extra train). If it is stopped, the same command resumes."""
    check_train_extra()
    corpora = _corpora(corpus, more)
    tables = lexicon_paths([*(lexicon or []), *(evidence or []), *(judgements or [])])
    check_writable(output, force, [*tables, *corpora, vectors, candidates, inputs.interlingual])
    pairs = inputs.lexicon(lexicon, evidence=evidence)
    _tell(pairs)
    model = lexrel.train(
        pairs.declare_symmetric(symmetric or []),
        corpora or None,
        vectors,
        [name.strip() for names in method or [] for name in names.split(",")],
        preset,
        seed,
        settings=settings,
        candidates=inputs.words(candidates),
        checkpoint=_checkpoint(output),
        language=inputs.language,
        judgements=inputs.judgements(judgements),
    )
    model.save(output, force)
    _tell(f"{model} saved to {output}")


@app.command(epilog=examples("count --corpus wiki/ --lexicon /usr/share/wordnet -o wiki.counts"))
@with_settings("Counting")
@with_inputs()
def count(
    output: Output,
    settings: Settings,
    inputs: Inputs,
    corpus: Corpora,
    more: MoreCorpora = None,
    lexicon: Lexicons = None,
) -> None:
    """Count a corpus once, for several runs of train --corpus COUNTS (extra train)."""
    check_train_extra()
    corpora = _corpora(corpus, more)
    check_writable(output, overwrite=False, inputs=[*lexicon_paths(lexicon), *corpora])
    pairs = inputs.lexicon(lexicon)
    counts = lexrel.count_corpus(
        corpora, pairs, settings, output=output, checkpoint=_checkpoint(output)
    )
    for note, times in counts.notes.items():
        _tell(f"{times:,} {note}")
    _tell(f"{counts} saved to {output}")


def _corpora(corpus: list[Path] | None, more: list[Path] | None) -> list[Path]:
    if more and not corpus:
        raise typer.BadParameter(f"{more[0]} needs an option before it, such as --lexicon")
    return [*(corpus or []), *(more or [])]


def _checkpoint(output: Path) -> Path:
    return output.with_name(output.name + ".checkpoint")


def _tell(message: object) -> None:
    print(f"lexrel: {message}", file=sys.stderr)
