"""Run one notebook's cells in this process, and then use all that it made.

python -m tests.notebooks.audit NOTEBOOK
"""

import ast
import dis
import io
import os
import random
import re
import sys
from contextlib import redirect_stdout
from datetime import datetime
from pathlib import Path

import ipywidgets as widgets
import nbformat
import numpy as np

from rotlib.teach import Exercise, Lab, PressCounter, Scene, only
from rotlib.teach.exercise import Verdict
from rotlib.teach.labs.camera import flattened, ray_through
from rotlib.teach.labs.camera import seen as from_camera
from rotlib.teach.labs.scene import handles
from tests.notebooks.test_readouts import check_readouts

LONGEST_IN_VIEW = 25  # lines

CSV = memoryview(b"t,rot_x,rot_y,rot_z\n0,0,0,0\n0.02,0,50,0\n")
LOG = {
    "name": "a.csv",
    "type": "",
    "size": len(CSV),
    "content": CSV,
    "last_modified": datetime.now(),
}


def is_lab(cell):
    return cell.cell_type == "code" and bool(re.search(r"\bLab\(", cell.source))


def lines_in_view(cells):
    """The length of each code cell that is not folded, by its index."""
    return {
        i: len(cell.source.splitlines())
        for i, cell in enumerate(cells)
        if cell.cell_type == "code" and not cell.metadata.get("jupyter", {}).get("source_hidden")
    }


def run_cell(source, namespace):
    """Run a cell, and return the value of its last expression."""
    tree = ast.parse(source)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant(None)
    exec(compile(tree, "<cell>", "exec"), namespace)
    return eval(
        compile(ast.fix_missing_locations(ast.Expression(last)), "<cell>", "eval"), namespace
    )


def values_to_try(control):
    if isinstance(control, widgets.IntSlider | widgets.FloatSlider):
        return [
            control.min,
            control.max,
            control.min + control.step,
            (control.min + control.max) / 2,
        ]
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    if isinstance(control, widgets.Dropdown):
        return list(control.options)
    if isinstance(control, PressCounter):
        return [1]
    if isinstance(control, widgets.FileUpload):
        return [(LOG,)]
    assert isinstance(control, widgets.Text | widgets.Textarea), f"how is {control} moved?"
    return ["", "<img src=x>", "1"]


def seen(lab, may_refuse=False):
    view = lab.view
    where = f"{lab}, at { ({name: c.value for name, c in lab.controls.items()}) }"
    assert not view.error or (may_refuse and view.error.startswith("ValueError")), (
        f"{where}: {view.error}"
    )
    assert not re.search(r"\b(nan|inf)\b|-0\.0+\b", " ".join(view.readouts.values())), (
        f"{where}: {view.readouts}"
    )
    return [contents(panel) for panel in view.panels], view.readouts, view.error


def contents(panel):
    fields = dict(vars(panel))
    pieces = fields.pop("shapes" if isinstance(panel, Scene) else "marks")
    return fields, [[f.tobytes() if isinstance(f, np.ndarray) else f for f in p] for p in pieces]


def audit_handle(lab, index):
    """Drag it, in short moves, to where other values of its sliders would put it."""

    def place():
        scene, grip = handles(lab.view.panels)[index]
        return flattened(from_camera(scene, grip.points[0, 0]))

    lab.set()
    scene, grip = handles(lab.view.panels)[index]
    start, what = place(), f"{lab.view.alt}: the handle of {grip.sliders}"
    assert np.abs(start).max() < 1.05, f"{what} starts outside the picture"
    for name in grip.sliders:
        slider, paths = lab.controls[name], []
        stride = slider.step * max(1, round((slider.max - slider.min) / slider.step / 40))
        for way in (1, -1):
            lab.set()
            paths.append([start])
            for _ in range(4):
                slider.value += way * stride
                paths[-1].append(place())
        path = max(paths, key=lambda path: np.linalg.norm(path[-1] - start))
        travel = np.linalg.norm(path[-1] - start)
        assert travel > 0.03, f"{what} hardly moves with {name}, as the camera sees it"
        lab.set()
        for i, target in enumerate(path[1:], 1):
            lab.pull(index, ray_through(scene, target), drag=name, last=i == 4)
        miss = np.linalg.norm(place() - path[-1])
        assert miss < 0.02, f"{what} misses by {miss:.3f} of half the picture, along {name}"
        shown = seen(lab)
        lab.change()
        assert seen(lab) == shown, f"{what} left the picture and the sliders at odds"
    lab.set()


