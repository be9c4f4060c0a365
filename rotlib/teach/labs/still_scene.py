"""A scene on a matplotlib figure whose points are the browser's pixels. It matches scene.js."""

from typing import Any

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from matplotlib.patheffects import withStroke

from rotlib._arrays import Array
from rotlib.teach.labs.camera import flattened, seen
from rotlib.teach.labs.labels import Crowding
from rotlib.teach.labs.scene import COLORS, Scene, Shape

_LIGHT, _HANDLE_RADIUS, _TITLE_HEIGHT = np.array([-0.35, 0.7, -0.62]), 10, 18
_DISC = np.array([(np.cos(a), np.sin(a)) for a in np.linspace(0, 2 * np.pi, 12)]) / 2


def _pieces(shape: Shape, points: Array, flat: Array) -> list[tuple[Any, ...]]:
    """The depth, outline, colour and edge width of each dot, segment or face."""
    corners, light = points.shape[1], np.ones(len(points))
    if corners == 1:
        flat = flat + shape.width * _DISC
    elif corners > 2:
        normals = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
        light = 0.68 + 0.42 * np.abs(normals @ _LIGHT) / (np.linalg.norm(normals, axis=1) + 1e-30)
    colors = np.minimum(np.outer(light, to_rgb(COLORS[shape.color])), 1)
    edge = shape.width if corners == 2 else 0.6 * (shape.opacity == 1)
    pieces = zip(points[..., 2].mean(axis=1), flat, colors, strict=True)
    return [(depth, outline, (*color, shape.opacity), edge) for depth, outline, color in pieces]


def _draw_handle(axes: Any, at: Any, color: str) -> None:
    halo = [withStroke(linewidth=4.5, foreground="white")]
    axes.add_patch(Circle(at, _HANDLE_RADIUS, color=color, alpha=0.25, zorder=4))
    ring = Circle(at, _HANDLE_RADIUS, color=color, fill=False, lw=2.5, path_effects=halo, zorder=4)
    axes.add_patch(ring)
    axes.add_patch(Circle(at, 3, color=color, lw=0, zorder=4))


def draw_scene(figure: Figure, scene: Scene) -> None:
    width, tall = 72 * figure.get_size_inches()
    height = tall - _TITLE_HEIGHT * bool(scene.title)
    axes = figure.add_axes((0, 0, 1, height / tall), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    figure.text(0.5, 1 - 3 / tall, scene.title, ha="center", va="top", weight="bold")
    pieces, labels, crowding = [], [], Crowding(width, height)
    for shape in scene.shapes:
        points = seen(scene, shape.points)
        flat = (flattened(points) * (1, -1) * min(width, height) + (width, height)) / 2
        if shape.text:
            labels += [(shape, at) for at in flat[:, 0]]
        elif shape.sliders:
            _draw_handle(axes, flat[0, 0], COLORS[shape.color])
            x, y = flat[0, 0]
            crowding.cover(x, y, _HANDLE_RADIUS + 1, _HANDLE_RADIUS + 1, claim=20)
        else:
            pieces += _pieces(shape, points, flat)
            if shape.opacity >= 0.5 and flat.shape[1] > 1:
                crowding.add_lines(flat, np.roll(flat, 1, axis=1))
            elif shape.opacity >= 0.5:
                for x, y in flat[:, 0]:
                    crowding.cover(x, y, shape.width / 2, shape.width / 2, claim=2)
    if pieces:
        _, outlines, paints, edges = zip(*sorted(pieces, key=lambda p: -p[0]), strict=True)
        axes.add_collection(PolyCollection(outlines, color=paints, linewidths=edges), False)
    halo = [withStroke(linewidth=3, foreground="white")]
    for shape, (x, y) in labels:
        look = {"color": COLORS[shape.color], "weight": "bold", "path_effects": halo}
        text = axes.text(x, y, shape.text, look, ha="center", va="center")
        half = text.get_window_extent().width * 72 / figure.dpi / 2 + 2
        text.set_position(crowding.place(x, y, half))
