"""The view of one word: its senses, each with its answers and its parents."""

from __future__ import annotations

from pydantic import BaseModel, Field

from lexrel.language.words import fold
from lexrel.lexicon.relations import HYPERNYM, SYMMETRIC
from lexrel.query.entries import find_entries
from lexrel.query.lineage import Step, parent_paths
from lexrel.query.model import Model
from lexrel.query.select import Match
from lexrel.query.senses import Sense
from lexrel.server.api import Found, Meaning
from lexrel.server.limits import MAX_K, MAX_SENSES
from lexrel.server.views import wording

_FIRST_ANSWERS = 10  # as the command gives; only listed answers follow them
_MOST_USUAL_SENSES = 8
_RARE = 0.03  # a sense's confidence, beside that of the likeliest


class Group(BaseModel):
    relation: str
    title: str
    matches: list[Found]
    is_cut: bool = Field(description="Whether there may be more than one request can give.")


class Parent(BaseModel):
    word: str
    sense: str | None


class Section(BaseModel):
    sense: Meaning | None = Field(description="Null for a word that has no senses.")
    form_of: str | None = Field(description="The headword, if the word is inflected.")
    is_rare: bool = Field(description="A rare sense has only its first synonyms and opposites.")
    paths: list[list[Parent]] = Field(description="Each has the nearest parent first.")
    groups: list[Group]


class WordView(BaseModel):
    word: str
    sections: list[Section]


def word_view(model: Model, word: str, first_sense: str | None) -> WordView:
    senses = model.senses(word)
    if not senses:
        return WordView(word=word, sections=[_section(model, word, None, is_rare=False)])
    least = _RARE * senses[0].confidence
    usual = {sense.id for sense in senses[:_MOST_USUAL_SENSES] if sense.confidence >= least}
    senses.sort(key=lambda sense: sense.id != first_sense)
    sections = [
        _section(model, word, sense, is_rare=sense.id not in {first_sense, *usual})
        for sense in senses[:MAX_SENSES]
    ]
    return WordView(word=word, sections=sections)


def _section(model: Model, word: str, sense: Sense | None, is_rare: bool) -> Section:
    sense_id = sense.id if sense else None
    entry = next(iter(find_entries(model.tables, word, sense_id)), None)
    paths = parent_paths(model.tables, entry.node) if entry else []
    groups = []
    for relation in wording.in_order(model.relations):
        if is_rare and relation not in SYMMETRIC:
            continue
        matches = model.related(word, relation, _FIRST_ANSWERS, sense=sense_id)
        is_cut = False
        if len(matches) == _FIRST_ANSWERS and not is_rare:
            more = model.related(word, relation, MAX_K, sense=sense_id)
            matches += [m for m in _without(more, matches) if m.source == "lexicon"]
            is_cut = len(more) == MAX_K and more[-1].source == "lexicon"
        if relation == HYPERNYM and paths:
            matches = _other_parents(model, matches, paths)
        if matches:
            found = [Found(**match._asdict()) for match in matches]
            title = wording.title(relation)
            groups.append(Group(relation=relation, title=title, matches=found, is_cut=is_cut))
    return Section(
        sense=Meaning(**sense._asdict()) if sense else None,
        form_of=entry.headword if entry and entry.is_inflected else None,
        is_rare=is_rare,
        paths=[[Parent(**step._asdict()) for step in path] for path in paths],
        groups=groups,
    )


def _without(matches: list[Match], others: list[Match]) -> list[Match]:
    taken = {match.word for match in others}
    return [match for match in matches if match.word not in taken]


def _other_parents(model: Model, matches: list[Match], paths: list[list[Step]]) -> list[Match]:
    """The listed ones that are on no path. Beside real links, a guess would only mislead."""
    on_paths = {fold(step.word) for path in paths for step in path}
    return [
        match
        for match in matches
        if match.source == "lexicon"
        and not any(fold(e.headword) in on_paths for e in find_entries(model.tables, match.word))
    ]
