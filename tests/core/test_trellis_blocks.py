"""The trellis on long and unequal sequences, which it cuts into blocks, against a plain loop."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from chains import KINDS, plain_tables, random_chain, score
from patrec_core import trellis
from patrec_core.logspace import log
from patrec_core.trellis import blocks, sums
from patrec_core.trellis.batch import Batch
from patrec_core.trellis.moves import PlainMoves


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


@pytest.mark.parametrize("seed", range(30))
def test_random_chains_lengths_and_evidence_equal_a_plain_loop(seed):
    rng = np.random.default_rng(seed)
    K = rng.choice([2, 3, 8, 19])
    start, A = random_chain(rng, K, KINDS[seed % len(KINDS)])
    layouts = [rng.integers(1, 120, 40), rng.integers(900, 2500, 2), [2500] + [2] * 300]
    lengths = layouts[rng.integers(3)]
    log_b = rng.choice([0.02, 0.3, 2, 60]) * rng.normal(size=(sum(lengths), K))
    log_b[len(log_b) // 3 : len(log_b) // 2] = rng.choice([0, 2]) * np.eye(K)[0]
    problem = start, A, log_b, None, lengths
    counts, moves = trellis.expected_counts(*problem), np.zeros((K, K))
    found = (
        counts.log_likelihood,
        trellis.split(counts.posterior, lengths),
        trellis.viterbi_all(*problem),
    )
    for part, total, gamma, best in zip(trellis.split(log_b, lengths), *found, strict=True):
        alpha, beta, delta = plain_tables(start, A, part)
        assert total == pytest.approx(np.logaddexp.reduce(alpha[-1]))
        assert_allclose(gamma, np.exp(alpha + beta - total), atol=1e-6)
        assert score(best.states[None], start, A, part)[0] == pytest.approx(
            delta[-1].max(), rel=1e-10
        )
        moves += np.exp(alpha[:-1, :, None] + log(A) + (part + beta)[1:, None] - total).sum(axis=0)
    assert_allclose(counts.transitions, moves, rtol=1e-6, atol=1e-6)


def test_many_short_sequences_of_many_states_need_no_table_of_all_their_moves():
    start, A = random_chain(np.random.default_rng(8), 300, "dense")
    tracemalloc.start()
    trellis.viterbi_all(start, A, np.zeros((1000, 300)), None, [2] * 500)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6
