"""Distances between topic mixtures. The last axis holds the topics, and the others broadcast."""

from collections.abc import Callable
from typing import Literal, TypeAlias

import numpy as np
from scipy.special import rel_entr

from osusume_gen.arrays import Floats

DistanceName: TypeAlias = Literal["kl", "cosine", "euclidean"]


def kl_divergence(first: Floats, second: Floats) -> Floats:
    """KL(first || second), in nats. It is finite for rows of theta, which hold no zero."""
    return np.asarray(rel_entr(first, second).sum(axis=-1).clip(0))


def cosine_distance(first: Floats, second: Floats) -> Floats:
    lengths = np.linalg.norm(first, axis=-1) * np.linalg.norm(second, axis=-1)
    return np.asarray((1 - np.vecdot(first, second) / lengths).clip(0))


def euclidean_distance(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.linalg.norm(first - second, axis=-1))


DISTANCES: dict[DistanceName, Callable[[Floats, Floats], Floats]] = {
    "kl": kl_divergence,
    "cosine": cosine_distance,
    "euclidean": euclidean_distance,
}
