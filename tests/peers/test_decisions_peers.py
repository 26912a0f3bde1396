"""Confusion measures, ROC curves and decision rules against scikit-learn and SciPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, special, stats
from sklearn import metrics

import patrec_core as pr

seeds = st.integers(0, 10_000)


@given(seeds)
def test_every_confusion_measure(seed):
    rng = np.random.default_rng(seed)
    y, called = rng.random(200) < 0.3, rng.random(200) < 0.6
    _, fpr, fnr, _ = metrics.confusion_matrix(y, called, normalize="true").ravel()
    expected = dict.fromkeys(["sensitivity", "recall", "power"], metrics.recall_score(y, called))
    expected |= {
        "specificity": metrics.recall_score(~y, ~called),
        "false_positive_rate": fpr,
        "false_negative_rate": fnr,
        "precision": metrics.precision_score(y, called),
        "negative_predictive_value": metrics.precision_score(~y, ~called),
        "accuracy": metrics.accuracy_score(y, called),
        "f_measure": metrics.f1_score(y, called),
    }
    counts = pr.confusion(y, called)
    measures = [name for name, value in vars(pr.Confusion).items() if isinstance(value, property)]
    assert {name: getattr(counts, name) for name in measures} == pytest.approx(expected)


def test_confusion_matrix():
    y, called = np.random.default_rng(0).choice(list("abc"), (2, 300))
    expected = metrics.confusion_matrix(y, called, labels=list("cab"))
    assert np.array_equal(pr.confusion_matrix(y, called, list("cab")), expected)


@given(seeds, st.integers(0, 3))
def test_roc_with_ties(seed, decimals):
    y = np.arange(200) % 3 == 0
    scores = np.random.default_rng(seed).normal(y).round(decimals)
    roc = pr.roc_curve(y, scores)
    expected = metrics.roc_curve(y, scores, drop_intermediate=False)
    np.testing.assert_allclose([roc.fpr, roc.tpr, roc.thresholds], expected)
    assert roc.auc == pytest.approx(metrics.roc_auc_score(y, scores))


def test_normal_cdf_far_into_the_tail():
    z = np.linspace(-37, 9, 200)
    np.testing.assert_allclose(pr.normal_cdf(z), special.ndtr(z), rtol=1e-12)


@given(st.floats(-4, 4), st.floats(0.3, 3), st.floats(0, 1))
def test_the_error_is_the_area_under_the_lower_curve(mean, sd, prior):
    pair, priors = (pr.Gaussian(0, 1), pr.Gaussian(mean, sd**2)), [prior, 1 - prior]
    errors = pr.gaussian_cuts(*pair, pr.ratio_threshold(priors)).errors(*pair)
    x = np.linspace(-10, 10, 40_001)
    lower = np.minimum(prior * stats.norm.pdf(x), (1 - prior) * stats.norm.pdf(x, mean, sd))
    assert np.dot(priors, errors) == pytest.approx(np.trapezoid(lower, x), abs=1e-6)


@given(seeds, st.floats(0, 1))
def test_randomised_rule_solves_the_linear_programme(seed, limit):
    counts = np.random.default_rng(seed).multinomial(12, np.full(8, 1 / 8), size=2)
    first, second = counts / 12  # with zeros and tied ratios
    best = optimize.linprog(-first, A_ub=[second], b_ub=[limit], bounds=(0, 1))
    false_alarms, misses = pr.neyman_pearson_discrete(first, second, limit).errors
    assert false_alarms == pytest.approx(1 + best.fun, abs=1e-6)
    assert misses <= limit + 1e-12


@pytest.mark.parametrize("mean, sd", [(2, 2), (1, 0.5), (0, 3)])
def test_two_cuts_agree_with_the_best_rule_on_a_fine_grid(mean, sd):
    pair = pr.Gaussian(0, 1), pr.Gaussian(mean, sd**2)
    edges = np.linspace(-25, 25, 50_001)
    masses = np.diff(stats.norm.cdf(edges)), np.diff(stats.norm.cdf(edges, mean, sd))
    binned = pr.neyman_pearson_discrete(*masses, 0.2)
    threshold, rule = pr.neyman_pearson(*pair, 0.2)
    assert len(rule.cuts) == 2 and threshold == pytest.approx(binned.threshold, rel=0.005)
    assert rule.errors(*pair) == pytest.approx(binned.errors, abs=1e-6)
