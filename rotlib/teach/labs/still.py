"""A lab's still picture, for a reader with no kernel: the same scene, from the same camera."""

import io
import textwrap
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib import font_manager, style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from PIL import Image, ImageDraw, ImageFont

from rotlib.conversions import from_euler, to_matrix
from rotlib.teach.labs.scene import COLORS, Scene
from rotlib.teach.labs.view import View

# Sizes are in the browser's pixels; the picture has this many of its own for each.
SHARPNESS = 1.5
_WIDTH, _HEIGHT, _LINE = 400, 320, 19
# These three match view.js.
_EYE_DISTANCE, _LIGHT, _LABEL_HEIGHT = 6, np.array([-0.35, 0.7, -0.62]), 15
_DISC = np.array([(np.cos(a), np.sin(a)) for a in np.linspace(0, 2 * np.pi, 12)]) / 2


def _draw_labels(axes: Any, labels: list[Any]) -> None:
    taken: list[tuple[float, float, float]] = []
    for _, (x, y), color, text in sorted(labels, key=lambda label: -label[0]):
        half = 4.2 * len(text) + 2
        x = np.clip(x, half - _WIDTH / 2, _WIDTH / 2 - half)
        y = np.clip(y, 10 - _HEIGHT / 2, _HEIGHT / 2 - 10)
        step = _LABEL_HEIGHT if y < 0 else -_LABEL_HEIGHT
        while any(abs(u - x) < h + half and abs(v - y) < _LABEL_HEIGHT - 1 for u, v, h in taken):
            y += step
        taken.append((x, y, half))
        halo = [withStroke(linewidth=3, foreground="white")]
        axes.text(x, y, text, color=color, ha="center", va="center", path_effects=halo)


def _scene_image(scene: Scene) -> Image.Image:
    camera = to_matrix(from_euler((scene.camera[1], scene.camera[0], 0), degrees=True))
    pieces, labels = [], []
    for points, name, opacity, width, text, _ in scene.shapes:
        seen = points @ camera / scene.reach
        flat = seen[..., :2] * _HEIGHT / 2 * _EYE_DISTANCE / (_EYE_DISTANCE + seen[..., 2:])
        depths, corners = seen[..., 2].mean(axis=1), points.shape[1]
        if text:
            labels.append((depths[0], flat[0, 0], COLORS[name], text))
            continue
        light = np.ones(len(seen))
        if corners == 1:
            flat = flat + width * _DISC
        elif corners > 2:
            normals = np.cross(seen[:, 1] - seen[:, 0], seen[:, 2] - seen[:, 0])
            light = 0.68 + 0.42 * np.abs(normals @ _LIGHT) / (
                np.linalg.norm(normals, axis=1) + 1e-30
            )
        colors = np.minimum(np.outer(light, to_rgb(COLORS[name])), 1)
        edge = width if corners == 2 else 0.6 * (opacity == 1)
        pieces += [
            (d, p, (*c, opacity), edge) for d, p, c in zip(depths, flat, colors, strict=True)
        ]

    # At 72 dots an inch a point is a pixel.
    canvas = FigureCanvasAgg(Figure((_WIDTH / 72, (_HEIGHT + _LINE) / 72), 72 * SHARPNESS))
    axes = canvas.figure.add_axes((0, 0, 1, _HEIGHT / (_HEIGHT + _LINE)))
    axes.set(xlim=(-_WIDTH / 2, _WIDTH / 2), ylim=(-_HEIGHT / 2, _HEIGHT / 2))
    axes.set_axis_off()
    if pieces:
        _, outlines, paints, edges = zip(*sorted(pieces, key=lambda p: -p[0]), strict=True)
        axes.add_collection(PolyCollection(outlines, color=paints, linewidths=edges))
    _draw_labels(axes, labels)
    canvas.figure.text(0.5, 0.99, scene.title, ha="center", va="top")
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba()))


def _text_image(rows: Mapping[str, str], note: str, columns: int) -> Image.Image:
    names = min(max(map(len, rows), default=0) + 2, columns // 2)
    lines = []
    for name, value in rows.items():
        parts = [
            part for row in value.splitlines() for part in textwrap.wrap(row, columns - names)
        ] or [""]
        if len(name) >= names:
            lines.append((name, ""))
        lines += [(name * (i == 0 and len(name) < names), part) for i, part in enumerate(parts)]
    lines += [("", ""), *((row, "") for row in textwrap.wrap(note, columns))]
    font = ImageFont.truetype(font_manager.findfont("DejaVu Sans Mono"), 12 * SHARPNESS)
    letter, line = font.getlength("0"), _LINE * SHARPNESS
    image = Image.new("RGB", (int(letter * (columns + 2)), int(line * (len(lines) + 0.5))), "white")
    pen = ImageDraw.Draw(image)
    for i, (name, value) in enumerate(lines):
        pen.text((letter, line * (i + 0.3)), name, "#5a5f66", font)
        pen.text((letter * (names + 1), line * (i + 0.3)), value, "#111111", font)
    return image


def still_picture(view: View, settings: Mapping[str, str]) -> tuple[bytes, int]:
    """A PNG of what `view` shows, with the controls' settings, and the width to show it at."""
    tiles = []
    with style.context(
        ["default", {"font.size": 12, "font.weight": "bold", "text.parse_math": False}]
    ):
        for i, panel in enumerate(view.panels):
            if isinstance(panel, Scene):
                tiles.append(_scene_image(panel))
            else:
                plot = view.painters[i].image().convert("RGB")
                if panel.cursor is not None:
                    x, y, tall = view.painters[i].cursor_box(panel.cursor)
                    ends = np.array([(x, y), (x, y + tall)]) * plot.size
                    ImageDraw.Draw(plot).line(ends.ravel().tolist(), COLORS["ink"], 2)
                width = int(_WIDTH * SHARPNESS)
                size = width, width * plot.height // plot.width
                tiles.append(plot.resize(size, Image.Resampling.LANCZOS))
    note = "; ".join(f"{name}: {value}" for name, value in settings.items())
    note = "A still picture: run the cell to use the controls. " + (note and f"[{note}]")
    tiles.append(_text_image(view.readouts, note, columns=53 if len(tiles) % 2 else 108))

    rows = [tiles[i : i + 2] for i in range(0, len(tiles), 2)]
    heights = [max(tile.height for tile in row) for row in rows]
    sheet = Image.new("RGB", (int(2 * _WIDTH * SHARPNESS), sum(heights)), "white")
    for r, row in enumerate(rows):
        for c, tile in enumerate(row):
            top = sum(heights[:r]) + (heights[r] - tile.height) // 2
            sheet.paste(tile, (c * sheet.width // 2, top))
    file = io.BytesIO()
    sheet.quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "PNG")
    return file.getvalue(), 2 * _WIDTH