def audit_lab(lab):
    assert len(lab.view.alt) > 20, "a lab needs alt text"
    start = seen(lab)
    for name, values in lab.presets.items():
        lab.set()
        goes_back = all(lab.controls[key].value == value for key, value in values.items())
        lab.press(name)
        assert seen(lab) != start or (goes_back and isinstance(values, only)), (
            f"{lab}: the preset {name} changes nothing"
        )
        assert all(lab.controls[key].value == value for key, value in values.items()), (
            f"{lab}: {name}"
        )

    uploads = {n: (LOG,) for n, c in lab.controls.items() if isinstance(c, widgets.FileUpload)}
    for name, control in lab.controls.items():
        assert control.description, f"{lab}: {name} has no label"
        typed = isinstance(control, widgets.Text | widgets.Textarea)
        changed = False
        for preset in ({}, *lab.presets.values(), uploads):
            lab.set(**preset)
            before = seen(lab)
            for value in values_to_try(control):
                control.value = value
                changed |= seen(lab, typed or isinstance(control, widgets.Dropdown)) != before
        assert changed, f"{lab}: {name} changes nothing"

    sliders = {name: c for name, c in lab.controls.items() if hasattr(c, "max")}
    for end in ("min", "max"):
        lab.set(**{name: getattr(control, end) for name, control in sliders.items()})
        seen(lab)
    lab.set()
    assert seen(lab) == start, f"{lab} does not return to its first picture"


def audit_exercise(source, verdict, below, namespace):
    assert verdict.passed is None, "an exercise must be saved untouched"
    assert "<summary>Hint" in below
    call = source.splitlines()[-1]
    solution = re.search(r"<summary>Solution</summary>\s*```python\n(.*?)```", below, re.DOTALL)[1]
    solved = run_cell(f"{solution}\n{call}", dict(namespace))
    assert solved.passed, f"{call}: {solved}"
    exercise = eval(call.partition("(")[0], namespace)
    assert isinstance(exercise, Exercise) and exercise.mistakes
    for name, mistake in exercise.mistakes.items():
        assert exercise(mistake).mistake == name, f"{call}: {name} gives {exercise(mistake)}"


def output_of(source, namespace):
    """A cell's value, and all that a reader would see of it."""
    with redirect_stdout(io.StringIO()) as printed:
        result = run_cell(source, namespace)
    if isinstance(result, Lab):
        return result, (printed.getvalue(), seen(result))
    forms = ("__repr__", "_repr_latex_", "_repr_html_", "_repr_markdown_")
    shown = [getattr(result, form)() for form in forms if hasattr(result, form)]
    return result, (printed.getvalue(), shown)


def rebound_names(code):
    """A complaint for each global that two cells bind. Importing one again is harmless."""
    first = {}
    for i, source in code.items():
        imports = (n for n in ast.parse(source).body if isinstance(n, ast.Import | ast.ImportFrom))
        origins = {
            alias.asname or alias.name: (getattr(node, "module", ""), alias.name)
            for node in imports
            for alias in node.names
        }
        steps = dis.get_instructions(compile(source, "<cell>", "exec"))
        for name in {s.argval for s in steps if s.opname in ("STORE_NAME", "STORE_GLOBAL")}:
            cell, origin = first.setdefault(name, (i, origins.get(name)))
            if cell != i and (origin is None or origin != origins.get(name)):
                yield f"cells {cell} and {i} both bind {name}"


def changed_outputs(code, outputs, namespace):
    """A complaint for each cell that gives another output when it is run again, out of order."""
    for i in [*reversed(code), *random.Random(0).sample(list(code), len(code))]:
        if output_of(code[i], namespace)[1] != outputs[i]:
            yield f"cell {i} gives another output when it is run again"


def audit(path):
    cells, namespace = nbformat.read(path, as_version=4).cells, {"__name__": "__main__"}
    code = {i: cell.source for i, cell in enumerate(cells) if cell.cell_type == "code"}
    labs, outputs = [], {}
    for i, source in code.items():
        result, outputs[i] = output_of(source, namespace)
        assert isinstance(result, Lab) == is_lab(cells[i]), "a lab ends its cell"
        if isinstance(result, Lab):
            labs.append(result)
            prose = [c.source for c in cells[:i] if c.cell_type == "markdown"][-1]
            if "Anki" not in prose:
                assert "**Predict" in prose and "<summary>Answer" in cells[i + 1].source, result
        if isinstance(result, Verdict):
            audit_exercise(source, result, cells[i + 1].source, namespace)
    assert not list(Path().glob("drill_progress*")), "running a notebook must record nothing"

    faults = [*rebound_names(code)] or [*changed_outputs(code, outputs, namespace)]
    lengths = lines_in_view(cells)
    faults += [f"cell {i} shows {n} lines" for i, n in lengths.items() if n > LONGEST_IN_VIEW]
    counts = [len(handles(lab.view.panels)) for lab in labs]
    if path.name < "10" and not any(counts):
        faults.append("no lab has a handle")
    try:
        # Only now, so that any later cell has had its chance to disturb an earlier lab.
        for lab, count in zip(labs, counts, strict=True):
            audit_lab(lab)
            for index in range(count):
                audit_handle(lab, index)
        check_readouts(path.name[:2], labs)
    finally:
        print(*faults, sep="\n", file=sys.stderr)
    assert not faults
    print(f"audited {len(labs)} labs; median of {np.median([*lengths.values()])} lines in view")


if __name__ == "__main__":
    notebook = Path(sys.argv[1]).resolve()
    os.chdir(notebook.parent)
    sys.path.insert(0, str(notebook.parent))
    audit(notebook)
