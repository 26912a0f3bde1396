"""Mixtures and k-means against scikit-learn, and their laws on random data."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.mixture import GaussianMixture

import patrec_core as pr

IRIS = pr.datasets.iris().X


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("form", ["full", "diag", "spherical"])
def test_em_follows_scikit_learn(form):
    means, variances = IRIS[::50], IRIS.var(axis=0)
    precision = {"full": np.diag(1 / variances), "diag": 1 / variances}
    peer = GaussianMixture(
        3,
        covariance_type=form,
        tol=0,
        reg_covar=0,
        max_iter=15,
        weights_init=np.full(3, 1 / 3),
        means_init=means,
        precisions_init=np.array([precision.get(form, 1 / variances.mean())] * 3),
    ).fit(IRIS)
    ours = pr.GaussianMixture.fit(IRIS, 3, covariance=form, means=means, max_iter=15, tol=0)
    assert ours.log_pdf(IRIS) == pytest.approx(peer.score_samples(IRIS))
    assert ours.responsibilities(IRIS) == pytest.approx(peer.predict_proba(IRIS))
    assert ours.bic(IRIS) == pytest.approx(peer.bic(IRIS))


def test_kmeans_finds_the_same_clusters():
    peer = KMeans(3, n_init=20, random_state=0).fit(IRIS)
    assert pr.kmeans(IRIS, 3).scatter == pytest.approx(peer.inertia_)


@given(
    st.integers(0, 10**6), st.integers(1, 5), st.integers(1, 4), st.sampled_from(["full", "diag"])
)
def test_history_rises_and_units_do_not_matter(seed, d, K, form):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((25, d)) ** 3  # outliers make components collapse
    moved = (X + 100 * rng.standard_normal(d)) * 10 ** rng.uniform(-9, 9, d)
    first, second = (pr.GaussianMixture.fit(data, K, covariance=form) for data in (X, moved))
    assert np.diff(first.history).min() > -1e-6
    assert second.responsibilities(moved) == pytest.approx(first.responsibilities(X), abs=1e-5)
