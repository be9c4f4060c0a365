// What scenes and plots share: elements, and a canvas that keeps up with its size and the theme.

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{pen: Pen, width: number, height: number, ratio: number, ink: string, paper: string}} Sheet */

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string, parent: Element) => HTMLElementTagNameMap[Tag]} */
export const element = (tag, className, parent) =>
  parent.appendChild(Object.assign(document.createElement(tag), { className }));

/** Never HTML: it may be pasted text. @type {(target: Element, text: string) => void} */
export const setText = (target, text) => {
  if (target.textContent !== text) target.textContent = text;
};

/**
 * A canvas in `parent`. Its size and colours are read only when they change, so that `repaint`
 * never makes the browser lay the page out.
 * @param {Element} parent
 * @param {(sheet: Sheet) => void} paint
 * @param {AbortSignal} signal
 */
export function liveCanvas(parent, paint, signal) {
  const canvas = element("canvas", "", parent);
  canvas.role = "img";
  // In software: the same pixels everywhere, and no graphics context to lose.
  const pen = /** @type {Pen} */ (canvas.getContext("2d", { alpha: false, willReadFrequently: true }));
  /** @type {Sheet} */
  const sheet = { pen, width: 0, height: 0, ratio: 1, ink: "", paper: "" };

  function repaint() {
    if (!sheet.width || !sheet.height) return;
    const ratio = (sheet.ratio = devicePixelRatio);
    const [width, height] = [Math.round(sheet.width * ratio), Math.round(sheet.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.save();
    pen.fillStyle = sheet.paper;
    pen.fillRect(0, 0, width, height);
    pen.scale(ratio, ratio);
    paint(sheet);
    pen.restore();
  }

  function restyle() {
    const { color, backgroundColor } = getComputedStyle(canvas);
    Object.assign(sheet, { ink: color, paper: backgroundColor });
    repaint();
  }

  const resized = new ResizeObserver(([{ contentRect }]) => {
    Object.assign(sheet, { width: contentRect.width, height: contentRect.height });
    restyle();
  });
  const themed = new MutationObserver(restyle);
  resized.observe(canvas);
  themed.observe(document.body, { attributeFilter: ["data-jp-theme-name", "data-vscode-theme-id"] });
  // Zooming the page changes the ratio, and may leave the canvas's size as it was.
  addEventListener("resize", () => sheet.ratio !== devicePixelRatio && repaint(), { signal });
  signal.addEventListener("abort", () => [resized, themed].forEach((watch) => watch.disconnect()));
  return { canvas, sheet, repaint };
}
