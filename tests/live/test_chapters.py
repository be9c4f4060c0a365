"""Every chapter runs by itself in Chromium, and says there what it says when it is saved."""

import json

import pytest
from playwright.sync_api import expect

from tests.live.driver import PATIENCE, cells, open_chapter
from tests.support import NOTEBOOKS

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def said(cell):
    """A cell's text outputs. It is of no matter how a stream was cut into pieces."""
    texts = {}
    for output in cell.get("outputs", []):
        parts = {kind: v for kind, v in output.get("data", {}).items() if kind.startswith("text/")}
        if output["output_type"] == "stream":
            parts = {output["name"]: output["text"]}
        elif output["output_type"] == "error":
            parts = {"error": [output["ename"], ": ", output["evalue"]]}
        for kind, text in parts.items():
            texts[kind] = texts.get(kind, "") + "".join(text)
    return texts


def differences(saved, live):
    for cell, (before, after) in enumerate(zip(map(said, saved), map(said, live), strict=True)):
        for kind in sorted({*before, *after}):
            old, new = (texts.get(kind, "").splitlines() for texts in (before, after))
            if old != new:
                yield f"cell {cell}, {kind}:"
                yield from (f"  saved: {line:.300}" for line in old if line not in new)
                yield from (f"  live:  {line:.300}" for line in new if line not in old)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_chapter_gives_its_saved_outputs(page, host, path):
    open_chapter(page, host, path.name)
    saved, live = json.loads(path.read_bytes())["cells"], cells(page)
    found = "\n".join(differences(saved, live))
    assert not found, found
    assert page.locator(".rotlib-run").get_attribute("data-state") == "live"

    # Saved outputs hold no widgets, so these come from this run.
    outputs = [output.get("data", {}) for cell in live for output in cell.get("outputs", [])]
    labs = [data for data in outputs if "".join(data.get("text/plain", "")).startswith("Lab:")]
    assert labs and all(WIDGET_VIEW in data for data in labs)
    views = page.locator(".rotlib-lab .rotlib-view")
    expect(views).to_have_count(len(labs), timeout=PATIENCE / 4)
    views.first.evaluate("view => view.scrollIntoView()")
    expect(views.first.locator("canvas, .rotlib-value").first).to_be_visible(timeout=PATIENCE / 4)
    assert [name for status, name in host.log if status >= 400] == []
