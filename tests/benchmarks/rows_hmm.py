"""Scoring, decoding and posteriors of discrete HMMs, against hmmlearn."""

import numpy as np
from hmmlearn.hmm import CategoricalHMM
from numpy.testing import assert_allclose

import patrec_core as pr
from benchmarks.comparison import Comparison


def random_model(n_states):
    """Its states last about ten steps."""
    rng = np.random.default_rng(n_states)
    start = rng.dirichlet(np.ones(n_states))
    transitions = 0.9 * np.eye(n_states) + 0.1 * rng.dirichlet(np.ones(n_states), n_states)
    return start, transitions, rng.dirichlet(np.full(4, 2.0), n_states)


# Like islands in DNA: long stays and weak evidence, so the chain is slow to forget.
TABLES = [[0.29, 0.21, 0.21, 0.29], [0.17, 0.33, 0.33, 0.17]]
ISLANDS = [0.5, 0.5], [[0.9999, 0.0001], [0.001, 0.999]], TABLES
ONE_CHANGE = [1, 0], [[1 - 2e-6, 2e-6], [0, 1]], TABLES  # never forgets


def three_tasks(data, model, sequences_of, target):
    start, transitions, tables = (np.array(part, float) for part in model)
    n_states = len(start)
    ours = pr.HMM(start, transitions, [pr.Categorical(row) for row in tables])
    peer = CategoricalHMM(n_states, n_features=4, implementation="scaling")
    peer.startprob_, peer.transmat_, peer.emissionprob_ = start, transitions, tables
    sequences = sequences_of(ours)
    X, lengths = np.concatenate(sequences)[:, None], [len(x) for x in sequences]

    def same_paths(mine, theirs):
        """Discrete paths can tie, so it is their probabilities that must agree."""
        total = 0.0
        for x, (states, log_prob) in zip(sequences, mine):
            moves = np.log(ours.transitions[states[:-1], states[1:]]).sum()
            emitted = np.log(peer.emissionprob_[states, x]).sum()
            assert_allclose(np.log(ours.start[states[0]]) + moves + emitted, log_prob, rtol=1e-9)
            total += log_prob
        assert_allclose(total, theirs[0], rtol=1e-9)

    def row(task, *work):
        return Comparison(f"{task}, {data}, {n_states} states", "hmmlearn", target, *work)

    yield row(
        "Viterbi", lambda: ours.viterbi_all(sequences), lambda: peer.decode(X, lengths), same_paths
    )
    yield row(
        "Forward",
        lambda: ours.log_pdf(sequences),
        lambda: peer.score(X, lengths),
        lambda mine, theirs: assert_allclose(mine.sum(), theirs, rtol=1e-9),
    )
    yield row(
        "Posterior",
        lambda: ours.posterior_all(sequences),
        lambda: peer.predict_proba(X, lengths),
        lambda mine, theirs: assert_allclose(np.vstack(mine), theirs, atol=1e-6),
    )


def short(n):
    """n sequences of 20 to 100 symbols."""
    lengths = np.random.default_rng(0).integers(20, 101, n)
    return lambda model: [x[:length] for x, length in zip(model.sample(n, length=100), lengths)]


def long(length):
    return lambda model: model.sample(1, length=length)


def comparisons():
    yield from three_tasks("1,000 short sequences", random_model(4), short(1000), 2)
    yield from three_tasks("10,000 short sequences", random_model(4), short(10_000), None)
    yield from three_tasks("10^6 symbols", random_model(2), long(10**6), 1)
    yield from three_tasks("10^6 symbols with long stays", ISLANDS, long(10**6), 1)
    yield from three_tasks("10^6 symbols, left-right", ONE_CHANGE, long(10**6), 1)
    yield from three_tasks("10^7 symbols", random_model(2), long(10**7), None)
    yield from three_tasks("10^6 symbols", random_model(8), long(10**6), None)
