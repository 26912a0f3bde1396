"""Copied labels against labels that matplotlib sets anew."""

import itertools

import numpy as np
import pytest
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform
from numpy.testing import assert_allclose

from patrec_core.figures import stamps
from patrec_core.figures.drawing import font, new_figure


@pytest.mark.parametrize("room", [2, 1000])
def test_a_stamped_label_looks_like_a_drawn_one(room, monkeypatch):
    monkeypatch.setattr(stamps, "STAMPS_KEPT", room)
    figure = new_figure(200, 80)
    renderer = figure.canvas.get_renderer()
    stamper = stamps.Stamps(renderer)
    places = [(100, 40), (90, 30), (90.25, 30.5), (-3, 76), (np.nan, 5), (1e9, 5)]
    looks = itertools.product(["0.25", "ωj 类别"], [11, 20], ["black", "red"], ["left", "right"])
    for (words, size, color, side), place in itertools.product(looks, places):
        label = Text(*place, words, fontproperties=font(size), color=color, ha=side)
        label.set(figure=figure, transform=IdentityTransform())
        figure.canvas.draw()
        if place[0] < 200:
            label.draw(renderer)
        drawn = np.array(renderer.buffer_rgba(), int)
        figure.canvas.draw()
        stamper.draw(label)
        assert_allclose(np.array(renderer.buffer_rgba(), int), drawn, atol=3)
    assert 0 < len(stamper.kept) <= room
