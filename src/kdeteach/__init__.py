"""Kernel density estimation, from six dots to Seaborn."""

from . import plotting, samples
from .bandwidth import cross_validated, rule_of_thumb, scott, sheather_jones, silverman
from .estimate import area, bump, kde, peaks
from .kernels import box, epanechnikov, gaussian, triangular
from .plotting import *  # noqa: F403
from .report import CheckForm, Report, check
from .tables import read_columns
from .translate import calls

__all__ = [
    "kde", "area", "peaks", "bump", "gaussian", "epanechnikov", "triangular", "box", "samples",
    "scott", "silverman", "rule_of_thumb", "sheather_jones", "cross_validated", "calls",
    "check", "Report", "CheckForm", "read_columns",
]  # fmt: skip
__all__ += plotting.__all__
