"""A table of text, as a panel."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .frames import Axis
from .palette import Color
from .panel import Panel


def table(
    title: str,
    rows: Sequence[str],
    columns: Sequence[str],
    cells: ArrayLike,
    *,
    shades: ArrayLike | None = None,
    color: Color = "grey",
    **layout: Any,
) -> Panel:
    """A panel that shows `cells` as text, each on a tint given by `shades` (0 to 1).

    Cell (i, j) is centred on x = j, y = i.
    """
    x = Axis("", -0.5, len(columns) - 0.5, dict(enumerate(columns)))
    y = Axis("", len(rows) - 0.5, -0.5, dict(enumerate(rows)))
    layout.setdefault("height", 50 + 36 * len(rows))
    panel = Panel(title, x, y, bare=True, **layout)
    if shades is not None:
        panel.image(0.55 * np.asarray(shades), color)
    panel.vline(np.arange(len(columns) + 1) - 0.5, "grey", width=0.6)
    panel.hline(np.arange(len(rows) + 1) - 0.5, "grey", width=0.6)
    row, column = np.indices((len(rows), len(columns)))
    panel.text(column.ravel(), row.ravel(), np.ravel(cells).tolist())
    return panel
