"""Vectors for any text, from a sentence-transformers model."""

from __future__ import annotations

import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from lexrel.arrays import Array
from lexrel.errors import LexrelError, needs_extra
from lexrel.progress import track
from lexrel.vectors import SHIPPED_ENCODER
from lexrel.vectors.encodings import EncodingCache
from lexrel.vectors.shipped import ShippedEncoder, shipped_encoder

PREFIX = "hf:"
_CHUNK = 8192  # texts between writes to the cache


class Encoder:
    """A model on huggingface.co or in a folder. It is loaded only for a text not yet cached.

    The hub is asked only for a model that has not been downloaded.

    Args:
        name: A folder, or the model's name on the hub, which may end in `@REVISION`.
        revision: A commit, tag or branch on the hub; by default the main branch.
        prefix: What to put before each text, such as e5's `query: `.
    """

    def __init__(self, name: str, revision: str | None = None, prefix: str = "") -> None:
        name = name.removeprefix(PREFIX)
        self._is_folder = os.path.isdir(name)
        if self._is_folder:
            name = str(Path(name).resolve())
        elif "@" in name and not revision:
            name, revision = name.rsplit("@", 1)
        self.name, self.revision, self.prefix = name, revision, prefix
        self._model: Any = None
        self._lock = threading.Lock()

    @property
    def commit(self) -> str | None:
        """The commit on the hub that the vectors come from; None for a folder."""
        return self._folder.name if self._folder and not self._is_folder else None

    def encode(self, texts: Sequence[str], remember: bool = True) -> Array:
        """Shape (texts, dimensions), unit rows. Unless `remember`, nothing new is cached."""
        distinct = list(dict.fromkeys(texts))
        found = self._cache.get(distinct)
        missing = sorted((text for text in distinct if text not in found), key=len)
        starts = range(0, len(missing), _CHUNK)
        for at in track(starts, "Encoding") if len(starts) > 1 else starts:
            some = missing[at : at + _CHUNK]
            new = dict(zip(some, map(bytes, self._run(some).astype(np.float16)), strict=True))
            found |= new
            if remember:
                self._cache.put(new)
        halves = np.frombuffer(b"".join([found[text] for text in texts]), np.float16)
        return halves.reshape(len(texts), -1).astype(np.float32)

    @cached_property
    def _cache(self) -> EncodingCache:
        if not self._folder:
            return EncodingCache(None)
        pooling = [file.read_bytes() for file in sorted(self._folder.glob("*Pooling/*.json"))]
        version: object = self.commit
        if self._is_folder:  # Its files may change under one name.
            files = sorted(filter(Path.is_file, self._folder.rglob("*")))
            version = [(file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        return EncodingCache([self.name, version, pooling, self.prefix])

    @cached_property
    def _folder(self) -> Path | None:
        """Where the model's files are, after downloading them if need be."""
        if self._is_folder:
            return Path(self.name)
        if not self._downloaded():
            with self._lock:
                self._model = self._model or self._load()
        return self._downloaded()

    def _downloaded(self) -> Path | None:
        """The revision's folder in Hugging Face's cache, which is named after its commit."""
        with needs_extra("neural"):
            from huggingface_hub import try_to_load_from_cache
        home = os.environ.get("SENTENCE_TRANSFORMERS_HOME")
        # The library puts its own name before a name without an owner.
        names = (
            [self.name] if "/" in self.name else [f"sentence-transformers/{self.name}", self.name]
        )
        for name in names:
            with suppress(ValueError):  # The name is not one that the hub allows.
                modules, config = (
                    try_to_load_from_cache(name, file, home, self.revision)
                    for file in ("modules.json", "config.json")
                )
                # Until the hub has been asked for `modules.json`, the pooling is not known.
                paths = [path for path in (modules, config) if isinstance(path, str)]
                if modules is not None and paths:
                    return Path(paths[0]).parent
        return None

    def _run(self, texts: list[str]) -> Array:
        """Texts of one length in tokens go together, so that no work is spent on padding."""
        with self._lock:
            model = self._model = self._model or self._load()
            lengths = np.ones(len(texts), int)
            if callable(getattr(model, "tokenizer", None)):  # A static model pads nothing.
                lengths = np.array([len(ids) for ids in model.tokenizer(texts)["input_ids"]])
            tokens = 1024 if model.device.type == "cpu" else 65536
            groups = [
                model.encode(
                    [texts[at] for at in np.flatnonzero(lengths == length)],
                    prompt=self.prefix or None,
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
        # Neither code nor a pickle from the hub is ever run.
        safely = {"trust_remote_code": False, "model_kwargs": {"use_safetensors": True}}
        revision = self.revision
        downloaded = None if self._is_folder else self._downloaded()
        if downloaded:
            with suppress(Exception):  # The download was cut off, and goes on below.
                return SentenceTransformer(str(downloaded), local_files_only=True, **safely)
            revision = downloaded.name
        try:
            return SentenceTransformer(
                self.name, revision=revision, local_files_only=self._is_folder, **safely
            )
        except Exception as error:
            version = f" at revision {revision}" if revision else ""
            raise LexrelError(
                f"cannot load the encoder {self.name!r}{version} ({str(error)[:200]}); "
                "name a sentence-transformers model with safetensors weights, or its folder"
            ) from error


AnyEncoder = Encoder | ShippedEncoder


def open_encoder(name: str, revision: str | None = None, prefix: str = "") -> AnyEncoder:
    return shipped_encoder(revision) if name == SHIPPED_ENCODER else Encoder(name, revision, prefix)
