"""`lexrel eval`."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

import lexrel
from lexrel.cli.inputs import Inputs, lexicon_paths, model_path
from lexrel.cli.options import (
    Candidates,
    Force,
    Json,
    Lexicons,
    ModelPath,
    Seed,
    VectorSource,
    examples,
    with_inputs,
    with_settings,
)
from lexrel.errors import check_train_extra
from lexrel.files import StrPath, check_writable
from lexrel.outputs import HTML_SUFFIXES, check_name
from lexrel.settings import Settings

if TYPE_CHECKING:
    import lexrel.evaluation
    from lexrel.evaluation import Result

app = typer.Typer(help="Score a model or a method on a benchmark.", no_args_is_help=True)

Files = Annotated[list[Path], Argument(help="The benchmark's files.")]
Errors = Annotated[bool, Option("--errors", help="List the misses too.")]
Report = Annotated[Path | None, Option(help="Also write an HTML page (extra plot).")]


@app.command(epilog=examples("eval gre testset950.txt --model mine --errors"))
@with_inputs("encoding")
def gre(
    files: Files,
    inputs: Inputs,
    model: ModelPath = None,
    errors: Errors = False,
    as_json: Json = False,
    report: Report = None,
    force: Force = False,
) -> None:
    """GRE antonym questions: precision, recall and F."""
    _check_report(report, force, [*files, model_path(model)])
    result = lexrel.evaluation.evaluate_gre(lexrel.load(model), files, encoding=inputs.encoding)
    _show(result, errors, as_json, report, force)


@app.command(epilog=examples("eval similarity SimLex-999.txt men.csv"))
@with_inputs("header", "columns", "encoding", "language")
def similarity(
    files: Files,
    inputs: Inputs,
    model: ModelPath = None,
    vectors: Annotated[Path | None, Option(help="Score these vectors, not a model.")] = None,
    errors: Errors = False,
    as_json: Json = False,
    report: Report = None,
    force: Force = False,
) -> None:
    """Rated word pairs: Spearman's correlation and coverage."""
    _check_report(report, force, [*files, vectors or model_path(model)])
    result = lexrel.evaluation.evaluate_similarity(
        lexrel.read_vectors(vectors, language=inputs.language) if vectors else lexrel.load(model),
        files,
        header=inputs.header,
        columns=inputs.columns,
        encoding=inputs.encoding,
    )
    _name_vectors(result, vectors)
    _show(result, errors, as_json, report, force)


@app.command(epilog=examples("eval retrieval antonym gold.tsv --report out.html"))
@with_inputs("header", "columns", "encoding", "min_score")
def retrieval(
    relation: str,
    gold: Annotated[Path, Argument(help="A table of words, each followed by its right answers.")],
    inputs: Inputs,
    model: ModelPath = None,
    errors: Errors = False,
    as_json: Json = False,
    report: Report = None,
    force: Force = False,
) -> None:
    """Answers from the whole vocabulary: hit rates and calibration."""
    _check_report(report, force, [gold, model_path(model)])
    result = lexrel.evaluation.evaluate_retrieval(
        lexrel.load(model),
        relation,
        gold,
        header=inputs.header,
        columns=inputs.columns,
        encoding=inputs.encoding,
        min_score=inputs.min_score,
    )
    _show(result, errors, as_json, report, force)


@app.command(epilog=examples("eval placement taxonomy.ttl --hidden 200 --errors"))
@with_inputs()
def placement(
    taxonomy: Annotated[str, Argument(metavar="[RELATION=]PATH")],
    inputs: Inputs,
    model: ModelPath = None,
    hidden: Annotated[int, Option(min=1, help="How many leaves to hide, up to a third.")] = 500,
    seeds: Annotated[int, Option(min=1, help="How many draws of leaves to pool.")] = 3,
    seed: Seed = 0,
    definitions: Annotated[bool, Option(help="Give the hidden leaves' definitions.")] = False,
    errors: Errors = False,
    as_json: Json = False,
    report: Report = None,
    force: Force = False,
) -> None:
    """Hidden leaves of a taxonomy, placed again: top-1, top-3, MRR and Wu-Palmer."""
    _check_report(report, force, [*lexicon_paths([taxonomy]), model_path(model)])
    result = lexrel.evaluation.evaluate_placement(
        inputs.lexicon([taxonomy], "hypernym"),
        lexrel.load(model) if model else None,
        hidden=hidden,
        seeds=seeds,
        seed=seed,
        definitions=definitions,
    )
    _show(result, errors, as_json, report, force)


