// The reader's files, in JupyterLite's storage: edited chapters, and whatever the kernel writes.
import { notice } from "./bar.js";

/** @typedef {import("./mirror.js").Change} Change */

/** Whether this browser will keep anything. @returns {Promise<boolean>} */
export const hasStorage = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("rotlib probe");
    request.onerror = reject;
    request.onsuccess = () => {
      request.result.close();
      resolve(true);
    };
  }).catch(() => false);

/** @param {string} name */
export const isNotebook = (name) => name.endsWith(".ipynb");

/** @param {Uint8Array} bytes */
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** @param {unknown} error */
export function notSaved(error) {
  const cause = error instanceof Error ? error.message || error.name : error;
  notice("storage", `Your work could not be saved (${cause}). Download it from Your files.`);
}

/** It sends a "written" event, with the name as its detail, when the kernel has written a file. */
export class Store extends EventTarget {
  /** @type {(change: Change) => void} */
  tellKernel = () => {};
  /** @type {Map<string, Blob>} What is newer than the storage, should that fail. */
  unsaved = new Map();
  #queue = Promise.resolve();
  #otherTabs = new BroadcastChannel(new URL("..", location.href).href);

  /** @param {any} drive JupyterLite's BrowserStorageDrive. */
  constructor(drive) {
    super();
    this.drive = drive;
    this.#otherTabs.onmessage = ({ data }) => this.tellKernel(data);
  }

  /** The files that are the reader's, and not the site's. @returns {Promise<string[]>} */
  async names() {
    const stored = await (await this.drive.storage).keys();
    return [...new Set([...stored, ...this.unsaved.keys()])].sort();
  }

  /** @param {string} name @returns {Promise<Blob>} */
  async read(name) {
    const unsaved = this.unsaved.get(name);
    if (unsaved) return unsaved;
    const { content, format } = await this.drive.get(encodeURIComponent(name), { content: true });
    if (format === "json") return new Blob([JSON.stringify(content, null, 1), "\n"]);
    return new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))]);
  }

  /** @returns {Promise<Change[]>} */
  async kernelFiles() {
    await this.#queue;
    const names = (await this.names()).filter((name) => !isNotebook(name));
    const bytesOf = async (/** @type {string} */ name) => (await this.read(name)).arrayBuffer();
    return Promise.all(names.map(async (name) => ({ name, bytes: new Uint8Array(await bytesOf(name)) })));
  }

  /** @param {Change} change */
  async #write({ name, bytes }) {
    const path = encodeURIComponent(name);
    if (!bytes) return this.drive.delete(path);
    const model = isNotebook(name)
      ? { format: "json", content: JSON.parse(new TextDecoder().decode(bytes)) }
      : { format: "base64", content: toBase64(bytes) };
    await this.drive.save(path, model);
  }

  /** Store what the kernel wrote, in order. @param {Change} change */
  async keep(change) {
    const { name, bytes } = change;
    this.#otherTabs.postMessage(change);
    this.#queue = this.#queue.then(async () => {
      try {
        await this.#write(change);
        this.unsaved.delete(name);
      } catch (error) {
        if (bytes) this.unsaved.set(name, new Blob([bytes.slice()]));
        notSaved(error);
      }
    });
    await this.#queue;
    if (bytes) this.dispatchEvent(new CustomEvent("written", { detail: name }));
  }

  /**
   * Store a file. Whatever had its name is kept under another, which is returned.
   * @param {string} name
   * @param {Blob | null} blob Without one, the name is only cleared.
   */
  async replace(name, blob) {
    const names = await this.names();
    let aside = "";
    if (names.includes(name)) {
      for (let n = 1; !aside || names.includes(aside); n++) {
        aside = name.replace(/(\.[^.]*)?$/, `-mine${n > 1 ? `-${n}` : ""}$1`);
      }
      await this.#put(aside, await this.read(name));
    }
    await this.#put(name, blob);
    return aside;
  }

  /** @param {string} name */
  remove(name) {
    return this.#put(name, null);
  }

  /** @param {string} name @param {Blob | null} blob */
  async #put(name, blob) {
    const change = { name, bytes: blob && new Uint8Array(await blob.arrayBuffer()) };
    await this.#write(change);
    this.unsaved.delete(name);
    if (isNotebook(name)) return;
    this.tellKernel(change);
    this.#otherTabs.postMessage(change);
  }
}
