"""The browser edition: the same notebooks, run by JupyterLite and Pyodide from static files."""

import json
from pathlib import Path
from urllib.parse import quote


def page_for(notebook_name: str) -> str:
    """The address, from the site's root, of the page that runs a chapter."""
    return f"live/notebooks/index.html?path={quote(notebook_name)}"


def build(course: Path, site: Path) -> None:
    """Add the edition under `site / "live"`. A ValueError says what is missing, or what failed."""
    from rotlib.course.live import app, runtime, tools

    tools.check_needs()
    live = site.resolve() / "live"
    edition = app.build(course, live)
    edition["python"] = runtime.build(course, live / "python")
    (live / "edition.json").write_text(json.dumps(edition), encoding="utf-8")
