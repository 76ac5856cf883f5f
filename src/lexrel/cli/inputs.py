"""Reads the files that a command names, as its options say."""

from __future__ import annotations

import logging
import operator
from collections import Counter
from dataclasses import asdict, dataclass
from functools import reduce
from os.path import exists
from pathlib import Path
from typing import TYPE_CHECKING

import lexrel
from lexrel.vectors import SHIPPED_ENCODER

if TYPE_CHECKING:
    from lexrel import Judgement, Lexicon, Model, Vectors

log = logging.getLogger("lexrel")


@dataclass(frozen=True)
class Inputs:
    """The options that say how to read a file. `read_lexicon` describes each."""

    header: bool | None = None
    columns: str | None = None
    encoding: str | None = None
    min_score: float | None = None
    language: str | None = None
    interlingual: Path | None = None

    def lexicon(
        self, sources: list[str] | None, usual: str | None = None, evidence: list[str] | None = None
    ) -> Lexicon:
        """Each source is `[RELATION=]PATH`; `usual` is the relation of one that names none.

        The sources of `evidence` inform the ranking without being listed.
        """
        lexicons = self._read(sources or [], usual)
        lexicons += [lexicon.as_evidence() for lexicon in self._read(evidence or [], usual)]
        if not lexicons:
            return lexrel.Lexicon()
        merged = reduce(operator.or_, lexicons)
        # Each file's own notes were logged as it was read. Merging them may drop more.
        logged = sum((lexicon.notes for lexicon in lexicons), Counter[str]())
        for note, count in (merged.notes - logged).items():
            log.warning("across the lexicons: %s %s", f"{count:,}", note)
        return merged

    def _read(self, sources: list[str], usual: str | None) -> list[Lexicon]:
        """WN-LMF files are read together, since one may extend another."""
        from lexrel.lexicon.read import format_of

        named = [
            (name or usual, path, format_of(path)) for name, path in map(split_source, sources)
        ]
        groups: dict[tuple[str | None, object], list[Path]] = {}
        for place, (relation, path, format) in enumerate(named):
            groups.setdefault((relation, format == "lmf" or str(place)), []).append(path)
        return [
            lexrel.read_lexicon(paths, relation, **asdict(self))
            for (relation, _), paths in groups.items()
        ]

    def judgements(self, sources: list[str] | None) -> list[Judgement]:
        """Each source is `[RELATION=]PATH`."""
        return [
            judgement
            for relation, path in map(split_source, sources or [])
            for judgement in lexrel.read_judgements(path, relation, encoding=self.encoding)
        ]

    def model(self, path: Path | None, overlay: list[str] | None) -> Model:
        """A saved model or the shipped one, with any lexicons laid over it."""
        model = lexrel.load(path)
        return model.with_lexicon(self.lexicon(overlay)) if overlay else model

    def words(self, path: Path | None) -> list[str] | None:
        """A word list, if one is named."""
        if path is None:
            return None
        from lexrel.lexicon.wordlist import read_word_list

        return read_word_list(path, self.encoding)

    def vectors(self, source: str | None) -> Vectors | str | None:
        """The vectors of the language asked for, or else `source` for the callee to open."""
        if source and self.language and not source.startswith(("hf:", SHIPPED_ENCODER)):
            return lexrel.read_vectors(source, language=self.language)
        return source


def lexicon_paths(sources: list[str] | None) -> list[Path]:
    """The paths in `[RELATION=]PATH` arguments."""
    return [path for _, path in map(split_source, sources or [])]


def model_path(path: Path | None) -> Path:
    """The file that `--model` stands for, whether it is given or not."""
    from lexrel.storage.file import SHIPPED

    return path or SHIPPED


def split_source(source: str) -> tuple[str | None, Path]:
    name, _, path = source.partition("=")
    if path and not exists(source) and "/" not in name.removeprefix("/r/"):
        return name, Path(path).expanduser()
    return None, Path(source).expanduser()
