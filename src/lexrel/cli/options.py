"""Options that several commands share."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, TypeAlias

from typer import Option

from lexrel.cli.inputs import Inputs
from lexrel.settings import Settings, kind_of

Command: TypeAlias = Callable[..., None]

ModelPath = Annotated[
    Path | None, Option("--model", "-m", help="A saved model; by default the shipped English one.")
]
Lexicons = Annotated[
    list[str] | None,
    Option("--lexicon", metavar="[RELATION=]PATH", help="A thesaurus or table; may be repeated."),
]
Overlay = Annotated[
    list[str] | None,
    Option("--lexicon", metavar="[RELATION=]PATH", help="Your own pairs, laid over the model."),
]
VectorSource = Annotated[
    str | None,
    Option("--vectors", help="A vector file, a spaCy model folder, hf:NAME or lexrel:english."),
]
Candidates = Annotated[Path | None, Option(help="A list of the only words that may be predicted.")]
Output = Annotated[Path, Option("--output", "-o", help="Where to write.")]
Force = Annotated[bool, Option("--force", "--overwrite", "-f", help="Replace an existing file.")]
Count = Annotated[int, Option("-k", min=0, help="The most answers for a word.")]
MinConfidence = Annotated[float | None, Option(min=0, max=1, help="Drop weaker answers.")]
Json = Annotated[bool, Option("--json", help="Write JSON.")]
Seed = Annotated[int, Option(min=0, help="Seeds all random choices.")]

# For each field of `Inputs`: its type, its flags if they are not the usual one, and its help.
_INPUT_OPTIONS: dict[str, tuple[type, list[str], str]] = {
    "header": (bool, ["--header/--no-header"], "Whether a table has a header, if that is unclear."),
    "columns": (str, [], "What each column of a table holds, such as parent,word,skip,score."),
    "encoding": (str, [], "That of tables and lists, such as cp1251, if it is not UTF-8."),
    "min_score": (float, [], "Drop a table's rows that score less."),
    "language": (str, [], "The language to take from a source with several."),
    "interlingual": (Path, [], "An English wordnet, whose relations a wordnet in another takes."),
}


def examples(*commands: str) -> str:
    return "\n\n".join(["Examples:", *(f"lexrel {command}" for command in commands)])


def with_inputs(*names: str) -> Callable[[Command], Command]:
    """Turn a command's `inputs` parameter into an option for each of these fields, or for all."""
    options = {}
    for name in names or _INPUT_OPTIONS:
        kind, flags, summary = _INPUT_OPTIONS[name]
        options[name] = kind, Option(*flags, help=summary, rich_help_panel="Reading files")
    return _spread("inputs", Inputs, options)


def with_settings(*groups: str) -> Callable[[Command], Command]:
    """Turn a command's `settings` parameter into one option for each setting in these groups."""
    options = {}
    for setting in fields(Settings):
        summary, group = setting.metadata["help"], setting.metadata["group"]
        if group in groups:
            options[setting.name] = kind_of(setting), Option(help=summary, rich_help_panel=group)
    return _spread("settings", Settings, options)


def _spread(
    parameter: str, make: Callable[..., object], options: dict[str, tuple[Any, Any]]
) -> Callable[[Command], Command]:
    """Offer `options` in place of one parameter, whose value `make` builds from theirs."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_options(*positional: Any, **arguments: Any) -> None:
            value = make(**{name: arguments.pop(name) for name in options})
            command(*positional, **arguments, **{parameter: value})

        signature = inspect.signature(command, eval_str=True)
        parameters = [p for p in signature.parameters.values() if p.name != parameter]
        for name, (kind, option) in options.items():
            annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
            keyword = inspect.Parameter.KEYWORD_ONLY
            parameters.append(inspect.Parameter(name, keyword, default=None, annotation=annotation))
        vars(with_options)["__signature__"] = signature.replace(parameters=parameters)
        with_options.__annotations__ = {p.name: p.annotation for p in parameters}
        return with_options

    return decorate
