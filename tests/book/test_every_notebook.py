"""What holds for the cells of every chapter."""

import json
import re
from pathlib import Path

import pytest
from notebooks import NOTEBOOKS

from kdeteach import Figure
from kdeteach.site.places import BOOK

pytestmark = pytest.mark.parametrize("name", NOTEBOOKS)
#: For each page of release 0.1.0, its figures in order: the stops of each control, and the number of dots.
RELEASED = json.loads((Path(__file__).parent / "released-figures.json").read_text("utf-8"))
NUMBERED = json.loads((BOOK / "_numbered-figures.json").read_text("utf-8"))


def comparable(result):
    printed, shown = result
    return printed, shown.html(still=False) if isinstance(shown, Figure) else repr(shown)


def test_the_visible_cells_give_the_same_results_without_the_folded_ones(chapter, name):
    names = {}
    for cell in chapter(name).cells:
        if not cell.folded:
            assert comparable(cell.run(names)) == comparable(chapter(name).results[cell.id]), cell.id


def test_a_cell_that_is_run_again_after_all_the_others_gives_the_same_result(chapter, name):
    names = vars(chapter(name).names)
    at_the_end = dict(names)
    for cell in chapter(name).cells:
        try:
            assert comparable(cell.run(names)) == comparable(chapter(name).results[cell.id]), cell.id
        finally:
            names.update(at_the_end)


def test_imports_take_a_line_each_and_marks_come_from_the_plotting_module(chapter, name):
    code = "\n".join(cell.code for cell in chapter(name).cells)
    assert "import (" not in code
    assert not re.search(r"from kdeteach import .*\bFigure\b", code)
    assert code.count("from kdeteach.plotting import") <= 2


def test_every_figure_is_given_a_name_of_its_own(chapter, name):
    results = chapter(name).results
    drawn = [cell for cell in chapter(name).cells if isinstance(results[cell.id][1], Figure)]
    assert len(drawn) == len(chapter(name).figures)
    for cell in drawn:
        assert f'"{results[cell.id][1].name}"' in cell.code


def test_every_setting_that_a_released_link_can_hold_is_still_a_stop(chapter, name):
    for figure_name, released in zip(NUMBERED.get(name, []), RELEASED.get(name, []), strict=True):
        scene = chapter(name).figures[figure_name]._scene
        stops = {control.name: control.keys for control in scene.controls}
        assert (0 if scene.dots is None else scene.dots.data.size) == released["dots"]
        for control, keys in released["stops"].items():
            now = [f"{key:.9g}" if isinstance(key, float) else str(key) for key in stops[control]]
            assert set(keys.split("|")) <= set(now), (figure_name, control)
