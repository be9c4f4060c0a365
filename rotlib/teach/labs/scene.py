"""A 3D picture as plain data: dots, segments, faces, labels and handles.

A lab builds its scene anew on every move, so each function here makes few calls to NumPy.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from rotlib._arrays import Array, one_of

# Mid tones that read on white and on black. The browser swaps "ink" for the theme's text colour.
COLORS = {
    "red": "#e0483e",
    "green": "#2f9e44",
    "blue": "#3b82f6",
    "orange": "#e8890c",
    "purple": "#a855d8",
    "teal": "#12a5a5",
    "grey": "#8b929c",
    "ink": "#222222",
}


class Shape(NamedTuple):
    """Many pieces of one colour: (n, 1, 3) dots, (n, 2, 3) segments or (n, k, 3) faces."""

    points: Array
    color: str
    opacity: float = 1.0
    width: float = 2.0  # in pixels: of a segment, or across a dot
    text: str = ""  # shown in place of the dot
    sliders: tuple[str, ...] = ()  # the dot is a handle that moves these


Shapes = list[Shape]


def _checked(points: ArrayLike, color: str) -> Array:
    if color not in COLORS:
        one_of(color, "color", COLORS)
    points = np.asarray(points, dtype=float)
    if not np.isfinite(points).all():
        raise ValueError("points: expected finite numbers to draw, got NaN or infinity")
    return points


def _shape(points: ArrayLike, corners: int, color: str, **style: float | str) -> Shapes:
    pieces = _checked(points, color).reshape(-1, corners, 3)
    return [Shape(pieces, color, **style)]  # type: ignore[arg-type]


def perpendiculars(x: float, y: float, z: float) -> list[tuple[float, float, float]]:
    """Two unit vectors at right angles to a unit vector, whose cross product it is."""
    sign = math.copysign(1, z)
    k = -1 / (sign + z)
    return [(1 + sign * k * x * x, sign * k * x * y, -sign * x), (k * x * y, sign + k * y * y, -y)]


def dots(points: ArrayLike, color: str = "ink", size: float = 7, opacity: float = 1) -> Shapes:
    return _shape(points, 1, color, width=size, opacity=opacity)


def label(text: str, at: ArrayLike, color: str = "ink") -> Shapes:
    return _shape(at, 1, color, text=text) if text else []


def handle(point: ArrayLike, *sliders: str, color: str = "blue") -> Shapes:
    """A point that the reader can drag. The one or two sliders named move so that it follows."""
    if not 1 <= len(sliders) <= 2 or not all(isinstance(name, str) for name in sliders):
        raise ValueError(f"handle: expected the names of one or two sliders, got {sliders!r}")
    if np.shape(point) != (3,):
        raise ValueError(f"handle: expected one point (3,), got shape {np.shape(point)}")
    return [dots(point, color, 16)[0]._replace(sliders=sliders)]


def faces(polygons: ArrayLike, color: str = "grey", opacity: float = 1) -> Shapes:
    """Flat polygons (n, k, 3)."""
    return _shape(polygons, np.shape(polygons)[-2], color, opacity=opacity)


# Pieces are sorted by depth, so a long one could not pass through a face.
_SHARES = np.repeat(np.linspace(0, 1, 14), 2)[1:-1]
_STRAIGHT = np.column_stack([1 - _SHARES, _SHARES])


def line(
    points: ArrayLike,
    color: str = "ink",
    width: float = 2,
    dashed: bool = False,
    opacity: float = 1,
) -> Shapes:
    """A path through points (n, 3)."""
    path = np.asarray(points, dtype=float)
    ends = _STRAIGHT @ path if len(path) == 2 else path.repeat(2, axis=0)[1:-1]
    segments = ends.reshape(-1, 2, 3)
    return _shape(segments[:: 2 if dashed else 1], 2, color, width=width, opacity=opacity)


def _arrow() -> Array:
    """The points of its shaft, head and label, as weights on the six rows that `arrow` makes."""
    rim = [(1, 1, -1, 0.36 * np.cos(a), 0.36 * np.sin(a), 0) for a in np.arange(9) * np.pi / 4]
    cone = [point for i in range(8) for point in (rim[i], rim[i + 1], (1, 1, 0, 0, 0, 0))]
    return np.array([*((1, s, -s, 0, 0, 0) for s in _SHARES), *cone, (1, 1, 0, 0, 0, 0.14)])


_ARROW = _arrow()


def arrow(
    vector: ArrayLike,
    text: str = "",
    color: str = "ink",
    start: ArrayLike = (0, 0, 0),
    width: float = 2.5,
    dashed: bool = False,
) -> Shapes:
    """A labelled arrow. One of no length is a dot."""
    v, tail = _checked(np.array([vector, start]), color).tolist()
    length = math.hypot(*v)
    if length < 1e-6:
        return dots(tail, color) + label(text, np.add(tail, (0, 0.12, 0)), color)
    along, head = [part / length for part in v], min(0.07 + 0.02 * width, length / 2)
    rows = np.array([tail, v, along, *perpendiculars(*along), along])
    rows[2:5] *= head
    points, cone = _ARROW @ rows, len(_SHARES)
    return [
        Shape(points[:cone].reshape(-1, 2, 3)[:: 2 if dashed else 1], color, width=width),
        Shape(points[cone:-1].reshape(-1, 3, 3), color),
        *([Shape(points[None, -1:], color, text=text)] if text else []),
    ]


class Scene:
    """Shapes, seen as Unity shows them: left-handed, Y up.

    `reach` is the radius that fits in the picture, and `camera` its (yaw, pitch) in degrees.
    `axes` draws the world's axes and a floor grid.
    """

    def __init__(
        self,
        *parts: Iterable[Shape],
        title: str = "",
        reach: float = 1.3,
        camera: tuple[float, float] = (-40, 30),
        axes: bool = True,
    ) -> None:
        self.title, self.reach, self.camera = title, reach, camera
        self.shapes = [shape for part in parts for shape in part]
        if axes:
            self.shapes += _world(float(reach))


def handles(parts: Iterable[object]) -> list[tuple[Scene, Shape]]:
    """The handles of the scenes among `parts`, in order, each with its scene."""
    return [(p, s) for p in parts if isinstance(p, Scene) for s in p.shapes if s.sliders]


@lru_cache(32)
def _world(reach: float) -> Shapes:
    ticks = np.linspace(-1, 1, 5)
    rows = np.array([[[x, 0, a], [x, 0, a + 0.5]] for x in ticks for a in ticks[:-1]])
    shapes = _shape([rows, rows[..., ::-1]], 2, "grey", width=1, opacity=0.3)
    for axis, name, color in zip(np.eye(3), "XYZ", ("red", "green", "blue"), strict=True):
        shapes += line([0 * axis, 1.2 * axis], color, 1.2) + label(name, 1.3 * axis, color)
    return [shape._replace(points=shape.points * reach / 1.3) for shape in shapes]
