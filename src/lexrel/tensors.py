"""safetensors files: written by the library, and read by mapping them into memory."""

from __future__ import annotations

import json
import mmap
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


def map_tensors(path: Path) -> tuple[dict[str, Array], dict[str, str]]:
    """Read-only arrays, of which only the pages in use are loaded, and the metadata."""
    with path.open("rb") as file:
        size, start = int.from_bytes(file.read(8), "little"), file.read(1)
        if not 2 <= size <= _MAX_HEADER or start != b"{":
            raise ValueError("it has no safetensors header")
        header = json.loads(start + file.read(size - 1))
        data = np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), "u1")[8 + size :]
    metadata = header.pop("__metadata__", None) or {}
    if len(data) != max((entry["data_offsets"][1] for entry in header.values()), default=0):
        raise ValueError("its length is wrong")
    tensors = {}
    for name, entry in header.items():
        values = data[slice(*entry["data_offsets"])].view(_DTYPES[entry["dtype"]])
        tensors[name] = values.reshape(entry["shape"])
    return tensors, metadata
