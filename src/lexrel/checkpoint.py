"""A folder of finished steps. A step is named by a hash of its inputs, so none is ever stale."""

from __future__ import annotations

import hashlib
import shutil
import tempfile
from pathlib import Path
from types import TracebackType

import numpy as np
from filelock import FileLock, Timeout

from lexrel.arrays import Array
from lexrel.errors import FileError
from lexrel.files import StrPath
from lexrel.folders import CHECKPOINT_STEPS
from lexrel.tensors import TensorFile, write_tensors


class Checkpoint:
    """Steps live inside `folder`, and outlast a failed run. With no folder they are temporary."""

    def __init__(self, folder: StrPath | None = None) -> None:
        self.lasting = folder is not None
        self._temporary = None if self.lasting else tempfile.TemporaryDirectory(prefix="lexrel-")
        self._home = Path(self._temporary.name if self._temporary else str(folder))
        self.folder = self._home / CHECKPOINT_STEPS
        self._lock = FileLock(self.folder / "lock", timeout=0)

    def __enter__(self) -> Checkpoint:
        try:
            self._made_home = not self._home.exists() or self.folder.exists()
            self.folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except Timeout:
            raise FileError(
                self._home, "is in use by another run; wait, or use another path"
            ) from None
        except OSError as error:
            raise FileError(self._home, f"{error.strerror}; use another folder") from error
        return self

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> None:
        self._lock.release()
        if isinstance(error, OSError):
            problem = f"cannot take the work in progress ({error.strerror or error})"
            raise FileError(self._home, f"{problem}; free some space and run again") from error
        if self.lasting and (error is None or not any(self.folder.glob("*-*"))):
            shutil.rmtree(self.folder)
            if self._made_home and not any(self._home.iterdir()):
                self._home.rmdir()

    def step(self, name: str, *inputs: object) -> Step:
        digest = hashlib.sha256()
        for item in inputs:
            data = item.tobytes() if isinstance(item, np.ndarray) else item
            digest.update(data if isinstance(data, bytes) else repr(data).encode())
        return Step(self.folder / f"{name}-{digest.hexdigest()[:24]}")


class Step:
    """Named arrays, written together or not at all."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @property
    def done(self) -> bool:
        return self.path.exists()

    def save(self, **arrays: Array) -> None:
        scratch = self.path.with_suffix(".partial")
        write_tensors(scratch, arrays)
        scratch.replace(self.path)

    def load(self) -> dict[str, Array]:
        return TensorFile(self.path).map()
