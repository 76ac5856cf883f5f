"""Options that several commands share, and what they load."""

from __future__ import annotations

import inspect
import operator
from collections.abc import Callable
from dataclasses import fields
from functools import reduce, wraps
from os.path import exists
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

import lexrel
from lexrel.settings import Settings, kind_of

if TYPE_CHECKING:
    from lexrel import Lexicon, Model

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
Header = Annotated[
    bool | None,
    Option(
        "--header/--no-header", help="Whether a table starts with a header, if that is unclear."
    ),
]
Language = Annotated[str | None, Option(help="The language to take from a source with several.")]
VectorSource = Annotated[
    str | None, Option("--vectors", help="A vector file, a spaCy model folder, or hf:NAME.")
]
Candidates = Annotated[Path | None, Option(help="A list of the only words that may be predicted.")]
Output = Annotated[Path, Option("--output", "-o", help="Where to write.")]
Force = Annotated[bool, Option("--force", "--overwrite", "-f", help="Replace an existing file.")]
Count = Annotated[int, Option("-k", min=0, help="The most answers for a word.")]
MinConfidence = Annotated[float | None, Option(min=0, max=1, help="Drop weaker predictions.")]
Json = Annotated[bool, Option("--json", help="Write JSON.")]
Seed = Annotated[int, Option(min=0, help="Seeds all random choices.")]


def examples(*commands: str) -> str:
    return "\n\n".join(["Examples:", *(f"lexrel {command}" for command in commands)])


def read_lexicons(sources: list[str], usual: str | None = None, **options: Any) -> Lexicon:
    """Each source is `[RELATION=]PATH`; `usual` is the relation of one that names none."""
    found = []
    for source in sources:
        name, _, path = source.partition("=")
        named = path and not exists(source) and "/" not in name.removeprefix("/r/")
        path, relation = (path, name) if named else (source, usual)
        found.append(lexrel.read_lexicon(Path(path).expanduser(), relation, **options))
    return reduce(operator.or_, found) if found else lexrel.Lexicon()


def open_model(
    path: Path | None, overlay: list[str] | None = None, header: bool | None = None
) -> Model:
    model = lexrel.load(path)
    return model.with_lexicon(read_lexicons(overlay, header=header)) if overlay else model


def word_list(path: Path | None) -> list[str] | None:
    if path is None:
        return None
    from lexrel.sheets import read_word_list

    return read_word_list(path)


def with_settings(*groups: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Turn a command's `settings` parameter into one option for each setting in these groups."""
    chosen = [setting for setting in fields(Settings) if setting.metadata["group"] in groups]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def with_options(**arguments: Any) -> None:
            settings = Settings(**{setting.name: arguments.pop(setting.name) for setting in chosen})
            command(settings=settings, **arguments)

        signature = inspect.signature(command, eval_str=True)
        parameters = [p for p in signature.parameters.values() if p.name != "settings"]
        for setting in chosen:
            option = Option(
                help=setting.metadata["help"], rich_help_panel=setting.metadata["group"]
            )
            kind = Annotated[kind_of(setting) | None, option]  # type: ignore[valid-type]
            keyword = inspect.Parameter.KEYWORD_ONLY
            parameters.append(
                inspect.Parameter(setting.name, keyword, default=None, annotation=kind)
            )
        vars(with_options)["__signature__"] = signature.replace(parameters=parameters)
        with_options.__annotations__ = {p.name: p.annotation for p in parameters}
        return with_options

    return decorate
