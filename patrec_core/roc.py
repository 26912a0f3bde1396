"""The ROC curve of a score, and the area under it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array


@dataclass(frozen=True)
class RocCurve:
    """False and true positive rates at each of `thresholds` (falling from +inf), and the area."""

    fpr: Array
    tpr: Array
    thresholds: Array
    auc: float


def roc_curve(labels: ArrayLike, scores: ArrayLike) -> RocCurve:
    """The ROC curve of the rule "positive when score >= threshold".

    `labels` (n,) is 1 or True for the positive class; `scores` is (n,). Only equal scores tie.
    """
    positive, scores = checks.binary_labels(labels), checks.numbers(scores, "scores", ndim=1)
    if len(positive) != len(scores):
        raise ValueError(f"there are {len(positive)} labels but {len(scores)} scores")
    if positive.all() or not positive.any():
        raise ValueError("labels hold one class only; an ROC curve needs both")

    # Lower the threshold through the scores. Equal scores cross it together.
    falling, positive = _highest_first(scores, positive)
    last_of_tie = np.flatnonzero(np.append(falling[1:] != falling[:-1], True))
    true_positives = np.cumsum(positive.astype(np.int64))[last_of_tie]
    false_positives = last_of_tie + 1 - true_positives

    tpr = np.append(0, true_positives) / true_positives[-1]
    fpr = np.append(0, false_positives) / false_positives[-1]
    thresholds = np.append(np.inf, falling[last_of_tie])
    return RocCurve(fpr, tpr, thresholds, float(np.trapezoid(tpr, fpr)))


def _highest_first(scores: Array, positive: Array) -> tuple[Array, Array]:
    """The scores in falling order, and whether each belongs to a positive sample."""
    # Sorting by index jumps about in memory. Sorting each class and merging the two does not.
    classes = [np.sort(scores.compress(members)) for members in (positive, ~positive)]
    both = np.concatenate(classes)
    order = np.argsort(both, kind="stable")[::-1]
    return both[order], order < len(classes[0])
