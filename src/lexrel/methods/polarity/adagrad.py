"""AdaGrad on Eq. 5: the sum of `A log σ(sim) + B log σ(-sim)`, with `sim = v_w · v_c + b_w`.

WE-T, WE-D and WE-TD differ only in their terms. Threads update the vectors without locks.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from lexrel.arrays import Array
from lexrel.jit import kernel
from lexrel.threads import thread_map

TERM = np.dtype([("word", "i4"), ("context", "i4"), ("a", "f4"), ("b", "f4")])

_AHEAD = 3  # terms between asking for a vector and using it
_LINE = 16  # numbers in a cache line


@dataclass
class Embedding:
    vectors: Array  # (words, dimensions)
    state: Array  # (words, 2): the bias, and the sum of mean squared gradients

    @classmethod
    def starting_at(cls, vectors: Array, inertia: float = 0) -> Embedding:
        """`inertia` counts as gradients already seen, which softens the first steps."""
        state = np.zeros((len(vectors), 2), np.float32)
        state[:, 1] = inertia + 1e-12
        return cls(vectors, state)

    @classmethod
    def random(cls, words: int, dimensions: int, rng: np.random.Generator) -> Embedding:
        """Uniform within ±0.5 / dimensions, in 128 steps: a byte a number is quick to draw."""
        levels = rng.bit_generator.random_raw(words * dimensions // 8 + 1).view(np.int8) | 1
        vectors = levels[: words * dimensions] * np.float32(0.5 / 128 / dimensions)
        return cls.starting_at(vectors.reshape(words, dimensions))

    @property
    def biases(self) -> Array:
        return self.state[:, 0]

    def ascend(self, terms: Array, rate: float, threads: int) -> None:
        """One step for each term, in order on each thread."""

        def run(part: Array) -> None:
            _ascend(part, self.vectors, self.state, np.float32(rate))

        list(thread_map(run, np.array_split(terms, threads), threads))


def make_terms(word: Array, context: Array, a: Array | float, b: Array | float) -> Array:
    terms = np.empty(len(word), TERM)
    terms["word"], terms["context"], terms["a"], terms["b"] = word, context, a, b
    return terms


@intrinsic  # type: ignore[untyped-decorator]
def _prefetch(_: Any, address: Any) -> Any:
    """Start loading the memory at an address, since the loop otherwise waits for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        number = cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        pointer = builder.inttoptr(arguments[0], cgutils.voidptr_t)
        builder.call(function, [pointer, number(0), number(3), number(1)])

    return types.void(types.int64), generate


@kernel
def _ascend(terms: Array, vectors: Array, state: Array, rate: np.float32) -> None:
    size, one = vectors.shape[1], np.float32(1)
    vectors_at, state_at = np.int64(vectors.ctypes.data), np.int64(state.ctypes.data)
    for at in range(len(terms)):
        coming = terms[min(at + _AHEAD, len(terms) - 1)]
        for row in (coming.word, coming.context):
            _prefetch(state_at + 8 * row)
            for column in range(0, size + _LINE - 1, _LINE):
                _prefetch(vectors_at + 4 * (row * size + column))
        term = terms[at]
        w, c = np.uint32(term.word), np.uint32(term.context)  # unsigned indexes are faster
        dot = w_square = c_square = np.float32(0)
        for i in range(size):
            dot += vectors[w, i] * vectors[c, i]
            w_square += vectors[w, i] * vectors[w, i]
            c_square += vectors[c, i] * vectors[c, i]
        sigmoid = one / (one + np.exp(min(-dot - state[w, 0], np.float32(30))))
        slope = term.a * (one - sigmoid) - term.b * sigmoid
        mean_square = slope * slope / np.float32(size + 1)
        state[w, 1] += mean_square * (c_square + one)
        state[c, 1] += mean_square * w_square
        w_step, c_step = rate * slope / np.sqrt(state[w, 1]), rate * slope / np.sqrt(state[c, 1])
        state[w, 0] += w_step
        for i in range(size):
            w_value, c_value = vectors[w, i], vectors[c, i]
            vectors[w, i] = w_value + w_step * c_value
            vectors[c, i] += c_step * w_value
