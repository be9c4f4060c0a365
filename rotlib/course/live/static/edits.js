// Save the open notebook whenever the reader has edited it, and only then: running a chapter
// changes its outputs too, but a stored copy would hide the site's next edition.
import { status } from "./bar.js";
import { notSaved } from "./store.js";

const SAVE_MILLISECONDS = 300;
const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

/** The next kernel will lack these widgets, and would show errors for them. @param {any} notebook */
function withoutWidgets(notebook) {
  delete notebook.metadata.widgets;
  for (const cell of notebook.cells) {
    for (const output of cell.outputs ?? []) delete output.data?.[WIDGET_VIEW];
  }
  return notebook;
}

/**
 * @param {any} context The notebook's DocumentContext.
 * @param {any} contents JupyterLab's ContentsManager.
 * @param {import("./store.js").Store} store
 * @param {boolean} lasting Whether the storage outlives the page.
 * @returns {() => Promise<void>} Saves now.
 */
export function keepEdits(context, contents, store, lasting) {
  const sources = () =>
    JSON.stringify([...context.model.cells].map((cell) => [cell.type, cell.sharedModel.getSource()]));
  const opened = sources();
  let [saved, timer, saving] = [opened, 0, Promise.resolve()];

  // Ctrl+S comes through here too.
  const plainSave = contents.save.bind(contents);
  contents.save = async (/** @type {string} */ path, /** @type {any} */ model) => {
    if (path !== context.path) return plainSave(path, model);
    if (sources() === opened && saved === opened) return contents.get(path, { content: false });
    return plainSave(path, { ...model, content: withoutWidgets(model.content) });
  };

  async function save() {
    const now = sources();
    if (now === saved) return;
    try {
      await context.save();
      saved = now;
      store.unsaved.delete(context.path);
      if (lasting) status("Saved");
    } catch (error) {
      const text = JSON.stringify(withoutWidgets(context.model.toJSON()), null, 1);
      store.unsaved.set(context.path, new Blob([text]));
      notSaved(error);
    }
  }

  function saveNow() {
    clearTimeout(timer);
    timer = 0;
    return (saving = saving.then(save));
  }

  let seen = opened;
  context.model.contentChanged.connect(() => {
    const now = sources();
    if (now === seen) return;
    seen = now;
    status("");
    timer ||= setTimeout(saveNow, SAVE_MILLISECONDS);
  });
  addEventListener("beforeunload", (event) => {
    if (sources() === (lasting ? saved : opened)) return;
    saveNow();
    event.preventDefault();
  });
  return saveNow;
}
