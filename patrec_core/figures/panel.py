"""A panel and its marks. Every mark reduces to a line, a fill, points, text or an image."""

import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array
from . import contours
from .frames import WIDTHS, Axis, Data
from .palette import Color, color_name, symbol_name


def _joined(*corners: Array) -> Array:
    """Many shapes as one path: the corners of each in turn, then NaN to lift the pen."""
    return np.array([*corners, np.full(len(corners[0]), np.nan)], dtype=float).T.ravel()


def _columns(*values: ArrayLike) -> list[Array]:
    """Numbers and arrays as flat arrays of one length."""
    arrays = [np.asarray(value) for value in values]
    shape = np.broadcast(*arrays).shape
    return [a.ravel() if a.shape == shape else np.full(shape, a).ravel() for a in arrays]


class Panel:
    """One pair of axes, each an `Axis` or its arguments: (label, start, stop).

    `width` is "full", "half" or "third"; `height` is in pixels. `equal` draws a unit as long on y
    as on x, and sets the height to suit. `bare` leaves out ticks and grid, for diagrams.
    A mark's `color` is a class number or a name; its `label` goes into the figure's legend.
    """

    def __init__(
        self,
        title: str,
        x: Axis | tuple,
        y: Axis | tuple,
        *,
        width: str = "half",
        height: int = 270,
        equal: bool = False,
        bare: bool = False,
    ) -> None:
        if width not in WIDTHS:
            raise ValueError(f"width must be one of {', '.join(WIDTHS)}")
        self.x, self.y = (axis if isinstance(axis, Axis) else Axis(*axis) for axis in (x, y))
        self.extent = self.x.start, self.x.stop, self.y.start, self.y.stop
        self.frame: Data = {"title": title, "width": width, "height": height}
        self.frame |= {"equal": equal, "bare": bare}
        for name, axis in ("x", self.x), ("y", self.y):
            hidden = bare and axis.ticks is None
            self.frame[name] = axis.data() | ({"ticks": [], "labels": []} if hidden else {})
        self.marks: list[Data] = []

    def _add(
        self,
        kind: str,
        x: ArrayLike,
        y: ArrayLike,
        color: Color,
        shades: Array | None = None,
        **style: Any,
    ) -> None:
        x, y = self.x.place(x).ravel(), self.y.place(y).ravel()
        x, y = (x, y) if len(x) == len(y) else _columns(x, y)
        mark: Data = {"kind": kind, "color": color_name(color)} | style
        # Renderers keep what they drew for a mark until its key changes. Not hash(): in the
        # browser that gives x and -x the same key.
        key = hashlib.blake2s(repr(mark).encode(), digest_size=8)
        arrays = {"x": x, "y": y} | ({} if shades is None else {"shades": shades})
        for array in arrays.values():
            key.update(array.data)
        self.marks.append(mark | arrays | {"key": key.hexdigest()})

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        color: Color = "ink",
        label: str = "",
        *,
        width: float = 2,
        dashed: bool = False,
        opacity: float = 1,
    ) -> None:
        """A curve through the points (x, y). NaN breaks it."""
        self._add("line", x, y, color, label=label, width=width, dashed=dashed, opacity=opacity)

    def segments(
        self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, *args: Any, **style: Any
    ) -> None:
        """Straight lines from each (x0, y0) to its (x1, y1), styled like `line`."""
        x0, y0, x1, y1 = _columns(x0, y0, x1, y1)
        self.line(_joined(x0, x1), _joined(y0, y1), *args, **style)

    def vline(self, x: ArrayLike, *args: Any, **style: Any) -> None:
        """Vertical lines across the panel, styled like `line`."""
        self.segments(x, self.y.start, x, self.y.stop, *args, **style)

    def hline(self, y: ArrayLike, *args: Any, **style: Any) -> None:
        """Horizontal lines across the panel, styled like `line`."""
        self.segments(self.x.start, y, self.x.stop, y, *args, **style)

    def arrows(
        self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, *args: Any, **style: Any
    ) -> None:
        """Arrows from each (x0, y0) to its (x1, y1), styled like `line`."""
        x0, y0, x1, y1 = _columns(x0, y0, x1, y1)
        # Heads are shaped in pixels, so that axes with different units do not skew them.
        across = WIDTHS[self.frame["width"]][0] / abs(self.x.stop - self.x.start)
        up = (
            across
            if self.frame["equal"]
            else self.frame["height"] / abs(self.y.stop - self.y.start)
        )
        angle = np.arctan2((y1 - y0) * up, (x1 - x0) * across) + [[-0.4], [0.4]]
        head_x, head_y = x1 - 10 * np.cos(angle) / across, y1 - 10 * np.sin(angle) / up
        x, y = _joined(x0, x1, head_x[0], x1, head_x[1]), _joined(y0, y1, head_y[0], y1, head_y[1])
        self.line(x, y, *args, **style)

    def fill(
        self,
        x: ArrayLike,
        y: ArrayLike,
        color: Color = "grey",
        label: str = "",
        *,
        opacity: float = 0.3,
    ) -> None:
        """The polygon with corners (x, y). NaN starts another."""
        self._add("fill", x, y, color, label=label, opacity=opacity)

    def area(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, *args: Any, **style: Any) -> None:
        """The area between the curves `low` and `high`, styled like `fill`."""
        x, low, high = _columns(x, low, high)
        self.fill(np.append(x, x[::-1]), np.append(high, low[::-1]), *args, **style)

    def boxes(
        self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, *args: Any, **style: Any
    ) -> None:
        """Rectangles with opposite corners (x0, y0) and (x1, y1), styled like `fill`."""
        x0, y0, x1, y1 = _columns(x0, y0, x1, y1)
        self.fill(_joined(x0, x1, x1, x0), _joined(y0, y0, y1, y1), *args, **style)

    def bars(
        self, x: ArrayLike, heights: ArrayLike, *args: Any, width: float = 0.8, **style: Any
    ) -> None:
        """Bars centred on x, styled like `fill`."""
        x = np.asarray(x)
        self.boxes(x - width / 2, 0, x + width / 2, heights, *args, **{"opacity": 0.85} | style)

    def histogram(
        self, edges: ArrayLike, heights: ArrayLike, color: Color = "grey", label: str = ""
    ) -> None:
        """An outlined histogram: n heights between n + 1 edges."""
        x, y = np.repeat(edges, 2), np.concatenate([[0], np.repeat(heights, 2), [0]])
        self.fill(x, y, color, label)
        self.line(x, y, color, width=1.2)

    def points(
        self,
        x: ArrayLike,
        y: ArrayLike,
        color: Color = "ink",
        label: str = "",
        *,
        size: float = 3,
        symbol: str | None = None,
        hollow: bool = False,
        opacity: float = 1,
    ) -> None:
        """Markers of radius `size` pixels. They lie above lines and fills."""
        style: Data = {"size": size, "symbol": symbol_name(symbol, color), "hollow": hollow}
        self._add("points", x, y, color, label=label, opacity=opacity, **style)

    def text(
        self,
        x: ArrayLike,
        y: ArrayLike,
        text: str | Sequence[str],
        color: Color = "ink",
        *,
        size: float = 13,
        anchor: str = "middle",
    ) -> None:
        """Unicode text at each (x, y), on top. `anchor`: "start", "middle" or "end"."""
        x, y, texts = _columns(x, y, text)
        self._add(
            "text", x, y, color, text=texts.astype(str).ravel().tolist(), size=size, anchor=anchor
        )

    def image(
        self, shades: ArrayLike, color: Color = "ink", extent: ArrayLike | None = None
    ) -> None:
        """A matrix of shades from 0 (clear) to 1 (full colour), its first row at the top.

        It fills the panel, or `extent`: (left, right, bottom, top).
        """
        shades = np.clip(np.array(shades, dtype=float, ndmin=2), 0, 1)
        x, y = np.reshape(self.extent if extent is None else extent, (2, 2))
        self._add("image", x, y, color, shades=shades.ravel(), columns=shades.shape[1])

    def contour(self, values: ArrayLike, levels: ArrayLike, *args: Any, **style: Any) -> None:
        """Where `values`, given on `grid(panel)`, cross `levels`; styled like `line`."""
        self.line(*contours.level_curves(values, levels, self.extent), *args, **style)

    def regions(
        self, scores: ArrayLike, colors: Sequence[Color] | None = None, opacity: float = 0.16
    ) -> None:
        """Shade where each column of `scores` (n, c), given on `grid(panel)`, is the largest."""
        outlines, borders = contours.regions(scores, self.extent)
        for k, outline in enumerate(outlines):
            self.fill(*outline, colors[k] if colors else k, opacity=opacity)
        self.line(*borders, width=1.5)


def grid(panel: Panel, side: int = 81) -> Array:
    """Points (side², 2) that cover `panel`, at which to compute `contour` and `regions`."""
    return contours.mesh(panel.extent, side).reshape(2, -1).copy().T
