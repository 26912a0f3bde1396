"""Sequences cut into blocks of one length and laid side by side, so that one step serves all.

A step costs NumPy about as much for one block as for hundreds. So many short sequences are run
together, and a long one is first cut into many blocks. `sweep` joins the blocks up again.
"""

from functools import cached_property

import numpy as np

from ..checks import Array
from .moves import forgets, most_sources

# The number of scores that NumPy can work on in the time that it takes to set up one step.
STEP_OVERHEAD = 300


class Blocks:
    """The layout of sequences of `lengths` (N,) as B blocks of `size` steps each.

    A sequence's blocks are neighbours, and its last block is padded. Block b belongs to
    `sequence[b]`, and is number `rank[b]` in it. Sequence n ends at step `last_step[n]` of block
    `last_block[n]`. With the sequences end to end, it begins at `first[n]` of the `total` steps.
    `few_states` says that it pays to try a block from every state at once, and `guessed` that it
    pays to start each from a guess.
    """

    def __init__(self, lengths: Array, transitions: Array) -> None:
        longest, total, n_states = int(lengths.max()), int(lengths.sum()), len(transitions)
        spare = STEP_OVERHEAD * longest / total  # the work that a sequence could add for free
        self.few_states = longest > 64 and n_states**2 < spare
        self.guessed = (
            longest > 1024
            and total * n_states**2 > 2**17
            and n_states * most_sources(transitions) < 5 * spare
            and forgets(transitions)
        )
        size = int(np.sqrt(longest) / 2) if self.few_states else longest
        if self.guessed:  # a block must be long enough for the chain to forget the guess
            size = max(int(0.4 * np.sqrt(longest)), 256)
        if size * len(lengths) > 3 * total:  # too much padding
            size = 2 * total // len(lengths)

        self.size, self.lengths, self.total, self.cut = size, lengths, total, size < longest
        whole, self.last_step = np.divmod(lengths - 1, size)
        last = np.cumsum(whole + 1, dtype=np.intp) - 1
        sequence = np.repeat(np.arange(len(lengths)), whole + 1)
        self.rank = np.arange(len(sequence)) - (last - whole)[sequence]
        self.rank_from_end = whole[sequence] - self.rank
        self.first = np.cumsum(lengths, dtype=np.intp) - lengths
        self._real = np.ones((len(sequence), size), bool)
        self._real[last] = np.arange(size) <= self.last_step[:, None]
        # Whole sequences lie longest first, so that later steps can leave out the others.
        self._order = np.arange(len(sequence)) if self.cut else np.argsort(-lengths, kind="stable")
        self._column = np.empty_like(self._order)
        self._column[self._order] = np.arange(len(sequence))
        self.sequence, self.last_block = sequence[self._order], self._column[last]

    def busy(self, step: int) -> slice:
        """The blocks that are more than padding from `step` on, or else all."""
        everything = self.cut or step == 0
        return slice(0, len(self.rank) if everything else np.count_nonzero(self.lengths > step))

    def pack(self, values: Array, padding: int) -> Array:
        """Values (total,), with the sequences end to end, as (size, B)."""
        packed = np.full(self._real.shape, padding, values.dtype)
        packed[self._real] = values
        return np.ascontiguousarray(packed.take(self._order, axis=0).T)

    def unpack(self, table: Array) -> Array:
        """A table (size, rows, B) as (rows, total), with the sequences end to end."""
        if self._places is None:
            return table.transpose(1, 2, 0).reshape(table.shape[1], -1)[:, : self.total]
        return table.swapaxes(0, 1).reshape(table.shape[1], -1).take(self._places, axis=1)

    @cached_property
    def _places(self) -> Array | None:
        """Where each step lies in a flattened (size, B); None if only the last block is padded."""
        if self._real.ravel()[: self.total].all():
            return None
        return (self._column[:, None] + np.arange(self.size) * len(self.rank))[self._real]


def pieces(n_steps: int, numbers_per_step: int) -> list[slice]:
    """Slices that cover the steps, each small enough for its work to stay in the cache."""
    width = max(2**15 // numbers_per_step, 1)
    return [slice(begin, begin + width) for begin in range(0, n_steps, width)]
