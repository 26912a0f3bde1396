"""Classifying by distance alone: the nearest class mean, or the nearest known samples.

A distance adds up all features, so these rules depend on the features' relative units.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from . import checks, progress
from .checks import Array
from .distances import nearest_samples
from .labelled import classes_and_rows

# Unknown samples are taken in batches, so that no table of distances grows beyond this size.
MOST_DISTANCES = 1_000_000


def class_means(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """The sorted classes (c,) in y (n,), and the mean (c, d) of each one's samples in X (n, d)."""
    X = checks.samples(X)
    classes, members = classes_and_rows(X, y)
    return classes, np.array([X[rows].mean(axis=0) for rows in members])


def nearest_mean(X: ArrayLike, y: ArrayLike, unknown: ArrayLike) -> Array:
    """The class (m,) whose mean is nearest to each row of `unknown` (m, d)."""
    classes, means = class_means(X, y)
    unknown = checks.samples(unknown, means.shape[1], "unknown")
    return classes[nearest_samples(unknown, means, k=1).argmax(axis=1)]


class NearestNeighbours:
    """The k-nearest-neighbour rule. It learns by keeping the samples X (n, d) and labels y (n,)."""

    def __init__(self, X: ArrayLike, y: ArrayLike, k: int = 1) -> None:
        self.X, self.k = checks.frozen(checks.samples(X)), checks.count(k, "k")
        classes, self._members = classes_and_rows(self.X, y)
        self.classes = checks.frozen(classes)
        if k > len(self.X):
            raise ValueError(f"k is {k}, but X has only {len(self.X)} samples")

    @classmethod
    def fit(cls, X: ArrayLike, y: ArrayLike, k: int = 1) -> Self:
        """The rule for these training samples."""
        return cls(X, y, k)

    def votes(self, unknown: ArrayLike) -> Array:
        """Each class's votes (m, c) for `unknown` (m, d). Samples tied for k-th place all vote."""
        unknown = checks.samples(unknown, self.X.shape[1], "unknown")
        near = nearest_samples(unknown, self.X, self.k)
        return np.column_stack([near[:, rows].sum(axis=1) for rows in self._members])

    def predict(self, unknown: ArrayLike) -> Array:
        """The class (m,) with the most votes. A tie goes to the class that sorts first."""
        unknown = checks.samples(unknown, self.X.shape[1], "unknown")
        batch = max(1, MOST_DISTANCES // len(self.X))
        starts = progress.track(range(0, len(unknown), batch), "Finding neighbours")
        votes = np.concatenate([self.votes(unknown[start : start + batch]) for start in starts])
        return self.classes[votes.argmax(axis=1)]
