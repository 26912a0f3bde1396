"""Probabilities as logarithms, where long products cannot underflow."""

import numpy as np
from numpy.typing import ArrayLike

from .checks import Array

LOWEST = np.finfo(float).min  # a stand-in for -inf that can be subtracted from -inf


@np.errstate(divide="ignore")
def log(probabilities: ArrayLike) -> Array:
    """The natural logarithm, with ln 0 = -inf and no warning."""
    return np.log(probabilities)


def log_sum_exp(values: Array, axis: int = -1) -> Array:
    """ln Σ exp(values) along `axis`. The largest term is taken out first, so none overflows."""
    top = values.max(axis=axis, keepdims=True)
    gaps = values - np.maximum(top, LOWEST)
    np.maximum(gaps, -700, out=gaps)  # beyond this, exp is slow and adds nothing
    return np.log(np.exp(gaps, out=gaps).sum(axis=axis)) + top.squeeze(axis)


def relative(log_weights: Array, axis: int) -> Array:
    """Weights, given as logarithms, as multiples of the largest along `axis`."""
    weights = log_weights - log_weights.max(axis, keepdims=True, initial=LOWEST)
    return np.exp(weights, out=weights)
