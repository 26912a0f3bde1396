"""Gibbs sampling of the hidden path of an HMM and, when they are unknown, of its parameters."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks, progress, symbols, trellis
from .checks import Array, Seed
from .logspace import log
from .symbols import DNA, UNKNOWN, Alphabet
from .trellis import arguments

UPDATES = ("path", "site")


@dataclass(frozen=True)
class GibbsDraws:
    """The parameters, and then the path, that each of n sweeps drew.

    `start` is (n, K), `transitions` (n, K, K), `emissions` (n, K, m) and `paths` (n, T).
    `log_joint` (n,) is ln P(path, sequence) under that sweep's parameters.
    """

    start: Array
    transitions: Array
    emissions: Array
    paths: Array
    log_joint: Array


def single_site_sweep(
    path: Array, start: Array, transitions: Array, log_b: Array, rng: np.random.Generator
) -> Array:
    """Redraw each state of `path` (T,) given its neighbours: P(k) ∝ a_before,k b_k(x_t) a_k,after.

    States two apart are not neighbours, so all the even places are drawn at once, then the odd.
    """
    path, log_a = path.copy(), log(transitions)
    for places in slice(0, None, 2), slice(1, None, 2):
        arrive = np.vstack([log(start), log_a[path[:-1]]])
        leave = np.vstack([log_a.T[path[1:]], np.zeros(len(start))])
        scores = (arrive + log_b + leave)[places]
        # Add Gumbel noise to logarithms, and each is the largest with just the right probability.
        path[places] = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
    return path


def gibbs_paths(
    start: ArrayLike,
    transitions: ArrayLike,
    log_likelihoods: ArrayLike,
    sweeps: int,
    update: str = "path",
    first: ArrayLike | None = None,
    seed: Seed = 0,
) -> Array:
    """The path after each of `sweeps` sweeps, (sweeps, T), for a model with known parameters.

    `start` is (K,), `transitions` (K, K) and `log_likelihoods` (T, K), as in `trellis`.
    With `update` "path", each sweep draws a whole path, independently of the one before.
    With "site", it redraws one state at a time, from the path `first` (by default Viterbi's).
    Forbidden transitions can wall off some paths from single-site updates for ever.
    """
    sweeps, rng = checks.count(sweeps, "sweeps"), np.random.default_rng(seed)
    start, transitions = arguments.chain(start, transitions)
    log_b = arguments.likelihood_table(log_likelihoods, len(start))
    if _whole_paths(update):
        return trellis.sample_paths(start, transitions, log_b, n=sweeps, seed=rng)

    if first is None:
        first = trellis.viterbi(start, transitions, log_b).states
    path = symbols.encode(first, len(start), "first")
    if len(path) != len(log_b):
        raise ValueError(f"first has {len(path)} states, but there are {len(log_b)} steps")
    if (blocked := np.isneginf(_log_terms(path, start, transitions, log_b))).any():
        raise ValueError(f"first is impossible at position {blocked.argmax()} (counting from 0)")
    log_b = log_b - log_b.max(axis=1, keepdims=True)  # or a wild step would round the moves away
    paths = np.empty((sweeps, len(path)), np.intp)
    for sweep in progress.track(range(sweeps), "Gibbs sampling"):
        paths[sweep] = path = single_site_sweep(path, start, transitions, log_b, rng)
    return paths


def draw_parameters(
    path: Array, codes: Array, prior: list[Array], rng: np.random.Generator
) -> list[Array]:
    """Draw the start (1, K), transition (K, K) and emission (K, m) tables, given the path.

    Each row is Dirichlet, with the row's `prior` pseudocounts plus its counts along the path.
    """
    starts, moves, emitted = (table.copy() for table in prior)
    known = codes != UNKNOWN
    starts[0, path[0]] += 1
    np.add.at(moves, (path[:-1], path[1:]), 1)
    np.add.at(emitted, (path[known], codes[known]), 1)
    return [np.array([rng.dirichlet(row) for row in table]) for table in (starts, moves, emitted)]


def gibbs_hmm(
    sequence: ArrayLike,
    n_states: int,
    sweeps: int,
    alphabet: Alphabet = DNA,
    update: str = "path",
    pseudocount: float = 1.0,
    stay: float = 0.0,
    seed: Seed = 0,
) -> GibbsDraws:
    """Learn an HMM from one unlabelled `sequence`, by drawing parameters and paths in turn.

    The prior gives `pseudocount` to every entry of every table, and `stay` more to each a_ii.
    The first path is drawn from that prior. `update` is "path" or "site", as in `gibbs_paths`.
    The states have no names, so two runs, or two parts of one run, may number them differently.
    """
    K, m = checks.count(n_states, "n_states"), symbols.size(alphabet)
    codes, rng = symbols.encode(sequence, alphabet), np.random.default_rng(seed)
    if checks.non_negative(pseudocount, "pseudocount", ndim=0) == 0:
        raise ValueError("pseudocount must be above 0, or an unused state has no distribution")
    prior = [np.full(shape, float(pseudocount)) for shape in ((1, K), (K, K), (K, m))]
    prior[1] += checks.non_negative(stay, "stay", ndim=0) * np.eye(K)
    usual = prior[1] / prior[1].sum(axis=1, keepdims=True)
    path = trellis.sample_paths(np.full(K, 1 / K), usual, np.zeros((len(codes), K)), seed=rng)[0]

    whole, draws = _whole_paths(update), []
    for _ in progress.track(range(checks.count(sweeps, "sweeps")), "Gibbs sampling"):
        (start,), transitions, emissions = draw_parameters(path, codes, prior, rng)
        log_b = np.vstack([log(emissions.T), np.zeros(K)])[codes]  # an unknown base is no evidence
        if whole:
            path = trellis.sample_paths(start, transitions, log_b, seed=rng)[0]
        else:
            path = single_site_sweep(path, start, transitions, log_b, rng)
        log_joint = _log_terms(path, start, transitions, log_b).sum()
        draws.append((start, transitions, emissions, path, log_joint))
    return GibbsDraws(*map(checks.frozen, zip(*draws)))


def _whole_paths(update: str) -> bool:
    if update not in UPDATES:
        raise ValueError(f'update must be "path" or "site", not {update!r}')
    return update == "path"


def _log_terms(path: Array, start: Array, transitions: Array, log_b: Array) -> Array:
    """What each step adds to ln P(path, observations), (T,)."""
    moves = np.append(start[path[0]], transitions[path[:-1], path[1:]])
    return log(moves) + log_b[np.arange(len(path)), path]
