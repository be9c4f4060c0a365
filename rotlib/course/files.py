"""Where the notebooks are, and how a learner gets a copy of their own."""

import os
import shutil
import uuid
from pathlib import Path

FIRST_NOTEBOOK = "00_start_here.ipynb"
DEFAULT_FOLDER = "rotlib-course"

_PACKAGE = Path(__file__).resolve().parents[1]
_BUNDLED = _PACKAGE / "notebooks"

# The JupyterLab extension that gives a chapter its button.
EXTENSION = _PACKAGE / "course" / "labextensions" / "rotlib-alive"


def is_checkout() -> bool:
    """Whether rotlib runs from a clone, where the notebooks lie beside the package."""
    return not _BUNDLED.is_dir()


def original_course() -> Path:
    return _PACKAGE.parent / "notebooks" if is_checkout() else _BUNDLED


def chapters(folder: Path) -> list[Path]:
    found = sorted(folder.glob("[0-9][0-9]_*.ipynb"))
    if not found:
        raise ValueError(f"there is no chapter (such as {FIRST_NOTEBOOK}) in {folder}")
    return found


def chapter_names() -> list[str]:
    return [path.name for path in chapters(original_course())]


class ChangedMeanwhile(ValueError):
    """Someone saved a file between our reading it and our writing it."""


def write_atomically(path: Path, data: bytes, expected: bytes | None = None) -> None:
    """Replace a file whole or not at all; with `expected`, only if it still holds those bytes."""
    path = Path(os.path.realpath(path))  # a link stays a link
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        if expected is not None and not (path.exists() and path.read_bytes() == expected):
            raise ChangedMeanwhile(f"{path.name} was changed by something else")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def course_files(course: Path) -> list[Path]:
    """The files of a course, relative to it, without the reader's progress or any cache."""
    private = (".", "__pycache__", "drill_progress", "rotlib_anki")
    found = (file.relative_to(course) for file in sorted(course.rglob("*")) if file.is_file())
    return [file for file in found if not any(part.startswith(private) for part in file.parts)]


def copy_missing(source: Path, folder: Path) -> list[Path]:
    """Copy the files that `folder` lacks, and return them. What is there is never touched."""
    added = []
    folder.mkdir(parents=True, exist_ok=True)
    for relative in course_files(source):
        target = folder / relative
        if not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            # A copy that was cut short would pass for the learner's work ever after.
            write_atomically(target, (source / relative).read_bytes())
            added.append(target)
    return added
