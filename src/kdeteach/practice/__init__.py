"""What the reader does: guess, answer, sketch and write code. Each is described once, in Python."""

from .exercise import Exercise, Slip
from .questions import Guess, Question
from .sketch import Sketch

__all__ = ["Guess", "Question", "Sketch", "Exercise", "Slip"]
