"""Fast redrawing in Jupyter: axes are drawn once, and only changed panels are painted again."""

import io

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image

from .drawing import add_mark, arrange, draw_frames
from .frames import Data
from .stamps import Stamps

CANVASES_KEPT = 8


class KeptCanvas:
    """The axes and legend of `picture`, ready for any marks."""

    def __init__(self, picture: Data) -> None:
        figure, self.axes = draw_frames(picture)
        self.canvas = FigureCanvasAgg(figure)
        self.canvas.draw()
        self.stamps = Stamps(self.canvas.get_renderer())
        self.artists: list[dict[str, list[Artist]]] = [{} for _ in self.axes]
        self.backgrounds = []
        for panel, (left, top) in zip(picture["panels"], arrange(picture["panels"])[0]):
            box = panel["frame"]["boxes"][0]
            bottom = figure.bbox.height - top - box["height"]
            area = Bbox.from_bounds(left, bottom, box["width"], box["height"])
            self.backgrounds.append(self.canvas.copy_from_bbox(area))

    def png(self, panels: list[Data]) -> bytes:
        """A PNG file with the marks of `panels`."""
        for index, panel in enumerate(panels):
            if [mark["key"] for mark in panel["marks"]] != [*self.artists[index]]:
                self._paint(index, panel["marks"])
        file = io.BytesIO()
        pixels = Image.fromarray(np.asarray(self.canvas.buffer_rgba())).convert("RGB")
        pixels.save(file, "png", compress_level=1)
        return file.getvalue()

    def _paint(self, index: int, marks: list[Data]) -> None:
        axes, old = self.axes[index], self.artists[index]
        unique = {mark["key"]: mark for mark in marks}
        new = {key: old.pop(key, []) or add_mark(axes, mark) for key, mark in unique.items()}
        for artist in (artist for gone in old.values() for artist in gone):
            artist.remove()
        self.artists[index] = new
        self.canvas.restore_region(self.backgrounds[index])
        for artist in sorted((a for group in new.values() for a in group), key=Artist.get_zorder):
            if isinstance(artist, Text):
                self.stamps.draw(artist)
            else:
                axes.draw_artist(artist)


class Painter:
    """Turns a series of pictures into PNG files, keeping a canvas for each recent set of axes."""

    def __init__(self) -> None:
        self.canvases: dict[str, KeptCanvas] = {}

    def png(self, picture: Data) -> bytes:
        """`picture` as a PNG file."""
        scenery = repr([[panel["frame"] for panel in picture["panels"]], picture["legend"]])
        canvas = self.canvases.pop(scenery, None) or KeptCanvas(picture)
        self.canvases = dict([*self.canvases.items(), (scenery, canvas)][-CANVASES_KEPT:])
        return canvas.png(picture["panels"])
