// The workbench's box and buttons. workbench.py makes the sheet and the replies, and escapes them.
import { keepHearing } from "../hearing.js";

/** @param {{model: any, el: HTMLElement}} widget */
function render({ model, el }) {
  el.innerHTML = `<div class="rotlib-workbench rotlib-sheet">
    <div class="rotlib-lines"></div>
    <div class="rotlib-entry" data-lm-suppress-shortcuts="true">
      <input aria-label="Your next line" autocomplete="off" autocapitalize="off" spellcheck="false">
      <button value="enter" title="Enter">Check line</button>
      <button value="hint" title="Type ? and press Enter">Hint</button>
      <button value="undo" title="Take back the last line">Undo</button>
      <button value="restart" title="Clear the sheet">Start again</button>
    </div>
    <div class="rotlib-reply" role="status"></div></div>`;
  const [lines, reply] = /** @type {HTMLElement[]} */ (
    [".rotlib-lines", ".rotlib-reply"].map((name) => el.querySelector(name))
  );
  const box = /** @type {HTMLInputElement} */ (el.querySelector("input"));
  let waiting = 0;

  /** @param {string} action */
  function ask(action) {
    const wantsHint = action === "enter" && box.value.trim() === "?";
    if (wantsHint) box.value = "";
    model.send({ action: wantsHint ? "hint" : action, text: box.value });
    reply.dataset.kind = "note";
    reply.textContent = "Checking…";
    clearTimeout(waiting);
    waiting = window.setTimeout(() => {
      reply.textContent = "No answer yet. Python is busy, or was restarted: then run the chapter again.";
    }, 10000);
  }

  /** @param {{kind: string, html: string, asked: string, text: string, select: number[] | null}} answer */
  function answered({ kind, html, asked, text, select }) {
    clearTimeout(waiting);
    reply.dataset.kind = kind;
    reply.innerHTML = html;
    if (box.value === asked) {
      // Otherwise the reader has typed on, and that must not be lost.
      if (text !== asked) box.value = text;
      if (select) box.setSelectionRange(select[0], select[0]);
    }
    if (el.contains(document.activeElement)) reply.scrollIntoView({ block: "nearest" });
  }

  function showSheet() {
    const wasOpen = lines.querySelector("details")?.open ?? false;
    const { html, prompt } = model.get("sheet");
    lines.innerHTML = html;
    box.placeholder = prompt;
    const spellings = lines.querySelector("details");
    if (spellings) spellings.open = wasOpen;
  }

  box.onkeydown = (event) => {
    event.stopPropagation();
    if (event.isComposing) return;
    if (event.key === "Enter") ask("enter");
    else if (event.key === "ArrowUp" && !box.value.trim()) box.value = model.get("sheet").last;
    else return;
    event.preventDefault();
  };
  for (const button of el.querySelectorAll("button")) {
    button.onclick = (event) => {
      ask(button.value);
      // By keyboard the focus stays, so that Hint can be pressed twice.
      if (event.detail) box.focus({ preventScroll: true });
    };
  }
  model.on("change:sheet", showSheet);
  model.on("msg:custom", answered);
  keepHearing(model.widget_manager, model.get("own_id"));
  showSheet();
  return () => clearTimeout(waiting);
}

export default { render };
