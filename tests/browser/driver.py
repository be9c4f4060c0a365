"""Start the real launcher, and drive JupyterLab in Chromium."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.support import missing

PATIENCE = 120  # seconds
expect.set_options(timeout=30_000)

_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def chromium(width=1280, height=900, **options):
    """A page. Its `outside` lists any request that tried to leave this machine."""
    path = os.environ.get("ROTLIB_BROWSER") or next(filter(None, map(shutil.which, _BROWSERS)), "")
    if not path:
        missing("no Chromium on PATH; install one, or set ROTLIB_BROWSER to its path")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        page.set_default_timeout(1000 * PATIENCE)
        page.outside = []

        def is_outside(url):
            return url.startswith("http") and urlsplit(url).hostname not in (
                "127.0.0.1",
                "localhost",
            )

        page.route(
            is_outside, lambda route: (page.outside.append(route.request.url), route.abort())
        )
        try:
            yield page
        finally:
            browser.close()


class Server:
    def __init__(self, info):
        self.info, self.url = info, f"http://127.0.0.1:{info['port']}"

    def read(self, path, method="GET"):
        headers = {"Authorization": f"token {self.info['token']}"}
        request = urllib.request.Request(f"{self.url}/{path}", headers=headers, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=PATIENCE) as response:
            return response.read()

    def api(self, path, method="GET"):
        return json.loads(self.read(f"api/{path}", method) or "null")

    def stop_kernels(self):
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")


@contextmanager
def launcher(folder, home, *flags, command=(sys.executable, "-m", "rotlib"), env=None):
    """`rotlib folder`, with Jupyter's own files kept under `home`."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = {**(env or os.environ), **{name: str(home / name) for name in names}}
    home.mkdir(exist_ok=True, parents=True)
    # Two servers that start together would both choose Jupyter's usual port.
    with socket.create_server(("127.0.0.1", 0)) as probe:
        env["JUPYTER_PORT"] = str(probe.getsockname()[1])
    with open(home / "log.txt", "wb") as log:
        process = subprocess.Popen(
            [*command, str(folder), "--no-browser", "--expose-app-in-browser", *flags],
            env=env, cwd=home, stdin=subprocess.DEVNULL, stdout=log, stderr=log,
        )  # fmt: skip
    server = None
    try:
        deadline = time.monotonic() + PATIENCE
        while server is None:
            output = (home / "log.txt").read_text(encoding="utf-8", errors="replace")
            assert process.poll() is None and time.monotonic() < deadline, output
            if "is running at" in output:  # which can be logged before the file is written
                for info in (home / "JUPYTER_RUNTIME_DIR").glob("jpserver-*.json"):
                    with suppress(ValueError):
                        server = Server(json.loads(info.read_text(encoding="utf-8")))
            time.sleep(0.1)
        yield server
        server.api("shutdown", "POST")
        process.wait(PATIENCE)
    finally:
        process.terminate()
        process.wait(PATIENCE)


def command(page, name, **arguments):
    page.evaluate(
        "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
    )


def open_notebook(page, server, name=None):
    """Open a chapter in a workspace of its own, or else whatever the launcher opens."""
    path = f"/lab/workspaces/{secrets.token_hex(4)}/tree/{name}" if name else "/"
    page.goto("about:blank")
    page.goto(f"{server.url}{path}?token={server.info['token']}")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'",
        timeout=1000 * PATIENCE,
    )
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)


def run_all(page):
    command(page, "notebook:run-all-cells")
    page.wait_for_function(
        "[...jupyterapp.shell.currentWidget.model.cells].every("
        "cell => cell.type !== 'code' || cell.executionCount)",
        timeout=1000 * PATIENCE,
    )


def wait_for_state(page, *states):
    """Wait until the open chapter's button is in one of these states, and return which."""
    control = page.locator(".rotlib-run:visible")
    expect(control).to_have_attribute(
        "data-state", re.compile("|".join(states)), timeout=3000 * PATIENCE
    )
    return control.get_attribute("data-state")


def run_chapter(page):
    """Press the button, as a reader would. Every cell must succeed."""
    page.get_by_role("button", name="Run this chapter").click()
    assert wait_for_state(page, "live", "failed") == "live"


def lab_with(page, text):
    """The first lab that has this text in it, scrolled into view."""
    lab = page.locator(".rotlib-lab").filter(has_text=text).first
    lab.evaluate("lab => lab.scrollIntoView({block: 'center'})")
    expect(lab.locator(".rotlib-view")).to_be_visible()
    return lab


def readout(lab, name):
    return (
        lab.locator(".rotlib-name")
        .filter(has_text=re.compile(f"^{re.escape(name)}"))
        .locator("+ div")
        .first
    )


def pixels(canvas):
    return canvas.evaluate("canvas => canvas.toDataURL()")
