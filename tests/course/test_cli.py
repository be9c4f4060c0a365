"""What each command line opens. JupyterLab itself is started in tests/browser."""

import tomllib
from pathlib import Path

import pytest

from rotlib import cli
from rotlib.course import files, server
from tests.support import ROOT

CHAPTER = "01_quaternions.ipynb"


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Run a command line as an installed rotlib, and return the folder, notebook and flags."""
    calls = []
    monkeypatch.setattr(server.LabApp, "launch_instance", calls.append)
    monkeypatch.setattr(files, "original_course", lambda: ROOT / "notebooks")
    monkeypatch.setattr(files, "is_checkout", lambda: False)
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")
    monkeypatch.chdir(tmp_path)

    def run(*words):
        cli.main(list(words))
        settings = dict(flag.partition("=")[::2] for flag in calls[-1])
        folder = Path(settings["--ServerApp.root_dir"]).relative_to(tmp_path.resolve())
        notebook = settings["--LabApp.default_url"].removeprefix("/lab/tree/")
        return folder.as_posix(), notebook, calls[-1]

    return run


@pytest.mark.parametrize(
    "line, folder, notebook, flags",
    [
        ("", "rotlib-course", "00_start_here.ipynb", ""),
        (CHAPTER, "rotlib-course", CHAPTER, ""),
        ("01_quaternions", "rotlib-course", CHAPTER, ""),
        (f"mine {CHAPTER}", "mine", CHAPTER, ""),
        (f"mine/{CHAPTER}", "mine", CHAPTER, ""),
        (f"{CHAPTER} --folder mine", "mine", CHAPTER, ""),
        ("--no-browser mine", "mine", "00_start_here.ipynb", "--no-browser"),
        ("--port 8899 mine -y", "mine", "00_start_here.ipynb", "--port 8899 -y"),
        (f"--port=8899 {CHAPTER}", "rotlib-course", CHAPTER, "--port=8899"),
        (f"--debug {CHAPTER} --LabApp.x y", "rotlib-course", CHAPTER, "--debug --LabApp.x y"),
    ],
)
def test_folders_notebooks_and_flags_in_any_order(opened, tmp_path, line, folder, notebook, flags):
    *place, given = opened(*line.split())
    assert place == [folder, notebook] and (tmp_path / folder / notebook).is_file()
    assert " ".join(given).endswith(flags)
    assert [path.name for path in tmp_path.iterdir()] == [folder]


def test_a_notebook_that_exists_is_opened_where_it_is(opened, course, tmp_path, monkeypatch):
    (tmp_path / "my #1.ipynb").write_bytes(b"mine")
    assert opened("my #1.ipynb")[:2] == (".", "my%20%231.ipynb")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["course", "my #1.ipynb"]
    monkeypatch.chdir(course)
    assert opened(CHAPTER)[:2] == ("course", CHAPTER)
    assert not (course / "rotlib-course").exists()


def test_the_readers_flags_replace_ours(opened):
    *_, flags = opened("mine", "--LabApp.default_url=/lab")
    assert sum("default_url" in flag for flag in flags) == 1
    assert not any("token" in flag or ".ip" in flag for flag in flags[1:])


@pytest.mark.parametrize(
    "line, message",
    [
        ("01_quaternion.ipynb", f"there is no notebook 01_quaternion.ipynb. Try {CHAPTER}"),
        ("--refresh lost.ipynb", "there is no notebook lost.ipynb"),
        ("one two", "expected one folder, got one and two"),
        ("--live", "--live goes with --export"),
        (f"{CHAPTER} --export site", "a whole folder"),
        ("--copy-only --port=1", "unrecognised arguments: --port=1"),
    ],
)
def test_a_wrong_line_is_explained_and_makes_nothing(opened, tmp_path, capsys, line, message):
    with pytest.raises(SystemExit) as stop:
        opened(*line.split())
    assert message in f"{stop.value}{capsys.readouterr().err}" and not any(tmp_path.iterdir())


def test_a_folder_that_cannot_be_written_gets_a_clear_message(tmp_path):
    (tmp_path / "file").touch()  # not even root can make a folder inside a file
    with pytest.raises(SystemExit, match="cannot write to the folder.*rotlib FOLDER"):
        cli.main([str(tmp_path / "file" / "course"), "--copy-only"])


def test_the_version(capsys):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    with pytest.raises(SystemExit, match="0"):
        cli.main(["--version"])
    assert capsys.readouterr().out == f"rotlib {project['version']}\n"
