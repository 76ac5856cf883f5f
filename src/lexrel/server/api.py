"""lexrel's own JSON API."""

from typing import Annotated, Any, Literal

from fastapi import FastAPI, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, model_validator

from lexrel.errors import LexrelError
from lexrel.language.words import MAX_WORD_LENGTH
from lexrel.lexicon.relations import canonical
from lexrel.query.model import Model
from lexrel.query.select import Match, Source
from lexrel.server.workers import Workers

MAX_K = 1000
MAX_WORDS = 1000
MAX_CELLS = 100_000  # words times answers or candidates
MAX_CONTEXT = 20_000  # characters
_MAX_FIELDS = 50
_MAX_ID_LENGTH = 2000

Word = Annotated[str, Field(max_length=MAX_WORD_LENGTH)]
Context = Annotated[str | None, Field(max_length=MAX_CONTEXT, description="Has the word in it.")]
Offset = Annotated[int | None, Field(ge=0, description="The word's place in its context.")]
Pos = Literal["noun", "verb", "adj", "adv"]


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid")

    relation: Word = Field(examples=["antonym"])
    k: int = Field(10, ge=0, le=MAX_K)
    among: list[Word] | None = Field(None, max_length=MAX_WORDS, description="Rank only these.")
    pos: Pos | None = None
    min_confidence: float | None = Field(None, ge=0, le=1)
    context: Context = None
    sense: str | None = Field(None, max_length=_MAX_ID_LENGTH, description="An id from /senses.")
    source: Source | None = Field(None, description="Only listed answers, or only predicted ones.")
    new_words: bool = Field(False, description="Only answers that are no words of the lexicon.")
    any_register: bool = Field(False, description="Also archaic, slang and coarse answers.")

    @model_validator(mode="before")
    @classmethod
    def _has_few_fields(cls, fields: Any) -> Any:
        """A fault for each of a great many unknown fields would hold up the event loop."""
        if isinstance(fields, dict) and len(fields) > _MAX_FIELDS:
            raise ValueError(f"there are too many fields; use {', '.join(cls.model_fields)}")
        return fields

    def arguments(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in type(self).model_fields}


class OneWord(Question):
    word: Word = Field(examples=["frugal"])
    at: Offset = None


class ManyWords(Question):
    words: list[Word] = Field(max_length=MAX_WORDS)
    contexts: list[Context] | None = Field(None, max_length=MAX_WORDS, description="One a word.")
    at: list[Offset] | None = Field(None, max_length=MAX_WORDS)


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


def add_routes(app: FastAPI, model: Model, workers: Workers) -> None:
    @app.get("/related", response_model=Answer)
    async def related(question: Annotated[OneWord, Query()]) -> JSONResponse:
        """One word's matches, best first. An unknown word gets 404."""
        return await workers.run(lambda: _related(model, question), is_batch=bool(question.among))

    @app.post("/related", response_model=list[Answer])
    async def related_many(question: ManyWords) -> JSONResponse:
        """An answer for each word, in order. An unknown word gets no matches."""
        if len(question.words) * max(question.k, len(question.among or [])) > MAX_CELLS:
            raise LexrelError(
                f"words times k or candidates is over {MAX_CELLS:,}; send fewer words"
            )
        return await workers.run(lambda: _related_many(model, question), is_batch=True)

    @app.get("/senses", response_model=list[Meaning])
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

    @app.get("/compare")
    async def compare(
        a: Annotated[Word, Query()],
        b: Annotated[Word, Query()],
        context: Annotated[Context, Query()] = None,
        at: Annotated[Offset, Query()] = None,
    ) -> Comparison:
        """The confidence that b is each relation of a, and their similarity from -1 to 1."""
        return await workers.run(lambda: _compare(model, a, b, context, at))

    @app.get("/health")
    async def health() -> dict[str, Any]:
        return {"status": "ok", "words": len(model.tables.vocabulary), "relations": model.relations}


def _related(model: Model, question: OneWord) -> JSONResponse:
    matches = model.related(**question.arguments())
    return JSONResponse(_answer(question.word, question.relation, matches))


def _related_many(model: Model, question: ManyWords) -> JSONResponse:
    found = model.related_many(**question.arguments())
    answers = zip(question.words, found, strict=True)
    return JSONResponse([_answer(word, question.relation, matches) for word, matches in answers])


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
