"""The true scores on entering each block, for a chain that does not forget where it was.

A block's *transfer matrix* holds the scores at its exit for each state at its entry. All blocks'
matrices can be found at once, and their running products give every block's entry.
"""

from typing import TYPE_CHECKING

import numpy as np

from ..checks import Array
from ..logspace import LOWEST, log
from . import recursions
from .blocks import pieces
from .moves import BestMoves, LogMoves, levelled

if TYPE_CHECKING:
    from .sweep import Sweep


def true_entries(sweep: "Sweep", later: Array) -> Array:
    """The scores (K, n) on entering n `later` blocks: all those that do not open a sequence."""
    moves, rank = sweep.moves, sweep.rank
    # transfer[j, i, b] scores state j on entering block b, given i on entering the one before.
    transfer = moves.to_logs(sweep.levels[0])[:, None].repeat(len(moves.matrix), axis=1)
    transfer[..., later] = _matrices(sweep)[..., later - sweep.onward]
    join = BestMoves.sum if isinstance(moves, BestMoves) else LogMoves.sum
    for power in range(int(rank.max()).bit_length()):  # double the reach each time
        blocks = np.flatnonzero(rank >= 2**power)
        near, far = (transfer.take(blocks - sweep.onward * n, axis=2) for n in (0, 2**power))
        product = join(near.swapaxes(0, 1)[:, :, None] + far[:, None])
        transfer[..., blocks] = product - product.max(axis=(0, 1), initial=LOWEST)
    return levelled(moves, moves.from_logs(transfer[:, 0, later]))[0]


def _matrices(sweep: "Sweep") -> Array:
    """The logarithms (K, K, B) of the scores that leave each block, from each state in turn."""
    moves, (n_states, n_blocks) = sweep.moves, sweep.levels[0].shape
    recursion = recursions.forward if sweep.onward == 1 else recursions.backward
    exits = log(np.eye(n_states))[..., None].repeat(n_blocks, axis=2)
    for part in pieces(n_blocks, 2 * n_states**2):
        scores, gains = moves.from_logs(exits[..., part].reshape(n_states, -1)), []
        for steps in sweep.stretches:
            b = np.tile(sweep.b.at(steps, part), n_states)
            scores, gain = levelled(moves, recursion(scores, moves, b)[-1])
            gains.append(gain)
        exits[..., part] = (moves.to_logs(scores) + sum(gains)).reshape(n_states, n_states, -1)
    return exits
