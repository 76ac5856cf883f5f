"""The kinds of path that hint at a relation. Each is a feature, named `relation/path`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from lexrel.lexicon.relations import (
    ANTONYM,
    HAS_PART,
    HYPERNYM,
    HYPONYM,
    PART_OF,
    SIBLING,
    SYMMETRIC,
    SYNONYM,
)
from lexrel.model.graph import IMPLIED, LISTED, RANKED, SURE, WEIGHED
from lexrel.model.routes import Leg
from lexrel.model.tables import Tables

# Where walks start: at a query's likely senses and at its possible ones; at its parents, with
# their weight shared among their kinds or not; and at its neighbours that vote on a relation.
AT_LIKELY, AT_POSSIBLE = "likely", "possible"
AT_SHARED_PARENTS, AT_RANKED_PARENTS, AT_SHARED_RANKED_PARENTS = "shared", "ranked", "both"
AT_VOTERS = "voters on {}"

GRANDPARENTS, ANCESTORS = f"{HYPERNYM}/via_hypernym", f"{HYPERNYM}/ancestors"
HEAD = f"{HYPERNYM}/head"  # the words that a text ends with, as *field* for *coalfield*
WITH_FIRST_ANSWER = (SYNONYM, ANTONYM, HYPERNYM)  # `relation/first` is a thesaurus's first

# These bound the time of a query: edges followed from one node, and from a parent to its children.
_FAN_OUT, _FAMILY = 24, 500


def named(relation: str, kinds: Sequence[str] = LISTED) -> list[str]:
    """The paths of one step."""
    return [f"{relation}/{kind}" for kind in kinds]


def first_legs(tables: Tables) -> list[Leg]:
    """One for each kind of edge. Synonyms and opposites of any possible sense are weighed."""
    legs = []
    for relation, kinds in tables.graph.edges.items():
        for kind in kinds:
            source = AT_POSSIBLE if relation in SYMMETRIC and kind not in SURE else AT_LIKELY
            legs.append(Leg(f"{relation}/{kind}", [source], relation, [kind]))
    return legs


def further_legs(tables: Tables, is_wanted: Callable[[str], bool]) -> list[Leg]:
    """Those of the longer paths that are wanted, or that lead to one."""
    parents = named(HYPERNYM)
    legs = [
        *(_leg(f"{name}/via_synonym", named(SYNONYM), name) for name in tables.symmetric),
        _leg(f"{ANTONYM}/via_antonym", named(ANTONYM), SYNONYM),
        _leg(f"{ANTONYM}/via_hypernym", parents, ANTONYM),
        _leg(f"{ANTONYM}/via_similar", named(SYNONYM, [IMPLIED]), ANTONYM),
        _leg(f"{SYNONYM}/via_antonym", named(ANTONYM), ANTONYM),
        _leg(f"{HYPONYM}/via_hyponym", named(HYPONYM), HYPONYM),
        _leg(f"{PART_OF}/via_hyponym", named(PART_OF), HYPONYM),
        _leg(f"{SIBLING}/share_of_family", [AT_SHARED_PARENTS], HYPONYM),
    ]
    legs = [leg for leg in legs if is_wanted(leg.path)]
    lineage = [
        _leg(GRANDPARENTS, parents, HYPERNYM),
        _leg(ANCESTORS, [GRANDPARENTS, ANCESTORS], HYPERNYM),
        _leg(f"{HAS_PART}/inherited", [*parents, GRANDPARENTS, ANCESTORS], HAS_PART),
    ]
    if any(is_wanted(leg.path) for leg in lineage[1:]):
        legs += lineage
    elif is_wanted(GRANDPARENTS):
        legs += lineage[:1]
    if tables.derives_siblings:
        legs.append(Leg(f"{SIBLING}/{WEIGHED}", parents, HYPONYM, LISTED, _FAMILY))
    return [
        *legs,
        Leg(f"{SIBLING}/via_{RANKED}", [AT_RANKED_PARENTS], HYPONYM, [RANKED], _FAMILY),
        Leg(f"{SIBLING}/share_of_{RANKED}", [AT_SHARED_RANKED_PARENTS], HYPONYM, [RANKED], _FAMILY),
    ]


def voting_legs(relation: str, fans_in: bool) -> list[Leg]:
    """To the voters' answers; and to theirs if many words share one, so that they are few."""
    votes = _leg(f"{relation}/votes", [AT_VOTERS.format(relation)], relation)
    return [votes, *[_leg(f"{relation}/second_votes", [votes.path], relation)] * fans_in]


def _leg(path: str, sources: Sequence[str], relation: str) -> Leg:
    return Leg(path, sources, relation, LISTED, _FAN_OUT)
