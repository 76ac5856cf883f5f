"""The view of a text, in which one word may be picked and replaced."""

from __future__ import annotations

from pydantic import BaseModel, Field

from lexrel.errors import LexrelError
from lexrel.language.english import is_function_word
from lexrel.language.sentences import WORD, Occurrence
from lexrel.language.words import MAX_WORD_LENGTH
from lexrel.lexicon.relations import SYMMETRIC
from lexrel.query.model import Model
from lexrel.query.select import Match
from lexrel.rewriting import replacing
from lexrel.server.api import Found, Meaning
from lexrel.server.views import wording

Span = tuple[int, int]


class Piece(BaseModel):
    text: str
    at: int | None = Field(None, description="A word's offset; null for what lies between words.")


class Edit(BaseModel):
    """The text with a word put in, and where that stands."""

    text: str
    at: int
    length: int


class Choice(Found):
    edit: Edit


class Choices(BaseModel):
    relation: str
    title: str
    matches: list[Choice]


class Picked(BaseModel):
    word: str
    at: int
    is_known: bool
    sense: Meaning | None = Field(None, description="The likeliest one there.")
    groups: list[Choices] = []
    corrections: list[Choice] = Field([], description="For a word that is not known.")


class SentenceView(BaseModel):
    pieces: list[Piece] = Field(description="Together they are the text.")
    reads_context: bool = Field(description="If not, the answers are those of the word alone.")
    picked: Picked | None


def sentence_view(model: Model, text: str, at: int | None, length: int | None) -> SentenceView:
    spans = [found.span() for found in WORD.finditer(text) if _is_word(found[0])]
    recipe, picked = model.tables.open_vocabulary, None
    reads_context = bool(recipe and recipe.is_shipped)
    if at is not None:
        start, end = _span_at(spans, at, length)
        spans = sorted([(start, end), *((a, b) for a, b in spans if b <= start or a >= end)])
        picked = _picked(model, text, (start, end), reads_context)
    return SentenceView(pieces=_pieces(text, spans), reads_context=reads_context, picked=picked)


def _is_word(token: str) -> bool:
    return len(token) <= MAX_WORD_LENGTH and any(map(str.isalpha, token))


def _span_at(spans: list[Span], at: int, length: int | None) -> Span:
    """The word at an offset, or the words that lie within `length` characters from there."""
    touched = [(start, end) for start, end in spans if start < at + (length or 1) and end > at]
    if not touched:
        raise LexrelError(f"the text has no word at offset {at}")
    return touched[0][0], touched[-1][1]


def _pieces(text: str, spans: list[Span]) -> list[Piece]:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [Piece(text=text[done:start], at=None), Piece(text=text[start:end], at=start)]
        done = end
    return [piece for piece in [*pieces, Piece(text=text[done:], at=None)] if piece.text]


def _picked(model: Model, text: str, span: Span, reads_context: bool) -> Picked:
    word, start = text[slice(*span)], span[0]
    if word not in model:
        spellings = [Match(spelling, 1, "lexicon") for spelling in model.suggest(word)]
        corrections = [_choice(text, span, match) for match in spellings]
        return Picked(word=word, at=start, is_known=False, sense=None, corrections=corrections)
    context, at = (text, start) if reads_context else (None, None)
    occurrence, groups = Occurrence.at(text, *span), []
    for relation in wording.in_order([name for name in model.relations if name in SYMMETRIC]):
        choices = [
            _choice(text, span, match)
            for match in model.related(word, relation, context=context, at=at)
            if is_function_word(match.word) or replacing.reads_well(occurrence, match.word)
        ]
        if choices:
            title = wording.title(relation)
            groups.append(Choices(relation=relation, title=title, matches=choices))
    senses = model.senses(word, context=context, at=at) if reads_context else []
    sense = Meaning(**senses[0]._asdict()) if senses else None
    return Picked(word=word, at=start, is_known=True, sense=sense, groups=groups, corrections=[])


def _choice(text: str, span: Span, match: Match) -> Choice:
    changed, at, written = replacing.replaced(text, *span, match.word)
    return Choice(**match._asdict(), edit=Edit(text=changed, at=at, length=len(written)))
