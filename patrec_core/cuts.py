"""Two normal classes and one feature: where to cut the axis, and the errors that follow."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array
from .gaussian import Gaussian
from .logspace import log
from .normal import normal_area


def mean_and_variance(density: Gaussian, name: str) -> tuple[float, float]:
    """The two parameters of a Gaussian in one dimension, as plain numbers."""
    if not isinstance(density, Gaussian) or len(density.mean) != 1:
        raise ValueError(f"{name} must be a Gaussian with one feature")
    return density.mean.item(), density.cov.item()


@dataclass(frozen=True)
class CutRule:
    """A rule that decides class `lowest` (0 or 1) for the lowest x, and changes at each of `cuts`.

    `CutRule((2.5,))` decides ω_1 up to 2.5 and ω_2 above it. A value exactly on a cut is a tie,
    and goes to the first class, as in `minimum_risk`.
    """

    cuts: tuple[float, ...]
    lowest: int = 0

    def __post_init__(self) -> None:
        cuts = checks.numbers(self.cuts, "cuts", ndim=1).tolist()
        if cuts != sorted(cuts):
            raise ValueError(f"cuts must be in rising order, not {cuts}")
        if self.lowest not in (0, 1):
            raise ValueError(f"lowest must be class 0 or 1, not {self.lowest!r}")
        object.__setattr__(self, "cuts", tuple(cuts))

    def decide(self, x: ArrayLike) -> Array:
        """The class, 0 or 1, of each value in `x`."""
        x = checks.numbers(x, "x")
        return (self.lowest + np.searchsorted(self.cuts, x)) % 2 * ~np.isin(x, self.cuts)

    def region(self, decision: int) -> list[tuple[float, float]]:
        """The intervals (low, high) in which the rule decides class `decision`, 0 or 1."""
        if decision not in (0, 1):
            raise ValueError(f"decision must be class 0 or 1, not {decision!r}")
        edges = [-math.inf, *self.cuts, math.inf]
        return list(zip(edges, edges[1:]))[int(decision != self.lowest) :: 2]

    def errors(self, first: Gaussian, second: Gaussian) -> tuple[float, float]:
        """P_1(e) and P_2(e): the area of each class's density in the other class's region."""

        def area(intervals: list[tuple[float, float]], mean: float, variance: float) -> float:
            sd = math.sqrt(variance)
            return math.fsum(normal_area((a - mean) / sd, (b - mean) / sd) for a, b in intervals)

        return (
            area(self.region(1), *mean_and_variance(first, "first")),
            area(self.region(0), *mean_and_variance(second, "second")),
        )


def gaussian_cuts(first: Gaussian, second: Gaussian, threshold: float = 1) -> CutRule:
    """The rule "ω_1 when p(x|ω_1) / p(x|ω_2) >= threshold", as no, one or two cuts.

    `first` and `second` have one feature. `threshold` may be 0 or infinite; `ratio_threshold`
    gives it from priors and losses. A tie goes to ω_1, but a ratio that only touches the threshold
    at one point makes no cut.
    """
    if np.ndim(threshold) or not threshold >= 0:
        raise ValueError(f"threshold must be one number, 0 or more, not {threshold}")
    return cuts_at_log_threshold(first, second, float(log(threshold)))


def cuts_at_log_threshold(first: Gaussian, second: Gaussian, log_threshold: float) -> CutRule:
    """`gaussian_cuts` from the threshold's logarithm, which cannot underflow."""
    mean_1, variance_1 = mean_and_variance(first, "first")
    mean_2, variance_2 = mean_and_variance(second, "second")
    if math.isinf(log_threshold):
        return CutRule((), lowest=int(log_threshold > 0))

    # In the standard units of ω_1, u = (x - μ_1) / σ_1, the feature's own origin and units drop
    # out, and 2 (ln l - ln threshold) = a u² - 2 b u + c. We decide ω_1 where that is positive.
    sd = math.sqrt(variance_1)
    gap, ratio = (mean_2 - mean_1) / sd, variance_1 / variance_2
    if not (abs(gap) < 1e75 and 1e-150 < ratio < 1e150):
        raise ValueError("first and second differ so much in mean or variance that cuts overflow")
    offset = math.log(ratio) + 2 * log_threshold
    a, b, c = ratio - 1, ratio * gap, ratio * gap**2 - offset
    discriminant = ratio * gap**2 + a * offset  # b² - ac, with the largest terms cancelled

    if a == 0 and b == 0:  # identical classes
        return CutRule((), lowest=int(c < 0))
    if a == 0:  # equal variances: a straight line
        return CutRule((mean_1 + sd * c / (2 * b),), lowest=int(b < 0))
    if discriminant <= 0:  # a parabola that never changes sign
        return CutRule((), lowest=int(a < 0))
    # The school formula loses the near root when a is tiny. This form never subtracts.
    q = b + math.copysign(math.sqrt(discriminant), b)
    return CutRule(tuple(mean_1 + sd * u for u in sorted([q / a, c / q])), lowest=int(a < 0))
