"""Axes, ticks and sizes in pixels. They are settled here so that all renderers agree."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array

Data = dict[str, Any]

PAGE_WIDTH = 760
# A panel's width on a desktop and on a phone.
WIDTHS = {"full": (760, 360), "half": (380, 380), "third": (253, 190)}
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Axis:
    """An axis from `start` to `stop`. `ticks` lists positions, or maps positions to names."""

    label: str
    start: float
    stop: float
    ticks: Sequence[float] | Mapping[Any, str] | None = None
    log: bool = False

    def __post_init__(self) -> None:
        if not math.isfinite(self.stop - self.start) or self.start == self.stop:
            raise ValueError(f"the axis {self.label!r} needs two different, finite ends")

    def place(self, values: ArrayLike) -> Array:
        """Values as positions along the axis. Infinity becomes NaN, which is not drawn."""
        values = np.array(values, dtype=float, ndmin=1)
        if self.log:
            values = np.log10(np.maximum(values, 1e-300))
        values[np.isinf(values)] = np.nan
        return values

    def data(self) -> Data:
        """The range, and the ticks with their names."""
        ends = [float(self.start), float(self.stop)]
        ends = self.place(ends).tolist() if self.log else ends
        if self.ticks is None:
            ticks = _decades(*sorted(ends)) if self.log else _round_numbers(*sorted(ends))
        else:
            given = self.ticks
            names = given.values() if isinstance(given, Mapping) else map(_written, given)
            ticks = dict(zip(self.place(list(given)).tolist(), map(str, names)))
        return {"label": self.label, "range": ends, "ticks": [*ticks], "labels": [*ticks.values()]}


@lru_cache(maxsize=1024)
def _written(number: float) -> str:
    return f"{number + 0.0:,.10g}".replace("-", "−")


@lru_cache(maxsize=256)
def _round_numbers(low: float, high: float) -> dict[float, str]:
    rough = (high - low) / (6.5 if max(-low, high) < 10_000 else 4.5)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return {k * step: _written(k * step) for k in multiples}


def _decades(low: float, high: float) -> dict[float, str]:
    powers = range(math.floor(high + 1e-9), math.ceil(low - 1e-9) - 1, -math.ceil((high - low) / 6))
    plain = low >= -3 and high <= 4
    return {k: _written(10.0**k) if plain else "10" + str(k).translate(_RAISED) for k in powers}


@lru_cache(maxsize=1024)
def _text_width(text: str) -> float:
    return sum(13 if letter >= "\u2e80" or letter in "“”…" else 6.6 for letter in text)


def with_boxes(frame: Data) -> Data:
    """`frame` with its size and margins, on a desktop and on a phone."""
    x, y = frame["x"], frame["y"]
    widest = max(map(_text_width, y["labels"]), default=0)
    # The floor keeps stacked panels aligned, and still while tick names change.
    left = (max(34, round(widest) + 10) if y["ticks"] else 8) + (20 if y["label"] else 0)
    bottom = (22 if x["ticks"] else 8) + (20 if x["label"] else 0)
    top = 28 if frame["title"] else 10
    right = 16
    boxes = []
    for width in WIDTHS[frame["width"]]:
        height = frame["height"]
        if frame["equal"]:
            shape = abs((y["range"][1] - y["range"][0]) / (x["range"][1] - x["range"][0]))
            height = round(top + bottom + (width - left - right) * shape)
        margins = {"left": left, "right": right, "top": top, "bottom": bottom}
        boxes.append({"width": width, "height": height} | margins)
    return frame | {"boxes": boxes}
