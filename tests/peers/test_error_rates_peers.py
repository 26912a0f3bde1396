"""Error rates against SciPy's distributions and quadrature."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

import patrec_core as pr


@given(st.integers(1, 60), st.floats(0.1, 8), st.floats(1.2, 30), st.floats(0.01, 0.99))
def test_spherical_classes_against_noncentral_chi_squared(d, distance, v, prior):
    first = pr.Gaussian(np.zeros(d), np.eye(d))
    second = pr.Gaussian(np.full(d, distance / d**0.5), v * np.eye(d))
    centre = distance / (v - 1)  # ω_1 is decided inside a sphere, this far behind its mean
    radius2 = v * centre**2 + v / (v - 1) * (d * np.log(v) + 2 * np.log(prior / (1 - prior)))
    expected = [stats.ncx2.sf(radius2, d, centre**2), stats.ncx2.cdf(radius2 / v, d, v * centre**2)]
    errors = pr.class_errors(first, second, [prior, 1 - prior])
    assert errors == pytest.approx(expected, rel=1e-8, abs=0)


@given(st.floats(-3, 3), st.floats(-3, 3), st.floats(-8, 1), st.floats(0.05, 0.95))
def test_near_parabolas_against_quadrature(m1, m2, power, prior):
    v1, v2 = 1 + 10**power, 0.25

    def share_called_second(x):
        rest = (x**2 - (x - m1) ** 2 / v1 - np.log(v1 * v2)) / 2 - np.log(prior / (1 - prior))
        half = np.sqrt(max(v2 * (m2**2 + 2 * (1 - v2) * rest), 0))
        low, high = pr.normal_cdf(np.array([m2 - half, m2 + half]) / (1 - v2))
        return (high - low) * np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)

    expected = integrate.quad(
        share_called_second, -9, 9, points=np.arange(-8, 8, 0.25), limit=500, epsabs=1e-9
    )[0]
    pair = pr.Gaussian([0, 0], np.eye(2)), pr.Gaussian([m1, m2], np.diag([v1, v2]))
    assert pr.class_errors(*pair, [prior, 1 - prior])[0] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("s", [0.1, 0.5, 0.8])
def test_chernoff_bound_against_its_integral(s):
    def integrand(x):
        return (0.7 * stats.norm.pdf(x)) ** (1 - s) * (0.3 * stats.norm.pdf(x, 1, 3)) ** s

    bound = pr.chernoff_bound(pr.Gaussian(0, 1), pr.Gaussian(1, 9), [0.7, 0.3], s)
    assert bound == pytest.approx(integrate.quad(integrand, -30, 30)[0])


@pytest.mark.parametrize(("errors", "n"), [(0, 10), (3, 150), (180, 760), (7, 7)])
def test_wilson_interval(errors, n):
    ours = pr.error_interval(errors, n)
    theirs = stats.binomtest(errors, n).proportion_ci(method="wilson")
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs))
