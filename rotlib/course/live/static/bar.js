// The bar above the notebook: a status, and notices.

/** @param {string} id @returns {any} */
export const element = (id) => document.getElementById(`rotlib-${id}`);

/** @param {string} words @param {() => unknown} action */
export const button = (words, action) =>
  Object.assign(document.createElement("button"), { textContent: words, onclick: action });

/** @param {string} words */
export function status(words) {
  element("status").textContent = words;
}

/**
 * Show a notice, in place of any other on the same topic.
 * @param {string} topic
 * @param {string} words
 * @param {HTMLElement[]} buttons
 */
export function notice(topic, words, ...buttons) {
  const line = Object.assign(document.createElement("p"), { id: `rotlib-notice-${topic}` });
  line.append(words, ...buttons, button("Dismiss", () => line.remove()));
  element(`notice-${topic}`)?.remove();
  element("notices").append(line);
}

/** @param {string} what @param {unknown} cause */
export function failed(what, cause) {
  status("");
  const words = `${what}: ${cause instanceof Error ? cause.message : cause}.`;
  notice("failure", words, button("Reload", () => location.reload()));
}

// Jupyter lays itself out only when the window changes size.
new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(element("bar"));
