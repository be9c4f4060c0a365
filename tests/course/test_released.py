"""What a release offered keeps working: its documented names, and a course copied from it."""

import importlib
import io
import re
import subprocess
import sys
import zipfile

import pytest

from tests.support import NOTEBOOKS, ROOT, missing

RELEASE = "a5a46c3"
# Each cell in order, and then each printed solution through its checker.
RUN = """
import nbformat, re, sys
cells, names = nbformat.read(sys.argv[1], as_version=4).cells, {"__name__": "__main__"}
for cell in cells:
    if cell.cell_type == "code":
        exec(cell.source, names)
        call = cell.source.splitlines()[-1]
    elif solution := re.search(r"Solution</summary>\\s*```python\\n(.*?)```", cell.source, re.S):
        solved = dict(names)
        exec(solution[1], solved)
        assert eval(call, solved).passed, call
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    command = ["git", "archive", "--format=zip", RELEASE, "notebooks", "docs"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        missing(f"the commit {RELEASE} is not in this clone")
    folder = tmp_path_factory.mktemp("released")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return folder


@pytest.mark.parametrize("name", [path.name for path in NOTEBOOKS[:13]])
def test_its_notebooks_and_checks_run_on_this_package(released, name):
    result = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", RUN, name],
        cwd=released / "notebooks", capture_output=True, encoding="utf-8",
    )  # fmt: skip
    assert result.returncode == 0, result.stderr


def test_its_documented_names_are_where_they_were(released):
    page = (released / "docs" / "api.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(rotlib[\w.]*)`[^|]*\|(.*)\|$", page, re.MULTILINE)
    assert len(rows) > 15
    for module, row in rows:
        names = set(re.findall(r"`([A-Za-z]\w+)[`(]", row)) - {"inverse_"}
        assert names <= set(dir(importlib.import_module(module))), module
