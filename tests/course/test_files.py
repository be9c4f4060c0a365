from unittest.mock import MagicMock

import nbformat
import pytest

from rotlib import cli
from rotlib.course import server
from rotlib.course.saving import refresh


def test_a_second_run_adds_what_is_missing_and_overwrites_nothing(tmp_path):
    folder = tmp_path / "my 课程"
    cli.main([str(folder), "--copy-only"])
    mine, lost = folder / "01_quaternions.ipynb", folder / "csharp/Lattice48.cs"
    mine.write_bytes(b"my work")
    lost.unlink()
    cli.main([str(folder), "--copy-only"])
    assert mine.read_bytes() == b"my work" and lost.exists()


def test_a_folder_that_cannot_be_written_gets_a_clear_message(tmp_path):
    (tmp_path / "file").touch()  # not even root can make a folder inside a file
    with pytest.raises(SystemExit, match="cannot write to the folder.*rotlib FOLDER"):
        cli.main([str(tmp_path / "file" / "course"), "--copy-only"])


def test_flags_go_to_jupyter_and_replace_ours(tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(
        server.LabApp, "initialize_server", lambda a: calls.append(a) or MagicMock()
    )
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")
    cli.main([str(tmp_path), "--port", "8899", "--LabApp.default_url=/lab"])
    assert calls[0][-3:] == ["--port", "8899", "--LabApp.default_url=/lab"]
    assert sum("default_url" in flag for flag in calls[0]) == 1
    assert not any("token" in flag or ".ip" in flag for flag in calls[0][1:])


def test_refreshing_twice_changes_no_byte(course):
    path = course / "05_joint_angles.ipynb"
    refresh(path)
    first = path.read_bytes()
    assert not refresh(path) and path.read_bytes() == first and b"widget-view" not in first


def test_a_notebook_that_fails_is_left_as_it_was(tmp_path):
    path = tmp_path / "01_bad.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 / 0")]), path)
    before = path.read_bytes()
    with pytest.raises(SystemExit, match="left as it was"):
        cli.main([str(tmp_path), "--refresh"])
    assert path.read_bytes() == before


def test_an_export_does_not_touch_other_files(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(SystemExit, match="holds other files"):
        cli.main(["--export", str(tmp_path)])
    assert (tmp_path / "index.html").read_bytes() == b"mine"
