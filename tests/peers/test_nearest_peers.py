"""The distance rules against scikit-learn."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid

import patrec_core as pr

CELLS = pr.datasets.cells()
X, y, UNKNOWN = CELLS.X[::2], CELLS.y[::2], CELLS.X[1::2]


def test_nearest_mean():
    expected = NearestCentroid().fit(X, y).predict(UNKNOWN)
    np.testing.assert_array_equal(pr.nearest_mean(X, y, UNKNOWN), expected)


@pytest.mark.parametrize("k", [1, 4, 15])
def test_nearest_neighbours(k):
    ours, peer = pr.NearestNeighbours.fit(X, y, k), KNeighborsClassifier(k).fit(X, y)
    np.testing.assert_allclose(ours.votes(UNKNOWN) / k, peer.predict_proba(UNKNOWN))
    np.testing.assert_array_equal(ours.predict(UNKNOWN), peer.predict(UNKNOWN))
