"""Start JupyterLab on the course. Its token and its loopback binding are left as they are."""

import os
from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import LabApp

from rotlib.course.files import EXTENSION, FIRST_NOTEBOOK, chapters, original_course


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Send each small message at once. TCP would hold it back, and halve a drag's frame rate."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def arguments(folder: Path, flags: list[str]) -> list[str]:
    """Jupyter's command line: our settings, but for those that the reader's flags also set."""
    ours = {
        ("ServerApp.root_dir", "notebook-dir"): str(folder),
        ("LabApp.default_url",): f"/lab/tree/{FIRST_NOTEBOOK}",
        ("ContentsManager.pre_save_hook",): "rotlib.course.saving.before_save",
        ("ServerApp.kernel_websocket_connection_class",): f"{__name__}.PromptConnection",
        ("LabApp.extra_labextensions_path",): str(EXTENSION.parent),
        # These would reach for the network.
        ("LabApp.news_url",): "None",
        ("LabApp.check_for_updates_class",): "jupyterlab.NeverCheckForUpdate",
        ("LabApp.extension_manager",): "readonly",
    }
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours["ServerApp.allow_root", "allow-root"] = "True"
    theirs = {flag.lstrip("-").partition("=")[0] for flag in flags if flag.startswith("-")}
    return [f"--{names[0]}={v}" for names, v in ours.items() if theirs.isdisjoint(names)] + flags


def serve(folder: Path, flags: list[str]) -> None:
    # labconfig/ beside this file keeps a prompt about Jupyter's news off the first lab.
    paths = os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).parent)
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    server = LabApp.initialize_server(arguments(folder, flags))
    page = server.web_app.settings.setdefault("page_config_data", {})
    page["rotlibChapters"] = [path.name for path in chapters(original_course())]
    server.start()
