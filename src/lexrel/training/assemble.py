"""From fitted maps to the tables of a model, which still lacks its scorer."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from lexrel.arrays import Array, offsets_of, sigmoid
from lexrel.descent import Schedule, draw, fit_classifier
from lexrel.language.lookup import WordList
from lexrel.language.words import POS
from lexrel.lexicon.relations import ANTONYM, with_inverses
from lexrel.model.graph import Graph
from lexrel.model.scorer import PairScorer
from lexrel.model.senses import Senses
from lexrel.model.space import Space
from lexrel.model.tables import Predictor, Tables
from lexrel.model.vocabulary import ANSWER, HAS_VECTOR, IN_LEXICON, PHRASE, Vocabulary, pos_columns
from lexrel.training.clusters import cluster_rows, is_clustered
from lexrel.training.features import has_vector
from lexrel.training.fit import Fit, Relation
from lexrel.training.graph import GraphBuilder, cut_down
from lexrel.training.holdout import Holdout
from lexrel.training.material import Material
from lexrel.training.plan import Plan
from lexrel.training.spelling import SPELLED, spelled_opposites

_RARE_SENSE = 0.2  # a part of speech that only rarer senses have is left to listed answers
_TRIAL_PROBES = 0.2  # of the clusters, until the right number is measured
_POS_CHANCE = 0.25
_POS_MASKS = list(POS.values())


class Assembler:
    """Puts the words in their stored order once, by the first fit, for every model that follows."""

    def __init__(
        self, material: Material, plan: Plan, first: Fit, rng: np.random.Generator
    ) -> None:
        self._material, self._plan = material, plan
        inventory, lexicon = material.inventory, material.inventory.lexicon
        pos, space = _parts_of_speech(material, rng), self._space(first)
        self._probed = _TRIAL_PROBES if is_clustered(space) else 1
        labels = cluster_rows(space, inventory.commonness, pos, rng, plan.threads)
        self._order = np.lexsort((-inventory.commonness, labels))
        self.row_of = np.argsort(self._order).astype(np.int32)
        self._bounds = np.unique(offsets_of(np.bincount(labels)))
        self.words = [inventory.words[row] for row in self._order.tolist()]
        pos, commonness = pos[self._order], inventory.commonness[self._order]
        phrase = np.array([" " in word for word in self.words])
        in_lexicon = np.isin(self._order, np.flatnonzero(lexicon.own_words()))
        flags = pos | PHRASE * phrase | IN_LEXICON * in_lexicon
        self._vocabulary = Vocabulary.of(
            self.words, flags.astype(np.uint8), np.rint(255 * commonness).astype(np.uint8)
        )
        senses = Senses.of(lexicon.senses, WordList(self.words))
        self._graphs = GraphBuilder(senses, self.row_of, commonness, pos, material.base)
        self.whole_graph = self._graphs.graph(lexicon)
        self._relations = with_inverses(lexicon.relations, lexicon.symmetric)

    def tables(self, fit: Fit, holdout: Holdout | None = None) -> Tables:
        """The final model, or with a `holdout` a trial's."""
        inventory, space = self._material.inventory, self._space(fit)
        lexicon = holdout.rest if holdout else inventory.lexicon
        space = replace(space, codes=space.codes[self._order], bounds=self._bounds)
        present = space.codes.any(1)
        flags = self._vocabulary.flags | HAS_VECTOR * present
        flags |= ANSWER * (present & inventory.answerable[self._order])
        if holdout:
            flags[holdout.outsiders(inventory.lexicon)[self._order]] &= ~IN_LEXICON
        graph = self._graph(holdout)
        if ANTONYM in fit.relations and self._plan.is_rescored(ANTONYM):
            spelled = spelled_opposites(lexicon.links(ANTONYM), inventory.words)
            graph.edges[ANTONYM][SPELLED] = self._graphs.edges(spelled, SPELLED)
        terms = fit.polarity.terms if fit.polarity else None
        return Tables(
            language=inventory.language.code,
            vocabulary=replace(self._vocabulary, flags=flags.astype(np.uint8)),
            space=space,
            centres=space.cluster_means(),
            graph=graph,
            listed_relations=self._relations,
            symmetric=sorted(lexicon.symmetric),
            predictors={name: self._predictor(fitted) for name, fitted in fit.relations.items()},
            scorer=PairScorer.untrained(),
            polarity_terms=None if terms is None else terms[self._order],
            lemmas=None if inventory.lemmas is None else self.row_of[inventory.lemmas[self._order]],
        )

    def _graph(self, holdout: Holdout | None) -> Graph:
        if not holdout:
            return cut_down(self.whole_graph)
        words = self._order
        return cut_down(
            self.whole_graph, lambda name, x, y: holdout.is_withheld(name, words[x], words[y])
        )

    def _space(self, fit: Fit) -> Space:
        base = self._material.base
        return Space.of(base, fit.polarity.directions if fit.polarity else base[:, :0])

    def _predictor(self, fitted: Relation) -> Predictor:
        prior = fitted.prior[self._order]
        # Centred on the same words in every fit, so that a trial's scores compare with the final's.
        prior = prior - np.average(prior, weights=np.exp(self._vocabulary.commonness / 24))
        step = max(float(np.abs(prior).max()), 1e-6) / 127
        probes = round((len(self._bounds) - 1) * self._probed)
        return Predictor(
            fitted.map, np.rint(prior / step).astype(np.int8), step, probes, fitted.aptness
        )


def _parts_of_speech(material: Material, rng: np.random.Generator) -> Array:
    """The lexicon's, and for the other words a guess from their vectors."""
    inventory, base = material.inventory, material.base
    pos = np.zeros(len(base), np.uint8)
    pos[: len(inventory.lexicon.words)] = inventory.lexicon.parts_of_speech(_RARE_SENSE)
    present = has_vector(base)
    if np.count_nonzero(pos[present]) < 1000 or pos[present].all():
        return pos
    rows = draw(np.exp(4 * inventory.commonness) * (present & (pos > 0)), (60_000,), rng)
    labels = pos_columns(pos[rows]).astype(np.float32)
    chances = sigmoid(fit_classifier(base[rows], labels, 64, rng, Schedule(500))(base))
    guess = (chances >= np.minimum(_POS_CHANCE, chances.max(1, keepdims=True))) @ _POS_MASKS
    return np.where((pos == 0) & present, guess, pos).astype(np.uint8)
