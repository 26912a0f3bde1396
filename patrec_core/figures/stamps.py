"""Labels drawn once and then copied: setting a word takes matplotlib longer than a whole curve."""

import copy
import math

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from ..checks import Array

STAMPS_KEPT = 1000
GRID = 4  # a label is placed to a quarter of a pixel
MARGIN = 3  # pixels, for letters that reach beyond their box

Stamp = tuple[int, int, Array]  # its lower left corner, measured from the anchor, and its pixels


class Stamps:
    """Draws labels on `renderer`, and keeps the pixels of the most recent ones."""

    def __init__(self, renderer: RendererAgg) -> None:
        self.renderer = renderer
        self.kept: dict[tuple, Stamp] = {}

    def draw(self, label: Text) -> None:
        """Draw a label from `drawing.add_mark`."""
        place = label.get_transform().transform(label.get_position())
        if not (abs(place) < 1e6).all():  # NaN, or far outside the picture
            return
        (x, right), (y, up) = (divmod(round(GRID * value), GRID) for value in place)
        look = label.get_fontsize(), label.get_color(), label.get_horizontalalignment()
        key = label.get_text(), look, right, up
        stamp = self.kept.pop(key, None) or self._cut(label, right / GRID, up / GRID)
        left, bottom, pixels = self.kept[key] = stamp
        if len(self.kept) > STAMPS_KEPT:
            del self.kept[next(iter(self.kept))]
        self.renderer.draw_image(self.renderer.new_gc(), x + left, y + bottom, pixels)

    def _cut(self, label: Text, x: float, y: float) -> Stamp:
        label, shift = copy.copy(label), Affine2D()
        label.set_position((x, y))
        label.set_transform(shift)
        box = label.get_window_extent(self.renderer).padded(MARGIN)
        left, bottom = math.floor(box.x0), math.floor(box.y0)
        shift.translate(-left, -bottom)
        sheet = RendererAgg(math.ceil(box.width), math.ceil(box.height), self.renderer.dpi)
        label.draw(sheet)
        return left, bottom, np.asarray(sheet.buffer_rgba())[::-1].copy()
