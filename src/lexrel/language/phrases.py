"""Where the weight of a phrase lies."""

from __future__ import annotations

import numpy as np

from lexrel.arrays import Array

_HEAD_WEIGHT = 1.5  # of a phrase's last word


def content_weights(commonness: Array) -> Array:
    """How much a word tells, from its commonness of 0 to 1: the very commonest tell least."""
    weights: Array = np.clip(4 * (1.05 - commonness), 0, 1)
    return weights


def phrase_weights(commonness: Array) -> Array:
    """How much each word tells of its phrase, along the last axis. The head tells most."""
    weights = content_weights(commonness)
    weights[..., -1] *= _HEAD_WEIGHT
    return weights
