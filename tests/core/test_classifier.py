"""The Bayes classifier, and testing it on held-out samples."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import patrec_core as pr

Bayes = pr.BayesClassifier
IRIS = pr.datasets.iris()
PAIR = [pr.Gaussian(0, 1), pr.Gaussian(2, 1)]
REJECT = [[0, 1], [1, 0], [0.2, 0.2]]


@pytest.mark.parametrize("fit", [Bayes.fit, Bayes.fit_gaussians, Bayes.fit_shared])
def test_iris_has_three_training_errors(fit):
    assert (fit(IRIS.X, IRIS.y).predict(IRIS.X) != IRIS.y).sum() == 3


def test_vowels_of_new_speakers():
    vowels = pr.datasets.vowels()
    X, odd = np.c_[vowels["f1"], vowels["f2"]], vowels.X[:, 0] % 2 == 1
    right = Bayes.fit(X[odd], vowels.y[odd]).predict(X[~odd]) == vowels.y[~odd]
    assert (right.sum(), len(right)) == (580, 760)


def test_losses_move_the_cut():
    assert Bayes(PAIR, [0.9, 0.1]).predict([2.09861, 2.09862]).tolist() == [0, 1]
    assert Bayes(PAIR, [0.9, 0.1], [[0, 6], [1, 0]]).predict([1.20273, 1.20274]).tolist() == [0, 1]


def test_rejection_by_row_number_and_by_name():
    assert Bayes(PAIR, [0.5, 0.5], REJECT).predict([-1, 1, 3]).tolist() == [0, 2, 1]
    named = Bayes.fit([-1, 1, 1, 3], [1, 1, 2, 2], loss=REJECT, actions=[1, 2, -1])
    assert named.predict([-1, 1, 3]).tolist() == [1, -1, 2]


def test_priors_of_zero_identical_classes_and_far_points():
    assert Bayes(PAIR, [0, 1]).predict([-1000]).tolist() == [1]
    assert_allclose(Bayes([PAIR[0]] * 3, [0.2, 0.5, 0.3]).posterior([500]), [[0.2, 0.5, 0.3]])
    three = Bayes(
        [pr.Gaussian(mean, np.eye(2)) for mean in ([-1, 0], [1, 0], [0, -1])], [0.2, 0.3, 0.5]
    )
    assert_allclose(three.posterior([0, 1000]), [[0.4, 0.6, 0]])


@pytest.mark.parametrize(
    "fit", [Bayes.fit, Bayes.fit_shared, partial(Bayes.fit_gaussians, shrinkage=0.3)]
)
def test_units_and_origin_do_not_matter(fit):
    moved = IRIS.X * [1e-20, -1, 1e20, 1] + [0, 0, 0, 1e8]
    expected = fit(IRIS.X, IRIS.y).posterior(IRIS.X)
    assert_allclose(fit(moved, IRIS.y).posterior(moved), expected, atol=1e-6)


@pytest.mark.parametrize("fit", [Bayes.fit_gaussians, Bayes.fit_shared])
def test_constant_pixels_are_refused_and_shrinkage_cures_them_in_any_units(fit):
    digits = pr.datasets.digits()
    with pytest.raises(ValueError, match="column 0 of X is constant"):
        fit(digits.X, digits.y)
    moved = digits.X * np.geomspace(1e-6, 1e6, 64) + 3
    plain, other = (
        fit(X[::2], digits.y[::2], shrinkage=0.1).predict(X[1::2]) for X in (digits.X, moved)
    )
    assert_array_equal(plain, other)
    assert np.mean(plain == digits.y[1::2]) > 0.93


def test_fewer_samples_than_features():
    leukaemia = pr.datasets.leukaemia()
    X, y = leukaemia.X[:, ::20], leukaemia.y
    with pytest.raises(ValueError, match=r"class 'ALL'.*too few samples \(27\)"):
        Bayes.fit(X, y)
    assert pr.cross_validate(X, y, partial(Bayes.fit_shared, shrinkage=0.5)).accuracy > 0.8


def test_strings_of_unequal_length():
    X, y = ["CGCG", "ATATAT", "GCGCGCG", "TTAT", "CCG", "AAT"], ["+", "-"] * 3
    fit = partial(Bayes.fit, density=pr.MarkovChain.fit)
    assert fit(X, y).predict(["TATA", "GCG"]).tolist() == ["-", "+"]
    assert pr.cross_validate(X, y, fit, folds=3).predictions.tolist() == y
    train, test, _, _ = pr.hold_out(X, y)
    assert sorted(train + test) == sorted(X)


def test_a_million_samples():
    X = np.concatenate([PAIR[0].sample(900_000, 1), PAIR[1].sample(100_000, 2)])
    y = np.arange(10**6) >= 900_000
    model = Bayes.fit(X, y)
    assert_allclose(model.priors, [0.9, 0.1])
    assert np.mean(model.predict(X) != y) == pytest.approx(0.0701, abs=0.001)


def test_hold_out_is_stratified_and_keeps_samples_with_their_labels():
    y = np.repeat(["a", "b", "c"], [80, 20, 2])
    train, test, y_train, y_test = pr.hold_out(np.arange(102), y, test_share=0.1)
    assert y_test.tolist() == ["a"] * 8 + ["b"] * 2 + ["c"]
    assert sorted([*train, *test]) == list(range(102))
    assert_array_equal(y[train], y_train)
    assert set(test) != set(pr.hold_out(np.arange(102), y, 0.1, seed=1)[1])


def test_cross_validation_tests_each_sample_once_and_unseen():
    result = pr.cross_validate(IRIS.X, IRIS.y)
    for fold in range(5):
        held = result.fold == fold
        assert np.unique_counts(IRIS.y[held]).counts.tolist() == [10, 10, 10]
        expected = Bayes.fit(IRIS.X[~held], IRIS.y[~held]).predict(IRIS.X[held])
        assert_array_equal(result.predictions[held], expected)
        assert result.fold_accuracies[fold] == pytest.approx(np.mean(expected == IRIS.y[held]))
    assert pr.cross_validate(IRIS.X, IRIS.y, folds=150).accuracy == pytest.approx(146 / 150)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: Bayes(PAIR, [0.6, 0.6]), "priors must sum to 1"),
        (lambda: Bayes(PAIR, [1]), "priors has 1"),
        (lambda: Bayes([0.2, 0.4], [0.5, 0.5]), "densities must be"),
        (lambda: Bayes(PAIR, [0.5, 0.5], np.transpose(REJECT)), "loss needs one column"),
        (lambda: Bayes(PAIR, [0.5, 0.5], REJECT, classes=[1, 2]), "name the 3 actions"),
        (lambda: Bayes(PAIR, [0.5, 0.5], REJECT, actions=["a", "b"]), "actions must be"),
        (lambda: Bayes.fit([1, 2, 3], [0, 0, 0]), "one class only"),
        (lambda: Bayes.fit([1, 2, 3], [0, 1]), "one label for each"),
        (lambda: Bayes.fit([1, 2, 3], [0, 1, np.nan]), "y holds NaN"),
        (lambda: Bayes.fit([1, 2, 3], ["a", "b", None]), "none missing"),
        (lambda: Bayes.fit(np.array([1, 2, 3, np.nan]), [0, 0, 1, 1]), r"NaN.*\[3\]"),
        (lambda: Bayes.fit("ACGT", [0, 0, 1, 1]), "X must be an array or a list"),
        (lambda: pr.hold_out(IRIS.X, IRIS.y, 30), "test_share"),
        (lambda: pr.hold_out([1, 2, 3], [0, 0, 1]), "class 1 has one sample"),
        (lambda: pr.cross_validate(IRIS.X, IRIS.y, folds=1), "folds"),
        (lambda: pr.cross_validate(IRIS.X, IRIS.y, folds=151), "folds"),
    ],
)
def test_errors_name_the_argument(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("far", [1e4, 1e9, 1e17, 1e200])
def test_far_samples_leave_identical_classes_their_priors(far):
    same = pr.BayesClassifier([pr.Gaussian(0, 1)] * 2, [0.2, 0.8])
    assert same.posterior(far)[0] == pytest.approx([0.2, 0.8])


def test_a_far_sample_tells_the_two_likeliest_classes_apart():
    densities = [pr.Gaussian(mean, np.eye(2)) for mean in [(-2, 0), (0, 0), (0, 2)]]
    posterior = pr.BayesClassifier(densities, [0.5, 0.25, 0.25]).posterior([1e17, 1.5])
    assert posterior[0] == pytest.approx([0, 1 / (1 + np.e), 1 / (1 + 1 / np.e)])


def test_far_samples_go_to_the_widest_class_that_is_possible():
    densities = [pr.Gaussian(0, 1), pr.Gaussian(0, 4), pr.Gaussian(2, 4), pr.Gaussian(0, 1e40)]
    classifier = pr.BayesClassifier(densities, [0.5, 0.25, 0.25, 0])
    assert classifier.predict([1e17, -1e17, 0]).tolist() == [2, 1, 0]
    with pytest.raises(ValueError, match="so far from every class"):
        classifier.predict(1e200)
