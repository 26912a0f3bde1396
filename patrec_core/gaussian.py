"""The normal distribution in d dimensions."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array, Seed
from .covariance import factorise, is_constant, moments, raise_to_floor, require_spread, shrink
from .stacks import squared_mahalanobis


class Gaussian:
    """N(μ, Σ), with `mean` (d,) and `cov` (d, d). In one dimension both may be plain numbers.

    `root` is the lower-triangular L with L Lᵀ = Σ, `whitener` is L⁻¹, and `log_det` is ln|Σ|.
    """

    def __init__(self, mean: ArrayLike, cov: ArrayLike) -> None:
        mean = np.atleast_1d(checks.numbers(mean, "mean"))
        cov = np.atleast_2d(checks.numbers(cov, "cov"))
        d = len(mean)
        if mean.ndim != 1 or d == 0:
            raise ValueError(f"mean must be a flat list of numbers, but its shape is {mean.shape}")
        if cov.shape != (d, d):
            raise ValueError(f"cov must have shape {(d, d)} to match mean, not {cov.shape}")
        self.root, self.whitener = map(checks.frozen, factorise(cov))
        self.mean, self.cov = checks.frozen(mean), checks.frozen((cov + cov.T) / 2)
        self.n_features = d
        self.log_det = 2 * float(np.log(self.root.diagonal()).sum())

    def __repr__(self) -> str:
        mean, cov = (np.array2string(a, precision=4, separator=", ") for a in (self.mean, self.cov))
        return f"Gaussian(mean={mean}, cov={' '.join(cov.split())})"

    @classmethod
    def fit(
        cls,
        X: ArrayLike,
        covariance: str = "full",
        shrinkage: float = 0,
        weights: ArrayLike | None = None,
        target: ArrayLike | None = None,
    ) -> Self:
        """The maximum-likelihood estimate from samples X (n, d), with optional `weights` (n,).

        `covariance` is "full", "diag" or "spherical" (which assumes features in like units).
        A `shrinkage` s gives (1 - s) Σ + s diag(target); `target` defaults to Σ's own variances.
        Data with no spread in some direction raises an error that names the cause.
        """
        X = checks.samples(X)
        if weights is not None:
            weights = checks.non_negative(weights, "weights", ndim=1)
            if len(weights) != len(X) or not weights.any():
                raise ValueError(f"weights must be {len(X)} numbers, one a sample, and not all 0")
        mean, cov = moments(X, covariance, weights)
        n = len(X) if weights is None else int(np.count_nonzero(weights))
        return cls._fitted(mean, shrink(cov, shrinkage, target), n, n_means=1)

    @classmethod
    def fit_shared(
        cls,
        groups: Sequence[ArrayLike],
        covariance: str = "full",
        shrinkage: float = 0,
        target: ArrayLike | None = None,
    ) -> list[Self]:
        """A Gaussian for each group of samples (n_i, d), all with the covariance Σ n_i Σ_i / n."""
        arrays = [checks.samples(group, name=f"group {i}") for i, group in enumerate(groups)]
        if len({X.shape[1] for X in arrays}) != 1:
            raise ValueError("groups must be one or more arrays with the same number of features")
        means, covs = zip(*(moments(X, covariance) for X in arrays))
        sizes = [len(X) for X in arrays]
        pooled = shrink(np.average(covs, axis=0, weights=sizes), shrinkage, target)
        return [cls._fitted(mean, pooled, sum(sizes), len(means)) for mean in means]

    @classmethod
    def fit_component(cls, X: Array, weights: Array, covariance: str, floor: Array) -> Self:
        """The M step of EM: a weighted fit, held above `floor` from `covariance.variance_floor`.

        X (n, d) and `weights` (n,), with a positive sum, are arrays that the caller has checked.
        """
        mean, cov = moments(X, covariance, weights)
        return cls(mean, raise_to_floor(cov, floor))

    @classmethod
    def _fitted(cls, mean: Array, cov: Array, n: int, n_means: int) -> Self:
        """The Gaussian estimated from n samples, or an error that says why there is none."""
        with suppress(ValueError):
            fitted = cls(mean, cov)
            # What the other features leave unexplained of each must be more than rounding.
            if not is_constant(mean, 1 / (fitted.whitener**2).sum(axis=0)).any():
                return fitted
        if n > n_means:
            require_spread(mean, cov.diagonal())
        cause = "the samples lie on a line or plane, as one feature follows from the others"
        if n - n_means < len(mean):
            cause = f"X has too few samples ({n}) for its {len(mean)} features"
        raise ValueError(f"the covariance is singular: {cause}. Use shrinkage or fewer features")

    def squared_distance(self, X: ArrayLike) -> Array:
        """γ² = (x-μ)ᵀΣ⁻¹(x-μ), the squared Mahalanobis distance, (n,) for X (n, d)."""
        X = checks.samples(X, len(self.mean))
        return squared_mahalanobis(X.T, self.mean[None], self.whitener[None])[0]

    def mahalanobis(self, X: ArrayLike) -> Array:
        """γ, the distance from the mean in standard deviations, (n,) for X (n, d)."""
        return np.sqrt(self.squared_distance(X))

    def log_pdf(self, X: ArrayLike) -> Array:
        """ln p(x) = -½ (x-μ)ᵀΣ⁻¹(x-μ) - ½ ln|Σ| - (d/2) ln 2π, (n,) for X (n, d)."""
        constant = self.log_det + len(self.mean) * math.log(2 * math.pi)
        return -0.5 * (self.squared_distance(X) + constant)

    def pdf(self, X: ArrayLike) -> Array:
        """The density p(x), (n,) for X (n, d)."""
        return np.exp(self.log_pdf(X))

    def sample(self, n: int, seed: Seed = 0) -> Array:
        """n draws, (n, d)."""
        shape = checks.count(n, "n", 0), len(self.mean)
        return self.mean + np.random.default_rng(seed).standard_normal(shape) @ self.root.T

    @property
    def precision(self) -> Array:
        """Σ⁻¹, (d, d)."""
        return self.whitener.T @ self.whitener

    def whiten(self, X: ArrayLike) -> Array:
        """z = L⁻¹(x - μ), (n, d) for X (n, d). If x is N(μ, Σ), then z is N(0, I)."""
        return (checks.samples(X, len(self.mean)) - self.mean) @ self.whitener.T

    def transform(self, A: ArrayLike, b: ArrayLike = 0) -> Self:
        """The distribution N(Aμ + b, AΣAᵀ) of y = Ax + b. A is (k, d), or (d,) for a projection."""
        A, b = np.atleast_2d(checks.numbers(A, "A")), checks.numbers(b, "b")
        if A.shape[1:] != self.mean.shape or b.shape not in ((), A.shape[:1]):
            raise ValueError(f"A must be (k, {len(self.mean)}) and b (k,): {A.shape}, {b.shape}")
        mean, root = A @ self.mean + b, A @ self.root
        try:
            return type(self)(mean, root @ root.T)
        except ValueError:
            raise ValueError("the rows of A must be independent, or Ax has no density") from None

    def marginal(self, features: ArrayLike) -> Self:
        """The distribution of the listed `features` (counted from 0), ignoring the others."""
        keep = self._indices(features)
        return type(self)(self.mean[keep], self.cov[np.ix_(keep, keep)])

    def conditional(self, features: ArrayLike, values: ArrayLike) -> Self:
        """The distribution of the other features, a, when the listed ones, b, have `values`.

        Its mean is μ_a + Σ_ab Σ_bb⁻¹ (x_b - μ_b), and its covariance Σ_aa - Σ_ab Σ_bb⁻¹ Σ_ba.
        """
        b, values = self._indices(features), np.atleast_1d(checks.numbers(values, "values"))
        a = np.delete(np.arange(len(self.mean)), b)
        if values.shape != b.shape or a.size == 0:
            raise ValueError("give one of values for each of features, and leave a feature free")
        known = self.marginal(b)
        gain = self.cov[np.ix_(a, b)] @ known.whitener.T
        mean = self.mean[a] + gain @ known.whiten(values)[0]
        return type(self)(mean, self.cov[np.ix_(a, a)] - gain @ gain.T)

    def _indices(self, features: ArrayLike) -> Array:
        chosen, d = np.atleast_1d(features), len(self.mean)
        whole = chosen.ndim == 1 and chosen.dtype.kind in "iu"
        if not whole or len(set(chosen.tolist()) & set(range(d))) != len(chosen):
            raise ValueError(f"features must be distinct indices from 0 to {d - 1}: {chosen}")
        return chosen.astype(np.intp)

    def volume(self, radius: float = 1) -> float:
        """V_d |Σ|^½ γ^d, the volume within Mahalanobis distance γ. V_d is the unit ball's."""
        d = len(self.mean)
        if checks.non_negative(radius, "radius", ndim=0) == 0:
            return 0.0
        log_ball = d / 2 * math.log(math.pi) - math.lgamma(d / 2 + 1)
        return float(np.exp(log_ball + self.log_det / 2 + d * math.log(radius)))

    def ellipse(self, radius: float = 1) -> Array:
        """A closed outline, (73, 2), of the points at Mahalanobis distance `radius`."""
        if len(self.mean) != 2:
            raise ValueError(f"an ellipse needs 2 features, not {len(self.mean)}; take a marginal")
        angle = np.linspace(0, 2 * np.pi, 73)
        circle = np.column_stack([np.cos(angle), np.sin(angle)])
        return self.mean + checks.non_negative(radius, "radius", ndim=0) * circle @ self.root.T
