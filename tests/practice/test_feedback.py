"""What a reader is told, for code written as readers write it."""

import pytest
from marking import EXERCISES, marked

from kdeteach.practice import Exercise, Slip

LOOP = """
import math
six = np.array([1.5, 4, 4.8, 5.4, 7.5, 9])
def my_kde(x, data, h):
    total = 0
    for dot in data:
        total += math.exp(-0.5 * ((x - dot) / h) ** 2) / math.sqrt(2 * math.pi) / h
    return total / len(data)
"""


def said(*changes):
    code = LOOP
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    feedback = marked("whole_kde", code)
    assert not feedback.passed
    return repr(feedback)


MISTAKES = {
    "Each bump has a whole bucket": (" / len(data)", ""),
    "The outer / h is missing": ("pi) / h", "pi)"),
    "The inner / h is missing": ("dot) / h", "dot)"),
    "The root is missing": ("math.sqrt", ""),
    "The minus is missing": ("-0.5", "(0.5)"),
    "The half is missing": ("0.5", "1"),
    "in place of print": ("return total", "print(total", "(data)", "(data))"),
}


def test_a_missing_n_gives_the_area_and_the_reason():
    assert said(" / len(data)", "").startswith(
        "Not yet. Your area is 6. Each bump has a whole bucket: share one"
    )


@pytest.mark.parametrize("message", MISTAKES)
def test_a_usual_mistake_is_named_and_no_other(message):
    reply = said(*MISTAKES[message]).replace("`", "")
    assert [each for each in MISTAKES if each in reply] == [message]


@pytest.mark.parametrize(
    "made",
    [
        ("Each bump has a whole bucket", "The outer / h is missing"),
        ("The root is missing", "The half is missing"),
        ("The inner / h is missing", "The outer / h is missing"),
        ("The root is missing", "The minus is missing"),
        ("Each bump has a whole bucket", "The outer / h is missing", "The root is missing"),
        ("in place of print", "The root is missing"),
    ],
)
def test_several_mistakes_at_once_are_all_named(made):
    reply = said(*(part for message in made for part in MISTAKES[message])).replace("`", "")
    assert {each for each in MISTAKES if each in reply} == set(made)


@pytest.mark.parametrize(
    ("changes", "wanted"),
    [
        (("total / len(data)", "0.221"), "same answer whatever it is given"),
        (("total = 0", "total, h = 0, 0.6"), "does not change with `h`"),
        (("total = 0", "total, data = 0, [1.5, 4, 4.8, 5.4, 7.5, 9]"), "does not change with `data`"),
        (("return total", "total"), "hands nothing back"),
        (("return total", "return 7 * total"), "7 times the right one"),
        (("total / len(data)", "total, len(data)"), "returns 2 numbers, and should return one"),
        (("total / len(data)", "str(total)"), "wrong kind of thing"),
        (("total / len(data)", "round(total / len(data), 2)"), "rounded"),
        (("(x, data, h)", "(x, h)"), "my_kde(x, data, h)"),
        (("def my_kde", "def my_KDE"), "change its name"),
        (("def my_kde", "def kde"), "If that is your `kde`"),
        (("def my_kde", "def our_kde"), "Not started. Write a function"),
        (("total = 0", "total = 0\n    data = six"), "the page's own `six`"),
        (("total / len(data)", "total / len"), "write its brackets"),
        (("total = 0", "total = sum = sum([])"), "hides Python's sum"),
        (("** 2", "^ 2"), "Line 7: total +="),
    ],
)
def test_a_mistake_with_no_name_still_gets_a_reason(changes, wanted):
    assert wanted in said(*changes)


@pytest.mark.parametrize(
    ("name", "code", "opening"),
    [
        (
            "density",
            "def my_density(counts, width): return (counts / sum(counts) / width).astype(int)",
            "Your area is 0. Your heights are rounded down.",
        ),
        (
            "kernel",
            "def my_K(u): return np.exp(-u * u / 2) / (4 * np.pi)",
            "Your area is 0.199. You divide by $4π$",
        ),
        ("reflection", EXERCISES["reflection"].solution.replace("x < low", "not x > low"), "At `low` itself"),
        (
            "like_seaborn",
            EXERCISES["like_seaborn"].solution.replace("ddof=1", "ddof=len(data) - 1"),
            "`ddof` is",
        ),
    ],
)
def test_a_reply_is_true_of_other_code_with_the_same_results(name, code, opening):
    assert marked(name, code).reasons[0].startswith(opening)


@pytest.mark.parametrize(
    ("old", "new", "caveat"),
    [("x, data, h", "data, x, h", "Mind the order"), ("len(data)", "len(data + [])", "needs plain lists")],
)
def test_a_right_answer_that_the_reader_could_not_call_as_asked_says_so(old, new, caveat):
    assert len(marked("whole_kde", LOOP).reasons) == 1
    feedback = marked("whole_kde", LOOP.replace(old, new))
    assert feedback.passed and caveat in feedback.reasons[1]


def test_an_annotation_that_names_nothing_does_no_harm():
    assert marked("whole_kde", LOOP.replace("(x, data, h):", "(x: number, data: array, h) -> Height:")).passed


def test_the_picture_has_the_readers_curve_and_a_slider_for_h():
    figure = marked("whole_kde", LOOP.replace(" / len(data)", "")).figure
    assert "bandwidth h: 0.6 m" in repr(figure) and "6.00" in repr(figure)


def test_what_the_readers_function_returns_or_raises_stays_text():
    for last in ["return '<img src=x>`<b>`'", "raise ValueError('<img src=x>')"]:
        markup = marked("kernel", f"def my_K(u):\n    {last}").html(still=False)
        assert "&lt;img" in markup and "<img" not in markup and "<b>" not in markup


def test_what_a_wrong_function_prints_is_shown_once():
    assert said(" / len(data)", "", "total = 0", "total = 0; print('N is', len(data))").count("N is 6") == 1


def exercise(solution="def f(a): return a + a", cases=((1,), (2,)), slips=()):
    return Exercise(solution=solution, hint="", praise="", cases=cases, slips=slips)


def test_an_answer_may_be_words():
    wide = exercise("def f(a): return 'wide' if a > 1 else 'thin'", slips=[Slip(">", "<", "Turn it round.")])
    assert wide.mark({"f": lambda a: ["thin", "wide"][a - 1]}).passed
    assert wide.mark({"f": lambda a: "thin"}).reasons == ["Turn it round."]
    assert "the right answer is `'thin'`" in wide.mark({"f": lambda a: "wide"}).reasons[0]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"slips": [Slip("a", "1", "")]}, "exactly once"),
        ({"cases": [[1, 2]]}, "needs its comma"),
        ({"cases": [1, 2]}, "needs its comma"),
        ({"cases": []}, "Give some cases"),
        ({"solution": "def f(a): return math.sqrt(a)"}, "Import or define math inside it"),
        ({"solution": "def f(a): print(a)"}, "must return"),
    ],
)
def test_a_teachers_mistake_is_named(mistake, message):
    with pytest.raises(ValueError, match=message):
        exercise(**mistake).mark({})
