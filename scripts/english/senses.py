"""The tables of senses and of parts, laid into a wordnet.

A line's sense is the wordnet's concept of that number, or a new one. Its answers are bare words,
so each is linked in whichever of its senses fits the line best.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from math import log, sqrt
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from english.tables import Answer, Line, Noun, SenseIds
from lexrel import Lexicon
from lexrel.arrays import pair_keys
from lexrel.language.words import POS
from lexrel.lexicon.concepts import Concept
from lexrel.lexicon.lexicon import LexiconBuilder
from lexrel.lexicon.links import NO_CONCEPT, Standing, joined, make_links

SOURCE = "tables"
UNLISTED = 0.06  # the most likelihood that a sense keeps if the word's lines leave it out
ADDED = 0.4  # the likelihood of a new sense of a word that has no other lines
# Factors of an answer's weight. The last of many kinds or parts is as true as the first.
PLACE_COST, NOUN_PLACE_COST, LOOSER = 0.88, 0.98, 0.55


class Sense(NamedTuple):
    word: str
    concept: int


def with_tables(
    wordnet: Lexicon, lines: Sequence[Line], nouns: Sequence[Noun], ids: SenseIds
) -> Lexicon:
    concepts, line_of = _concepts_of(wordnet, lines, ids)
    lexicon = _reweighed(replace(wordnet, senses=concepts), _likelihoods(concepts, line_of))
    lexicon = replace(lexicon, senses=_marked(lexicon.senses, line_of))
    builder = LexiconBuilder(source=SOURCE)
    builder.add_lexicon(lexicon)
    builder.numbers(line.word for line in lines)
    linker = Linker(lexicon, line_of)
    lists = defaultdict(list)
    for sense, line in line_of.items():
        for relation, answers in line.lists.items():
            lists[relation].append((sense, answers))
    for noun in nouns:
        own = {"hyponym": noun.kinds, "has_part": noun.parts, "part_of": noun.wholes}
        for relation, answers in own.items():
            if sense := linker.best_sense(noun.word, POS["noun"], answers):
                lists[relation].append((sense, answers))
    for relation, own in lists.items():
        rows = [row for sense, answers in own for row in linker.rows(sense, answers, relation)]
        if not rows:
            continue
        x, y, x_concept, y_concept, pos, x_weight, y_weight = zip(*rows, strict=True)
        links = make_links(*map(builder.numbers, (x, y)), pos, x_weight, y_weight, Standing.RANKED)
        links["x_concept"], links["y_concept"] = x_concept, y_concept
        builder.add_links(relation, links)
    return builder.build()


def concept_ids(wordnet: Lexicon, lines: Sequence[Line], ids: SenseIds) -> dict[Line, str]:
    """The id that each line's concept has after `with_tables`."""
    concepts, line_of = _concepts_of(wordnet, lines, ids)
    return {line: concepts[sense.concept].id for sense, line in line_of.items()}


def with_own_shares(lexicon: Lexicon, shares: Mapping[str, float]) -> Lexicon:
    """With every sense of these words so much less likely."""
    likelihoods = {
        Sense(word, number): shares[word] * weight**2
        for number, concept in enumerate(lexicon.senses)
        for word, weight in zip(concept.words, concept.weights, strict=True)
        if word in shares
    }
    return _reweighed(lexicon, likelihoods)


def _concepts_of(
    wordnet: Lexicon, lines: Sequence[Line], ids: SenseIds
) -> tuple[list[Concept], dict[Sense, Line]]:
    """The wordnet's concepts and then the new ones, and the line of each sense that has one."""
    concepts, line_of = list(wordnet.senses), {}
    number_of = {concept.id: number for number, concept in enumerate(concepts)}
    added = defaultdict(int)
    for line in lines:
        if line.wordnet:
            number = number_of.get(ids[line.word.lower(), line.pos][line.wordnet - 1])
            if number is None:  # it was left out as demeaning
                continue
            if line.word in concepts[number].words:
                line_of[Sense(line.word, number)] = line
                continue
        added[line.word] += 1
        pos = POS.get(line.pos, 0)
        name = f"{line.word.replace(' ', '_')}-{added[line.word]}"
        line_of[Sense(line.word, len(concepts))] = line
        concepts.append(Concept((line.word,), (1,), pos, line.definition, (), name, "en"))
    return concepts, line_of


def _likelihoods(concepts: list[Concept], line_of: Mapping[Sense, Line]) -> dict[Sense, float]:
    """For the words with lines: the lines give the order, and the wordnet's counts the spacing."""
    with_lines, counted = defaultdict(list), defaultdict(dict)
    for sense in line_of:
        with_lines[sense.word].append(sense)
    for number, concept in enumerate(concepts):
        for word, weight in zip(concept.words, concept.weights, strict=True):
            if word in with_lines:
                counted[word][Sense(word, number)] = weight**2
    found = {}
    for word, senses in with_lines.items():
        old = counted[word]
        if len(old) > len(senses) and not any(line_of[sense].is_ordered for sense in senses):
            found |= dict.fromkeys(senses, ADDED)
            continue
        by_place = {sense: 1 / place**1.5 for place, sense in enumerate(senses, 1)}
        by_count = {s: max(old[s], 0.02) if line_of[s].wordnet else by_place[s] for s in senses}
        spacing = sorted((sqrt(by_place[s] * by_count[s]) for s in senses), reverse=True)
        listed = {
            sense: min(value / spacing[0], 1 / place**1.25)
            for place, (sense, value) in enumerate(zip(senses, spacing, strict=True), 1)
        }
        most = min(UNLISTED, *listed.values())
        found |= {sense: 0.9 * most * sqrt(value) for sense, value in old.items()} | listed
    return found


