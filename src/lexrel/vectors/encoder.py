"""Vectors for any text, from a sentence-transformers model. Encodings are cached on disk."""

from __future__ import annotations

import hashlib
import sqlite3
import threading
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np

from lexrel.arrays import Array
from lexrel.errors import FileError, LexrelError, needs_extra
from lexrel.files import cache_folder
from lexrel.progress import track

PREFIX = "hf:"
_CHUNK = 8192  # texts between writes to the cache


class Encoder:
    """A model on huggingface.co or in a folder. It is loaded only for a text not yet cached."""

    def __init__(self, name: str) -> None:
        name = name.removeprefix(PREFIX)
        self.name = str(Path(name).resolve()) if Path(name).is_dir() else name
        self._model: Any = None
        self._lock = threading.Lock()

    def encode(self, texts: Sequence[str], remember: bool = True) -> Array:
        """Shape (texts, dimensions), unit rows. Unless `remember`, nothing new is cached."""
        path = self._cache_path()
        try:
            with closing(sqlite3.connect(path, timeout=600)) as cache:
                found = self._through(cache, list(dict.fromkeys(texts)), remember)
        except sqlite3.Error as error:
            raise FileError(path, f"the cache failed ({error}); free space or delete it") from error
        halves = np.frombuffer(b"".join([found[text] for text in texts]), np.float16)
        return halves.reshape(len(texts), -1).astype(np.float32)

    def _through(self, cache: sqlite3.Connection, texts: list[str], keep: bool) -> dict[str, bytes]:
        cache.execute("CREATE TABLE IF NOT EXISTS encoding (text TEXT PRIMARY KEY, vector BLOB)")
        found: dict[str, bytes] = {}
        for at in range(0, len(texts), 900):
            some = texts[at : at + 900]
            marks = ",".join("?" * len(some))
            found.update(cache.execute(f"SELECT * FROM encoding WHERE text IN ({marks})", some))
        missing = sorted((text for text in texts if text not in found), key=len)
        starts = range(0, len(missing), _CHUNK)
        for at in track(starts, "Encoding") if len(starts) > 1 else starts:
            some = missing[at : at + _CHUNK]
            new = dict(zip(some, map(bytes, self._run(some).astype(np.float16)), strict=True))
            found |= new
            if keep:
                with cache:
                    cache.executemany("INSERT OR IGNORE INTO encoding VALUES (?, ?)", new.items())
        return found

    def _run(self, texts: list[str]) -> Array:
        """Texts of one length in tokens go together, so that no work is spent on padding."""
        with self._lock:
            model = self._model = self._model or self._load()
            lengths = np.array([len(ids) for ids in model.tokenizer(texts)["input_ids"]])
            tokens = 1024 if model.device.type == "cpu" else 65536
            groups = [
                model.encode(
                    [texts[at] for at in np.flatnonzero(lengths == length)],
                    batch_size=int(tokens // length + 1),
                    normalize_embeddings=True,
                    show_progress_bar=False,
                )
                for length in np.unique(lengths)
            ]
        encoded: Array = np.concatenate(groups)[np.argsort(np.argsort(lengths, kind="stable"))]
        return encoded

    def _load(self) -> Any:
        with needs_extra("neural"):
            from sentence_transformers import SentenceTransformer
        try:
            # Neither code nor a pickle from the hub is ever run.
            return SentenceTransformer(
                self.name, trust_remote_code=False, model_kwargs={"use_safetensors": True}
            )
        except Exception as error:
            raise LexrelError(
                f"cannot load the encoder {self.name!r} ({str(error)[:200]}); "
                "name a sentence-transformers model with safetensors weights, or its folder"
            ) from error

    def _cache_path(self) -> Path:
        """A folder's files may change under one name, so their times are part of the key."""
        files = sorted(Path(self.name).glob("*")) if Path(self.name).is_dir() else []
        key = repr([self.name, *(file.stat().st_mtime_ns for file in files)])
        return cache_folder("encodings") / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}.sqlite"
