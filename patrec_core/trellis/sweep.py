"""One recursion, run through all blocks at once, although each depends on the one before it.

Most chains forget where they were. So every block starts from a guess, and is then redone from the
exit of the block before, but only until its scores fall in with those that it had.

If the chain does not forget, we find each block's *transfer matrix*: the scores at its exit for
each state at its entry. The running products of these matrices give every block's true entry.
With many states that is too much work, and the blocks wait for their turn.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from .. import progress
from ..checks import Array
from ..logspace import LOWEST, log
from . import recursions
from .batch import Likelihoods
from .blocks import pieces
from .moves import BestMoves, LogMoves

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
        if few_states and not self.blocks.guessed:
            return self._run_linked(later)
        self.levels[0][:, later] = self.moves.one
        self._run()
        patience = len(self.b.table) + 0.5 if few_states else GUESSES  # in passes over all blocks
        stale, fed = np.zeros(len(self.rank), bool), later  # fed: after a block that has just run
        for _ in progress.track(range(self.rank.max()), "Trellis"):
            stale[fed] = ~self._alike(self.levels[-1][:, fed - self.onward], self.levels[0][:, fed])
            patience -= max(stale.mean(), 0.2)
            if not stale.any():
                return None
            if patience < 0 and few_states:
                return self._run_linked(later)
            waiting = np.roll(stale, self.onward) & (patience < 0)
            blocks = np.flatnonzero(stale & ~waiting)
            self.levels[0][:, blocks] = self.levels[-1][:, blocks - self.onward]
            self._run_again(blocks)
            stale[blocks] = False
            fed = (blocks + self.onward) % len(stale)
            fed = fed[self.rank[fed] > 0]
        return None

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

    def _run_stretch(self, s: int, blocks: Columns) -> None:
        steps, entries = self.stretches[s], self.levels[s][:, blocks]
        *tables, exits = self.recursion(entries, self.moves, self.b.at(steps, blocks))
        self.levels[s + 1][:, blocks], self.gains[s, blocks] = self._levelled(exits)
        if self.keep:
            self.keep(steps, blocks, *tables)

    def _run_linked(self, later: Array) -> None:
        """Find the true entries of the blocks `later` by way of transfer matrices, and then run."""
        moves, n_states = self.moves, len(self.b.table)
        # transfer[j, i, b] scores state j on entering block b, given i on entering the one before.
        transfer = moves.to_logs(self.levels[0])[:, None].repeat(n_states, axis=1)
        transfer[..., later] = self._transfers()[..., later - self.onward]
        join: Any = BestMoves.sum if isinstance(moves, BestMoves) else LogMoves.sum
        for power in range(int(self.rank.max()).bit_length()):  # double the reach each time
            blocks = np.flatnonzero(self.rank >= 2**power)
            near, far = (transfer.take(blocks - self.onward * n, axis=2) for n in (0, 2**power))
            product = join(near.swapaxes(0, 1)[:, :, None] + far[:, None])
            transfer[..., blocks] = product - product.max(axis=(0, 1), initial=LOWEST)
        self.levels[0][:, later] = self._levelled(moves.from_logs(transfer[:, 0, later]))[0]
        self._run()

    def _transfers(self) -> Array:
        """The logarithms (K, K, B) of the scores that leave each block, from each state in turn."""
        moves, (n_states, n_blocks) = self.moves, self.levels[0].shape
        recursion = recursions.forward if self.onward == 1 else recursions.backward
        exits = log(np.eye(n_states))[..., None].repeat(n_blocks, axis=2)
        for part in pieces(n_blocks, 2 * n_states**2):
            scores, gains = moves.from_logs(exits[..., part].reshape(n_states, -1)), []
            for steps in self.stretches:
                b = np.tile(self.b.at(steps, part), n_states)
                scores, gain = self._levelled(recursion(scores, moves, b)[-1])
                gains.append(gain)
            exits[..., part] = (moves.to_logs(scores) + sum(gains)).reshape(n_states, n_states, -1)
        return exits

    def _levelled(self, scores: Array) -> tuple[Array, Array]:
        """Scores (K, N) divided by their sums, unless those are 0, and the sums' logarithms."""
        moves, sums = self.moves, self.moves.sum(scores)
        return moves.divide(scores, np.maximum(sums, moves.least)), moves.to_logs(sums)

    def _alike(self, scores: Array, others: Array) -> Array:
        """Whether each column of two sets of levelled scores is the same but for rounding."""
        limit = self.moves.times(np.minimum(scores, others), self.moves.from_logs(1e-12))
        return np.all(np.maximum(scores, others) <= limit, axis=0)


def into(*tables: Array | None) -> Keep:
    """A `keep` that fills whole `tables` (size, K, B), but for those that are None."""

    def keep(steps: slice, blocks: Columns, *parts: Array) -> None:
        for table, part in zip(tables, parts):
            if table is not None:
                table[steps, :, blocks] = part

    return keep
