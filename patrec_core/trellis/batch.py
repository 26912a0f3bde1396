"""A chain and its observations, checked and laid out in blocks."""

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array
from ..logspace import log
from . import arguments
from .arguments import LogLikelihoods
from .blocks import Blocks
from .moves import Moves, PlainMoves


class Batch:
    """The arguments of the trellis functions, ready for the recursions.

    `table` (K, M) holds log-likelihoods. `codes` (total,) gives each step's column in it, and
    `packed` (size, B) does the same in blocks. The padding has a column of 0s, which alters no sum
    over paths. To forbid an end state, each last step has a column that is impossible there.
    """

    def __init__(
        self,
        start: ArrayLike,
        transitions: ArrayLike,
        log_likelihoods: LogLikelihoods,
        end: ArrayLike | None,
        lengths: ArrayLike | None,
    ) -> None:
        start, transitions = arguments.chain(start, transitions)
        self.end = arguments.end_states(end, len(start))
        table, codes = arguments.lookup(log_likelihoods, len(start))
        lengths = arguments.sequence_lengths(lengths, len(codes))
        self.blocks = Blocks(lengths, transitions)

        last = (self.blocks.first + lengths - 1)[: 0 if self.end.all() else None]
        self._last_rows, padding = codes[last], len(table) + len(last)
        self.codes = codes.astype(np.min_scalar_type(padding))  # small codes are quick to move
        self.codes[last] = np.arange(len(table), padding)
        self.packed = self.blocks.pack(self.codes, padding)
        self.load(start, transitions, table)

    def load(self, start: Array, transitions: Array, table: Array) -> None:
        """Put in a model of the same observations, with a row of `table` for each code."""
        self.start, self.transitions = start, transitions
        self.table = np.zeros((len(start), len(table) + len(self._last_rows) + 1))
        self.table[:, : len(table)] = table.T
        if self._last_rows.size:
            self.table[:, len(table) : -1] = np.where(self.end, table[self._last_rows], -np.inf).T

    def new_tables(self, n: int) -> Array:
        """Room for n tables (size, K, B), each stored state by state so that it unpacks quickly."""
        return np.zeros((n, len(self.start), *self.packed.shape)).swapaxes(1, 2)


class Likelihoods:
    """The likelihoods of a `batch` in the arithmetic of `moves`, each step's up to a factor.

    A factor that all states share changes no decision. Taking out the largest likelihood keeps
    plain ones from underflow, and keeps one wild observation from rounding away all the others.
    """

    def __init__(self, batch: Batch, moves: Moves) -> None:
        self.batch, self.moves = batch, moves
        self.tops = batch.table.max(axis=0)
        self.tops[(abs(self.tops) < moves.ordinary) | (self.tops == -np.inf)] = 0
        self.table = moves.from_logs(batch.table - self.tops)
        self._last_asked: tuple[slice, slice] | None = None
        self.start = batch.start if isinstance(moves, PlainMoves) else log(batch.start)

    def at(self, steps: slice, blocks: slice | Array) -> Array:
        """b for some `steps` of some `blocks`, (steps, K, blocks)."""
        # Going backward begins with the steps at which going forward ended.
        if not isinstance(blocks, slice) or self._last_asked != (steps, blocks):
            b = self.table.take(self.batch.packed[steps, blocks], axis=1)
            self._last = np.ascontiguousarray(b.swapaxes(0, 1))
            self._last_asked = (steps, blocks) if isinstance(blocks, slice) else None
        return self._last

    def taken_out(self) -> Array | float:
        """The logarithm (N,) of all the factors that each sequence lacks."""
        if not self.tops.any():
            return 0.0
        return np.add.reduceat(self.tops.take(self.batch.codes), self.batch.blocks.first)
