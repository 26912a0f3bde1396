"""Gaussians and their classifiers against SciPy and scikit-learn."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

import patrec_core as pr

Bayes = pr.BayesClassifier


@given(seed=st.integers(0, 1000), d=st.integers(1, 12))
def test_log_pdf_agrees_with_scipy(seed, d):
    rng = np.random.default_rng(seed)
    root, mean, X = rng.normal(size=(d, d + 2)), rng.normal(size=d), rng.normal(0, 30, (9, d))
    expected = multivariate_normal(mean, root @ root.T).logpdf(X)
    assert_allclose(pr.Gaussian(mean, root @ root.T).log_pdf(X), expected)


@pytest.mark.parametrize(
    "fit, peer",
    [
        (Bayes.fit, QuadraticDiscriminantAnalysis()),
        (Bayes.fit_shared, LinearDiscriminantAnalysis(solver="lsqr")),
        (partial(Bayes.fit_gaussians, covariance="diag"), GaussianNB(var_smoothing=0)),
    ],
)
def test_posteriors_agree_with_scikit_learn(fit, peer):
    iris = pr.datasets.iris()
    X, y = iris.X[20:140], iris.y[20:140]  # classes of unequal size
    assert_allclose(fit(X, y).posterior(iris.X), peer.fit(X, y).predict_proba(iris.X), atol=1e-10)


@given(seed=st.integers(0, 1000), n=st.integers(1, 12), shared=st.booleans())
def test_shrunk_decisions_ignore_units_and_origin_on_degenerate_data(seed, n, shared):
    rng = np.random.default_rng(seed)
    y, X = np.arange(3 * n) % 3, rng.normal(size=(3 * n, 6))
    X[:, 0], X[:, 1], X[:, 2] = 7, y, 2 * X[:, 3]
    new, units, origin = rng.normal(size=(20, 6)), 10 ** rng.uniform(-9, 9, 6), rng.normal(0, 99, 6)
    fit = partial(Bayes.fit_shared if shared else Bayes.fit_gaussians, shrinkage=0.2)
    moved = fit((X + origin) * units, y).posterior((new + origin) * units)
    assert_allclose(moved, fit(X, y).posterior(new), atol=1e-8)
