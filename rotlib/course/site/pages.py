"""The course as a static site: nbconvert's pages, with MathJax beside them, and no network."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path

import nbformat
from jupyter_server_mathjax.app import STATIC_ASSETS_PATH
from nbconvert import HTMLExporter

from rotlib.course.files import chapters
from rotlib.course.saving import strip_widgets


def _title(notebook: nbformat.NotebookNode, path: Path) -> str:
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"^# (.+)", text, re.MULTILINE)
    return heading[1] if heading else path.stem


def write_pages(course: Path, site: Path, live_page: Callable[[str], str] | None) -> None:
    """Write the saved notebooks as pages. Nothing is run."""
    paths = chapters(course)
    notebooks = {f"{path.stem}.html": nbformat.read(path, as_version=4) for path in paths}
    titles = {
        page: _title(notebooks[page], path) for page, path in zip(notebooks, paths, strict=True)
    }
    contents = "\n".join(
        f"- [{title.replace('.', '&#46;')}]({page})" for page, title in titles.items()
    )
    cover = nbformat.v4.new_markdown_cell(
        "# Contents\n\nThe labs are still pictures here. To move their sliders and have the "
        f"exercises marked, open the course in JupyterLab with the `rotlib` command.\n\n{contents}"
    )
    notebooks["index.html"] = nbformat.v4.new_notebook(cells=[cover])

    shutil.copytree(STATIC_ASSETS_PATH, site / "mathjax", dirs_exist_ok=True)
    exporter = HTMLExporter(
        template_file=str(Path(__file__).with_name("page.html.j2")),
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    for page, notebook in notebooks.items():
        strip_widgets(notebook)
        notebook.metadata["title"] = titles.get(page, "Contents")
        html, _ = exporter.from_notebook_node(notebook)
        html = re.sub(r'(href="\d\d_\w+)\.ipynb', r"\1.html", html)
        if live_page and page != "index.html":
            link = live_page(page.replace(".html", ".ipynb"))
            html = html.replace("</nav>", f' · <a href="{link}">Run this chapter live</a></nav>')
        (site / page).write_text(html, encoding="utf-8")
