"""Draw plots on one kept matplotlib figure, repainting only the marks while the axes stay put."""

import base64
import io
from typing import Any

import numpy as np
from matplotlib import colormaps, style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter
from PIL import Image

from rotlib.teach.labs.plot import Mark, Plot
from rotlib.teach.labs.scene import COLORS

# At its widest in view.css, an inch of this takes 98 of the page's pixels.
_SIZE_INCHES, _DPI = (4.8, 3.5), 98
_BANDS = colormaps["Blues_r"](np.linspace(0.3, 1, 12), bytes=True)


class Painter:
    """`paint` keeps `jpeg`, in base64, up to date with a plot."""

    def __init__(self, density: float = 2) -> None:
        self.canvas = FigureCanvasAgg(Figure(_SIZE_INCHES, round(_DPI * density)))
        self.jpeg = ""
        self._layout: object = None
        self._data: object = None

    def paint(self, plot: Plot) -> None:
        legend = [(m.kind, *m[3:], m.kind == "heatmap" and tuple(m.x)) for m in plot.marks]
        layout = plot.title, plot.x, plot.y, plot.log, legend
        data = [(mark.x.tobytes(), mark.y.tobytes()) for mark in plot.marks]
        if (layout, data) == (self._layout, self._data):
            return
        self._data = None
        if layout != self._layout:
            self._layout = None
            with style.context(["default", {"text.parse_math": False, "font.size": 9.5}]):
                self._lay_out(plot)
            self._layout = layout
        self.canvas.restore_region(self._background)
        for mark, artist in zip(plot.marks, self._artists, strict=True):
            self._draw(mark, artist)
        # JPEG, since a PNG of this size takes longer to encode than the rest of a move.
        file = io.BytesIO()
        self.image().save(file, "JPEG", quality=90, subsampling=0)
        self.jpeg, self._data = base64.b64encode(file.getvalue()).decode("ascii"), data

    def image(self) -> Image.Image:
        size, pixels = self.canvas.get_width_height(), self.canvas.buffer_rgba()
        return Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1)

    def cursor_box(self, x: float) -> list[float]:
        """Left, top and height of a cursor at x, as fractions of the picture."""
        box = self._axes.get_position()
        pixel = self._axes.get_xaxis_transform().transform((x, 0))[0]
        left = np.clip(pixel / self.canvas.figure.bbox.width, box.x0, box.x1)
        return [float(left), float(1 - box.y1), float(box.height)]

    def _lay_out(self, plot: Plot) -> None:
        figure = self.canvas.figure
        figure.clear()
        figure.set_layout_engine("constrained")
        axes = self._axes = figure.add_subplot()
        for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
            if name in plot.log:
                axes.set(**{f"{name}scale": "log"})
                axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
                axis.set_minor_formatter(NullFormatter())
        axes.set(xlabel=plot.x[0], xlim=plot.x[1:], ylabel=plot.y[0], ylim=plot.y[1:])
        axes.set_title(plot.title, fontsize=10)
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
        self._artists = [self._artist(mark) for mark in plot.marks]
        if labels := axes.get_legend_handles_labels()[1]:
            columns = max(1, min(len(labels), 62 // (8 + max(map(len, labels)))))
            figure.legend(loc="outside lower center", ncols=columns, frameon=False, fontsize=9)
        self.canvas.draw()
        self._background = self.canvas.copy_from_bbox(figure.bbox)

    def _artist(self, mark: Mark) -> Any:
        axes = self._axes
        look: dict[str, Any] = {"color": COLORS[mark.color], "label": mark.label, "animated": True}
        if mark.kind == "heatmap":
            scale = ScalarMappable(Normalize(*mark.x), ListedColormap(_BANDS / 255))
            return axes.figure.colorbar(scale, ax=axes, label=mark.label)
        if mark.kind == "area":
            return axes.fill([1], [1], alpha=0.55, linewidth=0, **look)[0]
        if mark.kind == "spots":
            size = {".": 3, "*": 12}.get(mark.style, 7)
            return axes.plot([], [], linestyle="", marker=mark.style, ms=size, mew=1.6, **look)[0]
        across = {"level": axes.get_yaxis_transform(), "upright": axes.get_xaxis_transform()}
        transform = across.get(mark.kind, axes.transData)
        return axes.plot([], [], linestyle=mark.style, linewidth=1.7, transform=transform, **look)[
            0
        ]

    def _draw(self, mark: Mark, artist: Any) -> None:
        if mark.kind == "heatmap":
            self._fill_axes(mark)
            return
        if mark.kind == "area":
            artist.set_xy(np.column_stack([mark.x, mark.y]))
        else:
            artist.set_data(mark.x, mark.y)
        self._axes.draw_artist(artist)

    def _fill_axes(self, mark: Mark) -> None:
        # Straight into the pixels: imshow's resampling would take several times as long.
        left, bottom, right, top = np.round(self._axes.bbox.extents).astype(int)
        levels = np.interp(mark.y, mark.x, (0, 255)).astype(np.uint8)
        smooth = Image.fromarray(levels).resize(
            (right - left, top - bottom), Image.Resampling.BILINEAR
        )
        shades = _BANDS[np.arange(256) * len(_BANDS) // 256].view(np.uint32)[:, 0]
        pixels = np.asarray(self.canvas.buffer_rgba()).view(np.uint32)[::-1, :, 0]
        pixels[bottom:top, left:right] = shades.take(np.asarray(smooth))
