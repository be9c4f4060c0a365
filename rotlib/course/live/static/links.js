// A link to a notebook leads to the page that runs it.

/** @param {string} name */
export const pageFor = (name) =>
  new URL(`index.html?path=${encodeURIComponent(name)}`, location.href).href;

const HOLD_MILLISECONDS = 250;
const SETTLED_AFTER = 12; // so many holds, once the chapter has run

/**
 * Scroll to a heading, and hold it there while the cells above it take their true heights.
 * The reader's first move ends that.
 * @param {any} panel
 * @param {string} fragment
 */
export function goTo(panel, fragment) {
  panel.setFragment(fragment);
  const id = CSS.escape(decodeURIComponent(fragment.slice(1)));
  let quiet = 0;
  const timer = setInterval(() => {
    panel.node.querySelector(`[data-jupyter-id="${id}"], [id="${id}"]`)?.scrollIntoView();
    quiet = panel.node.querySelector(".rotlib-run[data-state=running]") ? 0 : quiet + 1;
    if (quiet > SETTLED_AFTER) clearInterval(timer);
  }, HOLD_MILLISECONDS);
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, () => clearInterval(timer), { once: true, capture: true, passive: true });
  }
}

/**
 * @param {any} contents JupyterLab's ContentsManager, which gives Markdown's links their addresses.
 * @param {() => any} openPanel
 */
export function followLinks(contents, openPanel) {
  contents.getDownloadUrl = async (/** @type {string} */ path) => pageFor(path);

  /** @param {Event} event */
  function mend(event) {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link) return;
    // Widgets, such as the drill, show their links as they are written.
    const [, name, hash = ""] = link.getAttribute("href")?.match(/^([^/?#:]+\.ipynb)(#.*)?$/) ?? [];
    if (name) link.href = pageFor(name) + hash;
    if (event.type !== "click" || !link.href.startsWith(pageFor(""))) return;
    if (link.getAttribute("href")?.startsWith("#")) return;
    event.stopPropagation(); // Jupyter would open its file browser
    if (link.search === location.search && link.hash) {
      event.preventDefault();
      goTo(openPanel(), link.hash);
    } else if (link.closest(".jp-RenderedMarkdown")) link.target = "";
  }

  for (const type of ["pointerover", "focusin", "click"]) addEventListener(type, mend, true);
}
