"""The site's front end: JupyterLite's one-notebook page, cut down to what a chapter uses."""

import hashlib
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat

from rotlib.course.files import EXTENSION, chapters
from rotlib.course.live import tools
from rotlib.course.saving import strip_widgets

# Of what `jupyter lite build` writes. The page is our own, and there is no service worker.
_KEPT = ("api", "build", "extensions", "files")
_UNUSED = ("extensions/@jupyterlite/*/static/pypi/*", "extensions/@jupyterlite/*/static/*.worker.*")
# Code that will import SymPy. A wrong guess costs only time.
_NEEDS_ALGEBRA = "sympy|symbolic|proofs"


def _stamped(path: Path, folder: Path) -> dict[str, Any]:
    """Copy a chapter, and mark it with its edition. A reader's copy then tells what it began as."""
    notebook = nbformat.read(path, as_version=4)
    strip_widgets(notebook)
    sources = json.dumps([cell.source for cell in notebook.cells])
    edition = hashlib.sha256(sources.encode()).hexdigest()[:12]
    notebook.metadata["rotlib_edition"] = edition
    notebook.metadata["kernelspec"] = {"name": "python", "display_name": "Python"}
    nbformat.write(notebook, folder / path.name)
    code = "".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    return {"edition": edition, "algebra": bool(re.search(_NEEDS_ALGEBRA, code))}


def _jupyter_lite_build(folder: Path) -> Path:
    widgets = [w for w in tools.wheels() if w.name.startswith(("anywidget", "jupyterlab_widgets"))]
    options = {
        "apps": ["notebooks"],
        "output_dir": "out",
        "federated_extensions": [str(p) for p in (tools.kernel_extension(), EXTENSION, *widgets)],
        "ignore_sys_prefix": True,  # whatever other extensions are installed here
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "disable_addons": [
            f"jupyterlite-pyodide-kernel-{name}" for name in ("lock", "piplite", "pyodide")
        ],
    }
    config = json.dumps({"LiteBuildConfig": options})
    (folder / "jupyter_lite_config.json").write_text(config, encoding="utf-8")
    tools.run("build JupyterLite", [sys.executable, "-m", "jupyterlite_core", "build"], folder)
    return folder / "out"


def build(course: Path, live: Path) -> dict[str, Any]:
    """Write the page, the application and the chapters, and return what the page must know."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        (scratch / "files").mkdir()
        editions = {path.name: _stamped(path, scratch / "files") for path in chapters(course)}
        built = _jupyter_lite_build(scratch)
        for file in [file for pattern in _UNUSED for file in built.glob(pattern)]:
            file.unlink()
        for part in _KEPT:
            shutil.copytree(built / part, live / part)
        shutil.copytree(tools.HERE / "static", live / "notebooks")
        shutil.copyfile(built / "notebooks" / "favicon.ico", live / "notebooks" / "favicon.ico")
        config = json.loads((built / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    return {"chapters": editions, "config": config}
