"""Trial models on part of the lexicon, and the final model with the scorer that they taught."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import Any

import numpy as np

from lexrel.arrays import Array
from lexrel.lexicon.links import among, renumbered
from lexrel.lexicon.relations import ANTONYM, HYPERNYM, SIBLING, SYNONYM, derives_siblings
from lexrel.model.graph import UNSURE, Graph
from lexrel.model.tables import Tables
from lexrel.query.pipeline import Pipeline
from lexrel.threads import side_by_side
from lexrel.training.assemble import Assembler
from lexrel.training.examples import Examiner, Examples
from lexrel.training.features import has_vector
from lexrel.training.fit import Fit, Fitter
from lexrel.training.holdout import Holdout, can_spare, choose_common, withhold
from lexrel.training.judgements import ChosenExamples, Opinions, chosen_examples, judged_examples
from lexrel.training.polarity_share import USUAL_SHARE, choose_share
from lexrel.training.scoring import count_true_guesses, favour_first_answers, fit_scorer
from lexrel.training.thresholds import by_judgements

# A small lexicon spares few words for one trial, and is quick to fit, so it gets several.
_MOST_TRIALS, _SMALL_LEXICON, _ENOUGH_QUERIES = 4, 30_000, 2500
_FEWEST_TRUE_GUESSES = 10
_WELL_JUDGED = 400  # accepted pairs of one relation
_IN_SAMPLE = 600  # words that the final model is asked about, for each relation


class Trials:
    def __init__(self, fitter: Fitter, opinions: Opinions, rng: np.random.Generator) -> None:
        self._fitter, self._opinions = fitter, opinions
        self._rng, self._final_rng = rng.spawn(2)  # one for each of two threads
        self._lexicon = fitter.material.inventory.lexicon
        self._examples: list[Examples] = []
        self._chosen: list[ChosenExamples] = []
        self._assembler: Assembler | None = None
        self._share = USUAL_SHARE
        self.notes: list[str] = []

    def final(self) -> tuple[Fit, Tables]:
        """The fit on all pairs, and the model of it."""
        fitter, fit = self._fitter, self._fit_beside_trials()
        tables = self._assembler_for(fit).tables(fit)
        tables.polarity_share = self._share
        self._examine_final(tables)
        rescored = set(filter(fitter.plan.is_rescored, tables.predictors))
        tables.scorer = fit_scorer(
            self._examples,
            self._chosen,
            self._relations,
            rescored,
            bool(self._opinions),
            self._rng,
            fitter.plan.threads,
        )
        favour_first_answers(tables.scorer)
        tables.scorer.thresholds |= by_judgements(Pipeline(tables), self._opinions)
        return fit, tables

    def _fit_beside_trials(self) -> Fit:
        fitter, last = self._fitter, None
        trials: Iterable[tuple[Fit, Holdout]] = self._trials()
        if fitter.material.base.shape[1]:  # the final fit builds on the last trial's maps
            trials = list(trials)
            last = trials[-1][0] if trials else None
        jobs: list[Callable[[], Any]] = [
            partial(fitter.fit, self._lexicon, self._final_rng, earlier=last),
            partial(self._examine_all, trials),
        ]
        fit: Fit = side_by_side(jobs, fitter.plan.jobs_at_once)[0]
        return fit

    def _trials(self) -> Iterator[tuple[Fit, Holdout]]:
        material, plan, lexicon = self._fitter.material, self._fitter.plan, self._lexicon
        names = [name for name in self._fitter.trainable() if can_spare(lexicon, name)]
        features, commonness = material.features, material.inventory.commonness
        usable = has_vector(features.matrix) if features else np.ones(len(material.base), bool)
        is_small, asked = len(lexicon) < _SMALL_LEXICON and not plan.uses_counts, 0
        for _ in range((_MOST_TRIALS if is_small else 1) if names else 0):
            most = plan.preset.trial_words
            holdout = withhold(lexicon, names, usable, commonness, most, self._rng)
            yield self._fitter.fit(holdout.rest, self._rng, holdout.unseen_words), holdout
            asked += min(map(len, holdout.queries.values()))
            if asked >= _ENOUGH_QUERIES:
                break

    def _examine_all(self, trials: Iterable[tuple[Fit, Holdout]]) -> None:
        for fit, holdout in trials:
            self._examine(fit, holdout)

    def _examine(self, fit: Fit, holdout: Holdout) -> None:
        """Ask a trial model about the words whose pairs were withheld from it."""
        assembler, lexicon = self._assembler_for(fit), self._lexicon
        trial = Pipeline(assembler.tables(fit, holdout), every_feature=True)
        examiner, queries = Examiner(trial, self._truth, self._relations), holdout.queries
        if HYPERNYM in queries:
            queries = {SIBLING: queries[HYPERNYM], **queries}
        names = [name for name in queries if name in fit.relations and len(queries[name])]
        jobs = [
            partial(examiner.searched, name, assembler.row_of[queries[name]], rng)
            for name, rng in zip(names, self._rng.spawn(len(names)), strict=True)
        ]
        self._examples += side_by_side(jobs, self._fitter.plan.threads)
        if SYNONYM in queries and SYNONYM in fit.relations:
            synonyms, antonyms = (self._withheld(name, holdout) for name in (SYNONYM, ANTONYM))
            alike = renumbered(lexicon.links(SYNONYM, derived=True), assembler.row_of)
            self._share = choose_share(trial, synonyms, alike, antonyms)

    def _examine_final(self, tables: Tables) -> None:
        """Add the judgements, listed pairs, and in-sample examples where withheld ones are few."""
        pipeline, dropped = Pipeline(tables, every_feature=True), Counter[str]()
        weight = self._fitter.plan.settings.judgement_weight or 0
        judged = [*judged_examples(pipeline, self._opinions, self._relations, weight, dropped)]
        self._chosen += chosen_examples(pipeline, self._opinions, self._relations, dropped)
        self.notes += [f"{count:,} {note}" for note, count in dropped.items() if count]
        examiner, rough = Examiner(pipeline, self._truth, self._relations), []
        true_guesses = count_true_guesses(self._examples + judged, len(self._relations))
        for name, count in zip(self._relations, true_guesses, strict=True):
            rows = examiner.words_with_answers(name)
            rows = choose_common(rows, tables.vocabulary.commonness / 255, _IN_SAMPLE, self._rng)
            if count < _FEWEST_TRUE_GUESSES:
                self._examples.append(examiner.searched(name, rows, self._rng, in_sample=True))
                rough += [name] * (name in tables.predictors)
            elif tables.graph.tables(name, UNSURE) or name not in tables.listed_relations:
                self._examples.append(examiner.listed(name, rows))
        is_judged = count_true_guesses(judged, len(self._relations)) >= _WELL_JUDGED
        self._examples = [part.beside_judgements(is_judged) for part in self._examples] + judged
        if rough:
            cause = "too few withheld pairs were found to learn it from"
            self.notes.append(f"confidence for {', '.join(rough)} is rough: {cause}")

    @cached_property
    def _relations(self) -> list[str]:
        """The scorer's outputs: what is predicted, and what is listed without being certain."""
        graph, predicted = self._truth, self._fitter.predicted()
        weighed = [name for name in graph.edges if graph.tables(name, UNSURE)]
        siblings = [SIBLING] * derives_siblings(self._lexicon.relations)
        return list(dict.fromkeys([*predicted, *weighed, *siblings]))

    @property
    def _truth(self) -> Graph:
        assert self._assembler
        return self._assembler.whole_graph

    def _assembler_for(self, fit: Fit) -> Assembler:
        fitter = self._fitter
        self._assembler = self._assembler or Assembler(fitter.material, fitter.plan, fit, self._rng)
        return self._assembler

    def _withheld(self, relation: str, holdout: Holdout) -> Array:
        """The listed pairs that a trial did not see, shuffled, by the model's rows."""
        assert self._assembler
        links = self._lexicon.links(relation)
        links = links[~among(links, holdout.rest.links(relation, derived=True))]
        return self._rng.permutation(renumbered(links, self._assembler.row_of))
