"""The recursions of the trellis. `moves` holds a_ij, and does the sums and products.

Every table has the axes (time, state, sequence), so that one step serves many sequences at once.
`b[t, j]` is b_j(x_t), the likelihood of observation t in state j. A recursion also returns the
scores with which it would go on, so a long sequence can be taken a part at a time.
"""

import numpy as np

from ..checks import Array
from ..logspace import relative
from .moves import BestMoves, LogMoves, Moves


def forward(start: Array, moves: Moves, b: Array) -> tuple[Array, Array]:
    """α_1(j) = π_j b_j(x_1), and α_t(j) = [Σ_i α_{t-1}(i) a_ij] b_j(x_t)."""
    alpha, arriving = np.empty(b.shape), start
    for alpha_t, b_t in zip(alpha, b):
        moves.times(arriving, b_t, out=alpha_t)
        arriving = moves.total(alpha_t)  # the square bracket of the next step
    return alpha, arriving


def backward(end: Array, reversed_moves: Moves, b: Array) -> tuple[Array, Array]:
    """β_T(i) = 1, and β_t(i) = Σ_j a_ij b_j(x_{t+1}) β_{t+1}(j)."""
    beta, leaving = np.empty(b.shape), end
    for beta_t, b_t in zip(beta[::-1], b[::-1]):
        beta_t[...] = leaving
        leaving = reversed_moves.total(reversed_moves.times(b_t, beta_t))  # β a step earlier
    return beta, leaving


def best_scores(log_start: Array, moves: BestMoves, log_b: Array) -> tuple[Array, Array, Array]:
    """Viterbi's ln δ, where δ_t(j) = [max_i δ_{t-1}(i) a_ij] b_j(x_t), and the i that won."""
    delta, best = np.empty(log_b.shape), log_start
    won = np.empty((len(log_b), len(moves.sources) - 1, *best.shape), bool)
    for delta_t, log_b_t, won_t in zip(delta, log_b, won):
        np.add(best, log_b_t, out=delta_t)
        routes = moves.routes(delta_t)  # ln δ_t(i) + ln a_ij, for each i and j
        best = moves.largest(routes)
        np.equal(routes[:-1], best, out=won_t)  # the last i wins if no other does
    back = moves.winners(won)  # back[t, j] is the best state at step t, given j at step t + 1
    return delta, back, best


def trace_back(back: Array, state: Array) -> Array:
    """The paths (T, N) that lead to `state` (N,), found by following the pointers `back`."""
    path = np.empty((len(back), len(state)), back.dtype)
    numbers = np.arange(len(state))
    for t in reversed(range(len(back))):
        path[t] = state = follow(back[t], state, numbers)
    return path


def follow(pointers: Array, states: Array, numbers: Array) -> Array:
    """`pointers[states, numbers]`, but quicker, for pointers (K, N) and `numbers` 0..N-1."""
    if len(pointers) == 2:  # states are 0 or 1
        return pointers[0] + states * (pointers[1] - pointers[0])
    return pointers.take(states.astype(np.intp) * len(numbers) + numbers)


def state_shares(alpha: Array, moves: Moves, beta: Array) -> Array:
    """γ_t(i) = α_t(i) β_t(i) / P(x): the probability of being in state i at step t."""
    return moves.shares(moves.times(alpha, beta))


def move_counts(
    alpha: Array, moves: Moves, b_next: Array, beta_next: Array, is_last: Array
) -> Array:
    """Σ_t ξ_t(i, j), where ξ_t(i, j) = α_t(i) a_ij b_j(x_{t+1}) β_{t+1}(j) / P(x).

    No step depends on another here, so the tables are (state, step), with all sequences in a row.
    """
    future = moves.times(b_next, beta_next)
    p_x = moves.sum(moves.times(moves.total(alpha), future))
    p_x[is_last] = np.inf  # count no move from one sequence to the next
    return moves.count(alpha, moves.divide(future, p_x))


def random_pointers(log_alpha: Array, moves: LogMoves, chance: Array) -> Array:
    """For each state j at step t + 1, draw the state i before it, with probability ∝ α_t(i) a_ij.

    Tracing back along these pointers gives a path from the posterior, as tracing back along
    Viterbi's gives the best path. `log_alpha` is (state, step), and `chance` (path, step) holds
    uniform numbers. The result is (state, path, step).
    """
    choice = draw(moves.routes(log_alpha)[:, :, None], chance)
    return moves.sources[choice, moves.states[:, None, None]]


def draw(log_weights: Array, chance: Array) -> Array:
    """An index along the first axis, in proportion to the weights, for each uniform `chance`."""
    edges = relative(log_weights, axis=0)
    for i in range(1, len(edges)):
        edges[i] += edges[i - 1]
    return (edges[:-1] <= chance * edges[-1]).sum(axis=0)
