"""Running the methods: one polarity space, and a map and a prior for each relation."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from lexrel.arrays import Array
from lexrel.checkpoint import Checkpoint
from lexrel.descent import Schedule, batch_for, draw, fit_classifier
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.relations import (
    ANTONYM,
    HYPERNYM,
    SIBLING,
    SYMMETRIC,
    derives_siblings,
    inverse,
)
from lexrel.methods.polarity.fit import Polarity, PolarityInputs, fit_polarity
from lexrel.methods.projection import ranker
from lexrel.methods.projection.piecewise import Contest, Pairs, Piecewise, cluster
from lexrel.methods.projection.solve import METHODS
from lexrel.model.maps import Map, Scaling
from lexrel.network import Network
from lexrel.threads import side_by_side
from lexrel.training.features import has_vector
from lexrel.training.material import Material
from lexrel.training.plan import Plan

# What the search for opposites and synonyms goes by, beside polarity. They only choose the
# candidates, which the scorer then ranks. benchmarks/constants.py compares other values.
ANTONYM_RELATEDNESS, SYNONYM_RELATEDNESS = 5.5, 2.0
COMMONNESS, COMMON_ENOUGH = 2.9, 0.6
PLAINNESS, BREVITY, INFLECTED = 0.08, 0.27, 0.35
_RIVALS = 200_000
_POLARITY = ""  # the name of its job, which no relation has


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

    def trainable(self) -> list[str]:
        """The relations that the plan and the inputs allow to be predicted."""
        lexicon, found = self.material.inventory.lexicon, []
        for name in lexicon.relations:
            if name in SYMMETRIC:
                found += [name] if self.plan.polarity else []
            elif self.plan.projection and len(self._with_vectors(lexicon.links(name))):
                found += dict.fromkeys([name, inverse(name, lexicon.symmetric)])
        return found

    def predicted(self) -> list[str]:
        """The trainable relations, and siblings where they follow from predicted hypernyms."""
        names, lexicon = self.trainable(), self.material.inventory.lexicon
        return names + [SIBLING] * (HYPERNYM in names and derives_siblings(lexicon.relations))

    def fit(
        self,
        lexicon: Lexicon,
        rng: np.random.Generator,
        unseen_words: Array | None = None,
        earlier: Fit | None = None,
    ) -> Fit:
        """Fit on `lexicon`. An `earlier` directed map is kept where it saw nearly all the pairs."""
        names, jobs, earlier = self.trainable(), dict[str, Callable[..., Any]](), earlier or Fit()
        if self.plan.polarity and (SYMMETRIC.intersection(names) or self.plan.uses_counts):
            jobs[_POLARITY] = partial(self._polarity, lexicon, unseen_words, earlier.polarity)
        for name in names:
            links, old = lexicon.links(name, derived=True), earlier.relations.get(name)
            if name in SYMMETRIC:
                jobs[name] = partial(self._aptness, links)
                continue
            links = self._with_vectors(links)
            if old and old.facts["pairs"] > max(0.8 * len(links), 20_000):
                jobs[name] = lambda _, old=old: old
            elif len(links):
                jobs[name] = partial(self._directed, links)
        seeded = [*map(partial, jobs.values(), rng.spawn(len(jobs)))]
        found = dict(zip(jobs, side_by_side(seeded, self.plan.jobs_at_once), strict=True))
        fit = Fit(found.pop(_POLARITY, None))
        for name, own in found.items():
            if fit.polarity and name in SYMMETRIC:
                own = self._polar(name, fit.polarity.directions, aptness=own)
            fit.relations[name] = own
        if SIBLING not in names and SIBLING in self.predicted():
            weights = np.full(self.material.base.shape[1], ANTONYM_RELATEDNESS, np.float32)
            fit.relations[SIBLING] = Relation(Scaling(weights), self._plainness(), {})
        return fit

    def _polarity(
        self,
        lexicon: Lexicon,
        unseen_words: Array | None,
        earlier: Polarity | None,
        rng: np.random.Generator,
    ) -> Polarity:
        material, plan, counts = self.material, self.plan, self.material.counts
        inventory, limits = material.inventory, plan.preset.trial_limits.given()
        inputs = PolarityInputs(
            lexicon,
            len(inventory.words),
            material.features,
            unseen_words,
            material.features_are_weak,
            counts if plan.uses_counts else None,
            self._corpus_rows if plan.uses_counts else None,
            plan.preset.adopts_hypernyms,
            plan.preset.antonym_emphasis,
            earlier.network if earlier and not limits else None,
        )
        settings = plan.settings
        if unseen_words is not None:
            settings = replace(
                settings, **{n: min(getattr(settings, n), most) for n, most in limits.items()}
            )
        return fit_polarity(inputs, str(plan.polarity), settings, self.steps, rng)

    def _polar(self, name: str, polarity: Array, aptness: Network | None) -> Relation:
        """Look for related words on the same side, or on the other one."""
        base = self.material.base
        related, side = (ANTONYM_RELATEDNESS, -1) if name == ANTONYM else (SYNONYM_RELATEDNESS, 1)
        weights = np.repeat([related, side], [base.shape[1], polarity.shape[1]]).astype(np.float32)
        if self.material.features is None:
            return Relation(Scaling(weights), np.zeros(len(base), np.float32), {})
        return Relation(Scaling(weights), self._plainness(), {}, aptness)

    def _plainness(self) -> Array:
        """A prior for the words that people think of first: common, plain, short, uninflected."""
        inventory = self.material.inventory
        prior: Array = COMMONNESS * np.minimum(inventory.commonness, COMMON_ENOUGH)
        prior += PLAINNESS * inventory.plainness - BREVITY * inventory.lengths
        prior -= INFLECTED * inventory.inflected
        return prior

    def _aptness(self, links: Array, rng: np.random.Generator) -> Network | None:
        """From a word's vector, whether it has such pairs: *brave* has opposites, *oak* not."""
        if self.material.features is None:
            return None
        base, inventory = self.material.base, self.material.inventory
        size = len(inventory.lexicon.words)
        chances = np.exp(4 * inventory.commonness[:size]) * self._has_base[:size]
        rows = draw(chances, (min(4 * size, 60_000),), rng)
        labels = np.isin(rows, links["x"])[:, None].astype(np.float32)
        schedule = Schedule(min(60 + len(rows) // 20, 600), batch_for(len(rows) // 4, 512))
        return fit_classifier(base[rows], labels, 64, rng, schedule)

    def _directed(self, links: Array, rng: np.random.Generator) -> Relation:
        base, inventory = self.material.base, self.material.inventory
        settings, facts = self.plan.settings, {"pairs": float(len(links))}
        candidates = inventory.answerable & self._has_base
        if self.plan.projection == "ranker":
            steps = settings.ranker_steps or ranker.usual_steps(len(links))
            traits = np.column_stack([inventory.word_forms, inventory.lengths])
            words = ranker.Words(base, inventory.commonness, traits, candidates)
            fitted = ranker.fit_ranker(words, links, steps, rng)
            return Relation(*fitted, facts)
        method, seed = METHODS[str(self.plan.projection)], int(rng.integers(2**31))
        k, weight = settings.clusters or 0, getattr(settings, method.setting or "", None)
        every = Pairs(base[links["x"]], base[links["y"]])
        if k == 0 or (weight is None and method.setting):
            held = rng.random(len(base)) < 0.3  # words, so that validation shares none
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
