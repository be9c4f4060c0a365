// Put each label near its point, where it covers the least. It matches labels.py.
import { clamp } from "./canvas.js";

const CELL = 4, HALF_HEIGHT = 7; // pixels
const COMPASS = [[0, -1], [1, 0], [-1, 0], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]];
// Each is a share of the label's own size, and some pixels more.
const RINGS = [[0, 0], [0.5, 0], [1, 3], [1, 9], [1, 17], [1, 28], [1, 44]];

/** A coarse map of how much it would cost to cover each part of a picture. */
export class Crowding {
  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.columns = Math.ceil(width / CELL) + 1;
    this.cells = new Uint8Array(this.columns * (Math.ceil(height / CELL) + 1));
  }

  /** @param {number} x @param {number} y @param {number} toX @param {number} toY */
  addLine(x, y, toX, toY) {
    const steps = Math.min(200, Math.ceil((Math.abs(toX - x) + Math.abs(toY - y)) / CELL) || 1);
    for (let i = 0; i <= steps; i++) {
      const u = x + ((toX - x) * i) / steps, v = y + ((toY - y) * i) / steps;
      if (u < 0 || v < 0 || u >= this.width || v >= this.height) continue;
      this.cells[Math.floor(v / CELL) * this.columns + Math.floor(u / CELL)] ||= 1;
    }
  }

  /**
   * The cost of a box, given by its centre and half sizes. It then costs at least `claim` a cell.
   * @param {number} x @param {number} y @param {number} across @param {number} down
   */
  cover(x, y, across, down, claim = 0) {
    const left = Math.floor(Math.max(x - across, 0) / CELL), right = Math.min(x + across, this.width) / CELL;
    const top = Math.floor(Math.max(y - down, 0) / CELL), bottom = Math.min(y + down, this.height) / CELL;
    let cost = 0;
    for (let row = top; row <= bottom; row++) {
      for (let i = row * this.columns + left; i <= row * this.columns + right; i++) {
        cost += this.cells[i];
        if (claim > this.cells[i]) this.cells[i] = claim;
      }
    }
    return cost;
  }

  /** The centre for a label of that half width. @param {number} x @param {number} y @param {number} half */
  place(x, y, half) {
    let least = Infinity, best = [x, y];
    for (const [share, gap] of RINGS) {
      const straying = 2 * share + gap / 4;
      if (straying >= least) break;
      for (const [across, down] of COMPASS) {
        const u = clamp(x + across * (share * half + gap), half, this.width - half);
        const v = clamp(y + down * (share * HALF_HEIGHT + gap), HALF_HEIGHT + 2, this.height - HALF_HEIGHT - 2);
        const cost = straying + 2 * this.cover(u, v, half, HALF_HEIGHT);
        if (cost < least) [least, best] = [cost, [u, v]];
      }
    }
    this.cover(best[0], best[1], half, HALF_HEIGHT, 100);
    return best;
  }
}
