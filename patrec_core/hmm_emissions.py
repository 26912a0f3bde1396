"""What an HMM needs from its emission densities: to read sequences, score them and learn."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from . import checks, hmm_diagonal, symbols
from .categorical import Categorical
from .checks import Array
from .far_samples import FAR, sharpened
from .gaussian import Gaussian
from .logspace import log
from .mixture import parts_of
from .symbols import Alphabet
from .trellis import Lookup
from .trellis.batch import Batch
from .trellis.sums import possible_states


@dataclass(frozen=True, eq=False)
class Observations:
    """Sequences end to end: `values`, as codes (T,) or frames (T, d), and their `lengths` (N,)."""

    values: Array
    lengths: Array

    @cached_property
    def powers(self) -> hmm_diagonal.Powers:
        """The frames and their squares, which every iteration of training uses again."""
        return hmm_diagonal.Powers(self.values)


def _listed(sequences: Iterable) -> Any:
    """One or more sequences, as a mapping or a list. A string is just one."""
    if isinstance(sequences, str):
        return [sequences]
    if isinstance(sequences, Mapping) and sequences:
        return sequences
    many = list(sequences) if isinstance(sequences, Iterable) else []
    if not many or not hasattr(many[0], "__len__"):
        raise ValueError("sequences must be a list of one or more sequences: [sequence] for one")
    return many


def _values(many: Any) -> list:
    return list(many.values()) if isinstance(many, Mapping) else many


def read(sequences: Iterable, alphabet: Alphabet | None) -> Observations:
    """Check and join `sequences` of symbols, or of feature vectors if `alphabet` is None."""
    many = _listed(sequences)
    with suppress(TypeError, ValueError):  # checking all at once is far quicker
        parts = _values(many)
        lengths = np.fromiter(map(len, parts), np.intp)
        join: Any = "".join if isinstance(parts[0], str) else np.concatenate
        if lengths.all():
            joined = parts[0] if len(parts) == 1 else join(parts)
            return Observations(_checked(joined, alphabet, "sequences"), lengths)

    parts = []  # one at a time, so that an error can name the sequence
    for name, sequence in symbols.named(many, "sequence"):
        parts.append(_checked(sequence, alphabet, name))
        if parts[-1].shape[1:] != parts[0].shape[1:]:
            raise ValueError(
                f"{name} has shape {parts[-1].shape}, unlike {parts[0].shape} before it"
            )
    return Observations(np.concatenate(parts), np.array([len(part) for part in parts]))


def read_new(
    sequences: Iterable, alphabet: Alphabet | None
) -> tuple[Observations, Alphabet | None]:
    """`read` for training data, whose kind is guessed unless `alphabet` is given."""
    many = _listed(sequences)
    alphabet = _guess_alphabet(_values(many)) if alphabet is None else alphabet
    return read(many, alphabet), alphabet


def _checked(sequence: Any, alphabet: Alphabet | None, name: str) -> Array:
    if alphabet is not None:
        return symbols.encode(sequence, alphabet, name)
    frames = checks.numbers(sequence, name)
    if not frames.size:
        raise ValueError(f"{name} is empty")
    if frames.ndim not in (1, 2):
        raise ValueError(f"{name} must be (T,) or (T, d), but its shape is {frames.shape}")
    return frames.reshape(len(frames), -1)


def alphabet_of(emissions: Sequence[Any]) -> Alphabet | None:
    """The alphabet that all `emissions` share, or None if they are densities over features."""
    if not all(hasattr(density, "log_pdf") for density in emissions):
        raise ValueError("emissions must be densities, such as Categorical(row) or Gaussian(m, v)")
    alphabets = {e.alphabet if isinstance(e, Categorical) else None for e in emissions}
    if len(alphabets) > 1:
        raise ValueError("emissions must all have the same alphabet, or all be continuous")
    if len({gaussian.n_features for e in emissions for gaussian, _ in parts_of(e)}) > 1:
        raise ValueError("emissions must all have the same number of features")
    return alphabets.pop()


def _guess_alphabet(sequences: list) -> Alphabet | None:
    """DNA for text, 0 to the largest for flat lists of whole numbers, and otherwise None."""
    try:
        arrays = [np.asarray(sequence) for sequence in sequences]
    except ValueError:
        return None  # `read` will say which sequence is ragged
    if arrays[0].dtype.kind == "U":
        return symbols.DNA
    if not all(a.dtype.kind in "iub" and a.ndim == 1 and a.size and a.min() >= 0 for a in arrays):
        return None
    largest = max(int(a.max()) for a in arrays)
    if largest > max(sum(map(len, arrays)), 2**16):  # its tables could fill the memory
        raise ValueError(
            f"whole numbers are read as symbols, but sequences holds {largest}. Give measurements "
            "as floats, or state the size of the alphabet"
        )
    return largest + 1


def log_likelihoods(emissions: Sequence[Any], data: Observations) -> Array | Lookup:
    """ln b_j(x_t) for each step t and state j, in a form that the trellis takes."""
    values = data.values
    if hmm_diagonal.suits(emissions, values):
        log_b = data.powers.log_pdfs(emissions)
        if log_b is not None:
            return log_b
    if isinstance(emissions[0], Categorical):
        table = log([[*e.probabilities, 1.0] for e in emissions])  # an unknown base has code -1
        return Lookup(table.T, values)
    return np.array([density.log_pdf(values) for density in emissions]).T


def for_decoding(
    start: Array, transitions: Array, emissions: Sequence[Any], end: Array, data: Observations
) -> tuple[Array | Lookup, Array]:
    """`log_likelihoods`, `sharpened` at far frames, and what that took from each sequence (N,)."""
    log_b, parts = log_likelihoods(emissions, data), [parts_of(density) for density in emissions]
    if isinstance(log_b, Lookup) or not all(parts) or log_b.min() > FAR:
        return log_b, np.zeros(len(data.lengths))
    batch = Batch(start, transitions, log_b, end, data.lengths)
    possible = possible_states(batch)
    sharp = sharpened(log_b, parts, data.values, possible)
    taken_out = log_b.max(axis=1, where=possible, initial=-np.inf) - sharp.max(axis=1)
    return sharp, np.add.reduceat(taken_out, batch.blocks.first)


def gaussians_in(emissions: Sequence[Any]) -> list[Gaussian]:
    """Every Gaussian in continuous `emissions`, whether it stands alone or in a mixture."""
    parts = [parts_of(density) for density in emissions]
    if not all(parts):
        raise ValueError("only Categorical, Gaussian and GaussianMixture emissions can be trained")
    return [gaussian for density in parts for gaussian, _ in density]


def draw(emissions: Sequence[Any], states: Array, rng: np.random.Generator) -> Array:
    """An observation for each of `states` (T,): codes (T,) or frames (T, d)."""
    parts = []
    for state, n in enumerate(np.bincount(states).tolist()):
        if n:
            density = emissions[state]
            if isinstance(density, Categorical):
                density = Categorical(density.probabilities)  # codes, not letters
            parts.append(density.sample(n, rng))
    by_state = np.concatenate(parts)
    values = np.empty_like(by_state)
    values[np.argsort(states, kind="stable")] = by_state
    return values
