"""The saved chapters as a book: pages, contents and a search index, all with no network."""

import copy
import json
import re
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import jinja2
from bs4 import BeautifulSoup, Tag
from jupyter_server_mathjax.app import STATIC_ASSETS_PATH

from rotlib.course.files import chapters, course_files
from rotlib.course.saving import parse_notebook
from rotlib.course.site.cells import cells_as_html

_HERE = Path(__file__).parent
_HEADINGS = "h1[id], h2[id], h3[id]"
_MATHS = re.compile(r"\$+[^$\0]+\$+|\\\(.+?\\\)")
_MARKUP = re.compile(
    r"\\(?:math\w+|text\w*|\w+style|operatorname|[bB]igg?|left|right|boxed|q?quad|\W)|[${}]"
)


def _words(tag: Tag) -> str:
    """A tag's text, with its LaTeX reduced to letters."""
    text = _MATHS.sub(lambda maths: _MARKUP.sub("", maths[0]).replace("\\", " "), tag.get_text())
    return " ".join(text.replace("¶", "").split())


@dataclass
class Chapter:
    path: Path
    body: BeautifulSoup

    @property
    def address(self) -> str:
        return f"{quote(self.path.stem)}.html"

    @property
    def title(self) -> str:
        heading = self.body.select_one("h1")
        if heading and _words(heading)[:1].isdigit():
            return _words(heading)
        number, _, name = self.path.stem.partition("_")  # the first is headed by the course's name
        return f"{int(number)}. {name.replace('_', ' ').capitalize()}"

    @property
    def sections(self) -> list[tuple[str, str]]:
        return [(str(tag["id"]), _words(tag)) for tag in self.body.select(".markdown h2[id]")]

    def passages(self) -> Iterator[dict[str, str]]:
        """The text under each heading. What is folded stays out, or a search would spoil it."""
        body = copy.copy(self.body)
        for hidden in body.select("details > :not(summary), .note, .derivation > div"):
            hidden.extract()
        for block in body.select("td, th, p, li, div, summary, small"):
            block.append(" ")
        places = [(self.address, self.title)]
        for heading in body.select(_HEADINGS):
            places.append((f"{self.address}#{heading['id']}", _words(heading)))
            heading.replace_with("\0")
        for (address, heading_text), text in zip(places, _words(body).split("\0"), strict=False):
            if text.strip() or "#" in address:
                yield {"at": address, "chapter": self.title, "heading": heading_text, "text": text}


def _relink(body: BeautifulSoup, course: Path, site: Path) -> None:
    """Point links at pages, and bring along any other file of the course that is linked."""
    pages = {path.name for path in chapters(course)}
    others = {path.as_posix() for path in course_files(course)}
    for link in body.select("a[href]"):
        target = urlsplit(str(link["href"]))
        name = unquote(target.path).removeprefix("./")
        if target.scheme or target.netloc or not name or link.find_parent("figure"):
            continue
        if name in pages:
            link["href"] = target._replace(path=f"{quote(Path(name).stem)}.html").geturl()
        elif name in others:
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(course / name, site / name)
        else:
            link.unwrap()


def _read(path: Path, site: Path) -> Chapter:
    notebook = parse_notebook(path.read_bytes(), path.name)
    body = BeautifulSoup(cells_as_html(notebook, site, path.stem), "html.parser")
    for instruction in body.select(".needs-kernel"):
        instruction.extract()
    for table in body.select("table"):
        table.wrap(body.new_tag("div", attrs={"class": "table"}))
    _relink(body, path.parent, site)
    return Chapter(path, body)


def write_pages(course: Path, site: Path, live_page: Callable[[str], str] | None) -> None:
    """Fill the empty folder `site`. `live_page` gives the address at which a notebook runs."""
    book = [_read(path, site) for path in chapters(course)]
    unused = shutil.ignore_patterns("localization", "a11y", "SVG")
    shutil.copytree(STATIC_ASSETS_PATH, site / "mathjax", ignore=unused)
    shutil.copytree(_HERE / "static", site / "static")
    passages = json.dumps([passage for chapter in book for passage in chapter.passages()])
    (site / "static/passages.js").write_text(f"var passages = {passages};\n", encoding="utf-8")

    source = (_HERE / "page.html.j2").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    order = [None, *book]
    for previous, chapter, following in zip([None, *order], order, [*book, None], strict=False):
        page = template.render(
            book=book, chapter=chapter, previous=previous, next=following, live_page=live_page
        )
        name = chapter.path.stem if chapter else "index"
        (site / f"{name}.html").write_text(page, encoding="utf-8")
