"""Turning arguments into arrays, with errors that name the argument and what is wrong."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Seed: TypeAlias = "int | np.random.Generator | None"  # quoted, as numpy.random is slow to load


def numbers(values: ArrayLike, name: str, ndim: int | None = None) -> Array:
    """`values` as finite floats, with `ndim` axes if that is given."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be numbers, in rows of equal length: {error}") from None
    if ndim is not None and array.ndim != ndim:
        raise ValueError(f"{name} must be {ndim}-dimensional, but its shape is {array.shape}")
    if not np.isfinite(array).all():
        where = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist()
        raise ValueError(f"{name} holds NaN or infinity at index {where}")
    return array


def non_negative(values: ArrayLike, name: str, ndim: int | None = None) -> Array:
    """`values` as finite floats, none below zero."""
    array = numbers(values, name, ndim)
    if (array < 0).any():
        raise ValueError(f"{name} must not be negative, but holds {array.min():g}")
    return array


def probabilities(values: ArrayLike, name: str, ndim: int | None = 1) -> Array:
    """`values` with each row summing to 1. Rows printed to three decimals are renormalised."""
    array = np.atleast_1d(non_negative(values, name, ndim))
    rounding = min(0.0005 * array.shape[-1], 0.05) + 1e-9
    totals = array.sum(axis=-1, keepdims=True)
    (wrong,) = (abs(totals.ravel() - 1) > rounding).nonzero()
    if wrong.size:
        subject = name if array.ndim == 1 else f"row {wrong[0]} of {name}"
        message = f"{subject} must sum to 1, but sums to {totals.flat[wrong[0]]:g}"
        if array.ndim == 2 and np.allclose(array.sum(axis=0), 1, atol=rounding):
            message += "; its columns do, so it may be transposed"
        raise ValueError(message)
    return array / totals


def samples(X: ArrayLike, n_features: int | None = None, name: str = "X") -> Array:
    """`X` as (n, d). A flat list is n values of one feature, or one sample if d > 1 is known."""
    array = numbers(X, name)
    if array.ndim < 2:
        array = array.reshape((-1, 1) if n_features in (None, 1) else (1, -1))
    if array.ndim != 2 or array.size == 0:
        raise ValueError(f"{name} must hold one sample a row, but its shape is {array.shape}")
    if n_features is not None and array.shape[1] != n_features:
        raise ValueError(f"{name} has {array.shape[1]} features, but the model has {n_features}")
    return array


def squarable(spreads: ArrayLike) -> None:
    """Raise ValueError if the square of one of the data's `spreads` would leave a float's range."""
    spreads = np.asarray(spreads)
    if spreads.max() > 1e150:
        raise ValueError("X is so large that its variance overflows; rescale it")
    if ((spreads > 0) & (spreads < 1e-152)).any():
        raise ValueError("X varies so little that its variance underflows; rescale it")


def count(value: int, name: str, minimum: int = 1) -> int:
    """`value` as a whole number of at least `minimum`."""
    if not isinstance(value, int | np.integer) or value < minimum:
        raise ValueError(f"{name} must be a whole number of at least {minimum}, not {value!r}")
    return int(value)


def binary_labels(labels: ArrayLike, name: str = "labels") -> Array:
    """`labels` as a flat array of bools, True for the positive class."""
    array = np.asarray(labels)
    if array.ndim != 1:
        raise ValueError(f"{name} must be a flat list, but its shape is {array.shape}")
    positive = array == 1
    if not (positive | (array == 0)).all():
        raise ValueError(f"{name} must be 0/1 or False/True; try {name} == your_positive_class")
    return positive


def frozen(array: ArrayLike) -> Array:
    """A read-only copy, so that a model cannot change after it is made."""
    copy = np.array(array)
    copy.setflags(write=False)
    return copy
