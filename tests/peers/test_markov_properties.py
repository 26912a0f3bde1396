"""Random Markov chains against listing every string, and against sums written out in full."""

import itertools
from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import patrec_core as pr

seeds, orders = st.integers(0, 10**6), st.integers(0, 3)
dna = st.text("ACGTacgtN", min_size=1, max_size=40)


def random_chain(seed, order, end=None):
    rng, rows = np.random.default_rng(seed), 4**order
    return pr.MarkovChain(rng.dirichlet([1] * 4, rows), "ACGT", rng.dirichlet([1] * rows), end)


def strings(length):
    return ["".join(letters) for letters in itertools.product("ACGT", repeat=length)]


@given(seeds, orders, st.integers(1, 4))
def test_the_strings_of_one_length_share_all_the_probability(seed, order, length):
    assert_allclose(np.exp(random_chain(seed, order).log_pdf(strings(length))).sum(), 1)


@given(seeds, st.floats(0.01, 0.99), st.integers(1, 4))
def test_an_end_state_gives_geometric_lengths(seed, end, length):
    total = np.exp(random_chain(seed, 1, end).log_pdf(strings(length))).sum()
    assert_allclose(total, (1 - end) ** (length - 1) * end)


@given(seeds, orders, st.lists(dna, min_size=2, max_size=5))
def test_a_score_depends_on_neither_case_nor_company(seed, order, texts):
    chain = random_chain(seed, order)
    alone = [chain.log_pdf([text.upper()])[0] for text in texts]
    assert_allclose(chain.log_pdf(texts), alone, atol=1e-12)


@given(orders, st.lists(dna, max_size=5), st.floats(0.01, 10))
def test_fitting_is_counting(order, texts, pseudocount):
    texts = [*texts, "ACGT"]
    seen = Counter(text[i : i + order + 1].upper() for text in texts for i in range(len(text)))
    counts = np.reshape([seen[word] for word in strings(order + 1)], (-1, 4)) + pseudocount
    chain = pr.MarkovChain.fit(texts, order=order, pseudocount=pseudocount)
    assert_allclose(chain.transitions, counts / counts.sum(axis=1, keepdims=True))


@given(seeds, orders, dna)
def test_log_odds_is_the_log_likelihood_ratio_in_bits(seed, order, text):
    plus, minus = (
        pr.MarkovChain(random_chain(seed + i, order).transitions, "ACGT") for i in (0, 1)
    )
    ratio = (plus.log_pdf([text]) - minus.log_pdf([text]))[0]
    assert_allclose(pr.log_odds(plus, minus, text), ratio / np.log(2), atol=1e-9)


@given(seeds, orders, dna, st.integers(4, 12), st.integers(1, 4))
def test_a_scan_scores_each_window_as_if_it_stood_alone(seed, order, text, window, step):
    plus, minus = random_chain(seed, order), random_chain(seed + 1, order)
    starts = range(0, max(len(text) - window, 0) + 1, step)
    alone = [pr.log_odds(plus, minus, text[i : i + window]) for i in starts]
    assert_allclose(pr.scan_cpg(text, window, step, plus, minus).scores, alone, atol=1e-9)
