import re
import subprocess
import sys
from statistics import median

import nbformat
import pytest

from tests.notebooks.audit_cells import (
    changed_outputs,
    is_lab,
    lines_in_view,
    output_of,
    rebound_names,
)
from tests.support import NOTEBOOKS, ROOT

EACH = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def python(*arguments):
    return subprocess.run(
        [sys.executable, "-X", "utf8", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8"
    )


def prose(path):
    cells = nbformat.read(path, as_version=4).cells
    shown = [o.get("data", {}).get("text/html", "") for c in cells for o in c.get("outputs", [])]
    return "\n".join([cell.source for cell in cells if cell.cell_type == "markdown"] + shown)


@EACH
def test_every_control_handle_readout_solution_and_second_run(path, course):
    result = python(
        "-W", "error::RuntimeWarning", "-m", "tests.notebooks.audit", course / path.name
    )
    assert result.returncode == 0, result.stderr
    assert re.search("audited [1-9]", result.stdout)


def test_the_audit_sees_a_rebound_name_and_a_shared_object():
    code = {0: "import math\nseen = []", 1: "import math\nseen.append(1)\nlen(seen)"}
    assert not list(rebound_names(code))
    assert list(rebound_names({**code, 2: "for seen in 'a': pass"})) == [
        "cells 0 and 2 both bind seen"
    ]
    namespace = {}
    outputs = {i: output_of(source, namespace)[1] for i, source in code.items()}
    assert "cell 1" in next(changed_outputs(code, outputs, namespace))


def test_the_cells_in_view_are_short():
    chapters = (nbformat.read(path, as_version=4).cells for path in NOTEBOOKS)
    assert median(n for cells in chapters for n in lines_in_view(cells).values()) <= 8


@EACH
def test_it_is_saved_whole_and_clean(path):
    text = path.read_text(encoding="utf-8")
    assert not re.search("widget-view|font cache|NBVAL|nbval-|site-packages", text)
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        kinds = {kind for output in cell.outputs for kind in output.get("data", {})}
        assert "image/png" in kinds or not is_lab(cell)
        assert all(output.get("name") != "stderr" for output in cell.outputs)


@EACH
def test_its_links_lead_to_headings(path):
    links = re.findall(r'(?:\]\(|href=")((?:\w+\.ipynb)?)(?:#([^)"]+))?[)"]', prose(path))
    assert links
    for name, anchor in links:
        target = path.with_name(name) if name else path
        headings = [
            h.replace(" ", "-") for h in re.findall(r"^#+ (.+)", prose(target), re.MULTILINE)
        ]
        assert not anchor or headings.count(anchor) == 1, f"{name}#{anchor}"


def test_the_links_in_the_docs_lead_to_files():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def test_a_false_step_makes_nbval_fail(course):
    path = course / "00_start_here.ipynb"
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace("Step(2 + 2 *", "Step(3 + 2 *"), encoding="utf-8")
    result = python(
        "-m", "pytest", "--nbval", "--nbval-current-env", "-p", "no:cacheprovider", path
    )
    assert result.returncode == 1 and "FalseStep" in result.stdout


def test_both_routes_pin_the_same_sympy():
    files = (ROOT / "pyproject.toml", ROOT / "environment.yml")
    pins = {re.search(r"sympy==?(\d+\.\d+)", file.read_text(encoding="utf-8"))[1] for file in files}
    assert len(pins) == 1
