"""A chapter in Notebook 7, started as its users start it: with nothing of the launcher's."""

import sys

from playwright.sync_api import expect

from tests.browser.driver import PATIENCE, chromium, launcher, pixels, run_all

NOTEBOOK_7 = sys.executable, "-m", "notebook", "--allow-root"


def test_a_chapter_in_notebook_7(course, tmp_path):
    with chromium() as page, launcher(course, tmp_path / "home", command=NOTEBOOK_7) as server:
        page.goto(f"{server.url}/notebooks/02_euler_angles.ipynb?token={server.info['token']}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'",
            timeout=1000 * PATIENCE,
        )
        assert page.evaluate("jupyterapp.name") == "Jupyter Notebook"
        run_all(page)
        expect(page.locator(".jp-Notebook .jp-RenderedImage")).to_have_count(0)
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)

        lab = page.locator(".rotlib-lab").first
        lab.scroll_into_view_if_needed()
        expect(lab.locator("canvas").first).to_be_visible()
        picture, numbers = pixels(lab.locator("canvas").first), lab.locator(".rotlib-view")
        text = numbers.inner_text()
        lab.get_by_role("slider").first.press("PageUp")
        expect(numbers).not_to_have_text(text, use_inner_text=True)
        page.wait_for_function(
            "([lab, old]) => lab.querySelector('canvas').toDataURL() !== old",
            arg=[lab.element_handle(), picture],
        )

        derivation = page.locator(".rotlib-derivation").first
        derivation.get_by_role("button", name="Next step").click()
        expect(derivation).to_contain_text("step 1 of")
        expect(derivation.locator("math, mjx-container").first).to_be_attached()
        assert page.outside == []
