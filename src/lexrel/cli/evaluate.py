"""`lexrel eval`."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

import lexrel
from lexrel.cli.options import (
    Candidates,
    Force,
    Header,
    Json,
    Lexicons,
    ModelPath,
    Seed,
    VectorSource,
    examples,
    open_model,
    read_lexicons,
    with_settings,
    word_list,
)
from lexrel.files import check_writable
from lexrel.settings import Settings

if TYPE_CHECKING:
    from lexrel.evaluation import Result

app = typer.Typer(help="Score a model or a method on a benchmark.", no_args_is_help=True)

Files = Annotated[list[Path], Argument(help="The benchmark's files.")]
Errors = Annotated[bool, Option("--errors", help="List the misses too.")]
Report = Annotated[Path | None, Option(help="Also write an HTML page (extra plot).")]


@app.command(epilog=examples("eval gre testset950.txt --model mine --errors"))
def gre(
    files: Files,
    model: ModelPath = None,
    errors: Errors = False,
    as_json: Json = False,
    report: Report = None,
    force: Force = False,
) -> None:
    """GRE antonym questions: precision, recall and F."""
    _run(lambda e: e.evaluate_gre(open_model(model), files), errors, as_json, report, force)


@app.command(epilog=examples("eval similarity SimLex-999.txt men.csv"))
def similarity(
    files: Files,
    model: ModelPath = None,
    vectors: Annotated[Path | None, Option(help="Score these vectors, not a model.")] = None,
    errors: Errors = False,
    as_json: Json = False,
    report: Report = None,
    force: Force = False,
) -> None:
    """Rated word pairs: Spearman's correlation and coverage."""
    scorer = lexrel.read_vectors(vectors) if vectors else open_model(model)
    _run(lambda e: e.evaluate_similarity(scorer, files), errors, as_json, report, force)


@app.command(epilog=examples("eval retrieval antonym gold.tsv --report out.html"))
def retrieval(
    relation: str,
    gold: Annotated[Path, Argument(help="A table of words, each followed by its right answers.")],
    model: ModelPath = None,
    header: Header = None,
    errors: Errors = False,
    as_json: Json = False,
    report: Report = None,
    force: Force = False,
) -> None:
    """Answers from the whole vocabulary: hit rates and calibration."""
    _run(
        lambda e: e.evaluate_retrieval(open_model(model), relation, gold, header=header),
        errors,
        as_json,
        report,
        force,
    )


@app.command(
    epilog=examples("eval projection --lexicon IsA=pairs.tsv --vectors glove.txt --seeds 3")
)
@with_settings("Projection")
def projection(
    lexicon: Lexicons,
    vectors: VectorSource,
    settings: Settings,
    method: Annotated[list[str] | None, Option(help="By default the paper's four.")] = None,
    seeds: Annotated[int, Option(min=1, help="How many splits.")] = 30,
    candidates: Candidates = None,
    header: Header = None,
    as_json: Json = False,
    report: Report = None,
    force: Force = False,
) -> None:
    """The protocol of Chen et al., with disjoint words."""
    options = {"seeds": seeds, "candidates": word_list(candidates), "settings": settings}
    pairs = read_lexicons(lexicon or [], header=header)
    methods = [name for names in method or [] for name in names.split(",")]
    _run(
        lambda e: e.evaluate_projection(pairs, vectors, methods=methods, **options),
        False,
        as_json,
        report,
        force,
    )


@app.command(epilog=examples("eval semeval task9/ --task 2A --vectors hf:NAME"))
@with_settings("Projection")
def semeval(
    folder: Annotated[Path, Argument(help="The task's data.")],
    settings: Settings,
    task: Annotated[str, Option(help="Such as 1A or 2A.")] = "1A",
    vectors: VectorSource = None,
    model: Annotated[Path | None, Option(help="Score this model, and train none.")] = None,
    lexicon: Lexicons = None,
    method: str = "ranker",
    dev: Annotated[bool, Option("--dev", help="Score a fifth of the training terms.")] = False,
    seed: Seed = 0,
    errors: Errors = False,
    as_json: Json = False,
    report: Report = None,
    force: Force = False,
) -> None:
    """SemEval-2018 Task 9: MAP, MRR and P@k."""
    options = {"method": method, "settings": settings, "seed": seed, "dev": dev}
    options |= {"model": model and open_model(model), "lexicon": read_lexicons(lexicon or [])}
    _run(
        lambda e: e.evaluate_semeval(folder, task, vectors, **options),
        errors,
        as_json,
        report,
        force,
    )


def _run(
    benchmark: Callable[[Any], "Result"],
    errors: bool,
    as_json: bool,
    report: Path | None,
    force: bool,
) -> None:
    from lexrel import evaluation
    from lexrel.evaluation.result import print_table

    if report:  # fail before the work
        import lexrel.evaluation.report  # noqa: F401

        check_writable(report, force)
    result = benchmark(evaluation)
    if as_json:
        print(json.dumps(asdict(result) | ({} if errors else {"misses": []})))
    else:
        result.show()
        if errors:
            print_table("Misses", result.misses)
    if report:
        result.write_report(report, force)
