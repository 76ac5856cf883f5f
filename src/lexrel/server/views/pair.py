"""The view of two words: one plain answer, and the chances behind it."""

from __future__ import annotations

from pydantic import BaseModel, Field

from lexrel.language.words import fold
from lexrel.lexicon.relations import HYPERNYM, NONE, SIBLING
from lexrel.query.entries import find_entries
from lexrel.query.model import Model
from lexrel.server.views import wording

_EVEN_ODDS = 0.5
_PARENTS = 20  # of each word, among which a shared one is sought


class Finding(BaseModel):
    relation: str
    statement: str
    confidence: float


class PairView(BaseModel):
    a: str
    b: str
    relation: str
    answer: str
    is_doubtful: bool = Field(description="Whether it is under the model's default threshold.")
    findings: list[Finding] = Field(description="What /compare gives, likeliest first.")


def pair_view(model: Model, a: str, b: str) -> PairView:
    chances = sorted(model.compare(a, b).items(), key=lambda item: -item[1])
    are_verbs = _is_verb(model, a) and _is_verb(model, b)
    findings = [
        Finding(relation=name, statement=_statement(model, a, name, b, are_verbs), confidence=share)
        for name, share in chances
    ]
    relation, answer, confidence = findings[0].relation, findings[0].statement, chances[0][1]
    if relation != NONE:  # A pair that is certain in two relations has only half of each so far.
        confidence = max(
            [confidence, *(m.confidence for m in model.related(a, relation, among=[b]))]
        )
    is_doubtful = confidence < model.tables.scorer.threshold(relation, has_context=False)
    if is_doubtful and confidence < _EVEN_ODDS:
        relation, answer, is_doubtful = NONE, wording.statement(a, NONE, b), False
    if fold(a) == fold(b):
        answer, findings = f"{a} and {b} are the same word", []
    elif relation == NONE and {*_headwords(model, a)} & {*_headwords(model, b)}:
        answer, findings = f"{a} and {b} are forms of one word", []
    return PairView(
        a=a, b=b, relation=relation, answer=answer, is_doubtful=is_doubtful, findings=findings
    )


def _statement(model: Model, a: str, relation: str, b: str, are_verbs: bool) -> str:
    if relation == SIBLING and (parent := _shared_parent(model, a, b)):
        return wording.kinship(a, b, parent, are_verbs)
    if are_verbs and relation in (HYPERNYM, model.tables.inverse(HYPERNYM)):
        a, b = _headwords(model, a)[0], _headwords(model, b)[0]
    return wording.statement(a, relation, b, are_verbs)


def _shared_parent(model: Model, a: str, b: str) -> str | None:
    """The parent that both words are likeliest to have."""
    if HYPERNYM not in model.relations:
        return None
    of_a, of_b = _parents(model, a), _parents(model, b)
    shared = {word: of_a[word] * of_b[word] for word in of_a if word in of_b}
    return max(shared, key=shared.__getitem__, default=None)


def _parents(model: Model, word: str) -> dict[str, float]:
    """Those of every headword that the word may be, so that they come without inflection."""
    parents: dict[str, float] = {}
    for matches in model.related_many(_headwords(model, word), HYPERNYM, _PARENTS):
        for match in matches:
            parents[match.word] = max(match.confidence, parents.get(match.word, 0))
    return parents


def _is_verb(model: Model, word: str) -> bool:
    return [sense.pos for sense in model.senses(word)[:1]] == ["verb"]


def _headwords(model: Model, word: str) -> list[str]:
    return [entry.headword for entry in find_entries(model.tables, word)] or [word]