@app.command(epilog=examples("eval substitution swords-v1.1_dev.json.gz --report out.html"))
def substitution(
    files: Files,
    model: ModelPath = None,
    errors: Errors = False,
    as_json: Json = False,
    report: Report = None,
    force: Force = False,
) -> None:
    """Synonyms against people's judgements in SWORDS: F and P@1 (extra lemmas)."""
    _check_report(report, force, [*files, model_path(model)])
    result = lexrel.evaluation.evaluate_substitution(lexrel.load(model), files)
    _show(result, errors, as_json, report, force)


@app.command(epilog=examples("eval relations BLESS-val.tsv EVALution-val.tsv --errors"))
@with_inputs("header", "columns", "encoding")
def relations(
    files: Files,
    inputs: Inputs,
    model: ModelPath = None,
    errors: Errors = False,
    as_json: Json = False,
    report: Report = None,
    force: Force = False,
) -> None:
    """Word pairs labelled with their relation: F1 and accuracy."""
    _check_report(report, force, [*files, model_path(model)])
    result = lexrel.evaluation.evaluate_relations(
        lexrel.load(model),
        files,
        header=inputs.header,
        columns=inputs.columns,
        encoding=inputs.encoding,
    )
    _show(result, errors, as_json, report, force)


@app.command(
    epilog=examples("eval projection --lexicon IsA=pairs.tsv --vectors glove.txt --seeds 3")
)
@with_settings("Projection")
@with_inputs()
def projection(
    lexicon: Lexicons,
    vectors: VectorSource,
    settings: Settings,
    inputs: Inputs,
    method: Annotated[list[str] | None, Option(help="By default the paper's four.")] = None,
    seeds: Annotated[int, Option(min=1, help="How many splits.")] = 30,
    candidates: Candidates = None,
    as_json: Json = False,
    report: Report = None,
    force: Force = False,
) -> None:
    """The protocol of Chen et al., with disjoint words (extra train)."""
    check_train_extra()
    _check_report(report, force, [*lexicon_paths(lexicon), vectors, candidates])
    result = lexrel.evaluation.evaluate_projection(
        inputs.lexicon(lexicon),
        inputs.vectors(vectors),
        methods=[name for names in method or [] for name in names.split(",")],
        seeds=seeds,
        candidates=inputs.words(candidates),
        settings=settings,
    )
    _name_vectors(result, vectors)
    _show(result, False, as_json, report, force)


@app.command(epilog=examples("eval semeval task9/ --task 2A --vectors hf:NAME"))
@with_settings("Projection")
@with_inputs()
def semeval(
    folder: Annotated[Path, Argument(help="The task's data.")],
    settings: Settings,
    inputs: Inputs,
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
    """SemEval-2018 Task 9: MAP, MRR and P@k (extra train, unless --model is given)."""
    if not model:
        check_train_extra()
    _check_report(report, force, [folder / "**/*.txt", vectors, model, *lexicon_paths(lexicon)])
    result = lexrel.evaluation.evaluate_semeval(
        folder,
        task,
        inputs.vectors(vectors),
        model=lexrel.load(model) if model else None,
        lexicon=inputs.lexicon(lexicon),
        method=method,
        settings=settings,
        seed=seed,
        dev=dev,
    )
    _name_vectors(result, vectors)
    _show(result, errors, as_json, report, force)


def _check_report(report: Path | None, force: bool, inputs: Iterable[StrPath | None]) -> None:
    """Fail before the work if the report cannot be written, or its extra is not installed."""
    if report:
        import_module("lexrel.evaluation.report")
        check_writable(report, force, inputs)
        check_name(report, HTML_SUFFIXES)


def _name_vectors(result: "Result", source: StrPath | None) -> None:
    """A benchmark is handed the vectors themselves, and does not know where they came from."""
    if source:
        result.about["Vectors"] = Path(source).name if Path(source).exists() else str(source)


def _show(result: "Result", errors: bool, as_json: bool, report: Path | None, force: bool) -> None:
    from lexrel.evaluation.display import print_table

    if as_json:
        print(json.dumps(asdict(result) | ({} if errors else {"misses": []})))
    else:
        result.show()
        if errors:
            print_table("Misses", result.misses)
    if report:
        result.write_report(report, force)
