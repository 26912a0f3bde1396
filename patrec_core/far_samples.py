"""Comparing densities at samples so far away that rounding hides which of them is larger."""

from collections.abc import Sequence

import numpy as np

from .checks import Array
from .gaussian import Gaussian
from .logspace import log, log_sum_exp

FAR = -1e6  # below this, rounding a log-likelihood starts to show in the posteriors

Parts = list[tuple[Gaussian, float]]  # a density, as Gaussians and their weights


def sharpened(scores: Array, densities: Sequence[Parts], X: Array, possible: Array) -> Array:
    """The log-likelihoods `scores` (n, c), with each far sample's less a constant, but exact.

    They are those of c `densities` at checked samples X (n, d). Only the classes that are
    `possible`, (c,) or (n, c), are compared.
    """
    if scores.min() > FAR:
        return scores
    possible = np.broadcast_to(possible, scores.shape)
    scores = np.where(possible, scores, -np.inf)
    far = np.flatnonzero(~(scores.max(axis=1) > FAR))
    for pattern in np.unique(possible[far], axis=0):
        rows = far[(possible[far] == pattern).all(axis=1)]
        classes = np.flatnonzero(pattern).tolist()
        parts = [(*part, i) for i in classes for part in densities[i] if part[1]]
        gaussians, weights, owners = zip(*parts)
        terms = _ratios_to_likeliest(gaussians, X[rows]) + log(weights)
        for i in classes:
            scores[rows, i] = log_sum_exp(terms[:, np.equal(owners, i)])
    return scores


def _ratios_to_likeliest(gaussians: Sequence[Gaussian], X: Array) -> Array:
    """ln p_i(x) - max_j ln p_j(x), (n, c) for c `gaussians`."""
    best = np.full((len(X), len(gaussians)), np.inf)
    for reference in gaussians:  # the likeliest is the one that no other exceeds
        ratios = np.column_stack([_log_ratio(gaussian, reference, X) for gaussian in gaussians])
        better = ratios.max(axis=1) < best.max(axis=1)
        best[better] = ratios[better]
    return best


def _log_ratio(first: Gaussian, second: Gaussian, X: Array) -> Array:
    """ln p_1(x) - ln p_2(x), (n,), without subtracting two huge squared distances.

    With z_i the sample whitened by class i, γ_1² - γ_2² = (z_1 - z_2)ᵀ(z_1 + z_2). If the
    covariances are equal, x drops out of the first bracket exactly.
    """
    with np.errstate(over="ignore", invalid="ignore"):
        gap = (X - second.mean) @ (first.whitener - second.whitener).T + first.whiten(second.mean)
        squares = (gap * (first.whiten(X) + second.whiten(X))).sum(axis=1)
    if not np.isfinite(squares).all():
        raise ValueError("X holds a sample so far from every class that its distances overflow")
    return (second.log_det - first.log_det - squares) / 2
