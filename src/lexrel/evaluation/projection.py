"""The protocol of Chen et al.: predict unseen targets of unseen words, over many splits."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexrel.arrays import Array, row_dots, unit
from lexrel.errors import LexrelError
from lexrel.evaluation import metrics
from lexrel.evaluation.display import Chart, Record
from lexrel.evaluation.explanations import hit_chart
from lexrel.evaluation.ranks import best_among, count_above
from lexrel.evaluation.result import Result
from lexrel.evaluation.splits import disjoint_split
from lexrel.language.words import as_words
from lexrel.lexicon.lexicon import Lexicon
from lexrel.lexicon.relations import canonical
from lexrel.methods.projection.piecewise import Contest, Pairs, Piecewise, cluster
from lexrel.methods.projection.solve import METHODS
from lexrel.progress import track
from lexrel.settings import Settings
from lexrel.vectors.vectors import Vectors

if TYPE_CHECKING:
    from lexrel.training.material import VectorSource

DEPTH = 30
_HELPED = ("gold routing", "new words only")  # variants that are told something of the answer
_TERMS = {
    "neighbours": "A baseline: the words whose vectors are nearest.",
    "most frequent": "A baseline: always the commonest targets of the training pairs.",
    "method": "A way to fit the map from a word to its target, as Chen et al. name it.",
    "one cluster": "The method fits one map to all training pairs.",
    "piecewise": "The method fits a map to each of k clusters of the pairs.",
    "hit@l": "The share of the test pairs whose target is among the first l answers.",
    "AUC@30": "The area under the curve of hit@l, from 0 to 1.",
    "pol@1": "Pollution: the share of first answers that are targets of training pairs.",
    "soft pol@30": "The same, but such an answer counts less the nearer it lies to the right one.",
}


class Outcome(NamedTuple):
    """Of one system on one split, for each test pair."""

    ranks: Array
    polluted: Array


def evaluate_projection(
    lexicon: Lexicon,
    vectors: VectorSource,
    relation: str | None = None,
    *,
    methods: Sequence[str] = (),
    seeds: int = 30,
    candidates: Iterable[str] | None = None,
    settings: Settings | None = None,
) -> Result:
    """Each method with one cluster and piecewise, beside two baselines, on `seeds` splits.

    Pairs are used where both words are candidates, which by default are all words with a vector.
    The methods are by default the paper's four; `ranker` may be named too.
    `settings.clusters` fixes k; by default the silhouette on the validation part chooses it.
    """
    methods = as_words(methods or list(METHODS))
    if unknown := set(methods) - {*METHODS, "ranker"}:
        raise LexrelError(
            f"{unknown.pop()} is no projection method; use {', '.join(METHODS)}, ranker"
        )
    directed = [name for name in lexicon.relations if name not in lexicon.symmetric]
    if seeds < 1 or (relation is None and len(directed) != 1):
        raise LexrelError(
            f"give 1 or more seeds, and one relation of {', '.join(lexicon.relations)}"
        )
    relation, space = canonical(relation or directed[0]), _space(vectors, candidates, lexicon)
    rows = space.find(word for pair in lexicon.pairs(relation) for word in pair).reshape(-1, 2)
    pairs = np.unique(rows[(rows >= 0).all(1) & (rows[:, 0] != rows[:, 1])], axis=0)
    scores: dict[tuple[str, str], list[dict[str, Array]]] = defaultdict(list)
    clusters, sizes = [], []
    for seed in track(range(seeds), "Splits"):
        parts = disjoint_split(pairs, np.random.default_rng(seed)) if len(pairs) else [pairs]
        if not all(map(len, parts)):
            raise LexrelError(
                f"{len(pairs)} {relation} pairs have vectors: too few to split by word"
            )
        split = _Split(space, parts[0], parts[1], parts[2], settings or Settings(), seed)
        for system, outcome in split.run(methods, relation):
            scores[system].append(split.curves(outcome))
        clusters.append(split.clusters)
        sizes.append([len(part) for part in parts])
    result = _summary(f"Projection: {relation}", scores)
    result.about = {
        "Model": f"{', '.join(methods)}, fitted to each split of {len(space):,} words' vectors",
        "Data": ", ".join(lexicon.sources),
    }
    training, test, validation = np.mean(sizes, 0).round().astype(int)
    result.notes += [
        f"{len(pairs):,} pairs, {len(space):,} candidates, {seeds} splits of about {training:,} / "
        f"{test:,} / {validation:,} pairs; the median k is {int(np.median(clusters))}.",
        "± is the 95% interval of hit@10. p is a paired t-test of hit@10 against the best system "
        "that is told nothing of the answer. Gold routing picks the cluster by the answer, which "
        "no user has. New words only leaves out the training words, which here are always wrong.",
    ]
    return result


def _space(vectors: VectorSource, candidates: Iterable[str] | None, lexicon: Lexicon) -> Vectors:
    from lexrel.training.material import open_source

    source, words = open_source(vectors), None if candidates is None else as_words(candidates)
    if source is None:
        raise LexrelError("this benchmark needs word vectors; give --vectors")
    if not isinstance(source, Vectors):
        words = list(dict.fromkeys(words or lexicon.words))
        return Vectors(words, source.encode(words))
    places = np.arange(len(source)) if words is None else np.unique(source.find(words))
    places = places[places >= 0]
    places = places[np.sort(np.unique(source.rows[places], return_index=True)[1])]  # one word a row
    return Vectors([source.words[at] for at in places], unit(source.table[source.rows[places]]))


@dataclass
class _Split:
    space: Vectors
    training: Array
    test: Array
    validation: Array
    settings: Settings
    seed: int

    def __post_init__(self) -> None:
        self.table, self.targets, self.clusters = (
            self.space.table,
            np.unique(self.training[:, 1]),
            1,
        )
        answers, slots = np.unique(self.test[:, 1], return_inverse=True)
        bars = best_among(self.table[answers], self.table, self.targets, answers)
        self.nearest_seen = (
            1 + count_above(self.table[answers], bars, self.table, answers, DEPTH)[slots]
        )

    def run(
        self, methods: Sequence[str], relation: str
    ) -> Iterator[tuple[tuple[str, str], Outcome]]:
        training, test, validation = (
            Pairs(*self.table[part.T]) for part in (self.training, self.test, self.validation)
        )
        yield ("neighbours", ""), self._outcome(test.x)
        frequent = np.argsort(-np.bincount(self.training[:, 1]), kind="stable")[:DEPTH]
        yield (
            ("most frequent", ""),
            self._listed_outcome([frequent[: len(self.targets)]] * len(test.x)),
        )
        contest = Contest(validation, self.table)
        exact = [name for name in methods if name in METHODS]
        for k in dict.fromkeys([1, self.settings.clusters or 0]) if exact else ():
            clustering = cluster(training, validation, k, self.seed)
            self.clusters = len(clustering.centres)
            for name in exact:
                fitted = Piecewise(METHODS[name], training, clustering)
                fixed = getattr(self.settings, fitted.method.setting or "", None)
                for label in ["one cluster"] if k == 1 else ["piecewise", "gold routing"]:
                    gold = label == "gold routing"
                    weight = fitted.best_weight(contest, gold) if fixed is None else fixed
                    projection = fitted.projection(weight)
                    guesses = fitted.gold_routed(projection, test) if gold else projection(test.x)
                    yield (name, label), self._outcome(guesses)
        if "ranker" in methods:
            yield from self._ranker_outcomes(relation)

    def _outcome(self, guesses: Array) -> Outcome:
        x, y = self.test.T
        ranks = 1 + count_above(guesses, row_dots(guesses, self.table[y]), self.table, x, DEPTH)
        _, first, slots = np.unique(guesses[:, :4].round(5), True, True, axis=0)  # many repeat
        bars = best_among(guesses[first], self.table, self.targets, x[first])
        return Outcome(
            ranks, count_above(guesses[first], bars, self.table, x[first], 1)[slots] == 0
        )

    def _ranker_outcomes(self, relation: str) -> Iterator[tuple[tuple[str, str], Outcome]]:
        """An ordinary model of the training pairs, asked as a user would ask it."""
        from lexrel.training.train import train

        words = self.space.words
        lexicon = Lexicon.from_pairs([(words[x], words[y]) for x, y in self.training], relation)
        model = train(lexicon, None, self.space, "ranker", None, self.seed, settings=self.settings)
        queries, slots = np.unique(self.test[:, 0], return_inverse=True)
        asked = [words[x] for x in queries]
        for variant, new_words in (("", False), ("new words only", True)):
            found = model.related_many(
                asked, relation, DEPTH, min_confidence=0, new_words=new_words
            )
            answers = [self.space.find(match.word for match in matches) for matches in found]
            yield ("ranker", variant), self._listed_outcome([answers[slot] for slot in slots])

    def _listed_outcome(self, answers: list[Array]) -> Outcome:
        pairs = zip(answers, self.test[:, 1], strict=True)
        ranks = [1 + [*np.flatnonzero(rows == y), DEPTH][0] for rows, y in pairs]
        return Outcome(np.array(ranks), np.isin([[*rows, -1][0] for rows in answers], self.targets))

    def curves(self, outcome: Outcome) -> dict[str, Array]:
        """By depth from 1. At depth 1, pollution is pol₁."""
        depths = range(2, DEPTH + 1)
        soft = [metrics.soft_pollution(outcome.polluted, self.nearest_seen, d) for d in depths]
        pollution = np.array([outcome.polluted.mean(), *soft])
        return {"hit": metrics.hit_curve(outcome.ranks, DEPTH), "pollution": pollution}


def _summary(title: str, scores: dict[tuple[str, str], list[dict[str, Array]]]) -> Result:
    from scipy import stats

    tens = {system: np.array([run["hit"][9] for run in runs]) for system, runs in scores.items()}
    best = max((s for s in tens if s[1] not in _HELPED), key=lambda system: tens[system].mean())
    caption = "How often a system merely repeats a target that it was trained on. Lower is better."
    pollution_chart = Chart("Pollution", "depth (l)", "share polluted (pol@l)", caption=caption)
    result = Result(title, charts=[hit_chart(), pollution_chart], terms=dict(_TERMS))
    for system, runs in scores.items():
        hit, pollution = (np.mean([run[name] for run in runs], 0) for name in ("hit", "pollution"))
        row: Record = {"method": system[0], "variant": system[1]}
        row |= {f"hit@{depth}": float(hit[depth - 1]) for depth in (5, 10, 30)}
        row |= {
            "AUC@30": metrics.auc(hit),
            "pol@1": float(pollution[0]),
            "soft pol@30": float(pollution[-1]),
        }
        if len(runs) > 1:
            row["±"] = float(stats.t.ppf(0.975, len(runs) - 1) * stats.sem(tens[system]))
            differs = np.ptp(tens[system] - tens[best]) > 1e-9
            row["p"] = float(stats.ttest_rel(tens[system], tens[best])[1]) if differs else None
        result.rows.append(row)
        for chart, curve in zip(result.charts, (hit, pollution), strict=True):
            chart.lines[", ".join(filter(None, system))] = list(range(1, DEPTH + 1)), curve.tolist()
    return result
