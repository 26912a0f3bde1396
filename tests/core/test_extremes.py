"""Far samples, and features in extreme units, in every model that takes measurements."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import patrec_core as pr

pytestmark = pytest.mark.filterwarnings("error")

Bayes = pr.BayesClassifier
Y = np.repeat([0, 1, 2], 40)
X = np.random.default_rng(0).normal(size=(120, 2)) + np.array([[0, 0], [3, 0], [0, 3]])[Y]
PAIR = [pr.Gaussian(mean, np.eye(2)) for mean in [(0, 0), (2, 0)]]
FAR = [1e4, 1e9, 1e17, 1e100]


def classified(fit, **options):
    return lambda X: fit(X, Y, **options).predict(X)


def decoded(**options):
    return lambda X: pr.HMM.fit([X], 3, max_iter=5, **options).viterbi(X).states


def grouped(**options):
    return lambda X: pr.GaussianMixture.fit(X, 3, **options).responsibilities(X).argmax(axis=1)


DENSITY_MODELS = {
    "own covariance": classified(Bayes.fit),
    "shared covariance": classified(Bayes.fit_shared),
    "independent features": classified(Bayes.fit_gaussians, covariance="diag", shrinkage=0.1),
    "mixture classes": classified(
        Bayes.fit, density=partial(pr.GaussianMixture.fit, n_components=2)
    ),
    "mixture": grouped(),
    "diagonal mixture": grouped(covariance="diag"),
    "left-right HMM": decoded(),
    "full HMM": decoded(topology="full", covariance="full"),
    "HMM of mixtures": decoded(n_components=2),
}
# By definition these add up the features as they stand, so all features must share one unit.
DISTANCE_MODELS = {
    "spherical classes": classified(Bayes.fit_gaussians, covariance="spherical"),
    "spherical mixture": grouped(covariance="spherical"),
    "spherical HMM": decoded(covariance="spherical"),
    "nearest mean": lambda X: pr.nearest_mean(X, Y, X),
    "neighbours": classified(pr.NearestNeighbours.fit, k=3),
    "k-means": lambda X: pr.kmeans(X, 3).labels,
}
MODELS = DENSITY_MODELS | DISTANCE_MODELS


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("unit", [1e-140, 1e-7, -1, 1e140])
def test_decisions_ignore_the_origin_and_a_shared_unit(name, unit):
    assert_array_equal(MODELS[name]((X + [1e6, -40]) * unit), MODELS[name](X))


@pytest.mark.parametrize("name", DENSITY_MODELS)
def test_densities_ignore_the_unit_of_each_feature(name):
    assert_array_equal(MODELS[name](X * [1e-100, -1e100]), MODELS[name](X))


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("unit", [1e-300, 1e-160, 1e155, 1e300])
def test_units_whose_squares_no_float_holds_are_refused(name, unit):
    with pytest.raises(ValueError, match="variance (over|under)flows; rescale"):
        MODELS[name](X * unit)


def ergodic_posterior(densities):
    model = pr.HMM([0.5, 0.5], np.full((2, 2), 0.5), densities)  # its steps are independent
    return model.posterior


ALONE = [pr.GaussianMixture([1], [density]) for density in PAIR]


@pytest.mark.parametrize("far", FAR)
@pytest.mark.parametrize(
    "posterior",
    [
        Bayes(PAIR, [0.5, 0.5]).posterior,
        Bayes([ALONE[0], PAIR[1]], [0.5, 0.5]).posterior,
        pr.GaussianMixture([0.5, 0.5], PAIR).responsibilities,
        ergodic_posterior(PAIR),
        ergodic_posterior(ALONE),
    ],
)
def test_far_samples_follow_bayes_formula(posterior, far):
    beside = 1 / (1 + np.e)  # the second feature says nothing, however large it is
    found = posterior([[far, 0], [-far, 0], [1.5, far], [1.5, 0]])
    assert_allclose(
        found, np.transpose([[0, 1, beside, beside], [1, 0, 1 - beside, 1 - beside]]), atol=1e-6
    )


@pytest.mark.parametrize("far", FAR)
def test_far_samples_weigh_the_components_of_each_class(far):
    classes = [pr.GaussianMixture(weights, PAIR) for weights in ([0.9, 0.1], [0.7, 0.3], [1, 0])]
    found = Bayes(classes, [0.25, 0.25, 0.5]).posterior([[far, 0], [-far, 0]])
    assert_allclose(found, [[0.25, 0.75, 0], np.array([0.9, 0.7, 2]) / 3.6])


@pytest.mark.parametrize("far", FAR)
def test_far_samples_go_to_the_nearer_class(far):
    known, labels, unknown = [[0, 0], [2, 0]], [0, 1], [[far, 0], [-far, 0], [1.5, far], [0.5, far]]
    assert pr.nearest_mean(known, labels, unknown).tolist() == [1, 0, 1, 0]
    assert pr.NearestNeighbours.fit(known, labels).predict(unknown).tolist() == [1, 0, 1, 0]


@pytest.mark.parametrize("far", FAR)
@pytest.mark.parametrize("place", [0, 1, 2, 9, 19])
@pytest.mark.parametrize("topology", ["left-right", "full"])
def test_a_wild_frame_settles_its_own_step_and_blurs_no_other(topology, place, far):
    """It speaks for the widest state that a path can be in, just as a merely odd frame does."""
    states = [pr.Gaussian(mean, variance) for mean, variance in [(0, 1), (1, 3), (2, 2), (3, 4)]]
    model = pr.HMM(*pr.hmm_topology(4, topology), states, end=[2, 3])
    odd = np.linspace(0, 3, 20) + np.random.default_rng(0).normal(size=20)
    wild = odd.copy()
    odd[place], wild[place] = 300, far
    assert_allclose(model.posterior(wild), model.posterior(odd), atol=1e-7)
    counts = [model.expected_counts([x]).transitions for x in (wild, odd)]
    assert_allclose(*counts, atol=1e-6)
    best = model.viterbi(wild)
    assert_array_equal(best.states, model.viterbi(odd).states)
    variance = states[best.states[place]].cov.item()
    assert [best.log_prob, *model.log_pdf([wild])] == pytest.approx(
        [-(far**2) / 2 / variance] * 2, rel=1e-3
    )


@pytest.mark.parametrize("gap, far, share", [(1e-8, 1e8, 1 / (1 + np.e)), (1, 1e17, 0)])
def test_a_far_frame_is_judged_among_the_states_that_can_emit_it(gap, far, share):
    states = [pr.Gaussian(0, 1), pr.Gaussian(gap, 1), pr.Gaussian(0, 4)]
    model = pr.HMM([0.5, 0.5, 0], np.eye(3), states)
    counts = model.expected_counts([[far]])
    assert_allclose([model.posterior([far]), counts.posterior], [[[share, 1 - share, 0]]] * 2)
    assert_allclose([*counts.log_likelihood, model.viterbi([far]).log_prob], -(far**2) / 2)


def test_single_site_sampling_is_not_blinded_by_a_wild_step():
    paths = pr.gibbs_paths([0.2, 0.8], np.eye(2), [[-1e18, -1e18]], 2000, "site")
    assert paths.mean() == pytest.approx(0.8, abs=0.03)


def test_a_far_cluster_blurs_neither_itself_nor_the_others():
    known = [0, 1, 10, 11, 1e10, 1e10 + 1]
    assert pr.NearestNeighbours.fit(known, range(6)).predict(known).tolist() == list(range(6))
    assert pr.kmeans(known, 3).labels.tolist() == [0, 0, 1, 1, 2, 2]


@pytest.mark.parametrize("unit, origin", [(1, 0), (0.1, 0), (1 / 25.4, 0), (0.1, 1), (1e-7, 1e3)])
@pytest.mark.parametrize("k", [1, 3])
def test_tied_neighbours_stay_tied_in_any_units(unit, origin, k):
    iris = pr.datasets.iris()
    whole, y = np.rint(10 * iris.X[:, :2]).astype(int), iris.y[::2]
    exact = ((whole[1::2, None] - whole[::2]) ** 2).sum(axis=2)
    near = exact <= np.sort(exact)[:, [k - 1]]
    X = whole * unit + origin
    votes = pr.NearestNeighbours.fit(X[::2], y, k).votes(X[1::2])
    assert_array_equal(votes, near.astype(int) @ (y[:, None] == np.unique(y)))
