"""lexrel's own JSON API."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from lexrel.errors import LexrelError
from lexrel.lexicon.relations import canonical
from lexrel.query.completion import Completer
from lexrel.query.model import Model
from lexrel.query.select import Match, Source
from lexrel.rewriting.augment import augment
from lexrel.server.limits import (
    MAX_CELLS,
    MAX_CONTEXT,
    MAX_COPIES,
    MAX_K,
    MAX_WORDS,
    Context,
    Offset,
    Parameters,
    Pos,
    SenseId,
    Word,
)
from lexrel.server.workers import Workers


class Question(Parameters):
    relation: Word = Field(examples=["antonym"], description="One of those that /health names.")
    k: int = Field(10, ge=0, le=MAX_K, description="The most matches for a word.")
    among: list[Word] | None = Field(None, max_length=MAX_WORDS, description="Rank only these.")
    pos: Pos | None = None
    min_confidence: float | None = Field(None, ge=0, le=1, description="By default the model's.")
    context: Context = None
    sense: SenseId = None
    source: Source | None = Field(None, description="Only listed answers, or only predicted ones.")
    new_words: bool = Field(False, description="Only answers that are no words of the lexicon.")
    any_register: bool = Field(False, description="Also archaic, slang and coarse answers.")


class OneWord(Question):
    word: Word = Field(examples=["frugal"])
    at: Offset = None


class ManyWords(Question):
    words: list[Word] = Field(max_length=MAX_WORDS, examples=[["hot", "frugal"]])
    contexts: list[Context] | None = Field(None, max_length=MAX_WORDS, description="One a word.")
    at: list[Offset] | None = Field(None, max_length=MAX_WORDS)


class Sentences(Parameters):
    sentences: list[Annotated[str, Field(max_length=MAX_CONTEXT)]] = Field(
        max_length=MAX_WORDS, examples=[["It was an easy task."]]
    )
    relation: Literal["synonym", "antonym"] = "synonym"
    n: int = Field(1, ge=1, le=MAX_COPIES, description="How many results each sentence gives.")
    seed: int = 0
    min_confidence: float | None = Field(None, ge=0, le=1, description="What is good enough.")


class Found(BaseModel):
    word: str
    confidence: float
    source: Source


class Answer(BaseModel):
    word: str
    relation: str
    matches: list[Found]


class Meaning(BaseModel):
    id: str
    pos: Pos | None
    definition: str
    words: list[str]
    confidence: float


class Comparison(BaseModel):
    a: str
    b: str
    relations: dict[str, float]
    similarity: float | None


class Change(BaseModel):
    old: str
    new: str
    at: int
    confidence: float


class Rewritten(BaseModel):
    text: str
    original: str
    replacement: Change | None


def routes(model: Model, workers: Workers, completer: Completer) -> APIRouter:
    router = APIRouter(tags=["Words and sentences"])

    @router.get("/related", response_model=Answer)
    async def related(question: Annotated[OneWord, Query()]) -> JSONResponse:
        """One word's matches, best first. An unknown word gets 404."""
        return await workers.run(lambda: _related(model, question), is_batch=bool(question.among))

    @router.post("/related", response_model=list[Answer])
    async def related_many(question: ManyWords) -> JSONResponse:
        """An answer for each word, in order. An unknown word gets no matches."""
        if len(question.words) * max(question.k, len(question.among or [])) > MAX_CELLS:
            raise LexrelError(
                f"words times k or candidates is over {MAX_CELLS:,}; send fewer words"
            )
        return await workers.run(lambda: _related_many(model, question), is_batch=True)

    @router.get("/senses", response_model=list[Meaning])
    async def senses(
        word: Annotated[Word, Query()],
        pos: Pos | None = None,
        context: Annotated[Context, Query()] = None,
        at: Annotated[Offset, Query()] = None,
        any_register: bool = False,
    ) -> JSONResponse:
        """One word's senses, likeliest first. An unknown word gets 404."""
        found = await workers.run(
            lambda: model.senses(word, pos, context=context, at=at, any_register=any_register)
        )
        return JSONResponse([sense._asdict() for sense in found])

    @router.get("/compare")
    async def compare(
        a: Annotated[Word, Query()],
        b: Annotated[Word, Query()],
        context: Annotated[Context, Query()] = None,
        at: Annotated[Offset, Query()] = None,
    ) -> Comparison:
        """The confidence that b is each relation of a, and their similarity from -1 to 1."""
        return await workers.run(lambda: _compare(model, a, b, context, at))

    @router.get("/suggest")
    async def suggest(
        word: Annotated[Word, Query(description="What has been typed so far.")],
        k: Annotated[int, Query(ge=0, le=MAX_K)] = 10,
    ) -> list[str]:
        """The words that start so, commonest first, and then those that it may be a slip for."""
        return await workers.run(lambda: completer.suggestions(word, k))

    @router.post("/augment", response_model=list[Rewritten])
    async def augment_sentences(asked: Sentences) -> JSONResponse:
        """For each sentence in turn, n copies, each with one word replaced by one that fits."""
        if sum(map(len, asked.sentences)) > MAX_CONTEXT:
            raise LexrelError(f"the sentences have over {MAX_CONTEXT:,} characters; send fewer")
        return await workers.run(lambda: _augment(model, asked), is_batch=True)

    @router.get("/health")
    async def health() -> dict[str, Any]:
        """The model's size and relations. It never waits for another request."""
        return {"status": "ok", "words": len(model.tables.vocabulary), "relations": model.relations}

    return router


def _related(model: Model, question: OneWord) -> JSONResponse:
    matches = model.related(**question.arguments())
    return JSONResponse(_answer(question.word, question.relation, matches))


def _related_many(model: Model, question: ManyWords) -> JSONResponse:
    found = model.related_many(**question.arguments())
    answers = zip(question.words, found, strict=True)
    return JSONResponse([_answer(word, question.relation, matches) for word, matches in answers])


def _augment(model: Model, asked: Sentences) -> JSONResponse:
    return JSONResponse([text.as_record() for text in augment(model=model, **asked.arguments())])


def _compare(model: Model, a: str, b: str, context: str | None, at: int | None) -> Comparison:
    similarity = model.similarity(a, b) if model.has_vector(a) and model.has_vector(b) else None
    return Comparison(
        a=a, b=b, relations=model.compare(a, b, context=context, at=at), similarity=similarity
    )


def _answer(word: str, relation: str, matches: list[Match]) -> dict[str, Any]:
    return {
        "word": word,
        "relation": canonical(relation),
        "matches": [m._asdict() for m in matches],
    }
