"""The commands, and how they end."""

from __future__ import annotations

import gc
import logging
import os
import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from lexrel import __version__
from lexrel.cli import query
from lexrel.cli.options import examples
from lexrel.errors import LexrelError


def make_app(first_argument: str = "") -> typer.Typer:
    """Setting up a command takes about as long as a query, so a query sets up only its own."""
    app = typer.Typer(
        help="Antonyms, synonyms, hypernyms and other relations of any word.",
        epilog=examples("antonyms frugal", "compare hot cold", "train --lexicon pairs.csv -o mine"),
        callback=_options,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.registered_commands += [
        c for c in query.app.registered_commands if c.name == first_argument
    ]
    if not app.registered_commands:
        from lexrel.cli import augment, evaluate, taxonomy, tools, train

        for commands in (query.app, augment.app, train.app, taxonomy.app, tools.app):
            app.add_typer(commands)
        app.add_typer(evaluate.app, name="eval")
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"lexrel {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    logging.basicConfig(format="lexrel: %(message)s")


def main() -> None:
    """Typer itself ends quietly on a closed pipe and on Ctrl-C."""
    gc.set_threshold(100_000)  # a lexicon is a million small objects, and holds no cycles
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        make_app(*sys.argv[1:2])(prog_name="lexrel")
    except LexrelError as error:
        sys.exit(f"lexrel: error: {error}")
    except MemoryError:
        sys.exit("lexrel: error: out of memory; use fewer words or dimensions")
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # it may be what failed
        sys.exit(f"lexrel: error: {error}")
    finally:
        gc.freeze()  # spares the collections at exit
