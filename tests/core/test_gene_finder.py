import itertools

import numpy as np
import pytest

import patrec_core as pr

GENES = list(pr.datasets.genes().values())
TRAIN, TEST = GENES[::2], GENES[1::2]
GLOBIN = GENES[53]
SETTINGS = list(itertools.product([False, True], repeat=4))


@pytest.fixture(scope="module")
def finder():
    return pr.GeneFinder.fit(TRAIN)


def test_held_out_genes(finder):
    found = finder.exons_all([gene.upper() for gene in TEST])
    table = pr.confusion(pr.exon_mask("".join(TEST)), np.concatenate(found))
    assert finder.transitions.shape == (60, 60)
    assert table.sensitivity >= 0.88 and table.specificity >= 0.93 and table.accuracy >= 0.92
    assert found[26].tolist() == finder.exons(TEST[26]).tolist()


def test_the_hardest_cross_validation_within_the_training_genes():
    genes, found = [], []
    for fold in range(7):
        model = pr.GeneFinder.fit([gene for i, gene in enumerate(TRAIN) if i % 7 != fold])
        genes += TRAIN[fold::7]
        found += model.exons_all(TRAIN[fold::7])
    table = pr.confusion(pr.exon_mask("".join(genes)), np.concatenate(found))
    assert table.sensitivity >= 0.88 and table.specificity >= 0.93 and table.accuracy >= 0.92


@pytest.mark.parametrize("threshold", [-0.1, 20, np.nan, [0.1, 0.2]])
def test_a_threshold_is_a_probability(finder, threshold):
    with pytest.raises(ValueError, match="threshold"):
        finder.exons(GLOBIN, threshold)


def test_nothing_exceeds_a_threshold_of_one(finder):
    assert not finder.exons(GLOBIN, 1).any()


def test_the_end_of_an_exon_is_evidence_for_a_donor():
    gene = "ATGCAGgt" + "c" * 20 + "agTAA"
    model = pr.GeneFinder.fit([gene], context=False)
    ratios = (2 / 5) / (np.array([2, 5, 3]) / 13)  # C, A, G, with one pseudocount each
    assert model.exon_ends[[0, 1, 2], [1, 0, 2]] == pytest.approx(ratios)
    assert np.exp(model.log_likelihoods(gene)[6, 3]) == pytest.approx(2 / 5 * ratios.prod())


def test_a_context_is_smoothed_towards_the_shorter_one():
    model = pr.GeneFinder.fit(["ATGcccccTAA"], splice_sites=False)
    share = 6 / 9
    for k in 1, 2, 3, 4:  # 5 - k of the intron's bases follow k letters C, and all are C
        share = (5 - k + 4**k * share) / (5 - k + 4**k)
    assert model.emissions[3, 1, 1, 1, 1, 1] == pytest.approx(share)


def test_letter_case_gives_nothing_away(finder):
    assert finder.exons(GLOBIN.swapcase()).tolist() == finder.exons(GLOBIN).tolist()


def test_unknown_bases_keep_their_place_and_add_no_evidence(finder):
    blurred = "N" + GLOBIN[1:700] + "nry" * 10 + GLOBIN[730:]
    log_b = finder.log_likelihoods(blurred)
    assert not log_b[700:730, :3].any()
    assert not log_b[703:730].any()  # until then, a donor sees known bases behind it
    assert finder.exons(blurred, None).tolist() == finder.exons(GLOBIN, None).tolist()
    assert pr.GeneFinder.fit([blurred]).emissions.sum(axis=-1) == pytest.approx(1)


@pytest.mark.parametrize("switches", SETTINGS)
def test_every_setting_is_a_model_that_keeps_its_promises(switches):
    codons, frame, splice_sites, context = switches
    model = pr.GeneFinder.fit(TRAIN[-3:], *switches)
    assert model.transitions.sum(axis=1) == pytest.approx(1)
    assert (np.ptp(model.emissions, axis=(1, 2, 3, 4)).max() > 0) == context
    found = model.exons(GLOBIN, threshold=None)
    assert found[:3].all() and found[-3:].all()
    assert not (codons and frame) or found.sum() % 3 == 0
    assert not splice_sites or (np.diff(pr.intervals(~found)) >= 19).all()


