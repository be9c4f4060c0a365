// Search: the sections that hold every word, those with it in their heading first.
(() => {
  /** @typedef {{at: string, chapter: string, heading: string, text: string}} Passage */
  const MOST_SHOWN = 20;
  const box = /** @type {HTMLInputElement} */ (document.getElementById("search"));
  const found = /** @type {HTMLElement} */ (document.getElementById("found"));
  /** @type {Promise<Passage[]> | undefined} */
  let passages;

  /** A script, since a page on file:// cannot fetch. @returns {Promise<Passage[]>} */
  const load = () =>
    new Promise((resolve) => {
      const script = Object.assign(document.createElement("script"), { src: "static/passages.js" });
      script.onload = () => resolve(/** @type {any} */ (window).passages);
      document.head.append(script);
    });

  /** @param {string} tag @param {(string | Node)[]} children */
  function element(tag, ...children) {
    const node = document.createElement(tag);
    node.append(...children);
    return node;
  }

  /** @param {Passage} passage @param {string[]} words */
  function score({ chapter, heading, text }, words) {
    /** @param {string} where @param {string} word */
    const count = (where, word) => Math.min(where.toLowerCase().split(word).length - 1, 8);
    /** @param {string} word */
    const weight = (word) => 10 * count(heading, word) + count(chapter, word) + count(text, word);
    return words.every(weight) ? [...words, words.join(" ")].reduce((sum, w) => sum + weight(w), 0) : 0;
  }

  /** @param {Passage} passage @param {string[]} words */
  function result({ at, chapter, heading, text }, words) {
    const lower = text.toLowerCase();
    const word = [words.join(" "), ...words].find((w) => lower.includes(w)) ?? "";
    const [start, end] = [lower.indexOf(word), lower.indexOf(word) + word.length];
    const before = text.slice(Math.max(0, start - 40), start).replace(/^\S*\s/, "");
    const excerpt = element("span", "…", before, element("mark", text.slice(start, end)), text.slice(end, end + 70), "…");
    const link = element("a", element("b", heading), element("small", chapter), excerpt);
    link.setAttribute("href", at);
    return link;
  }

  box.addEventListener("input", async () => {
    const all = await (passages ??= load());
    const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
    if (!words.length) return found.replaceChildren();
    const best = all
      .map((passage) => ({ passage, points: score(passage, words) }))
      .filter(({ points }) => points)
      .sort((a, b) => b.points - a.points);
    const shown = best.slice(0, MOST_SHOWN).map(({ passage }) => result(passage, words));
    const count = best.length > MOST_SHOWN ? `The best ${MOST_SHOWN} of ${best.length}` : best.length;
    const summary = best.length ? `${count} found` : `Nothing found for “${box.value}”`;
    found.replaceChildren(element("p", summary), ...shown);
  });
  box.addEventListener("keydown", (event) => event.key === "Enter" && found.querySelector("a")?.click());
})();
