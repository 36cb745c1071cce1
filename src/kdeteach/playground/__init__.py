"""The playground: samples from a truth that the reader knows, and the sand that their curves misplace."""

from .bench import bench, experiment
from .game import game
from .truth import Truth

__all__ = ["Truth", "bench", "experiment", "game"]
