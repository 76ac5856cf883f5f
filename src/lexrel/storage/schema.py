"""Format 2: a model as JSON facts and named tensors.

The strings in this file are the format; no name of a class or field is. `pack` and `unpack` mirror
each other part by part. Relations are numbered in tensor names, since users name them.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from lexrel.arrays import Array
from lexrel.language.inflection import Inflections
from lexrel.model.affix import Affix
from lexrel.model.graph import Edges, Graph
from lexrel.model.maps import Map, Projection, Ranker, Scaling
from lexrel.model.scorer import PairScorer
from lexrel.model.senses import Senses, Texts
from lexrel.model.space import Space
from lexrel.model.tables import OpenVocabulary, Predictor, SourceVectors, Tables
from lexrel.model.vocabulary import Vocabulary
from lexrel.network import Network

Facts: TypeAlias = dict[str, Any]
Tensors: TypeAlias = dict[str, Array]
Reader: TypeAlias = Callable[[str], Array]


def pack(tables: Tables) -> tuple[Facts, Tensors]:
    words, space = tables.vocabulary, tables.space
    tensors = {
        "words/utf8": words.text,
        "words/offsets": words.offsets,
        "words/hashes": words.hashes,
        "words/hashed_rows": words.hashed_rows,
        "words/flags": words.flags,
        "words/commonness": words.commonness,
        "space/codes": space.codes,
        "space/steps": space.steps,
        "clusters/bounds": space.bounds,
        "clusters/centres": tables.centres,
        **_pack_senses(tables.graph.senses),
    }
    if tables.polarity_terms is not None:
        tensors["space/polarity_terms"] = tables.polarity_terms
    if tables.lemmas is not None:
        tensors["words/lemmas"] = tables.lemmas
    if tables.source:
        source = tables.source()
        tensors |= {"source/utf8": source.words, "source/rows": source.rows}
        tensors["source/table"] = source.table
    facts = {
        "language": tables.language,
        "base_dimensions": space.base_dimensions,
        "polarity_share": tables.polarity_share,
        "has_polarity_terms": tables.polarity_terms is not None,
        "has_lemmas": tables.lemmas is not None,
        "has_source_vectors": tables.source is not None,
        "relations": tables.listed_relations,
        "symmetric": tables.symmetric,
        "edges": _pack_edges(tables.graph, tensors),
        "predictors": _pack_predictors(tables.predictors, tensors),
        "scorer": _pack_scorer("scorer", tables.scorer, tensors),
        "affixes": _pack_affixes(tables.affixes, tensors),
        "inflections": tables.inflections and _pack_inflections(tables.inflections, tensors),
        "encoder": tables.open_vocabulary and _pack_encoder(tables.open_vocabulary, tensors),
        "info": tables.info,
    }
    return facts, {name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}


def unpack(facts: Facts, read: Reader) -> Tables:
    parts = ("utf8", "offsets", "hashes", "hashed_rows", "flags", "commonness")
    words = Vocabulary(*(read(f"words/{part}") for part in parts))
    senses = _unpack_senses(read)
    edges = _unpack_edges(facts["edges"], len(words) + len(senses), read)

    def read_source() -> SourceVectors:
        return SourceVectors(read("source/utf8"), read("source/rows"), read("source/table"))

    return Tables(
        language=facts["language"],
        vocabulary=words,
        space=Space(
            read("space/codes"),
            read("space/steps"),
            facts["base_dimensions"],
            read("clusters/bounds"),
        ),
        centres=read("clusters/centres"),
        graph=Graph(len(words), senses, edges),
        listed_relations=facts["relations"],
        symmetric=facts["symmetric"],
        predictors=_unpack_predictors(facts["predictors"], read),
        scorer=_unpack_scorer("scorer", facts["scorer"], read),
        polarity_share=facts["polarity_share"],
        polarity_terms=read("space/polarity_terms") if facts["has_polarity_terms"] else None,
        affixes=_unpack_affixes(facts["affixes"], read),
        inflections=facts["inflections"] and _unpack_inflections(facts["inflections"], read),
        lemmas=read("words/lemmas") if facts.get("has_lemmas") else None,
        open_vocabulary=facts["encoder"] and _unpack_encoder(facts["encoder"], read),
        source=read_source if facts["has_source_vectors"] else None,
        info=facts["info"],
    )


def _pack_network(name: str, network: Network) -> Tensors:
    return {
        f"{name}/linear": network.linear,
        f"{name}/bias": network.bias,
        f"{name}/inner": network.inner,
        f"{name}/inner_bias": network.inner_bias,
        f"{name}/outer": network.outer,
    }


def _unpack_network(name: str, read: Reader) -> Network:
    parts = ("linear", "bias", "inner", "inner_bias", "outer")
    return Network(*(read(f"{name}/{part}") for part in parts))


def _pack_scorer(name: str, scorer: PairScorer, tensors: Tensors) -> Facts:
    for number, layer in enumerate(scorer.layers):
        tensors |= _pack_network(f"{name}/{number}", layer)
    second = scorer.in_context
    return {
        "features": scorer.features,
        "relations": scorer.relations,
        "layers": len(scorer.layers),
        "thresholds": scorer.thresholds,
        "in_context": second and _pack_scorer(f"{name}/in_context", second, tensors),
    }


def _unpack_scorer(name: str, entry: Facts, read: Reader) -> PairScorer:
    return PairScorer(
        entry["features"],
        entry["relations"],
        [_unpack_network(f"{name}/{number}", read) for number in range(entry["layers"])],
        entry["thresholds"],
        entry["in_context"] and _unpack_scorer(f"{name}/in_context", entry["in_context"], read),
    )


def _pack_senses(senses: Senses) -> Tensors:
    return {
        "senses/rows": senses.rows,
        "senses/concepts": senses.concepts,
        "senses/likelihoods": senses.likelihoods,
        "senses/registers": senses.registers,
        "concepts/members": senses.members,
        "concepts/pos": senses.pos,
        "concepts/ids": senses.ids.compressed,
        "concepts/definitions": senses.definitions.compressed,
    }


def _unpack_senses(read: Reader) -> Senses:
    return Senses(
        read("senses/rows"),
        read("senses/concepts"),
        read("senses/likelihoods"),
        read("senses/registers"),
        read("concepts/members"),
        read("concepts/pos"),
        Texts(read("concepts/ids")),
        Texts(read("concepts/definitions")),
    )


def _pack_edges(graph: Graph, tensors: Tensors) -> list[Facts]:
    entries: list[Facts] = []
    for relation, kinds in graph.edges.items():
        for kind, edges in kinds.items():
            name = f"edges/{len(entries)}"
            has_edges = edges.counts > 0  # most nodes have none of a kind, and take one bit
            tensors[f"{name}/has_edges"] = np.packbits(has_edges)
            tensors[f"{name}/counts"] = edges.counts[has_edges]
            tensors[f"{name}/entries"] = edges.entries
            if edges.strengths is not None:
                tensors[f"{name}/strengths"] = edges.strengths
            has_strengths = edges.strengths is not None
            entries.append({"relation": relation, "kind": kind, "has_strengths": has_strengths})
    return entries


def _unpack_edges(entries: list[Facts], nodes: int, read: Reader) -> dict[str, dict[str, Edges]]:
    found: dict[str, dict[str, Edges]] = {}
    for number, entry in enumerate(entries):
        name = f"edges/{number}"
        strengths = read(f"{name}/strengths") if entry["has_strengths"] else None
        some = read(f"{name}/counts")
        counts = np.zeros(nodes, some.dtype)
        counts[np.unpackbits(read(f"{name}/has_edges")).view(bool).nonzero()] = some
        edges = Edges(counts, read(f"{name}/entries"), strengths)
        found.setdefault(entry["relation"], {})[entry["kind"]] = edges
    return found


def _pack_predictors(predictors: dict[str, Predictor], tensors: Tensors) -> list[Facts]:
    entries = []
    for number, (relation, predictor) in enumerate(predictors.items()):
        name = f"predictors/{number}"
        tensors[f"{name}/prior"] = predictor.prior
        if predictor.aptness:
            tensors |= _pack_network(f"{name}/aptness", predictor.aptness)
        entries.append(
            {
                "relation": relation,
                "map": _pack_map(f"{name}/map", predictor.map, tensors),
                "prior_step": predictor.prior_step,
                "probes": predictor.probes,
                "has_aptness": predictor.aptness is not None,
            }
        )
    return entries


def _unpack_predictors(entries: list[Facts], read: Reader) -> dict[str, Predictor]:
    predictors = {}
    for number, entry in enumerate(entries):
        name = f"predictors/{number}"
        predictors[entry["relation"]] = Predictor(
            _unpack_map(f"{name}/map", entry["map"], read),
            read(f"{name}/prior"),
            entry["prior_step"],
            entry["probes"],
            _unpack_network(f"{name}/aptness", read) if entry["has_aptness"] else None,
        )
    return predictors


def _pack_map(name: str, mapping: Map, tensors: Tensors) -> str:
    """Returns the kind of map."""
    if isinstance(mapping, Scaling):
        tensors[f"{name}/weights"] = mapping.weights
        return "scaling"
    if isinstance(mapping, Projection):
        tensors[f"{name}/matrices"] = mapping.matrices
        tensors |= _pack_network(f"{name}/gate", mapping.gate)
        return "projection"
    tensors |= _pack_network(name, mapping.network)
    return "network"


def _unpack_map(name: str, kind: str, read: Reader) -> Map:
    if kind == "scaling":
        return Scaling(read(f"{name}/weights"))
    if kind == "projection":
        return Projection(read(f"{name}/matrices"), _unpack_network(f"{name}/gate", read))
    return Ranker(_unpack_network(name, read))


def _pack_affixes(affixes: list[Affix], tensors: Tensors) -> list[Facts]:
    tensors["affixes/offsets"] = np.array([affix.offset for affix in affixes], np.float16)
    return [
        {
            "prefix": affix.prefix,
            "suffix": affix.suffix,
            "replaces": affix.replaces,
            "gains": [affix.base_gain, affix.polarity_gain],
            "pos": affix.pos,
        }
        for affix in affixes
    ]


def _unpack_affixes(entries: list[Facts], read: Reader) -> list[Affix]:
    return [
        Affix(
            e["prefix"], e["suffix"], e["replaces"], e["gains"][0], e["gains"][1], e["pos"], offset
        )
        for e, offset in zip(entries, read("affixes/offsets"), strict=True)
    ]


def _pack_inflections(inflections: Inflections, tensors: Tensors) -> Facts:
    tensors["words/paradigms"] = inflections.paradigm_of
    return {"paradigms": inflections.paradigms, "endings": inflections.tails}


def _unpack_inflections(entry: Facts, read: Reader) -> Inflections:
    return Inflections(entry["paradigms"], read("words/paradigms"), entry["endings"])


def _pack_encoder(recipe: OpenVocabulary, tensors: Tensors) -> Facts:
    tensors["encoder/centre"] = recipe.centre
    tensors |= _pack_network("encoder/to_base", recipe.to_base)
    if recipe.to_polarity:
        tensors |= _pack_network("encoder/to_polarity", recipe.to_polarity)
    return {
        "name": recipe.encoder,
        "revision": recipe.revision,
        "prefix": recipe.prefix,
        "parts_share": recipe.parts_share,
        "has_polarity": recipe.to_polarity is not None,
    }


def _unpack_encoder(entry: Facts, read: Reader) -> OpenVocabulary:
    return OpenVocabulary(
        entry["name"],
        read("encoder/centre"),
        _unpack_network("encoder/to_base", read),
        _unpack_network("encoder/to_polarity", read) if entry["has_polarity"] else None,
        entry["revision"],
        entry["prefix"],
        entry["parts_share"],
    )
