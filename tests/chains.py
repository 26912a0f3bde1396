"""Random chains, and slow, plain answers about them, to test the trellis against."""

import itertools

import numpy as np

from patrec_core.logspace import log

KINDS = ["dense", "sticky", "sparse", "ring", "left-right", "cycle"]


def random_chain(rng, K, kind):
    A = rng.random((K, K)) + 0.05
    start = rng.random(K) + 0.05
    if kind == "sticky":
        A += 2000 * np.eye(K)
    elif kind == "sparse":
        A *= (rng.random((K, K)) < 0.5) | np.roll(np.eye(K, dtype=bool), 1, axis=1)
    elif kind == "left-right":
        A, start = np.triu(np.tril(A, 1)) + 30 * np.eye(K), np.eye(K)[0]
    elif kind == "ring":
        A = 9 * np.eye(K) + np.roll(np.eye(K), 1, axis=1)
    elif kind == "cycle":
        A = np.roll(np.eye(K), 1, axis=1)
    return start / start.sum(), A / A.sum(axis=1, keepdims=True)


def score(paths, start, A, log_b):
    moves = log(A)[paths[:, :-1], paths[:, 1:]].sum(axis=1)
    return log(start)[paths[:, 0]] + moves + log_b[np.arange(len(log_b)), paths].sum(axis=1)


def every_path(start, A, log_b, end):
    paths = np.array(list(itertools.product(range(len(A)), repeat=len(log_b))))
    paths = paths if end is None else paths[np.isin(paths[:, -1], end)]
    return paths, score(paths, start, A, log_b)


def plain_tables(start, A, log_b, end=None):
    alpha, delta, beta = log_b.copy(), log_b.copy(), np.zeros_like(log_b)
    alpha[0] = delta[0] = log(start) + log_b[0]
    if end is not None:
        beta[-1] = log(np.isin(np.arange(len(A)), end) * 1.0)
    log_A = log(A)
    for t in range(1, len(log_b)):
        alpha[t] += np.logaddexp.reduce(alpha[t - 1] + log_A.T, axis=1)
        delta[t] += (delta[t - 1] + log_A.T).max(axis=1)
        beta[-t - 1] = np.logaddexp.reduce(log_A + log_b[-t] + beta[-t], axis=1)
    return alpha, beta, delta
