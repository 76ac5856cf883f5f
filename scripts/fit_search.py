"""Pack the verdicts of data/search.tsv, and fit the scorer for all other words to them."""

import csv
from pathlib import Path

import numpy as np

import lexrel
from lexrel.arrays import sigmoid
from lexrel.descent import Schedule, fit_classifier
from lexrel.query.pipeline import Pipeline
from lexrel.search.interchange import FILE, Interchange, Pair, features
from lexrel.search.meanings import Meanings

TABLE = Path(__file__).parents[1] / "data" / "search.tsv"
HIDDEN, SCHEDULE = 32, Schedule(steps=4000, rate=0.005, decay=0.5)


def read_verdicts():
    """For each word, the candidates that may stand for it, and those that may not."""
    with TABLE.open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
    return {word: [cell.split(", ") if cell else [] for cell in cells] for word, *cells in rows}


def main():
    model, verdicts = lexrel.load(), read_verdicts()
    judged = [
        (word, other, is_kept)
        for word, (kept, rejected) in verdicts.items()
        if rejected  # the other words' answers were written, and not chosen among candidates
        for is_kept, others in ((True, kept), (False, rejected))
        for other in others
    ]
    meanings = Meanings(model.tables, None).of(word for own in judged for word in own[:2])
    judged = [own for own in judged if own[0] in meanings and own[1] in meanings]
    pairs = [Pair(meanings[word], meanings[other]) for word, other, _ in judged]
    x = features(Pipeline(model.tables), pairs)
    y = np.array([[is_kept] for *_, is_kept in judged], np.float32)

    is_held_out = np.unique([word for word, *_ in judged], return_inverse=True)[1] % 5 == 0
    rng = np.random.default_rng(0)
    trial = fit_classifier(x[~is_held_out], y[~is_held_out], HIDDEN, rng, SCHEDULE)
    chances, right = sigmoid(trial(x[is_held_out])), y[is_held_out]
    for least in (0.4, 0.5, 0.6, 0.7, 0.8):
        taken = right[chances >= least]
        print(f"from {least}: precision {taken.mean():.2f}, recall {taken.sum() / right.sum():.2f}")

    kept = {word: kept for word, (kept, _) in verdicts.items()}
    Interchange(fit_classifier(x, y, HIDDEN, rng, SCHEDULE), kept).save(FILE)


if __name__ == "__main__":
    main()
