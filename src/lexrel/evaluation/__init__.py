"""Benchmarks. Each function returns a `Result`."""

from lexrel.evaluation.gre import evaluate_gre
from lexrel.evaluation.placement import evaluate_placement
from lexrel.evaluation.projection import evaluate_projection
from lexrel.evaluation.relations import evaluate_relations
from lexrel.evaluation.result import Result
from lexrel.evaluation.retrieval import evaluate_retrieval
from lexrel.evaluation.semeval import evaluate_semeval
from lexrel.evaluation.similarity import evaluate_similarity
from lexrel.evaluation.substitution import evaluate_substitution

__all__ = [
    "Result",
    "evaluate_gre",
    "evaluate_placement",
    "evaluate_projection",
    "evaluate_relations",
    "evaluate_retrieval",
    "evaluate_semeval",
    "evaluate_similarity",
    "evaluate_substitution",
]
