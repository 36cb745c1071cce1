"""The shared plotting module. A figure is described once, and drawn as a still, a widget and live SVG."""

from .controls import Button, Choice, Slider, Switch
from .curves import Bumps, Peaks, Sum
from .dots import Dots
from .figure import Figure
from .histogram import Histogram
from .marks import Boxes, Guide, Label, Line, Points, Region, Trace
from .panel import Panel
from .readout import Readout
from .varying import Follow
from .when import When

__all__ = [
    "Figure", "Panel", "When", "Slider", "Choice", "Switch", "Button", "Follow", "Readout",
    "Dots", "Bumps", "Sum", "Histogram", "Line", "Peaks",
    "Trace", "Points", "Boxes", "Label", "Guide", "Region",
]  # fmt: skip
