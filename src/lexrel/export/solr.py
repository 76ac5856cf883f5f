"""A synonyms file for Solr, Elasticsearch and OpenSearch, or a table to review its rules in."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from lexrel.corpus.shards import Corpus
from lexrel.language.words import tidy
from lexrel.query.model import Model
from lexrel.search.analysis import survives
from lexrel.search.by_sense import Rule
from lexrel.search.catalogue import Catalogue, Terms
from lexrel.search.rules import RuleMaker
from lexrel.sheets import write_sheet

log = logging.getLogger("lexrel")

REVIEW_SUFFIXES = (".xlsx", ".csv", ".tsv")


def find_rules(
    model: Model,
    queries: Sequence[str] | None,
    corpus: Corpus | None,
    text_field: str,
    k: int,
    min_confidence: float | None,
) -> list[Rule]:
    """For the queries, or else for all words, in lower case. `export_model` describes the rest."""
    terms = Terms(model.tables)
    catalogue = None if corpus is None else Catalogue(corpus, terms, text_field)
    maker = RuleMaker(model, catalogue, k, min_confidence)
    if queries is None:
        words = sorted(word.lower() for word in maker.sources())
    else:
        words = [word for query in queries for word in _terms_of(tidy(query).lower(), terms)]
        if left_out := sorted({word.lower() for word in maker.own_words()} - {*words}):
            log.warning(
                "your own rules for %d terms, such as %r, are left out, since the word list lacks "
                "them; to keep all your rules, export without a word list",
                *(len(left_out), left_out[0]),
            )
    rules = list(maker.rules(list(dict.fromkeys(words)), predicts=queries is not None))
    if not rules:
        log.warning("no rules: no word has a sure synonym in one dominant sense")
    return rules


def _terms_of(query: str, terms: Terms) -> list[str]:
    """The query, and the terms in it that are no part of a longer one."""
    inside = (query[start:end] for _, start, end, is_part in terms.find(query) if not is_part)
    return [query, *inside] if " " in query and query not in terms else [query]


def write_review(rules: Iterable[Rule], path: Path, suffix: str) -> None:
    header = ("word", "synonym", "confidence", "origin", "accept", "definition")
    rows = (
        (*rule[:2], round(rule.confidence, 3), rule.origin, "", rule.definition) for rule in rules
    )
    write_sheet(path, header, rows, suffix)


def write_solr(synonyms: Mapping[str, list[str]], path: Path) -> None:
    """One-way rules, `a => a, b`: a comma group would join the senses of all its words."""
    terms = {term for word, own in synonyms.items() for term in (word, *own)}
    if fragile := sorted(term for term in terms if not survives(term)):
        log.warning(
            "%d of your own terms, such as %r, have a stop word or only signs; put the synonym "
            "filter before any stop filter, or Lucene will refuse the file",
            *(len(fragile), fragile[0]),
        )
    lines = (
        f"{_escaped(word)} => {', '.join(map(_escaped, [word, *own]))}\n"
        for word, own in synonyms.items()
    )
    path.write_text("".join(lines), encoding="utf-8")


def _escaped(word: str) -> str:
    return re.sub(r"[\\,=]|^#", r"\\\g<0>", " ".join(word.split()))
