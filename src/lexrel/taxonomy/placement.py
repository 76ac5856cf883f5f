"""Proposed parents for new terms, for a person to review."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from lexrel.errors import LexrelError
from lexrel.files import StrPath, format_suffix
from lexrel.language.words import MAX_WORD_LENGTH, as_words, fold, tidy
from lexrel.lexicon.concepts import Concept
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.outline import PATH_JOINER
from lexrel.lexicon.relations import HYPERNYM
from lexrel.outputs import SKOS_SUFFIXES, TABLE_SUFFIXES, named_output
from lexrel.query.model import Model, load
from lexrel.sheets import write_sheet
from lexrel.taxonomy.adaptation import Accuracy
from lexrel.taxonomy.descriptions import Describer
from lexrel.taxonomy.namesakes import likely_namesakes
from lexrel.taxonomy.placer import Placer
from lexrel.taxonomy.tree import Taxonomy

T = TypeVar("T", bound=Hashable)

_SPARE = 5  # more candidates than asked for, since some would close a cycle
_COLUMNS = ("term", "parent", "confidence", "origin", "accept", "parent_id", "path", "note")


class Proposal(NamedTuple):
    """A parent for a term.

    Attributes:
        term: The new term.
        parent: The parent's label; empty where there is none to propose.
        confidence: The chance that the taxonomy's authors would choose this parent.
        origin: `predicted`, or `lexicon` for a term that is there already.
        parent_id: The parent's id or URI, if its source gives one.
        path: The labels from the top of the taxonomy down to the parent.
        note: Says when the term is already there or may be, and when nothing fits.
        definition: The term's, if it came with one.
    """

    term: str
    parent: str
    confidence: float
    origin: str
    parent_id: str = ""
    path: tuple[str, ...] = ()
    note: str = ""
    definition: str = ""


@dataclass
class Placement:
    """The `proposals`, best first for each term, and the `accuracy` to expect of them.

    That is None without a taxonomy, and for one with too few leaves to tell.
    """

    proposals: list[Proposal]
    accuracy: Accuracy | None = None

    def save(self, path: StrPath, overwrite: bool = False) -> None:
        """Write SKOS (.ttl, .rdf, .nt) or a table (.xlsx, .csv, else TSV).

        `merge_review` and `read_lexicon` read the rows of the table that say yes under `accept`.

        Args:
            path: Where to write. Its suffix chooses the format, and a further `.gz` compresses it.
            overwrite: Whether an existing file may be replaced.
        """
        suffix = format_suffix(path)
        with named_output(path, TABLE_SUFFIXES + SKOS_SUFFIXES, overwrite) as scratch:
            if suffix in SKOS_SUFFIXES:
                from lexrel.export.skos import Broader, write_skos

                new = (p for p in self.proposals if p.parent and p.origin == "predicted")
                write_skos((Broader(*proposal[:5]) for proposal in new), scratch)
            else:
                defined = ("definition",) * any(p.definition for p in self.proposals)
                rows = (_cells(p)[: len(_COLUMNS + defined)] for p in self.proposals)
                write_sheet(scratch, _COLUMNS + defined, rows, suffix)


def _cells(proposal: Proposal) -> tuple[object, ...]:
    term, parent, confidence, origin, parent_id, labels, note, definition = proposal
    path = PATH_JOINER.join(labels)
    shown_id = "" if parent_id == path else parent_id
    return term, parent, round(confidence, 3), origin, "", shown_id, path, note, definition


def place(
    terms: str | Iterable[str] | Mapping[str, str],
    lexicon: Lexicon | None = None,
    model: Model | None = None,
    k: int = 3,
) -> Placement:
    """Up to `k` parents for each term. Accepting any of them, or all, makes no cycle.

    Args:
        terms: The new term or terms, or a mapping from each to its definition.
        lexicon: The taxonomy. Parents come from it and from the other new terms; without one, from
            the model's vocabulary.
        model: A model for a special domain or language; by default the shipped one.
        k: The most parents for a term.

    >>> drinks = Lexicon.from_pairs([("ale", "beer"), ("latte", "coffee")], "hypernym")
    >>> place("espresso", drinks, k=1).proposals[0].parent
    'coffee'
    """
    concepts = _as_concepts(terms)
    if lexicon is None:
        return _place_in_vocabulary(concepts, model or load(), k)
    taxonomy = Taxonomy.of(lexicon)
    if not (lexicon.senses or len(taxonomy.leaves)) and not lexicon.pairs(HYPERNYM):
        raise LexrelError("the lexicon has no hypernym pairs; give a table of terms and parents")
    return place_in(taxonomy, concepts, Describer(model or load(), model is not None), k)


def _as_concepts(terms: str | Iterable[str] | Mapping[str, str]) -> list[Concept]:
    definitions = terms if isinstance(terms, Mapping) else dict.fromkeys(as_words(terms), "")
    concepts = {}
    for term, definition in definitions.items():
        if not isinstance(term, str) or len(term) > MAX_WORD_LENGTH:
            raise LexrelError(f"{term!r:.60} is no text of up to {MAX_WORD_LENGTH} characters")
        if label := tidy(term):
            concepts[fold(label)] = Concept((label,), (1,), 0, tidy(definition or ""))
    return list(concepts.values())


def place_in(taxonomy: Taxonomy, terms: list[Concept], describer: Describer, k: int) -> Placement:
    """As `place`, for a taxonomy that has been read."""
    new = [term for term in terms if not taxonomy.named(term.words[0])]
    found, accuracy = _predicted(taxonomy, new, describer, k) if new else ({}, None)
    return Placement(
        [
            proposal._replace(definition=term.gloss)
            for term in terms
            for proposal in found.get(term.words[0]) or _listed(taxonomy, term.words[0], k)
        ],
        accuracy,
    )


def _predicted(
    taxonomy: Taxonomy, terms: list[Concept], describer: Describer, k: int
) -> tuple[dict[str, list[Proposal]], Accuracy | None]:
    placer = Placer(taxonomy, terms, describer)
    ranking, first = placer.rank(), len(taxonomy)
    links = [
        (first + row, parent, chance)
        for row, own in enumerate(
            zip(*(a[:, : k + _SPARE].tolist() for a in ranking[:2]), strict=True)
        )
        for parent, chance in zip(*own, strict=True)
        if parent >= 0 and ranking.fits[row]
    ]
    chosen = _acyclic(links, k)
    grown = taxonomy.with_terms(terms, [list(chosen[first + row]) for row in range(len(terms))])
    labels = grown.labels[first:]
    namesakes = likely_namesakes(labels, taxonomy, describer.model)
    proposals = {}
    for row, (term, namesake) in enumerate(zip(labels, namesakes, strict=True)):
        note = "" if namesake is None else f"may be the same as {_shown(taxonomy, namesake)}"
        own = [
            _proposal(grown, term, parent, chance, "predicted", note)
            for parent, chance in chosen[first + row].items()
        ]
        no_parent = Proposal(term, "", 0, "", note=note or "nothing fits" * (k > 0))
        proposals[term] = own or [no_parent]
    return proposals, placer.accuracy


def _listed(taxonomy: Taxonomy, term: str, k: int) -> list[Proposal]:
    """The places of a term that the taxonomy has already."""
    proposals = []
    for concept in taxonomy.named(term):
        note = f"already there as {_shown(taxonomy, concept)}"
        own = [_proposal(taxonomy, term, p, 1, "lexicon", note) for p in taxonomy.parents[concept]]
        proposals += own or [Proposal(term, "", 0, "", note=note)]
    return proposals[: max(k, 1)]


def _proposal(
    taxonomy: Taxonomy, term: str, parent: int, confidence: float, origin: str, note: str
) -> Proposal:
    label, id = taxonomy.labels[parent], taxonomy.concepts[parent].id
    return Proposal(term, label, confidence, origin, id, taxonomy.path(parent), note)


def _shown(taxonomy: Taxonomy, concept: int) -> str:
    label, id = taxonomy.labels[concept], taxonomy.concepts[concept].id
    return f"{label} ({id})" if id and id != label else label


def _place_in_vocabulary(terms: list[Concept], model: Model, k: int) -> Placement:
    labels = [term.words[0] for term in terms]
    answers = model.related_many(labels, HYPERNYM, k + _SPARE, min_confidence=0)
    matches = {
        fold(t): {fold(m.word): m for m in own} for t, own in zip(labels, answers, strict=True)
    }
    links = [
        (term, parent, m.confidence) for term in matches for parent, m in matches[term].items()
    ]
    chosen, proposals = _acyclic(links, k), []
    for label, term in zip(labels, terms, strict=True):
        own = [matches[fold(label)][parent] for parent in chosen[fold(label)]]
        rows = [Proposal(label, *match) for match in own] or [Proposal(label, "", 0, "")]
        proposals += [row._replace(definition=term.gloss) for row in rows]
    return Placement(proposals)


def _acyclic(links: list[tuple[T, T, float]], k: int) -> dict[T, dict[T, float]]:
    """Each term's `k` likeliest parents that close no cycle, with their confidences."""
    above: dict[T, dict[T, float]] = defaultdict(dict)
    for term, parent, confidence in sorted(links, key=lambda link: -link[2]):
        if len(above[term]) < k and not reaches(above, parent, term):
            above[term][parent] = confidence
    return above


def reaches(above: Mapping[T, Iterable[T]], start: T, goal: T) -> bool:
    seen, frontier = {start}, {start}
    while frontier and goal not in seen:
        frontier = {parent for word in frontier for parent in above.get(word, ())} - seen
        seen |= frontier
    return goal in seen
