"""The gene finder against hmmlearn, and the CpG scan against EMBOSS."""

import re
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from hmmlearn.base import BaseHMM

import patrec_core as pr
from benchmarks.comparison import Comparison

NEVER = -1e30  # hmmlearn refuses -inf in its input


class GivenLikelihoods(BaseHMM):
    """hmmlearn has no emissions with context, so it is handed a table of them, ready made."""

    def _compute_log_likelihood(self, X):
        return X

    _compute_likelihood = _compute_log_likelihood


def same_paths(ours, peers):
    for path, (log_prob, states) in zip(ours, peers, strict=True):
        np.testing.assert_allclose(path.log_prob, log_prob, rtol=1e-10)
        assert np.mean(path.states == states) > 0.999  # rounding may break a tie the other way


def gene_finder_rows(work, finder, genes):
    n_states = len(finder.transitions)
    peer = GivenLikelihoods(n_states, implementation="scaling")
    peer.startprob_, peer.transmat_ = np.eye(n_states)[0], finder.transitions.copy()
    log_b = [np.maximum(finder.log_likelihoods(gene), NEVER) for gene in genes]
    for table in log_b:
        table[-1, :2] = NEVER  # the path must end on a full codon
    b = [np.exp(table) for table in log_b]
    yield Comparison(
        f"Gene finder's best path, {work}",
        "hmmlearn",
        None,
        partial(finder.viterbi_all, genes),
        lambda: [*map(peer.decode, log_b)],
        same_paths,
    )
    yield Comparison(
        f"Gene finder's posterior, {work}",
        "hmmlearn",
        None,
        lambda: np.concatenate(finder.exon_posteriors(genes)),
        lambda: np.concatenate([peer.predict_proba(table)[:, :3].sum(axis=1) for table in b]),
        partial(np.testing.assert_allclose, atol=1e-8),
    )


def emboss_islands(folder):
    fasta, report = Path(folder.name, "dna.fa"), Path(folder.name, "islands.txt")
    rule = ["-window", "200", "-shift", "1", "-minlen", "400", "-minoe", "0.6", "-minpc", "50"]
    files = ["-sequence", fasta, "-outfile", report]
    subprocess.run(["newcpgreport", *files, *rule, "-auto"], check=True)
    return np.array(re.findall(r"CpG island +(\d+)\.\.(\d+)", report.read_text()), int) - [1, 0]


def our_islands(folder):
    [text] = pr.read_fasta(Path(folder.name, "dna.fa")).values()
    return pr.scan_cpg(text, window=200).islands(threshold=30, min_length=400)


def largely_overlap(ours, peers):
    """The methods differ, so ask only that most islands of each meet one of the other's."""
    meet = (ours[:, None, 0] < peers[:, 1]) & (peers[:, 0] < ours[:, None, 1])
    assert meet.any(axis=0).mean() > 0.7 and meet.any(axis=1).mean() > 0.7


def comparisons():
    genes = list(pr.datasets.genes().values())
    finder, held_out = pr.GeneFinder.fit(genes[::2]), genes[1::2]
    for what, chosen in ("one gene", [genes[5]]), ("27 genes", held_out):
        work = f"60 states, {what}, {sum(map(len, chosen)):,} bases"
        yield from gene_finder_rows(work, finder, chosen)

    for n in (10**6, 10**7) if shutil.which("newcpgreport") else ():
        text = "".join(pr.datasets.genome().values()).replace("N", "")
        folder = tempfile.TemporaryDirectory()  # removed once the comparison lets go of it
        Path(folder.name, "dna.fa").write_text(f">repeated\n{(text * 10)[:n]}\n")
        yield Comparison(
            f"CpG islands in a FASTA file of {n:,} bases",
            "EMBOSS newcpgreport",
            None,
            partial(our_islands, folder),
            partial(emboss_islands, folder),
            largely_overlap,
        )
