"""Datamuse's `/sug`, and its `/words` for the constraints that are lexical relations."""

from collections.abc import Collection
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from lexrel.errors import LexrelError
from lexrel.language.words import POS
from lexrel.query.completion import Completer
from lexrel.query.entries import find_entries
from lexrel.query.model import Model
from lexrel.query.senses import Sense
from lexrel.server.limits import MAX_K, Word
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
# Datamuse's clients see no confidence, and take every word for a listed one.
_LEAST_FOR_A_GUESS = 0.8
_TAGS = {"noun": "n", "verb": "v", "adj": "adj", "adv": "adv", None: "u"}

Most = Annotated[int, Query(alias="max", ge=0, le=MAX_K)]
Flags = Annotated[str, Query(max_length=10, description="p: parts of speech; d: definitions.")]


class Scored(BaseModel):
    word: str
    score: int


class Described(Scored):
    tags: list[str] = Field([], description="With md=p.")
    defs: list[str] = Field([], description="With md=d: a part of speech, a tab, a definition.")
    defHeadword: str = Field("", description="With md=d, for an inflected word.")


def routes(model: Model, workers: Workers, completer: Completer) -> APIRouter:
    router = APIRouter(tags=["Datamuse"])
    documented = [
        {"name": name, "in": "query", "description": relation, "schema": {"type": "string"}}
        for name, relation in RELATIONS.items()
    ]

    @router.get("/words", response_model=list[Described], openapi_extra={"parameters": documented})
    async def words(request: Request, most: Most = 100, md: Flags = "") -> JSONResponse:
        """The words that meet every constraint, best first. A score only orders them."""
        _refuse_others(request, [*RELATIONS, "max", "md"])
        if others := set(md) - set("pd"):
            raise LexrelError(f"md={min(others)} is not supported; use p, d or both")
        asked = [pair for pair in request.query_params.multi_items() if pair[0] in RELATIONS]
        if len(asked) > _MAX_CONSTRAINTS:
            raise LexrelError(f"give at most {_MAX_CONSTRAINTS} constraints")
        is_batch = len(asked) > 1 or bool(md)
        return await workers.run(lambda: _words(model, asked, most, md), is_batch)

    @router.get("/sug")
    async def suggestions(
        request: Request,
        s: Annotated[Word, Query(description="What has been typed so far.")] = "",
        most: Most = 10,
    ) -> list[Scored]:
        """Completions and corrections, best first. A score only orders them."""
        _refuse_others(request, ["s", "max"])
        found = await workers.run(lambda: completer.suggestions(s, most))
        return [Scored(word=word.lower(), score=len(found) - at) for at, word in enumerate(found)]

    return router


def _refuse_others(request: Request, supported: Collection[str]) -> None:
    if others := request.query_params.keys() - supported:
        raise LexrelError(f"{min(others)[:40]} is not supported; use {', '.join(supported)}")


def _words(model: Model, asked: list[tuple[str, str]], most: int, flags: str) -> JSONResponse:
    best = _best_words(model, asked, most)
    return JSONResponse(
        [
            {"word": word.lower(), "score": round(1000 * score) + len(best) - at}
            | (_metadata(model, word, flags) if flags else {})
            for at, (word, score) in enumerate(best)
        ]
    )


def _best_words(model: Model, asked: list[tuple[str, str]], most: int) -> list[tuple[str, float]]:
    """The words that meet every constraint, each with the product of its confidences."""
    scores: dict[str, float] | None = None
    for name, word in asked:
        # Weak guesses are dropped afterwards, so more are asked for than may be wanted.
        (matches,) = model.related_many([word], RELATIONS[name], MAX_K)
        found = {
            match.word: match.confidence
            for match in matches
            if match.source == "lexicon" or match.confidence >= _LEAST_FOR_A_GUESS
        }
        if scores is None:
            scores = found
        else:
            scores = {w: score * found[w] for w, score in scores.items() if w in found}
    return sorted((scores or {}).items(), key=lambda item: -item[1])[:most]


def _metadata(model: Model, word: str, flags: str) -> dict[str, Any]:
    senses = model.senses(word) if word in model else []
    defined, metadata = [sense for sense in senses if sense.definition], dict[str, Any]()
    if "p" in flags:
        metadata["tags"] = [_TAGS[pos] for pos in _parts_of_speech(model, word, senses) or [None]]
    if "d" in flags and defined:
        metadata["defs"] = [f"{_TAGS[sense.pos]}\t{sense.definition}" for sense in defined]
        (entry,) = find_entries(model.tables, word, defined[0].id)
        if entry.is_inflected:
            metadata["defHeadword"] = entry.headword.lower()
    return metadata


def _parts_of_speech(model: Model, word: str, senses: list[Sense]) -> list[str | None]:
    """Those of the word's senses, likeliest first, or else those that a table gave it."""
    if any(sense.pos for sense in senses):
        return list(dict.fromkeys(sense.pos for sense in senses))
    row = model.tables.vocabulary.find(word)
    mask = model.tables.vocabulary.flags[row] if row >= 0 else 0
    return [name for name, bit in POS.items() if mask & bit]
