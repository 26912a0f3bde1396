"""Curves through values given on a square grid, each set of them as one path."""

from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array, frozen

Extent = tuple[float, float, float, float]  # left, right, bottom, top
Path = tuple[Array, Array]  # x and y, with NaN between the curves


@lru_cache(maxsize=8)
def mesh(extent: Extent, side: int) -> Array:
    """The x and the y of each point of a grid, (2, side, side)."""
    return frozen(np.meshgrid(np.linspace(*extent[:2], side), np.linspace(*extent[2:], side)))


def level_curves(values: ArrayLike, levels: ArrayLike, extent: Extent) -> Path:
    """Where `values` cross `levels`."""
    tracer = _tracer(values, extent)
    return _one_path([curve for level in np.atleast_1d(levels) for curve in tracer.lines(level)])


def regions(scores: ArrayLike, extent: Extent) -> tuple[list[Path], Path]:
    """The outline of where each column of `scores` (n, c) is the largest, and the borders."""
    # Finite values let a class with a prior of 0 be traced too. Ties go to the first class.
    by_class = np.clip(np.asarray(scores, dtype=float).T, -1e30, 1e30, order="C")
    best, runner_up = by_class[0], np.full(by_class.shape[1], -2e30)
    winner = np.zeros(len(best), np.intp)
    for k, own in enumerate(by_class[1:], 1):
        winner[own > best] = k
        best, runner_up = np.maximum(best, own), np.maximum(runner_up, np.minimum(best, own))
    margin = np.maximum(best - runner_up, 1e-300)

    outlines: list[Path] = []
    borders: list[Array] = []
    for k, own in enumerate(by_class):
        between = 0.0, np.inf
        if k == 1 and len(by_class) == 2:  # the rest of the plane
            between = -np.inf, 0
        else:
            tracer = _tracer(np.where(winner == k, margin, own - best), extent)
        polygons = zip(*tracer.filled(*between))
        rings = [xy[a:b] for xy, starts in polygons for a, b in pairwise(starts.tolist())]
        outlines.append(_one_path(rings))
        borders += tracer.lines(0) if k < len(by_class) - 1 else []
    return outlines, _one_path(borders)


def _tracer(values: ArrayLike, extent: Extent) -> Any:
    import contourpy  # here, so that pages without contours never download it

    side = round(np.size(values) ** 0.5)
    x, y = mesh(extent, side)
    return contourpy.contour_generator(x, y, np.reshape(values, (side, side)))


def _one_path(curves: list[Array]) -> Path:
    gap = np.full((1, 2), np.nan)
    path = np.concatenate([gap, *(part for curve in curves for part in (curve, gap))])
    return path[:, 0], path[:, 1]
