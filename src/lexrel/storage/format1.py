"""The migration from format 1, which lexrel 0.1 wrote.

Words, pairs, vectors and maps carry over as they are. Format 1 kept no senses, so every listed
pair is certain, as it was then. Its judges, two a relation, become the outputs of one scorer.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from lexrel.arrays import Array
from lexrel.language.inflection import Inflections
from lexrel.language.lookup import WordList
from lexrel.lexicon.relations import ANTONYM, HYPERNYM, SIBLING
from lexrel.model.affix import Affix
from lexrel.model.graph import CERTAIN, Edges, Graph
from lexrel.model.maps import Map, Projection, Ranker, Scaling
from lexrel.model.scorer import PairScorer
from lexrel.model.senses import Senses
from lexrel.model.space import Space
from lexrel.model.tables import OpenVocabulary, Predictor, SourceVectors, Tables
from lexrel.model.vocabulary import Vocabulary
from lexrel.network import Network

SOURCE_VECTORS = "/source/"  # how the names of their tensors start

# Format 1 learned nothing about siblings, so benchmarks/constants.py fits these log-odds.
SIBLING_WEIGHTS = {"related": 1.37, "commonness_gap": -0.013}
SIBLING_BIAS = -0.17
# How the two judges of opposites become one; see `_joining_opposites`. That script varies them.
GIVEN_WEIGHT, USUAL_GIVEN, FLOOR = 0.1, 1.0, 2.0

_CONTRAST = "contrast"  # the kind of edge that holds format 1's likely opposites


def migrate(
    document: dict[str, Any], tensors: dict[str, Array], read_later: Callable[[str], Array]
) -> Tables:
    """`tensors` are all but the source vectors, which `read_later` gives."""
    old = _decoded(document, tensors)
    words, space, inflections = old["vocabulary"], old["space"], old["inflections"]
    parts = ("text", "offsets", "hashes", "hashed_rows", "flags", "commonness")
    vocabulary = Vocabulary(*(words[part] for part in parts))
    edges = {name: {CERTAIN: _edges(listed)} for name, listed in old["listed"].items()}
    if old["contrasts"]:
        edges.setdefault(ANTONYM, {})[_CONTRAST] = _edges(old["contrasts"])

    def read_source() -> SourceVectors:
        parts = ("words", "rows", "table")
        return SourceVectors(*(read_later(SOURCE_VECTORS + part) for part in parts))

    return Tables(
        language=None,
        vocabulary=vocabulary,
        space=Space(space["codes"], space["steps"], space["base_dimensions"], space["bounds"]),
        centres=old["centres"],
        graph=Graph(len(vocabulary), Senses.of([], WordList([])), edges),
        listed_relations=list(old["listed"]),
        symmetric=old["symmetric"],
        predictors={name: _predictor(entry) for name, entry in old["predictors"].items()},
        scorer=_scorer(old),
        polarity_share=old["polarity_share"],
        polarity_terms=old["polarity_terms"],
        affixes=[_affix(entry) for entry in old["affixes"]],
        inflections=inflections
        and Inflections(inflections["paradigms"], inflections["paradigm_of"], inflections["tails"]),
        open_vocabulary=old["open_vocabulary"] and _open_vocabulary(old["open_vocabulary"]),
        source=read_source if old["source"] else None,
        info=old["info"] | {"migrated_from_format": 1},
    )


def _decoded(node: dict[str, Any], tensors: dict[str, Array]) -> Any:
    """The document as dictionaries and lists. Each node names its type, or its class."""
    ((kind, content),) = node.items()
    if kind == "plain":
        return content
    if kind == "tensor":
        return tensors.get(content)
    items = {key: _decoded(item, tensors) for key, item in content.items()}
    return list(items.values()) if kind == "list" else items


def _edges(old: dict[str, Any]) -> Edges:
    return Edges(old["counts"], old["entries"], old["strengths"])


def _network(old: dict[str, Any]) -> Network:
    return Network(old["linear"], old["bias"], old["inner"], old["inner_bias"], old["outer"])


def _predictor(old: dict[str, Any]) -> Predictor:
    aptness = old["aptness"] and _network(old["aptness"])
    return Predictor(_map(old["map"]), old["prior"], old["prior_step"], old["probes"], aptness)


def _map(old: dict[str, Any]) -> Map:
    if "weights" in old:
        return Scaling(old["weights"])
    if "matrices" in old:
        return Projection(old["matrices"], _network(old["gate"]))
    return Ranker(_network(old["network"]))


def _affix(old: dict[str, Any]) -> Affix:
    parts = ("prefix", "suffix", "replaces", "base_gain", "polarity_gain", "pos", "offset")
    return Affix(*(old[part] for part in parts))


def _open_vocabulary(old: dict[str, Any]) -> OpenVocabulary:
    to_polarity = old["to_polarity"] and _network(old["to_polarity"])
    return OpenVocabulary(old["encoder"], old["centre"], _network(old["to_base"]), to_polarity)


def _scorer(old: dict[str, Any]) -> PairScorer:
    """Each relation's judge of what a search found becomes that relation's output."""
    judges, thresholds = list[tuple[list[str], Network]](), {}
    for relation, predictor in old["predictors"].items():
        judges.append((_feature_names(relation, old), _network(predictor["found"])))
        thresholds[relation] = predictor["min_confidence"]
    if HYPERNYM in old["listed"] and SIBLING not in old["listed"]:
        weights = np.array([list(SIBLING_WEIGHTS.values())]).T
        judges.append((list(SIBLING_WEIGHTS), Network.affine(weights, SIBLING_BIAS)))
        thresholds[SIBLING] = 0.0
    if not judges:
        return PairScorer.untrained()
    relations, later_layers = list(thresholds), []
    opposites = old["predictors"].get(ANTONYM)
    if opposites and opposites["uses_votes"]:
        judges.append((_feature_names(ANTONYM, old), _network(opposites["given"])))
        later_layers.append(_joining_opposites(relations, thresholds[ANTONYM]))
    features = list(dict.fromkeys(name for names, _ in judges for name in names))
    side_by_side = []
    for output, (names, judge) in zip(np.eye(len(judges)), judges, strict=True):
        inputs = np.eye(len(features), dtype=np.float32)[:, [*map(features.index, names)]]
        wider = replace(judge, linear=inputs @ judge.linear, inner=inputs @ judge.inner)
        side_by_side.append(wider.then(output[None]))
    layers = [Network.summed(side_by_side), *later_layers]
    return PairScorer(features, relations, layers, thresholds).pruned()


def _joining_opposites(relations: list[str], threshold: float) -> Network:
    """From the outputs and one more, the judge of given opposites, to the outputs alone.

    The judge of found opposites ranks the likely ones well, and the unlikely ones poorly. So its
    log-odds go no lower than FLOOR under the threshold, and there the other judge sets the order.
    """
    threshold = min(max(threshold, 0.01), 0.99)
    floor = np.log(threshold / (1 - threshold)) - FLOOR
    is_antonym = (np.array(relations) == ANTONYM).astype(np.float32)
    return Network(
        linear=np.vstack([np.diag(1 - is_antonym), GIVEN_WEIGHT * is_antonym]),
        bias=is_antonym * np.float32(floor - GIVEN_WEIGHT * USUAL_GIVEN),
        inner=np.append(is_antonym, np.float32(0))[:, None],
        inner_bias=np.array([-floor], np.float32),
        outer=is_antonym[None],
    )


def _feature_names(relation: str, old: dict[str, Any]) -> list[str]:
    """Today's name for each input of a judge, in format 1's order."""
    if relation in old["symmetric"]:
        votes = [f"{relation}/via_synonym", f"{ANTONYM}/{_CONTRAST}"]
    else:
        votes = [f"{relation}/votes", f"{relation}/second_votes"]
    return [
        f"{relation}/score",
        *votes,
        "related",
        "alike",
        f"{relation}/prior",
        "commonness",
        "commonness_gap",
        "in_lexicon",
        "is_phrase",
        f"{relation}/times_an_answer",
        "shared_start",
        "shared_end",
        "ends_the_query",
        "ends_with_the_query",
        f"{relation}/aptness",
        "query_opposition",
        f"{relation}/best",
        "query_commonness",
        "query_in_lexicon",
        "query_is_phrase",
    ]
