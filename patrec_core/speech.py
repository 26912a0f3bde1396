"""Features that depend less on who speaks, and into what microphone."""

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .checks import Array


def relative_features(recording: ArrayLike) -> Array:
    """A recording's features (T, d) less their average, and beside them their slopes: (T, 2d).

    The slope at frame t is (x_(t+1) - x_(t-1)) / 2, or the one difference there is at either end.
    Adding a constant to a feature, as a change of volume or microphone does, changes neither.
    """
    x = checks.samples(recording, name="recording")
    slopes = np.gradient(x, axis=0) if len(x) > 1 else np.zeros_like(x)
    return np.hstack([x - x.mean(axis=0), slopes])