def _reweighed(lexicon: Lexicon, likelihoods: Mapping[Sense, float]) -> Lexicon:
    """The lexicon with these likelihoods, in its concepts and in the weights of its links."""
    concepts, factors = list(lexicon.senses), {}
    number_of = {word: number for number, word in enumerate(lexicon.words)}
    for (word, number), likelihood in likelihoods.items():
        place, weights = concepts[number].words.index(word), list(concepts[number].weights)
        if word in number_of:
            factors[number_of[word], number] = sqrt(likelihood) / weights[place]
        weights[place] = sqrt(likelihood)
        concepts[number] = concepts[number]._replace(weights=tuple(weights))
    senses = sorted(factors)
    keys, values = pair_keys(*np.array(senses).T), np.array([factors[sense] for sense in senses])
    statements = {relation: joined(links) for relation, links in lexicon.statements.items()}
    for links in statements.values():
        for side in "xy":
            wanted = pair_keys(links[side], links[f"{side}_concept"])
            places = keys.searchsorted(wanted).clip(max=len(keys) - 1)
            links[f"{side}_weight"] *= np.where(keys[places] == wanted, values[places], 1)
    return replace(lexicon, statements=statements, senses=concepts)


def _marked(concepts: list[Concept], line_of: Mapping[Sense, Line]) -> list[Concept]:
    """A line's register goes before the wordnet's."""
    concepts = list(concepts)
    for (word, number), line in line_of.items():
        old = zip(concepts[number].words, concepts[number].registers, strict=True)
        marks = tuple(line.register if own == word else mark for own, mark in old)
        concepts[number] = concepts[number]._replace(marks=marks)
    return concepts


class Linker:
    """Chooses among a word's senses by the words that describe each."""

    def __init__(self, lexicon: Lexicon, line_of: Mapping[Sense, Line]) -> None:
        self._concepts, self._line_of = lexicon.senses, line_of
        self._weights: dict[str, dict[int, float]] = defaultdict(dict)
        for number, concept in enumerate(lexicon.senses):
            for word, weight in zip(concept.words, concept.weights, strict=True):
                self._weights[word][number] = weight
        self._near: dict[int, set[int]] = defaultdict(set)
        self._parents: dict[int, set[int]] = defaultdict(set)
        for relation, links in lexicon.statements.items():
            links = links[(links["x_concept"] != NO_CONCEPT) & (links["y_concept"] != NO_CONCEPT)]
            for key in np.unique(pair_keys(links["x_concept"], links["y_concept"])).tolist():
                x, y = divmod(key, 1 << 32)
                self._near[x].add(y)
                self._near[y].add(x)
                if relation == "hypernym":
                    self._parents[x].add(y)
        self._ancestors, self._signature = cache(self._ancestors), cache(self._signature)

    def rows(self, sense: Sense, answers: Sequence[Answer], relation: str) -> Iterator[tuple]:
        """For each answer: the two words, their concepts, the part of speech and two weights."""
        pos, weight = self._concepts[sense.concept].pos, self._weights[sense.word][sense.concept]
        cost = NOUN_PLACE_COST if relation in ("hyponym", "has_part") else PLACE_COST
        for place, answer in enumerate(answers):
            target = self.best_sense(answer.word, pos, (), sense)
            concept = target.concept if target else NO_CONCEPT
            merit = cost**place * (LOOSER if answer.looser else 1)
            yield sense.word, answer.word, sense.concept, concept, pos, weight, merit

    def best_sense(
        self, word: str, pos: int, hints: Sequence[Answer], source: Sense | None = None
    ) -> Sense | None:
        """The sense of `word` that has the `hints` as answers, or is an answer of `source`."""
        own = [Sense(word, n) for n in self._weights.get(word, ()) if self._concepts[n].pos == pos]
        if len(own) < 2:
            return own[0] if own else None
        context = self._signature(source) if source else {hint.word for hint in hints}

        def fit(sense: Sense) -> float:
            shared = (self._signature(sense) & context) - {word}
            score = 2 * log(self._weights[word][sense.concept]) + 1.5 * sqrt(len(shared))
            score += 2 * sum(map(partial(self._is_under, sense.concept), hints)) ** 0.5
            if source:
                concept, line = source.concept, self._line_of.get(sense)
                score += 3 * (sense.concept == concept) + 2 * (sense.concept in self._near[concept])
                score += 3.5 * (sense.concept in self._ancestors(concept))
                score += 3.5 * (concept in self._ancestors(sense.concept))
                score += 3 * bool(line and source.word in (a.word for a in line.answers))
            return score

        return max(own, key=fit)

    def _is_under(self, concept: int, hint: Answer) -> bool:
        return any(concept in self._ancestors(own) for own in self._weights.get(hint.word, ()))

    def _ancestors(self, concept: int) -> set[int]:
        found, unread = set(), [concept]
        while unread:
            parents = self._parents[unread.pop()] - found
            found |= parents
            unread += parents
        return found

    def _signature(self, sense: Sense) -> set[str]:
        """The words of its concept, its parents, its definitions and its line."""
        concept, line = self._concepts[sense.concept], self._line_of.get(sense)
        text = f"{concept.definition} {line.definition if line else ''}"
        words = {*concept.words, *re.findall(r"\w{3,}", text)} - ENGLISH_STOP_WORDS
        words.update(*(self._concepts[parent].words for parent in self._parents[sense.concept]))
        return words.union(answer.word for answer in line.answers) if line else words
