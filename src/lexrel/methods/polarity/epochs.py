"""AdaGrad's epochs over the thesaurus's terms and fresh draws of the corpus's."""

from __future__ import annotations

import time
from dataclasses import dataclass
from itertools import islice, product

import numpy as np

from lexrel.arrays import Array
from lexrel.checkpoint import Checkpoint
from lexrel.methods.polarity.adagrad import TERM, Embedding
from lexrel.methods.polarity.terms import CorpusTerms
from lexrel.progress import track
from lexrel.threads import thread_map

CHECKPOINT_SECONDS = 30.0
_TERMS_AT_ONCE = 6_000_000
_RUN = 8  # neighbouring terms share words, so a run of them finds its vectors in the cache


@dataclass
class Objective:
    """Eq. 5. `rows` takes the corpus's word numbers to the embedding's."""

    thesaurus: Array
    corpus: CorpusTerms | None = None
    rows: Array | None = None

    def draw(self, rng: np.random.Generator, part: int, parts: int) -> Array:
        """One part of an epoch's terms, in short runs in random order."""
        found = [np.array_split(self.thesaurus, parts)[part]]
        if self.corpus and self.rows is not None:
            for terms in self.corpus.draw(rng, part, parts):
                terms["word"], terms["context"] = (
                    self.rows[terms["word"]],
                    self.rows[terms["context"]],
                )
                found.append(terms)
        whole = np.concatenate([terms.view(np.complex128) for terms in found])  # 16 plain bytes
        start = int(rng.integers(_RUN))
        runs = whole[start : start + max(len(whole) - start, 0) // _RUN * _RUN].reshape(-1, _RUN)
        runs[:] = runs.take(rng.permutation(len(runs)), 0)
        return whole.view(TERM)


def maximise(
    objective: Objective,
    embedding: Embedding,
    epochs: int,
    rate: float,
    threads: int,
    seed: int,
    steps: Checkpoint,
) -> None:
    """Train `embedding` in place, going on from an earlier run's checkpoint if there is one."""
    corpus, start, step = objective.corpus, 0, None
    if steps.lasting:
        source = corpus and (corpus.counts.checksums, corpus.survival.sum(), corpus.negatives)
        inputs = objective.thesaurus, objective.rows, embedding.vectors[::97], embedding.state[::97]
        step = steps.step("adagrad", *inputs, source, epochs, rate, seed)
        if step.done:
            saved = step.load()
            embedding.vectors[:], embedding.state[:] = saved["vectors"], saved["state"]
            start = int(saved["epochs"][0])
    positives, negatives = corpus.sizes() if corpus else (0, 0)
    if corpus and 0 < epochs * positives < _TERMS_AT_ONCE / 2:
        corpus.pool(epochs, np.random.default_rng(seed))
    parts = 1 + int((positives + negatives) // _TERMS_AT_ONCE)

    def draw(turn: tuple[int, int]) -> Array:
        return objective.draw(np.random.default_rng([seed, *turn]), turn[1], parts)

    draws = thread_map(draw, product(range(start, epochs), range(parts)), 1)  # one draw ahead
    saved_at = time.monotonic()
    for epoch in track(range(start, epochs), "AdaGrad"):
        for terms in islice(draws, parts):
            embedding.ascend(terms, rate, threads)
        if step and time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
            step.save(
                vectors=embedding.vectors, state=embedding.state, epochs=np.array([epoch + 1])
            )
            saved_at = time.monotonic()
