"""Hidden Markov models: the book's check values, training, and the hard cases."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import patrec_core as pr

A = [[0.6, 0.4, 0], [0, 0.7, 0.3], [0, 0, 1]]
B = [pr.Categorical(row) for row in [[0.7, 0.2, 0.1], [0.1, 0.7, 0.2], [0.2, 0.1, 0.7]]]
X = [0, 0, 1, 2, 2]
BOOK = pr.HMM([1, 0, 0], A, B)
STRICT = pr.HMM([1, 0], [[0.5, 0.5], [0, 1]], [pr.Categorical([1, 0]), pr.Categorical([0, 1])])
BASES = [pr.Categorical(p, "ACGT") for p in ([0.4, 0.1, 0.1, 0.4], [0.1, 0.4, 0.4, 0.1])]
DNA = pr.HMM([0.5, 0.5], [[0.9, 0.1], [0.2, 0.8]], BASES)
PEAKS = pr.HMM(
    [1, 0, 0],
    [[0.85, 0.15, 0], [0, 0.9, 0.1], [0, 0, 1]],
    [pr.Gaussian(mean, [[1, 0.5], [0.5, 2]]) for mean in ([0, 0], [4, 1], [1, 6])],
)


def never_falls(model):
    return (np.diff(model.history) > -1e-9 * abs(model.history[1:]) - 1e-12).all()


def test_check_values_of_section_3_3():
    ending = pr.HMM([1, 0, 0], A, B, end=2)
    assert np.exp(BOOK.log_pdf([X])) == pytest.approx([0.020519632])
    assert np.exp(ending.log_pdf([X])) == pytest.approx([0.01794576])
    for model, n_paths in (BOOK, 11), (ending, 6):
        assert_array_equal(model.viterbi(X).states, [0, 0, 1, 2, 2])
        assert np.exp(model.viterbi(X).log_prob) == pytest.approx(0.01210104)
        assert len(np.unique(model.sample_paths(X, 50_000), axis=0)) == n_paths
        drawn = np.eye(3)[model.sample_paths(X, 20_000)]
        assert_allclose(drawn.mean(axis=0), model.posterior(X), atol=0.02)
        both = np.exp(model.forward(X) + model.backward(X))
        assert_allclose(both.sum(axis=1), np.exp(model.log_pdf([X])[0]))


def test_tables_for_figures():
    assert_allclose(np.exp(BOOK.forward(X)[:2]), [[0.7, 0, 0], [0.294, 0.028, 0]])
    assert_array_equal(BOOK.viterbi_table(X).back[:3], [[-1, -1, -1], [0, 0, -1], [0, 0, 1]])
    assert_allclose(np.exp(BOOK.log_emissions([2, 0])), [[0.1, 0.2, 0.7], [0.7, 0.1, 0.2]])


def test_batches_equal_one_at_a_time():
    sequences = [x[:n] for x, n in zip(PEAKS.sample(4, length=300), [1, 300, 7, 90])]
    batched = PEAKS.log_pdf(sequences), PEAKS.viterbi_all(sequences), PEAKS.posterior_all(sequences)
    for x, log_pdf, best, gamma in zip(sequences, *batched, strict=True):
        assert log_pdf == pytest.approx(PEAKS.log_pdf([x])[0])
        assert_array_equal(best.states, PEAKS.viterbi(x).states)
        assert_allclose(gamma, PEAKS.posterior(x), atol=1e-10)


def test_topologies():
    assert_allclose(pr.hmm_topology(3)[1], [[0.5, 0.5, 0], [0, 0.5, 0.5], [0, 0, 1]])
    start, skip = pr.hmm_topology(4, "skip")
    assert_array_equal(start, [1, 0, 0, 0])
    assert_array_equal(skip > 0, [[1, 1, 1, 0], [0, 1, 1, 1], [0, 0, 1, 1], [0, 0, 0, 1]])
    assert_allclose(np.vstack(pr.hmm_topology(4, "full")), 0.25)


def test_counting_along_paths():
    model = pr.HMM.from_paths(["AACg", "tA"], [[0, 0, 1, 1], [0, 0]], emission_pseudocount=1)
    assert_allclose(model.start, [1, 0])
    assert_allclose(model.transitions, [[2 / 3, 1 / 3], [0, 1]])  # none from one path to the next
    assert_allclose(model.emissions[0].probabilities, np.array([4, 1, 1, 2]) / 8)


def test_counting_recovers_the_model_that_was_sampled():
    model = pr.HMM.from_paths(*DNA.sample_with_paths(500))
    assert_allclose(model.transitions, DNA.transitions, atol=0.01)
    assert_allclose(model.emissions[1].probabilities, BASES[1].probabilities, atol=0.015)
    model = pr.HMM.from_paths(*PEAKS.sample_with_paths(500, length=30), covariance="full")
    assert_allclose(model.emissions[1].mean, [4, 1], atol=0.1)
    assert_allclose(model.emissions[1].cov, PEAKS.emissions[1].cov, atol=0.15)


def test_samples_respect_the_end_state():
    _, paths = pr.HMM([1, 0, 0], A, B, end=[2]).sample_with_paths(50, length=3)
    assert (paths == [0, 1, 2]).all()


def test_baum_welch_recovers_gaussian_and_discrete_models():
    model = pr.HMM.fit(PEAKS.sample(300, length=30), 3, covariance="full")
    assert model.converged and never_falls(model)
    assert_allclose(model.transitions, PEAKS.transitions, atol=0.03)
    assert_allclose([e.mean for e in model.emissions], [[0, 0], [4, 1], [1, 6]], atol=0.15)
    model = pr.HMM.fit(DNA.sample(200), 2, "full", restarts=3, tol=1e-6)
    assert_allclose(np.sort(model.transitions.diagonal()), [0.8, 0.9], atol=0.04)


@pytest.mark.parametrize("topology", ["left-right", "skip", "full"])
@pytest.mark.parametrize("pseudocount", [0, 2])
@pytest.mark.parametrize("kind", ["discrete", "diag", "full", "spherical", "mixture"])
def test_training_climbs_and_keeps_forbidden_moves(topology, pseudocount, kind):
    sequences = (BOOK if kind == "discrete" else PEAKS).sample(12, length=15)
    options = {"discrete": {}, "mixture": {"n_components": 2}}.get(kind, {"covariance": kind})
    model = pr.HMM.fit(
        sequences, 4, topology, pseudocount=pseudocount, max_iter=8, tol=0, **options
    )
    assert never_falls(model) and model.history[-1] > model.history[0] + 1
    assert not model.converged and len(model.steps) == len(model.history) == 9
    start, allowed = pr.hmm_topology(4, topology)
    assert not model.transitions[allowed == 0].any() and not model.start[start == 0].any()
    if not pseudocount:
        assert_allclose([step.log_pdf(sequences).sum() for step in model.steps], model.history)


@pytest.mark.parametrize("source", [BOOK, PEAKS])
@pytest.mark.parametrize("pseudocount", [0, 2])
def test_a_shorter_run_has_the_start_of_a_longer_runs_history(source, pseudocount):
    sequences = source.sample(12, length=15)
    short, long = (
        pr.HMM.fit(sequences, 3, pseudocount=pseudocount, max_iter=n, tol=0) for n in (2, 5)
    )
    assert_allclose(short.history, long.history[:3], rtol=1e-12)


def test_restarts_keep_the_best_run():
    sequences, rng = BOOK.sample(10, length=12), np.random.default_rng(0)
    singles = [pr.HMM.fit(sequences, 3, "full", seed=rng, max_iter=4) for _ in range(5)]
    best = pr.HMM.fit(sequences, 3, "full", restarts=5, max_iter=4)
    assert_array_equal(best.history, max(singles, key=lambda m: m.history[-1]).history)
    assert best.log_pdf(sequences).sum() == pytest.approx(best.history[-1])


def test_restarts_prefer_a_sound_run_to_a_collapsed_one():
    data = np.random.default_rng(1)
    x = np.r_[data.normal(size=30), data.normal(6, size=30), 12.0]
    rng = np.random.default_rng(0)
    singles = [pr.HMM.fit([x], 3, "full", seed=rng) for _ in range(8)]
    sound = [m for m in singles if min(e.cov[0, 0] for e in m.emissions) > 0.01]
    top = max(m.history[-1] for m in sound)
    assert max(m.history[-1] for m in singles) > top + 1
    assert pr.HMM.fit([x], 3, "full", restarts=8).history[-1] == pytest.approx(top)


def test_a_state_without_counts_keeps_its_parameters():
    model = STRICT.train([[0, 0, 0, 1]])
    assert_allclose(model.transitions, [[2 / 3, 1 / 3], [0, 1]])
    model = STRICT.train([[0, 0]])
    assert_array_equal(model.emissions[1].probabilities, [0, 1])
    far = pr.Gaussian(1e6, 1)
    for idle in far, pr.GaussianMixture([1], [far]):
        model = pr.HMM([0.5, 0.5], [[0.5, 0.5], [0.3, 0.7]], [pr.Gaussian(0, 1), idle])
        model = model.train([[0.1, -0.5, 0.7]])
        assert model.emissions[1] is idle
        assert_allclose(model.transitions, [[1, 0], [0.3, 0.7]])


def test_an_impossible_sequence():
    assert STRICT.log_pdf([[1, 0], [0]]).tolist() == pytest.approx([-np.inf, 0])
    for decode in STRICT.viterbi, STRICT.posterior, lambda x: STRICT.train([x]):
        with pytest.raises(ValueError, match="impossible.*position 0"):
            decode([1, 0])
    with pytest.raises(ValueError, match="sequence 1 is impossible.*position 2"):
        STRICT.train([[0], [0, 1, 0, 1]])
    with pytest.raises(ValueError, match="position 1 .* end in an allowed state"):
        pr.HMM([1, 0, 0], A, B, end=2).viterbi([0, 1])


def test_case_is_ignored_and_unknown_bases_are_no_evidence():
    assert DNA.log_pdf(["acGt", "ACGTNR"]) == pytest.approx(DNA.log_pdf(["ACGT"] * 2))
    assert_allclose(DNA.posterior("NN"), [[0.5, 0.5], [0.55, 0.45]])
    assert len(DNA.viterbi("ANNT").states) == 4
    assert never_falls(DNA.train(["ACNNGTTA", "nnAC"]))


def test_a_million_symbols_beside_short_sequences():
    (long,), paths = DNA.sample_with_paths(1, length=10**6)
    log_pdf = DNA.log_pdf([long, "A", *["CG"] * 1000])
    assert -np.log(4) * 10**6 < log_pdf[0] < -1.3e6
    assert log_pdf[1] == pytest.approx(np.log(0.25))
    assert np.mean(DNA.viterbi(long).states == paths[0]) > 0.8
    assert np.mean(DNA.posterior(long)[:, 1]) == pytest.approx(1 / 3, abs=0.005)


@pytest.mark.parametrize(
    "options", [{}, {"covariance": "full"}, {"topology": "full"}, {"n_components": 2}]
)
def test_units_and_origin_do_not_matter(options):
    sequences = PEAKS.sample(10, length=25)
    moved = [x * [1e-6, 1e5] + [3, -1e9] for x in sequences]
    first, second = (pr.HMM.fit(data, 3, max_iter=5, **options) for data in (sequences, moved))
    assert_allclose(first.posterior(sequences[0]), second.posterior(moved[0]), atol=1e-5)
    assert_allclose(first.log_pdf(sequences), second.log_pdf(moved) + 25 * np.log(0.1), atol=1e-4)


@pytest.mark.parametrize("apart", [3, 150, 1e8])
def test_diagonal_states_keep_their_digits_however_far_apart(apart):
    states = [pr.Gaussian([1e6 + mean, 0], np.diag([1, 1e-8])) for mean in (0, apart)]
    model = pr.HMM(*pr.hmm_topology(2, "full"), states)
    (x,) = model.sample(1, length=200)
    assert_allclose(model.log_emissions(x).T, [e.log_pdf(x) for e in states], atol=1e-8)
    learned = model.train([x], max_iter=1).emissions[0]
    wanted = pr.Gaussian.fit(x, "diag", weights=model.posterior(x)[:, 0])
    assert_allclose(learned.mean, wanted.mean, rtol=1e-12, atol=1e-15)
    assert_allclose(learned.cov[1, 1], wanted.cov[1, 1], rtol=1e-9)


def test_degenerate_data():
    steps = [[0.0] * 5 + [1.0] * 5] * 2
    model = pr.HMM.fit(steps, 2)
    assert model.emissions[0].cov[0, 0] == pytest.approx(0.25e-6) and never_falls(model)
    assert never_falls(pr.HMM.fit([[0.5, 1.5], [0.2]], 5))  # more states than steps
    sharp = pr.HMM([1, 0], STRICT.transitions, [pr.Gaussian(0, 1e-12), pr.Gaussian(1, 1e-12)])
    assert never_falls(sharp.train(steps))
    with pytest.raises(ValueError, match="column 1 .* constant(?!.*shrinkage)"):
        pr.HMM.fit([[[0.1, 2], [0.5, 2], [0.3, 2]]], 2)
    with pytest.raises(ValueError, match="distinct"):
        pr.HMM.fit(steps, 3, "full")


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: DNA.log_pdf(["AC", "ACXT"]), "sequence 1 holds 'X' at position 2"),
        (lambda: BOOK.log_pdf([[0], [1, 3]]), "sequence 1 holds 3 at position 1"),
        (lambda: BOOK.viterbi([0, -1]), "-1 at position 1"),
        (lambda: BOOK.log_pdf([[0], []]), "sequence 1 is empty"),
        (lambda: DNA.log_pdf(["A", ""]), "sequence 1 is empty"),
        (lambda: DNA.viterbi(""), "empty"),
        (lambda: PEAKS.log_pdf([np.ones((2, 2)), np.ones((0, 2))]), "sequence 1 is empty"),
        (lambda: DNA.log_pdf({"gene": "AXT"}), "sequence 'gene' holds 'X'"),
        (lambda: BOOK.log_pdf(X), r"\[sequence\]"),
        (lambda: BOOK.log_pdf([]), "one or more"),
        (lambda: PEAKS.log_pdf([[[0, 0]], [[0, np.nan]]]), "sequence 1 holds NaN"),
        (lambda: PEAKS.log_pdf([[[0, 0]], [[0, 1, 2]]]), "sequence 1 has shape"),
        (lambda: PEAKS.viterbi(np.ones((4, 3))), "3 features"),
        (lambda: PEAKS.train([np.eye(3)]), "3 features"),
        (lambda: pr.HMM([1, 0, 0], np.transpose(A), B), "transitions.*transposed"),
        (lambda: pr.HMM([0.6, 0.6, 0], A, B), "start must sum to 1"),
        (lambda: pr.HMM([1, 0, 0], A, B[:2]), "2 emissions"),
        (lambda: pr.HMM([1, 0, 0], A, np.eye(3)), "emissions must be densities"),
        (lambda: pr.HMM([1, 0, 0], A, [*B[:2], BASES[0]]), "same alphabet"),
        (lambda: BOOK.train([X], pseudocount=-1), "pseudocount must not be negative"),
        (lambda: pr.HMM.fit([X], 2, "ring"), "topology must be"),
        (lambda: pr.HMM([1, 0], np.eye(2), [pr.Gaussian(0, 1), PEAKS.emissions[0]]), "features"),
        (lambda: pr.HMM([1, 0, 0], A, B[0]), "1 emissions"),
        (lambda: PEAKS.train(PEAKS.sample(2), covariance="diag"), "covariance is 'diag', but"),
        (lambda: pr.HMM.fit([[10**9, 10**9 + 5]], 2), "measurements as floats"),
        (lambda: pr.HMM.fit([[1e170, 3e170]], 2), "variance overflows"),
        (lambda: pr.HMM.from_paths([X], None), "0 paths"),
        (lambda: pr.HMM.fit([X], 0), "n_states"),
        (lambda: pr.HMM.fit([X], 2, n_components=2), "n_components"),
        (lambda: pr.HMM.fit([[0.5, 1.5]], 2, covariance="tied"), "covariance must be"),
        (lambda: pr.HMM.from_paths([X], [[0, 1]]), "path 0 must be 5 states"),
        (lambda: pr.HMM.from_paths([X], [X], 2), "n_states"),
    ],
)
def test_errors_name_the_fault(call, message):
    with pytest.raises(ValueError, match=message):
        call()
