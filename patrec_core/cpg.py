"""CpG islands: the two published chains, and a window that slides along DNA."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks, progress, symbols
from .chain_odds import log_odds_table
from .checks import Array
from .markov import MarkovChain
from .symbols import DNA, UNKNOWN

# Durbin, Eddy, Krogh and Mitchison, Biological Sequence Analysis (1998); Zhang and Wang,
# Pattern Recognition (2021), Figs 2-15 and 2-16. Rows are "from" and columns "to": A, C, G, T.
CPG_PLUS = MarkovChain(
    [
        [0.180, 0.274, 0.426, 0.120],
        [0.171, 0.368, 0.274, 0.188],
        [0.161, 0.339, 0.375, 0.125],
        [0.079, 0.355, 0.384, 0.182],
    ],
    DNA,
)
CPG_MINUS = MarkovChain(
    [
        [0.300, 0.205, 0.285, 0.210],
        [0.322, 0.298, 0.078, 0.302],
        [0.248, 0.246, 0.298, 0.208],
        [0.177, 0.239, 0.292, 0.292],
    ],
    DNA,
)
BASES_AT_ONCE = 2**16  # few enough to stay in the processor's cache


@dataclass(frozen=True)
class CpgScan:
    """The log-odds `scores` (n,), in bits, of windows of `window` bases that lie `step` apart.

    `readable` (n,) is False where over half of a window's pairs hold an unknown base.
    """

    scores: Array
    readable: Array
    window: int
    step: int

    @property
    def starts(self) -> Array:
        """The first position of each window, (n,), counting from 0."""
        return np.arange(len(self.scores)) * self.step

    def islands(self, threshold: float = 0.0, min_length: int = 1) -> Array:
        """The stretches covered by readable windows that score at least `threshold` bits.

        The result is (n, 2): start and end, counting from 0, end excluded. Windows that touch or
        overlap are joined; stretches shorter than `min_length` are dropped.
        """
        high = self.readable & (self.scores >= checks.numbers(threshold, "threshold", ndim=0))
        first, after = intervals(high).T
        starts, ends = first * self.step, (after - 1) * self.step + self.window
        apart = np.ones(len(starts) + 1, bool)
        apart[1:-1] = starts[1:] > ends[:-1]
        joined = np.column_stack([starts[apart[:-1]], ends[apart[1:]]])
        return joined[joined[:, 1] - joined[:, 0] >= checks.count(min_length, "min_length")]


def intervals(flags: ArrayLike) -> Array:
    """The runs of True in `flags` (T,), as (n, 2): start and end, end excluded."""
    padded = np.concatenate([[False], checks.binary_labels(flags, "flags"), [False]])
    return np.flatnonzero(padded[1:] != padded[:-1]).reshape(-1, 2)


class RunningOdds:
    """The log-odds of each beginning of `sequence`. Any window's is a difference of two of them."""

    def __init__(
        self, sequence: ArrayLike, plus: MarkovChain = CPG_PLUS, minus: MarkovChain = CPG_MINUS
    ) -> None:
        beta, k = log_odds_table(plus, minus), plus.order
        if not (plus.transitions.all() and minus.transitions.all()):
            raise ValueError(
                "plus and minus must allow every transition; fit them with a pseudocount"
            )
        codes = symbols.encode(sequence, plus.alphabet)
        self.length, self.order = len(codes), k
        self.bits = np.zeros(max(len(codes) - k, 0) + 1)
        self.unknown = np.zeros(len(self.bits), np.int32)  # the count of unreadable pairs
        for i in progress.track(
            range(0, len(codes) - k, BASES_AT_ONCE), "Scanning for CpG islands"
        ):
            pairs = symbols.words(codes[i : i + BASES_AT_ONCE + k], beta.shape[1], k + 1)
            after = slice(i + 1, i + 1 + len(pairs))
            self.bits[after] = self.bits[i] + symbols.look_up(beta, pairs).cumsum()
            self.unknown[after] = self.unknown[i] + (pairs == UNKNOWN).cumsum(dtype=np.int32)

    def scan(self, window: int, step: int) -> CpgScan:
        """The score of every `step`-th window."""
        window = min(checks.count(window, "window", minimum=self.order + 1), self.length)
        if checks.count(step, "step") > window and window < self.length:
            raise ValueError(
                f"step must not exceed the window, {window}, or bases would be skipped"
            )
        width = max(window - self.order, 0)
        ends, starts = slice(width, None, step), slice(0, len(self.bits) - width, step)
        readable = (2 * (self.unknown[ends] - self.unknown[starts]) <= width) & (width > 0)
        return CpgScan(self.bits[ends] - self.bits[starts], readable, window, step)


def scan_cpg(
    sequence: ArrayLike,
    window: int = 200,
    step: int = 1,
    plus: MarkovChain = CPG_PLUS,
    minus: MarkovChain = CPG_MINUS,
) -> CpgScan:
    """`log_odds` of every `step`-th window of `sequence`, in time that does not grow with `window`.

    A sequence shorter than `window` is scored whole, as one window.
    """
    return RunningOdds(sequence, plus, minus).scan(window, step)
