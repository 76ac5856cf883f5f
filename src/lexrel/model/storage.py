"""The model file: safetensors, with one JSON document that says what each tensor is."""

from __future__ import annotations

import dataclasses
import json
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from lexrel.arrays import Array
from lexrel.errors import FileError
from lexrel.files import StrPath, atomic, reading
from lexrel.model import inflection, listed, maps, parts, space, tables, vocabulary
from lexrel.network import Network
from lexrel.tensors import map_tensors, write_tensors

FORMAT_VERSION = 1

# Opening a file makes only these, and runs none of their code.
_CLASSES = {
    kind.__name__: kind
    for kind in (
        inflection.Inflections, listed.Listed, maps.Projection, maps.Ranker, maps.Scaling, Network,
        parts.Affix, space.Space, tables.OpenVocabulary, tables.Predictor, tables.SourceVectors,
        tables.Tables, vocabulary.Vocabulary,
    )
}  # fmt: skip


def write(model: tables.Tables, path: StrPath, overwrite: bool) -> None:
    tensors: dict[str, Array] = {}
    document = json.dumps(_flattened(model, tensors), separators=(",", ":"))
    seal = f"{FORMAT_VERSION} {_layout_sum(document, tensors)} {_data_sum(tensors)}"
    with atomic(path, overwrite) as scratch:
        write_tensors(scratch, tensors, {"lexrel": f"{seal} {document}"})


def read(path: StrPath, verify: bool = False) -> tables.Tables:
    """Map the file into memory. Its layout is always checked, and with `verify` every byte."""
    with reading(path, "a lexrel model"):
        tensors, metadata = map_tensors(Path(path))
        version, _, rest = metadata["lexrel"].partition(" ")
        if int(version) > FORMAT_VERSION:
            raise FileError(
                path,
                f"has format version {version}, and this lexrel reads up to {FORMAT_VERSION}; "
                "upgrade lexrel",
            )
        layout_sum, data_sum, document = rest.split(" ", 2)
        if layout_sum != _layout_sum(document, tensors) or (
            verify and data_sum != _data_sum(tensors)
        ):
            raise ValueError("its checksum is wrong")
        model = _rebuilt(json.loads(document), tensors)
        if not isinstance(model, tables.Tables):
            raise ValueError("it holds no model")
        return model


def _flattened(value: Any, tensors: dict[str, Array], name: str = "") -> Any:
    """`value` as JSON, with its arrays moved to `tensors`."""
    if isinstance(value, np.ndarray):
        tensors[name] = np.ascontiguousarray(value)
        return {"tensor": name}
    known = len(tensors)
    if dataclasses.is_dataclass(value):
        kind = type(value).__name__
        items = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    elif isinstance(value, dict):
        kind, items = "dict", value
    elif isinstance(value, list):
        kind, items = "list", {str(at): item for at, item in enumerate(value)}
    else:
        return {"plain": value}
    inner = {key: _flattened(item, tensors, f"{name}/{key}") for key, item in items.items()}
    return {kind: inner} if len(tensors) > known else {"plain": value}


def _rebuilt(node: dict[str, Any], tensors: dict[str, Array]) -> Any:
    ((kind, content),) = node.items()
    if kind in ("plain", "tensor"):
        return content if kind == "plain" else tensors[content]
    items = {key: _rebuilt(item, tensors) for key, item in content.items()}
    if kind in ("dict", "list"):
        return items if kind == "dict" else list(items.values())
    return _CLASSES[kind](**items)


def _layout_sum(document: str, tensors: dict[str, Array]) -> str:
    shapes = [(name, tensors[name].dtype.str, tensors[name].shape) for name in sorted(tensors)]
    return f"{zlib.crc32((document + json.dumps(shapes)).encode()):08x}"


def _data_sum(tensors: dict[str, Array]) -> str:
    total = 0
    for name in sorted(tensors):
        total = zlib.crc32(tensors[name].reshape(-1).view("u1").data, total)
    return f"{total:08x}"
