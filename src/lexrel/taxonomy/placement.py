"""Proposed parents for new terms, for a person to review."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from lexrel.errors import LexrelError
from lexrel.files import StrPath, format_suffix
from lexrel.language.words import as_words, fold, tidy
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.relations import HYPERNYM
from lexrel.outputs import SKOS_SUFFIXES, TABLE_SUFFIXES, named_output
from lexrel.query.model import Model, load
from lexrel.sheets import write_sheet

_SPARE = 5  # more candidates than asked for, since some would close a cycle


class Proposal(NamedTuple):
    term: str
    parent: str  # empty where there is none to propose
    confidence: float
    origin: str  # "lexicon" or "predicted"


@dataclass
class Placement:
    proposals: list[Proposal]

    def save(self, path: StrPath, overwrite: bool = False) -> None:
        """Write SKOS (.ttl, .rdf, .nt) or a table (.xlsx, .csv, else TSV).

        `read_lexicon` reads the table back as the rows that say yes under `accept`.

        Args:
            path: Where to write. Its suffix chooses the format, and a further `.gz` compresses it.
            overwrite: Whether an existing file may be replaced.
        """
        suffix = format_suffix(path)
        with named_output(path, TABLE_SUFFIXES + SKOS_SUFFIXES, overwrite) as scratch:
            if suffix in SKOS_SUFFIXES:
                from lexrel.export.skos import write_skos

                write_skos((row for row in self.proposals if row.parent), scratch)
            else:
                rows = (
                    (*row[:2], round(row.confidence, 3), row.origin, "") for row in self.proposals
                )
                write_sheet(scratch, (*Proposal._fields, "accept"), rows, suffix)


def place(
    terms: str | Iterable[str],
    lexicon: Lexicon | None = None,
    model: Model | None = None,
    k: int = 3,
) -> Placement:
    """Up to `k` parents for each term. Accepting any of them, or all, makes no cycle.

    Args:
        terms: The new term or terms.
        lexicon: The taxonomy. Parents come from it and from the other new terms; without one, from
            the model's vocabulary.
        model: The model that proposes them; by default the shipped one.
        k: The most parents for a term.
    """
    model = model or load()
    terms = list({fold(term): term for term in map(tidy, as_words(terms)) if term}.values())
    among, above = None, defaultdict(set)
    if lexicon is not None:
        if not (edges := lexicon.pairs(HYPERNYM)):
            raise LexrelError(
                "the lexicon has no hypernym pairs; give a table of terms and parents"
            )
        among = list(dict.fromkeys([*(word for edge in edges for word in edge), *terms]))
        model = model.with_lexicon(lexicon)
        for term, parent in edges:
            above[fold(term)].add(fold(parent))
    answers = model.related_many(terms, HYPERNYM, k + _SPARE, among=among, min_confidence=0)
    found = [
        Proposal(term, *m) for term, matches in zip(terms, answers, strict=True) for m in matches
    ]
    chosen: dict[str, list[Proposal]] = {term: [] for term in terms}
    for proposal in sorted(found, key=lambda proposal: -proposal.confidence):
        term, parent = fold(proposal.term), fold(proposal.parent)
        if len(chosen[proposal.term]) < k and not _reaches(above, parent, term):
            above[term].add(parent)
            chosen[proposal.term].append(proposal)
    return Placement(
        [p for term, some in chosen.items() for p in some or [Proposal(term, "", 0, "")]]
    )


def _reaches(above: dict[str, set[str]], start: str, goal: str) -> bool:
    seen, frontier = {start}, {start}
    while frontier and goal not in seen:
        frontier = {parent for word in frontier for parent in above.get(word, ())} - seen
        seen |= frontier
    return goal in seen
