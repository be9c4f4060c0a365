// The theme, the contents on a phone, and copy buttons. Modules do not load from file://, so the
// site's scripts are classic ones.
(() => {
  const root = document.documentElement;

  /** Where storage is refused, the choice lasts for this page. @param {string} [choice] */
  function setTheme(choice) {
    if (choice) root.style.colorScheme = choice;
    try {
      if (choice) localStorage.setItem("rotlib-theme", choice);
      else root.style.colorScheme = localStorage.getItem("rotlib-theme") ?? "";
    } catch {
      return;
    }
  }

  function switchTheme() {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    setTheme((root.style.colorScheme || system) === "dark" ? "light" : "dark");
  }

  /** @param {boolean} open */
  function showContents(open) {
    root.classList.toggle("contents-open", open);
    document.getElementById("menu")?.setAttribute("aria-expanded", String(open));
  }

  /** @param {Element} code */
  function addCopyButton(code) {
    const button = Object.assign(document.createElement("button"), { textContent: "Copy" });
    const frame = Object.assign(document.createElement("div"), { className: "copyable" });
    code.replaceWith(frame);
    frame.append(code, button);
    button.onclick = async () => {
      try {
        await navigator.clipboard.writeText(code.textContent ?? "");
        button.textContent = "Copied";
      } catch {
        // A page served over plain http has no clipboard.
        getSelection()?.selectAllChildren(code);
        button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
      }
      setTimeout(() => (button.textContent = "Copy"), 2000);
    };
  }

  /** Underline, in the contents, the section that is being read. */
  function markSection() {
    const headings = [...document.querySelectorAll("article h2[id]")];
    const current = headings.filter((h) => h.getBoundingClientRect().top < innerHeight / 3).at(-1);
    for (const link of document.querySelectorAll("#side a[href^='#']")) {
      link.classList.toggle("reading", link.getAttribute("href") === `#${current?.id}`);
    }
  }

  setTheme();
  addEventListener("scroll", markSection, { passive: true });
  addEventListener("keydown", (event) => event.key === "Escape" && showContents(false));
  addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.id === "theme") switchTheme();
    else if (target.id === "menu") {
      event.preventDefault();
      showContents(!root.classList.contains("contents-open"));
    } else if (target.closest("#side a")) showContents(false);
  });
  addEventListener("DOMContentLoaded", () => {
    showContents(false);
    document.querySelectorAll("article pre:not(.printed)").forEach(addCopyButton);
  });
})();
