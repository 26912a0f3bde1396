"""The trellis against listing every path, at the edge of underflow, and on bad arguments."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from chains import KINDS, every_path, plain_tables, random_chain
from patrec_core import trellis
from patrec_core.trellis import sums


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


def test_sampled_paths_follow_the_posterior_over_whole_paths():
    rng = np.random.default_rng(3)
    start, A = random_chain(rng, 3, "sparse")
    log_b = rng.normal(size=(4, 3))
    paths, scores = every_path(start, A, log_b, [0, 2])
    drawn = trellis.sample_paths(start, A, log_b, [0, 2], n=40_000)
    shares = (drawn[:, None] == paths).all(axis=2).mean(axis=0)
    assert_allclose(shares, np.exp(scores - np.logaddexp.reduce(scores)), atol=0.01)
    assert not shares[np.isinf(scores)].any()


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
