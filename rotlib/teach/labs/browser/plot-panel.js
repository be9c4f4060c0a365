// A plot with its cursor, and the values under the pointer. Neither needs a repaint.
import { clamp, element, liveCanvas, setText } from "./canvas.js";
import { paintPlot } from "./plot.js";
/** @import {Box, Mark} from "./marks.js" */
/** @import {Axis, Plot} from "./plot.js" */

const NEAR = 14; // pixels

/** The value at a share of the axis, as text. @type {(axis: Pick<Axis, "low" | "high" | "log">, at: number) => string} */
const valueAt = ({ low, high, log }, at) => {
  const value = log ? low * (high / low) ** at : low + (high - low) * at;
  const noise = !log && Math.abs(value / (high - low)) < 1e-6;
  return `${noise ? 0 : +value.toPrecision(4)}`.replace(/^-/, "−");
};

/** What a mark says at (u, v), in shares of the axes; or "". @type {(plot: Plot, mark: Mark, box: Box, u: number, v: number) => string} */
const reading = (plot, { kind, x, y, columns = 1, ends = [] }, box, u, v) => {
  if (kind === "heatmap") {
    const cell = Math.floor((v * y.length) / columns) * columns + Math.floor(u * columns);
    return valueAt({ low: ends[0], high: ends[1], log: false }, y[cell]);
  }
  if (kind === "level") return Math.abs(y[0] - v) * box.height < NEAR ? valueAt(plot.y, y[0]) : "";
  if (kind === "upright") return Math.abs(x[0] - u) * box.width < NEAR ? valueAt(plot.x, x[0]) : "";
  if (kind === "beyond") return "";
  if (kind !== "spots" && x.every((at, i) => !i || at >= x[i - 1])) {
    const i = x.findIndex((at) => at > u);
    return i > 0 ? valueAt(plot.y, y[i - 1] + ((y[i] - y[i - 1]) * (u - x[i - 1])) / (x[i] - x[i - 1])) : "";
  }
  const gaps = x.map((at, i) => Math.hypot((at - u) * box.width, (y[i] - v) * box.height));
  const i = gaps.reduce((best, gap, k) => (gap < gaps[best] ? k : best), 0);
  return gaps[i] < NEAR ? `(${valueAt(plot.x, x[i])}, ${valueAt(plot.y, y[i])})` : "";
};

/** @param {Element} parent @param {AbortSignal} signal */
export function plotPanel(parent, signal) {
  const figure = element("figure", "rotlib-plot", parent);
  /** @type {Plot} */
  let plot;
  /** @type {number | null} */
  let cursorAt = null;
  /** @type {number[] | undefined} */
  let pointer;
  let box = { left: 0, top: 0, width: 1, height: 1 };

  const { canvas, sheet, repaint } = liveCanvas(figure, () => {
    box = paintPlot(sheet, plot);
    moveCursor(cursorAt);
    tell();
  }, signal);
  const [cursor, guide, tip] = ["cursor", "guide", "tip"].map((name) => element("div", `rotlib-${name}`, figure));

  /** @type {(line: HTMLElement, at: number | null) => void} */
  const stand = (line, at) => {
    const shift = `translate(${box.left + box.width * (at ?? 0)}px, ${box.top}px)`;
    Object.assign(line.style, { transform: shift, height: `${at === null ? 0 : box.height}px` });
  };

  /** @param {number | null} at */
  function moveCursor(at) {
    stand(cursor, (cursorAt = at === null ? at : clamp(at, 0, 1)));
  }

  function tell() {
    const [x, y] = pointer ?? [-1, -1];
    const [u, v] = [(x - box.left) / box.width, 1 - (y - box.top) / box.height];
    const inside = u >= 0 && u < 1 && v >= 0 && v < 1;
    stand(guide, inside ? u : null);
    if (!inside) return setText(tip, "");
    const lines = plot.marks.flatMap((mark) => {
      const text = reading(plot, mark, box, u, v);
      return text ? [`${mark.label || plot.y.name}: ${text}`] : [];
    });
    const flat = plot.aspect || !lines.length || plot.marks.some(({ kind }) => kind === "heatmap");
    if (flat) lines.unshift(`${plot.y.name}: ${valueAt(plot.y, v)}`);
    setText(tip, [`${plot.x.name}: ${valueAt(plot.x, u)}`, ...lines].join("\n"));
    // In the corner farthest from the pointer, so that it hides nothing that is being read.
    Object.assign(tip.style, {
      left: u > 0.5 ? `${box.left + 4}px` : "", right: u > 0.5 ? "" : `${sheet.width - box.left - box.width}px`,
      top: `${box.top}px`,
    });
  }

  canvas.onpointermove = canvas.onpointerdown = (event) => {
    pointer = [event.offsetX, event.offsetY];
    tell();
  };
  canvas.onpointerleave = (event) => {
    if (event.pointerType === "mouse") pointer = undefined; // a lifted finger has yet to read it
    tell();
  };

  return {
    moveCursor,
    /** @param {Plot} next @param {string} alt */
    show(next, alt) {
      plot = next;
      canvas.ariaLabel = `Plot of ${plot.y.name} against ${plot.x.name}. ${alt}`;
      repaint();
    },
  };
}
