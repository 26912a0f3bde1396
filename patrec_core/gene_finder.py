"""A hidden Markov model that finds the exons of a gene, with biology built into its states."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np

from . import checks, progress, symbols, trellis
from .categorical import frequencies
from .checks import Array
from .genes import GeneLayout, encode_gene, exon_mask
from .logspace import log
from .trellis.sums import Impossible

ORDER = 4  # how many bases an emission sees before its own
WORDS = 5 ** (ORDER + 1)  # a base with its context; the fifth letter is "unknown"
THRESHOLD = 0.2  # the least risk if a missed exon base costs as much as four false alarms
BASES_AT_ONCE = 100_000  # the trellis needs a few kB a base

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class GeneFinder:
    """Marks the exons of one gene, given on its coding strand from start codon to stop codon.

    It does not search raw DNA for genes, and refuses a sequence that lacks those ends. Make one
    with `fit`. `transitions` is (K, K). `emissions[k, a, b, c, d, x]` is the chance that a state of
    kind k (see `layout.kinds`) emits base x after the bases a, b, c, d; index 4 is an unknown base.
    `exon_ends[i, x]`, (3, 4), says how many times commoner base x is at place i of the last three
    before an intron than in exons at large.
    """

    layout: GeneLayout
    transitions: Array
    emissions: Array
    exon_ends: Array

    @classmethod
    def fit(
        cls,
        genes: Iterable[str],
        codons: bool = True,
        frame: bool = True,
        splice_sites: bool = True,
        context: bool = True,
    ) -> Self:
        """Count in `genes`, a list or mapping of strings with exons in upper case.

        The switches add knowledge: three `codons` positions; introns that remember the reading
        `frame` (only with `codons`); states for the `splice_sites`, and the bases that end an exon;
        and emissions that see the four bases before them, their `context`.
        """
        layout = GeneLayout(codons, frame, splice_sites)
        words, kinds = [], []
        for name, gene in symbols.named(genes, "gene"):
            words.append(_words(encode_gene(gene, name)))
            kinds.append(layout.label(exon_mask(gene), name))
        kind, n_exon = np.concatenate(kinds), layout.exon_states
        n_kinds = n_exon + layout.intron_states
        counts = symbols.tally(kind * WORDS + np.concatenate(words), n_kinds * WORDS)
        counts = counts.reshape(n_kinds, *[5] * (ORDER + 1))

        introns = np.count_nonzero((kind[:-1] < n_exon) & (kind[1:] >= n_exon))
        if introns == 0:
            raise ValueError("genes holds no intron to learn from; write introns in lower case")
        leave_exon = introns / (counts[:n_exon].sum() - len(kinds))  # last bases go nowhere
        leave_body = introns / counts[n_exon + layout.body].sum()
        transitions = layout.transitions(leave_exon, leave_body)
        emissions = _emissions(counts[..., :4], ORDER if context else 0)
        ends = _exon_ends(counts[:n_exon], counts[n_exon]) if splice_sites else np.ones((3, 4))
        return cls(layout, *map(checks.frozen, (transitions, emissions, ends)))

    def exons(self, sequence: str, threshold: float | None = THRESHOLD) -> Array:
        """True for each base whose posterior of being exon exceeds `threshold`, (T,).

        Each base is decided alone, so the exons may not join into whole codons. With a `threshold`
        of None they are those of the best path, which obeys the model's rules. Case is ignored.
        """
        return self.exons_all(sequence if isinstance(sequence, str) else [sequence], threshold)[0]

    def exons_all(
        self, sequences: Iterable[str], threshold: float | None = THRESHOLD
    ) -> list[Array]:
        """`exons` for each of many sequences, and faster than one by one."""
        if threshold is None:
            return [path.states < self.layout.exon_states for path in self.viterbi_all(sequences)]
        if not 0 <= checks.numbers(threshold, "threshold", ndim=0) <= 1:
            raise ValueError(f"threshold must be a probability, from 0 to 1, not {threshold}")
        return [posterior > threshold for posterior in self.exon_posteriors(sequences)]

    def exon_posteriors(self, sequences: Iterable[str]) -> list[Array]:
        """P(base t is in an exon | the whole sequence), (T,) for each of the `sequences`."""

        def solve(*arguments: Any) -> list[Array]:
            gamma, lengths = trellis.posterior(*arguments), arguments[-1]
            exon = gamma[:, : self.layout.exon_states].sum(axis=1)
            return trellis.split(np.minimum(exon, 1), lengths)  # a rounded sum may pass 1

        return self._in_batches(solve, sequences)

    def viterbi_all(self, sequences: Iterable[str]) -> list[trellis.BestPath]:
        """The best path of each sequence, from the first codon position to the last."""
        return self._in_batches(trellis.viterbi_all, sequences)

    def log_likelihoods(self, sequence: str) -> Array:
        """ln P(base | state, context), (T, K), plus the evidence of `exon_ends` at a donor.

        Introns cannot emit either end's codon.
        """
        return self._table[_rows(encode_gene(sequence, "sequence"))]

    def _in_batches(
        self, solve: Callable[..., list[Result]], sequences: Iterable[str]
    ) -> list[Result]:
        """What `solve`, which takes the trellis's arguments, finds for each sequence."""
        names, genes = zip(*symbols.named(sequences, "sequence"))
        rows = [_rows(encode_gene(gene, name)) for name, gene in zip(names, genes)]
        start, end = np.eye(len(self.transitions))[0], [self.layout.exon_states - 1]
        found: dict[int, Result] = {}
        for batch in progress.track(_batches(list(map(len, rows))), "Finding exons"):
            steps = trellis.Lookup(self._table, np.concatenate([rows[i] for i in batch]))
            lengths = [len(rows[i]) for i in batch]
            try:
                found.update(zip(batch, solve(start, self.transitions, steps, end, lengths)))
            except Impossible as error:  # its number counts within the sorted batch
                raise ValueError(f"{names[batch[error.number]]} {error.reason}") from None
        return [found[i] for i in range(len(rows))]

    @cached_property
    def _table(self) -> Array:
        """Log-likelihoods (2 WORDS, K): a row for each word, then the same with introns barred."""
        n_exon = self.layout.exon_states
        table = np.zeros((2, *self.emissions.shape[1:-1], 5, len(self.emissions)))
        table[..., :4, :] = np.moveaxis(log(self.emissions), 0, -1)  # an unknown base keeps its 0
        # The context of an intron's first base is the end of the exon before it.
        first, second, third = np.ix_(*np.pad(log(self.exon_ends), ((0, 0), (0, 1))))
        table[..., n_exon] += (first + second + third)[..., None]
        table[1, ..., n_exon:] = -np.inf
        return table.reshape(2 * WORDS, -1).take(self.layout.kinds, axis=1)


