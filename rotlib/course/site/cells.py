"""A saved notebook's cells as HTML, for a reader who has no kernel."""

import base64
import html
import struct
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbconvert.filters import markdown2html_mistune, strip_ansi
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from rotlib.course.site.maths import latex_as_html, separate_formulas

_PICTURES = "pictures"
# An exercise's saved verdict asks the reader to run its cell.
_NOT_ATTEMPTED = "Not attempted"


def _code(cell: Any) -> str:
    code = highlight(cell.source, PythonLexer(), HtmlFormatter())
    if not cell.metadata.get("jupyter", {}).get("source_hidden"):
        return code
    first = cell.source.strip().partition("\n")[0]
    summary = first.lstrip("# ") if first.startswith("#") else "Code"
    return f'<details class="folded"><summary>{html.escape(summary)}</summary>{code}</details>'


def _picture(output: Any, site: Path, name: str) -> str:
    """A link to itself, since a phone shows it whole but small."""
    png = base64.b64decode(output.data["image/png"])
    (site / _PICTURES).mkdir(exist_ok=True)
    (site / _PICTURES / f"{name}.png").write_bytes(png)
    notes = output.get("metadata", {}).get("image/png", {})
    pixels_across, pixels_down = struct.unpack(">II", png[16:24])
    width = int(notes.get("width", pixels_across))
    address, alt = f"{_PICTURES}/{quote(name)}.png", html.escape(notes.get("alt", ""))
    return (
        f'<figure><a href="{address}" title="Enlarge"><img src="{address}" alt="{alt}" '
        f'width="{width}" height="{round(width * pixels_down / pixels_across)}"></a></figure>'
    )


def _output(output: Any, site: Path, name: str) -> str:
    data = output.get("data", {})
    text = data.get("text/plain") or output.get("text") or "\n".join(output.get("traceback", []))
    if text.startswith(_NOT_ATTEMPTED):
        return (
            '<p class="note">This page cannot mark an answer. Compare yours with the solution.</p>'
        )
    if "image/png" in data:
        return _picture(output, site, name)
    if "text/latex" in data:
        return latex_as_html(data["text/latex"])
    if "text/markdown" in data:
        return markdown2html_mistune(data["text/markdown"])
    if "text/html" in data:
        return data["text/html"]
    return f'<pre class="printed">{html.escape(strip_ansi(text))}</pre>' if text else ""


def _prose(cell: Any) -> str:
    source = cell.source.replace(" and run the cell", ", on paper or in the notebook")
    page = markdown2html_mistune(source.replace("](attachment:", "](attached:"))
    for name, versions in cell.get("attachments", {}).items():
        kind, data = next(iter(versions.items()))
        page = page.replace(f"attached:{quote(name)}", html.escape(f"data:{kind};base64,{data}"))
    return separate_formulas(page)


def cells_as_html(notebook: Any, site: Path, stem: str) -> str:
    """The body of a chapter's page. Its pictures are written under `site`."""
    parts = []
    for i, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            body = _prose(cell)
        elif cell.cell_type == "code" and cell.source.strip():
            outputs = (_output(o, site, f"{stem}-{i}-{j}") for j, o in enumerate(cell.outputs))
            body = _code(cell) + "".join(f'<div class="output">{o}</div>' for o in outputs if o)
        else:
            continue
        anchor = html.escape(f"cell-id={cell.get('id', i)}")
        parts.append(f'<div class="{cell.cell_type}" id="{anchor}">{body}</div>')
    return "\n".join(parts)
