"""Antonyms, synonyms, hypernyms and other relations of any word."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from lexrel.errors import (
    ContextError,
    FileError,
    LexrelError,
    UnknownRelationError,
    UnknownWordError,
)

if TYPE_CHECKING:
    from lexrel.corpus.count import count_corpus
    from lexrel.corpus.counts import Counts
    from lexrel.export.formats import export_model
    from lexrel.lexicon.concepts import Concept
    from lexrel.lexicon.judgements import Choices, Judgement, read_judgements
    from lexrel.lexicon.lexicon import Lexicon
    from lexrel.lexicon.read import read_lexicon
    from lexrel.query.model import Model, load
    from lexrel.query.select import Match
    from lexrel.query.senses import Sense
    from lexrel.rewriting.augment import Augmented, augment
    from lexrel.settings import Settings
    from lexrel.taxonomy.merging.merge import merge_review
    from lexrel.taxonomy.placement import place
    from lexrel.training.train import train
    from lexrel.vectors.read import read_vectors
    from lexrel.vectors.vectors import Vectors

__version__ = "0.1.0"

__all__ = [
    "Augmented",
    "Choices",
    "Concept",
    "ContextError",
    "Counts",
    "FileError",
    "Judgement",
    "Lexicon",
    "LexrelError",
    "Match",
    "Model",
    "Sense",
    "Settings",
    "UnknownRelationError",
    "UnknownWordError",
    "Vectors",
    "augment",
    "count_corpus",
    "export_model",
    "load",
    "merge_review",
    "place",
    "read_judgements",
    "read_lexicon",
    "read_vectors",
    "train",
]

# Names are imported on first use, so that a query loads no training library.
_HOMES = {
    "Augmented": "rewriting.augment",
    "Choices": "lexicon.judgements",
    "Concept": "lexicon.concepts",
    "Counts": "corpus.counts",
    "Judgement": "lexicon.judgements",
    "Lexicon": "lexicon.lexicon",
    "Match": "query.select",
    "Model": "query.model",
    "Sense": "query.senses",
    "Settings": "settings",
    "Vectors": "vectors.vectors",
    "augment": "rewriting.augment",
    "count_corpus": "corpus.count",
    "export_model": "export.formats",
    "load": "query.model",
    "merge_review": "taxonomy.merging.merge",
    "place": "taxonomy.placement",
    "read_judgements": "lexicon.judgements",
    "read_lexicon": "lexicon.read",
    "read_vectors": "vectors.read",
    "train": "training.train",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name == "evaluation":
            return import_module("lexrel.evaluation")
        if name not in _HOMES:
            raise AttributeError(f"module 'lexrel' has no attribute {name!r}")
        return getattr(import_module(f"lexrel.{_HOMES[name]}"), name)

    def __dir__():
        # `help` fetches every name that is listed here, so each has to load.
        lacking = () if find_spec("numba") else ("Counts", "count_corpus", "train")
        return [name for name in [*__all__, "__version__"] if name not in lacking]
