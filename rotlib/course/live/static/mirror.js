// In the worker: keep the files beside the notebook the same as those that the page stores.

const CHECK_MILLISECONDS = 150;

/** @typedef {{name: string, bytes: Uint8Array | null}} Change A file, or its removal. */

/**
 * @param {any} FS Pyodide's file system.
 * @param {string} folder
 * @param {Change[]} stored
 * @param {MessagePort} page
 */
export function mirror(FS, folder, stored, page) {
  /** @returns {Map<string, string>} A mark for each file, which changes when it is written. */
  function marks() {
    const found = new Map();
    for (const name of FS.readdir(folder)) {
      if (name.startsWith(".") || name.endsWith(".ipynb")) continue;
      const { mode, ino, size, mtime } = FS.lstat(`${folder}/${name}`);
      if (FS.isFile(mode)) found.set(name, `${ino} ${size} ${+mtime}`);
    }
    return found;
  }

  let known = marks();

  // A timer never fires in the middle of Python's work, so no file is seen half replaced.
  function report() {
    const now = marks();
    for (const name of new Set([...known.keys(), ...now.keys()])) {
      if (now.get(name) === known.get(name)) continue;
      const bytes = now.has(name) ? FS.readFile(`${folder}/${name}`) : null;
      page.postMessage({ change: { name, bytes } });
    }
    known = now;
  }

  /** @param {Change} change */
  function apply({ name, bytes }) {
    report();
    try {
      if (bytes) FS.writeFile(`${folder}/${name}`, bytes);
      else FS.unlink(`${folder}/${name}`);
    } catch (error) {
      console.warn(name, error); // already gone, or the name of a folder
    }
    known = marks();
  }

  stored.forEach(apply);
  page.addEventListener("message", ({ data }) => data.change && apply(data.change));
  setInterval(report, CHECK_MILLISECONDS);
}
