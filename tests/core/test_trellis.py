"""The trellis against listing every path, and its blocked form against a plain loop."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from patrec_core import trellis
from patrec_core.logspace import log
from patrec_core.trellis import blocks, sums
from patrec_core.trellis.batch import Batch
from patrec_core.trellis.moves import PlainMoves


def random_chain(rng, K, kind):
    A = rng.random((K, K)) + 0.05
    start = rng.random(K) + 0.05
    if kind == "sticky":
        A += 2000 * np.eye(K)
    elif kind == "sparse":
        A *= (rng.random((K, K)) < 0.5) | np.roll(np.eye(K, dtype=bool), 1, axis=1)
    elif kind == "left-right":
        A, start = np.triu(np.tril(A, 1)) + 30 * np.eye(K), np.eye(K)[0]
    elif kind == "ring":
        A = 9 * np.eye(K) + np.roll(np.eye(K), 1, axis=1)
    elif kind == "cycle":
        A = np.roll(np.eye(K), 1, axis=1)
    return start / start.sum(), A / A.sum(axis=1, keepdims=True)


def score(paths, start, A, log_b):
    moves = log(A)[paths[:, :-1], paths[:, 1:]].sum(axis=1)
    return log(start)[paths[:, 0]] + moves + log_b[np.arange(len(log_b)), paths].sum(axis=1)


def every_path(start, A, log_b, end):
    paths = np.array(list(itertools.product(range(len(A)), repeat=len(log_b))))
    paths = paths if end is None else paths[np.isin(paths[:, -1], end)]
    return paths, score(paths, start, A, log_b)


def plain_tables(start, A, log_b, end=None):
    alpha, delta, beta = log_b.copy(), log_b.copy(), np.zeros_like(log_b)
    alpha[0] = delta[0] = log(start) + log_b[0]
    if end is not None:
        beta[-1] = log(np.isin(np.arange(len(A)), end) * 1.0)
    log_A = log(A)
    for t in range(1, len(log_b)):
        alpha[t] += np.logaddexp.reduce(alpha[t - 1] + log_A.T, axis=1)
        delta[t] += (delta[t - 1] + log_A.T).max(axis=1)
        beta[-t - 1] = np.logaddexp.reduce(log_A + log_b[-t] + beta[-t], axis=1)
    return alpha, beta, delta


@pytest.fixture(params=["short cut where safe", "logarithms only"])
def arithmetic(request, monkeypatch):
    if request.param == "logarithms only":
        monkeypatch.setattr(sums, "_case_for", lambda _: None)


KINDS = ["dense", "sticky", "sparse", "ring", "left-right", "cycle"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("spread", [1, 3000])
@pytest.mark.parametrize("end", [None, [2], [0, 1]])
def test_equals_listing_all_paths(kind, spread, end, arithmetic):
    rng = np.random.default_rng(1)
    start, A = random_chain(rng, 3, kind)
    lengths = [5, 3, 6, 4]
    log_b = spread * rng.normal(size=(sum(lengths), 3))
    problem = start, A, log_b, end, lengths
    counts, best = trellis.expected_counts(*problem), trellis.viterbi_all(*problem)
    totals, gammas, moves = [], [], np.zeros((3, 3))
    for n, part in enumerate(trellis.split(log_b, lengths)):
        paths, scores = every_path(start, A, part, end)
        totals.append(np.logaddexp.reduce(scores))
        weights = np.exp(scores - totals[-1])
        gammas.append(np.einsum("p,ptk->tk", weights, np.eye(3)[paths]))
        np.add.at(moves, (paths[:, :-1], paths[:, 1:]), weights[:, None])
        assert_array_equal(best[n].states, paths[scores.argmax()])
        assert best[n].log_prob == pytest.approx(scores.max())
    assert_allclose(trellis.log_likelihood(*problem), totals)
    assert_allclose(counts.log_likelihood, totals)
    assert_allclose(trellis.posterior(*problem), np.vstack(gammas), atol=1e-10)
    assert_allclose(counts.posterior, np.vstack(gammas), atol=1e-10)
    assert_allclose(counts.transitions, moves, atol=1e-10)
    assert_allclose(counts.starts, sum(gamma[0] for gamma in gammas), atol=1e-10)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("K", [1, 2, 5, 20])
@pytest.mark.parametrize("spread", [0.3, 2000])
@pytest.mark.parametrize("lengths", [[701], [300, 21, 450, 64], [25] * 40 + [600, 20, 333]])
def test_blocks_equal_a_plain_loop(kind, K, spread, lengths, arithmetic):
    rng = np.random.default_rng(K)
    start, A = random_chain(rng, K, kind)
    end = [K - 1] if kind == "left-right" else None
    log_b = spread * rng.normal(size=(sum(lengths), K))
    problem = start, A, log_b, end, lengths
    totals, best = trellis.log_likelihood(*problem), trellis.viterbi_all(*problem)
    gammas = trellis.split(trellis.posterior(*problem), lengths)
    drawn = trellis.split(trellis.sample_paths(*problem, n=3).T, lengths)
    for n, part in list(enumerate(trellis.split(log_b, lengths)))[-4:]:
        alpha, beta, delta = plain_tables(start, A, part, end)
        total, top = np.logaddexp.reduce(alpha[-1] + beta[-1]), (delta[-1] + beta[-1]).max()
        assert totals[n] == pytest.approx(total, rel=1e-11)
        assert_allclose(gammas[n], np.exp(alpha + beta - total), atol=1e-7)
        assert best[n].log_prob == pytest.approx(top, rel=1e-11)
        assert score(best[n].states[None], start, A, part)[0] == pytest.approx(top, rel=1e-11)
        assert np.isfinite(score(drawn[n].T, start, A, part)).all()
        assert (gammas[n][np.arange(len(part)), drawn[n].T] > 1e-9).all()
    assert_allclose(trellis.forward(start, A, part), alpha, atol=1e-7)
    assert_allclose(trellis.backward(start, A, part, end), beta, atol=1e-7)
    table = trellis.viterbi_table(start, A, part)
    assert_allclose(table.scores, delta, atol=1e-7)
    assert_array_equal(table.back[np.arange(1, len(part)), best[n].states[1:]], best[n].states[:-1])


@pytest.mark.parametrize("kind", KINDS)
def test_long_blocks_that_forget_their_entry_and_those_that_do_not(kind):
    rng = np.random.default_rng(2)
    start, A = random_chain(rng, 3, kind)
    log_b = 2 * rng.normal(size=(33_000, 3))
    log_b[9000:12_000] = 0  # no evidence, so a sticky chain remembers
    log_b[np.arange(20_000, 21_000, 7), 1] = -np.inf if kind in KINDS[:2] else -50
    alpha, beta, delta = plain_tables(start, A, log_b)
    assert_allclose(trellis.forward(start, A, log_b), alpha, atol=1e-7, rtol=1e-11)
    assert_allclose(trellis.backward(start, A, log_b), beta, atol=1e-7, rtol=1e-11)
    total = np.logaddexp.reduce(alpha[-1])
    assert trellis.log_likelihood(start, A, log_b)[0] == pytest.approx(total, rel=1e-11)
    assert_allclose(trellis.posterior(start, A, log_b), np.exp(alpha + beta - total), atol=1e-6)
    path = trellis.viterbi(start, A, log_b).states
    assert score(path[None], start, A, log_b)[0] == pytest.approx(delta[-1].max(), rel=1e-11)


@pytest.mark.parametrize("rare", [0, 1e-300, 1e-21, 1e-19, 1e-3])
@pytest.mark.parametrize("gap", [5, 45, 290, 740, 5000])
@pytest.mark.parametrize("lengths", [[1, 2, 3, 9], [60, 40], [400, 100]])
def test_the_short_cut_at_the_edge_of_underflow(rare, gap, lengths, monkeypatch):
    """The evidence flips at every step, so a path must take rare moves or unlikely emissions."""
    log_b = -gap * np.eye(2)[np.arange(sum(lengths)) % 2] * [1, 1.01]
    problem = [0.5, 0.5], [[1 - rare, rare], [rare, 1 - rare]], log_b, [0], lengths
    quick = trellis.expected_counts(*problem)
    monkeypatch.setattr(sums, "_case_for", lambda _: None)
    for got, wanted in zip(quick, trellis.expected_counts(*problem)):
        assert_allclose(got, wanted, rtol=1e-8, atol=1e-8)


@pytest.mark.parametrize("gap", [5, 45, 47, 740, 5000])
@pytest.mark.parametrize("length", [1, 2, 200])
def test_a_start_and_an_end_that_the_evidence_speaks_against(gap, length):
    start, A = np.array([1.0, 0]), np.array([[0.9, 0.1], [0.2, 0.8]])
    log_b = np.zeros((length, 2))
    log_b[[0, -1], 0] = -gap
    alpha, beta, _ = plain_tables(start, A, log_b, [0])
    counts = trellis.expected_counts(start, A, log_b, [0])
    assert counts.log_likelihood[0] == pytest.approx(alpha[-1, 0], rel=1e-12)
    assert_allclose(counts.posterior, np.exp(alpha + beta - alpha[-1, 0]), atol=1e-9)


@pytest.mark.parametrize("kind", KINDS)
def test_many_states_cross_blocks_in_turn(kind):
    rng, lengths = np.random.default_rng(6), [2500, 1100]
    start, A = random_chain(rng, 24, kind)
    layout = blocks.Blocks(np.array(lengths), A)
    assert layout.cut == (kind in KINDS[:4]) and not layout.few_states
    log_b = 2 * rng.normal(size=(sum(lengths), 24))
    log_b[300:2000] = 0  # no evidence, so a sticky chain remembers
    best = trellis.viterbi_all(start, A, log_b, None, lengths)
    for (states, log_prob), part in zip(best, trellis.split(log_b, lengths)):
        alpha, beta, delta = plain_tables(start, A, part)
        gamma = np.exp(alpha + beta - np.logaddexp.reduce(alpha[-1]))
        assert_allclose(trellis.posterior(start, A, part), gamma, atol=1e-7)
        assert log_prob == pytest.approx(delta[-1].max(), rel=1e-11)
        assert score(states[None], start, A, part)[0] == pytest.approx(log_prob, rel=1e-11)
        assert_allclose(trellis.viterbi_table(start, A, part).scores, delta, atol=1e-7)


@pytest.mark.parametrize("lead, plain", [(0, True), (0.1, True), (30, False)])
def test_a_long_sparse_chain_is_summed_plainly_only_while_no_score_gets_lost(lead, plain):
    """In a ring of 30, a state that leads for long leaves those behind it vanishingly small."""
    rng = np.random.default_rng(7)
    start, A = random_chain(rng, 30, "ring")
    log_b = 0.3 * rng.normal(size=(3000, 30))
    log_b[1000:1100, 0] += lead
    log_b[1100:1200, 29] += lead
    batch = Batch(start, A, log_b, None, None)
    assert batch.blocks.guessed
    assert isinstance(sums.over_paths(batch).moves, PlainMoves) == plain
    alpha, beta, _ = plain_tables(start, A, log_b)
    total = np.logaddexp.reduce(alpha[-1])
    assert trellis.log_likelihood(start, A, log_b)[0] == pytest.approx(total, rel=1e-11)
    assert_allclose(trellis.posterior(start, A, log_b), np.exp(alpha + beta - total), atol=1e-8)


def test_sampled_paths_follow_the_posterior_over_whole_paths():
    rng = np.random.default_rng(3)
    start, A = random_chain(rng, 3, "sparse")
    log_b = rng.normal(size=(4, 3))
    paths, scores = every_path(start, A, log_b, [0, 2])
    drawn = trellis.sample_paths(start, A, log_b, [0, 2], n=40_000)
    shares = (drawn[:, None] == paths).all(axis=2).mean(axis=0)
    assert_allclose(shares, np.exp(scores - np.logaddexp.reduce(scores)), atol=0.01)
    assert not shares[np.isinf(scores)].any()


def test_sampled_paths_cross_block_boundaries_correctly():
    rng = np.random.default_rng(4)
    problem = [0.5, 0.5], [[0.95, 0.05], [0.2, 0.8]], rng.normal(size=(250, 2)), None, [150, 100]
    drawn, counts = trellis.sample_paths(*problem, n=4000), trellis.expected_counts(*problem)
    assert_allclose(drawn.mean(axis=0), counts.posterior[:, 1], atol=0.035)
    switches = np.delete(drawn[:, :-1] < drawn[:, 1:], 149, axis=1).sum(axis=1)
    assert switches.mean() == pytest.approx(counts.transitions[0, 1], abs=0.15)


def test_a_million_steps_with_a_required_end_that_is_very_unlikely():
    T = 10**6
    problem = [1, 0], [[0.5, 0.5], [0, 1]], np.tile([-1.0, -5000.0], (T, 1)), [1]
    exact = (T - 1) * (np.log(0.5) - 1) - 5000
    assert trellis.log_likelihood(*problem)[0] == pytest.approx(exact, rel=1e-12)
    assert_array_equal(np.flatnonzero(trellis.viterbi(*problem).states), [T - 1])
    assert_allclose(trellis.expected_counts(*problem).transitions, [[T - 2, 1], [0, 0]], atol=1e-6)


@pytest.mark.parametrize("K", [2, 60])
@pytest.mark.parametrize(
    "lengths", [[10**6] + [1] * 50_000, [1] * 9 + [60], [5000] * 3 + [2] * 999]
)
def test_padding_is_in_step_with_the_total_length(K, lengths):
    layout = blocks.Blocks(np.array(lengths), np.ones((K, K)) / K)
    assert layout.size * len(layout.rank) <= 4 * sum(lengths)


@pytest.mark.parametrize("decode", ["posterior", "viterbi_all", "expected_counts", "sample_paths"])
def test_an_impossible_sequence_is_located_and_spoils_no_other(decode):
    log_b = np.zeros((900, 2))
    log_b[300 + 123] = -np.inf
    problem = [0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]], log_b, None, [300, 300, 300]
    assert_allclose(trellis.log_likelihood(*problem), [0, -np.inf, 0], atol=1e-10)
    with pytest.raises(ValueError, match="sequence 1 is impossible.*position 123 "):
        getattr(trellis, decode)(*problem)


def test_a_lookup_equals_its_table():
    rng = np.random.default_rng(5)
    table, codes = rng.normal(size=(6, 3)), rng.integers(6, size=500)
    chain = random_chain(rng, 3, "dense")
    assert_allclose(
        trellis.posterior(*chain, trellis.Lookup(table, codes), [1], [401, 99]),
        trellis.posterior(*chain, table[codes], [1], [401, 99]),
    )


@pytest.mark.parametrize(
    "change, message",
    [
        ({"log_likelihoods": np.zeros((0, 2))}, "log_likelihoods"),
        ({"log_likelihoods": np.zeros((3, 3))}, "2 columns"),
        ({"log_likelihoods": [[0, 0], [np.nan, 0]]}, r"NaN.*\[1, 0\]"),
        ({"log_likelihoods": trellis.Lookup(np.zeros((2, 2)), np.array([2]))}, "codes"),
        ({"lengths": [3, 0]}, "empty"),
        ({"lengths": [1, 1]}, "lengths sum to 2"),
        ({"end": [2]}, "end must"),
        ({"end": []}, "end must"),
        ({"start": [1, 0, 0]}, "start has 3 states"),
    ],
)
def test_bad_arguments(change, message):
    good = {"start": [1, 0], "transitions": np.eye(2), "log_likelihoods": np.zeros((3, 2))}
    with pytest.raises(ValueError, match=message):
        trellis.log_likelihood(**good | change)
