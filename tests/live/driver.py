"""Serve a built site as a plain static host would, and read it in Chromium."""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from playwright.sync_api import expect, sync_playwright

from rotlib.course.live import page_for, tools
from tests.support import missing

PATIENCE = 400_000  # milliseconds
SUB_PATH = "/someone/rotations/"

_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
# Routing requests would turn the browser's cache off, so other hosts are made unknown instead.
_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]


def need_the_build_tools():
    try:
        tools.check_needs()
    except ValueError as error:
        missing(str(error))


def browser_path():
    path = os.environ.get("ROTLIB_BROWSER") or next(filter(None, map(shutil.which, _BROWSERS)), "")
    return path or missing("no Chromium on PATH; install one, or set ROTLIB_BROWSER to its path")


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        name = unquote(urlsplit(path).path)
        if not name.startswith(SUB_PATH):
            return ""
        replaced = self.server.replaced.get(name.removeprefix(SUB_PATH))
        return str(replaced or super().translate_path(path.removeprefix(SUB_PATH[:-1])))

    def log_request(self, code, size=None):
        self.server.log.append((int(code), urlsplit(self.path).path.removeprefix(SUB_PATH)))

    def log_message(self, *_):
        pass


class _Host(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        pass  # a page was closed in the middle of a download


@contextmanager
def hosted(site):
    """A host with the site's `url` and a `log`. `replaced` maps an address to another file."""
    with _Host(("127.0.0.1", 0), partial(_Handler, directory=site)) as host:
        host.url = f"http://127.0.0.1:{host.server_port}{SUB_PATH}"
        host.log, host.replaced = [], {}
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path(), args=_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def reader(browser, width=1280, height=900, **options):
    """A page in a new profile. Its `requests` are the addresses that any of its tabs asked for."""
    with browser.new_context(viewport={"width": width, "height": height}, **options) as context:
        context.set_default_timeout(PATIENCE / 4)
        page = context.new_page()
        page.requests = []
        context.on("request", lambda request: page.requests.append(request.url))
        yield page


def wait_until_run(page):
    ended = page.locator(".rotlib-run:is([data-state=live], [data-state=failed])")
    failure = page.locator("#rotlib-notice-failure")
    expect(ended.or_(failure)).to_be_attached(timeout=PATIENCE)
    assert failure.all_inner_texts() == []


def open_chapter(page, host, name):
    page.goto(host.url + page_for(name))
    wait_until_run(page)


def cells(page):
    return page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")


def python(page, code):
    """What this code prints in the page's kernel, or its exception."""
    return page.evaluate(
        """async code => {
            const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
            const future = kernel.requestExecute({ code });
            let text = "";
            future.onIOPub = ({ content }) => { text += content.text ?? content.evalue ?? "" };
            await future.done;
            return text.trim();
        }""",
        code,
    )


def run_new_cell(page, code):
    page.evaluate(
        """async source => {
            const { content, model } = jupyterapp.shell.currentWidget;
            model.sharedModel.addCell({ cell_type: "code", source });
            content.activeCellIndex = content.widgets.length - 1;
            await jupyterapp.commands.execute("notebook:run-cell");
        }""",
        code,
    )
