"""Live figures: a Python function from controls to plain data, which any renderer can draw."""

from .controls import Choice, File, Grid, Pick, Point, Slider, Steps, Text, Toggle
from .figure import Figure, LiveFigure, live
from .frames import Axis
from .language import use_labels
from .listing import source
from .panel import Panel, grid
from .tables import table
