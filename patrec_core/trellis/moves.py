"""A transition matrix, with the arithmetic in which a recursion steps through it.

Scores are (K, N), for K states and N sequences. The recursions ask for products (`times`) and for
sums over the moves into each state (`total`). There are three ways to supply them:

- `PlainMoves` keeps the probabilities themselves, which is fast but not always safe.
- `LogMoves` keeps their logarithms, which cannot underflow.
- `BestMoves` keeps logarithms too, but of each sum only the largest term, as Viterbi does.
"""

from typing import Any

import numpy as np

from ..checks import Array
from ..logspace import LOWEST, log, log_sum_exp, relative

RARE_MOVE = 1e-20  # a chain with no move rarer than this is said to mix


class PlainMoves:
    """The moves i -> j of a matrix a_ij (K, K), for scores that are probabilities."""

    one, least = 1.0, np.finfo(float).tiny
    times, divide = np.multiply, np.divide
    from_logs: Any = np.exp
    to_logs = staticmethod(log)
    sum = staticmethod(np.add.reduce)  # along the first axis
    ordinary = 0.0  # a log-likelihood up to this size needs no scaling

    def __init__(self, matrix: Array) -> None:
        self.matrix, self.breadth = matrix, len(matrix)  # the numbers in a step of one sequence
        self.total = matrix.T.dot  # Σ_i scores[i] a_ij for each j

    @staticmethod
    def shares(scores: Array) -> Array:
        """Scores (..., K, N) as probabilities that sum to 1 over the states."""
        scores *= 1 / scores.sum(axis=-2, keepdims=True, initial=PlainMoves.least)
        return scores

    def count(self, before: Array, after: Array) -> Array:
        """Σ_n before[i, n] a_ij after[j, n], as plain numbers (K, K)."""
        return self.matrix * (before @ after.T)


class LogMoves:
    """The same for scores that are logarithms. A step skips the forbidden moves.

    `sources` (P, K) lists, for each j, the states i from which it can be reached. P is 2 in a
    left-right model, however many states it has.
    """

    one, least = 0.0, LOWEST
    times, divide = np.add, np.subtract
    from_logs: Any = staticmethod(np.asarray)
    to_logs = from_logs
    ordinary = 1e3

    def __init__(self, matrix: Array) -> None:
        self.matrix, self.states = matrix, np.arange(len(matrix))
        self._dense = (most := most_sources(matrix)) == len(matrix)
        self.sources = np.argsort((matrix == 0) & (not self._dense), axis=0, kind="stable")[:most]
        self.mixing = bool(matrix.min() > RARE_MOVE)
        self.breadth = self.sources.size
        self._log_a = log(matrix[self.sources, self.states])[..., None]

    @staticmethod
    def sum(scores: Array) -> Array:
        if len(scores) != 2:
            return log_sum_exp(scores, axis=0)
        top = np.maximum(*scores)  # of two terms, only the smaller needs an exp
        gap = np.minimum(*scores) - np.maximum(top, LOWEST)
        return top + np.log1p(np.exp(np.maximum(gap, -40, out=gap), out=gap))

    @staticmethod
    def shares(scores: Array) -> Array:
        return PlainMoves.shares(relative(scores, axis=-2))

    def routes(self, scores: Array) -> Array:
        """scores[i] + ln a_ij for every move, (P, K, N): sources i first, then states j."""
        return (scores[:, None] if self._dense else scores.take(self.sources, axis=0)) + self._log_a

    def total(self, scores: Array) -> Array:
        """ln Σ_i exp(scores[i]) a_ij for each j, (K, N)."""
        if scores.size * len(self.sources) < 800:  # small: one call beats several
            return np.logaddexp.reduce(self.routes(scores), axis=0)
        if not self.mixing:
            return self.sum(self.routes(scores))
        # The leading state feeds every state, so whatever underflows beside it is negligible.
        top = scores.max(axis=0, initial=LOWEST)
        return log(self.matrix.T @ np.exp(scores - top)) + top

    def count(self, before: Array, after: Array) -> Array:
        counts = np.zeros_like(self.matrix)
        counts[self.sources, self.states] = np.exp(self.routes(before) + after).sum(axis=-1)
        return counts


class BestMoves(LogMoves):
    """Moves for the best path: a maximum takes the place of each sum."""

    @staticmethod
    def sum(scores: Array) -> Array:
        return np.maximum(scores[0], scores[1]) if len(scores) == 2 else np.maximum.reduce(scores)

    largest = sum

    def total(self, scores: Array) -> Array:
        return self.largest(self.routes(scores))

    def winners(self, won: Array) -> Array:
        """The first source that `won` (T, P - 1, K, N), or else the last source: (T, K, N)."""
        # This is argmax, which NumPy does slowly along a short axis. Each winner gets its lead over
        # the last source, so the largest lead belongs to the first winner.
        rising = np.maximum.accumulate(self.sources).astype(state_type(len(self.matrix)))[..., None]
        lead = won.view(np.uint8) * (rising[-1] - rising[:-1])
        return rising[-1] - lead.max(axis=1, initial=0)


Moves = PlainMoves | LogMoves


def levelled(moves: Moves, scores: Array) -> tuple[Array, Array]:
    """Scores (K, N) divided by their sums, unless those are 0, and the sums' logarithms."""
    sums = moves.sum(scores)
    return moves.divide(scores, np.maximum(sums, moves.least)), moves.to_logs(sums)


def state_type(n_states: int) -> np.dtype:
    """The smallest type of number that holds a state."""
    return np.min_scalar_type(n_states)


def most_sources(matrix: Array) -> int:
    """The largest number of moves that lead into one state."""
    return max(int(np.count_nonzero(matrix, axis=0).max()), 1)


def forgets(matrix: Array) -> bool:
    """Whether, after enough steps, the chain can be in any state, wherever it began."""
    reach = matrix > 0
    for _ in range(2 * len(matrix).bit_length()):  # K² steps are enough
        if reach.all():
            return True
        reach = reach.astype(float) @ reach > 0
    return False
