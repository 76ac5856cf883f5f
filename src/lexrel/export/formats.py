"""`export_model`: one entry for every format."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from lexrel.corpus.shards import Corpus
from lexrel.errors import FileError, LexrelError
from lexrel.files import COMPRESSED, StrPath, format_suffix
from lexrel.language.words import as_words
from lexrel.lexicon.answers import read_answers
from lexrel.lexicon.layout import TableOptions
from lexrel.lexicon.links import distinct
from lexrel.lexicon.relations import HYPERNYM, SYNONYM, is_backward
from lexrel.outputs import SKOS_SUFFIXES, TABLE_SUFFIXES, named_output
from lexrel.query.model import Model
from lexrel.sheets import write_sheet

log = logging.getLogger("lexrel")

# Each format, and the suffixes that are true of it.
FORMATS: dict[str, tuple[str, ...]] = {
    "word2vec": (".txt", ".vec"),
    "word2vec-binary": (".bin",),
    "spacy": (),
    "solr": TABLE_SUFFIXES,
    "skos": (*SKOS_SUFFIXES, ".txt"),
    "tsv": TABLE_SUFFIXES,
}
_PAIR_FORMATS = ("solr", "skos", "tsv")
_UNKNOWN_SHOWN = 10


def export_model(
    model: Model,
    format: str,
    path: StrPath,
    *,
    words: str | Iterable[str] | None = None,
    corpus: Corpus | None = None,
    text_field: str = "text",
    review: StrPath | None = None,
    k: int = 5,
    min_confidence: float | None = None,
    polarity_share: float | None = None,
    overwrite: bool = False,
) -> None:
    """Write a model's repaired vectors or its pairs, for another tool.

    Args:
        model: The model to export.
        format: `word2vec`, `word2vec-binary` or `spacy` for vectors; `solr`, `skos` or `tsv` for
            pairs.
        path: Where to write. Its suffix must fit the format, and a further `.gz` compresses it.
            A `tsv` table named `.csv` or `.xlsx` is written as that, and `solr` rules named so, or
            `.tsv`, become a table to review.
        words: Export the answers for this word or these, predictions included, instead of the
            listed pairs, which are not scored and all get 1. Those that the model does not know
            are logged as a warning.
        corpus: For `solr`, the text that will be searched, as for `count_corpus`. It settles each
            word's sense, and rules lead only to its terms.
        text_field: That of a corpus in JSON Lines or Parquet.
        review: For `solr`, a reviewed table of rules. The accepted ones are written, and no others.
        k: The most answers for each of `words`.
        min_confidence: Drop weaker answers.
        polarity_share: The part of a cosine that polarity gives; by default the model's choice.
        overwrite: Whether an existing file may be replaced.
    """
    if format not in FORMATS:
        raise LexrelError(f"the format is {format!r}; use one of {', '.join(FORMATS)}")
    if format == "spacy" and Path(path).suffix.lower() in COMPRESSED:
        raise FileError(path, "a spaCy vocabulary is a folder; drop that suffix")
    if words is not None and format not in _PAIR_FORMATS:
        raise LexrelError("exported vectors keep every word; leave out the word list")
    if format != "solr" and (corpus is not None or review is not None):
        raise LexrelError("only solr rules take a corpus or a review; leave that out")
    if review is not None and (words is not None or corpus is not None):
        raise LexrelError("a review gives all the rules; leave out the words and the corpus")
    asked = None if words is None else list(dict.fromkeys(as_words(words)))
    with named_output(path, (".txt",) if review else FORMATS[format], overwrite) as scratch:
        # With a user's encoder every text is known, and asking would encode each one more time.
        recipe = model.tables.open_vocabulary
        if asked and (not recipe or recipe.is_shipped):
            _report_unknown(model, [w for w in asked if format != "solr" or " " not in w])
        if format == "solr":
            from lexrel.export import solr

            if review is not None:
                solr.write_solr(_accepted(review), scratch)
                return
            rules = solr.find_rules(model, asked, corpus, text_field, k, min_confidence)
            if format_suffix(path) in solr.REVIEW_SUFFIXES:
                solr.write_review(rules, scratch, format_suffix(path))
            else:
                by_word = groupby(rules, key=lambda rule: rule.word)
                solr.write_solr({w: [r.synonym for r in own] for w, own in by_word}, scratch)
        elif format == "skos":
            from lexrel.export.skos import Broader, write_skos

            pairs = _pairs(model, HYPERNYM, asked, k, min_confidence)
            write_skos((Broader(*pair) for pair in pairs), scratch)
        elif format == "tsv":
            names = model.tables.listed_relations
            names = [name for name in names if asked is not None or not is_backward(name)]
            rows = (
                (x, name, y, round(confidence, 4), source)
                for name in names
                for x, y, confidence, source in _pairs(model, name, asked, k, min_confidence)
            )
            header = ("word", "relation", "related", "confidence", "origin")
            write_sheet(scratch, header, rows, format_suffix(path))
        else:
            from lexrel.export.vectors import repaired_vectors, write_word2vec
            from lexrel.vectors.spacy import write_spacy

            vectors = repaired_vectors(model, polarity_share)
            if format == "spacy":
                write_spacy(vectors, scratch)
            else:
                write_word2vec(vectors, scratch, binary=format == "word2vec-binary")


def _accepted(review: StrPath) -> dict[str, list[str]]:
    rules = read_answers(Path(review), SYNONYM, TableOptions(SYNONYM))
    if not rules:
        raise FileError(review, "has no accepted rule; write yes under accept")
    return rules


def _report_unknown(model: Model, words: list[str]) -> None:
    unknown = [word for word in words if word not in model]
    if unknown:
        shown = ", ".join(repr(word[:60]) for word in unknown[:_UNKNOWN_SHOWN])
        more = ", ..." if len(unknown) > _UNKNOWN_SHOWN else ""
        log.warning(f"unknown words skipped, {len(unknown):,} of {len(words):,}: {shown}{more}")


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
    for x, y in distinct(model.tables.graph.word_links(relation))[["x", "y"]].tolist():
        yield words[x], words[y], 1.0, "lexicon"
