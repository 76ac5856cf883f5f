"""What the methods learn from: the inputs, as arrays over one inventory of words."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from lexrel.arrays import Array, unit
from lexrel.corpus.counts import Counts
from lexrel.errors import LexrelError
from lexrel.files import StrPath
from lexrel.language.language import Language
from lexrel.lexicon.lexicon import Lexicon
from lexrel.methods.polarity.contrast import Features
from lexrel.model.tables import OpenVocabulary
from lexrel.network import Network
from lexrel.training import features
from lexrel.training.features import Block, condensed, has_vector, reduction
from lexrel.training.inventory import Inventory
from lexrel.training.plan import Plan
from lexrel.vectors import SHIPPED_ENCODER
from lexrel.vectors.encoder import PREFIX, AnyEncoder, Encoder, open_encoder
from lexrel.vectors.read import read_vectors
from lexrel.vectors.vectors import Vectors

# Vectors, a path, "hf:NAME", "lexrel:english", or gensim's KeyedVectors.
VectorSource: TypeAlias = Vectors | StrPath | Any

_CORPUS_DIMENSIONS = 300
_VECTOR_WEIGHT, _GLOSS_WEIGHT = 1.25, 0.85  # beside a word's encoding; chosen on development data


@dataclass
class Material:
    inventory: Inventory
    base: Array  # (words, dimensions); there may be no dimensions
    features: Features | None  # what polarity is mapped from
    counts: Counts | None = None
    vectors: Vectors | None = None
    features_are_weak: bool = False  # as those of a corpus are, beside pretrained vectors
    open_vocabulary: OpenVocabulary | None = None


def open_source(source: VectorSource, language: str | None = None) -> Vectors | AnyEncoder | None:
    if source is None or isinstance(source, Vectors):
        return source
    if isinstance(source, str) and (source.startswith(PREFIX) or source == SHIPPED_ENCODER):
        return open_encoder(source)
    if isinstance(source, str | os.PathLike):
        return read_vectors(source, language=language)
    if hasattr(source, "index_to_key"):
        return Vectors.from_gensim(source)
    raise LexrelError("give vectors as lexrel.Vectors, a path, 'hf:NAME' or gensim KeyedVectors")


def gather(
    lexicon: Lexicon,
    source: Vectors | AnyEncoder | None,
    counts: Counts | None,
    candidates: Sequence[str] | None,
    language: Language,
    plan: Plan,
    rng: np.random.Generator,
) -> Material:
    settings, vectors = plan.settings, source if isinstance(source, Vectors) else None
    if source is None and counts is None and plan.polarity == "neural":
        source = Encoder(str(settings.encoder))
    if isinstance(source, Encoder):
        source = Encoder(source.name, source.revision, settings.encoder_prefix or "")
    ranked, rows = (vectors.words, vectors.rows) if vectors else ([], np.empty(0, int))
    if counts:
        ranked = ranked + counts.words
        rows = np.concatenate([rows, rows.max(initial=0) + 1 + np.arange(len(counts.words))])
    inventory = replace(Inventory.of(lexicon, ranked, rows, candidates), language=language)
    from_scratch = source is None and (
        not plan.preset.maps_corpus_vectors or plan.polarity == "we-d"
    )
    weak = source is None
    if source is None and counts and (plan.projection or not from_scratch):
        from lexrel.corpus.factorise import corpus_vectors

        size = settings.base_dimensions or _CORPUS_DIMENSIONS
        source = Vectors(counts.words, corpus_vectors(counts, size, plan.threads, rng))
    if source is None:
        return Material(inventory, np.zeros((len(inventory.words), 0), np.float32), None, counts)
    if isinstance(source, AnyEncoder):
        block = features.encoder_block(source, inventory, range(len(inventory.words)))
    else:
        block = features.vector_block(source, inventory, centred=plan.preset.centres_vectors)
    if not has_vector(block.matrix[: len(inventory.lexicon.words)]).any():
        raise LexrelError(
            f"no word of the lexicon ({', '.join(lexicon.words[:3])}, ...) has a vector; check "
            "that the vectors or the corpus are in the lexicon's language, and large enough"
        )
    given = None if from_scratch else Features(block.matrix, inventory.commonness)
    material = Material(inventory, block.matrix, given, counts, vectors, weak)
    if plan.polarity == "neural":
        _add_encodings(material, source, plan)
    _reduce_base(material, source, block, plan, rng)
    return material


def _add_encodings(material: Material, source: Vectors | AnyEncoder, plan: Plan) -> None:
    inventory, blocks, settings = material.inventory, [material.base], plan.settings
    of_words = source
    if not isinstance(of_words, AnyEncoder):
        of_words = Encoder(str(settings.encoder), prefix=settings.encoder_prefix or "")
    of_glosses: AnyEncoder = Encoder(str(settings.gloss_encoder))
    if (of_glosses.name, of_glosses.revision) == (of_words.name, of_words.revision):
        of_glosses = of_words
    if isinstance(source, Vectors):
        # A word with a definition but no vector is rare. Its definition, which names it, will do.
        defined = {
            word for sense in inventory.lexicon.senses if sense.gloss for word in sense.words
        }
        rows = [
            r for r, word in enumerate(inventory.words) if word not in defined or word in source
        ]
        encoded = features.encoder_block(of_words, inventory, rows)
        given = condensed(material.base, inventory.commonness, source.dimensions)
        blocks = [_VECTOR_WEIGHT * given, condensed(encoded.matrix, inventory.commonness)]
    if glosses := features.gloss_block(of_glosses, inventory):
        blocks.append(_GLOSS_WEIGHT * condensed(glosses.matrix, inventory.commonness))
    optional = blocks[-1].shape[1] if glosses else 0
    material.features = Features(np.hstack(blocks), inventory.commonness, optional)


def _reduce_base(
    material: Material,
    source: Vectors | AnyEncoder,
    block: Block,
    plan: Plan,
    rng: np.random.Generator,
) -> None:
    """In fewer dimensions, the base space draws on every feature that a query will have."""
    size, inventory, whole = plan.settings.base_dimensions, material.inventory, material.features
    if isinstance(source, AnyEncoder) or not whole:
        whole = Features(block.matrix, inventory.commonness)
    to_base = Network.affine(np.eye(block.matrix.shape[1]))
    if size and size < whole.matrix.shape[1]:
        to_base = reduction(whole, inventory.lexicon, size, rng)
        material.base = unit(to_base(whole.matrix)) * has_vector(whole.matrix)[:, None]
    if isinstance(source, AnyEncoder):
        material.open_vocabulary = OpenVocabulary(
            source.name, block.centre, to_base, None, source.commit, source.prefix
        )
