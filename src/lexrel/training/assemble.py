"""From fitted maps to the tables of a model."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from lexrel.arrays import Array, offsets_of, sigmoid
from lexrel.descent import draw, fit_classifier
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.links import renumbered
from lexrel.lexicon.relations import ANTONYM, SYMMETRIC, SYNONYM, inverse
from lexrel.model.listed import Listed
from lexrel.model.rescore import FEATURES
from lexrel.model.space import Space
from lexrel.model.tables import Predictor, Tables
from lexrel.model.vocabulary import ANSWER, HAS_VECTOR, IN_LEXICON, PHRASE, Vocabulary
from lexrel.network import Network
from lexrel.training.clusters import cluster_rows, is_clustered
from lexrel.training.contrasts import find_contrasts
from lexrel.training.features import has_vector
from lexrel.training.fit import Fit, Relation
from lexrel.training.material import Material
from lexrel.training.plan import Plan

_RARE_SENSE = 0.2  # a part of speech that only rarer senses have is left to listed answers
_TRIAL_PROBES = 0.2  # of the clusters, until the right number is measured
_POS_CHANCE = 0.25
# Many words have no opposite, while nearly all have a parent, whose exact name is hard to guess.
# These are on the graded scale, which calibration converts.
# With definitions to go by, neural is surer of its right answers, so it can ask for more.
_MIN_CONFIDENCE = {ANTONYM: 0.04, SYNONYM: 0.08}
_NEURAL_MIN_CONFIDENCE = _MIN_CONFIDENCE | {ANTONYM: 0.12}


class Assembler:
    """Puts the words in their stored order once, by the first fit, for every model that follows."""

    def __init__(
        self, material: Material, plan: Plan, first: Fit, rng: np.random.Generator
    ) -> None:
        self.material, self.plan = material, plan
        inventory = material.inventory
        self._pos = _parts_of_speech(material, rng)
        space = self._space(first)
        self._probed = _TRIAL_PROBES if is_clustered(space) else 1
        labels = cluster_rows(space, inventory.commonness, self._pos, rng)
        self.order = np.lexsort((-inventory.commonness, labels))
        self.row_of = np.argsort(self.order).astype(np.int32)
        self._bounds = np.unique(offsets_of(np.bincount(labels)))
        self.words = [inventory.words[row] for row in self.order.tolist()]
        phrase = np.array([" " in word for word in self.words])
        listed = self.order < len(inventory.lexicon.words)
        flags = (self._pos[self.order] | PHRASE * phrase | IN_LEXICON * listed).astype(np.uint8)
        commonness = np.rint(255 * inventory.commonness[self.order]).astype(np.uint8)
        self._vocabulary = Vocabulary.of(self.words, flags, commonness)

    def tables(self, lexicon: Lexicon, fit: Fit, outsiders: Array | None = None) -> Tables:
        """`outsiders` is a mask of the lexicon's words that are to pass for words outside it."""
        space = self._space(fit)
        space = replace(space, codes=space.codes[self.order], bounds=self._bounds)
        present = space.codes.any(1)
        flags = self._vocabulary.flags | HAS_VECTOR * present
        flags |= ANSWER * (present & self.material.inventory.answerable[self.order])
        if outsiders is not None:
            flags[outsiders[self.order]] &= ~IN_LEXICON
        names = [n for name in lexicon.relations for n in (name, inverse(name, lexicon.symmetric))]
        terms = fit.polarity.terms if fit.polarity else None
        return Tables(
            replace(self._vocabulary, flags=flags.astype(np.uint8)),
            space,
            space.cluster_means(),
            {name: self._listed(lexicon.links(name)) for name in dict.fromkeys(names)},
            sorted(lexicon.symmetric),
            {name: self._predictor(name, fitted) for name, fitted in fit.relations.items()},
            self._contrasts(lexicon) if ANTONYM in fit.relations and not self.plan.paper else None,
            polarity_terms=None if terms is None else terms[self.order],
        )

    def is_rescored(self, relation: str) -> bool:
        """The papers' methods keep their own ranking, and only get a confidence."""
        return not self.plan.paper if relation in SYMMETRIC else self.plan.projection == "ranker"

    def _space(self, fit: Fit) -> Space:
        base = self.material.base
        return Space.of(base, fit.polarity.directions if fit.polarity else base[:, :0])

    def _listed(self, links: Array) -> Listed:
        """A word's common senses come first, and within a sense its commoner answers."""
        links["pos"] = np.where(links["pos"], links["pos"], self._pos[links["y"]])
        usual = (links["y_weight"] + 0.5) * (self.material.inventory.commonness[links["y"]] + 0.2)
        merit = links["x_weight"].astype(np.float64).round(3) + 1e-4 * usual
        return Listed.of(renumbered(links, self.row_of), merit, len(self.order))

    def _contrasts(self, lexicon: Lexicon) -> Listed:
        links = renumbered(find_contrasts(lexicon, self.material.inventory), self.row_of)
        return Listed.of(links, links["x_weight"], len(self.order), weighted=True)

    def _predictor(self, name: str, fitted: Relation) -> Predictor:
        prior = fitted.prior[self.order]
        # Centred on the same words in every fit, so that a trial's scores compare with the final's.
        prior = prior - np.average(prior, weights=np.exp(self._vocabulary.commonness / 24))
        step = max(float(np.abs(prior).max()), 1e-6) / 127
        clusters = len(self._bounds) - 1
        thresholds = _NEURAL_MIN_CONFIDENCE if self.plan.polarity == "neural" else _MIN_CONFIDENCE
        unfitted = Network.affine(np.eye(len(FEATURES), 1))
        return Predictor(
            fitted.map,
            np.rint(prior / step).astype(np.int8),
            step,
            round(clusters * self._probed),
            thresholds.get(name, 0.03),
            fitted.aptness,
            self.is_rescored(name),
            found=unfitted,
            given=unfitted,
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
    bits = 1 << np.arange(4)
    labels = (pos[rows, None] & bits > 0).astype(np.float32)
    chances = sigmoid(fit_classifier(base[rows], labels, 64, rng, steps=500)(base))
    guess = (chances >= np.minimum(_POS_CHANCE, chances.max(1, keepdims=True))) @ bits
    return np.where((pos == 0) & present, guess, pos).astype(np.uint8)
