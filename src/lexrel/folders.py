"""Which files a path, folder or glob stands for as an input."""

from __future__ import annotations

import glob
import os
from pathlib import Path
from typing import NamedTuple

# A folder that lexrel wrote is known by one of these names.
CHECKPOINT_STEPS = "lexrel-steps"
COUNTS_MANIFEST = "lexrel-counts.json"

# A model file has these bytes after the eight that give the length of its safetensors header.
_MODEL_START = b'{"__metadata__":{"lexrel"'


class Found(NamedTuple):
    files: list[Path]
    saved: list[Path]  # the models and folders of counts that were left out


def find_files(source: str | os.PathLike[str]) -> Found:
    """The file that `source` names, or else the files in that folder or glob, sorted.

    A folder or glob does not stand for hidden files, nor for what lexrel itself wrote there.
    """
    if os.path.isfile(source):
        return Found([Path(source)], [])
    if os.path.exists(source):
        waiting = [Path(source)]
    else:
        waiting = list(map(Path, glob.glob(os.fspath(source), recursive=True)))  # noqa: PTH207
    files, saved = set(), set()
    while waiting:
        path = waiting.pop()
        if CHECKPOINT_STEPS in path.parts[-3:]:
            continue
        if is_model(path) or os.path.isfile(path / COUNTS_MANIFEST):
            saved.add(path)
        elif os.path.isfile(path.parent / COUNTS_MANIFEST):
            saved.add(path.parent)
        elif os.path.isfile(path):
            files.add(path)
        elif os.path.isdir(path):
            waiting += filter(_is_searched, path.glob("*"))
    return Found(sorted(files), sorted(saved))


def is_checkpoint(path: Path) -> bool:
    """Whether `path` is a folder from which a stopped run resumes."""
    return os.path.isdir(path / CHECKPOINT_STEPS)


def is_model(path: Path) -> bool:
    """Whether `path` is a file that `Model.save` wrote."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        file.seek(8)
        return file.read(len(_MODEL_START)) == _MODEL_START


def _is_searched(entry: Path) -> bool:
    """A link to a folder is not followed, since it may lead in a circle."""
    return not entry.name.startswith(".") and not (entry.is_symlink() and os.path.isdir(entry))
