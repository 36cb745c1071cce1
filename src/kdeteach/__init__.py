"""Kernel density estimation, from six dots to Seaborn."""

from . import samples
from .bandwidth import cross_validated, rule_of_thumb, scott, sheather_jones, silverman
from .estimate import area, bump, kde, peaks
from .figures.controls import Button, Choice, Follow, Slider, Switch
from .figures.figure import Figure
from .figures.histogram import Histogram
from .figures.live import Bumps, Dots, Sum
from .figures.marks import Boxes, Guide, Label, Line, Peaks, Points, Readout, Region, Trace
from .figures.scene import Panel, When
from .kernels import box, epanechnikov, gaussian, triangular
from .report import CheckForm, Report, check
from .tables import read_columns
from .translate import calls

__all__ = [
    "kde", "area", "peaks", "bump", "gaussian", "epanechnikov", "triangular", "box", "samples",
    "scott", "silverman", "rule_of_thumb", "sheather_jones", "cross_validated", "calls",
    "Figure", "Panel", "When", "Slider", "Choice", "Switch", "Button", "Follow", "Readout",
    "Dots", "Bumps", "Sum", "Histogram", "Line", "Peaks",
    "Trace", "Points", "Boxes", "Label", "Guide", "Region",
    "check", "Report", "CheckForm", "read_columns",
]  # fmt: skip
