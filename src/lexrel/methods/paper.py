"""The papers' own parameters."""

from lexrel.settings import Settings

# Section 3.1.3 of Ono et al. α follows their rule, the ratio of the pair counts.
PAPER = Settings(
    dimensions=300,
    epochs=20,
    learning_rate=0.03,
    beta=100,
    window=5,
    negatives=5,
    subsample=1e-8,
    vocabulary_size=100_000,
    min_count=1,
)
