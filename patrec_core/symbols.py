"""Text and lists of whole numbers as codes 0..m-1, the form in which discrete models read them."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array

DNA = "ACGT"
AMBIGUOUS_BASES = "NRYSWKMBDHV"  # the IUPAC codes for a base that was not read for certain
UNKNOWN = -1  # their code; as an index it picks the last entry of a table
LARGEST_TABLE = 2**24  # the most probabilities that a discrete model may hold
_FOREIGN = -2

Alphabet = str | int  # its letters, or the number m of the symbols 0..m-1


def size(alphabet: Alphabet) -> int:
    """The number of symbols in `alphabet`."""
    if not isinstance(alphabet, str):
        return checks.count(alphabet, "alphabet, if it is not a string,")
    if not alphabet or len({letter.lower() for letter in alphabet}) < len(alphabet):
        raise ValueError(f"alphabet must list distinct letters, ignoring case, not {alphabet!r}")
    return len(alphabet)


def encode(sequence: ArrayLike, alphabet: Alphabet, name: str = "sequence") -> Array:
    """The code of each symbol, (T,): its place in `alphabet`.

    `sequence` is a string, a list of letters, or a list of codes. Case is ignored. In DNA, N and
    the other IUPAC codes become `UNKNOWN`. Any other symbol is an error, as is an empty sequence.
    """
    m = size(alphabet)
    items: Any = flat(sequence, name)
    if len(items) == 0:
        raise ValueError(f"{name} is empty")
    if isinstance(items, str):
        codes = _read(items, alphabet if isinstance(alphabet, str) else "")
    elif items.dtype.kind in "iub" and items.min() >= 0 and items.max() < m:
        return items.astype(np.intp, copy=False)
    else:
        codes = np.where(np.isin(items, np.arange(m)), items.astype(float), _FOREIGN)
    if codes.min() == _FOREIGN:
        position = int(codes.argmin())
        symbol = items[position] if isinstance(items, str) else items.item(position)
        allowed = repr(alphabet) if isinstance(alphabet, str) else f"0 to {m - 1}"
        raise ValueError(
            f"{name} holds {symbol!r} at position {position} (counting from 0), "
            f"which is not in the alphabet {allowed}"
        )
    return codes.astype(np.intp, copy=False)


def encode_all(sequences: Iterable, alphabet: Alphabet) -> list[Array]:
    """`encode` for each of many `sequences`, given in any form that `named` takes."""
    return [encode(one, alphabet, name) for name, one in named(sequences, "sequence")]


def named(sequences: Iterable, noun: str) -> list[tuple[str, Any]]:
    """Each of a list or mapping of sequences, after its name for errors. A string is just one."""
    if isinstance(sequences, str):
        return [(noun, sequences)]
    if not isinstance(sequences, Iterable):
        raise ValueError(f"{noun}s must be a list of {noun}s, not {type(sequences).__name__}")
    items = sequences.items() if isinstance(sequences, Mapping) else enumerate(sequences)
    pairs = [(f"{noun} {key!r}", one) for key, one in items]
    if not pairs:
        raise ValueError(f"{noun}s is empty")
    return pairs


def decode(codes: Array, alphabet: Alphabet) -> Any:
    """Codes as a string if `alphabet` has letters, and otherwise as they are."""
    if not isinstance(alphabet, str):
        return codes
    return _code_points(alphabet + "N")[codes].tobytes().decode("utf-32-le")


def words(codes: Array, m: int, length: int) -> Array:
    """Each run of `length` adjacent codes as one number in base `m`, (T - length + 1,).

    In DNA, the pair CG is 1 * 4 + 2 = 6. A word with an unknown letter is `UNKNOWN`.
    """
    n = max(len(codes) - length + 1, 0)
    result = np.zeros(n, np.intp)
    for i in range(length):
        result *= m
        result += codes[i : i + n]
    unknown = codes == UNKNOWN
    if unknown.any():
        for i in range(length):
            result[unknown[i : i + n]] = UNKNOWN
    return result


def tally(codes: Array, m: int, weights: Array | None = None) -> Array:
    """How often each of the `m` codes occurs, or the sum of its `weights`. Skips unknown ones."""
    return np.bincount(codes - UNKNOWN, weights, minlength=m + 1)[1:].astype(float)


def look_up(log_table: Array, codes: Array) -> Array:
    """The entry of a flattened table for each code, and 0 (no evidence) for an unknown one."""
    return np.append(log_table, 0.0).take(codes)


def flat(sequence: ArrayLike, name: str) -> Array | str:
    """Text or a list of letters as a string, and a list of numbers as a flat array."""
    if isinstance(sequence, str):
        return sequence
    try:
        array = np.asarray(sequence)
    except ValueError:
        raise ValueError(f"{name} must be one flat list of symbols, not several lists") from None
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(f"{name} must be a string or a flat list, but its shape is {array.shape}")
    if array.dtype.kind in "iubf":
        return array
    items = array.tolist()
    for position, item in enumerate(items):
        if not isinstance(item, str) or len(item) != 1:
            if all(isinstance(other, int | np.integer) for other in items):
                return np.array(items, dtype=float)
            raise ValueError(
                f"{name} must be all single letters or all whole numbers, "
                f"but holds {item!r:.30} at position {position} (counting from 0)"
            )
    return "".join(items)


def _code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


@lru_cache(maxsize=32)
def _table(alphabet: str) -> Array:
    """The code of every character up to the alphabet's highest, and then one foreign entry."""
    known = dict(zip(alphabet, range(len(alphabet))))
    if set(alphabet.upper()) == set(DNA):
        known |= dict.fromkeys(AMBIGUOUS_BASES, UNKNOWN)
    forms = {
        ord(form): code
        for letter, code in known.items()
        for form in (letter, letter.lower(), letter.upper())
        if len(form) == 1
    }
    table = np.full(max(forms, default=0) + 2, _FOREIGN, np.intp)
    table[list(forms)] = list(forms.values())
    return checks.frozen(table)


def _read(text: str, alphabet: str) -> Array:
    points = np.frombuffer(text.encode(), np.uint8) if text.isascii() else _code_points(text)
    return _table(alphabet).take(points, mode="clip")
