import pytest

from kdeteach import Dots, Figure, check, samples
from kdeteach.plotting.joiner import join

HELPER = "export const one = 1;\nexport async function two() {\n  const inner = 2;\n}\nlet own;\n"


@pytest.fixture
def joined(tmp_path):
    def write_and_join(entry, helper=HELPER):
        (tmp_path / "helper.js").write_text(helper)
        (tmp_path / "entry.js").write_text(entry)
        return join(tmp_path / "entry.js")

    return write_and_join


def test_a_module_comes_once_and_before_its_user(joined):
    imports = 'import {\n  one,\n  two,\n} from "./helper.js";\nimport { one } from "./helper.js";\n'
    text = joined(imports + "const inner = one;\nexport default { inner };\n")
    assert text == HELPER.replace("export ", "") + "\nconst inner = one;\nexport default { inner };\n"


@pytest.mark.parametrize("declaration", ["let own;", "function two() {}", "export class one {}"])
def test_a_name_that_two_modules_declare_is_refused(joined, declaration):
    with pytest.raises(ValueError, match=r"helper\.js and entry\.js both declare"):
        joined(f'import {{ one }} from "./helper.js";\n{declaration}\n')


@pytest.mark.parametrize(
    "line",
    [
        'import { one as first } from "./helper.js";',
        'import * as helper from "./helper.js";',
        'import helper from "./helper.js";',
        "import { one } from './helper.js';",
        'import "./helper.js";',
        'import { one } from "lodash";',
        'export { one } from "./helper.js";',
        "const [own, other] = [1, 2];",
    ],
)
def test_a_statement_that_joining_would_change_is_refused(joined, line):
    with pytest.raises(ValueError, match=r"Cannot join entry\.js"):
        joined(line + "\n")


def test_a_missing_export_and_a_circle_are_refused(joined):
    with pytest.raises(ValueError, match=r"own, which helper\.js does not export"):
        joined('import { own } from "./helper.js";\n')
    with pytest.raises(ValueError, match="imports itself"):
        joined('import { one } from "./helper.js";\n', 'import { a } from "./entry.js";\n')


def test_a_saved_figure_or_report_does_not_carry_the_form(tmp_path):
    for thing in (Figure(Dots([1, 2]), alt="Two dots"), check(samples.six)):
        thing.save(tmp_path / "saved.html")
        page = (tmp_path / "saved.html").read_text("utf-8")
        assert "mountFigure" in page and "kde-form" not in page and "Worker" not in page
