"""The coefficients A and B of Eq. 5, from a thesaurus and from corpus counts.

Eq. 5 is linear in its coefficients, so a pair that has both kinds gets one term of each.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from lexrel.arrays import Array, pair_keys
from lexrel.corpus.counts import Counts
from lexrel.corpus.pairs import PairTable
from lexrel.jit import kernel
from lexrel.methods.polarity.adagrad import TERM, make_terms
from lexrel.threads import thread_map

NEGLIGIBLE = 1e-5


def thesaurus_terms(
    synonyms: Array, antonyms: Array, alpha: float, beta: float, weighted: bool = False
) -> Array:
    """From links in both orders. If `weighted`, a pair counts less for a word's rarer senses.

    A word's terms come together, and the two orders of a pair side by side.
    """
    a, b = (
        links["x_weight"] * links["y_weight"] if weighted else 1 for links in (synonyms, antonyms)
    )
    like = make_terms(synonyms["x"], synonyms["y"], beta * a, 0)
    unlike = make_terms(antonyms["x"], antonyms["y"], 0, beta * alpha * b)
    terms = np.concatenate([like, unlike])
    ends = terms["word"], terms["context"]
    ordered: Array = terms.take(np.argsort(pair_keys(np.maximum(*ends), np.minimum(*ends))))
    return ordered


class CorpusTerms:
    """The terms of Eq. 3: `A = #(w, c)` and `B = k #(w) P0(c)`, after subsampling.

    Subsampling scales each count by its chance to survive. A coefficient under `NEGLIGIBLE` is
    ignored, and one under 1 is drawn with that chance and then counts as 1.
    """

    def __init__(self, counts: Counts, subsample: float, negatives: float, threads: int) -> None:
        self.counts, self.threads = counts, threads
        frequency = counts.frequencies / counts.tokens
        self.survival = np.minimum(np.sqrt(subsample / frequency), 1)
        self.noise = frequency**0.75 / (frequency**0.75).sum()  # falls, as the words get rarer
        self.negatives, self._cumulative = negatives, np.concatenate([[0], np.cumsum(self.noise)])
        # The context at each of many even steps through P0, from which a search for one starts.
        points = np.linspace(0, 1, 2 * len(self.noise))
        self._guide = np.searchsorted(self._cumulative[:-1], points, "right").astype(np.int32) - 1
        self._pool: Array | None = None

    @cached_property
    def target_counts(self) -> Array:
        """#(w): the subsampled pairs that each word is the target of."""
        return self.survival * self.counts.times(self.survival)

    def sizes(self) -> tuple[float, float]:
        """Upper bounds of the positive and negative terms that an epoch is expected to have."""
        positives = float(self.target_counts.sum())
        return min(positives, 2 * self.counts.pairs), self.negatives * positives

    def pool(self, epochs: int, rng: np.random.Generator) -> None:
        """Draw the positive terms of so many epochs now, so that no epoch reads all the counts."""
        self._pool = np.concatenate(list(self._positives(rng, 0, 1, epochs)))
        self._pool["a"] /= epochs

    def _positives(
        self, rng: np.random.Generator, part: int, parts: int, epochs: int = 1
    ) -> Iterator[Array]:
        def of_block(block: tuple[int, PairTable, float]) -> Array:
            first, table, start = block
            found = np.empty(2 * len(table.columns), TERM)  # untouched pages cost nothing
            rows = np.arange((part - first) % parts, len(table.offsets) - 1, parts)
            count = _positives(first, rows, *table, self.survival, epochs, start, found)
            return found[:count].copy()

        blocks = ((first, table, rng.random()) for first, table in self.counts.blocks())
        return thread_map(of_block, blocks, self.threads)

    def draw(self, rng: np.random.Generator, part: int = 0, parts: int = 1) -> Iterator[Array]:
        """One epoch's terms, or one of its `parts`, with words numbered as in the counts."""
        if self._pool is None:
            yield from self._positives(rng, part, parts)
        else:
            pool = self._pool[part::parts]
            drawn = pool.compress(rng.random(len(pool), np.float32) < pool["a"])
            drawn["a"] = np.maximum(drawn["a"], 1)
            yield drawn
        words = np.arange(part, len(self.noise), parts)
        mass, certain, worthwhile, sizes = (array[words] for array in self._negative_runs)
        found, starts = np.empty(sizes.sum(), TERM), rng.random(len(words))
        noise = self._cumulative, self._guide
        yield found[: _negatives(words, mass, certain, worthwhile, *noise, starts, found)]

    @cached_property
    def _negative_runs(self) -> tuple[Array, Array, Array, Array]:
        """A word's contexts fall in three runs: B of 1 or more, sampled, and ignored.

        For each word: `k #(w)`, the ends of the first two runs, and the most terms that they give.
        """
        mass = np.maximum(self.negatives * self.target_counts, 1e-300)
        certain, worthwhile = (
            np.searchsorted(-self.noise, -least / mass, "right") for least in (1, NEGLIGIBLE)
        )
        sampled = mass * (self._cumulative[worthwhile] - self._cumulative[certain])
        return mass, certain, worthwhile, certain + sampled.astype(int) + 2


@kernel
def _positives(
    first: int,
    rows: Array,
    offsets: Array,
    columns: Array,
    values: Array,
    survival: Array,
    epochs: int,
    due: float,
    found: Array,
) -> int:
    """Systematic sampling: a term is drawn whenever the running sum of chances passes 1.

    Each coefficient is taken `epochs` times over.
    """
    count = 0
    for row in rows:
        word = first + row
        for at in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
            context = np.uint32(columns[at])
            a = values[at] * survival[word] * survival[context]
            due += min(a * epochs, 1.0) * (a >= NEGLIGIBLE)
            if due >= 1:
                due -= 1
                for turn in range(1 + (word != context)):
                    term = found[count]
                    term.word, term.context = context if turn else word, word if turn else context
                    term.a, term.b = max(a * epochs, 1.0), 0
                    count += 1
    return count


@kernel
def _negatives(
    words: Array,
    mass: Array,
    certain: Array,
    worthwhile: Array,
    cumulative: Array,
    guide: Array,
    starts: Array,
    found: Array,
) -> int:
    """Step through P0 in strides of `1 / mass`: each context is hit with a chance of just B."""
    count = 0
    for at in range(len(words)):
        context, end = 0, worthwhile[at]
        point = cumulative[certain[at]] + starts[at] / mass[at]
        while context < certain[at] or point < cumulative[end]:
            b = 1.0
            if context < certain[at]:
                b = mass[at] * (cumulative[context + 1] - cumulative[context])
            else:
                context = max(context, guide[int(point * (len(guide) - 1))])
                while context + 1 < end and cumulative[context + 1] <= point:
                    context += 1
                point += 1 / mass[at]
            term = found[count]
            term.word, term.context, term.a, term.b = words[at], context, 0, b
            count += 1
            context += 1
    return count
