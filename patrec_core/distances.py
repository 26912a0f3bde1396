"""Euclidean distances, and which samples are nearest even where rounding blurs those."""

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array

EPSILON = np.finfo(float).eps


def squared_distances(unknown: ArrayLike, X: ArrayLike) -> Array:
    """The squared distance from each row of `unknown` (m, d) to each row of X (n, d): (m, n)."""
    X = checks.samples(X)
    unknown = checks.samples(unknown, X.shape[1], "unknown")
    origin = np.partition(X, len(X) // 2, axis=0)[len(X) // 2]
    unknown, X = unknown - origin, X - origin  # small terms have small rounding errors
    squares = _expanded(unknown, X)[0]
    squares += (unknown**2).sum(axis=1, keepdims=True)
    return np.maximum(squares, 0, out=squares)


def nearest_samples(unknown: Array, X: Array, k: int) -> Array:
    """For each row of `unknown` (m, d), True (m, n) at the k nearest rows of X and any tied.

    Distances tie if they differ by no more than the rounding of the data, so that a change of units
    cannot break a tie.
    """
    rough, size = _expanded(unknown - X[0], X - X[0])
    rounding = 64 * EPSILON * X.shape[1] * size * abs(X).max()
    near = rough <= _kth_smallest(rough, k) + rounding
    if np.count_nonzero(near) == k * len(unknown):
        return near

    # Measure close calls again, as |u - x|² - |u - r|² = (r - x)ᵀ(2u - x - r) for the nearest r.
    rows, columns = np.nonzero(near)
    nearest, gap, doubt = rough.argmin(axis=1)[rows], np.zeros(len(rows)), np.zeros(len(rows))
    for asked, known in zip(unknown.T, X.T):
        u, x, r = asked[rows], known[columns], known[nearest]
        gap += (r - x) * ((u - x) + (u - r))
        doubt += (r != x) * (abs(x) + abs(r)) * (abs(u - x) + abs(u - r))
    rough.fill(np.inf)
    rough[rows, columns] = gap + 8 * EPSILON * doubt
    near[rows, columns] = gap - 8 * EPSILON * doubt <= _kth_smallest(rough, k)[rows, 0]
    return near


def _expanded(unknown: Array, X: Array) -> tuple[Array, float]:
    """|u - x|² = |u|² - 2 uᵀx + |x|², (m, n), less the first term; and the size of the values."""
    spread, reach = abs(X).max(), max(unknown.max(), -unknown.min())
    checks.squarable([spread, max(reach, 1)])
    squares = (-2 * X) @ unknown.T
    squares += (X**2).sum(axis=1, keepdims=True)
    return squares.T, spread + reach


def _kth_smallest(values: Array, k: int) -> Array:
    return (values.min(axis=1) if k == 1 else np.partition(values, k - 1)[:, k - 1])[:, None]
