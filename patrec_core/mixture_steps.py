"""The E and M steps for a Gaussian mixture, on all K components at once.

Samples are the columns of `XT` (d, n) here, because NumPy is fastest along long rows.
"""

from typing import NamedTuple

import numpy as np

from .checks import Array
from .covariance import raise_to_floor
from .logspace import log
from .stacks import scatter, squared_mahalanobis

# A component with less than this share of the samples has nothing left to learn from.
NEGLIGIBLE = 1e-100


class Parameters(NamedTuple):
    """The `weights` (K,), `means` (K, d) and `covs` (K, d, d) of a mixture."""

    weights: Array
    means: Array
    covs: Array


def expect(model: Parameters, XT: Array) -> tuple[float, Array]:
    """The E step: the log-likelihood, and the responsibilities r (K, n) by Bayes' formula."""
    r = _log_joint(model, XT)  # ln w_k + ln N(x_i; μ_k, Σ_k)
    top = r.max(axis=0)
    r -= top  # a common factor cancels, and this one prevents underflow
    np.exp(r, out=r)
    total = r.sum(axis=0)
    r /= total
    return float((top + np.log(total)).sum()), r


def maximise(old: Parameters, r: Array, XT: Array, form: str, floor: Array) -> Parameters:
    """The M step: fit each component to all samples, weighted by its row of r (K, n)."""
    counts = r.sum(axis=1)
    weights = counts / counts.sum()
    (idle,) = (weights < NEGLIGIBLE).nonzero()
    counts[idle] = 1
    means = r @ XT.T / counts[:, None]
    covs = raise_to_floor(scatter(XT, means, r, form) / counts[:, None, None], floor)

    if idle.size:  # a component without samples stays where it was
        means[idle], covs[idle] = old.means[idle], old.covs[idle]
    return Parameters(weights, means, covs)


def _log_joint(model: Parameters, XT: Array) -> Array:
    """ln w_k + ln N(x_i; μ_k, Σ_k), (K, n)."""
    roots = np.linalg.cholesky(model.covs)
    # Lᵀ is inverted without swapping rows, so features in very unlike units lose no digits.
    whiteners = np.linalg.inv(roots.mT).mT
    log_volumes = np.log(roots.diagonal(axis1=1, axis2=2) * (2 * np.pi) ** 0.5).sum(axis=1)
    result = squared_mahalanobis(XT, model.means, whiteners)
    result *= -0.5
    result += (log(model.weights) - log_volumes)[:, None]
    return result
