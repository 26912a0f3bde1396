"""The questions that the trellis answers. The package describes their common arguments."""

from collections.abc import Callable
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import Array, Seed
from ..logspace import log
from . import paths, recursions, sums
from .arguments import LogLikelihoods
from .batch import Batch, Likelihoods
from .blocks import pieces
from .moves import BestMoves, LogMoves
from .sweep import Sweep, into

WILD = -1e8  # a log-likelihood that would round away the digits of the others


class BestPath(NamedTuple):
    """The most probable `states` (T,), and `log_prob`, ln P(states, observations)."""

    states: Array
    log_prob: float


class ViterbiTable(NamedTuple):
    """`scores` (T, K), ln δ_t(j); and `back` (T, K), the state before j, or -1 if there is none."""

    scores: Array
    back: Array


class Expected(NamedTuple):
    """What the E step of Baum-Welch expects of the hidden states.

    `log_likelihood` (N,) is ln P(x) of each sequence, and `posterior` (T, K) is γ. `starts` (K,)
    and `transitions` (K, K) are expected counts, summed over the sequences.
    """

    log_likelihood: Array
    posterior: Array
    starts: Array
    transitions: Array


def log_likelihood(
    start: ArrayLike,
    transitions: ArrayLike,
    log_likelihoods: LogLikelihoods,
    end: ArrayLike | None = None,
    lengths: ArrayLike | None = None,
) -> Array:
    """ln P(x) of each sequence, (N,): the sum over all paths. It is -inf if there is no path."""
    return sums.over_paths(Batch(start, transitions, log_likelihoods, end, lengths)).log_probs()


def forward(
    start: ArrayLike,
    transitions: ArrayLike,
    log_likelihoods: LogLikelihoods,
) -> Array:
    """ln α_t(j) = ln P(x_1..x_t, state j at step t) for one sequence, (T, K)."""
    return _in_logs(Batch(start, transitions, log_likelihoods, None, None), recursions.forward)


def backward(
    start: ArrayLike,
    transitions: ArrayLike,
    log_likelihoods: LogLikelihoods,
    end: ArrayLike | None = None,
) -> Array:
    """ln β_t(i) = ln P(x_(t+1)..x_T, an allowed end | state i at step t), (T, K)."""
    batch = Batch(start, transitions, log_likelihoods, end, None)
    beta = _in_logs(batch, recursions.backward)
    beta[-1] = log(batch.end * 1.0)
    return beta


def posterior(
    start: ArrayLike,
    transitions: ArrayLike,
    log_likelihoods: LogLikelihoods,
    end: ArrayLike | None = None,
    lengths: ArrayLike | None = None,
) -> Array:
    """γ_t(i) = P(state i at step t | the whole sequence), (T, K)."""
    batch = _for_decoding(start, transitions, log_likelihoods, end, lengths)
    sweep, gamma, beta = sums.both_ways(batch)
    for piece in pieces(len(gamma), gamma[0].size):  # γ takes the place of α
        gamma[piece] = recursions.state_shares(gamma[piece], sweep.moves, beta[piece])
    return batch.blocks.unpack(gamma).T


def expected_counts(
    start: ArrayLike,
    transitions: ArrayLike,
    log_likelihoods: LogLikelihoods,
    end: ArrayLike | None = None,
    lengths: ArrayLike | None = None,
) -> Expected:
    """The posterior, and how often each start and each transition is expected to have been used."""
    return expect(_for_decoding(start, transitions, log_likelihoods, end, lengths))


def expect(batch: Batch) -> Expected:
    """`expected_counts` for a `batch`, which training lays out once and then reloads."""
    sweep, alpha, beta = sums.both_ways(batch)
    alpha, beta = batch.blocks.unpack(alpha), batch.blocks.unpack(beta)
    first, moves = batch.blocks.first, sweep.moves
    is_last = np.zeros(batch.blocks.total - 1, bool)
    is_last[first[1:] - 1] = True
    counts = np.zeros(batch.transitions.shape)
    for t in pieces(len(is_last), len(counts)):
        b_next = sweep.b.table.take(batch.codes[1:][t], axis=1)
        counts += recursions.move_counts(
            alpha[:, :-1][:, t], moves, b_next, beta[:, 1:][:, t], is_last[t]
        )
    gamma = recursions.state_shares(alpha, moves, beta)
    return Expected(sweep.log_probs(), gamma.T, gamma[:, first].sum(axis=1), counts)


def viterbi(
    start: ArrayLike,
    transitions: ArrayLike,
    log_likelihoods: LogLikelihoods,
    end: ArrayLike | None = None,
) -> BestPath:
    """The most probable path of one sequence. Ties go to the lower state, or as rounding falls."""
    return viterbi_all(start, transitions, log_likelihoods, end)[0]


def viterbi_all(
    start: ArrayLike,
    transitions: ArrayLike,
    log_likelihoods: LogLikelihoods,
    end: ArrayLike | None = None,
    lengths: ArrayLike | None = None,
) -> list[BestPath]:
    """The most probable path of each sequence."""
    batch = _for_decoding(start, transitions, log_likelihoods, end, lengths)
    states, log_probs = paths.best(batch)
    pairs = zip(split(states, batch.blocks.lengths), log_probs.tolist())
    return list(map(tuple.__new__, repeat(BestPath), pairs))  # twice as quick as calling BestPath


def viterbi_table(
    start: ArrayLike,
    transitions: ArrayLike,
    log_likelihoods: LogLikelihoods,
) -> ViterbiTable:
    """The scores and back-pointers that Viterbi's algorithm fills in for one sequence."""
    batch = Batch(start, transitions, log_likelihoods, None, None)
    delta, back = batch.new_tables(2)
    b = Likelihoods(batch, BestMoves(batch.transitions))
    scores = Sweep(b, recursions.best_scores, into(delta, back)).restored(delta)
    back = np.roll(batch.blocks.unpack(back).T.astype(np.intp), 1, axis=0)
    back[0] = back[np.isneginf(scores)] = -1
    return ViterbiTable(scores, back)


def sample_paths(
    start: ArrayLike,
    transitions: ArrayLike,
    log_likelihoods: LogLikelihoods,
    end: ArrayLike | None = None,
    lengths: ArrayLike | None = None,
    *,
    n: int = 1,
    seed: Seed = 0,
) -> Array:
    """`n` independent paths from P(path | observations), (n, T)."""
    n, rng = checks.count(n, "n"), np.random.default_rng(seed)
    return paths.sampled(_for_decoding(start, transitions, log_likelihoods, end, lengths), n, rng)


def split(rows: Array, lengths: ArrayLike) -> list[Array]:
    """Cut `rows`, which holds sequences end to end, into one array for each."""
    ends = np.cumsum(lengths).tolist()
    return [rows[begin:end] for begin, end in zip([0, *ends], ends)]


def _in_logs(batch: Batch, recursion: Callable) -> Array:
    table, b = batch.new_tables(1)[0], Likelihoods(batch, LogMoves(batch.transitions))
    return Sweep(b, recursion, into(table)).restored(table)


def _for_decoding(
    start: ArrayLike,
    transitions: ArrayLike,
    log_likelihoods: LogLikelihoods,
    end: ArrayLike | None,
    lengths: ArrayLike | None,
) -> Batch:
    """A batch in which a wild observation is measured against the states that paths can be in."""
    batch = Batch(start, transitions, log_likelihoods, end, lengths)
    if not ((batch.table < WILD) & (batch.table > -np.inf)).any():
        return batch
    log_b = np.where(sums.possible_states(batch), batch.table.T[batch.codes], -np.inf)
    return Batch(start, transitions, log_b, end, lengths)
