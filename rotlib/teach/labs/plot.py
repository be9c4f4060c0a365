"""A 2D plot as plain data. axes.py fits it to its axes, for the browser and the still."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rotlib._arrays import Array, one_of
from rotlib.teach.labs.scene import COLORS

# What is measured, with its unit, and the two ends of the axis.
Axis = tuple[str, float, float]
_SHORT_STYLES = {"solid": "-", "dashed": "--", "dotted": ":", "dashdot": "-."}


class Mark(NamedTuple):
    kind: str
    x: Array
    y: Array
    label: str
    color: str
    style: str  # a matplotlib line style or marker, so that colour is never the only cue


def _mark(kind: str, x: ArrayLike, y: ArrayLike, label: str, color: str, style: str) -> Mark:
    one_of(color, "color", COLORS)
    x, y = np.array(x, dtype=float, ndmin=1), np.array(y, dtype=float, ndmin=1)
    if not (np.isfinite(x).all() and np.isfinite(y).all()):
        raise ValueError(f"{label or kind}: expected finite numbers to plot, got NaN or infinity")
    if kind != "heatmap" and (x.ndim > 1 or x.shape != y.shape):
        if x.size != y.size:
            raise ValueError(f"{label or kind}: expected as many x as y, got {x.size} and {y.size}")
        x, y = x.ravel(), y.ravel()
    return Mark(kind, x, y, label, color, _SHORT_STYLES.get(style, style))


def curve(
    x: ArrayLike, y: ArrayLike, label: str = "", color: str = "blue", style: str = "-"
) -> Mark:
    return _mark("curve", x, y, label, color, style)


def spots(
    x: ArrayLike, y: ArrayLike, label: str = "", color: str = "ink", style: str = "o"
) -> Mark:
    return _mark("spots", x, y, label, color, style)


def level(y: float, label: str = "", color: str = "grey", style: str = "--") -> Mark:
    """A horizontal line, right across."""
    return _mark("level", (0, 1), (y, y), label, color, style)


def upright(x: float, label: str = "", color: str = "grey", style: str = "--") -> Mark:
    """A vertical line, right across."""
    return _mark("upright", (x, x), (0, 1), label, color, style)


def histogram(values: ArrayLike, edges: ArrayLike, label: str = "", color: str = "blue") -> Mark:
    """The percentage of `values` in each bin. The outer bins take what lies beyond them."""
    edges = np.asarray(edges, dtype=float)
    counts, _ = np.histogram(np.clip(values, edges[0], edges[-1]), edges)
    heights = np.concatenate([[0], np.repeat(100 * counts / np.size(values), 2), [0]])
    return _mark("area", np.repeat(edges, 2), heights, label, color, "")


def heatmap(values: ArrayLike, label: str, low: float, high: float) -> Mark:
    """values[row, column] over the whole plot, the first row at the bottom, in 12 bands."""
    return _mark("heatmap", (low, high), values, label, "blue", "")


class Plot:
    """Marks on axes. `log` is "x", "y" or "xy". `cursor` is an x to draw a line at.

    `equal` gives x and y the same scale. Data beyond an axis's end gets a triangle at the edge.
    """

    def __init__(
        self,
        *marks: Mark,
        x: Axis,
        y: Axis,
        title: str = "",
        log: str = "",
        cursor: float | None = None,
        equal: bool = False,
    ) -> None:
        self.marks, self.x, self.y = marks, x, y
        self.title, self.log, self.cursor, self.equal = title, log, cursor, equal