def _emissions(counts: Array, order: int) -> Array:
    """Probabilities (kinds, 5, 5, 5, 5, 4) from counts of that shape, seeing `order` bases back."""
    shares = frequencies(counts.sum(axis=tuple(range(1, ORDER + 1)), keepdims=True), pseudocount=1)
    for k in range(1, order + 1):
        seen = counts.sum(axis=tuple(range(1, ORDER + 1 - k)), keepdims=True)
        for axis in range(ORDER + 1 - k, ORDER + 1):
            np.moveaxis(seen, axis, 0)[4] = seen.sum(axis=axis)  # an unknown base may have been any
        # Pseudocounts are shared out as the shorter context predicts: a rare one still expects GT.
        shares = frequencies(seen + 4**k * shares)
    return np.broadcast_to(shares, counts.shape)


def _exon_ends(exons: Array, donor: Array) -> Array:
    """Likelihood ratios (3, 4), from the words counted in `exons` and at introns' first bases."""
    triples = donor.sum(axis=-1).reshape(-1, 5, 5, 5).sum(axis=0)
    ends = np.array([triples.sum(axis=others) for others in ((1, 2), (0, 2), (0, 1))])
    anywhere = exons.reshape(-1, 5).sum(axis=0)
    return frequencies(ends[:, :4], pseudocount=1) / frequencies(anywhere[:4], pseudocount=1)


def _words(codes: Array) -> Array:
    """Each base with its context, as one number in base 5, where the digit 4 is unknown."""
    return symbols.words(np.concatenate([[4] * ORDER, codes % 5]), 5, ORDER + 1)


def _rows(codes: Array) -> Array:
    """The row of the table of log-likelihoods that each base uses."""
    rows = _words(codes)
    rows[[0, 1, 2, -3, -2, -1]] += WORDS
    return rows


def _batches(lengths: list[int]) -> list[list[int]]:
    """The sequences' numbers, in groups of like length that each fit in memory."""
    batches: list[list[int]] = []
    for i in sorted(range(len(lengths)), key=lambda i: -lengths[i]):
        if not batches or (len(batches[-1]) + 1) * lengths[batches[-1][0]] > BASES_AT_ONCE:
            batches.append([])
        batches[-1].append(i)
    return batches
