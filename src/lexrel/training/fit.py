"""Running the methods: one polarity space, and a map and a prior for each relation."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexrel.arrays import Array
from lexrel.checkpoint import Checkpoint
from lexrel.descent import draw, fit_classifier
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.relations import ANTONYM, SYMMETRIC, SYNONYM, inverse
from lexrel.model.maps import Map, Scaling
from lexrel.network import Network
from lexrel.polarity.fit import Polarity, PolarityInputs, fit_polarity
from lexrel.projection import ranker
from lexrel.projection.piecewise import Contest, Pairs, Piecewise, cluster
from lexrel.projection.solve import METHODS
from lexrel.settings import Settings
from lexrel.training.features import has_vector
from lexrel.training.material import Material
from lexrel.training.plan import Plan

# Opposites are related words, and usually common ones. Chosen on development data.
_RELATEDNESS = {ANTONYM: 5.5, SYNONYM: 2.0}
_COMMONNESS, _COMMON_ENOUGH = 2.9, 0.6
_PLAINNESS, _BREVITY, _INFLECTED = 0.08, 0.27, 0.35
_PAPER_TRIAL = Settings(epochs=4, dimensions=128)
_RIVALS = 200_000


class Relation(NamedTuple):
    map: Map
    prior: Array
    facts: dict[str, float]  # what was chosen along the way
    aptness: Network | None = None


@dataclass
class Fit:
    polarity: Polarity | None = None
    relations: dict[str, Relation] = field(default_factory=dict)


@dataclass
class Fitter:
    material: Material
    plan: Plan
    steps: Checkpoint
    rng: np.random.Generator

    def trainable(self) -> list[str]:
        """The relations that the plan and the inputs allow to be predicted."""
        lexicon, found = self.material.inventory.lexicon, []
        for name in lexicon.relations:
            if name in SYMMETRIC:
                found += [name] if self.plan.polarity else []
            elif self.plan.projection and len(self._with_vectors(lexicon.links(name))):
                found += dict.fromkeys([name, inverse(name, lexicon.symmetric)])
        return found

    def fit(
        self,
        lexicon: Lexicon,
        strangers: Array | None = None,
        earlier: Mapping[str, Relation] | None = None,
    ) -> Fit:
        """Fit on `lexicon`. An `earlier` directed map is kept where it saw nearly all the pairs."""
        fit, names = Fit(), self.trainable()
        if self.plan.polarity and (SYMMETRIC.intersection(names) or self.plan.uses_counts):
            fit.polarity = self._polarity(lexicon, strangers)
        for name in names:
            links = lexicon.links(name, derived=True)
            if fit.polarity and name in SYMMETRIC:
                fit.relations[name] = self._polar(name, links, fit.polarity.directions)
                continue
            links, old = self._with_vectors(links), (earlier or {}).get(name)
            if old and old.facts["pairs"] > max(0.8 * len(links), 20_000):
                fit.relations[name] = old
            elif len(links):
                fit.relations[name] = self._directed(links)
        return fit

    def _polarity(self, lexicon: Lexicon, strangers: Array | None) -> Polarity:
        material, plan, counts = self.material, self.plan, self.material.counts
        inventory = material.inventory
        inputs = PolarityInputs(
            lexicon,
            len(inventory.words),
            material.features,
            strangers,
            material.features_are_weak,
            counts if plan.uses_counts else None,
            self._corpus_rows if plan.uses_counts else None,
        )
        settings = plan.settings
        if plan.paper and strangers is not None:  # a trial, which needs only rough directions
            most = _PAPER_TRIAL.given().items()
            settings = replace(settings, **{n: min(getattr(settings, n), m) for n, m in most})
        return fit_polarity(inputs, str(plan.polarity), settings, self.steps, self.rng)

    def _polar(self, name: str, links: Array, polarity: Array) -> Relation:
        """Look for related words on the same side, or on the other one."""
        base, inventory = self.material.base, self.material.inventory
        sides = np.full(polarity.shape[1], -1 if name == ANTONYM else 1)
        weights = np.concatenate([np.full(base.shape[1], _RELATEDNESS[name]), sides]).astype(
            np.float32
        )
        if self.material.features is None:
            return Relation(Scaling(weights), np.zeros(len(base), np.float32), {})
        prior = _COMMONNESS * np.minimum(inventory.commonness, _COMMON_ENOUGH)
        prior += _PLAINNESS * inventory.plainness - _BREVITY * inventory.lengths
        prior -= _INFLECTED * inventory.inflected
        return Relation(Scaling(weights), prior, {}, self._aptness(links))

    def _aptness(self, links: Array) -> Network:
        """From a word's vector, whether it has such pairs: *brave* has opposites, *oak* not."""
        base, inventory = self.material.base, self.material.inventory
        size = len(inventory.lexicon.words)
        chances = np.exp(4 * inventory.commonness[:size]) * self._has_base[:size]
        rows = draw(chances, (min(4 * size, 60_000),), self.rng)
        labels = np.isin(rows, links["x"])[:, None].astype(np.float32)
        return fit_classifier(base[rows], labels, 64, self.rng, min(60 + len(rows) // 20, 600))

    def _directed(self, links: Array) -> Relation:
        base, inventory = self.material.base, self.material.inventory
        settings, facts = self.plan.settings, {"pairs": float(len(links))}
        candidates = inventory.answerable & self._has_base
        if self.plan.projection == "ranker":
            steps = settings.ranker_steps or ranker.usual_steps(len(links))
            traits = np.column_stack([inventory.word_forms, inventory.lengths])
            words = ranker.Words(base, inventory.commonness, traits, candidates)
            fitted = ranker.fit_ranker(words, links, steps, self.rng)
            return Relation(*fitted, facts)
        method, seed = METHODS[str(self.plan.projection)], int(self.rng.integers(2**31))
        k, weight = settings.clusters or 0, getattr(settings, method.setting or "", None)
        every = Pairs(base[links["x"]], base[links["y"]])
        if k == 0 or (weight is None and method.setting):
            held = self.rng.random(len(base)) < 0.3  # words, so that validation shares none
            apart = ~held[links["x"]] & ~held[links["y"]], held[links["x"]] & held[links["y"]]
            enough = min(map(np.count_nonzero, apart)) >= 10
            masks = apart if enough else (np.ones(len(links), bool), np.zeros(len(links), bool))
            training, validation = (Pairs(every.x[mask], every.y[mask]) for mask in masks)
            tuning = Piecewise(method, training, cluster(training, validation, k, seed))
            k = len(tuning.clustering.centres)
            if weight is None:
                rivals = np.flatnonzero(candidates)
                rivals = rivals[np.argsort(-inventory.commonness[rivals], kind="stable")[:_RIVALS]]
                weight = tuning.best_weight(Contest(validation, base[rivals]))
        projection = Piecewise(method, every, cluster(every, every, k, seed)).projection(
            weight or 0
        )
        facts |= {"clusters": k} | ({method.setting: weight or 0} if method.setting else {})
        return Relation(projection, np.zeros(len(base), np.float32), facts)

    def _with_vectors(self, links: Array) -> Array:
        present = self._has_base
        kept: Array = links[present[links["x"]] & present[links["y"]]]
        return kept

    @cached_property
    def _corpus_rows(self) -> Array:
        counts = self.material.counts
        return self.material.inventory.find(counts.words if counts else [])

    @cached_property
    def _has_base(self) -> Array:
        return has_vector(self.material.base)
