"""The Gaussian classifier against scikit-learn's quadratic discriminant analysis."""

from functools import partial

import numpy as np
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

import patrec_core as pr
from benchmarks.comparison import Comparison


def ours(X, y):
    return pr.BayesClassifier.fit(X, y).posterior(X)


def peer(X, y):
    """The eigen solver is the faster one when samples far outnumber features."""
    return QuadraticDiscriminantAnalysis(solver="eigen").fit(X, y).predict_proba(X)


def comparisons():
    for n, d in (10**3, 10), (10**6, 10), (10**7, 2):
        rng = np.random.default_rng(0)
        y = rng.integers(3, size=n)
        X = rng.standard_normal((n, d)) * (1 + y[:, None] / 2) + y[:, None]
        yield Comparison(
            work=f"Gaussian classifier, fit and posterior: {n:,} rows, {d} features, 3 classes",
            peer_name="scikit-learn",
            target=2,
            ours=partial(ours, X, y),
            peer=partial(peer, X, y),
            check=partial(np.testing.assert_allclose, atol=1e-9),
        )
