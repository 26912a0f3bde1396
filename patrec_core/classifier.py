"""One Bayes classifier for every kind of class model."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from . import checks, progress
from .checks import Array
from .covariance import is_constant, moments
from .decisions import conditional_risk, minimum_risk, posterior_from_logs
from .far_samples import sharpened
from .gaussian import Gaussian
from .labelled import Samples, classes_and_rows, take
from .mixture import parts_of

Density = Any  # anything with a method log_pdf(X) that gives one value a sample
BLOCK_ROWS = 2**14


class BayesClassifier:
    """Decides by the largest posterior or, given a `loss`, by the smallest conditional risk.

    `densities` are c class models with a `log_pdf`, and `priors` is (c,). `classes` names them,
    by default 0..c-1. `loss` is (k, c): loss[i][j] is the cost of action i when the class is j.
    `actions` names its rows: by default the classes if k = c, otherwise the row numbers 0..k-1.
    """

    def __init__(
        self,
        densities: Sequence[Density],
        priors: ArrayLike,
        loss: ArrayLike | None = None,
        classes: ArrayLike | None = None,
        actions: ArrayLike | None = None,
    ) -> None:
        self.densities = tuple(densities)
        self.priors = checks.frozen(checks.probabilities(priors, "priors"))
        c = len(self.densities)
        if not all(hasattr(density, "log_pdf") for density in self.densities):
            raise ValueError("densities must be models with a log_pdf method, such as Gaussian")
        if len(self.priors) != c:
            raise ValueError(f"priors has {len(self.priors)} entries, but there are {c} classes")
        self.classes = _names(classes, c, "classes")
        self.loss = None if loss is None else checks.frozen(checks.numbers(loss, "loss", ndim=2))
        k = c if self.loss is None else len(conditional_risk(self.priors, self.loss))
        self.actions = self.classes if actions is None and k == c else _names(actions, k, "actions")
        numbered = self.classes.dtype.kind in "iuf" and (self.classes != np.arange(c)).any()
        if actions is None and k != c and numbered:
            raise ValueError(f"name the {k} actions, or row numbers would be mistaken for classes")

    @classmethod
    def fit(
        cls,
        X: Samples,
        y: ArrayLike,
        density: Callable[[Samples], Density] = Gaussian.fit,
        priors: ArrayLike | None = None,
        loss: ArrayLike | None = None,
        actions: ArrayLike | None = None,
    ) -> Self:
        """Fit a model to each class by calling `density` on that class's samples.

        X is an array (n, d) or a list of n sequences, and y (n,) holds labels. `classes` is the
        sorted labels; `priors` (by default their shares of y) and `loss` follow that order.
        """
        classes, members = classes_and_rows(X, y)
        densities = []
        for rows, label in zip(progress.track(members, "Fitting the classes"), classes.tolist()):
            try:
                densities.append(density(take(X, rows)))
            except ValueError as error:
                raise ValueError(f"in class {label!r}, {error}") from error
        return cls(densities, _shares(members, priors), loss, classes, actions)

    @classmethod
    def fit_gaussians(
        cls, X: ArrayLike, y: ArrayLike, covariance: str = "full", shrinkage: float = 0, **rule: Any
    ) -> Self:
        """Fit a Gaussian to each class, shrunk towards the features' variances in the whole of X.

        Any `shrinkage` above 0 copes with constant features and with very few samples, in a way
        that does not depend on units. `rule` may give `priors`, `loss` and `actions`, as in `fit`.
        """
        X = checks.samples(X)
        target = _target(X, covariance)
        density = partial(Gaussian.fit, covariance=covariance, shrinkage=shrinkage, target=target)
        return cls.fit(X, y, density, **rule)

    @classmethod
    def fit_shared(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        covariance: str = "full",
        shrinkage: float = 0,
        priors: ArrayLike | None = None,
        loss: ArrayLike | None = None,
        actions: ArrayLike | None = None,
    ) -> Self:
        """As `fit_gaussians`, but with one covariance for all classes, so boundaries are linear."""
        X = checks.samples(X)
        classes, members = classes_and_rows(X, y)
        groups = [take(X, rows) for rows in members]
        densities = Gaussian.fit_shared(groups, covariance, shrinkage, _target(X, covariance))
        return cls(densities, _shares(members, priors), loss, classes, actions)

    def log_likelihoods(self, X: Samples) -> Array:
        """ln p(x|ω_i), (n, c) for n samples."""
        densities = progress.track(self.densities, "Scoring the classes")
        # Stored class by class, which makes sums and maxima over the classes fast.
        return np.array([density.log_pdf(X) for density in densities]).T

    def posterior(self, X: Samples) -> Array:
        """P(ω_i|x), (n, c) for n samples."""
        parts = [parts_of(density) for density in self.densities]
        if not all(parts):
            return posterior_from_logs(self.priors, self.log_likelihoods(X))
        # Gaussians are so cheap to score that memory sets the pace, so work a block at a time.
        X = checks.samples(X, self.densities[0].n_features)
        result = np.empty((len(self.priors), len(X))).T
        for start in progress.track(range(0, len(X), BLOCK_ROWS), "Classifying"):
            rows = np.asfortranarray(X[start : start + BLOCK_ROWS])  # classes read whole columns
            scores = sharpened(self.log_likelihoods(rows), parts, rows, self.priors > 0)
            result[start : start + BLOCK_ROWS] = posterior_from_logs(self.priors, scores)
        return result

    def predict(self, X: Samples) -> Array:
        """The best of `actions` for each sample, (n,). A tie goes to the first."""
        posterior = self.posterior(X)
        if self.loss is None:
            return self.actions[posterior.argmax(axis=-1)]
        return self.actions[minimum_risk(posterior, self.loss)]


def _names(names: ArrayLike | None, n: int, argument: str) -> Array:
    array = checks.frozen(np.arange(n) if names is None else names)
    if array.shape != (n,):
        raise ValueError(f"{argument} must be a list of {n} names, but its shape is {array.shape}")
    return array


def _shares(members: list[Array], priors: ArrayLike | None) -> ArrayLike:
    sizes = np.array([len(rows) for rows in members], dtype=float)
    return sizes / sizes.sum() if priors is None else priors


def _target(X: Array, covariance: str) -> Array:
    """Each feature's variance in all of X. A constant one gets a value that every class shares."""
    mean, cov = moments(X, "diag" if covariance == "full" else covariance)
    return np.where(is_constant(mean, cov.diagonal()), 1 + mean**2, cov.diagonal())
