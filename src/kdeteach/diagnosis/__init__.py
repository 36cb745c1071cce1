"""Where seaborn's default curve of a column misleads. docs/check.md names the method behind each finding."""

from .finding import Finding
from .steps import Diagnosis, diagnose

__all__ = ["Diagnosis", "Finding", "diagnose"]
