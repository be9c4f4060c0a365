import os

import pytest
from hypothesis import settings

from rotlib.course.files import copy_missing
from tests.support import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    """Run the whole suite on two workers. Named files, -s, --pdb and -n0 stay in one process."""
    option = config.option
    if hasattr(option, "numprocesses") and "PYTEST_XDIST_WORKER" not in os.environ:
        whole = config.args_source == pytest.Config.ArgsSource.TESTPATHS
        if whole and option.numprocesses is None and option.capture != "no" and not option.usepdb:
            option.numprocesses = 2
        if option.numprocesses and option.dist == "no":
            option.dist = "loadfile"  # a notebook's cells need the same kernel
            option.loadscopereorder = False  # so that the slow tests, in browser/, start first
    return (yield)


@pytest.fixture
def course(tmp_path):
    """A copy of the course that a test may change."""
    copy_missing(ROOT / "notebooks", tmp_path / "course")
    return tmp_path / "course"
