"""`export_model`: one entry for every format."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from lexrel.errors import FileError, LexrelError
from lexrel.export.solr import MIN_CONFIDENCE, solr_rules
from lexrel.files import StrPath, atomic, format_suffix
from lexrel.lexicon.relations import HYPERNYM, SYNONYM, is_backward
from lexrel.model.model import Model
from lexrel.sheets import write_sheet

FORMATS = ("word2vec", "word2vec-binary", "spacy", "solr", "skos", "tsv")


def export_model(
    model: Model,
    format: str,
    path: StrPath,
    *,
    words: Iterable[str] | None = None,
    k: int = 5,
    min_confidence: float | None = None,
    polarity_share: float | None = None,
    overwrite: bool = False,
) -> None:
    """Write repaired vectors (`word2vec`, `word2vec-binary`, `spacy`) or pairs (the others).

    With `words`, pairs are those words' best `k` answers, predictions included. Without, they are
    the listed pairs.
    """
    if format not in FORMATS:
        raise LexrelError(f"the format is {format!r}; use one of {', '.join(FORMATS)}")
    if not str(path).lower().endswith(format_suffix(path)):
        raise FileError(path, "exports are not compressed; drop that suffix, and compress it after")
    asked = None if words is None else list(dict.fromkeys(words))
    with atomic(path, overwrite) as scratch:
        if format == "solr":
            floor = MIN_CONFIDENCE if min_confidence is None else min_confidence
            if asked is None:
                asked, floor = list(dict.fromkeys(x for x, *_ in _listed(model, SYNONYM))), 1
            scratch.write_text("".join(solr_rules(model, asked, k, floor)), encoding="utf-8")
        elif format == "skos":
            from lexrel.export.skos import write_skos

            write_skos(
                (row[:3] for row in _pairs(model, HYPERNYM, asked, k, min_confidence)), scratch
            )
        elif format == "tsv":
            names = [name for name in model.relations if asked is not None or not is_backward(name)]
            rows = (
                (x, name, y, round(confidence, 4), source)
                for name in names
                for x, y, confidence, source in _pairs(model, name, asked, k, min_confidence)
            )
            write_sheet(
                scratch, ("word", "relation", "related", "confidence", "origin"), rows, ".tsv"
            )
        else:
            from lexrel.export.vectors import repaired_vectors, write_word2vec
            from lexrel.vectors.spacy import write_spacy

            if asked is not None:
                raise LexrelError("exported vectors keep every word; leave out the word list")
            vectors = repaired_vectors(model, polarity_share)
            if format == "spacy":
                write_spacy(vectors, scratch)
            else:
                write_word2vec(vectors, scratch, binary=format == "word2vec-binary")


def _pairs(
    model: Model, relation: str, words: Sequence[str] | None, k: int, floor: float | None
) -> Iterable[tuple[str, str, float, str]]:
    if words is None:
        return _listed(model, relation)
    answers = model.related_many(words, relation, k, min_confidence=floor)
    return (
        (word, *match) for word, matches in zip(words, answers, strict=True) for match in matches
    )


def _listed(model: Model, relation: str) -> Iterator[tuple[str, str, float, str]]:
    model.related_many([], relation)  # raises if the model lacks it
    words = list(model.tables.vocabulary)
    for x, y in model.tables.listed[relation].links()[["x", "y"]].tolist():
        yield words[x], words[y], 1.0, "lexicon"
