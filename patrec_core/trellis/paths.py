"""Single paths, the best or drawn at random, found by following pointers back through blocks."""

import numpy as np

from ..checks import Array
from . import recursions
from .batch import Batch, Likelihoods
from .blocks import Blocks, pieces
from .moves import BestMoves, LogMoves, state_type
from .sums import require_possible
from .sweep import Columns, Sweep, into


def best(batch: Batch) -> tuple[Array, Array]:
    """The states (total,) of each sequence's best path, and its ln probability (N,)."""
    blocks, n_states = batch.blocks, len(batch.start)
    numbers = np.arange(len(blocks.rank))
    back = np.zeros((blocks.size, n_states, len(numbers)), state_type(n_states))
    ends = np.empty((n_states, len(numbers)))
    last_step = np.full(len(numbers), np.iinfo(np.intp).max)  # in a block that goes on, none
    last_step[blocks.last_block] = blocks.last_step

    def keep(steps: slice, columns: Columns, delta: Array, pointers: Array) -> None:
        """Of ln δ, only each sequence's last step is needed."""
        back[steps, :, columns] = pointers
        row = last_step[columns] - steps.start
        here = np.flatnonzero((row >= 0) & (row < len(delta)))
        ends[:, numbers[columns][here]] = delta[row[here], :, here].T

    b = Likelihoods(batch, BestMoves(batch.transitions))
    with np.errstate():  # which also restores the buffer size
        np.setbufsize(256)  # with a long buffer, NumPy copies rows in order to broadcast them
        sweep = Sweep(b, recursions.best_scores, keep)
    scores = ends[:, blocks.last_block]
    before_the_end = np.arange(len(sweep.gains))[:, None] < last_step // sweep.width
    log_probs = scores.max(axis=0) + sweep.log_probs(before_the_end)
    require_possible(batch, log_probs)
    return _trace(blocks, back[:, :, None], scores.argmax(axis=0)[None])[0], log_probs


def sampled(batch: Batch, n: int, rng: np.random.Generator) -> Array:
    """n paths (n, total) from the posterior."""
    blocks, alpha, moves = batch.blocks, batch.new_tables(1)[0], LogMoves(batch.transitions)
    sweep = Sweep(Likelihoods(batch, moves), recursions.forward, into(alpha))
    require_possible(batch, sweep.log_probs())
    ends = alpha[blocks.last_step, :, blocks.last_block].T
    last = recursions.draw(ends[:, None], rng.random((n, ends.shape[1])))

    size, n_states, n_blocks = alpha.shape
    chance = rng.random((size, n_blocks, n))
    # The number for a step chooses the state before it, which may be in the block before.
    chance = np.concatenate([chance[1:], np.roll(chance[:1], -1, axis=1)]).reshape(-1, n).T
    alpha = alpha.swapaxes(0, 1).reshape(n_states, -1)
    back = np.empty((n_states, n, size * n_blocks), state_type(n_states))
    for piece in pieces(size * n_blocks, n * moves.sources.size):
        back[..., piece] = recursions.random_pointers(alpha[:, piece], moves, chance[:, piece])
    return _trace(blocks, back.reshape(n_states, n, size, -1).transpose(2, 0, 1, 3), last)


def _trace(blocks: Blocks, back: Array, last: Array) -> Array:
    """n paths (n, total), from pointers (size, K, n, B) and the `last` states (n, N)."""
    size, n_states, n, _ = back.shape
    # Whatever a path does in the padding, these pointers lead it to the right last state.
    back[blocks.last_step, :, :, blocks.last_block] = last.T[:, None]
    back = back.reshape(size, n_states, -1)
    following = _following_states(back, np.tile(blocks.rank_from_end, n))
    paths = recursions.trace_back(back, following)
    return blocks.unpack(paths.reshape(size, n, -1)).astype(np.intp)


def _following_states(back: Array, rank_from_end: Array) -> Array:
    """For each block (B,), the state of the path at the first step of the next block."""
    states = np.zeros(len(rank_from_end), back.dtype)
    blocks = np.flatnonzero(rank_from_end) + 1
    if not blocks.size:
        return states
    origin, done = back[0].copy(), 1  # the block's first state, given each state at step `done`
    while blocks.size and done < len(back):  # paths soon merge, so the first steps may do
        found, columns = origin.take(blocks, axis=1), np.arange(len(blocks))
        for pointers in back[done : done + 32].take(blocks, axis=2):
            found = recursions.follow(found, pointers, columns)
        origin[:, blocks], done = found, done + 32
        blocks = blocks[(found != found[0]).any(axis=0)]
    states[:-1] = origin[0, 1:]
    for block in blocks[::-1].tolist():  # those in which the paths did not merge
        states[block - 1] = origin[states[block], block]
    return states
