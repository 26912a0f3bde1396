import numpy as np
import pytest

from patrec_core import figures as fg


@pytest.fixture
def panel():
    return fg.Panel("", ("x", -2, 2), ("y", -2, 2))


def area(mark):
    """The shoelace formula over closed rings. A hole runs the other way, and so subtracts."""
    x, y = mark["x"], mark["y"]
    return abs(np.nansum(x[:-1] * y[1:] - x[1:] * y[:-1])) / 2


def test_marks_that_differ_have_different_keys(panel):
    for x in np.arange(-200, 201) / 100:
        panel.vline(x)
        panel.vline(x, dashed=True)
        panel.points(x, -x)
    assert len({mark["key"] for mark in panel.marks}) == len(panel.marks)


def test_regions_of_a_circle_and_the_plane_around_it(panel):
    squared = (fg.grid(panel) ** 2).sum(axis=1)
    panel.regions(np.column_stack([squared, np.ones_like(squared)]))
    assert [area(mark) for mark in panel.marks[:2]] == pytest.approx([16 - np.pi, np.pi], abs=0.01)


@pytest.mark.parametrize("second", [0, -np.inf])
def test_a_tied_or_impossible_class_gets_no_region(panel, second):
    panel.regions(np.tile([0, second], (len(fg.grid(panel)), 1)))
    assert [area(mark) for mark in panel.marks[:2]] == pytest.approx([16, 0])


def test_each_of_many_classes_gets_the_strip_in_which_it_leads(panel):
    x = fg.grid(panel)[:, :1]
    panel.regions(-((x - [-1.51, 0.49, 9, 1.49]) ** 2))
    assert [area(mark) for mark in panel.marks[:4]] == pytest.approx([5.96, 6, 0, 4.04])
    borders = panel.marks[4]["x"]
    assert set(borders[np.isfinite(borders)].round(6)) == {-0.51, 0.99}


def test_ticks_are_round_numbers():
    assert fg.Axis("", -0.3, 0.5).data()["labels"] == ["−0.2", "0", "0.2", "0.4"]
    assert fg.Axis("", 1e-6, 1e-4, log=True).data()["labels"] == ["10⁻⁴", "10⁻⁵", "10⁻⁶"]


@pytest.mark.parametrize(
    "control, value",
    [
        (fg.Slider("a", 0, 1, value=0, step=0.1), float("nan")),
        (fg.Slider("a", 0, 1, value=0, step=0.1), "0.5"),
        (fg.Choice("a", ["x"]), ["x"]),
        (fg.Text("a", longest=2), "abc"),
        (fg.Point("a", value=(0, 0), x=(0, 1), y=(0, 1)), [0, 2]),
        (fg.Grid("a", value=[[0, 1]]), [[0]]),
        (fg.Pick("a"), "x"),
    ],
)
def test_controls_refuse_values_they_cannot_have(control, value):
    with pytest.raises(ValueError, match="“a” must be"):
        control.accept(value)
