// The body of a script that text.py puts in a cell's output, with the text to copy in `data-text`.
// Where scripts do not run, nothing shows.
const script = document.currentScript;
const button = document.createElement("button");
button.textContent = "Copy the C#";
button.style.cssText = "font: inherit; color: inherit; background: none; border: 1px solid #8b929c; border-radius: 3px; padding: 2px 10px; cursor: pointer";
button.onclick = async () => {
  try {
    await navigator.clipboard.writeText(script?.dataset.text ?? "");
    button.textContent = "Copied";
  } catch {
    button.textContent = "The browser refused: select the code and copy it";
  }
  setTimeout(() => (button.textContent = "Copy the C#"), 2500);
};
script?.after(button);
