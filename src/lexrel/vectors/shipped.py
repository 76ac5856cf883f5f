"""The English encoder that ships with lexrel: a tuned MiniLM in int8, run by ONNX Runtime."""

from __future__ import annotations

import os
import zlib
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array, offsets_of, spans, unit
from lexrel.errors import FileError, LexrelError
from lexrel.files import reading
from lexrel.language.sentences import Occurrence
from lexrel.vectors import SHIPPED_ENCODER, pieces
from lexrel.vectors.pieces import Pieces
from lexrel.vectors.wordpiece import Encoding, WordPiece

FILE = Path(__file__).parents[1] / "data" / "english.onnx"
_BATCH = 256  # pieces
_HALF = np.float32(0.5**0.5)  # the length of each of two equal parts of a unit vector


class Encoded(NamedTuple):
    """Each has a row for every text, or for every word that was read in its sentence."""

    topic: Array  # MiniLM's own vector, of length 1. It says little of a word in a sentence.
    meaning: Array  # near that of the words that can stand for it; opposites differ in it
    sense: Array  # of length 1; near that of the definition of its sense
    tags: Array  # for a word in a sentence, the chance of each of `language.tags.TAGS`


class ShippedEncoder:
    """No result depends on the other texts in its batch. Get the encoder from `shipped_encoder`."""

    name, revision, prefix = SHIPPED_ENCODER, None, ""

    def __init__(self, path: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a large job gives each thread its own batches
        with reading(path, "lexrel's encoder"):
            graph = path.read_bytes()
        try:
            self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        except Exception as error:  # the library's errors share no class
            raise FileError(path, "is damaged; install lexrel again") from error
        facts = self._session.get_modelmeta().custom_metadata_map
        self._tokenizer = WordPiece(facts["tokenizer"])
        self.commit = f"{zlib.crc32(graph):08x}"  # as a model records its encoder's version

    def encode(self, texts: Sequence[str], remember: bool = False) -> Array:
        """Shape (texts, dimensions), unit rows: the topic, and then the meaning."""
        encoded = self.read(texts)
        return unit(np.hstack([encoded.topic, unit(encoded.meaning)]))

    def of_meanings(self, meanings: Array, centre: Array) -> Array:
        """As `encode` less a `centre`, for words in sentences. Their topic is the centre's."""
        centred = np.zeros((len(meanings), len(centre)), np.float32)
        centred[:, -meanings.shape[1] :] = unit(meanings) * _HALF - centre[-meanings.shape[1] :]
        return centred

    def read(self, texts: Sequence[str]) -> Encoded:
        """Words, phrases or definitions, each as a whole."""
        return self._run([pieces.of_whole(self._tokenized(text)) for text in texts])

    def read_in_place(self, words: Sequence[Occurrence]) -> Encoded:
        """Words in their sentences. A sentence is read once, for all of its words."""
        places = defaultdict(list)
        for place, word in enumerate(words):
            places[word.sentence].append(place)
        sentences = [
            pieces.of_sentence(self._tokenized(text), text, [words[at].span for at in own])
            for text, own in places.items()
        ]
        order = np.argsort([place for own in places.values() for place in own])
        return Encoded(*(output[order] for output in self._run(sentences)))

    def _tokenized(self, text: str) -> Encoding:
        return self._tokenizer.encode(text.encode(errors="replace").decode())

    def _run(self, texts: Sequence[Pieces]) -> Encoded:
        sizes = np.array([len(text.pooling) for text in texts])
        starts, widths = offsets_of(sizes), [o.shape[-1] for o in self._session.get_outputs()]
        outputs = [np.empty((starts[-1], width), np.float32) for width in widths]

        def run_batch(places: Array) -> None:
            batch = pieces.stacked([texts[place] for place in places])
            is_asked = np.arange(batch.pooling.shape[1]) < sizes[places, None]
            rows, _ = spans(starts[places], sizes[places])
            for whole, part in zip(outputs, self._session.run(None, batch._asdict()), strict=True):
                whole[rows] = part[is_asked]

        batches = pieces.batches(texts, _BATCH)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list((pool.map if len(batches) > 1 else map)(run_batch, batches))
        topic, meaning, sense, tags = outputs
        return Encoded(unit(topic), meaning, unit(sense), tags)


def shipped_encoder(version: str | None = None) -> ShippedEncoder:
    """It is loaded at the first call. `version` is the one that a model was trained with."""
    encoder = _loaded(FILE)
    if version and version != encoder.commit:
        raise LexrelError(
            f"the model needs version {version} of lexrel's encoder, and this is {encoder.commit}; "
            "use the lexrel that trained it, or train it again"
        )
    return encoder


_loaded = cache(ShippedEncoder)
