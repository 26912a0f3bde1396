"""One recursion, run through all blocks at once, although each depends on the one before it.

Most chains forget where they were. So every block starts from a guess, and is then redone from the
exit of the block before, but only until its scores fall in with those that it had.

If the chain does not forget, `transfer` finds the true entries. With many states that is too much
work, and the blocks wait for their turn.
"""

from collections.abc import Callable

import numpy as np

from .. import progress
from ..checks import Array
from . import recursions, transfer
from .batch import Likelihoods
from .moves import levelled

GUESSES = 3  # with many states: how often blocks are redone before their entries are certain
CHECK_EVERY = 32  # steps

Columns = slice | Array  # some of the blocks
Keep = Callable[..., None]  # takes some steps, some blocks, and the recursion's tables for them


class Sweep:
    """A `recursion` through the likelihoods `b`. Its tables go to `keep`, a part at a time.

    The steps are taken in S `stretches` of at most `longest` steps, and after each the scores are
    divided by their sum. `gains` (S, B) has the logarithms of these sums. `levels` (S + 1, K, B)
    has the scores that enter each stretch, and those that leave the last.
    """

    def __init__(
        self, b: Likelihoods, recursion: Callable, keep: Keep | None = None, longest: float = np.inf
    ) -> None:
        self.b, self.recursion, self.keep, self.blocks = b, recursion, keep, b.batch.blocks
        shape = len(b.table), len(self.blocks.rank)
        width = CHECK_EVERY if self.blocks.cut else max(2**16 // (shape[0] * shape[1]), 8)
        self.width = int(min(width, longest))
        self.stretches = [slice(t, t + self.width) for t in range(0, self.blocks.size, self.width)]
        self.levels = np.full((len(self.stretches) + 1, *shape), b.moves.one)
        self.gains = np.zeros((len(self.stretches), shape[1]))
        if recursion is recursions.backward:
            self.moves = type(b.moves)(b.moves.matrix.T)
            self.rank, self.onward = self.blocks.rank_from_end, -1
            self.stretches.reverse()
        else:
            self.moves, self.rank, self.onward = b.moves, self.blocks.rank, 1
            self.levels[0] = b.start[:, None]
        if self.blocks.cut:
            self._settle()
        else:
            self._run()

    def log_probs(self, counted: Array | bool = True) -> Array:
        """For each sequence (N,), the logarithm of all the factors that its last scores lack."""
        gains = self.gains.sum(axis=0, where=counted)
        return np.bincount(self.blocks.sequence, gains) + self.b.taken_out()

    def restored(self, table: Array) -> Array:
        """One sequence's `table` of logarithms as (T, K), with every factor put back."""
        blocks, order = self.blocks, slice(None, None, self.onward)
        before = np.append(0, np.cumsum(self.gains.T[order])[:-1])[order]
        by_step = before.reshape(len(self.rank), -1).T.repeat(self.width, axis=0)[: blocks.size]
        tops = self.b.tops[self.b.batch.codes]
        # α includes its own step's likelihood, and β only those of later steps.
        tops = tops.cumsum() if self.onward == 1 else np.append(tops[:0:-1].cumsum()[::-1], 0)
        return (blocks.unpack(table + by_step[:, None]) + tops).T

    def _settle(self) -> None:
        """Run the blocks so that each ends up with the exit of the one before as its entry."""
        later, few_states = np.flatnonzero(self.rank), self.blocks.few_states
        if (self.blocks.guessed or not few_states) and self._guess(later):
            return
        self.levels[0][:, later] = transfer.true_entries(self, later)
        self._run()

    def _guess(self, later: Array) -> bool:
        """Guess the entries of the `later` blocks, and mend them. False if that is not worth it."""
        self.levels[0][:, later] = self.moves.one
        self._run()
        # Transfer matrices cost a pass over all blocks for each state, so spend no more on guesses.
        passes_left = len(self.b.table) + 0.5 if self.blocks.few_states else GUESSES
        stale = np.zeros(len(self.rank), bool)  # its entry differs from the exit before it
        doubtful = later
        for _ in progress.track(range(self.rank.max()), "Trellis"):
            exits = self.levels[-1][:, doubtful - self.onward]
            stale[doubtful] = ~self._alike(exits, self.levels[0][:, doubtful])
            if not stale.any():
                break
            passes_left -= max(stale.mean(), 0.2)  # even a few blocks need every step set up
            if passes_left < 0 and self.blocks.few_states:
                return False
            waiting = np.roll(stale, self.onward) & (passes_left < 0)
            blocks = np.flatnonzero(stale & ~waiting)
            self.levels[0][:, blocks] = self.levels[-1][:, blocks - self.onward]
            self._run_again(blocks)
            stale[blocks] = False
            following = (blocks + self.onward) % len(stale)
            doubtful = following[self.rank[following] > 0]
        return True

    def _run(self) -> None:
        for s in progress.track(range(len(self.stretches)), "Trellis"):
            self._run_stretch(s, self.blocks.busy(self.stretches[s].start))

    def _run_again(self, blocks: Array) -> None:
        """Redo `blocks`, each for as long as its scores differ from those that it had."""
        for s in range(len(self.stretches)):
            span = slice(blocks[0], blocks[-1] + 1)  # a slice is quicker, if it adds few blocks
            columns: Columns = blocks
            if 2 * len(blocks) > span.stop - span.start:
                columns, blocks = span, np.arange(span.start, span.stop)
            before = self.levels[s + 1][:, columns].copy()
            self._run_stretch(s, columns)
            blocks = blocks[~self._alike(before, self.levels[s + 1][:, columns])]
            if not blocks.size:
                break

    def _run_stretch(self, s: int, columns: Columns) -> None:
        steps = self.stretches[s]
        for blocks in _groups(columns, max(2**17 // self.moves.breadth, 32)):
            entries = self.levels[s][:, blocks]
            *tables, exits = self.recursion(entries, self.moves, self.b.at(steps, blocks))
            self.levels[s + 1][:, blocks], self.gains[s, blocks] = levelled(self.moves, exits)
            if self.keep:
                self.keep(steps, blocks, *tables)

    def _alike(self, scores: Array, others: Array) -> Array:
        """Whether each column of two sets of levelled scores is the same but for rounding."""
        limit = self.moves.times(np.minimum(scores, others), self.moves.from_logs(1e-12))
        return np.all(np.maximum(scores, others) <= limit, axis=0)


def _groups(blocks: Columns, most: int) -> list[Columns]:
    """`blocks` in groups of at most `most`, which bounds the memory that a step needs."""
    if isinstance(blocks, slice):
        firsts = range(blocks.start, blocks.stop, most)
        return [slice(first, min(first + most, blocks.stop)) for first in firsts]
    return [blocks[first : first + most] for first in range(0, len(blocks), most)]


def into(*tables: Array | None) -> Keep:
    """A `keep` that fills whole `tables` (size, K, B), but for those that are None."""

    def keep(steps: slice, blocks: Columns, *parts: Array) -> None:
        for table, part in zip(tables, parts):
            if table is not None:
                table[steps, :, blocks] = part

    return keep
