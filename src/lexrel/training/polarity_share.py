"""How much polarity goes into exported vectors, chosen on withheld pairs."""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array
from lexrel.lexicon.links import among, joined, make_links
from lexrel.lexicon.relations import SYNONYM
from lexrel.model.vocabulary import HAS_VECTOR
from lexrel.query.pipeline import Pipeline

USUAL_SHARE = 0.35
_SHARES = np.arange(0.1, 0.36, 0.05)  # on development data, more costs too much relatedness
_ENOUGH = 0.9  # of the greatest gain
_MIN_PAIRS = 100


def choose_share(trial: Pipeline, withheld: Array, synonyms: Array, antonyms: Array) -> float:
    """The least share that puts withheld synonyms well above antonyms and mere neighbours."""
    space, words = trial.tables.space, np.unique(withheld["x"])[:1000]
    words = words[trial.tables.vocabulary.flags[words] & HAS_VECTOR > 0]
    queries = trial.encoder.queries([trial.encoder.entry(row) for row in words.tolist()])
    if len(queries.rows) < _MIN_PAIRS or not space.base_dimensions:
        return USUAL_SHARE
    base, _ = space.split(queries.vectors)
    nearest = trial.retriever(SYNONYM).index.search(base, queries.pos, 6)
    rivals = make_links(queries.rows.repeat(6), nearest.ravel())
    rivals = rivals[(rivals["y"] >= 0) & (rivals["x"] != rivals["y"]) & ~among(rivals, synonyms)]
    rivals = joined(rivals, antonyms[: len(rivals)])
    right, wrong = (
        np.array(space.cosines(space.vectors(links["x"]), space.vectors(links["y"])))
        for links in (withheld[np.isin(withheld["x"], words)], rivals)
    )

    def area(share: float) -> float:
        """Under the ROC curve."""
        weights = np.array([1 - share, share])
        return float(
            np.searchsorted(np.sort(weights @ wrong), weights @ right).mean() / len(rivals)
        )

    gains = np.array([area(share) for share in _SHARES]) - area(0)
    return round(float(_SHARES[np.argmax(gains >= _ENOUGH * gains.max())]), 2)
