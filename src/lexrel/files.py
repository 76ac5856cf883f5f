"""Opening users' files, and writing ours so that a failure loses nothing."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias, cast

from lexrel.errors import FileError, LexrelError
from lexrel.folders import find_files

StrPath: TypeAlias = str | os.PathLike[str]

MAX_TEXT_BYTES = 256 << 20  # of a file that is read whole, after decompression
MAX_LINE_BYTES = 1 << 20
COMPRESSED = {".gz", ".bz2", ".xz", ".zst", ".zip"}


def format_suffix(path: StrPath) -> str:
    """The suffix that tells the format: `.csv` for `pairs.CSV.gz`."""
    name = Path(Path(path).name.lower())
    return name.with_suffix("").suffix if name.suffix in COMPRESSED else name.suffix


@contextmanager
def reading(path: StrPath, expected: str) -> Iterator[None]:
    """Report a parser's failure as the fault of the file, whatever the parser raises."""
    try:
        yield
    except LexrelError:
        raise
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise FileError(error.filename or path, f"{error.strerror}; check the path") from error
    except Exception as error:
        cause = str(error)[:200] or type(error).__name__
        raise FileError(
            path, f"is cut off, damaged or not {expected} ({cause}); get or save it again"
        ) from error


@contextmanager
def open_binary(path: StrPath, expected: str = "a readable file") -> Iterator[BinaryIO]:
    """Open a local file, decompressed as its suffix says."""
    import zipfile

    path = Path(path)
    suffix = path.suffix.lower()
    with reading(path, expected), ExitStack() as stack:
        if suffix == ".zip":
            archive = stack.enter_context(zipfile.ZipFile(path))
            names = [n for n in archive.namelist() if not n.endswith("/") and "__MACOSX" not in n]
            if len(names) != 1:
                listing = ", ".join(names[:5])
                raise FileError(
                    path, f"holds {len(names)} files ({listing}); unpack the one to use"
                )
            yield cast(BinaryIO, stack.enter_context(archive.open(names[0])))
        elif suffix in COMPRESSED:
            import smart_open

            yield stack.enter_context(smart_open.open(path, "rb", compression=suffix))
        else:
            yield stack.enter_context(path.open("rb"))


def peek(path: StrPath, size: int = 1 << 16) -> bytes:
    with open_binary(path) as stream:
        return stream.read(size)


def read_bytes(path: StrPath) -> bytes:
    """A whole file, refused when it is too large to be a hand-made one."""
    data = peek(path, MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        raise FileError(path, f"holds over {MAX_TEXT_BYTES >> 20} MB; split it into several files")
    return data


def stream_lines(stream: BinaryIO, path: StrPath, limit: int = MAX_LINE_BYTES) -> Iterator[bytes]:
    """The lines of a file of any size, in bounded memory."""
    for number, line in enumerate(iter(lambda: stream.readline(limit + 1), b""), 1):
        if len(line) > limit and not line.endswith(b"\n"):
            raise FileError(path, f"the line is over {limit >> 20} MB; is it damaged?", number)
        yield line


def check_writable(path: StrPath, overwrite: bool, inputs: Iterable[StrPath | None] = ()) -> None:
    """Fail now, not after the work, if `path` will not take the result.

    Args:
        path: Where the result is to go.
        overwrite: Whether an existing file may be replaced.
        inputs: The files, folders and globs that the work reads, none of which is ever replaced.
            None, and a name that matches no file, are passed over.
    """
    target = Path(path)
    if target.is_file():
        for source in filter(None, inputs):
            if any(map(target.samefile, find_files(source).files)):
                raise FileError(path, f"is also an input ({source}); choose another path")
    if not overwrite and os.path.lexists(target):
        raise FileError(path, "exists; choose another path, or --force (overwrite=True)")
    if target.is_dir():
        raise FileError(path, "is a folder, which is never replaced; choose another path")
    if target.is_block_device() or target.is_socket():
        raise FileError(path, "is a disk or a socket, which is never written; choose another path")
    if not _is_stream(target) and not os.access(_behind_links(target).parent, os.W_OK):
        raise FileError(path, "its folder is missing or read-only; choose another path")


@contextmanager
def atomic(path: StrPath, overwrite: bool = False) -> Iterator[Path]:
    """Yield a scratch path, and move the file or folder made there to `path`, whole.

    A file that is replaced keeps its permissions, and a symbolic link keeps pointing to it.
    A pipe or a terminal is written to, and not replaced.
    """
    from lexrel.scratch import scratch_folder

    check_writable(path, overwrite)
    is_stream, target = _is_stream(Path(path)), _behind_links(Path(path))
    try:
        with scratch_folder(None if is_stream else target.parent) as folder:
            scratch = folder / Path(path).name
            yield scratch
            if is_stream:
                with scratch.open("rb") as source, Path(path).open("ab") as sink:
                    shutil.copyfileobj(source, sink)
            else:
                _publish(scratch, target, overwrite)
    except OSError as error:
        outcome = "check what reads it" if is_stream else "nothing was changed"
        raise FileError(
            path, f"cannot be written ({error.strerror or error}); {outcome}"
        ) from error


def _is_stream(path: Path) -> bool:
    """Standard output counts even where it leads to a file, which the shell may be adding to."""
    standard = path == Path("/dev/stdout") or path.parent == Path("/dev/fd")
    return standard or path.is_fifo() or path.is_char_device()


def _behind_links(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _publish(scratch: Path, target: Path, overwrite: bool) -> None:
    if scratch.is_file():
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if target.is_file():
            _copy_permissions(target, scratch)
    if not overwrite:
        try:
            os.link(scratch, target)  # fails if another run got there first
            return
        except OSError:  # that, a folder, or a disk without hard links
            check_writable(target, overwrite)
    scratch.replace(target)


def _copy_permissions(old: Path, new: Path) -> None:
    if hasattr(os, "chown"):
        with suppress(OSError):  # A user can give a file to their own groups only.
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)
    with suppress(OSError):  # Some disks have no modes.
        shutil.copymode(old, new)


def cache_home() -> Path:
    """Where things that can be computed again are kept. It may not exist yet."""
    shared = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("LEXREL_CACHE") or Path(shared, "lexrel"))


def cache_folder(name: str) -> Path:
    """A folder in the cache, made if need be."""
    folder = cache_home() / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(folder, f"{error.strerror}; set LEXREL_CACHE to another folder") from error
    return folder
