"""The shared plotting module. A figure is described once, and drawn as a still, a widget and live SVG."""

from .controls import Button, Choice, Follow, Slider, Switch
from .curves import Bumps, Dots, Sum
from .figure import Figure
from .histogram import Histogram
from .marks import Boxes, Guide, Label, Line, Peaks, Points, Readout, Region, Trace
from .scene import Panel, When

__all__ = [
    "Figure", "Panel", "When", "Slider", "Choice", "Switch", "Button", "Follow", "Readout",
    "Dots", "Bumps", "Sum", "Histogram", "Line", "Peaks",
    "Trace", "Points", "Boxes", "Label", "Guide", "Region",
]  # fmt: skip
