"""The still pages, as readers meet them: from files on a phone, and under a sub-path at a desk."""

import json
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from rotlib import cli
from tests.browser.driver import chromium
from tests.support import NOTEBOOKS, ROOT

# Whatever sticks out of the page, or out of a box that cannot be scrolled to show it.
CUT_OFF = """[...document.querySelectorAll("main :is(img, .MathJax .math)")]
    .filter(e => e.checkVisibility() && !e.closest(".table"))
    .filter(e => e.getBoundingClientRect().right > innerWidth - 8)
    .map(e => e.alt ?? e.textContent)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "my book"
    cli.main(["--export", str(folder)])
    return folder


@pytest.fixture(scope="module")
def browser():
    with chromium(permissions=["clipboard-read", "clipboard-write"]) as page:
        page.faults = []
        page.on("pageerror", lambda error: page.faults.append(error))
        page.on("response", lambda reply: reply.status == 404 and page.faults.append(reply.url))
        yield page


@pytest.fixture
def page(browser):
    browser.set_viewport_size({"width": 1280, "height": 800})
    yield browser
    assert browser.outside == [] and browser.faults == []


@pytest.fixture(scope="module")
def hosted(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/my%20book"
        server.shutdown()


def typeset(page):
    page.wait_for_function("window.MathJax?.isReady", timeout=120_000)
    page.evaluate("new Promise(done => MathJax.Hub.Queue(() => done()))")


def soup(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_chapter_is_whole_on_a_phone(site, page, path):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((site / f"{path.stem}.html").as_uri())
    typeset(page)
    cells = nbformat.read(path, 4).cells
    folded = sum(bool(cell.metadata.get("jupyter", {}).get("source_hidden")) for cell in cells)
    expect(page.locator("details.folded")).to_have_count(folded)
    expect(page.locator("details[open]")).to_have_count(0)

    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    page.evaluate("new Promise(done => setTimeout(done, 100))")
    typeset(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate(CUT_OFF) == []
    expect(page.locator(".noError, .merror, .MathJax_Error")).to_have_count(0)
    expect(page.locator(".math [style*='color: red']")).to_have_count(0)  # an unknown command
    text = "".join(page.locator("article p, .derivation").all_inner_texts())
    assert not re.findall(r".*(?:\$|\\[a-z(\[]|Run All|and run the cell|Not attempted).*", text)
    pictures = page.evaluate("[...document.images].map(i => i.naturalWidth && i.alt.length > 20)")
    assert all(pictures) and len(pictures) >= path.read_bytes().count(b'"image/png": "')


def test_every_link_and_search_result_leads_somewhere(site):
    pages = {path.name: soup(path) for path in site.glob("*.html")}
    index = (site / "static/passages.js").read_text(encoding="utf-8")
    links = [("", found["at"]) for found in json.loads(index[index.index("[") : -2])]
    links += [(name, a["href"]) for name, page in pages.items() for a in page.select("a[href]")]
    anchors = {name: {unquote(e["id"]) for e in p.select("[id]")} for name, p in pages.items()}
    for name, address in links:
        link = urlsplit(address)
        if not link.scheme:
            target = unquote(link.path) or name
            assert (site / target).is_file(), (name, address)
            assert not link.fragment or unquote(link.fragment) in anchors[target], (name, address)


def test_the_anchors_are_nbconverts_as_in_the_first_release(site):
    exported, _ = HTMLExporter().from_filename(ROOT / "notebooks/02_euler_angles.ipynb")
    theirs = {e["id"] for e in BeautifulSoup(exported, "html.parser").select("main [id]")}
    ours = {e["id"] for e in soup(site / "02_euler_angles.html").select("[id]")}
    assert len(theirs) > 20 and theirs <= ours


def test_contents_next_previous_and_copying(hosted, page):
    page.goto(f"{hosted}/")
    side = page.get_by_role("navigation", name="Contents")
    side.get_by_role("link", name="8. Torque").click()
    page.locator("a[rel=next]").click()
    expect(page).to_have_url(f"{hosted}/09_compression.html")
    page.locator("a[rel=prev]").click()
    expect(side.locator("[aria-current]")).to_contain_text("8. Torque")
    typeset(page)
    side.get_by_role("link", name="Exercises").click()
    expect(page.locator("h2#Exercises")).to_be_in_viewport()

    solution = page.locator("details").filter(has_text="Solution").filter(has_text="def ").first
    expect(solution.locator("pre")).to_be_hidden()
    solution.locator("summary").click()
    expect(solution.locator("pre")).to_be_visible()
    page.locator(".copyable").filter(has_text="class TorqueResponse").get_by_role("button").click()
    source = (ROOT / "notebooks/csharp/TorqueResponse.cs").read_text(encoding="utf-8")
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == source.splitlines()


def test_search_on_a_phone_from_files(site, page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((site / "index.html").as_uri())
    box = page.get_by_role("searchbox")
    expect(box).to_be_hidden()
    page.locator("#menu").click()
    box.fill("<b>nowhere")
    expect(page.locator("#found")).to_have_text("Nothing found for “<b>nowhere”")
    box.fill("GIMBAL lock")
    expect(page.locator("#found mark").first).to_have_text(re.compile("gimbal|lock", re.I))
    box.press("Enter")
    expect(page).to_have_url(re.compile("02_euler_angles.html#.*imbal"))
    typeset(page)
    expect(page.locator(":target")).to_be_in_viewport()


def test_dark_follows_the_system_until_the_reader_chooses(hosted, page):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{hosted}/")
    expect(page.locator("body")).not_to_have_css("background-color", "rgb(255, 255, 255)")
    page.get_by_role("button", name="light and dark").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_readers_text_stays_text(tmp_path, page):
    text = "<img src=x> </script> {{ 1 }}"
    folded = {"jupyter": {"source_hidden": True}}
    cells = [
        new_markdown_cell(f'# 1. `{text}`\n\nRead.<span class="needs-kernel"> Press it.</span>'),
        new_code_cell(f"# {text}", metadata=folded, outputs=[new_output("stream", text=text)]),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "01_mine.ipynb")
    cli.main([str(tmp_path), "--export", str(tmp_path / "site")])
    page.goto((tmp_path / "site/01_mine.html").as_uri())
    for place in "summary", ".printed", "[aria-current]":
        expect(page.locator(place)).to_contain_text(text)
    expect(page.locator("article p")).to_have_text("Read.")
    page.get_by_role("searchbox").fill("img")
    expect(page.locator("#found a")).to_contain_text(text)
    expect(page.locator("img")).to_have_count(0)
