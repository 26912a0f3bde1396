"""HMMs against hmmlearn, and against listing every path of random small models."""

import itertools

import numpy as np
import pytest
from hmmlearn import hmm
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import logsumexp

import patrec_core as pr
from patrec_core.logspace import log

EXACT = {"init_params": "", "tol": -np.inf}


def with_chain(peer, model):
    peer.startprob_, peer.transmat_ = model.start.copy(), model.transitions.copy()
    return peer


def test_discrete_baum_welch():
    rng = np.random.default_rng(0)
    sequences = [rng.integers(4, size=n) for n in (5, 400, 60, 1)]
    model = pr.HMM.fit(sequences, 3, "full", max_iter=6, tol=0)
    peer = with_chain(hmm.CategoricalHMM(3, n_iter=6, **EXACT), model.steps[0])
    peer.emissionprob_ = np.array([e.probabilities for e in model.steps[0].emissions])
    peer.fit(np.concatenate(sequences)[:, None], [len(x) for x in sequences])
    assert_allclose(model.history[:-1], peer.monitor_.history)
    assert_allclose(model.start, peer.startprob_, atol=1e-9)
    assert_allclose(model.transitions, peer.transmat_)
    assert_allclose([e.probabilities for e in model.emissions], peer.emissionprob_)


@pytest.fixture(scope="module")
def sevens():
    spoken = pr.datasets.spoken_digits()
    return [spoken.recordings[i] for i in np.flatnonzero(spoken.digit == 7)[:30]]


@pytest.mark.parametrize("covariance", ["diag", "full"])
@pytest.mark.parametrize("topology", ["left-right", "full"])
def test_gaussian_baum_welch_and_decoding(sevens, covariance, topology):
    model = pr.HMM.fit(sevens, 4, topology, covariance, max_iter=5, tol=0)
    first, data = model.steps[0], (np.vstack(sevens), [len(x) for x in sevens])
    peer = hmm.GaussianHMM(4, covariance, covars_prior=0, covars_weight=0, n_iter=5, **EXACT)
    peer.means_ = np.array([e.mean for e in first.emissions])
    peer.covars_ = [e.cov if covariance == "full" else e.cov.diagonal() for e in first.emissions]
    with_chain(peer, first).fit(*data)
    assert_allclose(model.history[:-1], peer.monitor_.history)
    assert_allclose([e.cov for e in model.emissions], peer.covars_, atol=1e-6)
    assert_allclose(np.vstack(model.posterior_all(sevens)), peer.predict_proba(*data), atol=1e-7)
    assert_array_equal(
        np.hstack([p.states for p in model.viterbi_all(sevens)]), peer.predict(*data)
    )


def test_one_iteration_with_mixtures(sevens):
    model = pr.HMM.fit(sevens, 3, n_components=2, max_iter=1)

    def each(which, part):
        return np.array([[part(g) for g in e.components] for e in which.emissions])

    first = model.steps[0]
    peer = with_chain(hmm.GMMHMM(3, 2, n_iter=1, params="stmw", **EXACT), first)
    peer.weights_ = np.array([e.weights for e in first.emissions])
    peer.means_, peer.covars_ = each(first, lambda g: g.mean), each(first, lambda g: np.diag(g.cov))
    peer.fit(np.vstack(sevens), [len(x) for x in sevens])
    assert_allclose(model.history[0], peer.monitor_.history[0])
    assert_allclose([e.weights for e in model.emissions], peer.weights_)
    assert_allclose(each(model, lambda g: g.mean), peer.means_, atol=1e-8)


@given(st.integers(0, 10**6), st.integers(1, 4), st.integers(1, 5))
def test_random_models_with_zeros_equal_listing_all_paths(seed, K, T):
    rng = np.random.default_rng(seed)

    def rows(n, m):
        table = rng.random((n, m)) * (rng.random((n, m)) < 0.7)
        table[np.arange(n), rng.integers(m, size=n)] += 0.1
        return table / table.sum(axis=1, keepdims=True)

    start, A, B, x = rows(1, K)[0], rows(K, K), rows(K, 3), rng.integers(3, size=T)
    model = pr.HMM(start, A, [pr.Categorical(row) for row in B])
    paths = np.array(list(itertools.product(range(K), repeat=T)))
    p = start[paths[:, 0]] * A[paths[:, :-1], paths[:, 1:]].prod(axis=1) * B[paths, x].prod(axis=1)
    assert_allclose(model.log_pdf([x]), logsumexp(log(p)), atol=1e-12)
    if p.any():
        assert np.exp(model.viterbi(x).log_prob) == pytest.approx(p.max())
        assert_allclose(model.posterior(x), np.tensordot(p / p.sum(), np.eye(K)[paths], 1))
    else:
        with pytest.raises(ValueError, match="impossible"):
            model.viterbi(x)
