import json
import re

import numpy as np
import pytest
from notebooks import NOTEBOOKS
from scipy.stats import norm

from kdeteach.plotting import Dots, Figure
from kdeteach.practice import Guess, Question, Sketch
from kdeteach.practice.shown import inline
from kdeteach.site.places import BOOK


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("<b> & `a < b`", "&lt;b&gt; &amp; <code>a &lt; b</code>"),
        ("$5 or $6, 2 * h * 3, a*b*c", "$5 or $6, 2 * h * 3, a*b*c"),
        ("Scott's `'a'`", "Scott’s <code>'a'</code>"),
        ("*so* `u**2 * h`", "<em>so</em> <code>u**2 * h</code>"),
        ("$exp(u)$", '<span class="kde-math">exp(<var>u</var>)</span>'),
        ("$h < 1$", '<span class="kde-math"><var>h</var> &lt; 1</span>'),
    ],
)
def test_words_stay_text_but_for_code_stress_and_symbols(text, markup):
    assert inline(text) == markup


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Question("?", {"a": "no", "b": "no"}, answer=""), "right answer to True"),
        (lambda: Question("?", {"a": True, "b": False}, answer=""), "right answer to True"),
        (lambda: Question("?", {"a": True, 2: "no"}, answer=""), "mix words and numbers"),
        (lambda: Question("?", ["a", "b"], answer=""), "each answer its reply"),
        (lambda: Guess("?", "ab"), "list of two options"),
        (lambda: Guess("?", on=Figure(Dots([1, 2]), alt="Dots")), "draggable=True"),
    ],
)
def test_a_question_that_cannot_work_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_the_text_form_holds_no_answer():
    assert (
        repr(Question("Why?", {"a": "SECRET", "b": True}, answer="SECRET")) == "Question: Why?\n  - a\n  - b"
    )


def test_a_sketch_is_scored_against_scipys_bells():
    sketch = Sketch("Draw.", [1, 2, 6], 0.5, answer="")
    assert np.allclose(sketch.heights, norm.pdf(sketch.places[:, None], [1, 2, 6], 0.5).mean(axis=1))
    assert np.trapezoid(sketch.heights, sketch.places) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_each_guess_holds_back_one_block_and_no_answer_stands_in_the_prose(chapter, name):
    cells = json.loads((BOOK / f"{name}.ipynb").read_text("utf-8"))["cells"]
    order = "".join(
        "G" if isinstance(chapter(name).asked.get(cell["id"]), Guess) else "H" * text.count('class="held"')
        for cell, text in ((cell, "".join(cell["source"])) for cell in cells)
    )
    assert re.fullmatch("(GH)*", order)
    assert "<summary>Answer" not in chapter(name).prose


@pytest.mark.parametrize("name", [name for name in NOTEBOOKS if "01" <= name < "15"])
def test_a_chapter_has_an_untouched_exercise_and_questions_that_count(chapter, name):
    book = chapter(name)
    marks = [
        after for cell, after in zip(book.cells, book.cells[1:], strict=False) if "exercise" in cell.tags
    ]
    assert {book.results[cell.id][1].verdict for cell in marks} == {"Not started."}
    questions = [cell for cell in book.cells if isinstance(book.asked.get(cell.id), Question)]
    assert questions and all({"question", "remove-input"} <= set(cell.tags) for cell in questions)
