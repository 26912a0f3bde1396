"""The two sums over all samples that Gaussians need, for a stack of K means at once.

Samples are the columns of `XT` (d, n) here, because NumPy is fastest along long rows.
"""

from collections.abc import Iterator

import numpy as np

from .checks import Array

BLOCK = 2**15  # numbers worked on at a time: few enough to stay in the processor's cache


def as_columns(X: Array, origin: Array) -> Array:
    """x_i - `origin` as XT (d, n), for samples X (n, d)."""
    XT = np.empty(X.shape[::-1])
    for block in _blocks(len(X), BLOCK // len(origin)):
        np.subtract(X[block].T, origin[:, None], out=XT[:, block])
    return XT


def squared_mahalanobis(XT: Array, means: Array, whiteners: Array) -> Array:
    """γ² = |L_k⁻¹ (x_i - μ_k)|², (K, n), for `means` (K, d) and `whiteners` L⁻¹ (K, d, d)."""
    result = np.empty((len(means), XT.shape[1]))
    for block, centred in _centred(XT, means):
        white = whiteners @ centred
        np.einsum("kdn,kdn->kn", white, white, out=result[:, block])
    return result


def scatter(XT: Array, means: Array, r: Array | None, form: str) -> Array:
    """Σ_i r_ki (x_i - μ_k)(x_i - μ_k)ᵀ, (K, d, d), for weights `r` (K, n), or None for all 1.

    The `form` "diag" keeps the diagonal only, and "spherical" puts its average all along it.
    """
    K, d = means.shape
    total = np.zeros((K, d, d) if form == "full" else (K, d))
    for block, centred in _centred(XT, means):
        weighted = centred if r is None else centred * r[:, None, block]
        total += weighted @ centred.mT if form == "full" else np.vecdot(weighted, centred)
    if form == "spherical":
        total[:] = total.mean(axis=1, keepdims=True)
    return total if form == "full" else np.array([np.diag(variances) for variances in total])


def _centred(XT: Array, means: Array) -> Iterator[tuple[slice, Array]]:
    """x_i - μ_k as (K, d, b), for one block of b samples after another."""
    for block in _blocks(XT.shape[1], BLOCK * min(len(means), 4) // means.size):
        yield block, np.subtract(XT[:, block], means[:, :, None], order="C")


def _blocks(n: int, size: int) -> list[slice]:
    size = max(size, 256)
    return [slice(start, start + size) for start in range(0, n, size)]
