"""Trial models on part of the lexicon, and the final model with the confidence that they taught."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from lexrel.arrays import Array
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.links import NO_LINKS, among, joined, renumbered
from lexrel.lexicon.relations import ANTONYM, SYNONYM
from lexrel.model.search import Search
from lexrel.model.tables import Tables
from lexrel.training.assemble import Assembler
from lexrel.training.blend import USUAL_SHARE, choose_share
from lexrel.training.calibration import Answers, Evidence, Style
from lexrel.training.features import has_vector
from lexrel.training.fit import Fit, Fitter
from lexrel.training.holdout import Holdout, can_spare, withhold

# A small lexicon spares few words for one trial, and is quick to fit, so it gets several.
_MOST_TRIALS, _SMALL_LEXICON, _ENOUGH_QUERIES = 4, 30_000, 2500
_WORDS, _WORDS_FOR_PAPER = 900, 120  # withheld for a relation; a score alone needs few to calibrate
_MIN_POSITIVES = 10
_KNOWN_ANSWERS, _SINGLES = 3, 0.05


class Trials:
    def __init__(self, fitter: Fitter) -> None:
        self._fitter, self._rng = fitter, fitter.rng.spawn(1)[0]
        self._lexicon = fitter.material.inventory.lexicon
        self._evidence: dict[str, Evidence] = defaultdict(Evidence)
        self._assembler: Assembler | None = None
        self._share = USUAL_SHARE
        self.notes: list[str] = []

    @property
    def words(self) -> list[str]:
        """In the model's order."""
        return self._assembler.words if self._assembler else []

    def final(self) -> tuple[Fit, Tables]:
        fitter, trials = self._fitter, list(self._trials())
        last = trials[-1][0].relations if trials else {}
        # Only AdaGrad alone leaves the interpreter and BLAS free for other work beside it.
        if fitter.material.base.shape[1] or fitter.plan.threads == 1:
            self._examine_all(trials)
        with ThreadPoolExecutor(1) as pool:
            examined = pool.submit(self._examine_all, trials)
            fit = fitter.fit(self._lexicon, earlier=last)
            examined.result()
        assembler = self._assembler_for(fit)
        tables = assembler.tables(self._lexicon, fit)
        tables.polarity_share, uncalibrated = self._share, []
        style: Style
        for name, predictor in tables.predictors.items():
            evidence, style = self._evidence[name], "all"
            if evidence.found.positives < _MIN_POSITIVES:
                evidence, style = self._in_sample(Search(tables, name)), "few"
                uncalibrated.append(name)
            style = style if assembler.is_rescored(name) else "score"
            found: Style = style
            if style == "all" and name == ANTONYM:
                found, style = "opposites", "given opposites"
            elif style == "all" and name == SYNONYM:
                found = "synonyms"
            elif style == "all":
                found, predictor.known_answers = "targets", self._known_answers(name)
            judge = evidence.found.judge(found, self._rng)
            predictor.found, predictor.min_confidence = evidence.found.ungraded(
                judge, predictor.min_confidence, self._rng
            )
            predictor.given = evidence.given.judge(style, self._rng)
        if uncalibrated:
            names = ", ".join(uncalibrated)
            self.notes.append(f"confidence for {names} is rough: too few pairs to withhold for it")
        return fit, tables

    def _known_answers(self, relation: str) -> int:
        """Targets that are listed only once are the sign of others that are not listed at all."""
        if (given := self._fitter.plan.settings.known_answers) is not None:
            return given
        links = self._lexicon.links(relation)
        sources, uses = (np.bincount(links[side]) for side in "xy")
        fans_in = np.count_nonzero(sources) > np.count_nonzero(uses)
        return _KNOWN_ANSWERS if fans_in and (uses == 1).sum() > _SINGLES * len(links) else 0

    def _in_sample(self, search: Search) -> Evidence:
        """For want of withheld pairs, ask the final model about those that it was trained on."""
        evidence, truth = Evidence(), self._links(self._lexicon, search.relation)
        rows = np.unique(truth["x"])[:_ENOUGH_QUERIES]
        evidence.collect(search, rows, Answers(truth, truth, NO_LINKS, NO_LINKS), self._rng)
        return evidence

    def _trials(self) -> Iterator[tuple[Fit, Holdout]]:
        material, lexicon, asked = self._fitter.material, self._lexicon, 0
        names = [name for name in self._fitter.trainable() if can_spare(lexicon, name)]
        features = material.features
        usable = has_vector(features.matrix) if features else np.ones(len(material.base), bool)
        small = len(lexicon) < _SMALL_LEXICON and not self._fitter.plan.uses_counts
        most = _WORDS_FOR_PAPER if self._fitter.plan.paper else _WORDS
        for _ in range((_MOST_TRIALS if small else 1) if names else 0):
            holdout = withhold(
                lexicon, names, usable, material.inventory.commonness, most, self._rng
            )
            yield self._fitter.fit(holdout.rest, holdout.strangers), holdout
            if (asked := asked + min(map(len, holdout.queries.values()))) >= _ENOUGH_QUERIES:
                break

    def _examine_all(self, trials: list[tuple[Fit, Holdout]]) -> None:
        """Empties `trials`, which frees their memory."""
        while trials:
            self._examine(*trials.pop(0))

    def _examine(self, fit: Fit, holdout: Holdout) -> None:
        assembler, lexicon = self._assembler_for(fit), self._lexicon
        size = len(holdout.strangers)
        outsiders = holdout.strangers | (_linked(lexicon, size) & ~_linked(holdout.rest, size))
        trial = assembler.tables(holdout.rest, fit, outsiders)
        truths = {name: self._links(lexicon, name) for name in trial.listed}
        for name in (name for name in holdout.queries if name in trial.predictors):
            rows = assembler.row_of[holdout.queries[name]]
            others = (links[np.isin(links["x"], rows)] for n, links in truths.items() if n != name)
            listed, seen = (
                self._links(lex, name, derived=False) for lex in (lexicon, holdout.rest)
            )
            answers = Answers(truths[name], listed, seen, joined(NO_LINKS, *others))
            self._evidence[name].collect(Search(trial, name), rows, answers, self._rng)
        if SYNONYM in holdout.queries and SYNONYM in trial.predictors:
            synonyms, antonyms = (
                self._rng.permutation(links[~among(links, self._links(holdout.rest, name))])
                for name in (SYNONYM, ANTONYM)
                for links in [self._links(lexicon, name, derived=False)]
            )
            self._share = choose_share(trial, synonyms, truths[SYNONYM], antonyms)

    def _assembler_for(self, fit: Fit) -> Assembler:
        fitter = self._fitter
        self._assembler = self._assembler or Assembler(fitter.material, fitter.plan, fit, self._rng)
        return self._assembler

    def _links(self, lexicon: Lexicon, name: str, derived: bool = True) -> Array:
        """By the model's rows."""
        assert self._assembler
        return renumbered(lexicon.links(name, derived), self._assembler.row_of)


def _linked(lexicon: Lexicon, size: int) -> Array:
    linked = np.zeros(size, bool)
    for links in lexicon.listed.values():
        linked[links["x"]] = linked[links["y"]] = True
    return linked
