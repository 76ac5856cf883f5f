"""Reading and writing a model file, with its version and checksums.

The file is safetensors. Its metadata entry `lexrel` holds the format version, a checksum of the
rest of the header, and a JSON document with the schema's facts and each tensor's checksum.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from lexrel.arrays import Array
from lexrel.errors import FileError
from lexrel.files import StrPath, atomic, reading
from lexrel.model.tables import Tables
from lexrel.storage import format1, schema
from lexrel.tensors import TensorFile, write_tensors

FORMAT_VERSION = 2
SHIPPED = Path(__file__).parents[1] / "data" / "english.lexrel"
_EXPECTED = "a lexrel model"
_DAMAGED = "its checksum is wrong"


def write(tables: Tables, path: StrPath, overwrite: bool) -> None:
    facts, tensors = schema.pack(tables)
    checksums = {name: _checksum(tensor) for name, tensor in tensors.items()}
    document = json.dumps({"facts": facts, "checksums": checksums}, separators=(",", ":"))
    layout = {name: (tensor.dtype, tensor.shape) for name, tensor in tensors.items()}
    seal = f"{FORMAT_VERSION} {_header_checksum(document, layout)} {document}"
    with atomic(path, overwrite) as scratch:
        write_tensors(scratch, tensors, {"lexrel": seal})


def read(path: StrPath) -> Tables:
    """Every tensor is checked as it is read: now, or for the source vectors at their first use."""
    with reading(path, _EXPECTED):
        file = TensorFile(Path(path))
        version, header_checksum, document = file.metadata["lexrel"].split(" ", 2)
        if int(version) > FORMAT_VERSION:
            raise FileError(
                path,
                f"has format version {version}, and this lexrel reads up to {FORMAT_VERSION}; "
                "upgrade lexrel",
            )
        if version == "1":
            return _read_format_1(path, file, header_checksum, *document.split(" ", 1))
        if version != "2" or header_checksum != _header_checksum(document, file.layout):
            raise ValueError(_DAMAGED)
        content = json.loads(document)
        return schema.unpack(content["facts"], _checked_reader(path, file, content["checksums"]))


def _read_format_1(
    path: StrPath, file: TensorFile, header_checksum: str, data_checksum: str, document: str
) -> Tables:
    """It has one checksum for all its tensors, so even the source vectors are read at once."""
    if header_checksum != _header_checksum(document, file.layout):
        raise ValueError(_DAMAGED)
    total, in_memory, checksums = 0, {}, {}
    for name in file.layout:
        tensor = file.read(name)
        total = _checksum(tensor, total)
        if name.startswith(format1.SOURCE_VECTORS):
            checksums[name] = _checksum(tensor)
        else:
            in_memory[name] = tensor
    if data_checksum != f"{total:08x}":
        raise ValueError(_DAMAGED)
    return format1.migrate(json.loads(document), in_memory, _checked_reader(path, file, checksums))


def _checked_reader(
    path: StrPath, file: TensorFile, checksums: dict[str, int]
) -> Callable[[str], Array]:
    def read_tensor(name: str) -> Array:
        with reading(path, _EXPECTED):
            tensor = file.read(name)
            if _checksum(tensor) != checksums[name]:
                raise ValueError(_DAMAGED)
            return tensor

    return read_tensor


def _header_checksum(document: str, layout: dict[str, tuple[np.dtype, tuple[int, ...]]]) -> str:
    shapes = [(name, dtype.str, shape) for name, (dtype, shape) in sorted(layout.items())]
    return f"{zlib.crc32((document + json.dumps(shapes)).encode()):08x}"


def _checksum(tensor: Array, start: int = 0) -> int:
    return zlib.crc32(tensor.reshape(-1).view(np.uint8).data, start)
