import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from rotlib import cli
from rotlib.course import updating
from rotlib.course.files import course_files
from rotlib.course.updating import MANIFEST, bring_up_to_date
from tests.support import ROOT, released_course

ONE, TWO, CHECKS = "01_one.ipynb", "02_two.ipynb", "checks/one.py"


def publish(source, edition):
    (source / "checks").mkdir(parents=True, exist_ok=True)
    (source / CHECKS).write_bytes(f"EDITION = {edition}\n".encode())
    for name in ONE, TWO:
        nbformat.write(new_notebook(cells=[new_code_cell(f"x = {edition}")]), source / name)


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook.cells)
    nbformat.write(notebook, path)


def contents(folder):
    return {name.as_posix(): (folder / name).read_bytes() for name in course_files(folder)}


@pytest.fixture
def folders(tmp_path):
    """The second edition of a small course, and a copy of its first."""
    source, copy = tmp_path / "source", tmp_path / "my 课程"
    publish(source, 1)
    bring_up_to_date(source, copy)
    publish(source, 2)
    return source, copy


def test_running_and_saving_is_not_a_change(folders):
    source, copy = folders
    edit(copy / ONE, lambda cells: cells[0].outputs.append(new_output("stream", text="1")))
    edit(copy / ONE, lambda cells: cells.append(new_code_cell("")))
    (copy / CHECKS).write_bytes(b"EDITION = 1\r\n")
    for edition in 2, 3:
        publish(source, edition)
        assert bring_up_to_date(source, copy).updated == [CHECKS, ONE, TWO]
        assert contents(copy) == contents(source)


@pytest.mark.parametrize(
    "work",
    [
        lambda path: edit(path, lambda cells: cells[0].update(source="x = 1 # mine")),
        lambda path: edit(path, lambda cells: cells.append(new_markdown_cell("my note"))),
        lambda path: edit(path, lambda cells: cells.clear()),
        lambda path: path.write_bytes(b"\xff damaged"),
        lambda path: path.write_bytes(b'{"cells": [1]}'),
    ],
)
def test_the_readers_work_is_kept_until_they_rename_it(folders, work):
    source, copy = folders
    work(copy / ONE)
    mine = (copy / ONE).read_bytes()
    for _ in range(2):
        update = bring_up_to_date(source, copy)
        assert update.kept == [ONE] and ONE in update.summary(copy)
        assert contents(copy) == {**contents(source), ONE: mine}
    (copy / ONE).rename(copy / "mine.ipynb")
    assert bring_up_to_date(source, copy).kept == []
    assert contents(copy) == {**contents(source), "mine.ipynb": mine}


def test_nothing_is_said_of_work_on_the_newest_chapter(folders):
    source, copy = folders
    bring_up_to_date(source, copy)
    (copy / ONE).write_bytes(b"mine")
    assert bring_up_to_date(source, copy).summary(copy) == f"The course is in {copy}"


def test_newer_chapters_wait_for_checks_that_the_reader_has_changed(folders):
    source, copy = folders
    (copy / CHECKS).write_bytes(b"mine")
    before = contents(copy)
    update = bring_up_to_date(source, copy)
    assert (update.kept, update.held_back) == ([CHECKS], [ONE, TWO]) and contents(copy) == before


@pytest.mark.parametrize("manifest", [b"", b"[1]", b"null"])
def test_with_a_damaged_manifest_everything_is_kept(folders, manifest):
    source, copy = folders
    (copy / MANIFEST).write_bytes(manifest)
    before = contents(copy)
    assert len(bring_up_to_date(source, copy).kept) == 3 and contents(copy) == before


def test_a_save_in_the_middle_of_an_update_is_kept(folders, monkeypatch):
    source, copy = folders
    write = updating.write_atomically

    def save_first(path, *args, **kwargs):
        (copy / TWO).write_bytes(b"just saved")
        write(path, *args, **kwargs)

    monkeypatch.setattr(updating, "write_atomically", save_first)
    assert bring_up_to_date(source, copy).kept == [TWO]
    assert (copy / TWO).read_bytes() == b"just saved"


def test_the_original_gets_no_manifest(folders):
    source, _ = folders
    bring_up_to_date(source, source)
    assert not (source / MANIFEST).exists()


def test_every_file_of_the_first_release_is_known_to_be_untouched(tmp_path):
    source, copy = released_course(tmp_path / "source"), released_course(tmp_path / "copy")
    for name in course_files(source):
        (source / name).write_bytes(b"newer")
    assert bring_up_to_date(source, copy).kept == [] and contents(copy) == contents(source)


def test_a_copy_of_the_first_release_with_work_in_it(tmp_path, capsys):
    copy, chapter = released_course(tmp_path), "01_quaternions.ipynb"
    edit(copy / chapter, lambda cells: cells.append(new_code_cell("mine = 1")))
    mine = (copy / chapter).read_bytes()
    (copy / "drill_progress.json").write_bytes(b"progress")
    (copy / "csharp/Lattice48.cs").unlink()
    cli.main([str(copy), "--copy-only"])

    assert " added" in capsys.readouterr().out
    assert (copy / "drill_progress.json").read_bytes() == b"progress"
    got, newest = contents(copy), contents(ROOT / "notebooks")
    assert got.pop(chapter) == mine

    def text(name, data):
        return [c["source"] for c in json.loads(data)["cells"]] if name.endswith("nb") else data

    assert all(text(name, data) == text(name, newest[name]) for name, data in got.items())
