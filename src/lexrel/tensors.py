"""safetensors files: written by the library, and read a tensor at a time."""

from __future__ import annotations

import json
import mmap
import os
import threading
import weakref
from pathlib import Path

import numpy as np

from lexrel.arrays import Array

_MAX_HEADER = 64 << 20
_DTYPES = {f"{kind.upper()}{8 * size}": f"<{kind}{size}" for kind in "iuf" for size in (1, 2, 4, 8)}


def write_tensors(
    path: Path, tensors: dict[str, Array], metadata: dict[str, str] | None = None
) -> None:
    from safetensors import SafetensorError
    from safetensors.numpy import save_file

    path.touch()
    usual_mode = path.stat().st_mode  # the library makes a file that only its owner can read
    try:
        save_file(tensors, path, metadata)
    except SafetensorError as error:
        raise OSError(str(error)) from error
    path.chmod(usual_mode)


class TensorFile:
    """An open file. It goes on reading the same data if another file is moved to its path."""

    def __init__(self, path: Path) -> None:
        self._file, self._lock = path.open("rb"), threading.Lock()
        self.close = weakref.finalize(self, self._file.close)
        size, first = int.from_bytes(self._file.read(8), "little"), self._file.read(1)
        if not 2 <= size <= _MAX_HEADER or first != b"{":
            raise ValueError("it has no safetensors header")
        header = json.loads(first + self._file.read(size - 1))
        self.metadata: dict[str, str] = header.pop("__metadata__", None) or {}
        self._start = 8 + size
        self._spans = {name: entry["data_offsets"] for name, entry in header.items()}
        # Each tensor's type and shape, by name.
        self.layout = {
            name: (np.dtype(_DTYPES[entry["dtype"]]), tuple(entry["shape"]))
            for name, entry in sorted(header.items())
        }
        length = os.fstat(self._file.fileno()).st_size - self._start
        if length != max((end for _, end in self._spans.values()), default=0):
            raise ValueError("its length is wrong")

    def read(self, name: str) -> Array:
        """A read-only copy in memory."""
        start, end = self._spans[name]
        if not 0 <= start <= end:
            raise ValueError("its header is wrong")
        data = np.empty(end - start, np.uint8)
        with self._lock:
            self._file.seek(self._start + start)
            if self._file.readinto(data.data) != len(data):
                raise ValueError("its length is wrong")
        data.flags.writeable = False
        return self._shaped(name, data)

    def map(self) -> dict[str, Array]:
        """Read-only arrays, of which only the pages in use are loaded."""
        pages = mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ)
        data = np.frombuffer(pages, np.uint8)[self._start :]
        return {name: self._shaped(name, data[slice(*span)]) for name, span in self._spans.items()}

    def _shaped(self, name: str, data: Array) -> Array:
        dtype, shape = self.layout[name]
        return data.view(dtype).reshape(shape)
