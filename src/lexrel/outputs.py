"""Outputs for other programs, which hold what their names say."""

from __future__ import annotations

import shutil
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from lexrel.errors import FileError
from lexrel.files import COMPRESSED, StrPath, atomic, format_suffix

TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx", ".txt")
SKOS_SUFFIXES = (".ttl", ".rdf", ".xml", ".owl", ".nt")
HTML_SUFFIXES = (".html", ".htm")

# Each of these promises a format. Any other suffix, such as `.v2`, promises nothing.
_PROMISES = {
    *TABLE_SUFFIXES, *SKOS_SUFFIXES, *HTML_SUFFIXES, *COMPRESSED,
    ".xls", ".xlsm", ".ods", ".numbers", ".parquet", ".sqlite", ".json", ".jsonl", ".jsonld",
    ".yaml", ".yml", ".obo", ".md", ".pdf", ".doc", ".docx", ".png", ".jpg", ".svg",
    ".vec", ".bin", ".npy", ".npz", ".pkl", ".h5", ".safetensors", ".lexrel",
    ".tar", ".tgz", ".7z", ".rar", ".lz4", ".br",
}  # fmt: skip


def check_name(path: StrPath, suffixes: Collection[str]) -> None:
    """Refuse a name that promises a format other than those of `suffixes`."""
    suffix = format_suffix(path)
    if suffix in _PROMISES and suffix not in suffixes:
        remedy = f"end the name with {', '.join(suffixes)}" if suffixes else "drop that suffix"
        raise FileError(path, f"this output cannot be written as {suffix}; {remedy}")


@contextmanager
def named_output(path: StrPath, suffixes: Collection[str], overwrite: bool) -> Iterator[Path]:
    """As `atomic`, but the name must fit the content, which is compressed if the name says so.

    Args:
        path: Where the result is to go.
        suffixes: The formats that the caller can write. The yielded path ends in the one asked for.
        overwrite: Whether an existing file may be replaced.
    """
    check_name(path, suffixes)
    with atomic(path, overwrite) as scratch:
        if scratch.suffix.lower() in COMPRESSED:
            plain = scratch.with_suffix("")
            yield plain
            _compress(plain, scratch)
        else:
            yield scratch


def _compress(plain: Path, packed: Path) -> None:
    import smart_open

    suffix = packed.suffix.lower()
    if suffix == ".zip":
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(plain, plain.name)
    else:
        with plain.open("rb") as source, smart_open.open(packed, "wb", compression=suffix) as sink:
            shutil.copyfileobj(source, sink)
