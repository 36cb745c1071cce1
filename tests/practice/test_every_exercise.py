"""What holds for every exercise. Each has two right answers of other makes in right_answers/NAME.txt."""

import ast
import itertools
import re

import numpy as np
import pytest
from marking import EXERCISES, marked, right_answers

from kdeteach.plotting import Figure
from kdeteach.practice.symptoms import PRINTS

every_exercise = pytest.mark.parametrize("name", EXERCISES)


def heading(name):
    exercise = EXERCISES[name]
    return f"def {exercise.right.__name__}({', '.join(exercise.parameters)}):\n"


def said(feedback):
    return " ".join(feedback.reasons)


@every_exercise
def test_the_solution_and_two_other_right_answers_pass_and_are_drawn(name):
    assert len(right_answers(name)) >= 2
    for code in [EXERCISES[name].solution, *right_answers(name)]:
        feedback = marked(name, code)
        assert feedback.passed, feedback
        assert feedback.figure is not None


@pytest.mark.parametrize(
    ("name", "slip"), [(name, slip) for name, exercise in EXERCISES.items() for slip in exercise.slips]
)
def test_each_slip_gets_its_own_message(name, slip):
    feedback = marked(name, EXERCISES[name].with_slips(slip))
    assert feedback.verdict == "Not yet." and len(feedback.reasons) == 1, feedback
    assert feedback.reasons[0].endswith(slip.message)


@every_exercise
def test_two_slips_at_once_are_never_passed_and_mostly_both_named(name):
    """One slip can hide another, and two can add up to a third."""
    exercise = EXERCISES[name]
    pairs = [pair for pair in itertools.combinations(exercise.slips, 2) if exercise.with_slips(*pair)]
    chosen = [pairs[i] for i in np.random.default_rng(0).permutation(len(pairs))[:25]]
    named = 0
    for pair in chosen:
        feedback = marked(name, exercise.with_slips(*pair))
        assert not feedback.passed, pair
        named += all(slip.message in said(feedback) for slip in pair)
    assert named >= 0.5 * len(chosen) > 0


@every_exercise
def test_a_typed_in_answer_does_not_pass(name):
    for wanted in EXERCISES[name].wanted:
        if isinstance(wanted, Figure):
            pytest.skip("A figure cannot be typed in.")
        typed = wanted if isinstance(wanted, str) else np.asarray(wanted).tolist()
        assert marked(name, f"{heading(name)}    return {typed!r}").verdict == "Not yet."


@every_exercise
def test_print_for_return_is_named(name):
    tree = ast.parse(EXERCISES[name].solution)
    last = re.sub(r"return (.*)", r"return print(\1)", ast.unparse(tree.body.pop()))
    assert PRINTS in marked(name, f"{ast.unparse(tree)}\n{last}").reasons


@every_exercise
def test_an_untouched_exercise_says_so(name):
    for code in ["", f"{heading(name)}    return ..."]:
        assert marked(name, code).verdict == "Not started."