def test_counts_by_hand():
    model = pr.GeneFinder.fit(["ATGCgtagCCTAA"], splice_sites=False, context=False)
    assert model.transitions[0] == pytest.approx([0, 7 / 8, 0, 1 / 8, 0, 0])
    assert model.transitions[3] == pytest.approx([0, 1 / 4, 0, 3 / 4, 0, 0])
    assert model.emissions[0, 0, 0, 0, 0] == pytest.approx(np.array([2, 2, 1, 2]) / 7)  # A, C, T


def test_the_best_path_and_the_posterior_against_all_paths():
    model = pr.GeneFinder.fit(["ATGCgtagCCTAA"], splice_sites=False)
    text = "ATGCGTAGCCTAA"
    log_b, log_a = model.log_likelihoods(text), pr.logspace.log(model.transitions)
    scores = {(0,): log_b[0, 0]}
    for row in log_b[1:]:
        scores = {
            (*path, j): score + log_a[path[-1], j] + row[j]
            for path, score in scores.items()
            for j in np.flatnonzero(model.transitions[path[-1]])
        }
    paths = [path for path in scores if path[-1] == 2]
    weights = np.exp([scores[path] for path in paths])
    [posterior] = model.exon_posteriors([text])
    assert posterior == pytest.approx(np.average(np.array(paths) < 3, axis=0, weights=weights))
    best = max(paths, key=scores.get)
    [found] = model.viterbi_all([text])
    assert (tuple(found.states), found.log_prob) == (best, pytest.approx(scores[best]))


@pytest.mark.parametrize(
    ("sequence", "message"),
    [
        ("", "empty"),
        ("A", "too short"),
        ("CCCATGTAA", "begins with CCC, not ATG"),
        ("ATGTAACCC", "ends with CCC, not TAA or TAG or TGA"),
        ("ATG-CCTAA", "'-' at position 3"),
        ("ATGCTAA", "impossible"),
    ],
)
def test_what_is_no_gene_is_refused(finder, sequence, message):
    with pytest.raises(ValueError, match=message):
        finder.exons(sequence)


@pytest.mark.parametrize("threshold", [None, 0.2])
def test_the_impossible_gene_among_many_is_named(finder, threshold):
    genes = {"odd": "ATGCTAA", "sound": "ATGCCCTAA", "longest": "ATGCCCCCCTAA"}
    with pytest.raises(ValueError, match="sequence 'odd' is impossible"):
        finder.exons_all(genes, threshold)


@pytest.mark.parametrize(
    ("genes", "message"),
    [
        ([], "empty"),
        ([""], "empty"),
        ([GLOBIN.upper()[:99] + "TAA"], "no intron"),
        ({"beta": GLOBIN.lower()}, "gene 'beta' must have its exons"),
        (["ATGC" + GLOBIN[3:]], "not whole codons"),
        (["ATGgtagTAA"], "position 3 of gene 0 has 4 bases"),
        (["ATG?CCTAA"], r"'\?' at position 3"),
    ],
)
def test_bad_training_genes_are_named(genes, message):
    with pytest.raises(ValueError, match=message):
        pr.GeneFinder.fit(genes)


def test_two_states_lose_to_always_saying_intron():
    hmm = pr.HMM.from_paths(TRAIN, [pr.exon_mask(gene) for gene in TRAIN], emission_pseudocount=1)
    truth = pr.exon_mask("".join(TEST))
    table = pr.confusion(truth, np.concatenate([path.states for path in hmm.viterbi_all(TEST)]))
    rates = table.sensitivity, table.specificity, table.accuracy, np.mean(~truth)
    assert rates == pytest.approx((0.575, 0.833, 0.784, 0.810), abs=0.0005)
