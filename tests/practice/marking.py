"""Marks a piece of code, as a page would."""

import importlib
import pkgutil
from pathlib import Path

import numpy as np

from kdeteach import exercises
from kdeteach.practice import Exercise
from kdeteach.practice.runner import run

#: Every exercise of the book, by name.
EXERCISES = {
    name: value
    for module in pkgutil.iter_modules(exercises.__path__)
    for name, value in vars(importlib.import_module(f"kdeteach.exercises.{module.name}")).items()
    if isinstance(value, Exercise)
}


def right_answers(name):
    return (Path(__file__).parent / "right_answers" / f"{name}.txt").read_text("utf-8").split("\n# or\n")


def marked(name, code):
    names = {"np": np}
    run(code, "<answer>", names)
    return EXERCISES[name].mark(names)
