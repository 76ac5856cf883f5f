"""Counting a corpus: map each shard to tokens, choose the words, map to pairs, and merge."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lexrel.arrays import Array
from lexrel.checkpoint import Checkpoint, Step
from lexrel.corpus.counts import Counts, row_blocks
from lexrel.corpus.pairs import PairTable, add_tables, count_pairs
from lexrel.corpus.shards import Corpus, read_shards
from lexrel.corpus.tokens import LINE_BREAK, Terms, hash_words, tokenise
from lexrel.corpus.workers import run_jobs
from lexrel.errors import LexrelError
from lexrel.files import StrPath, atomic, check_writable
from lexrel.folders import COUNTS_MANIFEST
from lexrel.lexicon.lexicon import Lexicon
from lexrel.progress import track
from lexrel.settings import Settings
from lexrel.threads import thread_count, thread_map

DEFAULTS = Settings(
    window=5, vocabulary_size=100_000, min_count=5, text_field="text", memory_mb=1000
)

# Measured, in MB: the process before it counts, and a worker with its shard.
_BASE_MB, _WORKER_MB = 300, 200
_UNKNOWN = -2


def count_corpus(
    corpus: Corpus,
    lexicon: Lexicon | None = None,
    settings: Settings | None = None,
    *,
    output: StrPath | None = None,
    checkpoint: StrPath | None = None,
) -> Counts:
    """Count a corpus once, for any number of `lexrel.train(lexicon, corpus=counts)`.

    The counts go to the new folder `output`, or else last as long as the returned object.
    A run that was stopped resumes from the folder `checkpoint`.
    """
    if output is not None:
        check_writable(output, overwrite=False)
    with Checkpoint(checkpoint if output is not None else None) as steps:
        counts = counted(corpus, lexicon.words if lexicon else [], settings or Settings(), steps)
        if output is not None:
            counts.save(output)
    return counts if output is None else Counts(output)


def counted(
    corpus: Corpus | Counts, words: Sequence[str], settings: Settings, steps: Checkpoint
) -> Counts:
    """The counts of a corpus in which `words` are kept whole, or counts that were saved."""
    only = corpus[0] if isinstance(corpus, list) and len(corpus) == 1 else corpus
    if isinstance(only, str | os.PathLike) and os.path.isfile(Path(only, COUNTS_MANIFEST)):
        corpus = Counts(only)
    if not isinstance(corpus, Counts):
        return _Counter(settings.over(DEFAULTS), steps).run(corpus, words)
    if settings.window not in (None, corpus.window):
        raise LexrelError(f"the counts have a window of {corpus.window}; count the corpus again")
    return corpus


class _Counter:
    def __init__(self, settings: Settings, steps: Checkpoint) -> None:
        self.settings: Any = settings
        self.steps, self.spare_mb = steps, (settings.memory_mb or 0) - _BASE_MB
        self.threads = min(thread_count(settings.threads), self.spare_mb // _WORKER_MB)
        self.notes: Counter[str] = Counter()

    def run(self, corpus: Corpus, words: Sequence[str]) -> Counts:
        shards = self._tokenise(corpus, Terms.of(words))
        hashes, frequencies = self._vocabulary(shards, hash_words(words))
        result = self.steps.step(
            "counts", [s.path.name for s in shards], hashes, self.settings.window
        )
        if not result.done:
            tables = self._count_pairs(shards, hashes)
            self.notes["bad bytes replaced"] = sum(int(s.load()["bad_bytes"][0]) for s in shards)
            with atomic(result.path) as folder:
                Counts.write(
                    folder,
                    self._merge(tables, len(hashes)),
                    words=_spellings(shards, hashes),
                    frequencies=frequencies.tolist(),
                    tokens=sum(int(shard.load()["counts"].sum()) for shard in shards),
                    window=self.settings.window,
                    notes=+self.notes,
                )
            for table in tables:
                table.path.unlink(missing_ok=True)
        return Counts(result.path, owner=self.steps)

    def _map(self, work: Any, jobs: Iterator[tuple[Step, tuple[Any, ...]]], label: str) -> None:
        for step, result in track(
            run_jobs(work, jobs, self.threads, self.settings.scheduler), label
        ):
            step.save(**result._asdict())

    def _tokenise(self, corpus: Corpus, terms: Terms) -> list[Step]:
        steps: list[Step] = []
        terms_key = self.steps.step("terms", *terms).path.name

        def jobs() -> Iterator[tuple[Step, tuple[Any, ...]]]:
            for shard in read_shards(corpus, self.settings.text_field, self.notes):
                steps.append(self.steps.step("tokens", *shard, terms_key))
                if not steps[-1].done:
                    yield steps[-1], (shard, terms)

        self._map(tokenise, jobs(), "Reading the corpus")
        return steps

    def _vocabulary(self, shards: list[Step], listed: Array) -> tuple[Array, Array]:
        """The chosen words' hashes and counts, commonest first.

        The distinct words may not fit in memory, so they are summed a slice of hashes at a time.
        """
        entries = sum(len(shard.load()["hashes"]) for shard in shards)
        slices = 1 + 100 * entries // (self.spare_mb << 20)
        hashes, counts = np.empty(0, np.uint64), np.empty(0, np.int64)
        for number in range(slices if entries else 0):
            found = []
            for arrays in (shard.load() for shard in shards):
                mine = (arrays["hashes"] >> 32) % slices == number
                found.append((arrays["hashes"][mine], arrays["counts"][mine]))
            new, which = np.unique(np.concatenate([h for h, _ in found]), return_inverse=True)
            totals = np.bincount(which, np.concatenate([c for _, c in found])).astype(np.int64)
            hashes, counts = np.concatenate([hashes, new]), np.concatenate([counts, totals])
            order = np.lexsort((hashes, -counts))
            hashes, counts = hashes[order], counts[order]
            kept = counts >= self.settings.min_count
            kept[self.settings.vocabulary_size :] = False
            kept |= (_places(listed, hashes) >= 0) & (counts > 0)
            hashes, counts = hashes[kept], counts[kept]
        if len(hashes) < 2:
            raise LexrelError(
                "the corpus has next to no words that the lexicon lists or that occur "
                f"{self.settings.min_count} times; give more text, or lower min_count"
            )
        return hashes, counts

    def _count_pairs(self, shards: list[Step], hashes: Array) -> list[Step]:
        window, key = self.settings.window, self.steps.step("words", hashes).path.name
        steps = [self.steps.step("pairs", shard.path.name, key, window) for shard in shards]

        def jobs() -> Iterator[tuple[Step, tuple[Any, ...]]]:
            for shard, step in zip(shards, steps, strict=True):
                if not step.done:
                    arrays = shard.load()
                    yield step, (arrays["numbers"], arrays["hashes"], hashes, window)

        self._map(_count_shard, jobs(), "Counting pairs")
        return steps

    def _merge(self, steps: list[Step], words: int) -> Iterator[PairTable]:
        def add_rows(block: tuple[int, int]) -> PairTable:
            tables = []
            for step in steps:
                whole = PairTable(**step.load())
                offsets = whole.offsets[block[0] : block[1] + 1].copy()
                run = slice(offsets[0], offsets[-1])
                tables.append(
                    PairTable(offsets, whole.columns[run].copy(), whole.values[run].copy())
                )
            return add_tables(tables, words)

        # A row costs as much as one pair in each table, even where it is empty.
        offsets = sum((s.load()["offsets"] for s in steps), np.arange(words + 1) * len(steps))
        blocks = row_blocks(offsets, min((self.spare_mb << 20) // (80 * self.threads), 1 << 22))
        return track(thread_map(add_rows, blocks, self.threads), "Merging", len(blocks))


def _count_shard(numbers: Array, own_hashes: Array, hashes: Array, window: int) -> PairTable:
    """Words outside the vocabulary are dropped before windows are formed, as in word2vec."""
    chosen = _places(hashes, own_hashes).astype(np.int32)
    text = np.append(np.where(chosen < 0, _UNKNOWN, chosen), np.int32(LINE_BREAK))[numbers]
    return count_pairs(text[text != _UNKNOWN], len(hashes), window)


def _spellings(shards: list[Step], hashes: Array) -> list[str]:
    words = np.full(len(hashes), "", object)
    missing = np.arange(len(hashes))
    for arrays in (shard.load() for shard in shards):
        if not len(missing):
            break
        at = _places(arrays["hashes"], hashes[missing])
        lines = arrays["spellings"].tobytes().split(b"\n")
        words[missing[at >= 0]] = [lines[line].decode() for line in at[at >= 0].tolist()]
        missing = missing[at < 0]
    return list(words)


def _places(known: Array, wanted: Array) -> Array:
    """Where each of `wanted` is in `known`, or -1."""
    if not len(known):
        return np.full(len(wanted), -1)
    order = np.argsort(known)
    at = order[np.searchsorted(known[order], wanted).clip(max=len(known) - 1)]
    return np.where(known[at] == wanted, at, -1)
