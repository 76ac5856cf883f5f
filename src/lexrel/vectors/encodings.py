"""The disk cache of an encoder's vectors. It holds the user's words, so only they can read it."""

from __future__ import annotations

import hashlib
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager

from lexrel.errors import FileError
from lexrel.files import cache_folder, cache_home

_MAX_PARAMETERS = 900  # of one SQL statement


class EncodingCache:
    """The vectors of one encoder, by text. With `LEXREL_CACHE=off` it stays empty."""

    def __init__(self, identity: Sequence[object] | None) -> None:
        """`identity` is everything that the vectors depend on, or None if that is not known."""
        self._is_on = identity is not None and os.environ.get("LEXREL_CACHE") != "off"
        name = hashlib.sha256(repr(identity).encode()).hexdigest()[:16]
        self._path = cache_home() / "encodings" / f"{name}.sqlite"

    def get(self, texts: Sequence[str]) -> dict[str, bytes]:
        """The vectors of those texts that have one."""
        found: dict[str, bytes] = {}
        if self._is_on and os.path.exists(self._path):
            with self._database() as database:
                for start in range(0, len(texts), _MAX_PARAMETERS):
                    some = texts[start : start + _MAX_PARAMETERS]
                    query = f"SELECT * FROM encoding WHERE text IN ({','.join('?' * len(some))})"
                    found.update(database.execute(query, some))
        return found

    def put(self, vectors: Mapping[str, bytes]) -> None:
        if self._is_on:
            with self._database(create=True) as database, database:
                database.executemany(
                    "INSERT OR IGNORE INTO encoding VALUES (?, ?)", vectors.items()
                )

    @contextmanager
    def _database(self, create: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            if create:
                cache_folder("encodings").chmod(0o700)
                self._path.touch(0o600)
            with closing(sqlite3.connect(self._path, timeout=600)) as database:
                database.execute(
                    "CREATE TABLE IF NOT EXISTS encoding (text TEXT PRIMARY KEY, vector BLOB)"
                )
                yield database
        except (OSError, sqlite3.Error) as error:
            remedy = "free space, delete it, or set LEXREL_CACHE to another folder or to off"
            raise FileError(self._path, f"the cache failed ({error}); {remedy}") from error
