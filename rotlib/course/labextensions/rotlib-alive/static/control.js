// The button and its report, in the notebook's toolbar.

/** @param {import("./run.js").ChapterRun} run */
export function createControl(run) {
  const node = document.createElement("div");
  node.className = "rotlib-run";
  node.innerHTML = `
    <button class="rotlib-run-start" title="Run every cell, so that the labs and exercises work"></button>
    <progress aria-label="Cells run"></progress>
    <span role="status"></span>
    <button class="rotlib-run-failure" title="Go to the first cell that failed"></button>`;
  const [start, failure] = node.querySelectorAll("button");
  const bar = /** @type {HTMLProgressElement} */ (node.querySelector("progress"));
  const status = /** @type {HTMLElement} */ (node.querySelector("span"));

  function show() {
    const { state, failures, notice } = run;
    const { done, total } = run.progress;
    node.dataset.state = state;
    start.disabled = state === "running";
    if (state !== "running") start.textContent = done < total ? "Run this chapter" : "Run it again";
    else start.textContent = done ? `Running: ${done} of ${total}` : "Starting Python…";
    bar.hidden = state !== "running";
    if (done) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
    status.textContent = { live: "✓ Live", waiting: notice, running: "", failed: "" }[state];
    failure.hidden = state !== "failed";
    failure.textContent = `${failures.length} ${failures.length === 1 ? "cell" : "cells"} failed: show`;
  }

  start.onclick = () => run.start();
  failure.onclick = () => {
    const notebook = run.panel.content;
    notebook.activeCellIndex = notebook.widgets.indexOf(run.failures[0]);
    notebook.scrollToItem(notebook.activeCellIndex, "center");
  };
  run.addEventListener("change", show);
  show();
  return node;
}
