"""All the states of an HMM at once, when each is a Gaussian with a diagonal covariance.

Multiplying out (x - μ)² = x² - 2xμ + μ² turns both steps of EM into two matrix products. But the
terms cancel, and digits are lost, if μ is many standard deviations from the origin. So we measure
from the middle of the data, and decline the short cut when even that is too far.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .checks import Array
from .gaussian import Gaussian
from .mixture_steps import NEGLIGIBLE

FARTHEST = 100  # standard deviations; this costs four of the sixteen digits


@dataclass(frozen=True, eq=False)
class DiagonalStates(Sequence[Gaussian]):
    """K Gaussians, as `means` (K, d) and `variances` (K, d), measured from `origin` (d,)."""

    means: Array
    variances: Array
    origin: Array

    def __len__(self) -> int:
        return len(self.means)

    def __getitem__(self, k: Any) -> Any:
        return Gaussian(self.origin + self.means[k], np.diag(self.variances[k]))

    def near(self) -> bool:
        """Whether every mean is close enough to the origin for the short cut."""
        return bool((abs(self.means) < FARTHEST * np.sqrt(self.variances)).all())


class Powers:
    """x and x² for frames X (T, d), measured from their mean, as the rows of `table` (2d, T)."""

    def __init__(self, X: Array) -> None:
        self.table = np.empty((2 * X.shape[1], len(X)))
        x, squares = np.split(self.table, 2)
        x[:] = X.T
        self.origin = x.mean(axis=1)
        x -= self.origin[:, None]
        with np.errstate(over="ignore"):  # then no mean is near the origin
            np.square(x, out=squares)

    def log_pdfs(self, emissions: Sequence[Any]) -> Array | None:
        """ln b_j(x_t), (T, K), for diagonal Gaussians; None if this way is not accurate."""
        if isinstance(emissions, DiagonalStates):  # from `fit`, so measured from this origin
            states = emissions
        else:
            means = np.array([e.mean for e in emissions]) - self.origin
            variances = np.array([e.cov.diagonal() for e in emissions])
            states = DiagonalStates(means, variances, self.origin)
            if not states.near():
                return None
        linear, square = states.means / states.variances, -0.5 / states.variances
        constant = (states.means * linear + np.log(2 * np.pi * states.variances)).sum(axis=1) / 2
        result = np.concatenate([linear, square], axis=1) @ self.table
        result -= constant[:, None]
        return result.T

    def fit(self, gamma: Array, floor: Array) -> DiagonalStates | None:
        """The M step, with weights γ (T, K); None if this way is not accurate."""
        totals = gamma.sum(axis=0)
        if totals.min() < NEGLIGIBLE:
            return None
        averages = gamma.T @ self.table.T / totals[:, None]
        means, squares = averages[:, : len(floor)], averages[:, len(floor) :]
        states = DiagonalStates(means, np.maximum(squares - means**2, floor), self.origin)
        return states if states.near() else None


def suits(emissions: Sequence[Any], X: Array) -> bool:
    """Whether all `emissions` are Gaussians with diagonal covariances, for frames X (T, d)."""
    return isinstance(emissions, DiagonalStates) or all(
        type(e) is Gaussian and e.mean.shape == X.shape[1:] == (np.count_nonzero(e.cov),)
        for e in emissions
    )
