"""A route for each view."""

from functools import cache, partial
from typing import Annotated

from fastapi import APIRouter, Query

from lexrel.language.words import MAX_WORD_LENGTH
from lexrel.query.model import Model
from lexrel.server.limits import MAX_TEXT, Offset, SenseId, Word
from lexrel.server.views.pair import PairView, pair_view
from lexrel.server.views.sentence import SentenceView, sentence_view
from lexrel.server.views.start import StartView, start_view
from lexrel.server.views.word import WordView, word_view
from lexrel.server.workers import Workers

Length = Annotated[
    int | None, Query(ge=1, le=MAX_WORD_LENGTH, description="That of a phrase which starts there.")
]


def routes(model: Model, workers: Workers) -> APIRouter:
    router = APIRouter(prefix="/views", tags=["The explorer's views"])
    cached_start_view = cache(partial(start_view, model))

    @router.get("/start")
    async def start() -> StartView:
        """What the model holds, and some words to try."""
        return await workers.run(cached_start_view)

    @router.get("/word")
    async def word(
        word: Annotated[Word, Query()], sense: Annotated[SenseId, Query()] = None
    ) -> WordView:
        """A word's senses, with their answers and parents. The given sense comes first."""
        return await workers.run(lambda: word_view(model, word, sense))

    @router.get("/sentence")
    async def sentence(
        text: Annotated[str, Query(max_length=MAX_TEXT)],
        at: Annotated[Offset, Query()] = None,
        length: Length = None,
    ) -> SentenceView:
        """A text's words, and for the one at an offset, the text with each answer put in."""
        return await workers.run(lambda: sentence_view(model, text, at, length))

    @router.get("/pair")
    async def pair(a: Annotated[Word, Query()], b: Annotated[Word, Query()]) -> PairView:
        """How two words are related, in one sentence."""
        return await workers.run(lambda: pair_view(model, a, b))

    return router
