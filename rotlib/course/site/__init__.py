"""The course as a static site. It is built apart and then swapped in, so a failure does no harm."""

import contextlib
import importlib
import os
import tempfile
from pathlib import Path

from rotlib.course.files import chapters
from rotlib.course.site.pages import write_pages

_MARKER = ".rotlib-site"  # lists what the export wrote; anything else there is the owner's
_SCRATCH = "rotlib-draft-"


def _swap_in(draft: Path, site: Path, attic: Path) -> None:
    """Move the last export to `attic`, and the draft in. A CNAME or a .git folder stays."""
    new = sorted(entry.name for entry in draft.iterdir())
    marker = site / _MARKER
    old = marker.read_text(encoding="utf-8").splitlines() if marker.exists() else []
    (draft / _MARKER).write_text("\n".join(new), encoding="utf-8")
    moves = [
        (site / name, attic / name) for name in os.listdir(site) if name in {*old, *new, _MARKER}
    ]
    moves += [(draft / name, site / name) for name in [_MARKER, *new]]
    with contextlib.ExitStack() as undo:
        for source, target in moves:
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()


def export(course: Path, site: Path, live: bool = False) -> Path:
    """Write the saved notebooks as pages, and return the index. `live` adds the browser edition."""
    chapters(course)
    site = site.expanduser().absolute()
    if site.exists() and not site.is_dir():
        raise ValueError(f"{site} is a file. Name a folder for the site")
    is_new = not site.exists()
    site.mkdir(parents=True, exist_ok=True)
    found = [name for name in os.listdir(site) if not name.startswith(_SCRATCH)]
    if found and _MARKER not in found:
        raise ValueError(f"{site} holds other files, which could be overwritten. Name a new folder")
    try:
        # Inside the site, so that the swap is on one file system.
        with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=site) as scratch:
            draft, attic = Path(scratch, "new"), Path(scratch, "old")
            draft.mkdir()
            attic.mkdir()
            edition = importlib.import_module("rotlib.course.live") if live else None
            write_pages(course, draft, edition.page_for if edition else None)
            if edition:
                edition.build(course, draft)
            (draft / ".nojekyll").touch()  # or GitHub Pages would leave out names that start with _
            _swap_in(draft, site, attic)
    finally:
        if is_new and not any(site.iterdir()):
            site.rmdir()
    return site / "index.html"
