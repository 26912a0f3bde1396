"""Sums over paths: in plain probabilities where that proves safe, and otherwise in logarithms.

Logarithms cost an exp and a log for every entry of a table. Plain scores lose the terms below
1e-308. No factor exceeds 1, so the loss does no harm in three cases:

1. Every move is allowed. The leading state then feeds all the others, and outweighs what was lost.
2. The sequence's whole probability is far above 1e-308, so no lost term could have mattered.
3. No score that is not 0 ever comes near 1e-308, so nothing was lost.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..checks import Array
from ..logspace import LOWEST
from . import recursions
from .batch import Batch, Likelihoods
from .blocks import pieces
from .moves import RARE_MOVE, LogMoves, PlainMoves
from .sweep import Sweep, into

Test = Callable[[Array, Any], bool]  # of a sweep's gains and its table


class Impossible(ValueError):
    """The sequence with this `number` has no path, for this `reason`."""

    number: int
    reason: str


def over_paths(
    batch: Batch, alpha: Array | None = None, beta: Array | None = None, logs_only: bool = False
) -> Sweep:
    """The forward sweep. It fills in α and β if they are given, each step up to a factor."""
    if not logs_only and (case := _case_for(batch)):
        longest, safe = case
        if alpha is None and safe is _nothing_lost:
            alpha = batch.new_tables(1)[0]
        b = Likelihoods(batch, PlainMoves(batch.transitions))
        forward = Sweep(b, recursions.forward, into(alpha), longest)
        if safe(forward.gains, alpha) and (
            beta is None or safe(Sweep(b, recursions.backward, into(beta), longest).gains, beta)
        ):
            return forward
    b = Likelihoods(batch, LogMoves(batch.transitions))
    if beta is not None:
        Sweep(b, recursions.backward, into(beta))
    return Sweep(b, recursions.forward, into(alpha))


def both_ways(batch: Batch, logs_only: bool = False) -> tuple[Sweep, Array, Array]:
    """The forward sweep, and the tables α and β, for sequences that must be possible."""
    alpha, beta = batch.new_tables(2)
    sweep = over_paths(batch, alpha, beta, logs_only)
    if sweep.gains.min() == -np.inf:
        require_possible(batch, sweep.log_probs())
    return sweep, alpha, beta


def possible_states(batch: Batch) -> Array:
    """Whether any path is in each state at each step, (total, K)."""
    _, alpha, beta = both_ways(batch, logs_only=True)
    return np.isfinite(batch.blocks.unpack(np.minimum(alpha, beta))).T


def require_possible(batch: Batch, log_probs: Array) -> None:
    """Say where the first sequence that has no path breaks off."""
    if log_probs.min() > -np.inf:
        return
    n, lengths, alpha = int(log_probs.argmin()), batch.blocks.lengths, batch.new_tables(1)[0]
    Sweep(Likelihoods(batch, LogMoves(batch.transitions)), recursions.forward, into(alpha))
    dead = np.isneginf(batch.blocks.unpack(alpha)).all(axis=0)
    position = int(dead.argmax() - batch.blocks.first[n])
    at_end = position == lengths[n] - 1 and not batch.end.all()
    reason = (
        f"is impossible under the model: no path can emit it up to position {position} "
        f"(counting from 0){' and end in an allowed state' if at_end else ''}"
    )
    error = Impossible(f"sequence {n} {reason}" if len(lengths) > 1 else f"the sequence {reason}")
    error.number, error.reason = n, reason
    raise error


def _case_for(batch: Batch) -> tuple[float, Test] | None:
    """The most steps that plain scores may go unscaled, and the test that they must then pass."""
    a = batch.transitions
    if (rarest := a.min()) > RARE_MOVE:  # at worst, a step shrinks the scores by this factor
        return -100 / math.log10(rarest / 2), lambda gains, _: gains.min() > -250
    if not batch.blocks.cut:
        return math.inf, lambda gains, _: gains.sum(axis=0).min() > -600
    if batch.blocks.guessed:
        log_b = batch.table - batch.table.max(axis=0, initial=LOWEST)
        factors = np.append(a, batch.start)
        if factors[factors > 0].min() * np.exp(log_b[log_b > -np.inf].min()) > RARE_MOVE:
            return math.inf, _nothing_lost  # as no score can fall to 0 unseen
    return None


def _nothing_lost(_: Array, table: Array) -> bool:
    parts = (table[piece] for piece in pieces(len(table), table[0].size))
    return not any(((part > 0) & (part < 1e-140)).any() for part in parts)
