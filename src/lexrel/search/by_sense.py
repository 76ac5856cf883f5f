"""Synonyms from a wordnet, for the sense that a term is likeliest to have."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from lexrel.lexicon.concepts import ARCHAIC, COARSE
from lexrel.lexicon.relations import HYPERNYM
from lexrel.model.tables import Tables
from lexrel.query.pipeline import Pipeline
from lexrel.search.analysis import keeps_its_meaning
from lexrel.search.catalogue import Catalogue
from lexrel.search.interchange import Pair, listed_shares, shared_concepts, shipped_interchange
from lexrel.search.meanings import PLURAL, Meaning, Meanings
from lexrel.search.vetting import may_stand_for

JUDGED = 0.9  # the confidence of a pair that the shipped verdicts accept
_DOMINANT = 0.5  # the share of a term's meaning that a synonym has to be listed for


class Rule(NamedTuple):
    """A search for `word` should also find `synonym`."""

    word: str
    synonym: str
    confidence: float
    origin: str  # "lexicon" for a certain pair, else "predicted"
    definition: str = ""  # of the sense that the word is taken to have


class _Candidate(NamedTuple):
    word: str
    lemma: str
    spelling: str  # the lemma as the rule would have it
    is_accepted: bool  # by the verdicts


class SenseRules:
    """A common English word has its verdict. The scorer weighs all other listed pairs."""

    def __init__(self, tables: Tables, catalogue: Catalogue | None) -> None:
        self._pipeline, self._tables, self._catalogue = Pipeline(tables), tables, catalogue
        self._meanings = Meanings(tables, catalogue)
        self.verdicts = shipped_interchange().verdicts if tables.language == "en" else {}

    def rules(self, words: list[str]) -> Iterator[Rule]:
        queries = self._meanings.of(words)
        found = [
            own for word, meaning in queries.items() for own in self._candidates(word, meaning)
        ]
        answers, unsettled = self._meanings.of(own.lemma for own in found), {}
        for own in found:
            query, answer = queries[own.word], answers.get(own.lemma)
            if answer and not self._is_level(query, answer):
                continue
            if own.is_accepted and (not answer or self._fits(answer, query)):
                definition = self._definition(self._telling(query, answer))
                yield Rule(own.word, own.spelling, JUDGED, "predicted", definition)
            elif answer:
                unsettled[own] = Pair(query, answer)
        chances = shipped_interchange().chances(self._pipeline, list(unsettled.values())).tolist()
        for (own, pair), chance in zip(unsettled.items(), chances, strict=True):
            yield Rule(own.word, own.spelling, chance, "predicted", self._definition(pair.query))

    def _candidates(self, word: str, meaning: Meaning) -> Iterator[_Candidate]:
        """A verdict is for the usual sense. A catalogue may make further synonyms safe."""
        lemma, is_plural = meaning.lemma.text, meaning.lemma.form == PLURAL
        if self._register(meaning) == COARSE:
            return
        is_plain = is_plural or not meaning.lemma.form
        verdict = self.verdicts.get(word)
        if verdict is None and is_plain:
            verdict = self.verdicts.get(lemma)
        else:
            is_plural = False  # its verdict has the right number already
        lemmas = dict.fromkeys(verdict if verdict and meaning.is_usual else (), True)
        if is_plain and (verdict is None or self._catalogue):
            shares = listed_shares(self._tables, meaning).items()
            for row in (row for row, share in shares if share >= _DOMINANT):
                lemmas.setdefault(self._tables.vocabulary[row], False)
        for other, is_accepted in lemmas.items():
            spelling = self._spelled(other, is_plural)
            if spelling and may_stand_for(self._tables, lemma, other):
                yield _Candidate(word, other, spelling, is_accepted)

    def _spelled(self, lemma: str, is_plural: bool) -> str | None:
        """In the query's number, or else in the one that the catalogue has."""
        inflections, vocabulary = self._tables.inflections, self._tables.vocabulary
        plural = inflections.inflect(lemma, PLURAL, vocabulary) if inflections else None
        # A noun without a plural, such as *footwear* or *shears*, serves as it is.
        spellings = [plural or lemma, lemma] if is_plural else [lemma, plural or lemma]
        used = (own for own in spellings if not self._catalogue or own in self._catalogue)
        return next(filter(keeps_its_meaning, used), None)

    def _is_level(self, query: Meaning, answer: Meaning) -> bool:
        """Whether the answer is in current use, and is no parent of the query."""
        above = listed_shares(self._tables, query, HYPERNYM)[answer.lemma.row]
        is_same = shared_concepts(self._tables, Pair(query, answer)) >= 0.01
        return (is_same or above < _DOMINANT) and self._register(answer) < ARCHAIC

    def _fits(self, answer: Meaning, query: Meaning) -> bool:
        """Whether the catalogue has the answer in its usual sense, or in one that suits."""
        return answer.is_usual or listed_shares(self._tables, answer)[query.lemma.row] >= _DOMINANT

    def _telling(self, query: Meaning, answer: Meaning | None) -> Meaning:
        """Whose sense says why a verdict holds: the query's, if that sense lists the answer."""
        if answer and listed_shares(self._tables, query)[answer.lemma.row] < _DOMINANT:
            return answer
        return query

    def _register(self, meaning: Meaning) -> int:
        return int(self._tables.graph.senses.registers[meaning.top]) if meaning.chances else 0

    def _definition(self, meaning: Meaning) -> str:
        senses = self._tables.graph.senses
        return senses.definitions[senses.concepts[meaning.top]] if meaning.chances else ""
