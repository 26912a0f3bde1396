"""Gaussian mixtures: densities with several peaks, fitted by EM."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from . import checks, em, progress
from .checks import Array, Seed
from .covariance import FLOOR, collapsed, variance_floor
from .decisions import posterior_from_logs
from .far_samples import Parts, sharpened
from .gaussian import Gaussian
from .kmeans import kmeans
from .logspace import log, log_sum_exp
from .mixture_steps import Parameters, expect, maximise


class GaussianMixture:
    """p(x) = Σ_k w_k N(x; μ_k, Σ_k), with `weights` (K,) and K Gaussian `components`.

    A model from `fit` also has `history`, the log-likelihood at the start and after each
    iteration, and `converged`, which is False if the iterations ran out first.
    """

    def __init__(self, weights: ArrayLike, components: Sequence[Gaussian]) -> None:
        self.weights = checks.frozen(checks.probabilities(weights, "weights"))
        self.components = tuple(components)
        if not all(isinstance(component, Gaussian) for component in self.components):
            raise ValueError("components must be a list of Gaussians")
        if len(self.weights) != len(self.components):
            raise ValueError(f"{len(self.weights)} weights, but {len(self.components)} components")
        if len({len(component.mean) for component in self.components}) != 1:
            raise ValueError("components must all have the same number of features")
        self.n_features = self.components[0].n_features
        self.history, self.converged = checks.frozen([]), False
        self._steps: tuple[Parameters, ...] = ()
        self._form = "full"

    def __repr__(self) -> str:
        weights = np.array2string(self.weights, precision=4, separator=", ")
        return f"GaussianMixture(weights={weights}, components={list(self.components)})"

    @classmethod
    def fit(
        cls,
        X: ArrayLike,
        n_components: int,
        seed: Seed = 0,
        *,
        covariance: str = "full",
        restarts: int = 5,
        means: ArrayLike | None = None,
        max_iter: int = 300,
        tol: float = 1e-7,
    ) -> Self:
        """Fit samples X (n, d) by EM, and keep the best of `restarts` runs from k-means.

        Given `means` (K, d), one run starts there, with equal weights and the variances of X.
        A run ends when the log-likelihood per sample gains less than `tol`.
        `covariance` is "full", "diag" or "spherical"; only the last depends on the features' units.
        No variance, in any direction, falls below a millionth of that feature's in X. The best
        run is the most likely of those that end above this floor, or of all if none does.
        """
        X, K = checks.samples(X), checks.count(n_components, "n_components")
        XT = np.ascontiguousarray(X.T)
        floor = variance_floor(XT.T, covariance)
        e_step = partial(expect, XT=XT)
        m_step = partial(maximise, XT=XT, form=covariance, floor=floor)

        centres = np.zeros((K, len(XT))) if means is None else _given_means(means, K, len(XT))
        broad = Parameters(np.full(K, 1 / K), centres, np.array([np.diag(floor / FLOOR)] * K))
        starts = (m_step(broad, r) for r in _groupings(X, K, restarts, seed))
        runs = (
            em.iterate(start, e_step, m_step, len(X), max_iter, tol)
            for start in (starts if means is None else [broad])
        )
        best = em.best(list(runs), lambda model: collapsed(model.covs, floor), len(X))

        model = cls._from(best.models[-1], covariance)
        model.history, model.converged, model._steps = best.history, best.converged, best.models
        return model

    @classmethod
    def _from(cls, parameters: Parameters, form: str) -> Self:
        model = cls(parameters.weights, list(map(Gaussian, parameters.means, parameters.covs)))
        model._form = form
        return model

    @cached_property
    def steps(self) -> tuple[Self, ...]:
        """The mixtures that `fit` passed through, one for each entry of `history`."""
        return tuple(self._from(parameters, self._form) for parameters in self._steps)

    def refit(self, X: Array, weights: Array, covariance: str, floor: Array) -> Self:
        """One iteration of EM in which sample i counts `weights[i]` times, as Baum-Welch needs.

        The arguments are those of `Gaussian.fit_component`. Without any weight, nothing changes.
        """
        if not weights.any():
            return self
        means, covs = zip(*((component.mean, component.cov) for component in self.components))
        old = Parameters(self.weights, np.array(means), np.array(covs))
        XT = np.ascontiguousarray(X.T)
        r = expect(old, XT)[1] * (weights / weights.max())
        return self._from(maximise(old, r, XT, covariance, floor), covariance)

    def _component_log_pdfs(self, X: ArrayLike) -> Array:
        return np.array([component.log_pdf(X) for component in self.components]).T

    def log_pdf(self, X: ArrayLike) -> Array:
        """ln p(x) = ln Σ_k w_k N(x; μ_k, Σ_k), (n,) for X (n, d)."""
        return log_sum_exp(log(self.weights) + self._component_log_pdfs(X))

    def pdf(self, X: ArrayLike) -> Array:
        """The density p(x), (n,) for X (n, d)."""
        return np.exp(self.log_pdf(X))

    def responsibilities(self, X: ArrayLike) -> Array:
        """The posterior probability that each component made each sample, (n, K) for X (n, d)."""
        X, parts = checks.samples(X, self.n_features), [parts_of(c) for c in self.components]
        scores = sharpened(self._component_log_pdfs(X), parts, X, self.weights > 0)
        return posterior_from_logs(self.weights, scores)

    def sample(self, n: int, seed: Seed = 0) -> Array:
        """n draws, (n, d): choose a component by its weight, then draw from it."""
        rng = np.random.default_rng(seed)
        chosen = rng.choice(len(self.weights), checks.count(n, "n", 0), p=self.weights)
        X = np.empty((n, self.n_features))
        for k, component in enumerate(self.components):
            X[chosen == k] = component.sample(int((chosen == k).sum()), rng)
        return X

    @property
    def n_parameters(self) -> int:
        """The number of free parameters. Covariances count as full unless fitted otherwise."""
        K, d = len(self.weights), self.n_features
        in_covariance = {"full": d * (d + 1) // 2, "diag": d, "spherical": 1}[self._form]
        return K - 1 + K * (d + in_covariance)

    def bic(self, X: ArrayLike) -> float:
        """The Bayesian information criterion, -2 Σ ln p(x) + `n_parameters` ln n; less is best."""
        log_pdf = self.log_pdf(X)
        return float(-2 * log_pdf.sum() + self.n_parameters * math.log(len(log_pdf)))


def parts_of(density: object) -> Parts:
    """The Gaussians in a density, with their weights; none if it is of another kind."""
    if isinstance(density, GaussianMixture):
        return list(zip(density.components, density.weights.tolist()))
    return [(density, 1.0)] if isinstance(density, Gaussian) else []


def _given_means(means: ArrayLike, K: int, d: int) -> Array:
    array = checks.samples(means, d, "means")
    if len(array) != K:
        raise ValueError(f"means must have one row for each of {K} components, not {len(array)}")
    return array.copy()


def _groupings(X: Array, K: int, restarts: int, seed: Seed) -> Iterator[Array]:
    """The different answers of `restarts` short runs of k-means, as responsibilities (K, n)."""
    spread = X.std(axis=0)
    standard = (X - X.mean(axis=0)) / np.where(spread > 0, spread, 1)  # so units do not matter
    rng, seen = np.random.default_rng(seed), set()
    for _ in progress.track(range(checks.count(restarts, "restarts")), "Restarts"):
        labels = kmeans(standard, K, rng, restarts=1, max_iter=20).labels
        if labels.tobytes() not in seen:
            seen.add(labels.tobytes())
            yield (labels == np.arange(K)[:, None]).astype(float)
