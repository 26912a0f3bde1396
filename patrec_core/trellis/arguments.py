"""Checks of what the trellis is given."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import Array


class Lookup(NamedTuple):
    """Log-likelihoods `table[codes]`, for a `table` (M, K) and `codes` (T,): faster unexpanded."""

    table: Array
    codes: Array


LogLikelihoods = ArrayLike | Lookup


def chain(start: ArrayLike, transitions: ArrayLike) -> tuple[Array, Array]:
    """`start` (K,) and `transitions` (K, K), as probabilities."""
    start = checks.probabilities(start, "start")
    transitions = checks.probabilities(transitions, "transitions", ndim=2)
    if transitions.shape != start.shape * 2:
        raise ValueError(
            f"start has {len(start)} states, but transitions has shape {transitions.shape}"
        )
    return start, transitions


def end_states(end: ArrayLike | None, n_states: int) -> Array:
    """A bool (K,) for each state: may a path end there? `end` is None, state numbers, or bools."""
    if end is None:
        return np.ones(n_states, bool)
    given = np.atleast_1d(end)
    if given.dtype == bool and given.shape == (n_states,) and given.any():
        return given
    if given.dtype.kind not in "iu" or not given.size or given.min() < 0 or given.max() >= n_states:
        raise ValueError(f"end must name at least one state from 0 to {n_states - 1}, not {end!r}")
    return np.isin(np.arange(n_states), given)


def likelihood_table(values: ArrayLike, n_states: int) -> Array:
    """Log-likelihoods (T, K). They may be -inf, but not NaN or +inf."""
    table = np.asarray(values, dtype=float)
    if table.shape[1:] != (n_states,) or not table.size:
        raise ValueError(
            f"log_likelihoods must have a row for each of one or more steps and {n_states} "
            f"columns, but its shape is {table.shape}"
        )
    if not table.max() < np.inf:
        where = np.argwhere(~(table < np.inf))[0].tolist()
        raise ValueError(f"log_likelihoods holds NaN or +inf at index {where}")
    return table


def lookup(values: LogLikelihoods, n_states: int) -> Lookup:
    """Checked log-likelihoods as a `Lookup`, with codes that count from 0."""
    if not isinstance(values, Lookup):
        table = likelihood_table(values, n_states)
        return Lookup(table, np.arange(len(table)))
    table, codes = likelihood_table(values.table, n_states), np.asarray(values.codes)
    lowest = codes.min(initial=0)
    whole = codes.ndim == 1 and codes.dtype.kind in "iu"
    if not whole or lowest < -len(table) or codes.max(initial=0) >= len(table):
        raise ValueError(f"the codes of a Lookup must be a flat list of its {len(table)} rows")
    return Lookup(
        table, np.where(codes < 0, codes + np.intp(len(table)), codes) if lowest < 0 else codes
    )


def sequence_lengths(lengths: ArrayLike | None, total: int) -> Array:
    """`lengths` (N,), which must be positive and sum to `total`. None means one sequence."""
    given = np.atleast_1d(total if lengths is None else lengths)
    if given.dtype.kind not in "iu" or given.ndim != 1 or not given.size or given.min() < 1:
        raise ValueError("lengths must be whole numbers of at least 1: no sequence may be empty")
    if given.sum() != total:
        raise ValueError(f"lengths sum to {given.sum()}, but there are {total} steps")
    return given.astype(np.intp)
