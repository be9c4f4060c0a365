"""An update keeps the chapters that a reader edited, so old ones must suit the newest checks."""

import ast
import re

import nbformat
import pytest

from rotlib.teach.interview import load_questions
from tests.support import ROOT, released_course

from checks.figures import FIGURES
from checks.problems import PROBLEMS


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return released_course(tmp_path_factory.mktemp("released"))


def define(source, namespace):
    """Run a cell but for the expression at its end, which is the slow part, and return that."""
    tree = ast.parse(source)
    shown = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "<cell>", "exec"), namespace)
    return shown and ast.unparse(shown)


@pytest.mark.parametrize("number", range(1, 11))
def test_a_released_chapters_solutions_pass_the_newest_checks(released, number, monkeypatch):
    monkeypatch.chdir(ROOT / "notebooks")
    cells = nbformat.read(next(released.glob(f"{number:02}_*.ipynb")), 4).cells
    namespace, solved = {}, 0
    for cell, below in zip(cells, [*cells[1:], None], strict=True):
        shown = define(cell.source, namespace) if cell.cell_type == "code" else None
        if shown and shown.startswith("csharp("):
            assert eval(shown, namespace).data
        if shown and shown.startswith("check."):
            assert eval(shown, namespace).passed is None
            solution = re.search(r"Solution</summary>\s*```python\n(.*?)```", below.source, re.S)
            attempt = dict(namespace)
            exec(solution[1], attempt)
            verdict = eval(shown, attempt)
            assert verdict.passed, f"{shown}: {verdict}"
            solved += 1
    assert solved


def test_a_kept_question_bank_loads_with_the_newest_figures(released):
    assert len(load_questions(released / "data/questions.toml", FIGURES, PROBLEMS)) > 50
