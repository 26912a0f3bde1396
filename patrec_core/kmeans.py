"""k-means clustering: groups of samples that lie close to their own mean."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks, progress
from .checks import Array, Seed
from .distances import nearest_samples


@dataclass(frozen=True)
class Clusters:
    """The `centres` (k, d) and each sample's cluster, `labels` (n,), numbered as they first occur.

    `scatter` is the sum of squared distances from the samples to their centres. `converged` is
    False if samples were still changing cluster when the iterations ran out.
    """

    centres: Array
    labels: Array
    scatter: float
    converged: bool


def kmeans(
    X: ArrayLike, k: int, seed: Seed = 0, *, restarts: int = 10, max_iter: int = 300
) -> Clusters:
    """Split samples X (n, d) into k clusters: the tightest of `restarts` runs from random starts.

    Distances add up all features, so the answer depends on their units. Standardise them first
    unless they are comparable.
    """
    X, k, rng = checks.samples(X), checks.count(k, "k"), np.random.default_rng(seed)
    checks.squarable(abs(X / 2 - X[0] / 2).max())
    tries = progress.track(range(checks.count(restarts, "restarts")), "k-means")
    runs = (refine(X, scattered_centres(X, k, rng), max_iter) for _ in tries)
    return min(runs, key=lambda run: run.scatter)


def scattered_centres(X: Array, k: int, rng: np.random.Generator) -> Array:
    """k of the samples, each drawn in proportion to its squared distance from those before it.

    This is the k-means++ start of Arthur and Vassilvitskii (2007).
    """
    centres = [X[int(rng.random() * len(X))]]
    distance = np.full(len(X), np.inf)
    while len(centres) < k:
        offsets = X - centres[-1]
        distance = np.minimum(distance, np.einsum("nd,nd->n", offsets, offsets))
        if not distance.any():
            raise ValueError(f"X has only {len(centres)} distinct samples, too few for {k} groups")
        centres.append(X[rng.choice(len(X), p=distance / distance.sum())])
    return np.array(centres)


def refine(X: Array, centres: Array, max_iter: int) -> Clusters:
    """Give each sample to its nearest centre, move each centre to its samples' mean, and repeat."""
    labels = np.full(len(X), -1)
    for _ in range(checks.count(max_iter, "max_iter")):
        previous, labels = labels, _assign(X, centres)
        if converged := np.array_equal(labels, previous):
            break
        members = (labels == np.arange(len(centres))[:, None]).astype(float)
        centres = members @ X / members.sum(axis=1, keepdims=True)

    scatter = float(((X - centres[labels]) ** 2).sum())
    order = np.argsort(np.unique(labels, return_index=True)[1])
    return Clusters(centres[order], np.argsort(order)[labels], scatter, converged)


def _assign(X: Array, centres: Array) -> Array:
    """Each sample's nearest centre. A centre left with none takes the worst-placed spare sample."""
    labels = nearest_samples(X, centres, k=1).argmax(axis=1)
    for empty in np.flatnonzero(np.bincount(labels, minlength=len(centres)) == 0):
        spare = np.bincount(labels)[labels] > 1
        distance = ((X - centres[labels]) ** 2).sum(axis=1)
        labels[np.where(spare, distance, -1).argmax()] = empty
    return labels
