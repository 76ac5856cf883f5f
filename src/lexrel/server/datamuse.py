"""Datamuse's `/words`, for the constraints that are lexical relations."""

from typing import Annotated, Any

from fastapi import FastAPI, Query, Request

from lexrel.errors import LexrelError
from lexrel.query.model import Model
from lexrel.server.api import MAX_K
from lexrel.server.workers import Workers

RELATIONS = {
    "rel_ant": "antonym",
    "rel_syn": "synonym",
    "rel_spc": "hypernym",  # gondola: boat
    "rel_gen": "hyponym",  # boat: gondola
    "rel_par": "part_of",  # trunk: tree
    "rel_com": "has_part",  # car: accelerator
}
_MAX_CONSTRAINTS = 6


def add_routes(app: FastAPI, model: Model, workers: Workers) -> None:
    documented = [
        {"name": name, "in": "query", "description": relation, "schema": {"type": "string"}}
        for name, relation in RELATIONS.items()
    ]

    @app.get("/words", openapi_extra={"parameters": documented})
    async def words(
        request: Request, most: Annotated[int, Query(alias="max", ge=0, le=MAX_K)] = 100
    ) -> list[dict[str, Any]]:
        """The words that meet every constraint, best first. A score only orders them."""
        asked = [(name, word) for name, word in request.query_params.multi_items() if name != "max"]
        if others := {name for name, _ in asked} - RELATIONS.keys():
            raise LexrelError(
                f"{min(others)[:40]} is not supported; use {', '.join(RELATIONS)} and max"
            )
        if len(asked) > _MAX_CONSTRAINTS:
            raise LexrelError(f"give at most {_MAX_CONSTRAINTS} constraints")
        return await workers.run(lambda: _best_words(model, asked, most), is_batch=len(asked) > 1)


def _best_words(model: Model, asked: list[tuple[str, str]], most: int) -> list[dict[str, Any]]:
    scores: dict[str, float] | None = None
    for name, word in asked:
        (matches,) = model.related_many([word], RELATIONS[name], most if len(asked) == 1 else MAX_K)
        found = {match.word.lower(): match.confidence for match in matches}
        if scores is None:
            scores = found
        else:
            scores = {w: score * found[w] for w, score in scores.items() if w in found}
    best = sorted((scores or {}).items(), key=lambda item: -item[1])[:most]
    return [
        {"word": w, "score": round(1000 * s) + len(best) - at} for at, (w, s) in enumerate(best)
    ]
