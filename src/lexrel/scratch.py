"""Hidden folders in which a result is made before it is moved into place.

A run locks its folder, and the system frees the lock however the run ends. So a later run can tell
what a killed run left behind from the work of a live one.
"""

from __future__ import annotations

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX, _SUFFIX = ".lexrel-", ".partial"
_LOCK, _WORK = "lock", "work"
_DAY = 24 * 60 * 60


@contextmanager
def scratch_folder(parent: Path | None) -> Iterator[Path]:
    """Yield a private, empty folder in `parent`, or among the temporary files if that is None."""
    parent = parent or Path(tempfile.gettempdir())
    for folder in parent.glob(f"{_PREFIX}*{_SUFFIX}"):
        if _is_abandoned(folder):
            shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory(_SUFFIX, _PREFIX, parent, ignore_cleanup_errors=True) as name:
        lock, work = FileLock(Path(name, _LOCK), timeout=0), Path(name, _WORK)
        with suppress(OSError, NotImplementedError):  # Without locks, no run clears this folder.
            lock.acquire()
        try:
            work.mkdir()
            yield work
        finally:
            lock.release()


def _is_abandoned(folder: Path) -> bool:
    try:
        if folder.is_symlink():
            return False
        if not (folder / _WORK).is_dir():
            # Its run has not taken the lock yet, or is of a version that takes none.
            last_change = max(path.stat().st_mtime for path in [folder, *folder.rglob("*")])
            return time.time() - last_change > _DAY
        with FileLock(folder / _LOCK, timeout=0):
            return True
    except (OSError, NotImplementedError):  # It is locked, gone, or another user's.
        return False
