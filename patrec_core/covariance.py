"""Estimating a mean and a covariance matrix, and what to do when the data cannot supply one.

Data is degenerate when it has no spread in some direction: a constant feature, samples on a line,
or no more samples than features. Maximum likelihood then gives an infinite density, so:

- A single Gaussian raises an error that names the cause. `shrink` is the remedy.
- A component of a mixture or a state of an HMM can collapse even on good data. `raise_to_floor`
  keeps its variance, in every direction, above a millionth of the whole data's.
"""

from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .stacks import as_columns, scatter

FORMS = ("full", "diag", "spherical")
FLOOR = 1e-6
ROUNDING = 2 * np.finfo(float).eps


def moments(X: Array, form: str = "full", weights: Array | None = None) -> tuple[Array, Array]:
    """The maximum-likelihood mean (d,) and covariance (d, d) of checked samples X (n, d).

    μ = Σ w_k x_k / Σ w_k and Σ = Σ w_k (x_k-μ)(x_k-μ)ᵀ / Σ w_k, for `weights` (n,) with a positive
    sum. The `form` "diag" keeps the variances only; "spherical" gives each feature their average.
    """
    if form not in FORMS:
        raise ValueError(f"covariance must be one of {FORMS}, not {form!r}")
    share = None if weights is None else weights / weights.sum()
    # Measuring from one of the samples keeps the digits of data that lies far from zero.
    origin = X[0 if share is None else share.argmax()]
    with np.errstate(over="ignore", invalid="ignore"):
        XT = as_columns(X, origin)
        shift = XT.sum(axis=1) / len(X) if share is None else XT @ share
        cov = scatter(XT, shift[None], None if share is None else share[None], form)[0]
    if not 1e-280 < cov.diagonal().min() <= cov.diagonal().max() < 1e300:
        checks.squarable(np.ptp(X / 2, axis=0))
    return origin + shift, cov / len(X) if share is None else cov


def is_constant(mean: Array, variances: Array) -> Array:
    """For each feature, whether its spread is no more than the rounding of its values."""
    return np.sqrt(variances) <= ROUNDING * abs(mean)


def require_spread(
    mean: Array,
    variances: Array,
    remedy: str = "use shrinkage with a target variance, as BayesClassifier.fit_gaussians does",
) -> None:
    """Raise ValueError if a feature is constant."""
    constant = np.flatnonzero(is_constant(mean, variances))
    if constant.size:
        raise ValueError(
            f"column {constant[0]} of X is constant, so its variance is 0. Drop that feature, or "
            + remedy
        )


def shrink(cov: Array, shrinkage: float, target: ArrayLike | None = None) -> Array:
    """(1 - s) Σ + s diag(target), for a `shrinkage` s from 0 to 1.

    `target` is one variance, or one for each feature. By default it is Σ's own diagonal, so that
    the correlations fade, the variances stay, and the features' units do not matter.
    """
    if not 0 <= float(checks.numbers(shrinkage, "shrinkage", ndim=0)) <= 1:
        raise ValueError(f"shrinkage must lie between 0 and 1, not {shrinkage}")
    variances = cov.diagonal() if target is None else checks.non_negative(target, "target")
    if variances.shape not in ((), (len(cov),)):
        raise ValueError(f"target must be one variance or {len(cov)}, not {variances.shape}")
    return (1 - shrinkage) * cov + shrinkage * variances * np.eye(len(cov)) if shrinkage else cov


def variance_floor(X: Array, form: str = "full") -> Array:
    """The least variance (d,) allowed to a component fitted to part of X (n, d)."""
    mean, cov = moments(X, "diag" if form == "full" else form)
    require_spread(mean, cov.diagonal(), remedy="add samples that differ in it")
    return FLOOR * cov.diagonal()


def collapsed(covs: ArrayLike, floor: Array) -> bool:
    """Whether any of `covs` (K, d, d) has come down to `floor` (d,) in some direction."""
    units = np.outer(np.sqrt(floor), np.sqrt(floor))
    return bool(np.linalg.eigvalsh(covs / units).min() < 1.001)


def raise_to_floor(covs: Array, floor: Array) -> Array:
    """The most likely `covs` (..., d, d) that are at least diag(`floor`) in every direction.

    Healthy ones are returned as they are. Being a constrained maximum, and not an added constant,
    the result keeps the promise of EM that the likelihood never falls.
    """
    least = np.diag(floor)
    if np.count_nonzero(covs) == np.count_nonzero(covs.diagonal(axis1=-2, axis2=-1)):
        return np.maximum(covs, least)
    with suppress(np.linalg.LinAlgError):
        np.linalg.cholesky(covs - least)  # a quick proof that none is below the floor
        return covs
    units = np.outer(np.sqrt(floor), np.sqrt(floor))
    variances, axes = np.linalg.eigh(covs / units)
    raised = (axes * np.maximum(variances, 1)[..., None, :]) @ axes.mT * units
    return np.where(variances[..., :1, None] < 1, raised, covs)


def factorise(cov: Array) -> tuple[Array, Array]:
    """The lower-triangular L with L Lᵀ = Σ, and its inverse; ValueError if Σ is no covariance.

    The tests are made on the correlations, so the features' units do not matter.
    """
    if (least := cov.diagonal().min()) <= 0:
        raise ValueError(f"cov must be positive definite, but has a variance of {least:g}")
    deviations = np.sqrt(cov.diagonal())
    if np.count_nonzero(cov) == len(cov):
        return np.diag(deviations), np.diag(1 / deviations)
    correlation = cov / deviations / deviations[:, None]
    asymmetry = abs(correlation - correlation.T)
    if asymmetry.max() > 1e-8:
        i, j = divmod(int(asymmetry.argmax()), len(cov))
        raise ValueError(
            f"cov must be symmetric, but [{i}, {j}] is {cov[i, j]} and [{j}, {i}] is {cov[j, i]}"
        )
    with suppress(np.linalg.LinAlgError):
        root = np.linalg.cholesky(correlation)
        inverse = np.linalg.inv(root)
        # Rounding can let a singular matrix through, with an enormous inverse.
        if abs(inverse).max() < 1e6:
            return deviations[:, None] * root, inverse / deviations
    raise ValueError("cov must be positive definite, but its variance is 0 or less in a direction")
